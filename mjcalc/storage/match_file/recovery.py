"""Finding the whole entries in the text of a damaged match.

The opening and each entry end with a line that gives their time. A part is whole if it can be read
up to that line, so a part that was cut off is never mistaken for a whole one.
"""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import pairwise
from typing import NamedTuple, TypeVar

import tomli

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.match.entries import Entry, MatchLog
from mjcalc.match.state import MatchState, fold
from mjcalc.storage.match_file.reader import parse_entry, parse_opening
from mjcalc.storage.toml_text import NewerFormatError

_Value = TypeVar("_Value")

_MAX_OPENING_LENGTH = 30_000
_HEADER = re.compile(r"""(?m)(?:^|(?<=\0))[ \t]*+\[\[[ \t"']*+entries[ \t"']*+\]\]""")
# A key on the very next line, or a table inside the entry, means that the part goes on.
_LAST_LINE = re.compile(
    r"""(?m)^[ \t]*+(?:started|recorded)[ \t]*+=[ \t]*+"[^"\n\0]*+"[ \t]*+(?:\#[^\n\0]*+)?+
    (?! \n[ \t]*+\w | \s*+\[++(?:entries\.|rules|carried) )""",
    re.VERBOSE,
)
_NUMBER = re.compile(r"(?m)^[ \t]*+number[ \t]*+=[ \t]*+([0-9]{1,6})[ \t]*+\n")


class Damage(NamedTuple):
    """A part of a match file that cannot be used.

    `line` is its first line, `number` is its entry's number (0 for the opening, None if unknown),
    and `reason` says what is wrong.
    """

    line: int
    number: int | None
    reason: str


class WholeEntry(NamedTuple):
    """An entry that can be read, with the line that it starts on and where its text ends."""

    number: int
    entry: Entry
    line: int
    end: int


class Recovery(NamedTuple):
    """The parts of a damaged match that can still be read, and a list of the damage."""

    state: MatchState | None  # The match before the first damage. None if its opening is damaged.
    text: str  # The file's own text of that match.
    later: list[WholeEntry]  # The readable entries after the first damage.
    damage: list[Damage]
    opening: dict[str, object]  # The values that can still be read in a damaged opening.


def recover(text: str) -> Recovery:
    """Return what can be kept. Raises `NewerFormatError` if any part is from a newer mjcalc."""
    starts = [found.start() for found in _HEADER.finditer(text)]
    opening = text[: starts[0]] if starts else text
    sheet, opening_end, reason = _read_part(opening, parse_opening)
    damage = []
    if reason:
        line = _line_after(opening, opening_end)
        damage.append(Damage(line, None, reason) if sheet else Damage(1, 0, reason))
    first = len(sheet.entries) + 1 if sheet else 1
    found = list(_read_entries(text, starts, first))
    damage += [part for part in found if isinstance(part, Damage)]
    whole = [part for part in found if isinstance(part, WholeEntry)]
    if sheet is None:
        return Recovery(None, "", whole, damage, _readable_lines(opening))

    before_damage = [part for part in whole if not damage or part.line < damage[0].line]
    entries = [part.entry for part in before_damage]
    kept = len(entries)
    if _inconsistency(sheet, entries):
        kept = bisect_left(
            range(kept), True, key=lambda last: bool(_inconsistency(sheet, entries[: last + 1]))
        )
        if reason := _inconsistency(sheet, []):
            return Recovery(
                None, "", whole, [Damage(1, 0, reason), *damage], _readable_lines(opening)
            )
        reason = _inconsistency(sheet, entries[: kept + 1])
        damage.insert(0, Damage(whole[kept].line, whole[kept].number, reason))
        del whole[kept]
    state = fold(sheet._replace(entries=(*sheet.entries, *entries[:kept])))
    end = whole[kept - 1].end if kept else opening_end
    return Recovery(state, text[:end].rstrip() + "\n", whole[kept:], damage, {})


def _read_entries(text: str, starts: list[int], expected: int) -> Iterator[WholeEntry | Damage]:
    """Yield the entries and the damage, in order. `expected` is the first entry's number."""
    line = text.count("\n", 0, starts[0]) + 1 if starts else 1
    for start, end in pairwise([*starts, len(text)]):
        part = text[start:end]
        numbered, length, reason = _read_part(part, parse_entry)
        if numbered:
            number, entry = numbered
            if number != expected:
                yield Damage(line, None, _out_of_order_message(number, expected))
            yield WholeEntry(number, entry, line, start + length)
            expected = max(expected, number + 1)
            if reason:
                yield Damage(line - 1 + _line_after(part, length), None, reason)
        else:
            written = _NUMBER.search(part)
            yield Damage(line, int(written[1]) if written else None, reason)
            expected += 1
        line += part.count("\n")


def _out_of_order_message(number: int, expected: int) -> str:
    if number < expected:
        return tr("Entry {number} is repeated or out of order. Enter it only once.", number=number)
    if number == expected + 1:
        return tr("Entry {expected} is missing.", expected=expected)
    return tr("Entries {expected} to {number} are missing.", expected=expected, number=number - 1)


def _read_part(text: str, parse: Callable[[str], _Value]) -> tuple[_Value | None, int, str]:
    """Return the part's value, the length of text used, and the reason for any unusable rest."""
    last_line = _LAST_LINE.search(text)
    for end in (len(text), last_line.end()) if last_line else (len(text),):
        try:
            value = parse(text[:end])
            return value, end, tr("The text here is not a whole entry.") if end < len(text) else ""
        except NewerFormatError:
            raise
        except UsageError as error:
            reason = error.headline
    return None, 0, reason


def _line_after(text: str, at: int) -> int:
    """Return the number of the first line that has anything on it after this point."""
    return text.count("\n", 0, len(text) - len(text[at:].lstrip())) + 1


def _inconsistency(opening: MatchLog, entries: list[Entry]) -> str:
    """Return why these entries cannot follow this opening, or "" if they can."""
    try:
        fold(opening._replace(entries=(*opening.entries, *entries)))
    except UsageError as error:
        return error.headline
    return ""


def _readable_lines(opening: str) -> dict[str, object]:
    values: dict[str, object] = {}
    for line in opening[:_MAX_OPENING_LENGTH].split("\n"):
        with suppress(ValueError, RecursionError):
            values |= tomli.loads(line)
    return values
