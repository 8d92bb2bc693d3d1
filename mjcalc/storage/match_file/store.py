"""The match on disk. One writer at a time replaces the file whole, so readers need no lock."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from itertools import count
from pathlib import Path
from threading import ThreadError

from fasteners import InterProcessLock

from mjcalc.common.errors import FileError, MjcalcError
from mjcalc.match.entries import Entry, Match
from mjcalc.match.state import State, fold
from mjcalc.storage.files import (
    MIB,
    TextFile,
    file_errors,
    name_of,
    path_of,
    read_file,
    sync_folder,
    write_file,
)
from mjcalc.storage.match_file import MOST_ENTRIES, MOST_MIB
from mjcalc.storage.match_file.reader import looks_like_a_match, parse_match
from mjcalc.storage.match_file.writer import write_entry, write_opening

DEFAULT_FILE = "match.toml"
VARIABLE = "MJCALC_MATCH"
PATIENCE = 60  # Seconds to wait for another command.


def match_path(given: str | None) -> Path:
    return path_of(given or os.environ.get(VARIABLE) or DEFAULT_FILE)


def _now() -> str:
    return datetime.now().astimezone().isoformat(" ", "seconds")


def _read(path: Path) -> TextFile:
    if not os.path.lexists(path):
        raise FileError(
            f"There is no match at {name_of(path)}. "
            "Start one with 'mjcalc match new --players A,B,C,D', or name one with --file."
        )
    return read_file(path, MOST_MIB * MIB)


def read_match(path: Path) -> State:
    return parse_match(_read(path).text, name_of(path))


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The lock is a file of its own, because the match's is replaced. It dies with its process."""
    with file_errors(path, "write"):
        real = Path(os.path.realpath(path))
        real.parent.stat()  # The library would make a missing folder.
        lock = InterProcessLock(real.with_name(f".{real.name}.lock"))
        try:
            acquired = lock.acquire(timeout=PATIENCE)
        except ThreadError as error:  # The library's word for a disk that has no locks.
            raise OSError(str(error)) from None
        if not acquired:
            raise FileError(f"Another command has been using {name_of(path)} for a minute.")
    try:
        yield
    finally:
        lock.release()


def check_vacant(path: Path) -> None:
    if os.path.lexists(path):
        raise FileError(
            f"{name_of(path)} already exists. "
            "Finish that match with 'mjcalc match end', or name another with --file."
        )


def start(path: Path, match: Match) -> State:
    match = match._replace(started=_now())
    with _locked(path):
        check_vacant(path)
        write_file(path, write_opening(match).encode(), locked=True)
    return fold(match)


class Ledger:
    """A match that no other command can change while this is open."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._file = _read(path)
        self.state = parse_match(self._file.text, name_of(path))

    def add(self, entry: Entry) -> State:
        """When this returns, the entry is on the disk. The text before it is as it was."""
        entry = replace(entry, recorded=_now())
        state = fold(self.state.match.plus(entry))
        unfinished = not self._file.text.endswith("\n")
        data = self._file.plus("\n" * unfinished + write_entry(len(state.steps), entry))
        if len(state.steps) > MOST_ENTRIES or len(data) > MOST_MIB * MIB:
            raise FileError(
                f"{name_of(self.path)} is full: the limit is {MOST_ENTRIES:,} entries or "
                f"{MOST_MIB} MiB. Finish it with 'mjcalc match end', and start another."
            )
        write_file(self.path, data, locked=True)
        return state

    def archive(self) -> Path:
        """Move the match to a dated name that nothing else has."""
        path, day = self.path, _now()[:10]
        tails = ("" if copy == 1 else f"-{copy}" for copy in count(1))
        names = (path.with_name(f"{path.stem}-{day}{tail}{path.suffix}") for tail in tails)
        free = next(name for name in names if not os.path.lexists(name))
        with file_errors(path, "move"):
            path.rename(free)
        sync_folder(path.parent)
        return free


@contextmanager
def ledger(path: Path) -> Iterator[Ledger]:
    """For one change: `add` an entry, or `archive` the match."""
    if not os.path.isfile(path):
        read_match(path)  # Say what is wrong before leaving a lock file behind.
    with _locked(path):
        yield Ledger(path)


def check_not_a_match(path: Path) -> None:
    """For commands that write other files, so that a slip in a name cannot destroy a match."""
    try:
        is_match = path.is_file() and looks_like_a_match(read_file(path, MOST_MIB * MIB).text)
    except (MjcalcError, OSError):
        return
    if is_match:
        raise FileError(f"{name_of(path)} holds a match, so it is kept. Name another file.")
