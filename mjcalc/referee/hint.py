"""Which of fourteen tiles to discard."""

from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from mjcalc.referee.waits import unseen_tiles
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import irregular_hands
from mjcalc.scoring.scorer import best_verdict, complete_decompositions, wins_outright
from mjcalc.scoring.unknowns import Case, same_in_every_case, seatings
from mjcalc.scoring.waits import tiles_that_win
from mjcalc.scoring.win import Win
from mjcalc.tiles.counts import Counts, count, kinds_in
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import check_size, read_hand
from mjcalc.tiles.shanten import distance
from mjcalc.tiles.tile import Tile, step


class Discard(NamedTuple):
    tile: Tile
    shanten: int
    helped_by: tuple[Tile, ...]
    useful: int  # Unseen copies of those.
    danger: int
    reaches_minimum: bool | None = None  # None if not ready, or if it depends on the seat.


class Hint(NamedTuple):
    hand: Hand
    discards: list[Discard]  # Best first.
    leans_safe: bool
    complete: bool


def hint(text: str, seen: Sequence[Tile], seats: Win, rules: HouseRules) -> Hint:
    hand = read_hand(text)
    check_size(hand, 14, text, "to see what it waits on, use waits." if hand.size == 13 else "")
    unseen = unseen_tiles(hand, seen)
    discards = [_discard(hand, tile, unseen, rules) for tile in kinds_in(hand.concealed)]
    ready = {d.tile: _winning_hands(hand, d.tile, unseen, rules) for d in discards if not d.shanten}
    reaching = {
        case: {tile for tile, hands in ready.items() if _reaches_minimum(hands, case, rules)}
        for case in seatings(seats)
    }
    order = same_in_every_case(
        {case: _ranked(discards, tiles, rules) for case, tiles in reaching.items()},
        lambda order: "throw " + ", then ".join(d.tile.name for d in order if d.tile in ready),
        "The best discard",
    )
    ranked = []
    for discard in order:
        answers = {discard.tile in tiles for tiles in reaching.values()}
        known = discard.tile in ready and len(answers) == 1
        ranked.append(discard._replace(reaches_minimum=answers.pop() if known else None))
    complete = bool(complete_decompositions(hand, seats, rules)) or wins_outright(hand, rules)
    return Hint(hand, ranked, rules.shooter_pays, complete)


def _ranked(discards: list[Discard], reaching: set[Tile], rules: HouseRules) -> tuple[Discard, ...]:
    def rank(discard: Discard) -> tuple[int, ...]:
        speed, safety = -discard.useful, discard.danger
        then = (safety, speed) if rules.shooter_pays else (speed, safety)
        return discard.shanten, discard.tile not in reaching, *then

    return tuple(sorted(discards, key=rank))


def _discard(hand: Hand, tile: Tile, unseen: Counts, rules: HouseRules) -> Discard:
    shanten, helped_by = distance(hand.minus(tile), irregular_hands(rules))
    useful = sum(count(unseen, helper) for helper in helped_by)
    return Discard(tile, shanten, tuple(helped_by), useful, danger(tile, unseen))


def _winning_hands(hand: Hand, thrown: Tile, unseen: Counts, rules: HouseRules) -> list[Hand]:
    kept = hand.minus(thrown)
    return [kept.plus(tile) for tile in tiles_that_win(kept, rules) if count(unseen, tile)]


def _reaches_minimum(hands: list[Hand], case: Case, rules: HouseRules) -> bool:
    """Zi Mo is the test, since it gives a hand its best chance of tai."""
    win = Win(case.seat, case.round, zimo=True)
    return any(best_verdict(hand, win, rules).reason is None for hand in hands)


def danger(tile: Tile, unseen: Counts) -> int:
    """The number of ways in which unseen tiles make a pair, a pong or a chi with this one."""
    copies = count(unseen, tile)
    ways = copies + comb(copies, 2)
    for steps in ((-2, -1), (-1, 1), (1, 2)):
        first, second = (step(tile, by) for by in steps)
        if first is not None and second is not None:
            ways += count(unseen, first) * count(unseen, second)
    return ways
