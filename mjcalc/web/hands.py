"""A hand from its tiles: its score, or with thirteen its waits."""

from functools import partial
from typing import Any

from flask import Blueprint
from flask.typing import ResponseReturnValue

import mjcalc
from mjcalc import Record
from mjcalc.api import following
from mjcalc.api.fronts import MANNERS
from mjcalc.web import winning
from mjcalc.web.asking import Asking, Choice, Unanswered
from mjcalc.web.dialogue import at_this_table, run
from mjcalc.web.entries import as_it_was_asked
from mjcalc.web.picker import pick_hand
from mjcalc.web.rendering import render
from mjcalc.web.visit import link, visit

pages = Blueprint("hands", __name__)


@pages.get("/hand")
def hand() -> ResponseReturnValue:
    ask = at_this_table("A hand", "牌")
    return run(ask, partial(_answer, ask))


def _answer(ask: Asking) -> str:
    draft = pick_hand(ask, "Tap the tiles", "win or waits")
    said = winning.winds(ask, "Whose hand is it?")
    if not draft.can_be_scored:
        waits = mjcalc.waits(str(draft.hand), **said, **ask.table)
        return render("waits.html", ask=ask, waits=waits)
    winner = said["seat"] if ask.match else None
    said |= winning.how_won(ask, winner)
    recorded = _just_recorded(ask, said)
    if recorded:
        ask.turn_to(following.just_before(visit().playing, recorded.number))
    said |= winning.claims(ask, draft, said)
    if winner:
        said["bao"] = winning.liable(ask, winner)
    score = mjcalc.score(str(draft.hand), explain=True, **said, **ask.table)
    may_record = winner and (score.win or recorded) and visit().may_write
    entered = {"tai": "tiles", "which": None, "instead_of": recorded and recorded.number}
    record = may_record and link("record/win", **ask.answers | entered)
    return render("score.html", ask=ask, score=score, record=record, recorded=recorded)


def _just_recorded(ask: Asking, said: dict[str, Any]) -> Record | None:
    """The last win, if that is what is being checked. The seats may have moved on since."""
    last = following.last_win(ask.match) if ask.match else None
    if not (last and ask.status):
        return None
    entry = last.as_json()
    if (entry["player"], entry["shooter"]) != (said["seat"], said.get("shooter")):
        return None
    old = Choice(str(last.number), "The hand just recorded", about=last.text)
    new = Choice("new", "A new one", about=f"Hand {ask.status.hand}, which is being played")
    question = "The hand just recorded, or a new one?"
    try:
        return last if ask.choose("which", question, [old, new]) == old.value else None
    except Unanswered as unanswered:
        claims = _claims_of(last)
        unanswered.values["buttons"] = [
            old.button(ask.url(which=old.value, **claims), chosen=False),
            new.button(ask.url(which=new.value, **dict.fromkeys(claims)), chosen=False),
        ]
        raise


def _claims_of(win: Record) -> dict[str, Any]:
    """What was said of it that its tiles cannot show, so that a correction doesn't lose it."""
    _, answers = as_it_was_asked(win) or ("", {})
    return {
        name: value
        for name, value in answers.items()
        if value and (name in ("bao", *MANNERS) or name.startswith(winning.EXTRA))
    }
