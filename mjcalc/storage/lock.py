"""A file lock that allows one writer at a time, among threads, processes and users."""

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
from mjcalc.common.language import tr
from mjcalc.storage.files import file_errors, name_of

_TIMEOUT = 60  # Seconds to wait for another writer.

# The system's lock belongs to a whole process, so its threads first take turns here.
_THREAD_LOCKS: WeakValueDictionary[Path, "_ThreadLock"] = WeakValueDictionary()
_REGISTRY_LOCK = threading.Lock()


class _ThreadLock:
    def __init__(self) -> None:
        self.lock = threading.RLock()
        self.is_held = False


@contextmanager
def lock_file(path: Path) -> Iterator[None]:
    """Hold the write lock for this file inside the `with` block. The same thread may nest it.

    The lock is a separate file, because writing replaces the locked one. It is released if the
    process dies.
    """
    with file_errors(path, "write"):
        real = Path(os.path.realpath(path))
        real.parent.stat()  # Raise now, or fasteners would create a missing folder.
    with _REGISTRY_LOCK:
        thread_lock = _THREAD_LOCKS.setdefault(real, _ThreadLock())
    with thread_lock.lock, ExitStack() as cleanup:
        if not thread_lock.is_held:
            with file_errors(path, "write"):
                if not _acquire(real.with_name(f".{real.name}.lock"), cleanup):
                    raise FileError(
                        tr(
                            "Another program has been using {path} for a minute.",
                            path=name_of(path),
                        )
                    )
            thread_lock.is_held = True
            cleanup.callback(setattr, thread_lock, "is_held", False)
        yield


def _acquire(file: Path, cleanup: ExitStack) -> bool:
    with suppress(OSError):  # Every user who may write the match must be able to lock it.
        descriptor = os.open(file, os.O_CREAT | os.O_EXCL | os.O_WRONLY, 0o666)
        os.close(descriptor)
        file.chmod(0o666)
    lock = InterProcessLock(file)
    try:
        acquired = bool(lock.acquire(timeout=_TIMEOUT))
    except threading.ThreadError as error:  # fasteners raises this if the disk has no locks.
        raise OSError(str(error)) from None
    except PermissionError:
        if sys.platform == "win32" or not file.exists():
            raise
        return _acquire_read_only(file, cleanup)
    if acquired:
        cleanup.callback(lock.release)
    return acquired


def _acquire_read_only(file: Path, cleanup: ExitStack) -> bool:
    """Lock another user's lock file, which can only be read. Return False on a timeout.

    The shared `lockf` keeps out the file's owner, and `flock` keeps out other read-only users.
    """
    if sys.platform == "win32":
        return False
    import fcntl

    opened = cleanup.enter_context(file.open("rb"))
    deadline = time.monotonic() + _TIMEOUT
    while time.monotonic() < deadline:
        with suppress(BlockingIOError, PermissionError):
            fcntl.flock(opened, fcntl.LOCK_EX | fcntl.LOCK_NB)
            fcntl.lockf(opened, fcntl.LOCK_SH | fcntl.LOCK_NB)
            return True
        time.sleep(0.05)
    return False
