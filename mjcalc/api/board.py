"""The board on which a table agrees its rules, one question at a time."""

from collections.abc import Iterator

from mjcalc.common.money import exact
from mjcalc.results.rules import Rules
from mjcalc.settings import board


class Board:
    """`rules` has the answers so far."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    def questions(self, *, rarer: bool = False) -> Iterator[board.BoardQuestion]:
        """Each depends on the answers before it."""
        for key in board.RARER if rarer else board.COMMON:
            if asked := board.question(key, self.rules):
                yield asked

    @exact
    def answer(self, asked: board.BoardQuestion, text: str) -> None:
        """Nothing keeps the rule as it is. Raises `UsageError` for an answer that cannot stand."""
        self.rules = Rules.of(board.answered(asked, text, self.rules), notes=self.rules.notes)

    @exact
    def change(self, setting: str) -> None:
        """One `KEY=VALUE`. Raises `RulesError` if it cannot stand."""
        self.rules = Rules.of(board.with_change(self.rules, setting), notes=self.rules.notes)
