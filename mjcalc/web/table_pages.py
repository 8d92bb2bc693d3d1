"""The pages that show the match: the table, its hands, each entry, invitations and repair."""

from urllib.parse import quote

import segno
from flask import Blueprint, Response, abort, current_app, redirect, request
from flask.typing import ResponseReturnValue

from mjcalc import Match, Status
from mjcalc.api import suggestions, sync
from mjcalc.api.language import unknown_language_error
from mjcalc.common.language import LANGUAGES
from mjcalc.web.dialogue import fix_buttons
from mjcalc.web.entry_questions import correction_url
from mjcalc.web.language import LANGUAGE_COOKIE
from mjcalc.web.visit import FRAGMENT, check_may_write, host, link, render, to_number, visit

pages = Blueprint("table", __name__)

_LAST_ENTRIES = 4
_HANDS_ON_A_PAGE = 6
_YEAR_SECONDS = 365 * 24 * 60 * 60


@pages.get("/")
def table() -> Response:
    here = visit()
    if not here.status:
        return Response(render("welcome.html"))
    latest = sync.latest(here.status, _LAST_ENTRIES)
    is_just_won = here.status.state.position.just_won
    another_winner = is_just_won and _another_winner_url(here.status, here.status.hand - 1)
    response = Response(
        render("table.html", latest=latest, fix_buttons=fix_buttons, another_winner=another_winner)
    )
    if "me" in request.args:
        response.set_cookie(
            "me",
            quote(here.holder[:100]),
            _YEAR_SECONDS,
            path=link(),
            httponly=True,
            samesite="Lax",
        )
    return response


def _another_winner_url(status: Status, hand: int, back: str | None = None) -> str | None:
    """Return the address that adds a winner to a hand, or None if it cannot have another."""
    if not sync.possible_winners(status, hand):
        return None
    return link("record/same_tile", for_hand=hand, seen=visit().version, back=back)


@pages.get("/language")
def switch_language() -> ResponseReturnValue:
    """Remember this phone's language, and go back to the page that it was on."""
    code, fragment = request.args.get("code", ""), request.environ.get(FRAGMENT)
    if code not in LANGUAGES:
        raise unknown_language_error(code)
    response = redirect(
        link(request.args.get("back", "")) + (f"#{fragment}" if fragment else ""), 303
    )
    response.set_cookie(LANGUAGE_COOKIE, code, _YEAR_SECONDS, httponly=True, samesite="Lax")
    return response


@pages.get("/invite")
def invite() -> str:
    """Show one code at a time, so that a watcher's camera cannot catch the one that records."""
    secrets = current_app.config["SECRETS"] or abort(404)
    to_play = visit().may_write and request.args.get("to") != "watch"
    url = f"{request.host_url}{secrets.play if to_play else secrets.watch}/"
    code = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="code")
    return render("invite.html", to_play=to_play, url=url, code=code)


@pages.get("/hands")
def hands() -> str:
    """List a page of hands, the latest first."""
    match = visit().require_match()
    playing = match.status().hand
    last = max(1, min(request.args.get("last", playing, int), playing))
    numbers = range(last, max(last - _HANDS_ON_A_PAGE, 0), -1)
    endings = filter(None, (sync.ending_entry(match.status(), number) for number in numbers))
    corrections = {
        ending.hand: correction_url(ending, seen=visit().version, back=f"hands?last={last}")
        for ending in endings
    }
    replays = list(map(match.replay, numbers))
    another_winners = {n: _another_winner_url(match.status(), n, "hands") for n in corrections}
    values = {"corrections": corrections, "another_winners": another_winners}
    return render("hands.html", replays=replays, earlier=numbers[-1] - 1, **values)


@pages.get("/entry/<number>")
def entry(number: str) -> str:
    match = visit().require_match()
    record = visit().record(to_number(number))
    (hand,) = match.replay(record.step.before.hand).hands
    replayed = next(replayed for replayed in hand.entries if replayed.step.number == record.number)
    back = f"entry/{record.number}"
    correction = correction_url(record, seen=visit().version, back=back)
    values = {"correction": correction, "can_move": suggestions.can_move_back(record), "back": back}
    return render("entry.html", record=record, hand=hand, replayed=replayed, **values)


@pages.route("/repair", methods=["GET", "POST"])
def repair() -> ResponseReturnValue:
    """Show what a damaged match still holds, and keep that once it is confirmed."""
    check_may_write()
    report = Match.repair(host().file, yes=request.method == "POST")
    return redirect(link(), 303) if report.sound else render("repair.html", report=report)


@pages.post("/lost")
def hide_lost_entries() -> ResponseReturnValue:
    """Clear, on every phone, the list of entries that vanished from the file during play."""
    check_may_write()
    host().lost = []
    return redirect(link(), 303)
