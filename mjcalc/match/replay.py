"""Goes through a match hand by hand, and checks that each entry's amounts are still right."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import groupby
from typing import NamedTuple

from mjcalc.common.errors import MjcalcError, UsageError, errors_about
from mjcalc.common.language import tr
from mjcalc.common.money import ZERO, show_amount
from mjcalc.common.text import comma_list, join_sentences, slug
from mjcalc.match.editing import remake_entry
from mjcalc.match.entries import (
    PRICED,
    CollectEntry,
    Entry,
    RulesEntry,
    WinEntry,
)
from mjcalc.match.play import amounts_of
from mjcalc.match.position import Position
from mjcalc.match.state import MatchState, Step
from mjcalc.payments.bill import Bill, false_win_bill, instant_bill, win_bill
from mjcalc.payments.scored import ScoredHand
from mjcalc.scoring.win import Win
from mjcalc.settings.keys import Settings, changed

# The step of each number that was last found right. A longer match shares its earlier steps with
# the shorter one, so a host that checks the match after every entry prices each only once.
_right_steps: dict[int, Step] = {}


class ReplayedEntry(NamedTuple):
    """An entry in a replay. A win also has the score that this version gives it."""

    step: Step
    result: ScoredHand | None = None  # How this version scores a win's tiles.
    differs: str | None = None  # Sentences on how that score differs from the recorded one.


class PlayedHand(NamedTuple):
    """One hand in a replay: its seats and rules, and its entries."""

    position: Position  # As it was dealt.
    rule_changes: Settings  # Since the hand before.
    entries: list[ReplayedEntry]
    finished: bool


def played_hands(state: MatchState, number: int | None = None) -> list[PlayedHand]:
    """Return hand `number`, or else every hand that has an entry."""
    if number is not None:
        with errors_about("number"):
            if type(number) is not int:
                raise UsageError(tr("A hand's number must be a whole number."))
            state.hand_number(number)
    by_hand: dict[int, list[Step]] = {}
    for step in state.steps:
        by_hand.setdefault(step.before.hand, []).append(step)
    hands, rules, corrected_at = [], state.sheet.rules, _last_correction_of_rules(state)
    for hand in range(1, state.position.hand + 1):
        steps, finished = by_hand.get(hand, []), hand < state.position.hand
        # Rules and seats change only before play, so the hand's last entry has them as dealt.
        position = steps[-1].before if finished else state.position
        if hand == number or (number is None and steps):
            entries = [_replay_step(step, step.source < corrected_at) for step in steps]
            hands.append(PlayedHand(position, changed(position.rules, rules), entries, finished))
        rules = position.rules
    return hands


def _replay_step(step: Step, rules_corrected: bool) -> ReplayedEntry:
    """Return the step, with a win scored again and any difference described."""
    won, position = step.entry, step.before
    if not (isinstance(won, WinEntry) and step.counts):
        return ReplayedEntry(step)
    result = None
    try:
        today = remake_entry(won, position).outcome
    except MjcalcError as error:
        difference = join_sentences(tr("This win would now be refused."), error.headline)
    else:
        assert today
        result = today if isinstance(today, ScoredHand) else None
        if not today.win:
            difference = tr("This would now be no win, with {tai} tai.", tai=today.tai)
        elif (today.tai, due := amounts_of(today.bill, position)) == (won.tai, won.amounts):
            return ReplayedEntry(step, result)
        else:
            amounts = comma_list(
                f"{name} {show_amount(amount, position.rules.symbol, signed=True)}"
                for name, amount in due.items()
            )
            difference = tr(
                "This would now score {tai} tai ({amounts}).", tai=today.tai, amounts=amounts
            )
    cause = (
        tr("The rules were corrected.")
        if rules_corrected
        else tr("This version of mjcalc reads this hand differently.")
    )
    return ReplayedEntry(
        step, result, join_sentences(cause, difference, tr("What was paid stays paid."))
    )


def winnings_by_hand(state: MatchState) -> Iterator[dict[str, Decimal]]:
    """Yield each player's winnings at the start, and after each hand that was played."""
    played = [step for step in state.standing if step.entry.changes_winnings]
    winnings = dict.fromkeys(state.balances, ZERO)
    yield dict(winnings)
    for _, steps in groupby(played, lambda step: step.before.hand):
        for step in steps:
            for name, amount in step.entry.amounts.items():
                winnings[name] += amount
        yield dict(winnings)


def mismatched_steps(state: MatchState) -> Iterator[Step]:
    """Yield each step whose stored amounts are not the price of what it records."""
    entries = state.sheet.entries
    corrected_at = _last_correction_of_rules(state)
    stored = [*entries, *(entry for own in entries for _, entry in own.revised)]
    all_rules = {state.sheet.rules, *(own.rules for own in stored if isinstance(own, RulesEntry))}
    for step in state.standing:
        if _right_steps.get(step.number) is step:
            continue
        if not isinstance(step.entry, PRICED) or _amounts_are_right(step.entry, step.before):
            _right_steps[step.number] = step
            continue
        # With keep_deal, a correction of the rules leaves later hands paid under the old ones.
        priced_at = step.number if step.entry.note else step.source  # A new note prices nothing.
        earlier = all_rules if priced_at < corrected_at else ()
        if not any(
            _amounts_are_right(step.entry, step.before._replace(rules=rules)) for rules in earlier
        ):
            yield step


def _last_correction_of_rules(state: MatchState) -> int:
    """Return the number of the last entry that put in, replaced or took back a change of rules."""
    about_rules, last = set(), 0
    for number, entry in enumerate(state.sheet.entries, 1):
        target = entry.target
        if isinstance(entry, RulesEntry) or target in about_rules:
            about_rules |= {number, target or number}
            last = number if target or entry.before else last
    return last


def _amounts_are_right(entry: Entry, position: Position) -> bool:
    if isinstance(entry, WinEntry) and not _has_a_possible_tai(entry, position):
        return False
    try:
        if amounts_of(_bill(entry, position), position) == entry.amounts:
            return True
        # A pattern can raise the price without being in the breakdown, so the tiles decide.
        if not (isinstance(entry, WinEntry) and (entry.hand or entry.named)):
            return False
        again = remake_entry(entry, position).entry
    except MjcalcError:
        return False
    return isinstance(again, WinEntry) and (again.tai, again.amounts) == (entry.tai, entry.amounts)


def _has_a_possible_tai(won: WinEntry, position: Position) -> bool:
    if (won.called or "").isdigit() and won.called != str(won.raw_tai) and not won.named:
        return False
    return won.tai <= max(position.rules.limit, position.rules.max_tai)


def _bill(entry: Entry, position: Position) -> Bill:
    """Return the bill for the entry's stored tai or payment, without scoring any tiles."""
    fields, rules = vars(entry), position.rules
    seat, shooter, bao, of = (
        position.seat_of(fields[role]) if fields.get(role) else None
        for role in ("player", "shooter", "bao", "of")
    )
    win = Win(seat, shooter=shooter, bao=bao, seating=position.seating)
    if isinstance(entry, WinEntry):
        ids = [entry.called or "", *map(slug, entry.extra), *(row.id for row in entry.patterns)]
        win = win._replace(zimo=not shooter, extra=entry.extra)
        return win_bill(entry.tai, win, rules, frozenset(ids))
    if isinstance(entry, CollectEntry):
        return instant_bill(entry.what, win, rules, from_deal=entry.from_deal, of=of)
    return false_win_bill(win, rules)
