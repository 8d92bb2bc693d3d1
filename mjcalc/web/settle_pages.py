"""The pages for the end of an evening: settling up, finishing, the season and downloads."""

from contextlib import suppress

from flask import Blueprint, Response, redirect, request
from flask.typing import ResponseReturnValue

from mjcalc import FileError, MatchChangedError, Season, UsageError
from mjcalc.api.exports import export_text
from mjcalc.common.language import tr
from mjcalc.views.html.exports import match_history, season_histories
from mjcalc.web.dialogue import Button
from mjcalc.web.visit import check_may_write, host, link, reload_visit, render, visit

pages = Blueprint("settle", __name__)


@pages.get("/settle")
def settle() -> str:
    match = visit().match
    history = match and match_history(match.status())
    return render("settle.html", settlement=match and match.settle(), history=history)


@pages.route("/finish", methods=["GET", "POST"])
def finish() -> ResponseReturnValue:
    here, version = visit(), request.form.get("version")
    check_may_write()
    if version and here.match:
        with suppress(MatchChangedError):
            host().match.end(if_version=version)
        here = reload_visit()
    if not here.match:
        return redirect(link(), 303)
    return render("finish.html", settlement=here.match.settle()), 409 if version else 200


@pages.get("/season")
def season() -> ResponseReturnValue:
    """Show the season. The address may have `since`, `until`, and `same` with a pair to a line."""
    query = {name: request.args.get(name) or None for name in ("since", "until", "same")}
    try:
        totals = _chosen_season()
    except FileError:
        return render("standings.html", season=None)
    except UsageError as error:
        return render("standings.html", season=None, problem=error.message, query=query), 400
    offers = [
        Button(
            link("season", **query | {"same": f"{query['same'] or ''}\n{short}={player}".strip()}),
            tr("Count {short} as {player}", short=short, player=player),
        )
        for short, player in totals.similar_names
    ]
    values = {"histories": season_histories(totals), "offers": offers, "query": query}
    return render("standings.html", season=totals, **values)


def _chosen_season() -> Season:
    since, until, same = (request.args.get(name, "") for name in ("since", "until", "same"))
    return host().season(since or None, until or None, same.splitlines())


@pages.get("/evening")
def evening() -> str:
    """Show the evening as a page to print, since Chrome warns of downloads over plain HTTP."""
    match = visit().require_match()
    values = {"replay": match.replay(), "settlement": match.settle()}
    return render("keep.html", history=match_history(match.status()), **values)


@pages.get("/evening.<any(html, csv):extension>")
def download_evening(extension: str) -> Response:
    text = export_text(visit().require_match().status().state, as_csv=extension == "csv")
    return _download(text, "evening", extension)


@pages.get("/season.<any(html, csv):extension>")
def download_season(extension: str) -> Response:
    text = export_text(_chosen_season(), as_csv=extension == "csv")
    return _download(text, "season", extension)


def _download(text: str, name: str, extension: str) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="mahjong-{name}.{extension}"'}
    return Response(text, headers=headers, mimetype=f"text/{extension}")
