"""The tiles on which thirteen can win at this table."""

from mjcalc.rules.house import HouseRules
from mjcalc.scoring.fei import check_fei
from mjcalc.scoring.patterns import irregular_hands
from mjcalc.scoring.scorer import wins_outright
from mjcalc.tiles.decompositions import waits
from mjcalc.tiles.hand import Hand, family
from mjcalc.tiles.tile import BONUS, HONOURS, Tile

_HONOURS = family(HONOURS)


def tiles_that_win(hand: Hand, rules: HouseRules) -> list[Tile]:
    """The waits, and any tile that wins with no complete hand. A fei is not listed."""
    tiles = _waits_with_fei(hand, rules) if hand.fei else waits(hand, irregular_hands(rules))
    chances = _outright_chances(hand)
    if not chances or wins_outright(hand, rules):
        return tiles
    return sorted({*tiles, *(tile for tile in chances if wins_outright(hand.plus(tile), rules))})


def _waits_with_fei(hand: Hand, rules: HouseRules) -> list[Tile]:
    from mjcalc.tiles.shanten import distance

    check_fei(hand, rules)
    if not hand.meld_readings():
        return []
    shanten, useful = distance(hand, irregular_hands(rules))
    return [] if shanten else useful


def _outright_chances(hand: Hand) -> list[Tile]:
    """It takes three pongs of honours or eight flowers, so most hands have nothing to try."""
    chances = []
    if hand.how_many(_HONOURS) >= 8:
        chances += [tile for tile in HONOURS if hand.concealed_copies(tile) == 2]
    if len(hand.bonus) >= 7:
        chances += [tile for tile in BONUS if tile not in hand.bonus]
    return chances
