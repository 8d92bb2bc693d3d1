"""The tiles on which thirteen can win at this table."""

from mjcalc.rules.house import Rules
from mjcalc.scoring.patterns import irregular_hands
from mjcalc.scoring.scorer import wins_outright
from mjcalc.tiles.counts import SUIT_MASKS, count, kinds_in
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.shapes import waits
from mjcalc.tiles.tile import Tile

_HONOURS = SUIT_MASKS["z"]
_FEWEST_BITS = 3  # It takes three kinds of honour to win outright, and each sets a bit.


def tiles_that_win(hand: Hand, rules: Rules) -> list[Tile]:
    """The waits, and any tile whose pong wins with no complete hand."""
    tiles = waits(hand, irregular_hands(rules))
    if (hand.tiles & _HONOURS).bit_count() < _FEWEST_BITS or wins_outright(hand, rules):
        return tiles
    pairs = [t for t in kinds_in(hand.concealed & _HONOURS) if count(hand.tiles, t) == 2]
    return sorted({*tiles, *(tile for tile in pairs if wins_outright(hand.plus(tile), rules))})
