"""A short cut for concealed hands in digits and suits, such as `123m 45556p 789s 77z +7z`.

It takes a third of the time. Whatever it doesn't read, `notation` reads or refuses.
"""

import re

from mjcalc.tiles.counts import ONE, ONES, TOP_BITS
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import BY_SUIT, PLAYING

_STANDARD = re.compile(r"(?:[1-9]++[mps] ?|[1-7]++z ?)++(?:\+([1-9][mps]|[1-7]z))?")
_TILES = {str(tile): tile for tile in PLAYING}
_RANKS = {suit: {str(tile.rank): ONE[tile] for tile in BY_SUIT[suit]} for suit in "mpsz"}
_THREES = 3 * ONES


def read_standard(text: str) -> Hand | None:
    found = _STANDARD.fullmatch(text)
    if not found:
        return None
    counts = tiles = 0
    for char in text[::-1]:  # Backwards, so that a suit comes before its digits.
        if char > "9":
            ranks = _RANKS[char]
        elif char > "0":
            counts += ranks[char]
            tiles += 1
    # A fifth copy sets its digit's top bit once 3 is added, and an eighth does so before.
    if tiles > 14 or (counts | (counts + _THREES)) & TOP_BITS:
        return None
    return Hand(counts, (), _TILES.get(found[1]), (), 0)
