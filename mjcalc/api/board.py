"""The board on which a table agrees its rules, one question at a time."""

from collections.abc import Iterator

from mjcalc.common.errors import UsageError
from mjcalc.common.money import exact
from mjcalc.common.words import quote
from mjcalc.results.rules import Rules
from mjcalc.rules.house import HouseRules
from mjcalc.settings import board
from mjcalc.settings.board import BoardQuestion, Option, Part
from mjcalc.settings.keys import KEYS

__all__ = ["Board", "BoardQuestion", "Option", "Part"]


class Board:
    """`rules` has the answers so far. One that cannot stand raises `MjcalcError`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def questions(self, *parts: Part) -> Iterator[BoardQuestion]:
        """Each depends on the answers before it, so take them one at a time."""
        for part in parts:
            yield from filter(None, map(self.question, board.PARTS[part]))

    @exact
    def question(self, key: str) -> BoardQuestion | None:
        """None where the answers so far leave this rule nothing to decide."""
        if key not in KEYS:
            raise UsageError(f"{quote(key)} is not a house rule.", parameter="key")
        return board.question(key, self.rules)

    @exact
    def answer(self, key: str, text: str) -> None:
        """No text keeps the rule as it is."""
        if asked := self.question(key):
            self._agree(board.answered(asked, text, self.rules))

    @exact
    def say(self, spoken: str) -> None:
        """Several answers at once, like `20/40 shooter max 6`."""
        self.answer("stake", spoken)

    @exact
    def change(self, setting: str) -> None:
        """One `KEY=VALUE`."""
        self._agree(board.with_change(self.rules, setting))

    def _agree(self, rules: HouseRules) -> None:
        if rules != self.rules:
            self.rules = Rules.of(rules, notes=self.rules.notes)
