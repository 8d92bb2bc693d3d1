"""A hand as it lies on the table, and each tile's name for a screen reader."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mjcalc.payments.scored import Scored
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import BY_SUIT, DRAGONS, SUIT_NAMES, WINDS, Tile
from mjcalc.views.common import grouped

_BONUS_NAMES = {"f": "flower", "j": "season"}
_WRITTEN = re.compile(r"\b([1-9]{1,14}(?=[mps])|[1-4]{1,4}(?=[fj]))([mpsfj])\b")
_ONES_AND_NINES = re.compile(r"\b(?:all|only|are) 1s(?:,| and) 9s")  # Plurals, and not bamboo.


class Laid(NamedTuple):
    """Tiles that lie side by side."""

    tiles: Sequence[Tile]
    winning: int | None = None  # Which of them won the hand.
    caption: str = ""


def say_tile(tile: Tile) -> str:
    if tile in WINDS or tile in DRAGONS:
        return f"{tile.name} {'wind' if tile in WINDS else 'dragon'}"
    if tile.suit in _BONUS_NAMES:
        return f"{_BONUS_NAMES[tile.suit]} {tile.rank}"
    return f"{tile.rank} {SUIT_NAMES[tile.suit]}" if tile.suit in SUIT_NAMES else tile.name


def words_and_tiles(sentence: str) -> Iterator[tuple[str, list[Tile]]]:
    """Each stretch of words, and the tiles written after it, for a reader with no notation."""
    start = 0
    masked = _ONES_AND_NINES.sub(lambda words: " " * len(words[0]), sentence)
    for run in _WRITTEN.finditer(masked):
        yield sentence[start : run.start()], [BY_SUIT[run[2]][int(rank) - 1] for rank in run[1]]
        start = run.end()
    yield sentence[start:], []


def laid_out(hand: Hand, groups: Sequence[Sequence[Tile]] = ()) -> list[Laid]:
    concealed = [
        Laid(tiles, None if winning is None else tiles.index(winning))
        for tiles, winning in grouped(hand, groups)
    ]
    melds = [
        Laid(meld.as_laid, caption=meld.kind if meld.is_claimed else "concealed")
        for meld in hand.melds
    ]
    return [*concealed, *melds, *([Laid(hand.bonus)] if hand.bonus else [])]


def as_scored(result: Scored) -> list[Laid]:
    return laid_out(result.typed, result.groups)
