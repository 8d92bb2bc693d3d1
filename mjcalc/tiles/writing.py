"""Tiles as text."""

from collections.abc import Iterable
from itertools import groupby

from mjcalc.common.words import listed
from mjcalc.tiles.tile import Tile


def write_tiles(tiles: Iterable[Tile]) -> str:
    """`123m 55z cat`."""
    words: list[str] = []
    for suit, alike in groupby(tiles, lambda tile: tile.suit):
        if suit == "a":
            words += map(str, alike)
        else:
            words.append("".join([str(tile.rank) for tile in alike]) + suit)
    return " ".join(words)


def say_tiles(tiles: Iterable[Tile]) -> str:
    """Like `write_tiles`, with honours spelt out: `123m West West`."""
    return " ".join(
        " ".join(tile.name for tile in alike) if is_honour else write_tiles(alike)
        for is_honour, alike in groupby(tiles, lambda tile: tile.suit == "z")
    )


def say_each(tiles: Iterable[Tile], last: str = "and") -> str:
    """`5m, 8m and West`."""
    return listed((tile.name for tile in tiles), last)
