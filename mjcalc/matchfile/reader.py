"""A match file's text to its state, or to a message that names the damaged place.

tomli keeps no line numbers, and can be made to crawl. So the text is cut at each
`[[entries]]` line, and each part is measured and then parsed by itself.
"""

import re
from decimal import Decimal
from itertools import islice, pairwise
from typing import Any

import tomli

from mjcalc.errors import FileError, UsageError
from mjcalc.match.state import InconsistentError, State, fold
from mjcalc.matchfile import MOST_ENTRIES
from mjcalc.matchfile.fields import read_entry, read_opening
from mjcalc.matchfile.writer import HEADING
from mjcalc.words import quote

LONGEST_PART = 30_000  # Characters, leaving out blank lines and lines of comment.

_ENTRY = re.compile(r"^[ \t]*+\[\[[ \t]*+entries[ \t]*+\]\]", re.MULTILINE)
_CONTENT = re.compile(r"^[ \t]*+[^#\n][^\n]*+", re.MULTILINE)
_DEEP_KEY = re.compile(r"""(?:(?:"(?:[^"\\]|\\.)*+"|'[^']*+'|[^.=\#"'])*+\.){8}""")
_TOML_PLACE = re.compile(r"(.*) \(at (?:line (\d+), column \d+|end of document)\)", re.DOTALL)


class _MisreadError(UsageError):
    def __init__(self, message: str, at: int) -> None:
        super().__init__(message)
        self.at = at  # In the file's text.


def looks_like_a_match(text: str) -> bool:
    """Even a damaged one, which must not be overwritten either."""
    return text.startswith(HEADING) or bool(re.search(r"(?m)^(players *=|\[\[entries\]\])", text))


def parse_match(text: str, source: str) -> State:
    """`source` is the file's name, for messages."""
    starts = [0, *(found.start() for found in islice(_ENTRY.finditer(text), MOST_ENTRIES + 1))]
    if len(starts) - 1 > MOST_ENTRIES:
        raise FileError(f"{source} has too many entries: the limit is {MOST_ENTRIES:,}.")
    spans = list(pairwise([*starts, len(text)]))
    number = 0
    try:
        match, entries = read_opening(_parsed(text, *spans[0])), []
        for number, span in enumerate(spans[1:], 1):
            entries.append(read_entry(_entry_in(_parsed(text, *span)), number))
        return fold(match._replace(entries=tuple(entries)))
    except UsageError as error:
        number = error.number if isinstance(error, InconsistentError) else number
        at = error.at if isinstance(error, _MisreadError) else starts[number]
        line, part = text.count("\n", 0, at) + 1, f" entry {number}:" if number else ""
        raise FileError(
            f"{source}:{line}:{part} {error.message}\nThe file has been left as it is."
        ) from None


def _entry_in(part: dict[str, Any]) -> dict[str, Any]:
    entries = part.pop("entries")
    if part or len(entries) != 1:
        stray = quote(next(iter(part), "entries"))
        raise UsageError(f"The table {stray} doesn't belong among the entries.")
    entry: dict[str, Any] = entries[0]
    return entry


def _parsed(text: str, start: int, end: int) -> dict[str, Any]:
    lines, length = [], 0
    for line in _CONTENT.finditer(text, start, end):
        length += line.end() - line.start()
        if length > LONGEST_PART:
            raise _MisreadError("This is longer than any entry can be.", line.start())
        if line[0].count(".") >= 8 and _DEEP_KEY.match(line[0]):
            raise _MisreadError("This is nested deeper than a match needs.", line.start())
        lines.append(line)
    try:
        return tomli.loads("\n".join(line[0] for line in lines), parse_float=Decimal)
    except RecursionError:
        raise UsageError("Its brackets are nested deeper than a match needs.") from None
    except (ValueError, ArithmeticError) as error:
        found = _TOML_PLACE.fullmatch(str(error))
        why = found[1][:80].lower() if found else "a number is too large"
        line = lines[int(found[2]) - 1 if found and found[2] else -1]
        raise _MisreadError(
            f"Cannot read {quote(line[0])} ({why}). Mend it, or delete an entry that was cut off.",
            line.start(),
        ) from None
