"""Reading text in any Unicode encoding, and writing files so that a crash loses nothing."""

import codecs
import io
import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple, TypeVar, cast

from mjcalc.common.errors import FileError
from mjcalc.common.language import N_, tr
from mjcalc.common.text import join_sentences, visible

MIB = 1 << 20

_WINDOWS_RETRIES = 40
_Result = TypeVar("_Result")
_FAILURES = {
    "read": N_("Cannot read {file}."),
    "write": N_("Cannot write {file}."),
    "make": N_("Cannot make {file}."),
    "list": N_("Cannot list {file}."),
    "move": N_("Cannot move {file}."),
}
NOT_UNICODE = N_(
    "It is not UTF-8 or UTF-16 text. In the editor's Save As, choose the UTF-8 encoding."
)


class TextFile(NamedTuple):
    """A file's text, with its original bytes, encoding and line ending."""

    text: str  # With \n for every line ending, and no byte-order mark.
    data: bytes
    encoding: str
    newline: str

    def with_appended(self, more: str) -> bytes:
        """Return the file's bytes followed by more text in the same encoding and line endings."""
        return self.data + more.replace("\n", self.newline).encode(self.encoding)

    def with_text(self, text: str) -> bytes:
        """Return the bytes of other text in this file's encoding and line endings."""
        mark = "\ufeff" if self.data.startswith("\ufeff".encode(self.encoding)) else ""
        return (mark + text).replace("\n", self.newline).encode(self.encoding)


def path_of(name: str | os.PathLike[str]) -> Path:
    """Return a file's name as a `Path`, with `~` expanded, which a shell does not do in quotes."""
    if not isinstance(name, str | os.PathLike):
        raise FileError(
            tr("A file's name must be text or a path, not {name}.", name=type(name).__name__),
            parameter="file",
        )
    return Path(os.path.expanduser(name))


def path_exists(path: Path) -> bool:
    """Return whether the path exists. Raises `FileError` if its folder may not be read."""
    with file_errors(path, "read"):
        try:
            path.lstat()
        except (FileNotFoundError, NotADirectoryError):
            return False
    return True


def unused_path(folder: Path, stem: str, suffix: str = "") -> Path:
    """Return a path in the folder that no file has, adding -2, -3 and so on to the stem."""
    tails = ("" if copy == 1 else f"-{copy}" for copy in count(1))
    paths = (folder / f"{stem}{tail}{suffix}" for tail in tails)
    return next(path for path in paths if not os.path.lexists(path))


def name_of(path: Path) -> str:
    """Return the path as text that is safe to put in a message."""
    return visible(str(path)[:200])


def encoding_of(start: bytes) -> str:
    """Return the Unicode encoding of a file that starts with these bytes, with its byte order."""
    from json import detect_encoding  # Importing json at the top would slow every command by 2 ms.

    encoding = detect_encoding(start).removesuffix("-sig")
    if encoding in ("utf-16", "utf-32"):  # Text that is appended must have the same byte order.
        return encoding + ("-le" if start.startswith(codecs.BOM_LE) else "-be")
    return encoding


@contextmanager
def file_errors(path: Path, action: str) -> Iterator[None]:
    """Turn an operating system error inside the `with` block into a `FileError` about `path`."""
    try:
        yield
    except (OSError, ValueError) as error:
        if os.path.isdir(path):
            reason = tr("It is a folder, not a file.")
        elif isinstance(error, FileNotFoundError):
            reason = (
                tr("There is no such file.")
                if action == "read"
                else tr("Its folder does not exist.")
            )
        else:
            reason = tr(
                "The reason is: {reason}.",
                reason=(getattr(error, "strerror", None) or str(error)).lower(),
            )
            if sys.platform == "win32" and isinstance(error, PermissionError):
                reason = join_sentences(
                    reason, tr("If another program has it open, close it there.")
                )
        raise FileError(join_sentences(tr(_FAILURES[action], file=name_of(path)), reason)) from None


def read_bytes(path: Path, max_bytes: int) -> bytes:
    """Return up to `max_bytes` from the start of the file. Raises `FileError`."""
    with file_errors(path, "read"), retry_on_windows(lambda: path.open("rb")) as file:
        return file.read(max_bytes)


def too_large_error(path: Path, max_bytes: int) -> FileError:
    return FileError(
        tr(
            "{path} is too large: the limit is {max_bytes} MiB.",
            path=name_of(path),
            max_bytes=max_bytes // MIB,
        )
    )


def decode_loosely(data: bytes) -> str:
    """Return the bytes as text, replacing any bad ones. Use it only to tell a file's kind."""
    return data.decode(encoding_of(data), "replace").lstrip("\ufeff").replace("\r", "\n")


def retry_on_windows(attempt: Callable[[], _Result]) -> _Result:
    """Return `attempt()`, retrying for a while if Windows says that the file is in use."""
    for _ in range(_WINDOWS_RETRIES if sys.platform == "win32" else 0):
        with suppress(PermissionError):
            return attempt()
        time.sleep(0.05)
    return attempt()


def decoded(data: bytes, source: str) -> TextFile:
    """Return the bytes as text. Raises `FileError`, naming `source`, if they are not Unicode."""
    encoding = encoding_of(data)
    try:
        return _text_file(data.decode(encoding), data, encoding)
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"{source}:{line}: {tr(NOT_UNICODE)}") from None


def _text_file(text: str, data: bytes, encoding: str) -> TextFile:
    newline = "\r\n" if "\r\n" in text else "\n"
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    return TextFile(text, data, encoding, newline)


def decoded_despite_damage(data: bytes) -> TextFile:
    """Return the text with a NUL, which TOML allows nowhere, in place of bytes that aren't text."""
    codecs.register_error("mjcalc.nul", lambda error: ("\0", cast(UnicodeDecodeError, error).end))
    is_wiped = data.startswith(bytes(4))  # Zeroed bytes say nothing about the encoding.
    rest = data.lstrip(b"\0") if is_wiped else data
    encoding = encoding_of(rest)
    return _text_file("\0" * is_wiped + rest.decode(encoding, "mjcalc.nul"), data, encoding)


def has_another_encoding(data: bytes) -> bool:
    """Return whether bytes fail to decode for a reason other than a cut inside a character."""
    if data.startswith(bytes(4)):
        return False
    try:
        data.decode(encoding_of(data))
    except UnicodeDecodeError as error:
        return data[error.end : error.end + 2].strip(b"\0") != b""
    return False


def stream_lines(file: io.BufferedReader, longest: int) -> Iterator[str]:
    """Yield each line as it arrives. A line that is too long is cut to `longest + 1` characters.

    Bytes that don't decode become U+FFFD, so that they spoil only their own line.
    """
    text = io.TextIOWrapper(file, encoding_of(file.peek(4)), errors="replace")
    while line := text.readline(longest + 2):
        yield line.removesuffix("\n").lstrip("\ufeff")[: longest + 1]
        skipped = 0
        while len(line) > longest and not line.endswith("\n"):
            line = text.readline(MIB)
            skipped += 1
            if skipped > 64:
                raise FileError(tr("A line goes on past 64 MiB, so the rest was not read."))


def write_file(path: Path, data: bytes, *, locked: bool = False, like: Path | None = None) -> None:
    """Replace the file with `data` atomically, and sync it to the disk.

    `locked` says that the caller holds the file's lock. Such writers share one temporary file, so
    that killed ones leave no clutter. `like` is a file whose owner and permissions to copy.
    """
    with file_errors(path, "write"):
        target = Path(os.path.realpath(path))  # Write through a link, and leave the link.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError("it is read-only, or not an ordinary file")
        draft = target.with_name(f".{target.name}.{'draft' if locked else os.getpid()}.tmp")
        try:
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file:
                if like or target.exists():
                    _copy_permissions(draft, (like or target).stat())
                file.write(data)
                file.flush()
                _sync(file.fileno())
            retry_on_windows(lambda: draft.replace(target))
        except PermissionError:
            if not (locked and _append_in_place(target, data)):
                raise
        finally:
            with suppress(PermissionError):
                draft.unlink(missing_ok=True)
        sync_folder(target.parent)


def _copy_permissions(draft: Path, old: os.stat_result) -> None:
    """Give the draft the old file's mode, and its owner and group where that is allowed."""
    if sys.platform != "win32":
        for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
            with suppress(OSError):
                os.chown(draft, owner, group)
    draft.chmod(old.st_mode)


def _append_in_place(target: Path, data: bytes) -> bool:
    """Append to a file that this user may write but not replace. Return whether it worked."""
    if sys.platform == "win32" or not target.exists():
        return False
    with target.open("r+b", buffering=0) as file:
        old = file.read()
        if not data.startswith(old):
            return False
        try:
            if file.write(data[len(old) :]) < len(data) - len(old):
                raise OSError("the disk is full")
            _sync(file.fileno())
        except OSError:
            file.truncate(len(old))
            raise
    return True


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":  # On macOS, fsync leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Not every file system has it.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)


def sync_folder(folder: Path) -> None:
    """Sync a folder to the disk, so that a rename inside it survives a power cut."""
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)
