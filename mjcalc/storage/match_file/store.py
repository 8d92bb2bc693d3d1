"""Keeping a match on disk. Each write replaces the whole file atomically, so readers need no
lock."""

import os
import re
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mjcalc.common.errors import FileError, add, call, run
from mjcalc.common.language import tr
from mjcalc.match.entries import MatchLog, UndoEntry
from mjcalc.match.state import MatchState
from mjcalc.storage.files import (
    MIB,
    TextFile,
    decode_loosely,
    decoded,
    file_errors,
    name_of,
    path_exists,
    read_bytes,
    retry_on_windows,
    sync_folder,
    too_large_error,
    unused_path,
    write_file,
)
from mjcalc.storage.match_file import (
    MAX_BYTES,
    MAX_ENTRIES,
    DamagedMatchError,
    NewerMatchError,
    parse_ended_name,
)
from mjcalc.storage.match_file.format import write_entry, write_sheet
from mjcalc.storage.match_file.reader import (
    decode_match_file,
    lists_entries_inline,
    parse_appended,
    parse_match,
)

_STARTED_ON = re.compile(r"""started[ \t]*=[ \t]*["']([0-9-]{10})""")
_ROOM_FOR_UNDOS = 8 * MIB
_MTIME_RESOLUTION = 2  # Seconds. FAT keeps a file's time no more finely.


class MatchFile:
    """A match's file. It caches what it last read, so reading again parses only new entries."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._last: tuple[TextFile, MatchState] | None = None
        self._stamp: object = None  # The `_change_stamp` of the file when it was last read.
        self._cache_lock = threading.Lock()  # Stops a slow reader caching old text over new.

    def read(self) -> MatchState:
        """Return the match as it is on disk now. Raises `FileError`."""
        with self._cache_lock:
            stamp = _change_stamp(self.path)
            if not (self._last and stamp and stamp == self._stamp):
                self._last, self._stamp = self._parse(self.data()), stamp
            return self._last[1]

    def _parse(self, data: bytes) -> tuple[TextFile, MatchState]:
        last = self._last
        if last and last[0].data == data:
            return last
        file, state = decode_match_file(data, self.path), None
        if last and file.text.startswith(last[0].text) and last[0].text.endswith("\n"):
            state = parse_appended(last[1], file.text[len(last[0].text) :])
        return file, state or parse_match(file.text, self.path)

    def data(self) -> bytes:
        """Return the file's bytes. Raises `FileError` if it is missing or too large."""
        if not path_exists(self.path):
            raise FileError(
                tr("There is no match at {path}.", path=name_of(self.path)),
                parameter="file",
                fixes=[
                    add(tr("Use another match file"), "file"),
                    run(
                        tr("Start a match, with your own names"),
                        call("Match.new", players="Ann,Ben,Cai,Dev"),
                    ),
                ],
            )
        data = read_bytes(self.path, MAX_BYTES + _ROOM_FOR_UNDOS + 1)
        if len(data) > MAX_BYTES + _ROOM_FOR_UNDOS:
            raise too_large_error(self.path, MAX_BYTES)
        return data

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out during the `with` block."""
        from mjcalc.storage.lock import lock_file  # Readers skip this 6 ms import.

        if not os.path.isfile(self.path):
            self.read()  # Say what is wrong before leaving a lock file behind.
        with lock_file(self.path):
            with self._cache_lock:
                self._stamp = None  # Read again, since a network drive's stamp may be stale.
            yield

    def check_vacant(self) -> None:
        """Raise `FileError` if a new match would replace something."""
        if not path_exists(self.path):
            return
        headline = tr("{path} already exists.", path=name_of(self.path))
        error = FileError(headline)
        try:
            if os.path.isfile(self.path):
                self.read()
                error.fixes = (run(tr("End that match"), call("Match.end")),)
        except (DamagedMatchError, NewerMatchError) as unreadable:
            error = unreadable
            error.headline, error.details = headline, (error.headline, *error.details)
        except FileError:
            pass  # It is not a match, so it cannot be ended or repaired.
        error.parameter = "file"
        error.fixes = (add(tr("Keep the new match in another file"), "file"), *error.fixes)
        raise error

    def start(self, sheet: MatchLog) -> None:
        """Create the file for a new match. Raises `FileError` if the file exists."""
        from mjcalc.storage.lock import lock_file  # Readers skip this 6 ms import.

        with lock_file(self.path):
            self.check_vacant()
            write_file(self.path, write_sheet(sheet).encode(), locked=True)

    def save(self, state: MatchState) -> None:
        """Append the last entry of `state`. The rest must be what was read under this lock."""
        assert self._last
        file, entries = self._last[0], state.sheet.entries
        if lists_entries_inline(file.text):
            file = _with_entries_as_tables(file, self._last[1].sheet)
        more = ("" if file.text.endswith("\n") else "\n") + write_entry(len(entries), entries[-1])
        data = file.with_appended(more)
        if type(entries[-1]) is not UndoEntry and (
            len(entries) > MAX_ENTRIES or len(data) > MAX_BYTES
        ):
            raise FileError(
                tr(
                    "{path} is full: the limit is {max_entries} entries or {max_bytes} MiB.",
                    path=name_of(self.path),
                    max_entries=f"{MAX_ENTRIES:,}",
                    max_bytes=MAX_BYTES // MIB,
                ),
                fixes=[run(tr("End it, so that another can start"), call("Match.end"))],
            )
        with self._cache_lock:
            write_file(self.path, data, locked=True)
            self._last, self._stamp = (file._replace(text=file.text + more, data=data), state), None

    def archive(self, day: str) -> Path:
        """Move the match to an unused name with this date in it, and return the new path."""
        file = self._target
        return self._move_to(unused_path(file.parent, f"{file.stem}-{day}", file.suffix))

    def replace_damaged(self, damaged: bytes, repaired: bytes | None) -> Path:
        """Keep the damaged file under another name, and return that. Call this under the lock.

        The copy is on the disk before the match is replaced, so a crash loses neither. Its name
        doesn't end in .toml, so that nothing takes it for a match.
        """
        copy = unused_path(self._target.parent, f"{self._target.name}.damaged")
        if repaired is None:
            return self._move_to(copy)
        write_file(copy, damaged, like=self._target)
        write_file(self.path, repaired, locked=True)
        return copy

    @property
    def _target(self) -> Path:
        return Path(os.path.realpath(self.path)) if self.path.is_symlink() else self.path

    def _move_to(self, free: Path) -> Path:
        """Move the file, remove any symbolic link that led to it, and return the new path."""
        path = self._target
        with file_errors(path, "move"):
            retry_on_windows(lambda: path.rename(free))
            if path != self.path:
                self.path.unlink()
        sync_folder(path.parent)
        return free

    def may_have_been_carried(self, sheet: MatchLog) -> bool:
        """Return whether another match in this folder may have taken over this one's balances.

        This runs for every entry, so it reads only the start of files that ended late enough.
        """
        with suppress(OSError):
            for other in self.path.parent.iterdir():
                if other.name == self.path.name or other.suffix.lower() != ".toml":
                    continue
                day = parse_ended_name(other)[1]
                # A match that was typed in later is named for its own day, so its time counts too.
                is_late = not day or max(day, _day_written(other)) >= sheet.started[:10]
                if is_late and _may_carry(other, sheet):
                    return True
        return False


def _day_written(path: Path) -> str:
    with suppress(OSError):
        return time.strftime("%Y-%m-%d", time.localtime(path.stat().st_mtime))
    return ""


def _may_carry(path: Path, source: MatchLog) -> bool:
    with suppress(FileError):
        if os.path.isfile(path):
            start = decode_loosely(read_bytes(path, 1 << 16))
            if "carried_from" in start:
                return source.identity in start
            # Version 1.0.0 didn't store where the balances came from.
            day = _STARTED_ON.search(start) if "carried" in start else None
            return day is not None and day[1] >= source.started[:10]
    return False


def _change_stamp(path: Path) -> object:
    """Return a value that changes when the file does, or None if the file is too new to tell."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    if time.time() - found.st_mtime <= _MTIME_RESOLUTION:
        return None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def _with_entries_as_tables(file: TextFile, sheet: MatchLog) -> TextFile:
    """Return the match rewritten with [[entries]] tables, and its comment lines at the top."""
    comments = [line + "\n" for line in file.text.split("\n") if line.lstrip().startswith("#")]
    return decoded("".join([*comments, write_sheet(sheet)]).encode(), "")
