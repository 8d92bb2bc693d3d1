"""A match hand by hand: the rules of each, and whether its win would still score the same."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.money import ZERO, show_amount
from mjcalc.match.editing import remade
from mjcalc.match.entries import NewRules, Paid, Undo, Won
from mjcalc.match.play import amounts_of
from mjcalc.match.position import Position
from mjcalc.match.state import State, Step
from mjcalc.payments.scored import Scored
from mjcalc.settings.keys import Settings, changed


class Replayed(NamedTuple):
    step: Step
    result: Scored | None = None  # Today's reading of a win's tiles.
    differs: str | None = None  # How that differs from what was recorded.


class PlayedHand(NamedTuple):
    position: Position  # As it was dealt.
    rule_changes: Settings  # Since the hand before.
    entries: list[Replayed]
    finished: bool


def played_hands(state: State, number: int | None = None) -> list[PlayedHand]:
    """Hand `number`, or else every hand with an entry."""
    if number is not None and type(number) is not int:
        raise UsageError("A hand is named by a whole number.", parameter="number")
    if number is not None and number not in range(1, state.position.hand + 1):
        raise UsageError(
            f"There is no hand {number}: hand {state.position.hand} is being played.",
            parameter="number",
        )
    by_hand = {hand: list(steps) for hand, steps in groupby(state.steps, lambda s: s.before.hand)}
    hands, rules, new_rules = [], state.sheet.rules, _last_correction_of_rules(state)
    for hand in range(1, state.position.hand + 1):
        steps, finished = by_hand.get(hand, []), hand < state.position.hand
        # Rules and seats change only before play, so the hand's last entry has them as dealt.
        position = steps[-1].before if finished else state.position
        if hand == number or (number is None and steps):
            entries = [_replayed(step, step.source < new_rules) for step in steps]
            hands.append(PlayedHand(position, changed(position.rules, rules), entries, finished))
        rules = position.rules
    return hands


def _last_correction_of_rules(state: State) -> int:
    entries = state.sheet.entries
    for number in range(len(entries), 0, -1):
        entry = entries[number - 1]
        target = entry.entry if isinstance(entry, Undo) else entry.instead_of or number
        if entry.is_correction and NewRules in (type(entry), type(entries[target - 1])):
            return number
    return 0


def _replayed(step: Step, rules_corrected: bool) -> Replayed:
    def stays(difference: str) -> str:
        who = "The rules as corrected" if rules_corrected else "This version of mjcalc"
        return f"{who} {difference}. What was paid stays paid."

    won, position = step.entry, step.before
    if not (isinstance(won, Won) and step.counts):
        return Replayed(step)
    try:
        today = remade(won, position).outcome
    except MjcalcError as error:
        return Replayed(step, None, stays(f"would refuse this win: {error.headline.rstrip('.')}"))
    assert today
    result = today if isinstance(today, Scored) else None
    if not today.win:
        return Replayed(step, result, stays(f"would call this no win, with {today.tai} tai"))
    due = amounts_of(today.bill, position)
    if (today.tai, due) == (won.tai, won.amounts):
        return Replayed(step, result)
    amounts = ", ".join(
        f"{name} {show_amount(amount, position.rules.symbol, signed=True)}"
        for name, amount in due.items()
    )
    return Replayed(step, result, stays(f"would score this as {today.tai} tai ({amounts})"))


def winnings_by_hand(state: State) -> Iterator[dict[str, Decimal]]:
    """Each player's winnings at the start, and after each hand that has an entry standing."""
    played = [step for step in state.standing if not isinstance(step.entry, Paid)]
    winnings = dict.fromkeys(state.balances, ZERO)
    yield dict(winnings)
    for _, steps in groupby(played, lambda step: step.before.hand):
        for step in steps:
            for name, amount in step.entry.amounts.items():
                winnings[name] += amount
        yield dict(winnings)
