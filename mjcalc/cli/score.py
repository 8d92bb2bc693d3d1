"""`mjcalc score`."""

from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.output import Reply
from mjcalc.common.errors import UsageError
from mjcalc.payments.scored import Scored, score_text
from mjcalc.scoring.win import Win, read_win
from mjcalc.storage.rules_source import in_force
from mjcalc.views.score import score_json, score_page

app = o.new_app()


@app.command(
    cls=o.WithManner,
    epilog=o.example("score 222555m 8899m pong:R +8m cat --seat S --round E --from W"),
)
def score(
    ctx: typer.Context,
    hand: o.HandWords = None,
    seat: o.SeatName = None,
    round: o.RoundName = None,
    shooter: o.Shooter = None,
    zimo: o.Zimo = False,
    bao: o.Bao = None,
    explain: o.Explain = False,
    batch: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Score JSON Lines from a file, or from - for stdin."),
    ] = None,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply | int:
    """Score a hand, and say who pays."""
    table = in_force(rules, sets)
    win = read_win(seat, round, shooter, zimo, bao, **o.manner_of(ctx))
    if batch is not None:
        if hand:
            raise UsageError("Give a hand or --batch, not both.")
        from mjcalc.cli.batch import run_batch

        return run_batch(batch, win, table, explain=explain)

    result = score_text(o.hand_text(hand), win, table.rules)
    reply = Reply(as_json, score_json(result, table), score_page(result, table), result.win)
    return with_explanation(reply, result, win) if explain else reply


def with_explanation(reply: Reply, result: Scored, said: Win) -> Reply:
    from mjcalc.referee.explanation import explanation
    from mjcalc.views.explain import explain_json, explain_page

    more = explanation(result, said)
    return reply._replace(
        data=reply.data | explain_json(more), page=reply.page + explain_page(more)
    )
