"""The questionnaire in which a table agrees on its house rules, one question at a time."""

from collections.abc import Iterator

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.common.money import exact
from mjcalc.common.text import quote
from mjcalc.results.rules import Rules
from mjcalc.rules.house import HouseRules
from mjcalc.settings import questionnaire
from mjcalc.settings.keys import INSTANT_PRICE_KEYS, KEYS, value_of
from mjcalc.settings.questionnaire import BoardQuestion, Part
from mjcalc.tiles.seating import read_seating


class Questionnaire:
    """A house rules questionnaire in progress. `rules` holds the answers so far.

    An answer that is not allowed raises `MjcalcError`. `side_effects` has a sentence, by key, for
    each rule that was changed by the answer to another question.
    """

    def __init__(self, rules: Rules, players: int = 4) -> None:
        self.start = self.rules = rules
        self.seating = read_seating(players)
        self.side_effects: dict[str, str] = {}

    @property
    def changes(self) -> dict[str, object]:
        """The settings that the answers changed, in the form that `Match.rules` takes."""
        return questionnaire.changes_between(self.start, self.rules)

    def questions(self, *parts: Part) -> Iterator[BoardQuestion]:
        """Yield the questions in these parts. Answer each before taking the next one."""
        for part in parts:
            yield from filter(None, map(self.question, questionnaire.KEYS_BY_PART[part]))

    @exact
    def question(self, key: str) -> BoardQuestion | None:
        """Return the question about this rule, or None if earlier answers make it irrelevant."""
        if key not in KEYS and key not in INSTANT_PRICE_KEYS:
            raise UsageError(tr("{key} is not a house rule.", key=quote(key)), parameter="key")
        return questionnaire.question_for(key, self.rules, self.seating)

    @exact
    def answer(self, key: str, text: str) -> list[str]:
        """Apply an answer, and return a sentence for each other rule that it changes.

        An empty answer keeps the current value.
        """
        question, before = self.question(key), self.rules
        if question:
            self._set_rules(questionnaire.with_answer(question, text, before))
        effects = questionnaire.side_effects(key, before, self.rules)
        self.side_effects |= effects
        return list(effects.values())

    @exact
    def say(self, spoken: str) -> None:
        """Apply several answers in spoken form, like `20/40 shooter max 6`."""
        self.answer("stake", spoken)

    @exact
    def change(self, setting: str) -> None:
        """Apply one `KEY=VALUE`."""
        self._set_rules(questionnaire.with_change(self.rules, setting))

    def _set_rules(self, rules: HouseRules) -> None:
        self.side_effects = {
            key: sentence
            for key, sentence in self.side_effects.items()
            if value_of(rules, key) == value_of(self.rules, key)
        }
        if rules != self.rules:
            self.rules = Rules.of(rules, notes=self.rules.notes)
