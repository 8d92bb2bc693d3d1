"""Turns a request into an entry, and an entry back into a request so that it can be changed."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from typing import Any

from mjcalc.common.errors import Fix, MjcalcError, UsageError, add, call, run
from mjcalc.common.language import N_, tr
from mjcalc.common.money import ZERO, write_amount
from mjcalc.common.text import quote, repaired, slug
from mjcalc.match import changes, debts, play, requests
from mjcalc.match.entries import (
    CollectEntry,
    DealEntry,
    DrawEntry,
    Entry,
    ExpenseEntry,
    FalseWinEntry,
    MatchLog,
    MoneyEntry,
    PaidEntry,
    RedealEntry,
    RulesEntry,
    SeatsEntry,
    TransferEntry,
    WinEntry,
    content_only,
)
from mjcalc.match.play import PendingEntry
from mjcalc.match.position import Position
from mjcalc.match.requests import LONGEST_NOTE, PlacedRequest, Request, own_fields
from mjcalc.match.state import MatchState, Step
from mjcalc.scoring.pattern_names import pattern_named
from mjcalc.scoring.win import MANNERS
from mjcalc.settings.keys import nested, value_of

_ENTRY_MAKERS: dict[type[Request], Callable[[MatchState, Any], PendingEntry]] = {
    requests.WinRequest: play.win,
    requests.CollectRequest: play.collect,
    requests.FalseWinRequest: play.false_win,
    requests.DrawRequest: play.draw,
    requests.RedealRequest: play.redeal,
    requests.TransferRequest: debts.transfer_entry,
    requests.PaidRequest: debts.paid_entry,
    requests.ExpenseRequest: debts.expense_entry,
    requests.RulesRequest: changes.rules_entry,
    requests.SeatsRequest: changes.seats_entry,
    requests.DealRequest: changes.deal_entry,
    requests.RenameRequest: changes.rename_entry,
    requests.AliasRequest: changes.alias_entry,
}
# Giving a key's field clears the fields in its value.
_CLEARS = {
    "tai": ("hand", "patterns", *MANNERS),
    "patterns": ("hand", "tai", *MANNERS),
    "hand": ("tai", "patterns"),
    "zimo": ("shooter",),
    "shooter": ("zimo",),
    "players": ("out", "joining"),
    "out": ("players",),
    "joining": ("players",),
}
# These say how to read a request, and are not stored in its entry.
_NOT_STORED = ("explain", "keep_balances", "newcomer")
_ALIASES = {"from": "shooter", "in": "joining"}
_OPTIONAL = {"bao", "shooter", "extra", "of", "from_deal", "kong", "note", "dealer", "round"}
_OPTIONAL.update(MANNERS, ("among", "out", "joining", "same_tile", "misdeal"))
_HAS_PLAYER = {
    "player": N_("Entry {number} has {player} as its player."),
    "shooter": N_("Entry {number} has {player} as its shooter."),
    "bao": N_("Entry {number} has {player} as its bao."),
    "payer": N_("Entry {number} has {player} as its payer."),
    "payee": N_("Entry {number} has {player} as its payee."),
    "dealer": N_("Entry {number} has {player} as its dealer."),
    "out": N_("Entry {number} has {player} as its out."),
    "joining": N_("Entry {number} has {player} as its joining."),
    "of": N_("Entry {number} has the flower pair of {player}."),
}


def make_entry(state: MatchState, request: Request) -> PendingEntry:
    """Return the entry that the request makes, in a match that stands as `state` does."""
    if type(request) not in _ENTRY_MAKERS:
        raise UsageError(
            f"Give a request such as WinRequest, not {type(request).__name__}.",
            parameter="request",
        )
    return with_note(_ENTRY_MAKERS[type(request)](state, request), request.note)


def with_note(pending: PendingEntry, note: object) -> PendingEntry:
    """Return the pending entry with the table's own note on it."""
    if not isinstance(note, str) or len(note) > LONGEST_NOTE:
        message = tr(
            "A note must be text, and is too long if it is over {limit} characters.",
            limit=f"{LONGEST_NOTE:,}",
        )
        raise UsageError(message, parameter="note")
    if not pending.entry or note == pending.entry.note:
        return pending
    return pending._replace(entry=replace(pending.entry, note=repaired(note)))


def request_for(entry: Entry) -> PlacedRequest | None:
    """Return the request that would make this entry, or None for an undo or a new name."""
    request = _request_without_note(entry)
    return replace(request, note=entry.note) if request and entry.note else request


def _request_without_note(entry: Entry) -> PlacedRequest | None:
    match entry:
        case WinEntry():
            flags: dict[str, Any] = dict.fromkeys(entry.manner, True)
            return requests.WinRequest(
                player=entry.player,
                hand=entry.hand,
                tai=entry.called,
                patterns=entry.named,
                shooter=entry.shooter,
                zimo=not entry.shooter,
                bao=entry.bao or entry.idle_bao,
                extra=entry.extra,
                same_tile=entry.same_tile,
                **flags,
            )
        case CollectEntry():
            return requests.CollectRequest(
                player=entry.player,
                what=entry.what,
                shooter=entry.shooter,
                bao=entry.bao,
                from_deal=entry.from_deal,
                of=entry.of,
            )
        case FalseWinEntry():
            return requests.FalseWinRequest(player=entry.player)
        case DrawEntry():
            return requests.DrawRequest(kong=entry.kong)
        case RedealEntry():
            return requests.RedealRequest(misdeal=entry.misdeal)
        case ExpenseEntry():
            amount = entry.currency + write_amount(entry.amount)
            among = None if entry.whole_table else entry.among
            return requests.ExpenseRequest(payer=entry.payer, amount=amount, among=among)
        case TransferEntry() | PaidEntry():
            amount = entry.currency + write_amount(entry.amounts[entry.payee].copy_abs())
            kind = (
                requests.PaidRequest if isinstance(entry, PaidEntry) else requests.TransferRequest
            )
            return kind(payer=entry.payer, payee=entry.payee, amount=amount)
        case RulesEntry() if entry.keys:
            values = {key: value_of(entry.rules, key) for key in entry.keys}
            return requests.RulesRequest(changes=nested(values))
        case RulesEntry():
            return requests.RulesRequest(rules=entry.rules)
        case SeatsEntry() if entry.out or entry.joining:
            joining = entry.joining
            return requests.SeatsRequest(out=entry.out, joining=joining, newcomer=joining or ())
        case SeatsEntry():
            return requests.SeatsRequest(players=entry.players, newcomer=entry.players)
        case DealEntry():
            return requests.DealRequest(dealer=entry.dealer, round=entry.round)
    return None


def _request_of(entry: Entry) -> PlacedRequest:
    request = request_for(entry)
    assert request, "An undo or a new name is never made again."
    return request


def remake_entry(entry: Entry, position: Position) -> PendingEntry:
    """Return what the entry's request would have made at this position."""
    blank = MatchLog(position.seated, position.rules)
    away = [entry.payer] if isinstance(entry, MoneyEntry) else []
    zeros = dict.fromkeys([*position.seated, *away], ZERO)
    return make_entry(MatchState(blank, blank, [], position, zeros, zeros), _request_of(entry))


def _ways_to_change(step: Step) -> list[Fix]:
    own = own_fields(_request_of(step.entry))
    names = [name for name in own if name not in (*MANNERS, *_NOT_STORED, "same_tile")]
    if not isinstance(step.entry, MoneyEntry):
        names.remove("note")
    return [
        *([add(tr("Change it"), *names)] if names else []),
        add(tr("Remove it"), "remove", value=True),
    ]


def nothing_to_change_error(step: Step, text: str) -> UsageError:
    """Return the error for a fix that doesn't say what to change."""
    return UsageError(
        tr("Say what to change in entry {number}: {entry}.", number=step.number, entry=text),
        fixes=_ways_to_change(step),
    )


def edit_entry(
    step: Step, state: MatchState, new: Mapping[str, Any], without: Collection[str]
) -> PendingEntry:
    """Return the entry with only these things changed. `state` is the match just before it."""
    if isinstance(step.entry, MoneyEntry) and "shooter" in new:  # `--from` names the payer there.
        new = {"payer" if name == "shooter" else name: value for name, value in new.items()}
    kept = _remaining_request(step, new, without)
    if step.counts and {*new, *without} == {"note"}:  # A note never changes what was paid.
        return with_note(PendingEntry(content_only(step.entry)), new.get("note", ""))
    try:
        return with_note(_entry_with_values(state, kept, new), new.get("note", kept.note))
    except MjcalcError as error:
        at_fault = error.parameter or ""
        if at_fault in (*new, "rules", "changes") or not getattr(kept, at_fault, None):
            raise  # The error is about a new value, so its own fixes apply.
        if (
            "what" in new and at_fault in _OPTIONAL
        ):  # That field belonged to the old kind of payment.
            return edit_entry(step, state, new, [*without, at_fault])
        error.details += (_say_old_value(at_fault, getattr(kept, at_fault), step),)
        error.fixes = (_fix_for_old_value(at_fault, step),)
        raise


def _entry_with_values(
    state: MatchState, old: PlacedRequest, new: Mapping[str, Any]
) -> PendingEntry:
    if isinstance(old, requests.RulesRequest):  # New changes go on top of the old ones.
        earlier = None if "rules" in new else old.changes
        return changes.rules_entry(state, replace(replace(old, changes=None), **new), earlier or ())
    if isinstance(old, requests.SeatsRequest):
        were_seated = old.players or [*filter(None, [old.joining])]
        return changes.seats_entry(state, replace(replace(old, newcomer=()), **new), were_seated)
    return make_entry(state, replace(old, **new))


def _remaining_request(
    step: Step, new: Mapping[str, Any], without: Collection[str]
) -> PlacedRequest:
    """Return the entry's request, without the fields that are left out or that new values clear."""
    request = _request_of(step.entry)
    values: dict[str, Any] = own_fields(request)
    for name in new:
        if name not in values:
            as_a_win = _fixes_to_make_a_win(step, {"player": values.get("player"), **new})
            fixes = as_a_win or _ways_to_change(step)
            message = tr(
                "Entry {number} has no {option} to change.",
                number=step.number,
                option=name.replace("_", " "),
            )
            raise UsageError(message, parameter=name, fixes=fixes)
    for name in dict.fromkeys(_ALIASES.get(slug(word), slug(word)) for word in without):
        if name in map(slug, values.get("extra", ())):
            values["extra"] = [claim for claim in values["extra"] if slug(claim) != name]
        elif (pattern := pattern_named(name) or name) in map(slug, values.get("patterns", ())):
            values["patterns"] = [id_ for id_ in values["patterns"] if slug(id_) != pattern]
            values.pop(pattern, None)  # A way of winning is also a flag.
        elif name in _OPTIONAL and values.get(name):
            del values[name]
        else:
            message = tr(
                "Entry {number} has no {option} to leave out.",
                number=step.number,
                option=quote(name.replace("_", " ")),
            )
            raise UsageError(message, parameter="without")
    for name in (name for name in new if new[name] is not False):
        for other in _CLEARS.get(name, ()):
            values.pop(other, None)
    return type(request)(**values)


def _fixes_to_make_a_win(step: Step, named: dict[str, Any]) -> list[Fix]:
    """Return fixes that replace a draw or a false win with a win, if tiles or tai were given."""
    player, tiles = named.pop("player"), [named.pop("hand")] if "hand" in named else []
    if not (tiles or "tai" in named):
        return []
    if not player:
        return [add(tr("Say who won, if it was a win"), "player")]
    if not (named.get("shooter") or named.get("zimo")):
        return [add(tr("Say how it was won, if it was a win"), "shooter", "zimo")]
    win = call("Match.win", player, *tiles, **named, instead_of=step.number)
    return [run(tr("Put a win in its place"), win)]


def _say_old_value(name: str, value: object, step: Step) -> str:
    """Return a sentence on a value that the entry already had, and that clashes with the change."""
    if name in _HAS_PLAYER:
        return tr(_HAS_PLAYER[name], number=step.number, player=value)
    return tr("Entry {number} has {option}.", number=step.number, option=name.replace("_", " "))


def _fix_for_old_value(name: str, step: Step) -> Fix:
    if name in ("shooter", "zimo") and isinstance(step.entry, WinEntry):
        return add(tr("Say how it was won"), "shooter", "zimo")
    if name in _OPTIONAL:
        return add(tr("Leave that out"), "without", value=name.replace("_", "-"))
    return add(tr("Change that too"), name)
