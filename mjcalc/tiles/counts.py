"""A heap of tiles as one integer, with a hexadecimal digit for each kind of tile.

1123m is 0x112, read from the right: two of 1m, one of 2m, one of 3m. So heaps add and
subtract as numbers do, `&` picks out a suit, and a heap is a ready key for a cache.
No digit is ever above 4, which leaves its top bit free for the comparisons below.
Nothing outside this room sees one: the rest of mjcalc asks a `Hand`.
"""

from collections.abc import Iterable
from typing import TypeAlias

from mjcalc.tiles.tile import BONUS, BY_SUIT, PLAYING, TILES, Tile

Counts: TypeAlias = int

ONE = tuple(1 << (4 * tile) for tile in TILES)


def counts_of(tiles: Iterable[Tile]) -> Counts:
    counts = 0
    for tile in tiles:
        counts += ONE[tile]
    return counts


def mask_of(tiles: Iterable[Tile]) -> int:
    """`counts & mask_of(tiles)` keeps only those kinds of tile."""
    return 0xF * counts_of(tiles)


SUIT_MASKS = {suit: mask_of(BY_SUIT[suit]) for suit in "mpsz"}
ONES = counts_of(TILES)
TOP_BITS = 8 * ONES
FULL_SET = 4 * counts_of(PLAYING) + counts_of(BONUS)
_TWOS, _FOURS = 2 * ONES, 4 * ONES
_BELOW = tuple(one - 1 for one in ONE)


def count(counts: Counts, tile: Tile) -> int:
    return (counts >> (4 * tile)) & 0xF


def size(counts: Counts) -> int:
    return counts.bit_count() + (counts & _TWOS).bit_count() + 3 * (counts & _FOURS).bit_count()


def contains(counts: Counts, part: Counts) -> bool:
    # A digit that is too small has to borrow its own top bit.
    return (((counts | TOP_BITS) - part) & TOP_BITS) == TOP_BITS


def lowest(counts: Counts) -> Tile:
    return TILES[((counts & -counts).bit_length() - 1) // 4]


def kinds_in(counts: Counts) -> list[Tile]:
    """Each kind of tile once, in order."""
    kinds = []
    while counts:
        highest = (counts.bit_length() - 1) // 4
        kinds.append(TILES[highest])
        counts &= _BELOW[highest]
    return kinds[::-1]


def tiles_in(counts: Counts) -> list[Tile]:
    """Every copy, in order."""
    tiles = []
    for tile in kinds_in(counts):
        tiles += [tile] * ((counts >> (4 * tile)) & 0xF)
    return tiles
