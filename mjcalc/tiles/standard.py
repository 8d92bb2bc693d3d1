"""A short cut for concealed hands in digits, suit by suit, such as `123m 45556p 789s 77z +7z`.

It takes a third of the time. Whatever it doesn't read, `notation` reads or refuses.
"""

import re
from functools import lru_cache

from mjcalc.tiles.counts import ONE, ONES, TOP_BITS, Counts
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import BY_SUIT, PLAYING

# At most fourteen of a suit, so that with the winning tile no digit of a count can overflow.
_STANDARD = re.compile(
    r"(?:([1-9]{1,14}+)m ?)?+(?:([1-9]{1,14}+)p ?)?+(?:([1-9]{1,14}+)s ?)?+(?:([1-7]{1,14}+)z ?)?+"
    r"(?:\+([1-9][mps]|[1-7]z))?"
)
_TILES = {str(tile): tile for tile in PLAYING}
_RANKS = {str(tile.rank): ONE[tile] for tile in BY_SUIT["m"]}
_THREES = 3 * ONES


def read_standard(text: str) -> Hand | None:
    found = _STANDARD.fullmatch(text)
    if not found:
        return None
    m, p, s, z, marked = found.groups("")
    counts = _ranks(m) | (_ranks(p) << 36) | (_ranks(s) << 72) | (_ranks(z) << 108)
    winning = _TILES.get(marked)
    if winning is not None:
        counts += ONE[winning]
    # A fifth copy sets its digit's top bit once 3 is added, and an eighth does so before.
    if (counts | (counts + _THREES)) & TOP_BITS:
        return None
    return Hand(counts, (), winning, (), 0)


@lru_cache(maxsize=4096)
def _ranks(digits: str) -> Counts:
    """As characters. The other suits are the same, further up."""
    return sum(map(_RANKS.__getitem__, digits))
