"""The 34 playing tiles, the 12 bonus tiles, and the fei."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from mjcalc.common.language import N_, tr
from mjcalc.common.text import say_list

_HONOUR_NAMES = (
    N_("East"),
    N_("South"),
    N_("West"),
    N_("North"),
    N_("White"),
    N_("Green"),
    N_("Red"),
)
_ANIMAL_NAMES = (N_("cat"), N_("rat"), N_("rooster"), N_("centipede"))
_SUITS_AND_RANKS = [
    (suit, rank)
    for suit, ranks in {"m": 9, "p": 9, "s": 9, "z": 7, "f": 4, "j": 4, "a": 4, "x": 1}.items()
    for rank in range(1, ranks + 1)
]
_CODES = [
    *(f"{rank}{suit}" for suit, rank in _SUITS_AND_RANKS if suit not in "ax"),
    *_ANIMAL_NAMES,
    "X",
]
_NAMES = [*_CODES[:27], *_HONOUR_NAMES, *_CODES[34:-1], N_("fei")]

SUIT_NAMES = {"m": N_("characters"), "p": N_("dots"), "s": N_("bamboo"), "z": N_("honours")}
_DRAGON_NAMES = (N_("White dragon"), N_("Green dragon"), N_("Red dragon"))
_RANKED_NAMES = {
    "m": N_("{rank} characters"),
    "p": N_("{rank} dots"),
    "s": N_("{rank} bamboo"),
    "f": N_("flower {rank}"),
    "j": N_("season {rank}"),
}


class Tile(int):
    """A kind of tile. Tiles sort in the order m, p, s, z, and `str(tile)` is `5m` or `1z`."""

    __slots__ = ()

    @property
    def suit(self) -> str:
        """One of m, p, s, z (honours), f (flowers), j (seasons), a (animals) or x (fei)."""
        return _SUITS_AND_RANKS[self][0]

    @property
    def rank(self) -> int:
        return _SUITS_AND_RANKS[self][1]

    @property
    def name(self) -> str:
        """The tile's English name, which can be typed: `5m`, `West`, `cat` or `fei`."""
        return _NAMES[self]

    @property
    def label(self) -> str:
        """The tile's name for a message, in the reader's language."""
        return tr(_NAMES[self])

    def __str__(self) -> str:
        return _CODES[self]

    __repr__ = __str__

    def __format__(self, spec: str) -> str:
        """Format the tile as text, unless the format asks for a number."""
        return format(int(self) if spec.endswith("d") else _CODES[self], spec)

    def __bool__(self) -> bool:
        return True  # Otherwise 1m, which is number 0, would be false.


TILES = tuple(map(Tile, range(len(_SUITS_AND_RANKS) - 1)))  # Every kind of tile except the fei.
BY_SUIT = {suit: tuple(tile for tile in TILES if tile.suit == suit) for suit in "mpszfja"}

SUITED = BY_SUIT["m"] + BY_SUIT["p"] + BY_SUIT["s"]
HONOURS = BY_SUIT["z"]
PLAYING = SUITED + HONOURS
WINDS, DRAGONS = HONOURS[:4], HONOURS[4:]
EAST, SOUTH, WEST, NORTH, WHITE, GREEN, RED = HONOURS
TERMINALS = tuple(tile for tile in SUITED if tile.rank in (1, 9))

FLOWERS, SEASONS, ANIMALS = BY_SUIT["f"], BY_SUIT["j"], BY_SUIT["a"]
BONUS = FLOWERS + SEASONS + ANIMALS

FEI = Tile(len(TILES))  # A joker. A hand counts its fei separately from its other tiles.
MOST_FEI = 8
ANY_COPIES = 7  # No limit on the copies of a tile. It is the most that packed counts can compare.


def step(tile: Tile, by: int) -> Tile | None:
    """Return the tile that is `by` ranks higher in the same suit, or None if there is none."""
    return TILES[tile + by] if tile < EAST and 1 <= tile.rank + by <= 9 else None


# Tiles are written as their symbols and then their suit. Animals and fei have no suit letter.
_SUITS = [*(tile.suit for tile in TILES), ""]
_SYMBOLS = [str(tile if tile.suit in "ax" else tile.rank) for tile in (*TILES, FEI)]


def write_tiles(tiles: Iterable[Tile]) -> str:
    """Return the tiles in standard notation, such as `123m 55z cat`."""
    words: list[str] = []
    for suit, same_suit in groupby(tiles, _SUITS.__getitem__):
        symbols = map(_SYMBOLS.__getitem__, same_suit)
        words.append(" ".join(symbols) if suit == "a" else "".join(symbols) + suit)
    return " ".join(words)


def tile_label(tile: Tile) -> str:
    """Return a tile's name in words, such as "5 dots" or "Red dragon"."""
    if tile in WINDS:
        return tr("{wind} wind", wind=tile.label)
    if tile in DRAGONS:
        return tr(_DRAGON_NAMES[DRAGONS.index(tile)])
    return (
        tr(_RANKED_NAMES[tile.suit], rank=tile.rank) if tile.suit in _RANKED_NAMES else tile.label
    )


def say_tiles(tiles: Iterable[Tile]) -> str:
    """Return the tiles in notation, with honours and animals by name, such as `123m West cat`."""
    return " ".join(
        " ".join(tile.label for tile in run) if is_named else write_tiles(run)
        for is_named, run in groupby(tiles, lambda tile: tile.suit in "za")
    )


def write_group(tiles: Sequence[Tile]) -> str:
    """Return one set or pair in notation, with any fei in its place, such as `1X3m`."""
    suit = next((tile.suit for tile in tiles if tile != FEI), "")
    return "".join(_SYMBOLS[tile] for tile in tiles) + suit


def say_group(tiles: Sequence[Tile]) -> str:
    """Return one set or pair for a message, with honours by name, such as `Red Red X`."""
    return say_tiles(tiles) if min(tiles, default=FEI).suit in "zx" else write_group(tiles)


def say_each(tiles: Iterable[Tile], last: str = "and") -> str:
    """Return the tiles as a list for a sentence, such as `5m, 8m and West`."""
    return say_list((tile.label for tile in tiles), last)
