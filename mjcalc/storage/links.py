"""The secrets in a match's links. They are kept for this user alone, away from the match."""

import hashlib
import os
import re
import secrets
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from mjcalc.storage.files import file_errors, is_there, read_bytes, write_file

_BYTES = 18  # 144 bits, which are 24 characters of a link.
_KEPT = re.compile(rb"([\w-]{24}) ([\w-]{24})\n")


class Secrets(NamedTuple):
    play: str
    watch: str


def secrets_for(match: Path, *, afresh: bool = False) -> Secrets:
    """They belong to the match's place, so the next match there has the same links."""
    folder = user_state_path("mjcalc", appauthor=False) / "links"
    place = os.fsencode(os.path.normcase(os.path.realpath(match)))
    file = folder / hashlib.sha256(place).hexdigest()[:32]
    if not afresh and is_there(file) and (kept := _KEPT.fullmatch(read_bytes(file, 100))):
        return Secrets(kept[1].decode(), kept[2].decode())
    made = Secrets(secrets.token_urlsafe(_BYTES), secrets.token_urlsafe(_BYTES))
    with file_errors(file, "write"):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        folder.chmod(0o700)
        file.touch()
        file.chmod(0o600)  # What replaces it takes this on.
    write_file(file, f"{made.play} {made.watch}\n".encode())
    return made
