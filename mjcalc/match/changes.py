"""The entries that change the match itself: its rules, its seats, and taking an entry back."""

import shlex
from collections.abc import Collection

from mjcalc.common.errors import RulesError, UsageError
from mjcalc.common.money import same_unit, say_unit, write_amount
from mjcalc.common.words import folded, visible
from mjcalc.match.entries import Entry, NewRules, NewSeats, Transfer, Undo
from mjcalc.match.players import candidates, checked_four, find, read_names
from mjcalc.match.settle import settle
from mjcalc.match.state import Position, State, Step, advanced
from mjcalc.rules.house import HouseRules


def new_rules(state: State, rules: HouseRules, *, keep_balances: bool = False) -> NewRules:
    before, after = state.position.rules.unit, rules.unit
    if not same_unit(before, after) and any(state.balances.values()) and not keep_balances:
        raise RulesError(
            f"The balances are in {say_unit(before)} and these rules pay in {say_unit(after)}, so "
            "the sums would mix them. Settle up with 'mjcalc match end' and start afresh, or add "
            "--keep-balances to carry the numbers over as they stand."
        )
    return NewRules(rules=rules)


def new_seats(
    state: State, text: str, newcomers: Collection[str] = ()
) -> tuple[NewSeats, list[str]]:
    """The entry, and a note on each name that was taken for the start of one, or for a new one."""
    typed = read_names(text)
    whole = {folded(name): name for name in state.balances}
    new = set(map(folded, newcomers))
    if not new <= set(map(folded, typed)):
        raise UsageError("--newcomer must be one of the four names.")
    rest = [name for word, name in whole.items() if word not in map(folded, typed)]
    players, notes = [], []
    for name in typed:
        if folded(name) in whole:
            players.append(whole[folded(name)])
        elif folded(name) not in new and candidates(name, rest):
            players.append(find(name, rest))
            notes.append(f"{name} was read as {players[-1]}. If not, undo and add --newcomer.")
        else:
            players.append(name)
            notes.append(f"{name} is new to this match. If that is a slip, undo it.")
    return NewSeats(players=checked_four(players)), notes


def undo(state: State, number: int | None = None) -> Undo:
    standing = state.standing
    if number is None:
        if not standing:
            raise UsageError("There is nothing to undo.")
        return Undo(entry=standing[-1].number)
    if not 1 <= number <= len(state.steps):
        raise UsageError(f"There is no entry {number}. 'mjcalc match replay' numbers them all.")
    target = state.steps[number - 1]
    if target.undone_by:
        raise UsageError(f"Entry {number} was already taken back, by entry {target.undone_by}.")
    if not target.stands:
        raise UsageError(f"Entry {number} is itself an undo. Record the entry again instead.")
    paid_in = target.before.rules.unit
    if target.entry.amounts and not same_unit(paid_in, state.position.rules.unit):
        raise UsageError(
            f"Entry {number} was paid in {say_unit(paid_in)}, and the unit has changed since. "
            "Agree on what it is worth, and record that with 'mjcalc match transfer'."
        )
    if dependent := _first_dependent(target, standing):
        raise UsageError(_why_it_stays(target.entry, number, dependent))
    return Undo(entry=number)


def _first_dependent(target: Step, standing: list[Step]) -> Step | None:
    """The first later entry that would be made, or end, differently without this one."""
    position = target.before
    for step in standing:
        if step.number <= target.number:
            continue
        if isinstance(step.entry, Transfer):
            unit_holds = same_unit(position.rules.unit, step.before.rules.unit)
            if not unit_holds or _brought_in(target).intersection(step.entry.amounts):
                return step
            continue
        after = advanced(position, step.entry)
        same = _dealt(position) == _dealt(step.before) and _dealt(after) == _dealt(step.after)
        if not same or (position.in_play and isinstance(step.entry, NewRules | NewSeats)):
            return step
        position = after
    return None


def _brought_in(step: Step) -> set[str]:
    return set(step.after.seated) - set(step.before.seated)


def _dealt(position: Position) -> object:
    return position.seated, position.passes, position.rules


def _why_it_stays(entry: Entry, number: int, dependent: Step) -> str:
    why = f"Entry {number} cannot be taken back: the seats or rules of entry {dependent.number} "
    why += "depend on it."
    repayments = settle({name: -amount for name, amount in entry.amounts.items()}).transfers
    if not repayments:
        return f"{why} Undo the later entries first."
    commands = []
    for payer, payee, amount in repayments:
        dashes = ["--"] * ("-" in (payer[0], payee[0]))
        words = [*dashes, visible(payer), visible(payee), write_amount(amount)]
        commands.append(f"  mjcalc match transfer {shlex.join(words)}")
    return "\n".join([f"{why} To put the money right instead, run:", *commands])
