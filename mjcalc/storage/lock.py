"""One writer at a time, among threads, processes and users."""

import os
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from weakref import WeakValueDictionary

from fasteners import InterProcessLock

from mjcalc.common.errors import FileError
from mjcalc.storage.files import file_errors, name_of

PATIENCE = 60  # Seconds to wait for another writer.

# The system's lock belongs to a whole process, so its threads first take turns here.
_TURNS: WeakValueDictionary[Path, "_Turn"] = WeakValueDictionary()
_TURNS_LOCK = threading.Lock()


class _Turn:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.is_held = False


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """The lock is a file of its own, because the locked one is replaced. It dies with its process.

    The thread that holds it may take it again.
    """
    with file_errors(path, "write"):
        real = Path(os.path.realpath(path))
        real.parent.stat()  # The library would make a missing folder.
    with _TURNS_LOCK:
        turn = _TURNS.setdefault(real, _Turn())
    with turn.lock, ExitStack() as held:
        if not turn.is_held:
            with file_errors(path, "write"):
                if not _acquire(real.with_name(f".{real.name}.lock"), held):
                    raise FileError(f"Another program has been using {name_of(path)} for a minute.")
            turn.is_held = True
            held.callback(setattr, turn, "is_held", False)
        yield


def _acquire(file: Path, held: ExitStack) -> bool:
    with suppress(OSError):  # It is empty, so whoever may write the match may have it.
        descriptor = os.open(file, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o666)
        os.close(descriptor)
        file.chmod(0o666)
    lock = InterProcessLock(file)
    try:
        acquired = bool(lock.acquire(timeout=PATIENCE))
    except threading.ThreadError as error:  # The library's word for a disk that has no locks.
        raise OSError(str(error)) from None
    except PermissionError:
        if sys.platform == "win32" or not file.exists():
            raise
        return _acquire_read_only(file, held)
    if acquired:
        held.callback(lock.release)
    return acquired


def _acquire_read_only(file: Path, held: ExitStack) -> bool:
    """A shared lock keeps out the lock file's owner, and flock keeps out others like this one."""
    if sys.platform == "win32":
        return False
    import fcntl

    opened = held.enter_context(file.open("rb"))
    deadline = time.monotonic() + PATIENCE
    while time.monotonic() < deadline:
        with suppress(BlockingIOError, PermissionError):
            fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
            fcntl.lockf(opened, fcntl.LOCK_SH | fcntl.LOCK_NB)
            return True
        time.sleep(0.05)
    return False
