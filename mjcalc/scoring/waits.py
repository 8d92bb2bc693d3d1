"""The tiles on which thirteen can win at this table."""

from mjcalc.rules.house import Rules
from mjcalc.scoring.patterns import irregular_hands
from mjcalc.scoring.scorer import wins_outright
from mjcalc.tiles.counts import SUIT_MASKS, count
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.shapes import waits
from mjcalc.tiles.tile import BONUS, HONOURS, Tile

_HONOURS = SUIT_MASKS["z"]


def tiles_that_win(hand: Hand, rules: Rules) -> list[Tile]:
    """The waits, and any tile that wins with no complete hand."""
    tiles = waits(hand, irregular_hands(rules))
    # That takes three kinds of honour, each of which sets a bit, or seven flowers.
    too_few = (hand.tiles & _HONOURS).bit_count() < 3 and len(hand.bonus) < 7
    if too_few or wins_outright(hand, rules):
        return tiles
    chances = [tile for tile in HONOURS if count(hand.concealed, tile) == 2]
    chances += [tile for tile in BONUS if tile not in hand.bonus]
    return sorted({*tiles, *(tile for tile in chances if wins_outright(hand.plus(tile), rules))})
