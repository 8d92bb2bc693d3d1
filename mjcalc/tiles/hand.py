"""A hand: its concealed tiles, its declared sets and its bonus tiles."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple, NewType

from mjcalc.common.errors import ImpossibleError
from mjcalc.tiles.counts import (
    FULL_SET,
    ONE,
    SUIT_MASKS,
    Counts,
    count,
    counts_of,
    kinds_in,
    mask_of,
    size,
    tiles_in,
)
from mjcalc.tiles.tile import BONUS, SUITED, TILES, Tile, step
from mjcalc.tiles.writing import write_tiles


class MeldKind(StrEnum):
    CHI = "chi"
    PONG = "pong"
    KONG = "kong"
    CONCEALED_KONG = "ckong"


class Meld(NamedTuple):
    """A set on the table. A chi is known by its lowest tile."""

    tile: Tile
    kind: MeldKind

    @property
    def is_kong(self) -> bool:
        return self.kind in (MeldKind.KONG, MeldKind.CONCEALED_KONG)

    @property
    def is_claimed(self) -> bool:
        return self.kind is not MeldKind.CONCEALED_KONG

    @property
    def tiles(self) -> tuple[Tile, ...]:
        if self.kind is MeldKind.CHI:
            return TILES[self.tile : self.tile + 3]
        return (self.tile,) * (4 if self.is_kong else 3)

    def __str__(self) -> str:
        """`chi:123m`, `pong:Red`."""
        return f"{self.kind}:{self.tile.name if self.tile.suit == 'z' else write_tiles(self.tiles)}"


def meld_of(tiles: Sequence[Tile]) -> Meld | None:
    """The exposed set that exactly these tiles make, if they make one."""
    if not tiles or max(tiles) in BONUS:
        return None
    first = min(tiles)
    kinds = [MeldKind.PONG, MeldKind.KONG]
    if step(first, 2):
        kinds.append(MeldKind.CHI)
    melds = (Meld(first, kind) for kind in kinds)
    return next((meld for meld in melds if list(meld.tiles) == sorted(tiles)), None)


Family = NewType("Family", int)  # Some kinds of tile, in the form that a hand checks fastest.


def family(tiles: Iterable[Tile]) -> Family:
    return Family(mask_of(tiles))


_SUITED = mask_of(SUITED)
_CHARACTERS, _DOTS, _BAMBOO = (SUIT_MASKS[suit] for suit in "mps")


class Hand(NamedTuple):
    packed: Counts  # The concealed tiles, with the winning tile among them.
    melds: tuple[Meld, ...] = ()
    winning: Tile | None = None
    bonus: tuple[Tile, ...] = ()

    @property
    def size(self) -> int:
        """Its length, in which a kong counts as three and bonus tiles as none."""
        return size(self.packed) + 3 * len(self.melds)

    @property
    def packed_with_melds(self) -> Counts:
        tiles = self.packed
        for meld in self.melds:
            tiles += counts_of(meld.tiles)
        return tiles

    @property
    def concealed(self) -> list[Tile]:
        """Every copy, in order."""
        return tiles_in(self.packed)

    @property
    def concealed_kinds(self) -> list[Tile]:
        return kinds_in(self.packed)

    @property
    def tiles(self) -> list[Tile]:
        """All but the bonus tiles, in order."""
        return tiles_in(self.packed_with_melds)

    @property
    def kongs(self) -> int:
        return sum(meld.is_kong for meld in self.melds)

    def concealed_copies(self, tile: Tile) -> int:
        return count(self.packed, tile)

    def copies(self, tile: Tile) -> int:
        return count(self.packed_with_melds, tile)

    def how_many(self, kinds: Family) -> int:
        tiles = self.packed_with_melds & kinds
        return size(tiles) if tiles else 0

    def holds_any(self, kinds: Family) -> bool:
        return (self.packed_with_melds & kinds) != 0

    def holds_only(self, kinds: Family) -> bool:
        tiles = self.packed_with_melds
        return (tiles & kinds) == tiles

    def is_one_suit(self) -> bool:
        """With or without honours."""
        suited = (self.packed_with_melds if self.melds else self.packed) & _SUITED
        return suited != 0 and suited in (suited & _CHARACTERS, suited & _DOTS, suited & _BAMBOO)

    def plus(self, tile: Tile) -> "Hand":
        """The hand after winning on this tile."""
        if tile >= BONUS[0]:
            return self._replace(bonus=tuple(sorted((*self.bonus, tile))))
        return Hand(self.packed + ONE[tile], self.melds, tile, self.bonus)

    def minus(self, tile: Tile) -> "Hand":
        """The hand after discarding this tile, or before winning on it."""
        return Hand(self.packed - ONE[tile], self.melds, None, self.bonus)

    def __repr__(self) -> str:
        """The standard notation, which reads back as the same hand."""
        held = self if self.winning is None else self.minus(self.winning)
        words = [
            write_tiles(held.concealed),
            *(f"{meld.kind}:{write_tiles(meld.tiles)}" for meld in self.melds),
            "" if self.winning is None else f"+{self.winning}",
            write_tiles(self.bonus),
        ]
        return " ".join(filter(None, words))


def hand_of(
    concealed: Iterable[Tile] = (),
    melds: Iterable[Meld] = (),
    winning: Tile | None = None,
    bonus: Iterable[Tile] = (),
) -> Hand:
    return Hand(counts_of(concealed), tuple(sorted(melds)), winning, tuple(sorted(bonus)))


def copies_in_a_set(tile: Tile) -> int:
    return count(FULL_SET, tile)


def check_copies(tiles: Sequence[Tile], where: str = "") -> None:
    """Refuse more copies of a tile than a mahjong set has."""
    for tile in dict.fromkeys(tiles):
        if (copies := tiles.count(tile)) > copies_in_a_set(tile):
            raise ImpossibleError(
                f"That makes {copies} of {tile.name}{where}, "
                f"and a mahjong set has only {copies_in_a_set(tile)}."
            )
