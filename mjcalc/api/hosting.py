"""Holds a match file for a server, which keeps running from one match to the next."""

import hashlib
import os
import re
import secrets
import threading
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_state_path

from mjcalc.api import sync
from mjcalc.api.match import Match
from mjcalc.api.new_match import find_last_match
from mjcalc.api.season import season
from mjcalc.common.errors import FileError
from mjcalc.common.language import tr
from mjcalc.common.money import same_unit
from mjcalc.match.requests import PaidRequest
from mjcalc.results.match import MatchEntry, Status
from mjcalc.results.rules import Rules
from mjcalc.results.season import Season
from mjcalc.storage.files import file_errors, name_of, path_exists, read_bytes, write_file
from mjcalc.storage.match_file import match_path
from mjcalc.storage.match_file.store import MatchFile

_SECRET_BYTES = 18  # 144 bits, which are 24 characters of a link.
_SECRETS_FILE = re.compile(rb"([\w-]{24}) ([\w-]{24})\n")


class Secrets(NamedTuple):
    """The secret parts of the link for players and of the link for people who only watch."""

    play: str
    watch: str


class Host:
    """The match file that a server shows, whether or not a match has been started in it.

    `rules` apply while there is no match. `lost` has the entries that were in the match earlier and
    have gone from its file. Raises `FileError` for a damaged match.
    """

    def __init__(self, file: str | os.PathLike[str] | None, rules: Rules) -> None:
        self.file, self.rules = match_path(file), rules
        self.name, self.folder = name_of(self.file), self.file.parent
        if not os.path.isdir(self.folder):
            raise FileError(
                tr("The folder for {file} does not exist.", file=self.name), parameter="file"
            )
        self.match = Match(MatchFile(self.file))
        self.lost: list[MatchEntry] = []
        self._last_read: Status | None = None
        self._reading = threading.Lock()  # Reads out of order would look like lost entries.
        self.snapshot()

    def snapshot(self) -> Match | None:
        """Return a snapshot of the match, or None between matches."""
        with self._reading:
            if not path_exists(self.file):
                return None
            match = self.match.copy()
            before, now = self._last_read, match.status()
            if before and before.state is not now.state:
                self.lost = sync.lost_entries(self.lost, before, now)
            self._last_read = now
            return match

    def mark_as_paid(self, last: Path) -> None:
        """Record as paid, in their own files, the debts that following this match would carry."""
        followed = find_last_match(self.folder, (), last)
        for source in followed.sources():
            if same_unit(source.state.position.unit, followed.match.state.position.unit):
                ended = Match.open(source.file)
                with ended.locked():
                    for payer, payee, amount in ended.settle().transfers:
                        ended.apply(PaidRequest(payer=payer, payee=payee, amount=amount))

    def season(self, since: str | None, until: str | None, same: list[str]) -> Season:
        """Return the season of the match's folder. Raises `FileError` if it has no match."""
        places = self.folder, *filter(path_exists, [self.file])
        return season(*places, since=since, until=until, same=same)

    def secrets(self, *, afresh: bool = False) -> Secrets:
        """Return the secrets of the links, which outlast the match. `afresh` replaces them."""
        folder = user_state_path("mjcalc", appauthor=False) / "links"
        place = os.fsencode(os.path.normcase(os.path.realpath(self.file)))
        file = folder / hashlib.sha256(place).hexdigest()[:32]
        is_kept = not afresh and path_exists(file)
        if is_kept and (saved := _SECRETS_FILE.fullmatch(read_bytes(file, 100))):
            return Secrets(saved[1].decode(), saved[2].decode())
        fresh = Secrets(secrets.token_urlsafe(_SECRET_BYTES), secrets.token_urlsafe(_SECRET_BYTES))
        with file_errors(file, "write"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            folder.chmod(0o700)
            file.touch()
            file.chmod(0o600)  # write_file keeps these permissions.
        write_file(file, f"{fresh.play} {fresh.watch}\n".encode())
        return fresh
