"""What a hand nearly had, and what it would get at a table that differs in one rule."""

from collections.abc import Iterator
from typing import NamedTuple

from mjcalc.common.errors import MjcalcError
from mjcalc.payments.scored import Scored, score_hand
from mjcalc.referee.near_misses import Miss, near_misses
from mjcalc.rules.values import Value
from mjcalc.scoring.win import Win
from mjcalc.settings.keys import single_changes


class OtherTable(NamedTuple):
    key: str
    value: Value
    result: Scored


class Explanation(NamedTuple):
    misses: list[Miss]
    outcomes: list[OtherTable]  # The win, the tai or the total would differ.
    payers: list[OtherTable]  # Only who pays would.


def explanation(here: Scored, said: Win) -> Explanation:
    """`said` is the win as it was given, since what a flag implies depends on the rules."""
    found = Explanation(near_misses(here), [], [])
    for table in _rescored(here, said):
        there = table.result
        if (there.win, there.tai, there.total) != (here.win, here.tai, here.total):
            found.outcomes.append(table)
        elif there.payments != here.payments:
            found.payers.append(table)
    return found


def _rescored(here: Scored, said: Win) -> Iterator[OtherTable]:
    for key, value, rules in single_changes(here.rules):
        try:
            yield OtherTable(key, value, score_hand(here.typed, said, rules))
        except MjcalcError:  # That table would need the other tiles, or a seat that wasn't given.
            continue
