"""A hand that is put together piece by piece, and so is never one that could not be held."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from mjcalc.common.errors import AmbiguousError, ImpossibleError, MjcalcError
from mjcalc.payments.scored import score_hand
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.fei import check_fei
from mjcalc.scoring.waits import tiles_that_win
from mjcalc.scoring.win import Win
from mjcalc.tiles.hand import Hand, Meld, MeldKind, meld_of
from mjcalc.tiles.notation import read_hand
from mjcalc.tiles.tile import BONUS, FEI, PLAYING, Tile, step
from mjcalc.tiles.writing import write_tiles

WHOLE_HAND = 14
MELDS = tuple(map(str, MeldKind))
SHAPES = ("tile", "pair", "run", "three", *MELDS)

_COPIES = {"tile": 1, "pair": 2, "three": 3}


def _chis_with(tile: Tile) -> Iterator[Meld]:
    """The highest first."""
    for lowest in filter(None, (step(tile, -by) for by in range(3))):
        if step(lowest, 2):
            yield Meld(lowest, MeldKind.CHI)


def piece_of(shape: str, tile: Tile) -> str | None:
    """In the notation. A run starts from the tile, or from as near it as a run can."""
    if shape in _COPIES:
        return write_tiles([tile] * _COPIES[shape])
    if shape not in ("run", MeldKind.CHI):
        return f"{shape}:{tile}"
    chi = next(_chis_with(tile), None)
    return chi and (write_tiles(chi.tiles) if shape == "run" else str(chi))


def holds_for(claim: Tile) -> list[list[Tile]]:
    """Each two tiles with which this one makes a chi or a pong."""
    runs = [[tile for tile in chi.tiles if tile != claim] for chi in _chis_with(claim)]
    return [*sorted(runs), [claim, claim]]


class Draft(NamedTuple):
    """`pieces` are words of the notation, in the order that they were added."""

    rules: HouseRules
    pieces: tuple[str, ...] = ()
    hand: Hand = Hand(0)

    @classmethod
    def of(cls, pieces: Iterable[str], rules: HouseRules) -> Self:
        """Raises `MjcalcError` unless they could all be in one hand at this table."""
        pieces = tuple(pieces)
        hand = read_hand(" ".join(pieces))
        if hand.size > WHOLE_HAND:
            raise ImpossibleError(f"A hand has {WHOLE_HAND} tiles, counting a kong as 3.")
        check_fei(hand, rules)
        return cls(rules, pieces, hand._replace(winning=None))

    @classmethod
    def taken_apart(cls, text: str, rules: HouseRules) -> Self:
        hand = read_hand(text)
        pieces = map(str, (*hand.concealed, *hand.melds, *hand.bonus))
        return cls(rules, tuple(pieces), hand)

    @property
    def size(self) -> int:
        return self.hand.size

    @property
    def parts(self) -> list[tuple[str, Hand]]:
        """Each piece and its tiles, but for the bonus tiles."""
        parts = ((piece, read_hand(piece)) for piece in self.pieces)
        return [(piece, part) for piece, part in parts if part.size]

    def takes(self, piece: str) -> bool:
        try:
            self.of((*self.pieces, piece), self.rules)
        except MjcalcError:
            return False
        return True

    def plus(self, piece: str) -> Self:
        """A lone tile that makes the hand whole is taken for the winning tile."""
        more = self.of((*self.pieces, piece), self.rules)
        added = read_hand(piece).concealed
        if len(added) == 1 and more.size == WHOLE_HAND:
            return more.won_on(str(added[0]))
        return more.won_on(str(self.hand.winning))

    def minus(self, piece: str) -> Self:
        rest = list(self.pieces)
        if piece in rest:
            rest.remove(piece)
        less = self.of(rest, self.rules)
        return less.won_on(str(self.hand.winning)) if less.size == self.size else less

    def won_on(self, code: str) -> Self:
        """Only a concealed tile can be the winning one."""
        tile = next((tile for tile in self.hand.concealed if str(tile) == code), None)
        return self._replace(hand=self.hand._replace(winning=tile))

    def offers(self, shape: str) -> dict[Tile, str | None]:
        """For each tile, the piece of this shape that it would add, if that fits. A fei is added
        alone, and only among concealed tiles."""
        pieces = {tile: piece_of(shape, tile) for tile in PLAYING}
        if self.rules.fei:
            pieces[FEI] = None if shape in MELDS else str(FEI)
        return {t: piece if piece and self.takes(piece) else None for t, piece in pieces.items()}

    def ending_with(self, piece: str) -> Self:
        """With this in place of the last piece."""
        return self.of((*self.pieces[:-1], piece), self.rules).won_on(str(self.hand.winning))

    @property
    def with_fei(self) -> dict[str, list[Tile]]:
        """If the last piece is a claimed set, each way that it could have one more fei in it."""
        rest = self._replace(pieces=self.pieces[:-1])
        laid = [meld.as_laid for piece in self.pieces[-1:] for meld in read_hand(piece).melds]
        swapped = ([*set_[:at], FEI, *set_[at + 1 :]] for set_ in laid for at in range(len(set_)))
        melds = filter(None, (meld_of(tiles) for tiles in swapped if tiles not in laid))
        return {str(meld): meld.as_laid for meld in melds if rest.takes(str(meld))}

    def has_room_for(self, shape: str) -> bool:
        return self.size + _COPIES.get(shape, 3) <= WHOLE_HAND

    @property
    def bonus(self) -> dict[Tile, bool]:
        """Whether each bonus tile is held."""
        return {tile: tile in self.hand.bonus for tile in BONUS}

    @property
    def waits(self) -> list[Tile]:
        return tiles_that_win(self.hand, self.rules) if self.size == WHOLE_HAND - 1 else []

    @property
    def can_be_scored(self) -> bool:
        """A few limit hands win with fewer tiles."""
        try:
            return self.size == WHOLE_HAND or score_hand(self.hand, Win(), self.rules).win
        except MjcalcError as error:
            return isinstance(error, AmbiguousError)
