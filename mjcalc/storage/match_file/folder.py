"""The matches that a folder holds."""

import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from mjcalc.common.errors import FileError, MjcalcError
from mjcalc.common.fixes import Omit
from mjcalc.match.entries import Sheet
from mjcalc.match.state import State
from mjcalc.storage.files import (
    MIB,
    decoded,
    file_errors,
    is_there,
    name_of,
    path_of,
    read_bytes,
    roughly_decoded,
)
from mjcalc.storage.match_file import looks_like_a_match
from mjcalc.storage.match_file.store import MatchFile
from mjcalc.storage.rules_reader import parse_rules


def files_in(given: Iterable[str | os.PathLike[str]]) -> list[Path]:
    """Each file once. A folder stands for its .toml files."""
    files = []
    for path in map(path_of, given):
        if os.path.isdir(path):
            with file_errors(path / "*", "list"):
                files += sorted(file for file in path.iterdir() if file.suffix.lower() == ".toml")
        elif is_there(path):
            files.append(path)
        else:
            raise FileError(f"Cannot read {name_of(path)}: there is no such file or folder.")
    return list(dict.fromkeys(files))


def read_if_a_match(path: Path) -> State | None:
    """None for a rules file, which belongs in a folder of matches. Anything else must be one."""
    if not os.path.isfile(path):
        raise FileError(f"Cannot read {name_of(path)}: it is not an ordinary file.")
    try:
        return MatchFile(path).read()
    except FileError:
        with suppress(MjcalcError):
            text = decoded(read_bytes(path, MIB), "").text
            parse_rules(text, "")
            if text.strip() and not looks_like_a_match(text):
                return None
        raise


def last_match(folder: Path) -> tuple[Path, State]:
    """The one that was played in last. A damaged match that may be later is not passed over."""
    latest: tuple[tuple[float, int], Path, State] | None = None
    damaged = []
    for path in files_in([folder]):
        if not (
            os.path.isfile(path) and looks_like_a_match(roughly_decoded(read_bytes(path, MIB)))
        ):
            continue
        written = path.stat().st_mtime_ns
        try:
            state = MatchFile(path).read()
        except FileError as error:
            damaged.append((written, error))
            continue
        when = _last_played(state.sheet), written
        if latest is None or when > latest[0]:
            latest = when, path, state
    for written, fault in damaged:
        if latest is None or written >= latest[0][1]:
            raise fault
    if latest is None:
        raise FileError(
            "There is no earlier match in "
            f"{'this folder' if folder == Path() else name_of(folder)}.",
            parameter="again",
            fixes=[Omit("To start afresh with the players' names", "again")],
        )
    return latest[1:]


def _last_played(sheet: Sheet) -> float:
    """Cash and corrections may come weeks later, and don't make an old match the last."""
    times = [
        entry.recorded for entry in sheet.entries if entry.ends_hand and not entry.is_correction
    ]
    for time in (*times[-1:], sheet.started):
        with suppress(ValueError, OverflowError, OSError):
            return datetime.fromisoformat(time).timestamp()
    return 0
