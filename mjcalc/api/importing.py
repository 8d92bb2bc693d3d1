"""Bringing a match file from elsewhere into a folder, which may already hold a copy of it."""

import re
from datetime import date
from itertools import takewhile
from pathlib import Path

from mjcalc.api.match import Match
from mjcalc.common.errors import FileError
from mjcalc.common.language import tr
from mjcalc.match.state import MatchState, version_of
from mjcalc.results.match import MatchChangedError, MatchEntry
from mjcalc.storage.files import path_exists, unused_path, write_file
from mjcalc.storage.match_file import DamagedMatchError, NewerMatchError
from mjcalc.storage.match_file.folder import matches_in
from mjcalc.storage.match_file.format import write_entry
from mjcalc.storage.match_file.reader import decode_match_file, parse_match


class MatchImport:
    """An incoming match, compared with the fullest copy of it in the folder of `match_file`.

    `file` is that copy, or None. `added` has the entries that only the incoming match has, and
    `dropped` those that only the copy has. Raises `FileError` if the data is not a sound match.
    The caller must be the folder's only writer.
    """

    def __init__(self, data: bytes, match_file: Path) -> None:
        state = _read(data)
        self._data, self._match_file, self.match = data, match_file, Match(state)
        stored = matches_in(match_file.parent)[0]
        copies = [own for own in stored if own.state.sheet.identity == state.sheet.identity]
        copy = max(copies, key=lambda own: len(own.state.steps), default=None)
        self.file = copy.file if copy else None
        self.can_be_played = not path_exists(match_file)
        self.version = f"{version_of(copy.state) if copy else 'none'}-{self.can_be_played}"
        shared = _shared_entries(state, copy.state) if copy else 0
        self.added = _records_after(state, shared or 0)
        self.dropped = _records_after(copy.state, shared or 0) if copy else []
        self.conflicts = shared is None or bool(self.added and self.dropped)

    @property
    def is_older(self) -> bool:
        """Whether the folder's copy has everything that the incoming match has, and more."""
        return bool(self.dropped) and not self.conflicts

    def keep(self, *, if_version: str, play: bool) -> Path:
        """Store the match, and return its file. With `play` it becomes the match in play.

        A copy that conflicts with it is kept under a name that doesn't end in .toml. Raises
        `MatchChangedError` if the folder has changed since `if_version` was read.
        """
        if if_version != self.version or self.is_older or (play and not self.can_be_played):
            raise MatchChangedError(tr("The match has changed, so nothing was replaced."))
        folder = self._match_file.parent
        if self.file and self.conflicts:
            write_file(unused_path(folder, f"{self.file.name}.replaced"), self.file.read_bytes())
        started = self.match.status().state.sheet.started[:10]
        day = started if re.fullmatch(r"[0-9]{4}-[0-9]{2}-[0-9]{2}", started) else date.today()
        finished = unused_path(folder, f"{self._match_file.stem}-{day}", ".toml")
        target = self._match_file if play else self.file or finished
        write_file(target, self._data)
        if self.file and self.file != target:
            self.file.unlink()
        return target


def _read(data: bytes) -> MatchState:
    try:
        return parse_match(decode_match_file(data, Path("match")).text, "match")
    except NewerMatchError:
        message = tr(
            "That match was saved by a newer version of mjcalc, so this one can't open it."
        )
    except DamagedMatchError:
        message = tr(
            "That match is cut short or damaged, so it can't be opened. Ask for another copy."
        )
    except FileError:
        message = tr("That is not a match that mjcalc saved, so it can't be opened.")
    raise FileError(message)


def _shared_entries(one: MatchState, other: MatchState) -> int | None:
    """Return how many entries two copies start with in common, or None if they open differently."""
    if one.sheet._replace(entries=()) != other.sheet._replace(entries=()):
        return None
    pairs = zip(one.sheet.entries, other.sheet.entries, strict=False)
    return len(list(takewhile(bool, (write_entry(0, a) == write_entry(0, b) for a, b in pairs))))


def _records_after(state: MatchState, number: int) -> list[MatchEntry]:
    return [MatchEntry(state.step(n), state) for n in range(number + 1, len(state.steps) + 1)]
