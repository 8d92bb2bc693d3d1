"""Reading a match file's text, with errors that name the damaged line and entry."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import dropwhile
from pathlib import Path
from typing import Any

import tomli

from mjcalc.common.errors import FileError, UsageError
from mjcalc.common.language import tr
from mjcalc.common.text import quote
from mjcalc.match.entries import Entry, MatchLog, UndoEntry
from mjcalc.match.state import MatchState, extended, fold
from mjcalc.match.timeline import InconsistentError
from mjcalc.storage.files import (
    MIB,
    TextFile,
    decoded,
    decoded_despite_damage,
    has_another_encoding,
    name_of,
)
from mjcalc.storage.match_file import (
    MAX_ENTRIES,
    NewerMatchError,
    could_be_damaged_match,
    damaged_match_error,
)
from mjcalc.storage.match_file.format import (
    OPENING_KEYS,
    FieldError,
    check_opening,
    read_entry,
    read_opening,
)
from mjcalc.storage.toml_text import TOML_STRING, NewerFormatError, false_line_breaks

_HEADER = r"""^[ \t]*+\[\[[ \t]*+(?:entries|"entries"|'entries')[ \t]*+\]\]"""
# tomli gives no position for a number that is too large or for nesting that is too deep.
_OVERSIZED = r"[0-9]{100}|[0-9][eE][-+]?[0-9]{10}|[\[{]{20}|(?:\w\.){50}"


class _PositionedError(UsageError):
    """A mistake at a known `position` in the file's text."""

    def __init__(self, message: str, position: int) -> None:
        super().__init__(message)
        self.position = position


def decode_match_file(data: bytes, path: Path) -> TextFile:
    """Return a match file's text, with a NUL for each bad byte, so that the parser names its line.

    Raises `FileError` if the whole file is in another encoding, or is neither text nor a match.
    """
    try:
        return decoded(data, name_of(path))
    except FileError as error:
        file = decoded_despite_damage(data)
        if not could_be_damaged_match(file.text):
            raise
        if has_another_encoding(data):
            raise damaged_match_error(path, error.headline) from None
        return file


def parse_match(text: str, file: Path | str) -> MatchState:
    """Return the match in a file's text.

    Raises `DamagedMatchError`, `NewerMatchError`, or `FileError` if the text is not a match at all.
    """
    number = 0  # The entry being read, or 0 for the opening.
    try:
        if len(text) > MIB and not could_be_damaged_match(text):  # Parsing it could take seconds.
            raise UsageError(tr("This is not a match: it has no players."))
        opening, tables = _split_document(text)
        if any(table.get("kind") != UndoEntry.kind for table in tables[MAX_ENTRIES:]):
            name = name_of(Path(file))
            raise FileError(
                tr(
                    "{name} has too many entries: the limit is {max_entries}.",
                    name=name,
                    max_entries=f"{MAX_ENTRIES:,}",
                )
            )
        entries = []
        for number, table in enumerate(tables, 1):
            entries.append(read_entry(table, number))
        number = 0
        return fold(read_opening(opening)._replace(entries=tuple(entries)))
    except UsageError as error:
        number = error.number if isinstance(error, InconsistentError) else number
        raise _file_error(error, number, text, Path(file)) from None


def parse_opening(text: str) -> MatchLog:
    """Return the start of a match, from the text before its first [[entries]] line."""
    opening, tables = _split_document(text)
    entries = (read_entry(table, number) for number, table in enumerate(tables, 1))
    return read_opening(opening)._replace(entries=tuple(entries))


def parse_entry(text: str) -> tuple[int, Entry]:
    """Return the number and the entry, from the text of one [[entries]] table."""
    document = _parse_toml(text)
    if document.keys() != {"entries"} or len(document["entries"]) != 1:
        raise UsageError(tr("This is not an entry."))
    (table,) = document["entries"]
    number = table.get("number", 0)
    return number, read_entry(table, number)


def parse_appended(state: MatchState, text: str) -> MatchState | None:
    """Return the match with the entries in text that was appended to its file.

    Return None if the text is anything but the next entries. The whole file must then be read.
    """
    with suppress(UsageError):
        document = _parse_toml(text)
        if text.lstrip().startswith("[[entries]]") and len(document) == 1:
            numbered = enumerate(document["entries"], len(state.steps) + 1)
            added = [read_entry(table, number) for number, table in numbered]
            if len(state.steps) + len(added) > MAX_ENTRIES:
                return None
            if len(added) == 1:
                return extended(state, added[0])
            return fold(state.sheet._replace(entries=(*state.sheet.entries, *added)))
    return None


def lists_entries_inline(text: str) -> bool:
    """Return whether the file has `entries = [...]`, after which TOML allows no [[entries]]."""
    return "entries" in _parse_toml(text[: next(_entry_starts(text), len(text))])


def _split_document(text: str) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    """Return the opening's values and each entry's values."""
    opening = _parse_toml(text)
    late_keys = list(dropwhile("entries".__ne__, opening))[1:]
    tables = opening.pop("entries", [])
    if not (isinstance(tables, list) and all(isinstance(table, dict) for table in tables)):
        raise UsageError(tr("Each entry must start with a line that says [[entries]]."))
    check_opening(opening)
    for key in late_keys:
        if key in opening and key not in OPENING_KEYS:
            header = re.search(rf"""(?m)^[ \t]*+\[[\[ \t"']*+{re.escape(key)}(?!\w)""", text)
            message = tr("The table {key} doesn't belong among the entries.", key=quote(key))
            raise _PositionedError(message, header.start() if header else 0)
    return opening, tables


def _parse_toml(text: str) -> dict[str, Any]:
    for line_number, message in false_line_breaks(text):
        raise _PositionedError(message, len("\n".join(text.split("\n")[:line_number])))
    try:
        return tomli.loads(text, parse_float=Decimal)
    except tomli.TOMLDecodeError as error:
        start = text.rfind("\n", 0, min(error.pos, len(text) - 1)) + 1
        line = text[start:].partition("\n")[0]
        if "\0" in line:
            raise _PositionedError(tr("The file is cut off or overwritten here."), start) from None
        advice = tr("It was cut off or mistyped.")
        if odd := re.search(r"[^\S \t]", line):
            advice = tr(
                "It has U+{odd}, which only looks like a space. Use a real one.",
                odd=f"{ord(odd[0]):04X}",
            )
        message = tr(
            "Cannot read {line}: {msg}. {advice}",
            line=quote(line),
            msg=error.msg[:80].lower(),
            advice=advice,
        )
        raise _PositionedError(message, start) from None
    except RecursionError:
        message = tr("This is nested deeper than a match needs.")
    except (ValueError, ArithmeticError):
        message = tr("This has a number too large to read.")
    oversized = re.search(_OVERSIZED, text)
    raise _PositionedError(message, oversized.start() if oversized else 0)


def _entry_starts(text: str) -> Iterator[int]:
    """Yield the position of each [[entries]] line that is not inside a string."""
    tokens = re.finditer(rf"(?msx)({_HEADER}) | {TOML_STRING} | \#[^\n]*+", text)
    return (token.start() for token in tokens if token[1])


def _file_error(error: UsageError, number: int, text: str, path: Path) -> FileError:
    """Return the error to raise for a mistake in entry `number`, with its line in the file."""
    starts = [0, *_entry_starts(text)]
    if isinstance(error, _PositionedError):
        position, number = error.position, bisect_right(starts, error.position) - 1
    else:
        position = starts[min(number, len(starts) - 1)]
        if isinstance(error, FieldError):
            key = re.compile(rf"(?m)^[ \t]*+{re.escape(error.key)}[ \t]*=")
            found = key.search(text, position, *starts[number + 1 : number + 2])
            position = found.start() if found else position
    line = text.count("\n", 0, position) + 1
    where = (
        tr("{path}:{line}: entry {number}", path=name_of(path), line=line, number=number)
        if number
        else f"{name_of(path)}:{line}"
    )
    headline, details = f"{where}: {error.headline}", [tr("The file has been left as it is.")]
    if isinstance(error, NewerFormatError):
        return NewerMatchError(headline, details=details)
    if could_be_damaged_match(text):
        return damaged_match_error(path, headline)
    return FileError(headline, details=details)
