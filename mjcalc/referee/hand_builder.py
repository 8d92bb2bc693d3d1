"""Builds a hand one piece at a time, as a player taps it in, and refuses impossible pieces."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple, Self

from mjcalc.common.errors import AmbiguousError, ImpossibleError, MjcalcError
from mjcalc.common.language import tr
from mjcalc.payments.scored import score_hand
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.scorer import tiles_that_win
from mjcalc.scoring.win import Win, check_fei
from mjcalc.tiles.hand import Hand, Meld, MeldKind, meld_of
from mjcalc.tiles.notation import read_hand
from mjcalc.tiles.tile import BONUS, FEI, PLAYING, Tile, step, write_tiles

WHOLE_HAND = 14
MELDS = tuple(map(str, MeldKind))
SHAPES = ("tile", "pair", "run", "three", *MELDS)

# What `HandBuilder.won` holds while the hand has no winning tile.
LAST_TAPPED = ""  # A single tile that completes the hand will be the winning tile.
REPLACED = "replaced"  # The winning tile was just taken out, and the next tile takes its place.
UNKNOWN = "unknown"  # The hand has been complete before, so the last tile added proves nothing.

_COPIES = {"tile": 1, "pair": 2, "three": 3}


def _chis_with(tile: Tile) -> Iterator[Meld]:
    """Yield each chi that contains this tile, the highest first."""
    for lowest in filter(None, (step(tile, -by) for by in range(3))):
        if step(lowest, 2):
            yield Meld(lowest, MeldKind.CHI)


def piece_of(shape: str, tile: Tile) -> str | None:
    """Return the notation for this shape of this tile, or None if there is no such piece. A run
    starts at the tile, or as near to it as a run can."""
    if shape in _COPIES:
        return write_tiles([tile] * _COPIES[shape])
    if shape not in ("run", MeldKind.CHI):
        return f"{shape}:{tile}"
    chi = next(_chis_with(tile), None)
    return chi and (write_tiles(chi.tiles) if shape == "run" else str(chi))


def holds_for(claim: Tile) -> list[list[Tile]]:
    """Return each two tiles that make a chi or a pong with this one."""
    runs = [[tile for tile in chi.tiles if tile != claim] for chi in _chis_with(claim)]
    return [*sorted(runs), [claim, claim]]


class HandBuilder(NamedTuple):
    """A hand that is being entered. `pieces` are words of the notation, in the order that they
    were added. `won` is the winning tile's code, which is kept while other tiles are replaced."""

    rules: HouseRules
    pieces: tuple[str, ...] = ()
    hand: Hand = Hand(0)
    won: str = LAST_TAPPED

    @classmethod
    def of(cls, pieces: Iterable[str], rules: HouseRules) -> Self:
        """Return a builder with these pieces. Raises `MjcalcError` if no hand could hold them."""
        pieces = tuple(pieces)
        hand = read_hand(" ".join(pieces))
        if hand.size > WHOLE_HAND:
            raise ImpossibleError(
                tr("A hand has {whole_hand} tiles, counting a kong as 3.", whole_hand=WHOLE_HAND)
            )
        check_fei(hand, rules)
        return cls(rules, pieces, hand._replace(winning=None))

    @classmethod
    def taken_apart(cls, text: str, rules: HouseRules) -> Self:
        """Return a builder with one piece for each tile and meld of a written hand."""
        hand = read_hand(text)
        pieces = map(str, (*hand.concealed, *hand.melds, *hand.bonus))
        return cls(rules, tuple(pieces), hand, str(hand.winning or LAST_TAPPED))

    @property
    def size(self) -> int:
        return self.hand.size

    @property
    def winning_index(self) -> int | None:
        """The index of the piece that holds the winning tile: a single tile if there is one."""
        holders = [
            (piece == self.won, index)
            for index, piece in enumerate(self.pieces)
            if self.won in map(str, read_hand(piece).concealed)
        ]
        return max(holders)[1] if holders else None

    def takes(self, piece: str) -> bool:
        """Return whether this piece can be added."""
        try:
            self.of((*self.pieces, piece), self.rules)
        except MjcalcError:
            return False
        return True

    def plus(self, piece: str) -> Self:
        """Return the builder with this piece added. A single tile that completes the hand becomes
        the winning tile, unless it only replaces some other tile."""
        more = self.of((*self.pieces, piece), self.rules)
        added = read_hand(piece).concealed
        if len(added) == 1 and more.size == WHOLE_HAND and self.won in (LAST_TAPPED, REPLACED):
            return more.won_on(str(added[0]))
        return more.won_on(self.won)

    def minus(self, piece: str) -> Self:
        """Return the builder without the first copy of this piece, if it has one."""
        return self.without(self.pieces.index(piece)) if piece in self.pieces else self

    def without(self, index: int) -> Self:
        """Return the builder without the piece at this index. The winning tile stays, unless it is
        the tile that was taken out."""
        less = self.of((*self.pieces[:index], *self.pieces[index + 1 :]), self.rules)
        if less.size == self.size:
            return less.won_on(self.won)
        if not less.size or (self.won == LAST_TAPPED and self.size < WHOLE_HAND):
            return less
        if index == self.winning_index and self.pieces[index] == self.won:
            return less.won_on(REPLACED if self.size == WHOLE_HAND else UNKNOWN)
        return less.won_on(UNKNOWN if self.won in (LAST_TAPPED, REPLACED) else self.won)

    def won_on(self, code: str) -> Self:
        """Return the builder with this winning tile, which must be a concealed one."""
        tile = next((tile for tile in self.hand.concealed if str(tile) == code), None)
        won = code if tile or code in (LAST_TAPPED, REPLACED) else UNKNOWN
        # A hand that is still waiting has no winning tile, though the builder remembers it.
        winning = tile if tile and self.can_be_scored else None
        return self._replace(hand=self.hand._replace(winning=winning), won=won)

    def offers(self, shape: str) -> dict[Tile, str | None]:
        """For each tile, the piece of this shape that it would add, if that fits. A fei is added
        alone, and only among concealed tiles."""
        pieces = {tile: piece_of(shape, tile) for tile in PLAYING}
        if self.rules.fei:
            pieces[FEI] = None if shape in MELDS else str(FEI)
        return {t: piece if piece and self.takes(piece) else None for t, piece in pieces.items()}

    def _split_off_last_piece(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Return the other pieces, and the last one that is not a bonus tile, if there is one."""
        for index, piece in reversed(list(enumerate(self.pieces))):
            if read_hand(piece).size:
                return (*self.pieces[:index], *self.pieces[index + 1 :]), (piece,)
        return self.pieces, ()

    def ending_with(self, piece: str) -> Self:
        """Return the builder with this in place of the last piece, bonus tiles aside."""
        others, _ = self._split_off_last_piece()
        return self.of((*others, piece), self.rules).won_on(self.won)

    @property
    def with_fei(self) -> dict[str, list[Tile]]:
        """If the last piece is a claimed set, each way that it could have one more fei in it."""
        others, last = self._split_off_last_piece()
        rest = self._replace(pieces=others)
        laid = [meld.as_laid for piece in last for meld in read_hand(piece).melds]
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
        """Whether the hand has fourteen tiles, or is a limit hand that wins with fewer."""
        try:
            return self.size == WHOLE_HAND or score_hand(self.hand, Win(), self.rules).win
        except MjcalcError as error:
            return isinstance(error, AmbiguousError)
