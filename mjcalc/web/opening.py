"""Starting a match, and the rules that it is played under."""

from functools import partial

from flask import Blueprint, redirect, request
from flask.typing import ResponseReturnValue

from mjcalc import FileError, Match, UsageError
from mjcalc.api.fronts import call, run as to_run
from mjcalc.web.asking import Asking, Choice
from mjcalc.web.board import agree_rules
from mjcalc.web.dialogue import run
from mjcalc.web.entries import names
from mjcalc.web.rendering import render
from mjcalc.web.visit import host, link, look_again, visit

pages = Blueprint("opening", __name__)


@pages.get("/rules")
def rules() -> str:
    """With a `hand`, those that it was dealt under."""
    here, number = visit(), request.args.get("hand", type=int)
    if number is None:
        position = here.status and here.status.state.position
    else:
        position = here.playing.replay(number).hands[0].position
    return render("rules.html", position=position, is_past=number is not None)


@pages.route("/new", methods=["GET", "POST"])
def new() -> ResponseReturnValue:
    visit().check_may_write()
    if visit().match and request.method == "GET" and "seen" not in request.args:
        return redirect(link(), 303)
    ask = Asking("A new match", "开局")
    return run(ask, partial(_start, ask))


def _start(ask: Asking) -> ResponseReturnValue:
    last = _last_match()
    if last:
        how = ask.choose("start", "Who is playing?", _ways_to_start(last))
    else:
        how = ask.answers["start"] = "new"  # A second tap will find that there is a last one.
    again = last.status() if last and how != "new" else None
    seated = list(again.seats.values()) if again else []
    players = names(ask, seated, list(last.status().balances) if last else [])
    agreed = agree_rules(ask, again.rules if again else host().rules, starts_a_match=True)
    if request.method == "GET":
        return redirect(ask.url(agreed=None), 303)
    carry = how == "carry"
    match = Match.new(players, rules=agreed, again=carry, carry=carry, folder=host().folder)
    try:
        match.save_as(host().file)
    except FileError:
        _check_is_the_same(match)
    return redirect(link(), 303)


def _last_match() -> Match | None:
    """A match that would follow the last one, with its unpaid balances."""
    try:
        return Match.new(again=True, carry=True, folder=host().folder)
    except FileError:
        return None


def _ways_to_start(last: Match) -> list[Choice]:
    status = last.status()
    ways = [Choice("again", "As last time", about=", ".join(status.seats.values()))]
    if any(status.balances.values()):
        ways.append(
            Choice("carry", "As last time, with the tab", about="What is unpaid carries on")
        )
    return [*ways, Choice("new", "Other players")]


def _check_is_the_same(wanted: Match) -> None:
    """A second tap finds the match that the first one started."""
    there, mine = look_again().status, wanted.status()
    if not there:
        wanted.save_as(host().file)
    elif (there.state.sheet.players, there.state.sheet.rules) != (
        mine.state.sheet.players,
        mine.rules,
    ):
        fix = to_run("To finish that one", call("Match.end"))
        raise UsageError("Another match was started meanwhile, so this one was not.", fixes=[fix])
