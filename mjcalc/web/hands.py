"""A hand from its tiles: its score, or with thirteen its waits."""

from functools import partial

from flask import Blueprint
from flask.typing import ResponseReturnValue

import mjcalc
from mjcalc.web import winning
from mjcalc.web.asking import Asking
from mjcalc.web.dialogue import at_this_table, run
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
    said |= winning.claims(ask, draft, said)
    if winner:
        said["bao"] = winning.liable(ask, winner)
    score = mjcalc.score(str(draft.hand), explain=True, **said, **ask.table)
    may_record = winner and score.win and visit().may_write
    record = may_record and link("record/win", **ask.answers | {"tai": "tiles"})
    return render("score.html", ask=ask, score=score, record=record)
