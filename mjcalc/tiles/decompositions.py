"""The ways that tiles split into sets and a pair, and the tiles that would let them.

Suits don't interact, so the work is done a suit at a time and remembered by shape.
Because 16 leaves 1 when divided by 3, `shape % 3` is the number of tiles modulo 3:
0 for sets alone, 2 for sets and a pair.
"""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from mjcalc.tiles.counts import (
    FULL_SET,
    ONE,
    ONES,
    SUIT_MASKS,
    Counts,
    contains,
    counts_of,
    kinds_in,
    lowest,
    size,
    tiles_in,
)
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import HONOURS, PLAYING, TERMINALS, Tile, step

# The pairs, the pongs and the chi, each known by its lowest tile.
Decomposition: TypeAlias = tuple[tuple[Tile, ...], tuple[Tile, ...], tuple[Tile, ...]]

WONDERS = counts_of(TERMINALS + HONOURS)
_NOT_WONDERS = ~(0xF * WONDERS)
_M, _P, _S, _Z = SUIT_MASKS.values()
# The three suits wait alike, so dots and bamboo are shifted down to share the characters' answers.
_AS_CHARACTERS = ((0, _M), (36, _M), (72, _M), (0, _Z))
_STARTS_CHI = tuple(step(tile, 2) is not None for tile in PLAYING)
_NO_TILES: tuple[Decomposition, ...] = (((), (), ()),)
_CHI = 0x111
_GATES = 0x311111113


class Irregular(NamedTuple):
    """Which hands other than four sets and a pair are complete at a table."""

    wonders: bool
    seven_pairs: bool


@lru_cache(maxsize=1 << 14)
def suit_decompositions(shape: Counts) -> tuple[Decomposition, ...]:
    """Every split of one suit's tiles into sets, and a pair if two tiles are over."""
    if not shape:
        return _NO_TILES
    tile = lowest(shape)
    one, here = ONE[tile], shape >> (4 * tile)
    copies = here & 0xF
    room_for_chi = min((here >> 4) & 0xF, (here >> 8) & 0xF) if _STARTS_CHI[tile] else 0
    found = []
    # Of the lowest tile, none, two or three copies stay together. Each other copy starts a chi.
    for alike in (0, 3, 2) if shape % 3 == 2 else (0, 3):
        runs = copies - alike
        if 0 <= runs <= room_for_chi:
            pair = (tile,) if alike == 2 else ()
            pong = (tile,) if alike == 3 else ()
            for pairs, pongs, chis in suit_decompositions(shape - one * (alike + runs * _CHI)):
                found.append((pair + pairs, pong + pongs, (tile,) * runs + chis))
    return tuple(found)


def decompositions(hand: Hand) -> list[Decomposition]:
    """Every split of the concealed tiles into sets and one pair, or sets alone if there are 3n."""
    tiles, found = hand.packed, []
    for m_pair, m_pongs, m_chis in suit_decompositions(tiles & _M):
        for p_pair, p_pongs, p_chis in suit_decompositions(tiles & _P):
            for s_pair, s_pongs, s_chis in suit_decompositions(tiles & _S):
                for z_pair, z_pongs, _ in suit_decompositions(tiles & _Z):
                    if len(pairs := m_pair + p_pair + s_pair + z_pair) <= 1:
                        pongs = m_pongs + p_pongs + s_pongs + z_pongs
                        found.append((pairs, pongs, m_chis + p_chis + s_chis))
    return found


def unsplittable(hand: Hand) -> list[list[Tile]]:
    """The concealed tiles of each suit that has no decomposition."""
    shapes = (hand.packed & suit for suit in SUIT_MASKS.values())
    return [tiles_in(shape) for shape in shapes if not suit_decompositions(shape)]


def is_thirteen_wonders(hand: Hand) -> bool:
    """Whether these fourteen tiles are each 1, 9 and honour, and one of them twice."""
    return not hand.packed & _NOT_WONDERS and contains(hand.packed, WONDERS)


def is_seven_pairs(hand: Hand) -> bool:
    return hand.packed.bit_count() == 7 and not hand.packed & ~(2 * ONES)


def has_nine_gates(hand: Hand) -> bool:
    """Whether the concealed tiles of a hand of one suit hold 1112345678999."""
    first = lowest(hand.packed) if hand.packed else None
    return first is not None and first.rank == 1 and contains(hand.packed, _GATES * ONE[first])


def _parts_from(tile: Tile) -> list[tuple[Counts, Counts]]:
    """The unfinished sets whose lowest tile this is, each with the tiles that finish it."""
    one, below, above, beyond = ONE[tile], step(tile, -1), step(tile, 1), step(tile, 2)
    parts = [(2 * one, one)]
    if above is not None:
        parts.append((one + ONE[above], counts_of(t for t in (below, beyond) if t is not None)))
        if beyond is not None:
            parts.append((one + ONE[beyond], ONE[above]))
    return parts


_PARTS = tuple(map(_parts_from, PLAYING))


@lru_cache(maxsize=1 << 14)
def _suit_waits(shape: Counts) -> Counts:
    """One of each tile that would give this suit a decomposition."""
    tile = lowest(shape)
    one = ONE[tile]
    has_the_pair = shape % 3 == 1
    waits = one if has_the_pair and suit_decompositions(shape - one) else 0
    for part, finishers in _PARTS[tile]:
        if contains(shape, part) and suit_decompositions(shape - part):
            waits |= finishers
    # Or the lowest tile is in something whole, and the gap is further up.
    copies = (shape >> (4 * tile)) & 0xF
    if copies >= 3:
        waits |= _suit_waits(shape - 3 * one)
    if copies >= 2 and has_the_pair:
        waits |= _suit_waits(shape - 2 * one)
    if _STARTS_CHI[tile] and contains(shape, _CHI * one):
        waits |= _suit_waits(shape - _CHI * one)
    return waits


def _completing_tiles(tiles: Counts) -> Counts:
    """One of each tile that turns 3n+1 tiles into sets and a pair, fifth copies included."""
    uneven = []
    for shift, mask in _AS_CHARACTERS:
        shape = (tiles >> shift) & mask
        if shape % 3:
            uneven.append((shape, shift))
        elif shape and not suit_decompositions(shape):
            return 0
    found = 0
    if len(uneven) == 1:
        shape, shift = uneven[0]
        found = _suit_waits(shape) << shift
    elif len(uneven) == 2:  # Either may hold the pair, and then the other is a tile short.
        for (shape, shift), (other, _) in (uneven, uneven[::-1]):
            if suit_decompositions(other):
                found |= _suit_waits(shape) << shift
    return found


def waits(hand: Hand, irregular: Irregular) -> list[Tile]:
    """The tiles that complete thirteen. One whose four copies the player holds is no wait."""
    tiles = hand.packed
    wonders, seven_pairs = irregular
    found = _completing_tiles(tiles)
    if wonders and not tiles & _NOT_WONDERS and not hand.melds:
        found |= counts_of(t for t in kinds_in(WONDERS) if is_thirteen_wonders(hand.plus(t)))
    if seven_pairs and size(single := tiles & ONES) == 1 and is_seven_pairs(Hand(tiles + single)):
        found |= single
    # A count of 4 is the only one with its third bit set.
    return list(_kinds(found & ~((hand.packed_with_melds & FULL_SET) >> 2)))


@lru_cache(maxsize=2048)
def _kinds(waits: Counts) -> tuple[Tile, ...]:
    """Hands are many, but their waits are few."""
    return tuple(kinds_in(waits))


def fifth_copy_waits(hand: Hand) -> list[Tile]:
    """The tiles that would be waits, if the player did not hold all four."""
    return [tile for tile in kinds_in(_completing_tiles(hand.packed)) if hand.copies(tile) == 4]
