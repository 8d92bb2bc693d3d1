"""What a hand nearly had, and how it scores at a table that differs in one rule."""

from typing import NamedTuple

from mjcalc.referee.explanation import Rescored, other_tables
from mjcalc.referee.near_misses import Miss, near_misses
from mjcalc.results.rules import Rules
from mjcalc.results.score import Score
from mjcalc.rules.values import Value
from mjcalc.scoring.win import Win


class OtherTable(NamedTuple):
    """The hand's score where one house rule has another value."""

    key: str
    value: Value
    score: Score


class Explanation(NamedTuple):
    """A hand's near misses, and the other tables at which it would go differently."""

    misses: list[Miss]
    outcomes: list[OtherTable]  # The win, the tai or the total would differ.
    payers: list[OtherTable]  # Only who pays would.


def explanation(here: Score, said: Win) -> Explanation:
    def at_its_table(row: Rescored) -> OtherTable:
        table = here.table._replace(rules=Rules.of(row.scored.rules))
        return OtherTable(row.key, row.value, Score(row.scored, table))

    outcomes, payers = other_tables(here.scored, said)
    return Explanation(
        near_misses(here.scored), [*map(at_its_table, outcomes)], [*map(at_its_table, payers)]
    )
