"""The state that the prompt and piped notes share: the match, and where answers are printed."""

import os
import shutil
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from mjcalc import (
    EntryResult,
    FileError,
    Match,
    MatchChangedError,
    MjcalcError,
    Rules,
    Status,
    UsageError,
    find_rules,
    load_rules,
)
from mjcalc.cli.app import run as run_command
from mjcalc.cli.output import report_error, show, write_json
from mjcalc.cli.table.commands import (
    HELP,
    PromptCommands,
    PromptFixFormatter,
    prompt_formatter,
    with_match_options,
    writes_a_file,
)
from mjcalc.cli.table.pages import echo_line, entry_page, help_page
from mjcalc.common.errors import call, run
from mjcalc.common.language import tr, tr_plural
from mjcalc.common.text import join_sentences
from mjcalc.storage.match_file import match_path
from mjcalc.talk.first_line import FirstLine
from mjcalc.talk.interpreter import ParsedLine, ReadyRequest, parse_line
from mjcalc.talk.line import plain_words
from mjcalc.talk.reading import OtherCommand
from mjcalc.views.page import Page, Text


class Session:
    """One run of `mjcalc table`."""

    def __init__(
        self,
        file: str | None = None,
        rules: str | None = None,
        changes: Sequence[str] | None = None,
        *,
        as_json: bool = False,
    ) -> None:
        self.given_file, self.path, self.as_json = file, match_path(file), as_json
        self.name = str(self.path)
        self.commands = PromptCommands()
        self.recorded_numbers: list[int] = []  # The entries that this session has recorded.
        self.has_numbered_lines = False  # A line such as `#1 ben 3 cai` has been recorded.
        self.titles: list[str] = []  # The lines of notes that come before the players' names.
        self.has_lost_output = self.is_dry_run = False
        self._rules, self._changes = rules, changes
        self._match: Match | None = None
        if self.has_match and (rules or changes):
            self._check_rules()

    @contextmanager
    def dry_run(self) -> Iterator[None]:
        """Send the lines to a temporary copy of the folder's matches while this is open."""
        with TemporaryDirectory() as folder:
            for path in {*self.path.parent.glob("*.toml"), self.path}:
                with suppress(OSError):
                    shutil.copy2(path, folder)
            if self.has_match:
                self.match.status()  # Report any damage under the real file's name.
            self.path, self._match, self.is_dry_run = Path(folder, self.path.name), None, True
            yield

    @property
    def has_match(self) -> bool:
        return os.path.lexists(self.path)

    @property
    def match(self) -> Match:
        self._match = self._match or Match.open(self.path)
        return self._match

    def offered_rules(self, first_line: FirstLine | None = None) -> Rules:
        """Return the rules for a new match. Any on its first line override --rules."""
        spoken, changes = (first_line.rules, first_line.changes) if first_line else ("", [])
        return find_rules(spoken or self._rules, changes=[*(self._changes or ()), *changes])

    def rules_following(self, last: Path) -> Rules:
        """Return the rules for a match that follows the one in this file."""
        return Match.new(rules=self._rules, changes=self._changes, follow=last).status().rules

    def _check_rules(self) -> None:
        """Refuse --rules and --set if they differ from the rules of the match in play."""
        current = load_rules(self.match)
        if load_rules(self._rules or current, changes=self._changes) != current:
            raise UsageError(
                tr(
                    "{file} is in play under other rules. Leave out --rules and --set to carry on "
                    "with it. You can then change its rules by typing rules and the new ones.",
                    file=self.match.name,
                ),
                parameter="rules",
                fixes=[run(tr("End that match first"), call("Match.end"))],
            )

    def hear(self, line: str, status_at_start: Status | None = None) -> ParsedLine | None:
        """Return what the line means in this match, without recording it."""
        return parse_line(line, self.match, self.commands, status_at_start)

    def other_command(self, line: str) -> OtherCommand | None:
        """Return the command on this line, if it has one. This needs no match."""
        with suppress(MjcalcError):
            name, *rest = plain_words(line) or [""]
            if name.lower() in self.commands.names:
                parsed = self.commands.read([name.lower(), *rest])
                return parsed if isinstance(parsed, OtherCommand) else None
        return None

    def record(self, ready: ReadyRequest) -> EntryResult | None:
        """Record the request. Return None if the match has changed since its preview."""
        try:
            recorded = self.match.apply(ready.request, if_version=ready.preview.before.version)
        except MatchChangedError:
            return None
        self.recorded_numbers += [recorded.entries] if recorded.entry else []
        return recorded

    def show_recorded(self, recorded: EntryResult) -> None:
        """Print a new entry. This never raises, so that the entry cannot seem to be refused."""
        try:
            if self.as_json:
                write_json(recorded.as_json())
            else:
                self.show(entry_page(recorded))
        except FileError as error:
            count = tr_plural(
                "The match now has {count} entry.",
                "The match now has {count} entries.",
                recorded.entries,
            )
            error.headline = join_sentences(error.headline, count)
            report_error(error, prompt_formatter())
            self.has_lost_output = True

    def echo(self, line: str) -> None:
        self.show([echo_line(line)])

    def show(self, page: Page) -> None:
        """Print a page. With --json it goes to stderr."""
        show(prompt_formatter().page(page), sys.stderr if self.as_json else sys.stdout)

    def run(self, other: OtherCommand) -> int:
        """Run a command that records no entry, and return its exit code."""
        if other is HELP:
            self.show(help_page())
            return 0
        words = with_match_options(other, str(self.path), as_json=self.as_json)
        if not self.is_dry_run:
            return run_command(words, PromptFixFormatter)
        if writes_a_file(other):
            self.show([Text(tr("That command writes a file, so this dry run skips it."), "note")])
            return 0
        with redirect_stdout(None):  # Its output would name the copy.
            return run_command(words, PromptFixFormatter)
