"""`mjcalc score`, which scores one hand or a batch."""

from typing import Annotated

import typer

from mjcalc import UsageError, score
from mjcalc.cli import options as o
from mjcalc.cli.command import Reply, command
from mjcalc.common.language import tr
from mjcalc.views.score import score_page


@command(
    "score 222555m 8899m pong:R +8m cat --seat S --round E --from W",
    shares=(*o.TABLE_OPTIONS, *o.MANNER_FLAGS),
)
def score_command(
    ctx: typer.Context,
    hand: o.HandWords = None,
    seat: o.SeatName = None,
    round: o.RoundName = None,
    shooter: o.Shooter = None,
    zimo: o.Zimo = False,
    bao: o.Bao = None,
    extra: o.Extra = None,
    explain: o.Explain = False,
    batch: Annotated[
        str | None, o.option("FILE", "Score each line of a JSON Lines file. Use - for stdin.")
    ] = None,
) -> Reply | int:
    """Score a hand, and say who pays."""
    keywords = {**ctx.params, "extra": extra or (), **o.chosen_manners(ctx)}
    del keywords["hand"], keywords["batch"]
    if batch is None:
        result = o.answer(ctx, score, o.hand_text(hand), **keywords)
        return Reply(result, score_page, result.win)
    if hand:
        raise UsageError(tr("Give a hand or --batch, not both."))
    from mjcalc.cli.batch import run_batch  # One hand starts faster without it.

    return run_batch(ctx, batch, keywords)
