"""Taking an entry back. An undo changes no other entry, and a removal may."""

from contextlib import suppress

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.fixes import Fix, Note, call, run
from mjcalc.common.money import same_unit, say_unit
from mjcalc.match.corrections import corrected
from mjcalc.match.editing import remade
from mjcalc.match.entries import (
    PRICED,
    Between,
    Collected,
    Entry,
    Redeal,
    Removal,
    Rename,
    Undo,
    players_in,
    same_content,
)
from mjcalc.match.play import Made
from mjcalc.match.position import Position, advanced, opening
from mjcalc.match.state import State, Step, check
from mjcalc.match.story import Line, is_about_a_name, story_of


def undo(state: State, number: int | None = None) -> Made:
    target = _last_standing(state) if number is None else state.step(number)
    number = target.number
    _check_standing(target)
    if type(target.entry) is Undo:
        fix = run("To put back what it took", call("Match.fix", number, remove=True, yes=True))
        raise UsageError(f"Entry {number} is itself an undo.", parameter="number", fixes=[fix])
    _check_name_unused(state, target)
    entry = Undo(entry=number)
    if _is_as_if_last(state, number):
        return Made(entry)
    paid_in = target.before.unit
    if target.entry.amounts and not same_unit(paid_in, state.position.unit):
        raise UsageError(
            f"Entry {number} was paid in {say_unit(paid_in)}, and the unit has changed since. "
            "Agree on what it is worth, and record that as a transfer.",
            parameter="number",
        )
    if dependent := _first_dependent(state, target):
        raise UsageError(
            f"Entry {number} cannot be undone alone: "
            f"the seats or rules of entry {dependent} depend on it.",
            parameter="number",
            fixes=_ways_to_remove(state, number),
        )
    if target.counts and target.entry.ends_hand:
        return Made(entry, (_ending_note(state, target),))
    return Made(entry)


def _ending_note(state: State, ending: Step) -> Note:
    later = (step.entry for step in state.standing if step.before.hand > ending.before.hand)
    warning = (
        "That ended an earlier hand. Entered again, it would count as a new hand, "
        "and might pass the deal."
        if any(other.ends_hand or isinstance(other, Collected) for other in later)
        else "That ended the last hand."
    )
    back = call("Match.fix", ending.number)
    return Note(warning, run("To put it back in its place, as it was or changed", back))


def removal(state: State, number: object) -> Removal:
    target = state.step(number)
    _check_standing(target)
    _check_name_unused(state, target)
    if is_about_a_name(state.sheet, target.number) and not isinstance(target.entry, Rename):
        raise UsageError(
            f"Entry {number} is about a new name. Rename the player again.", parameter="number"
        )
    return Removal(entry=target.number)


def _last_standing(state: State) -> Step:
    standing = [step for step in state.steps if not step.undone_by and type(step.entry) is not Undo]
    if not standing:
        raise UsageError("There is nothing to undo.")
    return max(standing, key=lambda step: step.number)


def _check_standing(step: Step) -> None:
    if step.undone_by:
        message = f"Entry {step.number} was already taken back, by entry {step.undone_by}."
        back = run("To put it back", call("Match.fix", step.number))
        fixes = [] if isinstance(step.entry, Undo | Rename) or step.entry.instead_of else [back]
        raise UsageError(message, parameter="number", fixes=fixes)


def _is_as_if_last(state: State, number: int) -> bool:
    """Whether all that came after it has been taken back, so that the match just steps back."""
    later = (
        (step, state.sheet.entries[step.number - 1]) for step in state.steps if step.number > number
    )
    return all(
        entry.entry > number if isinstance(entry, Undo) and not step.undone_by else step.undone_by
        for step, entry in later
    )


def _check_name_unused(state: State, target: Step) -> None:
    rename = target.entry
    if not isinstance(rename, Rename):
        return
    for step in state.steps:
        typed = state.sheet.entries[step.number - 1]
        names = [typed.old, typed.new] if isinstance(typed, Rename) else _all_named(typed)
        if (
            step.number > target.number
            and not step.undone_by
            and {rename.old, rename.new} & set(names)
        ):
            back = run("To change the name back", call("Match.rename", rename.new, rename.old))
            raise UsageError(
                f"Entry {target.number} cannot be taken back: entry {step.number} uses the name.",
                parameter="number",
                fixes=[back]
                if rename.new in state.balances and rename.old not in state.balances
                else [],
            )


def _all_named(entry: Entry) -> list[str]:
    revised = (name for _, other in entry.revised for name in players_in(other))
    return [*players_in(entry), *revised, *(name for pin in entry.pins for name in pin.players)]


def _first_dependent(state: State, target: Step) -> int | None:
    """The first other entry that would be made, or end, differently without this one."""
    if isinstance(target.entry, Rename):
        return None
    _, lines, pins = story_of(state.sheet.plus(Undo(entry=target.number)))
    old = {step.source: step for step in state.standing}
    position, known = opening(state.told), {*state.told.players, *state.told.carried}
    for line in lines:
        if line.counts:
            was, after = old.get(line.source), advanced(position, line.entry)
            try:
                check(line.entry, position, known)
            except UsageError:
                return line.number
            if was and _differs(line, was, position, after.pinned(pins.get(line.number))):
                return line.number
            if not was and not _fits(line.entry, position):
                return line.number
            position = after
        position = position.pinned(pins.get(line.number))
        known.update(position.seated)
    return None


def _differs(line: Line, was: Step, before: Position, after: Position) -> bool:
    if isinstance(line.entry, Between | Rename):
        return not same_unit(before.unit, was.before.unit)
    if isinstance(line.entry, Redeal) and before.had_kong and not was.before.had_kong:
        return True
    return (
        before.deal != was.before.deal
        or before.rules != was.before.rules
        or after.deal != was.after.deal
        or line.revised_by != was.revised_by
    )


def _fits(entry: Entry, position: Position) -> bool:
    """Whether an entry that comes back with the undo is still what it would be here."""
    if not isinstance(entry, PRICED):
        return True
    try:
        again = remade(entry, position).entry
    except MjcalcError:
        return False
    return again is not None and same_content(again, entry)


def _ways_to_remove(state: State, number: int) -> list[Fix]:
    """Only what would work is offered."""
    remove = call("Match.fix", number, remove=True)
    ways = {
        False: run("To take it out, and work the later hands out again", remove.plus(yes=True)),
        True: run(
            "To take it out, and leave the later hands as played", remove.plus(keep_deal=True)
        ),
    }
    for keep_deal, fix in ways.items():
        with suppress(MjcalcError):
            corrected(state, Removal(entry=number), keep_deal=keep_deal)
            return [fix]
    return [run("To see the later entries, and fix those first", call("Match.replay"))]
