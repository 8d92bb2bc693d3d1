"""Finding the matches in a folder, and which of them carried their balances into which."""

import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from functools import cached_property
from math import inf
from pathlib import Path

from mjcalc.common.errors import FileError, MjcalcError
from mjcalc.common.language import tr
from mjcalc.common.text import fold_text
from mjcalc.match.entries import Amounts, RenameEntry
from mjcalc.match.players import with_whole_name
from mjcalc.match.season import summarize_match, without_copies
from mjcalc.match.state import MatchState, fold
from mjcalc.storage.files import (
    MIB,
    decoded,
    decoded_despite_damage,
    file_errors,
    name_of,
    path_exists,
    path_of,
    read_bytes,
)
from mjcalc.storage.match_file import MAX_BYTES, looks_like_a_match, match_path, parse_ended_name
from mjcalc.storage.match_file.store import MatchFile
from mjcalc.storage.rules_file import parse_rules

_TIMED_ID_LENGTH = 24  # Such ids start with the time. Those from version 1.0.0 are random.
_EVENING = 12 * 3600  # Seconds.
_RECENT = 60 * 24 * 3600  # A table that has not played for this long is not asked about.


def _timestamp(time: str) -> float:
    """Return a stored time in seconds, or 0 for one that was edited into something else."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(time).timestamp()
    return 0


@dataclass(eq=False)
class PastMatch:
    """A match in the folder, and what its file's name says about it."""

    file: Path
    state: MatchState
    played_as: str  # The file's name while it was being played.
    ended_on: str  # Empty if it has not been ended.
    ended_as_number: int  # 1 for the first match of that name to end on that day.

    @cached_property
    def started(self) -> float:
        """When the match started, as a timestamp."""
        return _timestamp(self.state.sheet.started) - self._delay

    @cached_property
    def _delay(self) -> float:
        """How many seconds after it was played the match was typed in."""
        sheet = self.state.sheet
        return _timestamp(sheet.started[:10]) - _timestamp(sheet.day)

    @cached_property
    def last_played(self) -> float:
        """When the last hand ended. Payments and corrections don't count, as they may come
        later."""
        entries = reversed(self.state.sheet.entries)
        times = (entry.recorded for entry in entries if entry.ends_hand and not entry.is_correction)
        ended = _timestamp(next(times, ""))
        return ended - self._delay if ended else self.started

    @cached_property
    def players(self) -> set[str]:
        """Everyone who sat at the table, in the form that names are compared in."""
        tables = {self.state.told.players, *(step.after.seated for step in self.state.steps)}
        return {fold_text(name) for table in tables for name in table}

    @property
    def has_hands(self) -> bool:
        return self.state.position.hand > 1

    @property
    def has_debts(self) -> bool:
        return any(self.state.balances.values())

    @property
    def start_order(self) -> tuple[float, str, float]:
        """A key for sorting by start. Times are whole seconds, so the id and name break a tie."""
        sheet = self.state.sheet
        timed_id = sheet.id if len(sheet.id) == _TIMED_ID_LENGTH else ""
        return self.started, timed_id, self.ended_as_number or inf


class History:
    """A folder's `matches` in the order last played, using the fullest copy of each."""

    def __init__(self, found: Iterable[PastMatch]) -> None:
        by_name = {str(match.file): match for match in found}
        evenings = (summarize_match(match.state, name) for name, match in by_name.items())
        kept, self._copies = without_copies(evenings)
        self._by_name = by_name
        by_start = sorted((by_name[own.file] for own in kept), key=lambda match: match.start_order)
        self.matches = sorted(by_start, key=lambda match: match.last_played)
        self._carried_into: dict[PastMatch, list[PastMatch]] = {match: [] for match in by_start}
        by_identity = {match.state.sheet.identity: match for match in self.matches}
        for at, match in enumerate(by_start):
            sheet = match.state.sheet
            sources = [by_identity.get(identity) for identity in sheet.carried_from]
            if sheet.carried and not sheet.carried_from:
                earlier = reversed(by_start[:at])
                sources = [next((other for other in earlier if _had_balances(other, match)), None)]
            for source in filter(None, sources):
                self._carried_into[source].append(match)

    def fullest_copy(self, file: Path) -> PastMatch | None:
        """Return the match that is in this file of the folder, from the fullest copy of it."""
        name = next((name for name, own in self._by_name.items() if own.file.name == file.name), "")
        return self._by_name.get(self._copies[name].of if name in self._copies else name)

    def differing_copies(self, match: PastMatch) -> dict[Path, int]:
        """Return each copy that has entries which the match lacks, with the first of them."""
        return {
            self._by_name[name].file: copy.parts_at
            for name, copy in self._copies.items()
            if copy.of == str(match.file) and copy.parts_at
        }

    def carries(self, match: PastMatch) -> list[list[PastMatch]]:
        """Return each chain of later matches that this one's balances were carried through.

        The balances are now owed in a chain's last match. Two chains mean they were carried twice.
        """
        chains, seen = [], {match}
        waiting = [[later] for later in self._carried_into[match]]
        while waiting:
            chain = waiting.pop()
            if chain[-1] not in seen:  # Links that were edited by hand could form a loop.
                seen.add(chain[-1])
                onward = self._carried_into[chain[-1]]
                waiting += [[*chain, later] for later in onward]
                chains += [] if onward else [chain]
        return chains

    def latest_of_each_table(self) -> list[PastMatch]:
        """Return the matches that no later one continues, the most recent first."""
        open_ended = [match for match in self.matches if not self._carried_into[match]]
        return [
            match
            for at, match in enumerate(open_ended or self.matches, 1)
            if not any(_is_same_table(match, later) for later in open_ended[at:])
        ][::-1]

    def tables_to_choose_from(self, players: Sequence[str] = ()) -> list[PastMatch]:
        """Return the latest match of each table that a new match of these players could follow."""
        tables, names = self.latest_of_each_table(), set(map(fold_text, players))
        most = max((len(names & match.players) for match in tables), default=0)
        tables = [match for match in tables if len(names & match.players) == most]
        return [match for match in tables if match.last_played > tables[0].last_played - _RECENT]

    def not_carried_before(self, match: PastMatch) -> Iterator[PastMatch]:
        """Yield the table's earlier matches, the latest first, back to one that was carried on."""
        for earlier in reversed(self.matches[: self.matches.index(match)]):
            if _is_same_table(earlier, match):
                if self._carried_into[earlier]:
                    return
                yield earlier
                match = earlier if earlier.has_hands else match


def _is_same_table(earlier: PastMatch, later: PastMatch) -> bool:
    """Return whether two matches were played by the same group.

    From week to week, one player in common is enough. Two tables on one evening may swap players or
    share a name, so they need more.
    """
    shared = len(earlier.players & later.players)
    if later.started < earlier.last_played:
        return shared >= 3
    is_same_evening = later.started < earlier.last_played + _EVENING
    return shared >= (2 if is_same_evening and earlier.played_as != later.played_as else 1)


def _had_balances(source: PastMatch, later: PastMatch) -> bool:
    """Return whether `later` opened with the balances that `source` had at that time.

    Version 1.0.0 stored no link between the two, so this is how its carries are found.
    """
    sheet, carried = source.state.sheet, _nonzero_balances(later.state.sheet.carried)
    times = [_timestamp(entry.recorded) for entry in sheet.entries]
    for count in range(bisect_left(times, later.started), bisect_right(times, later.started) + 1):
        is_all = count == len(sheet.entries)
        then = source.state if is_all else fold(sheet._replace(entries=sheet.entries[:count]))
        if _nonzero_balances(then.balances) == carried:
            return True
    return False


def _nonzero_balances(balances: Amounts) -> dict[str, Decimal]:
    return {fold_text(name): amount for name, amount in balances.items() if amount}


def name_at_the_end(name: str, source: MatchState, chain: Sequence[PastMatch]) -> str | None:
    """Return a player's name in the last match of a chain, or None if they aren't in it."""
    names = [name]
    for rename in reversed(_renames(source)):  # The carry may have come before a new name.
        names += [rename.old] if rename.new in names else []
    for match in chain:
        for rename in _renames(match.state):
            names = [rename.new if with_whole_name(own, [rename.old]) else own for own in names]
    known = chain[-1].state.balances
    return next((found for own in names for found in with_whole_name(own, known)), None)


def _renames(state: MatchState) -> list[RenameEntry]:
    return [step.entry for step in state.standing if isinstance(step.entry, RenameEntry)]


_TIME = re.compile(r'(?m)^[ \t]*+(?:started|recorded)[ \t]*+=[ \t]*+"([^"\n]++)"')


def files_in(paths: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """Return the files at these paths, each once. A folder stands for its .toml files."""
    files = []
    for path in map(path_of, paths):
        if os.path.isdir(path):
            with file_errors(path / "*", "read"):
                files += sorted(file for file in path.iterdir() if file.suffix.lower() == ".toml")
        elif path_exists(path):
            files.append(path)
        else:
            raise FileError(
                tr("Cannot read {path}. There is no such file or folder.", path=name_of(path))
            )
    return list(dict.fromkeys(files))


def read_if_a_match(path: Path) -> MatchState | None:
    """Return the match in the file, or None for a rules file. Raises `FileError` otherwise."""
    if not os.path.isfile(path):
        raise FileError(tr("Cannot read {path}. It is not an ordinary file.", path=name_of(path)))
    try:
        return MatchFile(path).read()
    except FileError:
        with suppress(MjcalcError):
            text = decoded(read_bytes(path, MIB), "").text
            parse_rules(text, "")
            if text.strip() and not looks_like_a_match(text):
                return None
        raise


def matches_in(*places: Path) -> tuple[list[PastMatch], dict[Path, FileError]]:
    """Return the matches in these folders and files, and the error for each that cannot be read.

    Of copies that are equally full, the one that comes first is used: so a match that was ended
    comes first, and then the one in the usual file.
    """
    matches, unreadable = [], {}
    for path in files_in(places):
        if os.path.isfile(path):
            try:
                start = decoded_despite_damage(read_bytes(path, MIB)).text
                if path in places or looks_like_a_match(start):
                    matches.append(PastMatch(path, MatchFile(path).read(), *parse_ended_name(path)))
            except FileError as error:
                unreadable[path] = error
    usual = match_path(None).name
    matches.sort(key=lambda match: (not match.ended_on, match.file.name != usual))
    return matches, unreadable


def may_be_later(unreadable: Path, match: PastMatch) -> bool:
    """Return whether a file that cannot be read as a match may have been played since this one."""
    text = decoded_despite_damage(read_bytes(unreadable, MAX_BYTES)).text
    times = [_timestamp(time) for time in _TIME.findall(text)]
    # If no time can be read, use the file's. That can only block a carry, and never choose one.
    return max(times, default=unreadable.stat().st_mtime) >= match.last_played
