"""Works out what a request does to a match: where its entry goes, and what that changes."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import dropwhile
from typing import Any, NamedTuple

from mjcalc.api.public import check_kind, unknown_keyword
from mjcalc.api.rules import load_rules
from mjcalc.common.errors import (
    AddParameter,
    Fix,
    MjcalcError,
    OmitParameter,
    RulesError,
    RunCalls,
    UsageError,
    add,
    call,
    errors_about,
    run,
)
from mjcalc.common.language import tr
from mjcalc.match.corrections import (
    affected_entries,
    apply_correction,
    check_replaceable,
    original_step,
    overridden_rules_notes,
    removal_entry,
    undo_entry,
)
from mjcalc.match.debts import cash_instead_note
from mjcalc.match.editing import edit_entry, make_entry, nothing_to_change_error, with_note
from mjcalc.match.entries import (
    CollectEntry,
    Entry,
    RulesEntry,
    TransferEntry,
    WinEntry,
    is_same_tile_win,
    same_content,
)
from mjcalc.match.play import PendingEntry, collected_in_this_hand, late_payment_notes
from mjcalc.match.position import Position
from mjcalc.match.requests import (
    ENDS_A_HAND,
    STARTS_A_HAND,
    CorrectionConsent,
    FixRequest,
    FixValues,
    PlacedRequest,
    Request,
    RulesRequest,
    TransferRequest,
    UndoRequest,
    WinRequest,
)
from mjcalc.match.state import MatchState, Step, check_entry, extended
from mjcalc.payments.scored import ScoredHand
from mjcalc.results.match import EntryResult, HandEndedError, MatchEntry, SeveralWinnersError
from mjcalc.results.rules import Rules
from mjcalc.results.score import Payout, Score
from mjcalc.results.table import Table
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import read_flag, read_texts


class _EntryPlan(NamedTuple):
    """How to make a request's entry, and where to put it."""

    make: Callable[[MatchState], PendingEntry]  # It is given the match as it stood at that place.
    place: dict[str, Any]  # `instead_of` or `before` an entry's number. Empty for the end.


def now() -> str:
    """Return the local time, as an entry stores it."""
    return datetime.now().astimezone().isoformat(" ", "seconds")


def outcome_of(request: Request, state: MatchState) -> EntryResult:
    """Return the match as the request would leave it. Nothing is written."""
    check_kind(request, Request, "a request such as WinRequest", "request")
    read_flag(request.yes, "yes")
    keep_deal = read_flag(request.keep_deal, "keep_deal")
    make, place = _plan_entry(request, state)
    at_place = state.before_step(state.step(*place.values())) if place else state
    try:
        pending = make(at_place)
    except MjcalcError as error:
        error.fixes = tuple(_fix_for_place(fix, at_place, place) for fix in error.fixes)
        raise
    entry = pending.entry and replace(pending.entry, recorded=now(), **place)
    is_correction = bool(place or (entry and entry.is_correction))
    after = _with_entry(state, at_place, entry, keep_deal=keep_deal)
    is_rewritten = is_correction and after is not state

    notes = list(pending.notes)
    if isinstance(request, TransferRequest) and isinstance(entry, TransferEntry):
        notes.append(cash_instead_note(entry, entry.instead_of or len(state.steps) + 1))
    if isinstance(entry, CollectEntry) and "before" in place:
        notes += late_payment_notes(at_place.position, state.position)
    if keep_deal and not is_correction:
        notes.append(
            tr("This is not a correction, so there were no later hands to keep as played.")
        )
    if is_rewritten:
        notes += overridden_rules_notes(state, after)
    played_at = pending.played_at or at_place.position
    explain = isinstance(request, WinRequest) and read_flag(request.explain, "explain")
    return EntryResult(
        state,
        after,
        request,
        notes,
        _pricing_result(pending, played_at, explain=explain),
        affected_entries(state, after) if is_rewritten and not keep_deal else [],
        claimant=played_at.seats[pending.circumstances.seat] if pending.circumstances.seat else "",
        is_correction=is_correction,
    )


def _plan_entry(request: Request, state: MatchState) -> _EntryPlan:
    if isinstance(request, FixRequest):
        return _plan_fix(request, state)
    if isinstance(request, UndoRequest):
        return _EntryPlan(lambda now: with_note(undo_entry(now, request.number), request.note), {})
    place = _placement(request, state) if isinstance(request, PlacedRequest) else {}
    if isinstance(request, RulesRequest) and request.rules is not None:
        return _EntryPlan(partial(_replace_rules, request), place)
    replaced = state.step(place["instead_of"]).entry if "instead_of" in place else None
    if isinstance(request, WinRequest) and replaced and is_same_tile_win(replaced):
        return _EntryPlan(partial(make_entry, request=replace(request, same_tile=True)), place)
    return _EntryPlan(partial(make_entry, request=request), place)


def _load_request_rules(source: Any) -> Rules:
    """Return the rules that a request names, loading a preset or a file if need be."""
    is_bare = isinstance(source, HouseRules) and not isinstance(source, Rules)
    return Rules.of(source) if is_bare else load_rules(source)


def _replace_rules(request: RulesRequest, state: MatchState) -> PendingEntry:
    rules = _load_request_rules(request.rules)
    pending = make_entry(state, replace(request, rules=rules))
    return pending._replace(notes=(*rules.notes, *pending.notes))


def _placement(request: PlacedRequest, state: MatchState) -> dict[str, Any]:
    """Return `instead_of` or `before` with an entry's number, or nothing for the end of the log."""
    if request.instead_of is not None and request.before is not None:
        fixes = [
            OmitParameter(tr("Replace the entry"), "before"),
            OmitParameter(tr("Add a new entry"), "instead_of"),
        ]
        message = tr("An entry can replace another or go before one, but not both.")
        raise UsageError(message, parameter="before", fixes=fixes)
    for name, number in (("instead_of", request.instead_of), ("before", request.before)):
        if number is not None:
            step = original_step(state, number, name)
            _check_hand(state, step, request.for_hand)
            if name == "instead_of":
                check_replaceable(state, step, name)
            elif step.counts and is_same_tile_win(step.entry):  # The wins happened at once.
                step = state.ending_entry(step.before.hand) or step
            return {name: step.number}
    if isinstance(request, WinRequest) and read_flag(request.same_tile, "same_tile"):
        following = _place_after_wins(state, request.for_hand)
    elif request.for_hand is None:
        return {}
    else:
        following = _place_in_hand(request, state, state.hand_number(request.for_hand))
    return {"before": following.number} if following else {}


def _place_in_hand(request: PlacedRequest, state: MatchState, hand: int) -> Step | None:
    """Return the step that the entry goes in front of, or None if it goes at the end."""
    if isinstance(request, STARTS_A_HAND):
        steps = state.steps_of(hand)
        return next(
            (s for s in steps if s.entry.ends_hand or isinstance(s.entry, CollectEntry)), None
        )
    ending = state.ending_entry(hand)
    if ending and isinstance(request, ENDS_A_HAND):
        error = HandEndedError(MatchEntry(ending, state))
        if isinstance(request, WinRequest) and request.shooter and state.possible_winners(hand):
            error.fixes += (add(tr("Add a winner on the same tile"), "same_tile", value=True),)
        raise error
    return ending


def _place_after_wins(state: MatchState, for_hand: object) -> Step | None:
    """Return the step that another winner goes in front of, or None if it goes at the end."""
    with errors_about("same_tile" if for_hand is None else "for_hand"):
        hand = state.hand_number("last" if for_hand is None else for_hand)
    ending = state.ending_entry(hand)
    if not (ending and isinstance(ending.entry, WinEntry) and ending.entry.shooter):
        message = tr(
            "Nobody has won hand {hand} on a discard, so there is no tile to share.", hand=hand
        )
        fix = OmitParameter(tr("Record it as a win of its own"), "same_tile")
        raise UsageError(message, parameter="same_tile", fixes=[fix])
    if not ending.before.rules.multiple_winners:
        allow = call("Match.rules", changes=("multiple_winners=true",), for_hand=hand, yes=True)
        raise RulesError(
            tr("At this table only one player can win on a discard (multiple_winners)."),
            parameter="same_tile",
            fixes=[run(tr("Allow several winners from hand {hand} on", hand=hand), allow)],
        )
    # An entry that was taken back counts here, because it may be put back in its place.
    later = dropwhile(lambda step: step is not ending, state.steps)
    in_place = (step for step in later if step.entry.target in (None, step.number))
    return next((s for s in in_place if s is not ending and not is_same_tile_win(s.entry)), None)


def _check_hand(state: MatchState, step: Step, for_hand: object) -> None:
    """Raise `UsageError` if `for_hand` is given and the step is in another hand."""
    if for_hand is not None and (hand := state.hand_number(for_hand)) != state.hand_of(step):
        raise UsageError(
            tr(
                "Entry {number} is in hand {own_hand}, and not in hand {hand}.",
                number=step.number,
                own_hand=state.hand_of(step),
                hand=hand,
            ),
            parameter="for_hand",
            fixes=[OmitParameter(tr("Use only the entry's number"), "for_hand")],
        )


def _entry_to_fix(request: FixRequest, state: MatchState) -> Step:
    if request.number is not None:
        step = state.step(request.number)
        _check_hand(state, step, request.for_hand)
        return step
    if request.for_hand is None:
        fix = add(tr("Fix how a hand ended"), "for_hand")
        raise UsageError(
            tr("Give the number of the entry to fix."), parameter="number", fixes=[fix]
        )
    hand = state.hand_number(request.for_hand)
    if ending := state.ending_entry(hand):
        if others := state.other_wins(hand):
            raise SeveralWinnersError([MatchEntry(step, state) for step in (ending, *others)])
        return ending
    raise UsageError(
        tr("Hand {hand} has not ended, so it has no win or draw to fix.", hand=hand),
        parameter="for_hand",
        fixes=[run(tr("See the numbers of its entries"), call("Match.replay", hand))],
    )


def _plan_fix(request: FixRequest, state: MatchState) -> _EntryPlan:
    known = FixValues.__annotations__.keys() - CorrectionConsent.__annotations__.keys()
    for name in request.new.keys() - known:
        raise unknown_keyword(name, FixValues.__annotations__)
    new: dict[str, Any] = {name: value for name, value in request.new.items() if value is not None}
    for name in new.keys() & {"zimo", "same_tile", "from_deal", "kong", "misdeal", "keep_balances"}:
        new[name] = read_flag(new[name], name)
    if request.note:
        new.setdefault("note", request.note)
    without = read_texts(request.without, "without")
    is_removal = read_flag(request.remove, "remove")
    if is_removal and (new.keys() - {"note"} or without):
        fix = OmitParameter(tr("Change it"), "remove")
        message = tr("An entry can be changed or removed, but not both.")
        raise UsageError(message, parameter="remove", fixes=[fix])
    number = _entry_to_fix(request, state).number
    if is_removal:
        note = new.get("note", "")
        return _EntryPlan(lambda now: with_note(PendingEntry(removal_entry(now, number)), note), {})

    step = original_step(state, number, "number")
    check_replaceable(state, step, "number")
    if not (new or without or step.undone_by):
        raise nothing_to_change_error(step, MatchEntry(step, state).text)
    if "rules" in new:
        new["rules"] = _load_request_rules(new["rules"])
    return _EntryPlan(
        lambda at_place: edit_entry(step, at_place, new, without), {"instead_of": step.number}
    )


def _fix_for_place(fix: Fix, at_place: MatchState, place: dict[str, Any]) -> Fix:
    """Return the fix adjusted to the refused entry's own hand, which may not be the latest."""
    if isinstance(fix, AddParameter) and fix.parameters == ("changes",) and fix.value:
        change = call("Match.rules", changes=fix.value)
        collected = [number for number, _ in collected_in_this_hand(at_place)]
        if in_the_hand := [*place.values(), *collected]:  # Rules change only between hands.
            change = change.plus(before=in_the_hand[-1], yes=True)
        return run(fix.purpose, change)
    if isinstance(fix, RunCalls) and fix.calls == (call("Match.draw"),):
        return run(fix.purpose, call("Match.draw", **place))
    return fix


def _with_entry(
    state: MatchState, at_place: MatchState, entry: Entry | None, *, keep_deal: bool
) -> MatchState:
    if entry is None or _changes_nothing(entry, state, at_place):
        return state
    check_entry(entry, at_place.position, at_place.balances)
    if entry.is_correction:
        return apply_correction(state, entry, keep_deal=keep_deal)
    return extended(state, entry)


def _changes_nothing(entry: Entry, state: MatchState, at_place: MatchState) -> bool:
    if entry.instead_of:
        old = state.step(entry.instead_of)
        return old.counts and same_content(entry, old.entry)
    return isinstance(entry, RulesEntry) and entry.rules == at_place.position.rules


def _pricing_result(
    pending: PendingEntry, position: Position, *, explain: bool
) -> Score | Payout | None:
    """Return the score or payout to show with the entry, if it has one."""
    table = Table(Rules.of(position.rules), position.seating, hand=position.hand)
    if isinstance(pending.outcome, ScoredHand):
        return Score(pending.outcome, table, pending.circumstances if explain else None)
    if explain:
        fix = OmitParameter(tr("Record it with no explanation"), "explain")
        raise UsageError(
            tr("An explanation needs the hand's tiles."), parameter="explain", fixes=[fix]
        )
    return pending.outcome and Payout(pending.outcome, pending.circumstances, table)
