"""A short cut for concealed hands in digits and suits, such as `123m 45556p 789s 77z +7z`.

It takes a third of the time. Whatever it doesn't read, `notation` reads or refuses.
"""

import re
from functools import lru_cache

from mjcalc.tiles.counts import ONE, ONES, TOP_BITS, Counts
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import BY_SUIT, PLAYING

_RUN = re.compile("[1-9]+[mps]|[1-7]+z")
_TILES = {str(tile): tile for tile in PLAYING}
_RANKS = {str(tile.rank): ONE[tile] for tile in BY_SUIT["m"]}
_FIRST = {suit: ONE[BY_SUIT[suit][0]] for suit in "mpsz"}
_THREES = 3 * ONES


def read_standard(text: str) -> Hand | None:
    held, plus, marked = text.partition(" +")
    winning = _TILES.get(marked)
    words = held.split(" ")
    # Each word has a suit, and a space but for the last. Up to 14 tiles cannot overflow a count.
    if len(held) - 2 * len(words) >= 14 or (plus and winning is None):
        return None
    counts = sum(map(_run, words), 0 if winning is None else ONE[winning])
    # A fifth copy sets its digit's top bit once 3 is added, and an eighth does so before.
    if counts < 0 or (counts | (counts + _THREES)) & TOP_BITS:
        return None
    return Hand(counts, (), winning, (), 0)


@lru_cache(maxsize=1 << 14)
def _run(word: str) -> Counts:
    """For any other word, less than all the rest could make up for."""
    if not _RUN.fullmatch(word):
        return -TOP_BITS
    return sum(map(_RANKS.__getitem__, word[:-1])) * _FIRST[word[-1]]
