"""One evening at the table, whether its lines are typed or played in."""

import os
import sys
from collections.abc import Sequence
from contextlib import suppress

from mjcalc import (
    FileError,
    Match,
    MjcalcError,
    Recorded,
    Rules,
    Status,
    UsageError,
    find_rules,
    load_rules,
)
from mjcalc.api.fronts import call, counted, match_path, run
from mjcalc.api.talk import Aside, Heard, Ready, hear, make, plain_words
from mjcalc.cli.app import run as run_command
from mjcalc.cli.output import complain, show, write_json
from mjcalc.cli.table.commands import CRIB, AsTalk, Commands, at_the_match, spelling
from mjcalc.views.page import Page
from mjcalc.views.table import crib_page, entry_page, said


class Session:
    def __init__(
        self,
        file: str | None = None,
        rules: str | None = None,
        changes: Sequence[str] | None = None,
        *,
        as_json: bool = False,
    ) -> None:
        self.path, self.as_json = match_path(file), as_json
        self.commands = Commands()
        self.has_lost_output = False
        self._rules, self._changes = rules, changes
        self._match: Match | None = None
        if self.has_match:
            self._check_rules()

    @property
    def has_match(self) -> bool:
        return os.path.lexists(self.path)

    @property
    def match(self) -> Match:
        self._match = self._match or Match.open(self.path)
        return self._match

    def rules_offered(self) -> Rules:
        """For a new match."""
        return find_rules(self._rules, changes=self._changes)

    def last_table(self) -> Match:
        """A new match in memory, with the players and rules of the last one in its folder."""
        folder = self.path.parent
        return Match.new(rules=self._rules, changes=self._changes, again=True, folder=folder)

    def _check_rules(self) -> None:
        own = load_rules(self.match)
        if load_rules(self._rules or own, changes=self._changes) != own:
            raise UsageError(
                f"{self.match.name} is in play under other rules. Leave out --rules and --set to "
                "carry on with it. To change its rules there, type rules and then the new ones.",
                parameter="rules",
                fixes=[run("To finish it", call("Match.end"))],
            )

    def hear(self, line: str) -> Heard | None:
        return hear(line, self.match, self.commands)

    def aside(self, line: str) -> Aside | None:
        """The command on this line, for when there is no match to hear it."""
        with suppress(MjcalcError):
            name, *rest = plain_words(line) or [""]
            if name.lower() in self.commands.names:
                found = self.commands.read([name.lower(), *rest])
                return found if isinstance(found, Aside) else None
        return None

    def record(self, ready: Ready) -> Recorded | None:
        """None if the match is no longer the one on which it was tried."""
        with self.match.locked():
            if not is_same(self.match.status(), ready.preview.before):
                return None
            return make(ready.call, self.match)

    def tell(self, recorded: Recorded) -> None:
        """It never raises: the entry is made by now, and must not seem to have been refused."""
        try:
            if self.as_json:
                write_json(recorded.as_json())
            else:
                self.show(entry_page(recorded))
        except FileError as error:
            error.headline += f" The match now has {counted(recorded.entries, 'entry', 'entries')}."
            complain(error, spelling(), as_json=False)
            self.has_lost_output = True

    def echo(self, line: str) -> None:
        self.show([said(line)])

    def show(self, page: Page) -> None:
        """Beside JSON, whatever is only for people goes to stderr."""
        show(spelling().page(page), sys.stderr if self.as_json else sys.stdout)

    def run(self, aside: Aside) -> int:
        """Its exit code."""
        if aside is CRIB:
            self.show(crib_page())
            return 0
        return run_command(at_the_match(aside, str(self.path), as_json=self.as_json), AsTalk)


def is_same(one: Status, other: Status) -> bool:
    return one.state.sheet == other.state.sheet
