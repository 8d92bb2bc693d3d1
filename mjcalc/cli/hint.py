"""`mjcalc hint`, which advises on a discard or a claim."""

from typing import Annotated

import typer

from mjcalc import UsageError, hint
from mjcalc.cli import options as o
from mjcalc.cli.command import Reply, command
from mjcalc.common.language import tr
from mjcalc.common.text import quote
from mjcalc.views.hint import hint_page


@command(
    "hint 234568m 345p 67s 99p N --seen NN",
    "hint 234m 456p 67s 39s 9p RR --offered R --from W --showing W=pong:G --tiles-left 40",
    shares=o.TABLE_OPTIONS,
)
def hint_command(
    ctx: typer.Context,
    hand: o.HandWords = None,
    seat: o.SeatName = None,
    round: o.RoundName = None,
    offered: Annotated[
        str | None, o.option("TILE", "With 13 tiles, the tile that has just been thrown.")
    ] = None,
    shooter: o.Shooter = None,
    showing: Annotated[
        list[str] | None,
        o.option("SEAT=TILES", "Another player's sets and bonus tiles. You can repeat this."),
    ] = None,
    thrown: Annotated[
        list[str] | None,
        o.option("SEAT=TILES", "Another player's discards, in order. You can repeat this."),
    ] = None,
    seen: Annotated[
        list[str] | None, o.option("TILES", "Any other face-up tiles. You can repeat this.")
    ] = None,
    tiles_left: Annotated[int | None, o.option("N", "How many live tiles the wall has.")] = None,
) -> Reply:
    """Advise which tile to throw, or whether to claim one."""
    result = o.answer(
        ctx,
        hint,
        o.hand_text(hand),
        seat=seat,
        round=round,
        seen=seen or "",
        offered=offered,
        shooter=shooter,
        showing=_tiles_by_seat(showing, "showing"),
        thrown=_tiles_by_seat(thrown, "thrown"),
        tiles_left=tiles_left,
    )
    return Reply(result, hint_page)


def _tiles_by_seat(texts: list[str] | None, parameter: str) -> dict[str, str]:
    by_seat: dict[str, str] = {}
    for text in texts or ():
        seat, _, tiles = text.rpartition("=")
        if not seat:
            message = tr(
                "Put a seat and = before the tiles in {text}, like W=123m.", text=quote(text)
            )
            raise UsageError(message, parameter=parameter)
        by_seat[seat] = f"{by_seat.get(seat, '')} {tiles}"
    return by_seat
