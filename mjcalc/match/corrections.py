"""Corrects and undoes entries, so that a match is as if the right entries had been made at first.

The dealer and round always follow from the entries. A later entry is priced again only if something
that decides its amounts has changed. Every other entry keeps what was paid.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from mjcalc.common.errors import Fix, ImpossibleError, MjcalcError, Note, UsageError, add, call, run
from mjcalc.common.language import tr
from mjcalc.common.money import same_unit, say_unit
from mjcalc.common.text import join_sentences
from mjcalc.match.changes import would_mix_units
from mjcalc.match.editing import remake_entry
from mjcalc.match.entries import (
    PRICED,
    AliasEntry,
    CollectEntry,
    DealEntry,
    Entry,
    ExpenseEntry,
    FalseWinEntry,
    KeptDeal,
    MoneyEntry,
    NameEntry,
    RedealEntry,
    RemoveEntry,
    RenameEntry,
    RulesEntry,
    SeatsEntry,
    UndoEntry,
    WinEntry,
    content_only,
    is_same_tile_win,
    players_in,
    same_content,
)
from mjcalc.match.play import TRUE_OF_THE_TILE, PendingEntry
from mjcalc.match.position import Position, advanced, opening
from mjcalc.match.state import MatchState, Step, check_entry, extended
from mjcalc.match.timeline import InconsistentError, TimelineEntry, name_entry_of, timeline_of
from mjcalc.settings.keys import changed, describe_settings, value_of


class AffectedEntry(NamedTuple):
    """A later entry whose seats, round, rules or money a correction changes."""

    was: Step
    now: Step


def keep_deal_fix() -> Fix:
    """Return the fix of making a correction without changing the later hands."""
    return add(tr("Keep the later hands as they were played"), "keep_deal", value=True)


def apply_correction(
    state: MatchState, correction: Entry, *, keep_deal: bool = False
) -> MatchState:
    """Return the state with the correction added.

    The correction stores what it did to other entries.
    """
    try:
        return _try_correction(state, correction, keep_deal=keep_deal)
    except ImpossibleError as error:
        if not (keep_deal or _corrects_seats(state, correction)):
            with suppress(MjcalcError):  # Offer this fix only if it would work.
                _try_correction(state, correction, keep_deal=True)
                error.fixes = (keep_deal_fix(),)
        raise


def _corrects_seats(state: MatchState, correction: Entry) -> bool:
    """Return whether the correction is about seats, which `keep_deal` would cancel entirely."""
    target = correction.target
    return SeatsEntry in (type(correction), target and type(state.step(target).entry))


def _try_correction(state: MatchState, correction: Entry, *, keep_deal: bool) -> MatchState:
    number = len(state.sheet.entries) + 1
    if name_entry_of(state.sheet.plus(correction), number):
        return extended(state, correction)  # A rename changes nobody's seat.
    try:
        after = extended(state, _with_consequences(state, correction, keep_deal=keep_deal))
    except InconsistentError as error:
        if error.number == number:
            raise UsageError(error.message) from None
        raise _invalid_entry_error(error.number, error.message) from None
    if mixed := _changes_of_unit(after) - _changes_of_unit(state) - {number}:
        raise _invalid_entry_error(
            min(mixed), tr("It changes the unit of money, so two units would be mixed.")
        )
    _check_units(state, after, keep_deal=keep_deal)
    return after


def _check_units(before: MatchState, after: MatchState, *, keep_deal: bool) -> None:
    """Raise an error if an amount that is not priced again would change its currency."""
    units = {step.number: step.after.unit for step in before.steps}
    for step in after.standing:
        if step.source not in units or not (keep_deal or isinstance(step.entry, MoneyEntry)):
            continue
        was, now = units[step.number], step.after.unit
        if step.entry.amounts and was != now and not same_unit(was, now):
            why = tr(
                "It is in {old_unit}, and the match would be in {new_unit} there.",
                old_unit=say_unit(was),
                new_unit=say_unit(now),
            )
            raise _invalid_entry_error(step.number, why)


def _with_consequences(state: MatchState, correction: Entry, *, keep_deal: bool) -> Entry:
    """Return the correction with its `revised` entries and its `pins` filled in."""
    timeline = timeline_of(state.sheet.plus(correction))
    shared, number = state.count_shared_steps(timeline), len(timeline.lines)
    by_number = {step.number: step for step in state.steps[shared:]}
    old = {step.source: step for step in by_number.values() if step.counts}
    position = state.steps[shared - 1].after if shared else opening(timeline.sheet)
    previous = state.steps[shared - 1].number if shared else 0
    revised, pins = [], {}

    def pin_deal(played: Position) -> Position:
        if keep_deal and previous and position.deal != played.deal:
            pins[previous] = KeptDeal(previous, *played.deal)
            return position.with_kept_deal(pins[previous])
        return position

    for line in timeline.lines[shared:]:
        if line.counts:
            entry, was = line.entry, old.get(line.source)
            if line.source != number:
                if was and not is_same_tile_win(entry):
                    position = pin_deal(was.before)
                entry = _reprice(line, was, position.for_entry(entry), keep_deal=keep_deal)
                if entry is not line.entry and not same_content(entry, line.entry):
                    revised.append((line.source, content_only(entry)))
            position = advanced(position, entry)
        pin = timeline.pins.get(line.number)
        if pin and (moved := _reseat_pin(pin, by_number[line.number], position)):
            pin = pins[line.number] = moved
        position = position.with_kept_deal(pin)
        if pin or line.counts or line.undone_by:  # Attach the next pin to an entry that was played.
            previous = line.number
    pin_deal(state.position)
    return replace(correction, revised=tuple(revised), pins=tuple(pins.values()))


def _reseat_pin(pin: KeptDeal, was: Step, position: Position) -> KeptDeal | None:
    """Return the pin moved to the corrected seats, or None if it needs no change.

    Otherwise a pin that only kept the dealer would bring back the seats from before the correction.
    """
    unpinned = advanced(was.before, was.entry) if was.counts else was.before
    if pin.players not in _rotations(unpinned.seated) or pin.players in _rotations(position.seated):
        return None
    by_dealer = {seated[0]: seated for seated in _rotations(position.seated)}
    dealers_seat = min(unpinned.seated.index(pin.players[0]), len(by_dealer) - 1)
    return pin._replace(players=by_dealer.get(pin.players[0], [*by_dealer.values()][dealers_seat]))


def _rotations(seated: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Return the seating as it is with each player as dealer."""
    return [seated[by:] + seated[:by] for by in range(len(seated))]


def _invalid_entry_error(number: int, why: str) -> ImpossibleError:
    return ImpossibleError(
        join_sentences(
            tr("With that correction, entry {number} would no longer be valid.", number=number),
            why,
            tr("Nothing was changed."),
        )
    )


def _reprice(
    line: TimelineEntry, was: Step | None, position: Position, *, keep_deal: bool
) -> Entry:
    """Return a later entry as it is after the correction, priced again if that is needed."""
    entry = line.entry
    if isinstance(entry, RulesEntry | SeatsEntry) and position.in_play:
        why = tr(
            "The rules or seats would change in the middle of hand {hand}.", hand=position.hand
        )
        raise _invalid_entry_error(line.number, why)
    inputs = _pricing_inputs(entry, position, keep_deal)
    same_discard = not was or _winning_discard(position) == _winning_discard(was.before)
    if was and same_discard and inputs == _pricing_inputs(entry, was.before, keep_deal):
        return entry if was.revised_by == line.revised_by else was.entry
    if isinstance(entry, WinEntry) and position.wins:
        entry = _on_the_same_discard(entry, position.wins[0], was)
    try:
        if not isinstance(entry, RulesEntry | SeatsEntry | MoneyEntry | NameEntry):
            for player in players_in(replace(entry, amounts={})):
                position.seat_of(player)
        pending = remake_entry(entry, position) if inputs else PendingEntry(entry)
    except MjcalcError as error:
        raise _invalid_entry_error(line.number, error.message) from None
    if isinstance(entry, WinEntry) and not pending.entry:
        seat, outcome = position.seat_of(entry.player), pending.outcome
        assert outcome
        raise _invalid_entry_error(
            line.number,
            tr(
                "{player} would be {seat} in the {round} round of hand {hand}. With {tai} tai, "
                "that would be no win.",
                player=entry.player,
                seat=seat.label,
                round=position.round.label,
                hand=position.hand,
                tai=outcome.tai,
            ),
        )
    return pending.entry or entry


def _on_the_same_discard(win: WinEntry, first: WinEntry, was: Step | None) -> WinEntry:
    """Return another winner's entry, following any correction of the first win's discard."""
    shared = TRUE_OF_THE_TILE.intersection(was.before.wins[0].manner) if was else frozenset()
    manner = tuple(name for name in win.manner if name not in shared or name in first.manner)
    return replace(win, shooter=first.shooter, manner=manner)


def _winning_discard(position: Position) -> object:
    """Return what the earlier wins in this hand say about the tile that they were won on."""
    return [(win.shooter, win.manner, win.hand) for win in position.wins]


def _pricing_inputs(entry: Entry, position: Position, keep_deal: bool) -> object:
    """Return the inputs that decide this entry's amounts, or None if nothing does."""
    rules = True if keep_deal else position.rules  # With keep_deal, new rules change nothing.
    match entry:
        case WinEntry() if (entry.hand or entry.named) and entry.player in position.seated:
            seats = (
                position.seated.index(entry.player),
                entry.shooter == position.dealer and "earthly" in entry.manner,
            )
            return rules, set(position.seated), seats, position.round
        case WinEntry() | CollectEntry() | FalseWinEntry():
            return rules, set(position.seated)
        case RedealEntry(misdeal=False):
            return rules, position.had_kong
        case DealEntry() | ExpenseEntry(whole_table=True):
            return set(position.seated)
        case SeatsEntry() if entry.out or entry.joining:
            return position.seated
        case RulesEntry() if entry.keys:
            return rules
    return None


def _changes_of_unit(state: MatchState) -> set[int]:
    """Return the numbers of the entries that change the unit while anyone is up or down."""
    return {
        step.source
        for step in state.steps
        if step.before.unit != step.after.unit and not same_unit(step.before.unit, step.after.unit)
        if would_mix_units(state.before_step(step), step.after.unit)
    }


def affected_entries(before: MatchState, after: MatchState) -> list[AffectedEntry]:
    """Return the later entries that a correction changes, for the table to agree to."""
    old = {step.source: step for step in before.steps if step.counts}
    changes = [
        AffectedEntry(was, now)
        for now in after.standing
        if (was := old.get(now.source, now)) is not now
        if _is_affected(was, now)
    ]
    # Leave out an unchanged instant payment if the entry that ends its hand is listed.
    ended = {now.before.hand for _, now in changes if now.entry.ends_hand}
    return [
        AffectedEntry(was, now)
        for was, now in changes
        if now.entry.ends_hand
        or now.before.hand not in ended
        or was.entry.amounts != now.entry.amounts
    ]


def overridden_rules_notes(before: MatchState, after: MatchState) -> Iterator[str]:
    """Yield a note for each later change of rules that cancels part of a correction."""
    old = {step.source: step for step in before.standing}
    for now in after.standing:
        if isinstance(now.entry, RulesEntry) and (was := old.get(now.source, now)) is not now:
            corrected = changed(now.before.rules, was.before.rules)
            if lost := corrected.keys() - changed(now.after.rules, was.after.rules).keys():
                values = {key: value_of(now.after.rules, key) for key in corrected if key in lost}
                yield (
                    tr(
                        "Entry {number} overrides this correction from hand {hand} on. It sets "
                        "{rules}. Correct that entry too if it is wrong.",
                        number=now.number,
                        hand=now.before.hand,
                        rules=describe_settings(values, now.after.rules),
                    )
                )


def _is_affected(was: Step, now: Step) -> bool:
    if now.entry.ends_hand or isinstance(now.entry, CollectEntry):
        return _seats_rules_and_amounts(was) != _seats_rules_and_amounts(now)
    return was.entry.amounts != now.entry.amounts  # A bill for the whole table.


def _seats_rules_and_amounts(step: Step) -> object:
    return step.before.seated, step.before.round, step.before.rules, step.entry.amounts


def original_step(state: MatchState, number: object, parameter: str) -> Step:
    """Return the step that a correction applies to. A replacement's number means the original."""
    step = state.step(number, parameter)
    return state.step(step.entry.instead_of or step.number)


def check_replaceable(state: MatchState, step: Step, parameter: str) -> None:
    """Raise `UsageError` if the entry is about a name or is an undo, and can't be replaced.

    Another winner on a tile cannot be put back while the first win on it is taken back.
    """
    entry = step.entry
    first = is_same_tile_win(entry) and _first_win_before(state, step)
    if first and first.undone_by:
        raise UsageError(
            tr(
                "Entry {number} was won on the same tile as entry {first}, which was "
                "taken back. Put that win back first.",
                number=step.number,
                first=first.number,
            ),
            parameter=parameter,
            fixes=[run(tr("Put it back"), call("Match.fix", first.number))],
        )
    if isinstance(entry, RenameEntry):
        raise _rename_again_error(step.number, parameter)
    if isinstance(entry, AliasEntry):
        message = tr(
            "Entry {number} only adds an alias. Take it back, and add the right one.",
            number=step.number,
        )
        fixes = [] if step.undone_by else [run(tr("Take it back"), call("Match.undo", step.number))]
        raise UsageError(message, parameter=parameter, fixes=fixes)
    if isinstance(entry, UndoEntry):
        raise UsageError(
            tr(
                "Entry {number} only takes back entry {other}.",
                number=step.number,
                other=entry.entry,
            ),
            parameter=parameter,
            fixes=[run(tr("Remove it"), call("Match.fix", step.number, remove=True, yes=True))],
        )


def _first_win_before(state: MatchState, another: Step) -> Step | None:
    """Return the entry that ended the hand in which another winner was recorded."""
    earlier = takewhile(lambda step: step is not another, state.steps)
    in_place = (step for step in earlier if step.entry.target in (None, step.number))
    endings = [s for s in in_place if s.entry.ends_hand and not is_same_tile_win(s.entry)]
    return endings[-1] if endings else None


def _rename_again_error(number: int, parameter: str) -> UsageError:
    message = tr("Entry {number} only changes a name. Rename the player again.", number=number)
    return UsageError(message, parameter=parameter)


def undo_entry(state: MatchState, number: int | None = None) -> PendingEntry:
    """Return the entry that takes back entry `number`, or else the last entry that counts."""
    target = _last_undoable(state) if number is None else state.step(number)
    number = target.number
    _check_not_undone(target)
    if type(target.entry) is UndoEntry:
        fix = run(
            tr("Put back the entry that it took back"),
            call("Match.fix", number, remove=True, yes=True),
        )
        raise UsageError(
            tr("Entry {number} is itself an undo.", number=number), parameter="number", fixes=[fix]
        )
    _check_name_unused(state, target)
    _check_no_other_winner(state, target)
    entry = UndoEntry(entry=number)
    if _is_last_in_force(state, number):
        return PendingEntry(entry)
    _check_no_rename_returns(state, target)
    paid_in = target.before.unit
    if target.entry.amounts and not same_unit(paid_in, state.position.unit):
        raise UsageError(
            tr(
                "Entry {number} was paid in {unit}, and the unit has changed since. Agree "
                "on what it is worth, and record that as a transfer.",
                number=number,
                unit=say_unit(paid_in),
            ),
            parameter="number",
        )
    if dependent := _first_dependent(state, target):
        raise UsageError(
            tr(
                "Entry {number} cannot be undone alone, because the seats or rules of entry "
                "{dependent} depend on it.",
                number=number,
                dependent=dependent,
            ),
            parameter="number",
            fixes=_ways_to_remove(state, number),
        )
    if target.counts and target.entry.ends_hand and not is_same_tile_win(target.entry):
        return PendingEntry(entry, (_ending_note(state, target),))
    return PendingEntry(entry)


def _ending_note(state: MatchState, ending: Step) -> Note:
    later = (step.entry for step in state.standing if step.before.hand > ending.before.hand)
    warning = (
        tr(
            "That entry ended an earlier hand. If you enter it again, it will count as a new hand "
            "and might pass the deal."
        )
        if any(other.ends_hand or isinstance(other, CollectEntry) for other in later)
        else tr("That entry ended the last hand.")
    )
    back = call("Match.fix", ending.number)
    return Note(warning, run(tr("Put it back in its place, with any changes"), back))


def removal_entry(state: MatchState, number: object) -> RemoveEntry:
    """Return the entry that removes entry `number` and recomputes the later hands."""
    target = state.step(number)
    _check_not_undone(target)
    _check_name_unused(state, target)
    _check_no_other_winner(state, target)
    _check_no_rename_returns(state, target)
    return RemoveEntry(entry=target.number)


def _check_no_rename_returns(state: MatchState, target: Step) -> None:
    """Raise `UsageError` if the target took back a rename, as later entries use the old name."""
    is_about_rename = isinstance(name_entry_of(state.sheet, target.number), RenameEntry)
    if is_about_rename and isinstance(target.entry, UndoEntry):
        raise _rename_again_error(target.number, "number")


def _check_no_other_winner(state: MatchState, target: Step) -> None:
    """Raise `UsageError` if the target is the first of several wins on one tile."""
    if not (target.counts and target.entry.ends_hand) or is_same_tile_win(target.entry):
        return
    for other in state.other_wins(target.before.hand):
        raise UsageError(
            tr(
                "Entry {other} is another win on the same tile, so entry {number} cannot "
                "be taken out alone. Take out the other win first. If that is the only "
                "real win, then correct entry {number} to say so.",
                other=other.number,
                number=target.number,
            ),
            parameter="number",
            fixes=[run(tr("Take out the other win"), call("Match.fix", other.number, remove=True))],
        )


def _last_undoable(state: MatchState) -> Step:
    standing = [
        step for step in state.steps if not step.undone_by and type(step.entry) is not UndoEntry
    ]
    if not standing:
        raise UsageError(tr("There is nothing to undo."))
    return max(standing, key=lambda step: step.number)


def _check_not_undone(step: Step) -> None:
    if step.undone_by:
        message = tr(
            "Entry {number} was already taken back, by entry {undone_by}.",
            number=step.number,
            undone_by=step.undone_by,
        )
        is_final = isinstance(step.entry, UndoEntry | NameEntry) or step.entry.instead_of
        fixes = [] if is_final else [run(tr("Put it back"), call("Match.fix", step.number))]
        raise UsageError(message, parameter="number", fixes=fixes)


def _is_last_in_force(state: MatchState, number: int) -> bool:
    """Return whether every entry after this one has been taken back, or takes back only those."""
    later = (step.number for step in state.steps if step.number > number and not step.undone_by)
    entries = (state.sheet.entries[other - 1] for other in later)
    return all(isinstance(entry, UndoEntry) and entry.entry > number for entry in entries)


def _check_name_unused(state: MatchState, target: Step) -> None:
    """Raise `UsageError` if the target is a rename, and a later entry uses either name."""
    rename = target.entry
    if not isinstance(rename, RenameEntry):
        return
    for step in state.steps:
        typed = state.sheet.entries[step.number - 1]
        names = [typed.old, typed.new] if isinstance(typed, RenameEntry) else _all_players_in(typed)
        is_later = step.number > target.number and not step.undone_by
        if is_later and {rename.old, rename.new} & set(names):
            back = run(tr("Change the name back"), call("Match.rename", rename.new, rename.old))
            can_rename = rename.new in state.balances and rename.old not in state.balances
            raise UsageError(
                tr(
                    "Entry {number} cannot be taken back: entry {later} uses the name.",
                    number=target.number,
                    later=step.number,
                ),
                parameter="number",
                fixes=[back] if can_rename else [],
            )


def _all_players_in(entry: Entry) -> list[str]:
    revised = (name for _, other in entry.revised for name in players_in(other))
    return [*players_in(entry), *revised, *(name for pin in entry.pins for name in pin.players)]


def _first_dependent(state: MatchState, target: Step) -> int | None:
    """Return the number of the first entry that would be different without the target."""
    if isinstance(target.entry, NameEntry):
        return None
    _, lines, pins = timeline_of(state.sheet.plus(UndoEntry(entry=target.number)))
    old = {step.source: step for step in state.standing}
    position, known = opening(state.told), {*state.told.players, *state.told.carried}
    for line in lines:
        if line.counts:
            was, after = old.get(line.source), advanced(position, line.entry)
            try:
                check_entry(line.entry, position, known)
            except UsageError:
                return line.number
            if was and _context_differs(
                line,
                was,
                position.for_entry(line.entry),
                after.with_kept_deal(pins.get(line.number)),
            ):
                return line.number
            if not was and not _prices_the_same(line.entry, position.for_entry(line.entry)):
                return line.number
            position = after
        position = position.with_kept_deal(pins.get(line.number))
        known.update(position.seated)
    return None


def _context_differs(line: TimelineEntry, was: Step, before: Position, after: Position) -> bool:
    """Return whether the entry's seats, rules or unit are different from what they were."""
    is_for_table = isinstance(line.entry, ExpenseEntry) and line.entry.whole_table
    if is_for_table and set(before.seated) != set(was.before.seated):
        return True
    if isinstance(line.entry, MoneyEntry | NameEntry):
        return not same_unit(before.unit, was.before.unit)
    is_four_winds = isinstance(line.entry, RedealEntry) and not line.entry.misdeal
    if is_four_winds and before.had_kong and not was.before.had_kong:
        return True
    return (
        before.deal != was.before.deal
        or before.rules != was.before.rules
        or after.deal != was.after.deal
        or line.revised_by != was.revised_by
    )


def _prices_the_same(entry: Entry, position: Position) -> bool:
    """Return whether an entry that an undo restores would still be priced the same here."""
    if isinstance(entry, ExpenseEntry):
        return not entry.whole_table or set(entry.among) == set(position.seated)
    names_one_seat = isinstance(entry, SeatsEntry) and (entry.out or entry.joining)
    if not (isinstance(entry, PRICED) or names_one_seat):
        return True
    try:
        again = remake_entry(entry, position).entry
    except MjcalcError:
        return False
    return again is not None and same_content(again, entry)


def _ways_to_remove(state: MatchState, number: int) -> list[Fix]:
    """Return a fix that removes the entry, if there is one that would work."""
    remove = call("Match.fix", number, remove=True)
    recompute = run(tr("Remove it, and work the later hands out again"), remove.plus(yes=True))
    keep = run(tr("Remove it, and keep the later hands as played"), remove.plus(keep_deal=True))
    for keep_deal, fix in ((False, recompute), (True, keep)):
        with suppress(MjcalcError):
            apply_correction(state, RemoveEntry(entry=number), keep_deal=keep_deal)
            return [fix]
    return [run(tr("See the later entries, and fix those first"), call("Match.replay"))]
