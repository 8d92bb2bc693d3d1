"""A hand: its concealed tiles, its declared sets and its bonus tiles."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError
from mjcalc.tiles.counts import FULL_SET, ONE, Counts, count, counts_of, size
from mjcalc.tiles.tile import BONUS, TILES, Tile, step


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


def meld_of(tiles: Sequence[Tile]) -> Meld | None:
    """The exposed set that exactly these tiles make, if they make one."""
    if not tiles or max(tiles) in BONUS:
        return None
    first = min(tiles)
    kinds = (
        [MeldKind.PONG, MeldKind.KONG, MeldKind.CHI]
        if step(first, 2)
        else [MeldKind.PONG, MeldKind.KONG]
    )
    melds = (Meld(first, kind) for kind in kinds)
    return next((meld for meld in melds if list(meld.tiles) == sorted(tiles)), None)


class Hand(NamedTuple):
    concealed: Counts  # The winning tile is among them.
    melds: tuple[Meld, ...] = ()
    winning: Tile | None = None
    bonus: tuple[Tile, ...] = ()

    @property
    def size(self) -> int:
        """Its length, in which a kong counts as three and bonus tiles as none."""
        return size(self.concealed) + 3 * len(self.melds)

    @property
    def tiles(self) -> Counts:
        """All but the bonus tiles."""
        tiles = self.concealed
        for meld in self.melds:
            tiles += counts_of(meld.tiles)
        return tiles

    @property
    def kongs(self) -> int:
        return sum(meld.is_kong for meld in self.melds)

    def plus(self, tile: Tile) -> "Hand":
        """The hand after winning on this tile."""
        if tile >= BONUS[0]:
            return self._replace(bonus=tuple(sorted((*self.bonus, tile))))
        return Hand(self.concealed + ONE[tile], self.melds, tile, self.bonus)

    def minus(self, tile: Tile) -> "Hand":
        """The hand after discarding this tile, or before winning on it."""
        return Hand(self.concealed - ONE[tile], self.melds, None, self.bonus)


def check_copies(tiles: Sequence[Tile], where: str = "") -> None:
    """Refuse more copies of a tile than a mahjong set has."""
    for tile in dict.fromkeys(tiles):
        if (copies := tiles.count(tile)) > count(FULL_SET, tile):
            raise ImpossibleError(
                f"That makes {copies} of {tile.name}{where}, "
                f"and a mahjong set has only {count(FULL_SET, tile)}."
            )
