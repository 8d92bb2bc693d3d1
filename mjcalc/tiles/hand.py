"""A hand: its concealed tiles, its declared sets and its bonus tiles."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from functools import cache
from itertools import product
from typing import NamedTuple, NewType

from mjcalc.common.errors import ImpossibleError
from mjcalc.common.language import tr
from mjcalc.common.text import join_sentences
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
from mjcalc.tiles.tile import (
    BONUS,
    FEI,
    MOST_FEI,
    SUITED,
    TILES,
    Tile,
    step,
    write_group,
    write_tiles,
)


class MeldKind(StrEnum):
    """The kinds of declared set. Each value is the word that the notation uses."""

    CHI = "chi"
    PONG = "pong"
    KONG = "kong"
    CONCEALED_KONG = "ckong"


class Meld(NamedTuple):
    """A declared set. For a chi, `tile` is the lowest of the three."""

    tile: Tile
    kind: MeldKind
    fei_for: tuple[Tile, ...] = ()  # The tiles that its fei stand for, as it was written.

    @property
    def is_kong(self) -> bool:
        return self.kind in (MeldKind.KONG, MeldKind.CONCEALED_KONG)

    @property
    def is_claimed(self) -> bool:
        """Whether it was made with another player's discard."""
        return self.kind is not MeldKind.CONCEALED_KONG

    @property
    def tiles(self) -> tuple[Tile, ...]:
        """Its tiles, counting each fei as the tile that it stands for."""
        if self.kind is MeldKind.CHI:
            return TILES[self.tile : self.tile + 3]
        return (self.tile,) * (4 if self.is_kong else 3)

    @property
    def as_laid(self) -> list[Tile]:
        """Its tiles as they lie on the table, with each fei in its place."""
        return replace_with_fei(self.fei_for, [self.tiles])[0]

    @property
    def real_tiles(self) -> Sequence[Tile]:
        """Its tiles, leaving out any fei."""
        return [tile for tile in self.as_laid if tile != FEI] if self.fei_for else self.tiles

    def readings(self) -> list["Meld"]:
        """Return each set without fei that this could stand for. The written one is first."""
        written = Meld(self.tile, self.kind)
        if self.kind is not MeldKind.CHI or not self.fei_for:
            return [written]
        return [*dict.fromkeys([written, *_chis_containing(self.real_tiles)])]

    def __str__(self) -> str:
        """Return the set in notation, such as `chi:123m`, `pong:Red` or `pong:RRX`."""
        if self.tile.suit != "z":
            return f"{self.kind}:{write_group(self.as_laid)}"
        if not self.fei_for:
            return f"{self.kind}:{self.tile.name}"
        letter = _HONOUR_LETTERS[self.tile.rank - 1]
        return f"{self.kind}:{''.join('X' if tile == FEI else letter for tile in self.as_laid)}"


_HONOUR_LETTERS = "ESWNPGR"


@cache
def _packed_meld(meld: Meld) -> Counts:
    return counts_of(meld.real_tiles)


def replace_with_fei(
    replaced: Iterable[Tile], groups: Iterable[Sequence[Tile]]
) -> list[list[Tile]]:
    """Return the groups with a fei in place of each replaced tile, starting from the last copy."""
    left = list(replaced)
    result = [list(group) for group in groups]
    for group in reversed(result):
        for index in reversed(range(len(group))):
            if group[index] in left:
                left.remove(group[index])
                group[index] = FEI
    return result


def meld_of(tiles: Sequence[Tile]) -> Meld | None:
    """Return the exposed set that these tiles make, or None. A chi may have one fei, a pong two."""
    real = [tile for tile in tiles if tile != FEI]
    if not real or max(real) in BONUS:
        return None
    if len(set(real)) == 1 and (len(tiles) == 3 or len(real) == len(tiles) == 4):
        kind = MeldKind.PONG if len(tiles) == 3 else MeldKind.KONG
        return Meld(real[0], kind, (real[0],) * tiles.count(FEI))
    if len(tiles) != 3 or len(set(real)) < len(real) or not (chis := _chis_containing(real)):
        return None
    chi = chis[0] if tiles[0] == FEI else chis[-1]
    return chi._replace(fei_for=tuple(tile for tile in chi.tiles if tile not in real))


def _chis_containing(tiles: Sequence[Tile]) -> list[Meld]:
    starts = (step(min(tiles), by) for by in (-1, 0))
    chis = (Meld(start, MeldKind.CHI) for start in starts if start and step(start, 2))
    return [chi for chi in chis if set(tiles) <= set(chi.tiles)]


TileFamily = NewType("TileFamily", int)  # Some kinds of tile, as a mask for `Hand`'s tests.


def tile_family(tiles: Iterable[Tile]) -> TileFamily:
    """Return these kinds of tile in the form that `Hand.holds_any` and `holds_only` take."""
    return TileFamily(mask_of(tiles))


_SUITED = mask_of(SUITED)
_CHARACTERS, _DOTS = SUIT_MASKS["m"], SUIT_MASKS["p"]  # Higher suits have higher digits.


class Hand(NamedTuple):
    """A player's tiles. Methods that count or match tiles never treat a fei as another tile."""

    packed: Counts  # The concealed tiles, including the winning tile but no fei.
    melds: tuple[Meld, ...] = ()
    winning: Tile | None = None
    bonus: tuple[Tile, ...] = ()
    fei: int = 0  # How many fei it has, concealed or in melds.

    @property
    def loose_fei(self) -> int:
        """The number of fei that are concealed, and not in a meld."""
        return self.fei - sum(len(meld.fei_for) for meld in self.melds)

    @property
    def size(self) -> int:
        """The number of tiles, counting a kong as three and leaving out bonus tiles."""
        return size(self.packed) + (self.loose_fei if self.fei else 0) + 3 * len(self.melds)

    @property
    def packed_with_melds(self) -> Counts:
        """The counts of the concealed tiles and the melds together, without fei."""
        tiles = self.packed
        for meld in self.melds:
            tiles += _packed_meld(meld)
        return tiles

    @property
    def concealed(self) -> list[Tile]:
        """The concealed tiles in order, with any fei last."""
        return tiles_in(self.packed) + [FEI] * self.loose_fei

    @property
    def concealed_kinds(self) -> list[Tile]:
        """Each kind of concealed tile once, in order, without fei."""
        return kinds_in(self.packed)

    @property
    def tiles(self) -> list[Tile]:
        """The concealed and melded tiles in order, without bonus tiles."""
        return tiles_in(self.packed_with_melds) + [FEI] * self.fei

    @property
    def kongs(self) -> int:
        """The number of declared kongs."""
        return sum(meld.is_kong for meld in self.melds)

    def concealed_copies(self, tile: Tile) -> int:
        return self.loose_fei if tile == FEI else count(self.packed, tile)

    def copies(self, tile: Tile) -> int:
        """Return how many of this tile are concealed or in melds."""
        return self.fei if tile == FEI else count(self.packed_with_melds, tile)

    def count_in(self, kinds: TileFamily) -> int:
        """Return how many concealed or melded tiles are of these kinds."""
        tiles = (self.packed_with_melds if self.melds else self.packed) & kinds
        return size(tiles) if tiles else 0

    def holds_any(self, kinds: TileFamily) -> bool:
        return (self.packed_with_melds & kinds) != 0

    def holds_only(self, kinds: TileFamily) -> bool:
        tiles = self.packed_with_melds
        return (tiles & kinds) == tiles

    def is_one_suit(self) -> bool:
        """Return whether it has exactly one suit, with or without honours."""
        suited = self.packed_with_melds & _SUITED
        if suited & _CHARACTERS:
            return suited <= _CHARACTERS
        return suited <= _DOTS if suited & _DOTS else suited != 0

    def plus(self, tile: Tile) -> "Hand":
        """Return the hand with this tile added, as the winning tile or as a bonus tile."""
        if tile == FEI:
            return self._replace(winning=FEI, fei=self.fei + 1)
        if tile >= BONUS[0]:
            return self._replace(bonus=tuple(sorted((*self.bonus, tile))))
        return Hand(self.packed + ONE[tile], self.melds, tile, self.bonus, self.fei)

    def minus(self, tile: Tile) -> "Hand":
        """Return the hand without one copy of this tile, and with no winning tile."""
        if tile == FEI:
            return self._replace(winning=None, fei=self.fei - 1)
        return Hand(self.packed - ONE[tile], self.melds, None, self.bonus, self.fei)

    def without_fei(self) -> "Hand":
        """Return the hand without its fei, and without any meld that has one."""
        melds = tuple(meld for meld in self.melds if not meld.fei_for)
        return Hand(self.packed, melds, None if self.winning == FEI else self.winning, self.bonus)

    def meld_readings(self, copies: int = 4) -> list["Hand"]:
        """Return the hand once for each choice of tiles that the fei in its melds could be.

        A choice whose melds use more than `copies` of one tile is left out.
        """
        hands = []
        for melds in product(*(meld.readings() for meld in self.melds)):
            melded = [tile for meld in melds for tile in meld.tiles]
            if all(melded.count(tile) <= copies for tile in melded):
                hands.append(self._replace(melds=melds, fei=self.loose_fei))
        return hands

    def __repr__(self) -> str:
        """Return the standard notation, which reads back as the same hand."""
        held = self if self.winning is None else self.minus(self.winning)
        words = [
            write_tiles(held.concealed),
            *(f"{meld.kind}:{write_group(meld.as_laid)}" for meld in self.melds),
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
    """Return a hand of these tiles. `concealed` includes the winning tile."""
    concealed, melds = list(concealed), tuple(sorted(melds))
    fei = concealed.count(FEI) + sum(len(meld.fei_for) for meld in melds)
    real = counts_of(tile for tile in concealed if tile != FEI)
    return Hand(real, melds, winning, tuple(sorted(bonus)), fei)


def copies_in_a_set(tile: Tile) -> int:
    """Return how many of this tile a whole mahjong set has."""
    return MOST_FEI if tile == FEI else count(FULL_SET, tile)


def check_copies(tiles: Sequence[Tile], advice: str = "") -> None:
    """Refuse more copies of a tile than a mahjong set has. `advice` is a sentence to add."""
    for tile in dict.fromkeys(tiles):
        if (copies := tiles.count(tile)) > (most := copies_in_a_set(tile)):
            message = (
                tr(
                    "That makes {copies} fei, and a mahjong set has at most {most}.",
                    copies=copies,
                    most=most,
                )
                if tile == FEI
                else tr(
                    "That makes {copies} of {tile}, and a mahjong set has only {most}.",
                    copies=copies,
                    tile=tile.label,
                    most=most,
                )
            )
            raise ImpossibleError(join_sentences(message, advice))
