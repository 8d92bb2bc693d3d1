"""Shanten: how many tiles a hand is from ready, and which tiles bring it nearer.

The measure is exact. It comes from the fewest tiles missing from any complete hand that four copies
of each tile can build, counting those in the player's melds. Each concealed fei replaces one.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from mjcalc.common.errors import ImpossibleError
from mjcalc.common.language import tr
from mjcalc.tiles.counts import ONE, Counts, count, counts_of, kinds_in
from mjcalc.tiles.decompositions import WONDERS_TILES, IrregularHands
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import BY_SUIT, PLAYING, Tile

# How many tiles a hand lacks to be complete, and one of each tile that would lower that number.
Gap: TypeAlias = tuple[int, Counts]

_IMPOSSIBLE: Gap = (99, 0)
# The pongs and pairs that one kind of tile can make. The last two need more than four copies.
_PONGS_AND_PAIRS = ((0, 0), (1, 0), (0, 1), (1, 1), (2, 0))


class Distance(NamedTuple):
    """How far a hand is from ready, and the tiles that would bring it nearer."""

    shanten: int  # 0 is ready, and -1 is complete.
    useful: list[Tile]


def distance(hand: Hand, irregular: IrregularHands, copies: int = 4) -> Distance:
    """Return the hand's shanten and its useful tiles.

    With `copies` above 4, the fei that the hand holds may stand for further copies of a tile.
    """
    if not (readings := hand.meld_readings(copies)):
        raise ImpossibleError(
            tr(
                "The fei in these melds stand for a fifth copy of a tile, so this hand cannot win. "
                "Tables differ on this (fei_as_fifth_copy)."
            ),
            parameter="hand",
        )
    copies = min(copies, 4 + hand.fei)
    gaps = [_gap_to_sets(real, copies) for real in readings]
    if irregular.wonders and not hand.melds:
        gaps.append(_gap_to_wonders(hand.packed))
    if irregular.seven_pairs and not hand.melds:
        gaps.append(_gap_to_seven_pairs(hand.packed))
    missing, useful = _nearest(gaps)
    drawable = [tile for tile in kinds_in(useful) if copies == 4 or hand.copies(tile) < 4]
    return Distance(missing - hand.loose_fei - 1, drawable)


def _nearest(gaps: Iterable[Gap]) -> Gap:
    """Return the smallest gap, with the useful tiles of every gap that ties for it."""
    fewest, useful = _IMPOSSIBLE
    for missing, tiles in gaps:
        if missing < fewest:
            fewest, useful = missing, tiles
        elif missing == fewest:
            useful |= tiles
    return fewest, useful


def _gap_to_sets(hand: Hand, copies: int) -> Gap:
    """Return the gap to four sets and a pair, trying every way to share them among the suits."""
    wanted = 4 - len(hand.melds)
    melded = hand.packed_with_melds - hand.packed
    shares = [(sets, pairs) for sets in range(wanted + 1) for pairs in (0, 1)]
    best = {(0, 0): (0, 0)}
    for suit in "mpsz":
        first, ranks = BY_SUIT[suit][0], len(BY_SUIT[suit])
        held, in_melds = ((counts >> (4 * first)) % 16**ranks for counts in (hand.packed, melded))
        suit_gaps = {
            share: _suit_gap(held, in_melds, ranks, suit != "z", copies, *share, 0, 0)
            for share in shares
        }
        best = {
            (sets, pairs): _nearest(
                (missing + gap[0], useful | (gap[1] << (4 * first)))
                for (sets_so_far, pairs_so_far), (missing, useful) in best.items()
                if (gap := suit_gaps.get((sets - sets_so_far, pairs - pairs_so_far)))
            )
            for sets, pairs in shares
        }
    return best[wanted, 1]


@lru_cache(maxsize=1 << 16)
def _suit_gap(
    held: Counts,
    in_melds: Counts,
    ranks: int,
    allows_chi: bool,
    copies: int,
    sets: int,
    pairs: int,
    owed_here: int,
    owed_next: int,
) -> Gap:
    """Return the gap to building `sets` and `pairs` from a suit's last `ranks` ranks.

    Chi begun lower down still need `owed_here` of the first rank and `owed_next` of the second.
    """
    if not (sets or pairs or owed_here):
        return 0, 0
    if not ranks:
        return _IMPOSSIBLE
    gaps = []
    # Three identical chi use the same tiles as three pongs, so two are enough.
    for chis in range(min(sets, 2) + 1 if allows_chi and ranks >= 3 else 1):
        for pong, pair in _PONGS_AND_PAIRS[: 3 if copies == 4 else None]:
            used = owed_here + chis + 3 * pong + 2 * pair
            if used + (in_melds & 0xF) <= copies and chis + pong <= sets and pair <= pairs:
                left = (copies, sets - chis - pong, pairs - pair, owed_next + chis, chis)
                missing, useful = _suit_gap(held >> 4, in_melds >> 4, ranks - 1, allows_chi, *left)
                short = max(used - (held & 0xF), 0)
                gaps.append((missing + short, (useful << 4) | (short > 0)))
    return _nearest(gaps)


def _gap_to_wonders(tiles: Counts) -> Gap:
    def gap_with_pair(pair: Tile) -> Gap:
        short = {t: 1 + (t == pair) - count(tiles, t) for t in kinds_in(WONDERS_TILES)}
        return sum(n for n in short.values() if n > 0), counts_of(t for t in short if short[t] > 0)

    return _nearest(map(gap_with_pair, kinds_in(WONDERS_TILES)))


def _gap_to_seven_pairs(tiles: Counts) -> Gap:
    short = {tile: max(2 - count(tiles, tile), 0) for tile in PLAYING}
    cheapest = sorted(short.values())[:7]
    return sum(cheapest), sum(ONE[tile] for tile in PLAYING if 0 < short[tile] <= cheapest[-1])
