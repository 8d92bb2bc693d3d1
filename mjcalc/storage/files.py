"""Reading text however it was saved, and writing it so that a crash loses nothing."""

import codecs
import io
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from mjcalc.common.errors import FileError
from mjcalc.common.words import visible

MIB = 1 << 20

_MARKS = {  # UTF-32's little-endian mark starts with UTF-16's, so it goes first.
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
    codecs.BOM_UTF8: "utf-8",
}
NOT_UNICODE = "it is not UTF-8 or UTF-16 text. In the editor's Save As, choose the UTF-8 encoding."


class TextFile(NamedTuple):
    text: str  # With \n for every line ending, and no byte-order mark.
    data: bytes
    encoding: str
    newline: str

    def plus(self, more: str) -> bytes:
        """The file's own bytes, and then more text in the same encoding and line endings."""
        return self.data + more.replace("\n", self.newline).encode(self.encoding)


def path_of(given: str | os.PathLike[str]) -> Path:
    """`~` is expanded here too, since a shell leaves it alone in quotes or after `--file=`."""
    return Path(os.path.expanduser(given))


def name_of(path: Path) -> str:
    """A path as a message shows it."""
    return visible(str(path)[:200])


def encoding_of(start: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding
    # With no mark, UTF-16 still shows: these formats all start with an ASCII character.
    if len(start) >= 2 and start[:2].count(0) == 1:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


@contextmanager
def file_errors(path: Path, doing: str) -> Iterator[None]:
    """Turn the system's refusal into a FileError."""
    try:
        yield
    except (OSError, ValueError) as error:
        if os.path.isdir(path):
            why = "it is a folder, not a file"
        elif isinstance(error, FileNotFoundError):
            why = "there is no such file" if doing == "read" else "its folder does not exist"
        else:
            why = (getattr(error, "strerror", None) or str(error)).lower()
        raise FileError(f"Cannot {doing} {name_of(path)}: {why}.") from None


def read_file(path: Path, most_bytes: int) -> TextFile:
    with file_errors(path, "read"), path.open("rb") as file:
        data = file.read(most_bytes + 1)
    if len(data) > most_bytes:
        raise FileError(f"{name_of(path)} is too large: the limit is {most_bytes // MIB} MiB.")
    return decoded(data, name_of(path))


def decoded(data: bytes, source: str) -> TextFile:
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise FileError(f"{source}:{line}: {NOT_UNICODE}") from None
    newline = "\r\n" if "\r\n" in text else "\n"
    return TextFile(text.replace("\r\n", "\n").replace("\r", "\n"), data, encoding, newline)


def stream_lines(file: io.BufferedReader, longest: int) -> Iterator[str]:
    """Lines as they arrive. One that is too long is cut to `longest + 1` characters.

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
                raise FileError("A line runs on past 64 MiB, so the rest was not read.")


def write_file(path: Path, data: bytes, *, locked: bool = False) -> None:
    """Whatever happens, the file is whole: either as it was, or as `data` and on the disk.

    Writers who hold a lock share one draft, so those that are killed leave no pile of them.
    """
    with file_errors(path, "write"):
        target = Path(os.path.realpath(path))  # Write through a link, and leave the link.
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            raise PermissionError("it is read-only, or not an ordinary file")
        draft = target.with_name(f".{target.name}.{'draft' if locked else os.getpid()}.tmp")
        try:
            draft.unlink(missing_ok=True)
            with draft.open("xb") as file:
                if target.exists():
                    draft.chmod(target.stat().st_mode)
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        sync_folder(target.parent)


def sync_folder(folder: Path) -> None:
    """A rename is safe from a power cut only once its folder is synced too."""
    with suppress(OSError):  # Windows and some network drives cannot sync a folder.
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
