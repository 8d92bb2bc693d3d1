"""Puts a log's entries in the order of play, with undos, corrections and renames applied."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.match.entries import (
    AliasEntry,
    Entry,
    KeptDeal,
    MatchLog,
    NameEntry,
    RenameEntry,
    UndoEntry,
    rename_amounts,
    rename_players,
)
from mjcalc.match.players import with_whole_name


class InconsistentError(UsageError):
    """Entry `number` cannot follow the entries before it."""

    def __init__(self, message: str, number: int) -> None:
        super().__init__(message)
        self.number, self.args = number, (message, number)


class TimelineEntry(NamedTuple):
    """One entry in its place in the order of play, with any correction applied."""

    number: int
    entry: Entry
    source: int  # The number of the entry's latest replacement, or else its own number.
    undone_by: int | None = None
    revised_by: int | None = None  # The correction of another entry that priced this one again.

    @property
    def counts(self) -> bool:
        """Whether the entry affects play. Undone entries, undos and replacements do not."""
        entry = self.entry
        is_in_place = entry.instead_of in (None, self.number)
        return is_in_place and not self.undone_by and not isinstance(entry, UndoEntry)


class Timeline(NamedTuple):
    """A match's entries in the order of play."""

    sheet: MatchLog  # With every rename applied, and every alias in force.
    lines: list[TimelineEntry]
    pins: dict[int, KeptDeal]  # By the number of the entry that each follows.


def timeline_of(sheet: MatchLog) -> Timeline:
    """Return the log's timeline. Raises `InconsistentError` if an entry has a bad target."""
    undone_by, replaced_by = _undos_and_replacements(sheet.entries)
    taken_back = {n: by for n, by in undone_by.items() if by > replaced_by.get(n, 0)}
    sheet = _with_new_names(sheet, taken_back)
    revisions: dict[int, tuple[Entry, int]] = {}
    pins: dict[int, KeptDeal] = {}
    for number, entry in enumerate(sheet.entries, 1):
        if (entry.revised or entry.pins) and number not in undone_by:
            revisions |= {other: (revised, number) for other, revised in entry.revised}
            pins |= {pin.after: pin for pin in entry.pins}

    lines = []
    for number in _in_order_of_play(sheet.entries):
        source = replaced_by.get(number, number)
        entry, revised_by = sheet.entries[source - 1], None
        is_in_place = entry.instead_of in (None, number)
        if source in revisions and is_in_place:
            entry, revised_by = revisions[source]
        undone = taken_back.get(number) or (
            None if is_in_place else taken_back.get(entry.instead_of or 0)
        )
        lines.append(TimelineEntry(number, entry, source, undone, revised_by))
    return Timeline(sheet, lines, pins)


def name_entry_of(sheet: MatchLog, number: int) -> NameEntry | None:
    """Return the rename or alias that this entry is, undoes or restores, if any."""
    entry = sheet.entries[number - 1]
    while isinstance(entry, UndoEntry) and 0 < entry.entry < number:
        number, entry = entry.entry, sheet.entries[entry.entry - 1]
    return entry if isinstance(entry, NameEntry) else None


def _undos_and_replacements(entries: Sequence[Entry]) -> tuple[dict[int, int], dict[int, int]]:
    """Return the latest undo and the latest replacement still in force, by entry number."""
    undone_by: dict[int, int] = {}
    replaced_by: dict[int, int] = {}
    for number in range(len(entries), 0, -1):
        entry = entries[number - 1]
        if isinstance(entry, UndoEntry) or entry.is_correction:
            _check_target(entries, number)
            if number in undone_by:
                continue
            if isinstance(entry, UndoEntry):
                undone_by.setdefault(entry.entry, number)
            elif entry.instead_of:
                replaced_by.setdefault(entry.instead_of, number)
    return undone_by, replaced_by


def _check_target(entries: Sequence[Entry], number: int) -> None:
    entry = entries[number - 1]
    if isinstance(entry, UndoEntry):
        if entry.before or entry.instead_of or not 0 < entry.entry < number:
            raise InconsistentError(
                tr("Entry {number} is not there to undo.", number=entry.entry), number
            )
        return
    place = entry.instead_of or entry.before or 0
    target = entries[place - 1] if place < number else None
    if (
        not target
        or target.instead_of
        or (entry.instead_of and (entry.before or isinstance(target, UndoEntry | NameEntry)))
    ):
        raise InconsistentError(tr("Entry {number} is not there to correct.", number=place), number)


def _with_new_names(sheet: MatchLog, taken_back: Mapping[int, int]) -> MatchLog:
    """Return the log with each rename applied to everything that came before it.

    Its `aliases` include those of its entries.
    """
    names: dict[str, str] = {}
    entries = list(sheet.entries)
    for number in range(len(entries), 0, -1):
        entry = entries[number - 1]
        if not isinstance(entry, RenameEntry):
            entries[number - 1] = rename_players(entry, names) if names else entry
        elif number not in taken_back:
            names[entry.old] = names.get(entry.new, entry.new)
    players = tuple(names.get(name, name) for name in sheet.players)
    aliases = {}
    for alias, name in sheet.aliases.items():  # Last week's capitals may differ from tonight's.
        aliases[alias] = next((names[old] for old in with_whole_name(name, names)), name)
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, AliasEntry) and number not in taken_back:
            aliases[entry.name] = entry.player
    carried = rename_amounts(sheet.carried, names)
    return sheet._replace(players=players, entries=tuple(entries), carried=carried, aliases=aliases)


def _in_order_of_play(entries: Sequence[Entry]) -> list[int]:
    """Return the entries' numbers, with each late entry moved in front of its `before`."""
    late: dict[int | None, list[int]] = {}
    for number, entry in enumerate(entries, 1):
        late.setdefault(entry.before, []).append(number)
    backwards, waiting = [], late.pop(None, [])
    while waiting:
        backwards.append(waiting.pop())
        waiting += late.get(backwards[-1], [])
    return backwards[::-1]
