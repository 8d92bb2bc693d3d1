"""The live prompt: it previews each line as it is typed, asks any questions, and records it."""

import time
from contextlib import suppress

from prompt_toolkit.buffer import Buffer

from mjcalc import Match, MjcalcError, NotationError, Status
from mjcalc.api.sync import hand_begun_in, news_since
from mjcalc.cli.output import report_error
from mjcalc.cli.table import pages as view
from mjcalc.cli.table.commands import QUIT, prompt_formatter
from mjcalc.cli.table.new_match import start_match
from mjcalc.cli.table.prompt import Prompt, PromptScreen
from mjcalc.cli.table.session import Session
from mjcalc.common.language import N_, tr
from mjcalc.common.text import join_sentences
from mjcalc.talk.interpreter import (
    Clarification,
    ParsedLine,
    ReadyRequest,
    completions,
    disambiguate,
    hand_of_line,
    parse_line,
    tiles_so_far,
)
from mjcalc.talk.reading import OtherCommand
from mjcalc.views.page import GAP, Page, Text

_SECONDS_TO_READ = 1.5
_COMMENT = N_("This is a comment, and records nothing.")
_HINT = N_("Example: ben 3 cai. Type ? for help.")
_MATCH_CHANGED = N_(
    "The match has just changed. Look again, and press Enter if this is still right."
)


class LinePreview:
    """What Enter would do with the line being typed, cached until the text or the match changes.

    `status_at_start` is the match as it stood when the first character was typed.
    """

    def __init__(self, session: Session, status_at_start: Status | None = None) -> None:
        self._session, self.status_at_start = session, status_at_start
        self._text: str | None = None
        self._outcome: ParsedLine | MjcalcError | None = None
        self._page: Page | None = None
        self.match: Match | None = None  # The copy on which the line was tried.
        self._version: str | None = None
        self._changed_at: float | None = None  # When the match last changed under this text.

    @property
    def last(self) -> ParsedLine | None:
        """What the line meant when it was last previewed, or None if it was blank or bad."""
        return None if isinstance(self._outcome, MjcalcError) else self._outcome

    def show_error(self, error: MjcalcError) -> None:
        """Show the whole error, until the text or the match changes."""
        self._page = view.refusal_page(error)

    def is_too_new(self) -> bool:
        """Return whether the match changed too recently for anyone to have read the new preview.

        It is true only once, so that a second Enter goes through.
        """
        changed_at, self._changed_at = self._changed_at, None
        return changed_at is not None and time.monotonic() - changed_at < _SECONDS_TO_READ

    def heard(self, text: str) -> ParsedLine | None:
        """Return what the text means now, or raise its error."""
        self._refresh(text)
        if isinstance(self._outcome, MjcalcError):
            raise self._outcome
        return self._outcome

    def page(self, text: str) -> Page:
        """Return the preview to show under the text."""
        self._refresh(text)
        if self._page is None:
            self._page = self._build_page(text)
        return self._page

    def _refresh(self, text: str) -> None:
        """Parse the text again, if it or the match has changed."""
        try:
            match = self._session.match.copy()
        except MjcalcError as error:  # It was ended or damaged from elsewhere.
            self._text = self._page = self.match = self._version = None
            self._outcome = self._session.other_command(text) or error
            return
        status = match.status()
        if (text, status.version) == (self._text, self._version):
            return
        self._changed_at = time.monotonic() if text == self._text else None
        self._text, self._page, self.match, self._version = text, None, match, status.version
        self.status_at_start = (self.status_at_start or status) if text.strip() else None
        try:
            self._outcome = parse_line(text, match, self._session.commands, self.status_at_start)
        except MjcalcError as error:
            self._outcome = error

    def _build_page(self, text: str) -> Page:
        page, outcome = self._outcome_page(text), self._outcome
        if self.status_at_start and self.match:
            status = self.match.status()
            hand = hand_begun_in(status, self.status_at_start)
            if hand and hand != status.hand and hand_of_line(outcome) == hand:
                return [view.earlier_hand_note(hand, status.hand), *page]
        return page

    def _outcome_page(self, text: str) -> Page:
        outcome = self._outcome
        if not isinstance(outcome, MjcalcError):
            advice = tr(_COMMENT if text.strip() else _HINT)
            return view.heard_page(outcome) if outcome else [Text(advice, "faint")]
        if not self.match:
            return []
        error_line = Text(outcome.headline, "faint")
        hand = tiles_so_far(text, self.match) if isinstance(outcome, NotationError) else None
        if hand and (count := view.count_page(hand)):
            # A word that is still being typed is not a mistake yet.
            is_past = outcome.place and outcome.place.end < len(text)
            return [*count, error_line] if is_past else count
        return [error_line]


def keep_score(session: Session) -> int:
    """Run the prompt until the table leaves, and return the exit code."""
    prompt = Prompt()
    with suppress(EOFError), prompt.buffering_keys():
        if not session.has_match:
            start_match(session, prompt)
        _MainScreen(session, prompt).play()
    if session.has_match:
        with suppress(MjcalcError):
            kept = Text(tr("The match is kept in {file}.", file=session.match.name), "faint")
            session.show([GAP, *view.standings(session.match.status()), kept])
    return 0


class _MainScreen(PromptScreen):
    """The standings, the line being typed, and its preview."""

    def __init__(self, session: Session, prompt: Prompt) -> None:
        self._session, self._prompt, self._preview = session, prompt, LinePreview(session)
        self._shown_version: str | None = None  # The version up to which entries have been printed.
        self._held_line = ""  # A line that was entered just as the match changed.

    def play(self) -> None:
        """Take lines until the table leaves or ends the match."""
        unfinished = ""
        while True:
            self._preview = LinePreview(
                self._session, self._preview.status_at_start if unfinished else None
            )
            line = self._prompt.line(self, unfinished)
            try:
                asked = self._preview.last
                parsed = self._ask_until_clear(line, asked)
                if parsed is QUIT:
                    return
                is_done = self._carry_out(line, parsed) if parsed else not self._preview.last
                is_done &= not (isinstance(asked, Clarification) and asked.keeps_line)
            except MjcalcError as error:
                report_error(error, prompt_formatter())
                parsed, is_done = None, False
            is_end = isinstance(parsed, OtherCommand) and "end" in parsed.words
            if is_end and not self._session.has_match:
                return
            unfinished = "" if is_done else line

    def page_above(self) -> Page:
        try:
            status = self._session.match.status()
        except MjcalcError as error:
            self._shown_version = None  # The next match in this file has no news yet.
            return [GAP, *view.refusal_page(error)]
        return [*self._news(status, most=3), GAP, *view.standings(status)]

    def _news(self, status: Status, most: int) -> Page:
        """Return what others have done to the match since its entries were last printed."""
        self._shown_version = self._shown_version or status.version
        news = news_since(status, self._shown_version, most)
        return view.news_page(news.records, has_lost=news.has_lost_entries) if news else []

    def page_below(self, text: str) -> Page:
        page = self._preview.page(text)
        return (
            [Text(tr(_MATCH_CHANGED), "bad"), *page] if text and text == self._held_line else page
        )

    def accepts(self, buffer: Buffer) -> bool:
        try:
            parsed = self._preview.heard(buffer.text)
        except MjcalcError as error:
            self._preview.show_error(error)
            buffer.cursor_position = error.place.end if error.place else buffer.cursor_position
            return False
        if isinstance(parsed, ReadyRequest | Clarification) and self._preview.is_too_new():
            self._held_line = buffer.text
            return False
        return True

    def completions(self, text: str) -> list[str]:
        with suppress(MjcalcError):
            return completions(text, self._session.match, self._session.commands)
        return []

    def on_clear(self) -> None:
        self._preview = LinePreview(self._session)

    def _ask_until_clear(
        self, line: str, parsed: ParsedLine | None
    ) -> ReadyRequest | OtherCommand | None:
        """Ask any questions about the line. Return None if the table goes back to the line."""
        while isinstance(parsed, Clarification):
            self._session.show(view.correction_page(parsed))
            question = _QuestionScreen(self, line, parsed)
            answer = self._prompt.answer(question)
            if not (answer and (choice := parsed.choice(answer))):
                return None
            assert self._preview.match
            parsed = disambiguate(choice.readings, self._preview.match)
        return parsed

    def _carry_out(self, line: str, parsed: ReadyRequest | OtherCommand) -> bool:
        """Record the line or run its command. Return False if the line should stay for editing."""
        session = self._session
        with suppress(MjcalcError):
            status = session.match.status()
            session.show(self._news(status, most=status.entries))
            self._shown_version = status.version
        session.echo(line)
        if isinstance(parsed, OtherCommand):
            with self._prompt.normal_input():
                return session.run(parsed) <= 1
        recorded = session.record(parsed)
        self._held_line = "" if recorded else line
        if not recorded:
            return False
        session.show_recorded(recorded)
        self._shown_version = recorded.version
        return not recorded.score or recorded.win


class _QuestionScreen(PromptScreen):
    """A question about a line, with its choices."""

    def __init__(self, main: _MainScreen, line: str, clarification: Clarification) -> None:
        self._main, self._line, self._clarification = main, line, clarification

    def page_above(self) -> Page:
        line = view.echo_line(self._line)
        return [*self._main.page_above(), line, *view.clarification_page(self._clarification)]

    def page_below(self, text: str) -> Page:
        if choice := self._clarification.choice(text):
            return view.choice_page(choice)
        how = (
            tr("Type a number or a name.")
            if self._clarification.is_numbered
            else tr("Type one of them.")
        )
        return [
            Text(
                join_sentences(how, tr("To go back, just press Enter.")),
                "note" if text else "faint",
            )
        ]

    def accepts(self, buffer: Buffer) -> bool:
        return not buffer.text or self._clarification.choice(buffer.text) is not None
