"""What a hand would get at a table that differs in one rule."""

from collections.abc import Iterator
from typing import NamedTuple

from mjcalc.common.errors import MjcalcError
from mjcalc.payments.scored import Scored, score_hand
from mjcalc.rules.values import Value
from mjcalc.scoring.win import Win
from mjcalc.settings.keys import single_changes


class Rescored(NamedTuple):
    key: str
    value: Value
    scored: Scored


def other_tables(here: Scored, said: Win) -> tuple[list[Rescored], list[Rescored]]:
    """Those where the win, the tai or the total would differ, and those where only who pays would.

    `said` is the win as it was given, since what a flag implies depends on the rules.
    """
    outcomes, payers = [], []
    for table in _rescored(here, said):
        there = table.scored
        if (there.win, there.tai, there.total) != (here.win, here.tai, here.total):
            outcomes.append(table)
        elif there.payments != here.payments:
            payers.append(table)
    return outcomes, payers


def _rescored(here: Scored, said: Win) -> Iterator[Rescored]:
    for key, value, rules in single_changes(here.rules):
        try:
            yield Rescored(key, value, score_hand(here.typed, said, rules))
        except MjcalcError:  # That table would need the other tiles, or a seat that wasn't given.
            continue
