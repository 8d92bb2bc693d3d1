"""Tiles as text."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from mjcalc.common.words import listed
from mjcalc.tiles.tile import FEI, TILES, Tile

# A run is its tiles' signs and then its suit. Animals and fei are signs alone.
_SUITS = [*(tile.suit for tile in TILES), ""]
_SIGNS = [str(tile if tile.suit in "ax" else tile.rank) for tile in (*TILES, FEI)]


def write_tiles(tiles: Iterable[Tile]) -> str:
    """`123m 55z cat`."""
    words: list[str] = []
    for suit, alike in groupby(tiles, _SUITS.__getitem__):
        signs = map(_SIGNS.__getitem__, alike)
        words.append(" ".join(signs) if suit == "a" else "".join(signs) + suit)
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
    return "".join(_SIGNS[tile] for tile in tiles) + suit


def say_group(tiles: Sequence[Tile]) -> str:
    """Like `write_group`, with honours spelt out: `Red Red X`."""
    return say_tiles(tiles) if min(tiles, default=FEI).suit in "zx" else write_group(tiles)


def say_each(tiles: Iterable[Tile], last: str = "and") -> str:
    """`5m, 8m and West`."""
    return listed((tile.name for tile in tiles), last)
