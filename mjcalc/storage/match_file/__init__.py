"""The match file's names, limits and errors. The modules in this package read and write it."""

import os
import re
from pathlib import Path

from mjcalc.common.errors import FileError, call, run
from mjcalc.common.language import tr
from mjcalc.storage.files import MIB, decode_loosely, name_of, path_of, read_bytes

FORMAT_VERSION = 1
# A match is full at either limit. It still takes undos, so its file may grow past them.
MAX_ENTRIES = 20_000
MAX_BYTES = 20 * MIB
HEADING = "# A mahjong match, kept by mjcalc."
DEFAULT_MATCH = "match.toml"

_ENDED_NAME = re.compile(r"(.*)-([0-9]{4}-[0-9]{2}-[0-9]{2})(?:-([0-9]{1,9}))?")


class DamagedMatchError(FileError):
    """A match file is cut off or damaged. `Match.repair(error.file)` recovers its whole entries."""

    file: Path


class NewerMatchError(FileError):
    """A match file was written by a newer mjcalc, so this one neither reads nor repairs it."""


def damaged_match_error(file: Path, headline: str) -> DamagedMatchError:
    """Return the error for a damaged match, with the fix that repairs it."""
    fix = run(tr("Recover the entries that are not damaged"), call("Match.repair", file=str(file)))
    error = DamagedMatchError(
        headline, details=[tr("The file has been left as it is.")], fixes=[fix]
    )
    error.file = file
    return error


def parse_ended_name(path: Path) -> tuple[str, str, int]:
    """Return the parts of an ended match's file name, such as `match-2025-01-31-2.toml`.

    They are the original name, the day that it ended, and its number among those that ended that
    day. For any other file, the day is empty and the number is 0.
    """
    found = _ENDED_NAME.fullmatch(path.stem)
    return (found[1], found[2], int(found[3] or 1)) if found else (path.stem, "", 0)


def match_path(name: str | os.PathLike[str] | None) -> Path:
    """Return the path of the match file: this name, else $MJCALC_MATCH, else match.toml."""
    return path_of(name or os.environ.get("MJCALC_MATCH") or DEFAULT_MATCH)


def looks_like_a_match(text: str) -> bool:
    """Return whether the text appears to be a match file, even a damaged one."""
    signs = r"""(?m)^[ \t]*+(["']?players["']?[ \t]*+=|\[\[[ \t"']*+entries)"""
    return text.startswith(HEADING) or bool(re.search(signs, text))


def could_be_damaged_match(text: str) -> bool:
    """Return whether the text looks like a match, or like the first few characters of one."""
    rest = text.strip("\0\n ")  # One character may be a piece of a byte-order mark.
    return looks_like_a_match(text) or HEADING.startswith(rest) or len(rest) == 1


def check_not_a_match(path: Path) -> None:
    """Raise `FileError` if the file holds a match, so that a wrong name cannot overwrite it."""
    if os.path.isfile(path) and looks_like_a_match(decode_loosely(read_bytes(path, MAX_BYTES))):
        raise FileError(
            tr("{path} holds a match, so it is kept. Choose another file.", path=name_of(path))
        )
