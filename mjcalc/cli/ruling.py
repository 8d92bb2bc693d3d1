"""`mjcalc ruling`."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.output import Reply
from mjcalc.common.errors import UsageError
from mjcalc.referee.rulings import Decision, claims, discards, robbing, turning_settings
from mjcalc.referee.rulings import bao as liability
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import Choice
from mjcalc.scoring.win import read_win
from mjcalc.storage.rules_source import InForce, in_force
from mjcalc.tiles.notation import read_seat, read_tile, read_tiles
from mjcalc.views.ruling import ruling_json, ruling_page

app = o.new_app(
    name="ruling",
    help="Settle a dispute about what may be done.",
    epilog=o.example("ruling swap --hold 67m --claim 5m --discard 8m"),
)

_Claim = Annotated[str, typer.Option("--claim", metavar="TILE", help="The tile being claimed.")]
_DrawnSince = Annotated[bool, typer.Option("--drawn-since", help="You have drawn since then.")]


def _reply(decide: Callable[[HouseRules], Decision], table: InForce, as_json: bool) -> Reply:
    ruling, turning = decide(table.rules), turning_settings(decide, table.rules)
    data, page = ruling_json(ruling, turning, table), ruling_page(ruling, turning, table)
    return Reply(as_json, data, page, ruling.answer)


def _one_of(given: str, option: str, *words: str) -> str:
    try:
        return Choice(*words).read(given)
    except UsageError as error:
        raise UsageError(f"{option}: {error.message}") from None


@app.command(epilog=o.example("ruling swap --hold 67m --claim 5m --discard 8m"))
def swap(
    hold: Annotated[str, typer.Option(metavar="TILES", help="The two tiles from your hand.")],
    claim: _Claim,
    discard: Annotated[str | None, typer.Option(metavar="TILE", help="What you'd throw.")] = None,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """May I throw this straight after a chi or pong?"""
    thrown = None if discard is None else read_tile(discard, "--discard")
    decide = partial(claims.swap, read_tiles(hold), read_tile(claim, "--claim"), thrown)
    return _reply(decide, in_force(rules, sets), as_json)


@app.command(epilog=o.example("ruling reclaim --discarded 5m --claim 5m"))
def reclaim(
    discarded: Annotated[str, typer.Option(metavar="TILE", help="Your last discard.")],
    claim: _Claim,
    drawn_since: _DrawnSince = False,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """May I claim a tile that I have just discarded myself?"""
    tiles = read_tile(discarded, "--discarded"), read_tile(claim, "--claim")
    return _reply(partial(claims.reclaim, *tiles, drawn_since), in_force(rules, sets), as_json)


@app.command(epilog=o.example("ruling missed --passed 5m --claim 5m --drawn-since"))
def missed(
    passed: Annotated[str, typer.Option(metavar="TILE", help="The tile that you let go.")],
    claim: _Claim,
    drawn_since: _DrawnSince = False,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """May I win or pong on a tile that I have just let pass?"""
    tiles = read_tile(passed, "--passed"), read_tile(claim, "--claim")
    return _reply(partial(claims.missed, *tiles, drawn_since), in_force(rules, sets), as_json)


@app.command(epilog=o.example("ruling rob 234567m 345p 67s 99p +8s --kong added"))
def rob(
    kong: Annotated[str, typer.Option(metavar="added|concealed", help="The kind of kong.")],
    hand: o.HandWords = None,
    seat: o.SeatName = None,
    round: o.RoundName = None,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """May this hand rob the kong of the tile marked +?"""
    concealed = _one_of(kong, "--kong", "added", "concealed") == "concealed"
    decide = partial(robbing.rob, o.hand_text(hand), concealed, read_win(seat, round))
    return _reply(decide, in_force(rules, sets), as_json)


@app.command(epilog=o.example("ruling four-winds E E E E"))
def four_winds(
    tiles: Annotated[list[str], typer.Argument(help="The four players' discards.")],
    interrupted: Annotated[
        bool, typer.Option("--interrupted", help="A claim or a kong came between.")
    ] = False,
    later: Annotated[bool, typer.Option("--later", help="Not in the first go-round.")] = False,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Is the hand redealt after these four discards?"""
    decide = partial(discards.four_winds, read_tiles(" ".join(tiles)), interrupted, later)
    return _reply(decide, in_force(rules, sets), as_json)


@app.command(epilog=o.example("ruling priority --from E S:chi W:pong N:win"))
def priority(
    calls: Annotated[
        list[str], typer.Argument(metavar="SEAT:CALL...", help="chi, pong, kong, win or wonders.")
    ],
    discarder: Annotated[
        str, typer.Option("--from", "--shooter", metavar="SEAT", help="Who threw the tile.")
    ],
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Who gets a discard that several players claim?"""
    claimed = [discards.read_claim(word) for word in " ".join(calls).replace(",", " ").split()]
    decide = partial(discards.priority, read_seat(discarder, "discarder"), claimed)
    return _reply(decide, in_force(rules, sets), as_json)


@app.command(epilog=o.example("ruling bao pong:G pong:P --discard R"))
def bao(
    discard: Annotated[str, typer.Option(metavar="TILE", help="The tile to be thrown.")],
    showing: Annotated[
        list[str] | None, typer.Argument(help="The claimant's exposed sets and bonus tiles.")
    ] = None,
    seat: o.SeatName = None,
    round: o.RoundName = None,
    fresh: Annotated[bool, typer.Option("--fresh", help="None has been discarded yet.")] = False,
    tiles_left: Annotated[
        int | None, typer.Option(min=0, max=148, metavar="N", help="Live tiles in the wall.")
    ] = None,
    claimed_for: Annotated[
        str, typer.Option("--for", metavar="win|kong", help="What a fresh tile is claimed for.")
    ] = "win",
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Would throwing this tile make me pay for everyone?"""
    if fresh and tiles_left is None:
        raise UsageError("Whether a fresh tile brings bao depends on the wall. Add --tiles-left N.")
    use = _one_of(claimed_for, "--for", *liability.FRESH_WITHIN)
    decide = partial(
        liability.bao,
        liability.read_showing(" ".join(showing or [])),
        read_tile(discard, "--discard"),
        liability.Fresh(tiles_left or 0, use) if fresh else None,
        read_win(seat, round),
    )
    return _reply(decide, in_force(rules, sets), as_json)
