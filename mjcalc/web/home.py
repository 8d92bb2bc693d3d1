"""Going home: the settle-up, the pages to keep, and the season."""

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from mjcalc import FileError
from mjcalc.views.match.season_webpage import histories, write_season_html
from mjcalc.views.match.webpage import history_of, write_html
from mjcalc.web.rendering import render
from mjcalc.web.visit import host, link, look_again, visit

pages = Blueprint("home", __name__)


@pages.get("/settle")
def settle() -> str:
    match = visit().match
    history = match and history_of(match.status())
    return render("settle.html", settlement=match and match.settle(), history=history)


@pages.route("/finish", methods=["GET", "POST"])
def finish() -> ResponseReturnValue:
    here, version = visit(), request.form.get("version")
    here.check_may_write()
    if version and here.match:
        with host().match.locked():
            here = look_again()
            if version == here.version:
                host().match.end()
                return redirect(link(), 303)
            here.seen = version
    if not here.match:
        return redirect(link(), 303)
    return render("finish.html", settlement=here.match.settle()), 409 if version else 200


@pages.get("/season")
def season() -> str:
    try:
        found = host().season()
    except FileError:
        return render("standings.html", season=None)
    return render("standings.html", season=found, histories=histories(found))


@pages.get("/evening.html")
def evening_to_keep() -> Response:
    match = visit().playing
    return _download(write_html(match.replay(), match.settle()), "mahjong-evening.html")


@pages.get("/season.html")
def season_to_keep() -> Response:
    return _download(write_season_html(host().season()), "mahjong-season.html")


def _download(page: str, name: str) -> Response:
    return Response(page, headers={"Content-Disposition": f'attachment; filename="{name}"'})
