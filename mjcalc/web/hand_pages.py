"""The page that scores a picked hand, shows its waits, or advises on it."""

from contextlib import suppress
from functools import partial
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

import mjcalc
from mjcalc import AddParameter, AmbiguousError, Score, WinRequest
from mjcalc.common.language import N_, tr
from mjcalc.referee.hand_builder import WHOLE_HAND
from mjcalc.tiles.hand import Hand
from mjcalc.web import win_questions
from mjcalc.web.dialogue import (
    Button,
    Choice,
    Dialogue,
    name_choices,
    redirect_to_hand,
    wind_choices,
)
from mjcalc.web.picker import pick_hand
from mjcalc.web.visit import link, render, visit

pages = Blueprint("hand", __name__)

_NOT_WON = Choice("not_won", N_("Not won yet. What should I throw?"))
# Each value is a number of live tiles.
_WALLS = [
    Choice("70", N_("Just begun")),
    Choice("40", N_("About halfway")),
    Choice("12", N_("Nearly over")),
]


@pages.get("/hand")
def hand() -> ResponseReturnValue:
    """Score a hand. If `which` is the number of a recorded win, score it in that win's hand."""
    number = request.args.get("which", type=int) if visit().match else None
    if redirection := redirect_to_hand(number and visit().record(number).hand):
        return redirection
    ask = Dialogue(tr("A hand"), "牌", visit().match)
    ask.offer_three_players()
    return ask.run(partial(_score_or_waits, ask))


def _score_or_waits(ask: Dialogue) -> str:
    ask.choose_hand()
    builder = pick_hand(ask, tr("Tap the tiles"), "win or waits")
    facts = win_questions.ask_seat(ask, tr("Whose hand is it?"))
    ask.offer_hands()
    if not builder.can_be_scored:
        if ask.offer_switch("claim", tr("Should I claim a tile?"), heading=tr("Advice")):
            return _advice_page(ask, builder.hand, facts | _ask_offered_tile(ask, facts))
        waits = mjcalc.waits(str(builder.hand), **facts, **ask.table)
        return render("waits.html", ask=ask, waits=waits)
    winner = facts["seat"] if ask.match else None
    can_discard = builder.size == WHOLE_HAND and bool(builder.hand.concealed_kinds)
    seats = dict(facts)
    if not (
        how := win_questions.ask_how_won(
            ask, winner, *([_NOT_WON.translated()] if can_discard else [])
        )
    ):
        return _advice_page(ask, builder.hand, seats)
    facts |= how
    win_questions.check_winning_tile(ask, builder.hand, zimo=facts.get("zimo", False))
    if winner:
        win_questions.check_which_hand(ask, winner, facts.get("shooter"))
    facts |= win_questions.offer_claims(ask, builder.hand, facts)
    facts |= win_questions.ask_shooter_if_needed(ask, builder.hand, facts)
    if winner:
        facts["bao"] = win_questions.offer_bao(ask, winner)
    score = mjcalc.score(str(builder.hand), explain=True, **facts, **ask.table)
    notes = [note for note in score.notes if not _asks_how_it_was_won(note)]
    record = _record_button(ask, winner, score)
    hint = None
    if can_discard and not score.win:
        with suppress(AmbiguousError):  # The score is shown without one more question.
            hint = mjcalc.hint(str(builder.hand), **seats, **ask.table)
    return render("score.html", ask=ask, score=score, notes=notes, record=record, hint=hint)


def _ask_offered_tile(ask: Dialogue, facts: dict[str, Any]) -> dict[str, Any]:
    """Return the tile that has just been thrown, and who threw it."""
    tile = ask.choose_tile("offered", tr("Which tile was thrown?"), tr("Thrown"))
    choices = name_choices(ask.seats.values()) if ask.match else wind_choices(ask.seats)
    others = [choice for choice in choices if choice.value != facts.get("seat")]
    shooter = ask.choose("thrower", tr("Who threw it?"), others, N_("from {answer}"))
    return {"offered": str(tile), "shooter": shooter}


def _advice_page(ask: Dialogue, hand: Hand, facts: dict[str, Any]) -> str:
    tiles_left = ask.offer("wall", tr("How far has the hand gone?"), map(Choice.translated, _WALLS))
    if not ask.match:
        seats = (seat for seat in ask.seats if seat != facts.get("shooter"))
        ask.offer("seat", tr("Your seat"), wind_choices(seats))
        ask.offer("round", tr("The round"), wind_choices())
    left = int(tiles_left) if tiles_left else None
    hint = mjcalc.hint(str(hand), tiles_left=left, **facts, **ask.table)
    return render("advice.html", ask=ask, hint=hint)


def _asks_how_it_was_won(note: str) -> bool:
    """Return whether a note asks for the shooter. The player has already said how it was won."""
    fixes = getattr(note, "fixes", ())
    return any(isinstance(fix, AddParameter) and "shooter" in fix.parameters for fix in fixes)


def _record_button(ask: Dialogue, winner: str | None, score: Score) -> Button | None:
    if not (winner and visit().may_write):
        return None
    answers: dict[str, Any] = ask.answers | {"tai": "tiles", "back": ask.return_path}
    if not (ending := ask.ended_by):
        return Button(link("record/win", **answers), tr("Enter this win")) if score.win else None
    recorded = ending.request
    if not (score.win or (isinstance(recorded, WinRequest) and recorded.player == winner)):
        return None
    answers |= {"instead_of": ending.number, "seen": visit().version}
    return Button(link("record/win", **answers), tr("Correct hand {hand}", hand=ending.hand))
