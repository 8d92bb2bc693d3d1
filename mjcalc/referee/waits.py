"""What thirteen tiles are waiting for, and what each wait is worth."""

from collections.abc import Sequence
from typing import NamedTuple

from mjcalc.common.errors import AmbiguousError, NotationError
from mjcalc.payments.scored import Scored, score_win
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import irregular_hands
from mjcalc.scoring.scorer import wins_outright
from mjcalc.scoring.waits import tiles_that_win
from mjcalc.scoring.win import Win
from mjcalc.tiles.counts import FULL_SET, Counts, count, counts_of, tiles_in
from mjcalc.tiles.hand import Hand, check_copies
from mjcalc.tiles.notation import check_size, read_hand
from mjcalc.tiles.shanten import distance
from mjcalc.tiles.tile import Tile


class Wait(NamedTuple):
    tile: Tile
    left: int
    discard: Scored
    zimo: Scored


class Outlook(NamedTuple):
    hand: Hand
    shanten: int
    waits: list[Wait]
    useful: dict[Tile, int]  # The tiles that bring the hand nearer, and how many of each are left.
    already_wins: bool


def unseen_tiles(hand: Hand, seen: Sequence[Tile]) -> Counts:
    """All that could still be in the wall or in another hand."""
    known = [*tiles_in(hand.tiles), *hand.bonus, *seen]
    check_copies(known, " between the hand and --seen")
    return FULL_SET - counts_of(known)


def outlook(text: str, seen: Sequence[Tile], seats: Win, rules: HouseRules) -> Outlook:
    hand = read_hand(text)
    if hand.winning is not None and hand.size == 14:
        raise NotationError(
            f"waits takes the 13 tiles before a win. Leave out +{hand.winning.name}."
        )
    check_size(hand, 13, text, "to choose a discard, use hint." if hand.size == 14 else "")
    hand = hand._replace(winning=None)
    unseen = unseen_tiles(hand, seen)
    waits = [
        Wait(tile, count(unseen, tile), *_worth(hand, tile, seats, rules))
        for tile in tiles_that_win(hand, rules)
    ]
    shanten, useful = distance(hand, irregular_hands(rules))
    left = {tile: count(unseen, tile) for tile in useful}
    return Outlook(hand, shanten, waits, left, wins_outright(hand, rules))


def _worth(held: Hand, tile: Tile, seats: Win, rules: HouseRules) -> tuple[Scored, Scored]:
    hand = held.plus(tile)
    try:
        return score_win(hand, seats, rules), score_win(hand, seats._replace(zimo=True), rules)
    except AmbiguousError as error:
        raise AmbiguousError(f"Waiting on {tile.name}: {error.message}") from None
