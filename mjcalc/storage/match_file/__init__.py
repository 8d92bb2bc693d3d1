"""The match file: its TOML, and keeping it safe on disk."""

import os
import re
from pathlib import Path

from mjcalc.common.errors import FileError
from mjcalc.storage.files import MIB, name_of, path_of, read_bytes, roughly_decoded

FORMAT_VERSION = 1
MOST_ENTRIES = 20_000  # A full match still takes an undo of each.
MOST_MIB = 20
HEADING = "# A mahjong match, kept by mjcalc."
DEFAULT_MATCH = "match.toml"


def match_path(given: str | os.PathLike[str] | None) -> Path:
    return path_of(given or os.environ.get("MJCALC_MATCH") or DEFAULT_MATCH)


def looks_like_a_match(text: str) -> bool:
    """Even a damaged one, which must not be overwritten either."""
    signs = r"""(?m)^[ \t]*+(["']?players["']?[ \t]*+=|\[\[[ \t"']*+entries)"""
    return text.startswith(HEADING) or bool(re.search(signs, text))


def check_not_a_match(path: Path) -> None:
    """For whatever writes other files, so that a slip in a name cannot destroy a match."""
    if os.path.isfile(path) and looks_like_a_match(
        roughly_decoded(read_bytes(path, MOST_MIB * MIB))
    ):
        raise FileError(f"{name_of(path)} holds a match, so it is kept. Name another file.")
