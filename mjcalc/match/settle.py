"""Clears the balances in the fewest transfers.

A group whose balances sum to zero settles in one transfer fewer than it has members. So the fewest
transfers come from splitting the players into as many such groups as possible.
"""

from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from typing import NamedTuple

from mjcalc.common.language import tr
from mjcalc.common.money import POINTS, ZERO, show_amount
from mjcalc.common.text import say_list
from mjcalc.match.entries import PaidEntry
from mjcalc.match.position import Position
from mjcalc.match.state import MatchState

MOST_SEARCHED = 16  # The search takes twice as long for each extra player.


class Repayment(NamedTuple):
    """Cash that one player is to hand another."""

    payer: str
    payee: str
    amount: Decimal


class SettlePlan(NamedTuple):
    """The payments that clear every balance."""

    transfers: list[Repayment]
    fewest: bool  # False with too many players to be sure, or if cash paid allows a shorter plan.


def settlement_plan(state: MatchState) -> SettlePlan:
    """Return the match's settle-up. Paying one of its transfers leaves the others as they were."""
    best, cash = settle(state.balances), _cash_since_play(state)
    if not cash:
        return best
    balances = dict(state.balances)
    for name, amount in (row for entry in cash for row in entry.amounts.items()):
        balances[name] -= amount
    asked = _transfers_by_pair(balances)
    for entry in cash:
        for name, amount in entry.amounts.items():
            balances[name] += amount
        pair = entry.payer, entry.payee
        asked[pair] = asked.get(pair, ZERO) - entry.amounts[entry.payer]
        if asked[pair] < 0:
            asked = _transfers_by_pair(balances)
    kept = [Repayment(*pair, amount) for pair, amount in asked.items() if amount]
    return SettlePlan(kept, best.fewest and len(kept) == len(best.transfers))


def _cash_since_play(state: MatchState) -> list[PaidEntry]:
    """Return the cash entries made since money was last won or lost, oldest first."""
    cash = []
    for step in reversed(state.standing):
        if isinstance(step.entry, PaidEntry):
            cash.append(step.entry)
        elif any(step.entry.amounts.values()):
            break
    return cash[::-1]


def _transfers_by_pair(balances: Mapping[str, Decimal]) -> dict[tuple[str, str], Decimal]:
    return {(payer, payee): amount for payer, payee, amount in settle(balances).transfers}


def why_not_fewest(state: MatchState) -> str:
    """Return a sentence on why the settle-up may not have the fewest transfers."""
    if len(_opposite_pairs(state.balances)[1]) > MOST_SEARCHED:
        return tr(
            "With over {count} players to settle, fewer transfers might be enough.",
            count=MOST_SEARCHED,
        )
    return tr(
        "Fewer transfers would now be enough, but this plan stays because part of it is paid."
    )


def part_cent_notes(amounts: Iterable[Decimal], position: Position) -> list[str]:
    """Return a note if any amount has a fraction of a cent. `position` gives the currency."""
    odd = [
        show_amount(amount, position.rules.symbol)
        for amount in amounts
        if amount != round(amount, 2)
    ]
    if position.unit == POINTS or not odd:
        return []
    return [
        tr(
            "{amounts} cannot be paid in whole cents. Nothing was rounded, so agree "
            "on that between you.",
            amounts=say_list(dict.fromkeys(odd)),
        )
    ]


def settle(balances: Mapping[str, Decimal]) -> SettlePlan:
    """Return the fewest transfers that clear these balances, the largest first."""
    pairs, rest = _opposite_pairs(balances)
    searched = len(rest) <= MOST_SEARCHED
    groups = [*pairs, *(_most_groups(rest, balances) if searched else [rest])]
    transfers = [transfer for group in groups for transfer in _clear_group(group, balances)]
    return SettlePlan(sorted(transfers, key=lambda transfer: -transfer.amount), searched)


def _opposite_pairs(balances: Mapping[str, Decimal]) -> tuple[list[list[str]], list[str]]:
    """Return the pairs of players who cancel out, and the other players who are not even.

    Such a pair is a group in some best split, so it needs no search.
    """
    pairs = []
    waiting: dict[Decimal, list[str]] = {}
    for name, amount in balances.items():
        if waiting.get(-amount):
            pairs.append([waiting[-amount].pop(), name])
        elif amount:
            waiting.setdefault(amount, []).append(name)
    return pairs, [name for names in waiting.values() for name in names]


def _most_groups(names: list[str], balances: Mapping[str, Decimal]) -> Iterator[list[str]]:
    """Yield as many groups as possible whose balances each sum to zero.

    A set of players is a bit mask. Players are removed one by one, in the order that most often
    leaves a sum of zero. Each time the sum is zero, the players just removed form a group.
    """
    bits = {1 << at: name for at, name in enumerate(names)}
    sums, groups = [ZERO], [0]
    for players in range(1, 1 << len(names)):
        lowest = players & -players
        sums.append(sums[players - lowest] + balances[bits[lowest]])
        groups.append(max(groups[players - bit] for bit in bits if bit & players) + (not sums[-1]))
    left, group = len(sums) - 1, []
    while left:
        _, bit = max((groups[left - bit], bit) for bit in bits if bit & left)
        left -= bit
        group.append(bits[bit])
        if not sums[left]:
            yield group
            group = []


def _clear_group(group: list[str], balances: Mapping[str, Decimal]) -> Iterator[Repayment]:
    """Yield the transfers that clear one group, whose balances sum to zero."""
    owed = {name: balances[name] for name in group}
    by_balance = sorted(group, key=owed.__getitem__)
    payees = [name for name in by_balance if owed[name] > 0]
    for payer in by_balance:
        while owed[payer] < 0:
            payee = payees[-1]
            amount = min(-owed[payer], owed[payee])
            yield Repayment(payer, payee, amount)
            owed[payer] += amount
            owed[payee] -= amount
            if not owed[payee]:
                payees.pop()
