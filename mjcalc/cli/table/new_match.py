"""Starting a match at the prompt: who is playing, and under which rules."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product
from pathlib import Path
from typing import NamedTuple, NoReturn

from prompt_toolkit.buffer import Buffer

from mjcalc import LastMatch, Match, MjcalcError, Rules, UsageError, load_rules
from mjcalc.api.new_match import last_matches
from mjcalc.cli.output import says_yes
from mjcalc.cli.rules import ask_house_rules
from mjcalc.cli.table.pages import started_page
from mjcalc.cli.table.prompt import Prompt, PromptScreen
from mjcalc.cli.table.session import Session
from mjcalc.common.language import N_, tr
from mjcalc.common.text import comma_list, say_list
from mjcalc.settings.presets import preset_names
from mjcalc.talk.commands import split_rules_and_changes
from mjcalc.talk.first_line import read_first_line
from mjcalc.talk.line import plain_words
from mjcalc.views.common import rules_line
from mjcalc.views.page import GAP, Page, Text
from mjcalc.views.status import opening_card

_AGAIN, _CARRY = "again", "carry"
_NAMES_HINT = N_("Type names like: Ann, Ben, Cai, Dev")


class _MatchPlan(NamedTuple):
    """Who is playing, the rules that they are offered, and any match that they follow."""

    players: Sequence[str]
    rules: Rules
    follow: Path | None = None
    carry: bool = False

    def match(self, rules: Rules) -> Match:
        return Match.new(self.players, rules=rules, follow=self.follow, carry=self.carry)


def start_match(session: Session, prompt: Prompt) -> None:
    """Ask for the players and the rules, and save the match. Raises `EOFError` if they leave."""
    players = _PlayersScreen(session)
    plan = players.plan(prompt.answer(players) or _leave())
    rules = plan.rules
    while True:
        match = plan.match(rules)
        session.show(opening_card(match.status(), rules.source, None))
        agreement = _AgreementScreen(plan, rules)
        answer = prompt.answer(agreement)
        if answer is None:
            _leave()
        if (agreed := _yes_or_no(answer)) is None:
            rules = agreement.rules(answer)
        elif agreed:
            break
        else:
            with prompt.normal_input():
                rules = ask_house_rules(rules, len(plan.players))
    match.save_as(session.path)
    session.show([GAP, *started_page(match.status(), match.name, match.notes)])


def _leave() -> NoReturn:
    raise EOFError


def _yes_or_no(answer: str) -> bool | None:
    """Return True for a yes or a blank, False for a no, and None for anything else."""
    with suppress(MjcalcError):
        return says_yes(answer) if answer.strip() else True
    return None


class _PlayersScreen(PromptScreen):
    """Asks who is playing, and offers the tables that played here last."""

    def __init__(self, session: Session) -> None:
        self._session = session
        session.offered_rules()  # Faulty rules are refused before anything is asked.
        self._tables: dict[str, LastMatch] = {}  # Keyed by the text after `again` or `carry`.
        with suppress(MjcalcError):
            found = last_matches(session.path.parent)
            self._tables = {f" {n}" if found[1:] else "": t for n, t in enumerate(found, 1)}

    def plan(self, text: str) -> _MatchPlan:
        spoken = " ".join(text.lower().split())
        for (number, table), word in product(self._tables.items(), (_AGAIN, _CARRY)):
            if spoken == word + number:
                rules = self._session.rules_following(table.file)
                return _MatchPlan(table.players, rules, table.file, carry=word == _CARRY)
        if spoken in (_AGAIN, _CARRY) and self._tables:
            raise UsageError(tr("More than one table has played here. Add your table's number."))
        first_line = read_first_line(text)
        return _MatchPlan(
            first_line.players or first_line.words, self._session.offered_rules(first_line)
        )

    def match(self, text: str) -> Match:
        plan = self.plan(text)
        return plan.match(plan.rules)

    def page_above(self) -> Page:
        page: Page = [
            Text(tr("Who is playing? Start with the dealer, and go round to the right."), "strong")
        ]
        for number, table in self._tables.items():
            names = say_list(table.players)
            page.append(
                Text(
                    tr(
                        "Type {words} for {names}, as last time.",
                        words=_AGAIN + number,
                        names=names,
                    ),
                    "faint",
                )
            )
            if any(table.balances.values()):
                advice = tr(
                    "They have unpaid balances. Type {words} to bring those forward.",
                    words=_CARRY + number,
                )
                page.append(Text(advice, "note"))
        return page

    def page_below(self, text: str) -> Page:
        try:
            status = self.match(text).status()
        except MjcalcError as error:
            return [Text(error.message if text.strip() else tr(_NAMES_HINT), "faint")]
        seats = comma_list(
            tr("{name} is {seat}", name=name, seat=seat.label)
            for seat, name in status.seats.items()
        )
        return [Text(seats, "good"), rules_line(status.rules)]

    def accepts(self, buffer: Buffer) -> bool:
        with suppress(MjcalcError):
            return bool(self.match(buffer.text))
        return False


class _AgreementScreen(PromptScreen):
    """Asks the table to agree to the rules, or to type others."""

    def __init__(self, plan: _MatchPlan, rules: Rules) -> None:
        self._plan, self._rules = plan, rules

    def rules(self, text: str) -> Rules:
        """Return the rules that the text names, or the offered rules with its changes."""
        spoken, changes = split_rules_and_changes(plain_words(text))
        rules = load_rules(spoken or self._rules, changes=changes)
        self._plan.match(rules)  # It refuses a currency that carried balances are not in.
        return rules

    def page_above(self) -> Page:
        return [
            GAP,
            rules_line(self._rules),  # On a short screen, the card's top has scrolled off.
            Text(tr("Does everyone agree? Press Enter for yes."), "strong"),
            Text(
                tr("Or type your rules, like 20/40 shooter max 6, or no to go through them."),
                "faint",
            ),
        ]

    def page_below(self, text: str) -> Page:
        if _yes_or_no(text) is not None:
            return []
        try:
            return [rules_line(self.rules(text))._replace(style="good")]
        except MjcalcError as error:
            return [Text(error.headline, "faint")]

    def accepts(self, buffer: Buffer) -> bool:
        with suppress(MjcalcError):
            return _yes_or_no(buffer.text) is not None or bool(self.rules(buffer.text))
        return False

    def completions(self, text: str) -> list[str]:
        return [name for name in preset_names() if name.startswith(text)]
