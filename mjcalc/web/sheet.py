"""The score sheet: the table as it stands, its hands, and each entry."""

from urllib.parse import quote

from flask import Blueprint, Response, current_app, request

from mjcalc.api import following
from mjcalc.web.entries import as_it_was_asked
from mjcalc.web.rendering import render
from mjcalc.web.visit import link, number_in, visit

pages = Blueprint("sheet", __name__)

_LAST_ENTRIES = 4
_HANDS_ON_A_PAGE = 8
_A_YEAR = 365 * 24 * 60 * 60


@pages.get("/")
def table() -> Response:
    here = visit()
    if not here.match:
        return Response(render("welcome.html"))
    latest = following.latest(here.match, _LAST_ENTRIES)
    response = Response(render("table.html", latest=latest))
    if "me" in request.args:
        response.set_cookie(
            "me", quote(here.me[:100]), _A_YEAR, path=link(), httponly=True, samesite="Lax"
        )
    return response


@pages.get("/hands")
def hands() -> str:
    """The latest first."""
    match = visit().playing
    playing = match.status().hand
    last = max(1, min(request.args.get("last", playing, int), playing))
    numbers = range(last, max(last - _HANDS_ON_A_PAGE, 0), -1)
    return render("hands.html", replays=list(map(match.replay, numbers)), earlier=numbers[-1] - 1)


@pages.get("/entry/<number>")
def entry(number: str) -> str:
    match = visit().playing
    record = following.record_of(match, number_in(number))
    (hand,) = match.replay(record.step.before.hand).hands
    told = next(told for told in hand.entries if told.step.number == record.number)
    return render("entry.html", record=record, hand=hand, told=told, asked=as_it_was_asked(record))


@pages.get("/invite")
def invite() -> str:
    """Someone who is only watching can pass on only that."""
    import segno

    secrets = current_app.config["SECRETS"]
    shown = {"To play": secrets.play} if visit().may_write else {}
    codes = []
    for title, secret in {**shown, "To watch": secrets.watch}.items():
        url = f"{request.host_url}{secret}/"
        code = segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="code")
        codes.append((title, url, code))
    return render("invite.html", codes=codes)
