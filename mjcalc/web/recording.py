"""Previewing an entry, and recording it once.

A confirmation carries the version of the match that was previewed, and counts only while the match
is still at it. That is all it takes to tell a double tap, a retry or a second scorer, and it holds
across a restart.
"""

from functools import partial

from flask import Blueprint, abort, redirect, request
from flask.typing import ResponseReturnValue

from mjcalc import Match, MjcalcError, Record, Recorded
from mjcalc.api import following
from mjcalc.web.asking import YES, Unanswered
from mjcalc.web.dialogue import run
from mjcalc.web.entries import KINDS, Entering, Kind, Make
from mjcalc.web.rendering import render
from mjcalc.web.visit import host, link, look_again, visit

pages = Blueprint("recording", __name__)

_UNLISTED = ("undo", "remove", "restore")  # An entry's own page offers these.


@pages.get("/record")
def menu() -> str:
    visit().check_may_write()
    place = {name: request.args[name] for name in ("instead_of", "before") if name in request.args}
    kinds = {
        name: kind
        for name, kind in KINDS.items()
        if (kind.has_a_place if place else name not in ("win", "bite", "kong", *_UNLISTED))
    }
    return render("menu.html", kinds=kinds, place=place, entries=visit().playing.status().entries)


@pages.route("/record/<name>", methods=["GET", "POST"])
def record(name: str) -> ResponseReturnValue:
    kind = KINDS.get(name) or abort(404)
    visit().check_may_write()
    if request.method == "POST" and visit().match:
        with host().match.locked():
            if answer := _confirmed(kind, look_again().version == request.form.get("version")):
                return answer
    ask = _asking(kind, visit().playing)
    return run(ask, partial(_preview, ask, kind))


def _asking(kind: Kind, match: Match) -> Entering:
    return Entering(kind.title, kind.chinese, match, has_a_place=kind.has_a_place)


def _placed(ask: Entering, kind: Kind) -> Make:
    make = partial(kind.dialogue(ask), **ask.place)
    is_correction = "yes" in make.keywords
    return partial(make, keep_deal=True) if is_correction and ask.given("keep_deal") else make


def _confirmed(kind: Kind, is_current: bool) -> ResponseReturnValue | None:
    """None if it has to be previewed again."""
    match, version = visit().playing, request.form.get("version", "")
    if is_current:
        ask = _asking(kind, match)
        return run(ask, partial(_record, ask, kind))
    if twin := _made_since(kind, version):
        return _with_receipt(kind, twin.number, already=YES)
    if visit().seen == visit().version:
        visit().seen = version  # The address did not say when the player began.
    return None


def _made_since(kind: Kind, version: str) -> Record | None:
    def make(then: Match) -> Recorded:
        return _placed(_asking(kind, then), kind)(then)

    try:
        return following.made_since(visit().playing, version, make)
    except Unanswered:
        return None


def _record(ask: Entering, kind: Kind) -> ResponseReturnValue:
    recorded = _placed(ask, kind)(host().match)
    return _with_receipt(kind, recorded.entries if recorded.entry else None)


def _with_receipt(kind: Kind, made: int | None, already: str | None = None) -> ResponseReturnValue:
    return redirect(link(kind.then, made=made, of=visit().version, already=already), 303)


def _preview(ask: Entering, kind: Kind) -> ResponseReturnValue:
    here = visit()
    status = 409 if request.method == "POST" else 200
    twin = _made_since(kind, here.seen)
    try:
        preview = _placed(ask, kind)(here.playing.copy())
    except MjcalcError:
        if not twin:
            raise
        return _with_receipt(kind, twin.number, already=YES)
    if preview.is_correction and (preview.later or ask.given("keep_deal")):
        ask.flag("keep_deal", "Leave them seated and paid as they were played", "", "Later hands")
    twin = twin or following.made_moments_ago(preview)
    return render("preview.html", ask=ask, preview=preview, twin=twin), status
