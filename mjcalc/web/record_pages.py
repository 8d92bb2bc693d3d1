"""Previewing an entry, and recording it once.

A confirmation carries the version of the match that was previewed, and `Match.apply` refuses it if
the match has changed. That catches a double tap, a retry or a second scorer, even after a restart.
"""

from contextlib import suppress
from dataclasses import replace
from functools import partial

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from mjcalc import (
    HandEndedError,
    MatchChangedError,
    MatchEntry,
    MjcalcError,
    PlacedRequest,
    Request,
    WinRequest,
)
from mjcalc.api import suggestions, sync
from mjcalc.common.language import tr
from mjcalc.web.dialogue import YES, NeedsAnswer, redirect_to_hand
from mjcalc.web.entry_questions import ENTRY_KINDS, EntryDialogue, EntryKind
from mjcalc.web.visit import (
    answers_so_far,
    check_may_write,
    host,
    link,
    reload_visit,
    render,
    to_number,
    visit,
)

pages = Blueprint("record", __name__)

_NOT_IN_MENU = ("win", "same_tile", "bite", "kong", "undo", "remove", "restore")
_CAN_BE_ADDED_LATE = ("bite", "kong", "transfer", "expense")


@pages.get("/record")
def menu() -> str:
    """List the kinds of entry that fit `instead_of`, `before` or `for_hand`, or else the rest."""
    check_may_write()
    status, query = visit().require_match().status(), request.args
    position = {name: query[name] for name in ("instead_of", "before") if name in query}
    if position:
        names = [name for name, kind in ENTRY_KINDS.items() if kind.has_position]
        names.remove("same_tile")
    elif "for_hand" in query:
        names, position = list(_CAN_BE_ADDED_LATE), {"for_hand": query["for_hand"]}
    else:
        names = [name for name in ENTRY_KINDS if name not in _NOT_IN_MENU]
    kinds = {name: ENTRY_KINDS[name] for name in names}
    return render(
        "menu.html", kinds=kinds, position=position, back=query.get("back"), status=status
    )


@pages.route("/record/<name>", methods=["GET", "POST"])
def enter(name: str) -> ResponseReturnValue:
    kind = ENTRY_KINDS.get(name) or abort(404)
    check_may_write()
    needs_a_hand = kind.has_position and not answers_so_far().keys() & {"before", "instead_of"}
    if needs_a_hand and (redirection := redirect_to_hand()):
        return redirection
    ask = EntryDialogue(kind, visit().require_match())
    if request.method == "GET":
        return ask.run(partial(_preview, ask))
    version, ask.is_confirmed = request.form.get("version", ""), True
    return _receipt_if_recorded(kind, version) or ask.run(partial(_apply, ask, version))


def _apply(ask: EntryDialogue, version: str) -> ResponseReturnValue:
    """Record the entry, or preview it again if the match has changed."""
    with suppress(MatchChangedError):
        recorded = host().match.apply(ask.request(), if_version=version)
        made = recorded.entries if recorded.entry else None
        return redirect(link(ask.kind.next_page, made=made, of=recorded.version), 303)
    again = EntryDialogue(ask.kind, reload_visit().require_match())
    return _receipt_if_recorded(ask.kind, version) or again.run(partial(_preview, again))


def _recorded_since(kind: EntryKind, version: str) -> MatchEntry | None:
    """Return the entry that these answers made at that version, if it has been recorded since."""
    status = visit().require_match().status()
    if version != status.version and (then := sync.match_at_version(status, version)):
        with suppress(NeedsAnswer, MjcalcError):
            return sync.duplicate_since(status, then, EntryDialogue(kind, then).request())
    return None


def _receipt_if_recorded(kind: EntryKind, version: str) -> ResponseReturnValue | None:
    if not (duplicate := _recorded_since(kind, version)):
        return None
    return redirect(
        link(kind.next_page, made=duplicate.number, of=visit().version, already=YES), 303
    )


def _preview(ask: EntryDialogue) -> ResponseReturnValue:
    status, seen = 409 if request.method == "POST" else 200, visit().version_seen
    try:
        entry_request = ask.request()
        preview = ask.full_match.preview(entry_request)
    except HandEndedError as error:
        return _show_ended_hand(ask, entry_request, error.ended_by), status
    except MjcalcError:
        if receipt := _receipt_if_recorded(ask.kind, seen):
            return receipt
        raise
    if preview.hand_just_ended or (ask.ended_by and not ask.target):
        ask.offer_hands()
    if preview.is_correction and (preview.later or entry_request.keep_deal):
        ask.offer_switch(
            "keep_deal",
            tr("Keep their seats and payments as they were played"),
            "",
            tr("Later hands"),
        )
    duplicate = _recorded_since(ask.kind, seen) or sync.recent_duplicate(preview)
    return render("preview.html", ask=ask, preview=preview, duplicate=duplicate), status


def _show_ended_hand(ask: EntryDialogue, entry_request: Request, ending: MatchEntry) -> str:
    """Return a page with the player's entry beside the one that has already ended its hand."""
    assert isinstance(entry_request, PlacedRequest)
    own = ask.full_match.preview(replace(entry_request, instead_of=ending.number, keep_deal=True))
    is_same = not own.entry and (own.win or not own.score)
    values = {"is_same": is_same, "also_won": _another_winner_url(ask, entry_request, ending)}
    return render("ended.html", ask=ask, preview=own, ending=ending, **values)


def _another_winner_url(ask: EntryDialogue, own: PlacedRequest, ending: MatchEntry) -> str | None:
    """Return the address that adds the player's win to an ended hand, if both could have won."""
    first, others = ending.request, sync.possible_winners(ask.full_match.status(), ending.hand)
    if not (isinstance(own, WinRequest) and isinstance(first, WinRequest)):
        return None
    if own.player not in others or own.shooter != first.shooter:
        return None
    return link("record/same_tile", **{**ask.answers, "seen": visit().version})


@pages.route("/move", methods=["GET", "POST"])
def move() -> ResponseReturnValue:
    """Move a bite or kong that was entered late to the hand before its own."""
    here = visit()
    check_may_write()
    record = here.record(to_number(request.args.get("number", "")))
    back = request.args.get("back", "")
    if record.undone:  # A second tap finds that it has been redirection.
        return redirect(link(back), 303)
    take_out, put_in = suggestions.requests_to_move_back(record)
    trial = here.require_match().copy()
    steps = trial.apply(take_out), trial.apply(put_in)
    if request.method == "POST":
        with suppress(MatchChangedError), host().match.locked():
            host().match.apply(take_out, if_version=request.form.get("version", ""))
            recorded = host().match.apply(put_in)
            receipt = {} if back else {"made": recorded.entries, "of": recorded.version}
            return redirect(link(back, **receipt), 303)
    page = render("move.html", record=record, steps=steps, back=back)
    return page, 409 if request.method == "POST" else 200
