"""Tiles as text."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from mjcalc.common.words import listed
from mjcalc.tiles.tile import FEI, Tile


def write_tiles(tiles: Iterable[Tile]) -> str:
    """`123m 55z cat`."""
    words: list[str] = []
    for suit, alike in groupby(tiles, lambda tile: tile.suit):
        if suit == "a":
            words += map(str, alike)
        elif suit == FEI.suit:
            words.append("".join(map(str, alike)))
        else:
            words.append("".join([str(tile.rank) for tile in alike]) + suit)
    return " ".join(words)


def say_tiles(tiles: Iterable[Tile]) -> str:
    """Like `write_tiles`, with honours spelt out: `123m West West`."""
    return " ".join(
        " ".join(tile.name for tile in alike) if is_honour else write_tiles(alike)
        for is_honour, alike in groupby(tiles, lambda tile: tile.suit == "z")
    )


def write_group(tiles: Sequence[Tile]) -> str:
    """Tiles of one suit, with any fei in its place among them: `1X3m`."""
    suit = next((tile.suit for tile in tiles if tile != FEI), "")
    return "".join(str(tile if tile == FEI else tile.rank) for tile in tiles) + suit


def say_group(tiles: Sequence[Tile]) -> str:
    """Like `write_group`, with honours spelt out: `Red Red X`."""
    return say_tiles(tiles) if min(tiles, default=FEI).suit in "zx" else write_group(tiles)


def say_each(tiles: Iterable[Tile], last: str = "and") -> str:
    """`5m, 8m and West`."""
    return listed((tile.name for tile in tiles), last)
