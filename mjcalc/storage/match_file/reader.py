"""A match file's text to its state, or to a message that names the damaged place.

tomli keeps no line numbers, and would take seconds over a huge file that is no match. So the
text is cut at each `[[entries]]` line, and each part is measured and then parsed by itself.
"""

import re
from decimal import Decimal
from itertools import accumulate, islice, pairwise
from typing import Any

import tomli

from mjcalc.common.errors import FileError, UsageError
from mjcalc.common.words import quote
from mjcalc.match.state import InconsistentError, State, fold
from mjcalc.storage.match_file import MOST_ENTRIES
from mjcalc.storage.match_file.fields import FieldError, read_entry, read_opening
from mjcalc.storage.match_file.writer import HEADING

LONGEST_PART = 30_000  # Characters, leaving out blank lines and lines of comment.

_ENTRY = re.compile(r"^[ \t]*+\[\[[ \t]*+entries[ \t]*+\]\]", re.MULTILINE)
_CONTENT = re.compile(r"^[ \t]*+[^#\n][^\n]*+", re.MULTILINE)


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
        at = _place(error, text, *spans[number])
        line, part = text.count("\n", 0, at) + 1, f" entry {number}:" if number else ""
        raise FileError(
            f"{source}:{line}:{part} {error.message}\nThe file has been left as it is."
        ) from None


def _place(error: UsageError, text: str, start: int, end: int) -> int:
    if isinstance(error, FieldError):
        found = re.compile(rf"(?m)^[ \t]*+{re.escape(error.key)}[ \t]*=").search(text, start, end)
        return found.start() if found else start
    return error.at if isinstance(error, _MisreadError) else start


def _entry_in(part: dict[str, Any]) -> dict[str, Any]:
    entries = part.pop("entries")
    if part or len(entries) != 1:
        stray = quote(next(iter(part), "entries"))
        raise UsageError(f"The table {stray} doesn't belong among the entries.")
    entry: dict[str, Any] = entries[0]
    return entry


def _parsed(text: str, start: int, end: int) -> dict[str, Any]:
    if end - start > LONGEST_PART:
        lengths = (line.end() - line.start() for line in _CONTENT.finditer(text, start, end))
        if any(length > LONGEST_PART for length in accumulate(lengths)):
            raise UsageError("This is longer than any entry can be.")
    try:
        return tomli.loads(text[start:end], parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        at = text.rfind("\n", 0, min(start + error.pos, end - 1)) + 1
        line = quote(text[at : at + 41].partition("\n")[0])
        advice = "Mend it, or delete an entry that was cut off."
        raise _MisreadError(f"Cannot read {line}: {error.msg[:80].lower()}. {advice}", at) from None
    except RecursionError:
        raise UsageError("This is nested deeper than a match needs.") from None
    except (ValueError, ArithmeticError):
        raise UsageError("This has a number too large to read.") from None
