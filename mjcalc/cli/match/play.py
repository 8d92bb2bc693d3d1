"""The match commands for what happens in a hand."""

from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.match.shared import MatchFile, recorded
from mjcalc.cli.output import Reply
from mjcalc.cli.score import with_explanation
from mjcalc.common.errors import UsageError
from mjcalc.match import play
from mjcalc.match.entries import Draw
from mjcalc.match.state import State
from mjcalc.payments.payout import Priced
from mjcalc.storage.match_file.store import ledger, match_path
from mjcalc.views.match.status import status_json, table_of
from mjcalc.views.page import GAP, Json, Page, Text
from mjcalc.views.payout import payout_json, payout_page
from mjcalc.views.score import breakdown, score_json, score_page, scored_hand

app = o.new_app()

_Player = Annotated[str, typer.Argument(metavar="PLAYER", help="A name, or the start of one.")]
_From = Annotated[
    str | None, typer.Option("--from", "--shooter", metavar="PLAYER", help="Who threw the tile.")
]


@app.command(
    cls=o.WithManner, epilog=o.example("match win Ben 222555m 8899m pong:R +8m cat --from Cai")
)
def win(
    ctx: typer.Context,
    player: _Player,
    hand: o.HandWords = None,
    tai: Annotated[
        str | None,
        typer.Option(metavar="N", help="In place of tiles: a number, limit or thirteen-wonders."),
    ] = None,
    shooter: _From = None,
    zimo: o.Zimo = False,
    bao: Annotated[
        str | None, typer.Option(metavar="PLAYER", help="Who is liable for all three.")
    ] = None,
    explain: o.Explain = False,
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Score a win, and record it."""
    if explain and not hand:
        raise UsageError("--explain needs the hand's tiles.")
    tiles = " ".join(hand) if hand else None
    call = play.Call(player, tiles, tai, shooter, zimo, bao, o.manner_of(ctx))
    with ledger(match_path(file)) as book:
        judged = play.judge(call, book.state)
        after = book.add(judged.entry) if judged.entry else None
    reply = _win_reply(judged, book.state, after, as_json)
    if explain and not isinstance(judged.outcome, Priced):
        return with_explanation(reply, judged.outcome, judged.said)
    return reply


def _win_reply(judged: play.Judged, before: State, after: State | None, as_json: bool) -> Reply:
    said, outcome, entry = judged
    table = table_of(before.position)
    details: Page = []
    if isinstance(outcome, Priced):
        data, page = payout_json(outcome, table), payout_page(outcome, said, table)
    else:
        data, page = score_json(outcome, table), score_page(outcome, table)
        details = [GAP, scored_hand(outcome), GAP, breakdown(outcome)]
    verdict: Json = {key: data[key] for key in ("win", "reason", "tai", "raw_tai", "total")}
    verdict["score"] = data
    if not (after and entry):
        advice = "Nothing was recorded. If the win was called, see 'mjcalc match false-win'."
        data = {**verdict, "entry": None, **status_json(before)}
        assert said.seat
        headline = Text(f"No win for {before.position.seats[said.seat]}", "bad")
        return Reply(as_json, data, [headline, *page[1:], GAP, Text(advice, "note")], yes=False)
    remarks = [*verdict["score"]["notes"], *play.robbed_kong_notes(entry, before)]
    reply = recorded(after, as_json, [*details, GAP, Text(outcome.bill.why)], remarks)
    return reply._replace(data=verdict | reply.data)


@app.command(epilog=o.example("match collect Ann concealed-kong"))
def collect(
    player: _Player,
    what: Annotated[
        str,
        typer.Argument(
            metavar="WHAT", help="kong, concealed-kong, bite, flower-pair or bonus-set."
        ),
    ],
    feeder: _From = None,
    from_deal: o.FromDeal = False,
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Record an instant payment."""
    with ledger(match_path(file)) as book:
        entry, payout = play.collect(book.state, player, what, feeder, from_deal)
        return recorded(book.add(entry), as_json, [Text(payout.bill.why)], payout.notes)


@app.command(epilog=o.example("match false-win Dev"))
def false_win(player: _Player, file: MatchFile = None, as_json: o.AsJson = False) -> Reply:
    """Record a false win, which ends the hand."""
    with ledger(match_path(file)) as book:
        return recorded(book.add(play.false_win(book.state, player)), as_json)


@app.command(epilog=o.example("match transfer Ann Ben 12 --note supper"))
def transfer(
    payer: Annotated[str, typer.Argument(metavar="PAYER", help="Whose balance goes down.")],
    payee: Annotated[str, typer.Argument(metavar="PAYEE", help="Whose balance goes up.")],
    amount: Annotated[str, typer.Argument(metavar="AMOUNT", help="Like 12 or 0.50.")],
    note: Annotated[str, typer.Option(metavar="TEXT", help="What it is for.")] = "",
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Charge anything else that the table agrees on."""
    with ledger(match_path(file)) as book:
        return recorded(book.add(play.transfer(book.state, payer, payee, amount, note)), as_json)


@app.command(epilog=o.example("match draw"))
def draw(
    kong: Annotated[
        bool, typer.Option("--kong", help="Someone made a kong that wasn't collected for.")
    ] = False,
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """End the hand with no winner."""
    with ledger(match_path(file)) as book:
        return recorded(book.add(Draw(kong=kong)), as_json)


@app.command(epilog=o.example("match redeal"))
def redeal(file: MatchFile = None, as_json: o.AsJson = False) -> Reply:
    """Redeal after four winds. Instant payments stand."""
    with ledger(match_path(file)) as book:
        return recorded(book.add(play.redeal(book.state)), as_json)
