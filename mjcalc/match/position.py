"""The seats, dealer and round, and how each entry changes them."""

from typing import NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.common.money import more_specific_unit
from mjcalc.common.text import quote
from mjcalc.match.entries import (
    CollectEntry,
    DealEntry,
    DrawEntry,
    Entry,
    KeptDeal,
    MatchLog,
    MoneyEntry,
    RulesEntry,
    SeatsEntry,
    WinEntry,
    is_same_tile_win,
)
from mjcalc.payments.bill import KONGS
from mjcalc.rules.house import HouseRules
from mjcalc.tiles.seating import ROUNDS, SEATINGS, Seat, Seating


class Position(NamedTuple):
    """The seats, round, hand number and rules at one point in a match."""

    seated: tuple[str, ...]  # Index 0 is the dealer, who is East.
    rules: HouseRules
    unit: str  # The unit of the balances, which may be more exact than the rules give.
    rounds: int = 0  # How many rounds have been finished.
    passes: int = 0  # How many times the deal has passed in this round.
    hand: int = 1
    in_play: bool = False  # Something has been collected in this hand.
    had_kong: bool = False
    # These two are set only at a table where several players may win on one discard.
    wins: tuple[WinEntry, ...] = ()  # The wins so far in a hand that has ended.
    just_won: "Position | None" = None  # The last hand, while it can still take another winner.

    @property
    def dealer(self) -> str:
        return self.seated[0]

    @property
    def seating(self) -> Seating:
        return SEATINGS[len(self.seated)]

    @property
    def seats(self) -> dict[Seat, str]:
        return dict(zip(self.seating.seats, self.seated, strict=True))

    @property
    def round(self) -> Seat:
        return ROUNDS[self.rounds % len(ROUNDS)]

    @property
    def complete(self) -> bool:
        """Whether all the rounds of a full match have been played."""
        return self.rounds >= self.rules.rounds

    @property
    def deal(self) -> tuple[tuple[str, ...], int, int]:
        """The seats, the rounds finished, and the passes of the deal in this round."""
        return self.seated, self.rounds, self.passes

    @property
    def capped_passes(self) -> int:
        """`passes`, capped so that one deal is still left if a player has left the table."""
        return min(self.passes, len(self.seated) - 1)

    def seat_of(self, player: str) -> Seat:
        """Return the player's seat. Raises `UsageError` if the player is not at the table."""
        if player not in self.seated:
            raise UsageError(
                tr("{player} has no seat in hand {hand}.", player=quote(player), hand=self.hand)
            )
        return self.seating.seats[self.seated.index(player)]

    def for_entry(self, entry: Entry) -> "Position":
        """Return the position that the entry is played at. Another winner's is the last hand's."""
        return self.just_won if self.just_won and is_same_tile_win(entry) else self

    def with_kept_deal(self, pin: KeptDeal | None) -> "Position":
        """Return this position with the seats and round of `pin`, if there is one."""
        return (
            self._replace(seated=pin.players, rounds=pin.rounds, passes=pin.passes) if pin else self
        )


def opening(sheet: MatchLog) -> Position:
    """Return the position before the first entry."""
    unit = more_specific_unit(sheet.currency, sheet.rules.unit)
    return Position(sheet.players, sheet.rules, unit, sheet.round.turn)


def advanced(position: Position, entry: Entry) -> Position:
    """Return the position after the entry."""
    if isinstance(entry, WinEntry):
        return _after_win(position, entry)
    if entry.ends_hand:
        return _next_hand(position, passing=_passes_the_deal(position, entry))
    if position.just_won:
        position = position._replace(just_won=None)
    match entry:
        case CollectEntry():
            return position._replace(
                in_play=True, had_kong=position.had_kong or entry.what in KONGS
            )
        case RulesEntry():
            return position._replace(
                rules=entry.rules, unit=more_specific_unit(position.unit, entry.rules.unit)
            )
        case SeatsEntry():
            return position._replace(seated=entry.players)
        case DealEntry():
            return _with_corrected_deal(position, entry)
        case MoneyEntry() if entry.currency:
            return position._replace(unit=more_specific_unit(position.unit, entry.currency))
    return position


def _after_win(position: Position, win: WinEntry) -> Position:
    """Return the next hand's position. The deal passes once, unless the dealer is a winner."""
    played = position.for_entry(win)
    wins = (*played.wins, win)
    if played is position or win.player == played.dealer:
        position = _next_hand(played, passing=all(each.player != played.dealer for each in wins))
    if win.shooter and played.rules.multiple_winners:
        return position._replace(just_won=played._replace(wins=wins, just_won=None))
    return position


def _passes_the_deal(position: Position, entry: Entry) -> bool:
    if not isinstance(entry, DrawEntry):
        return False
    if position.rules.dealer_after_draw == "stays_unless_kong":
        return position.had_kong or entry.kong
    return position.rules.dealer_after_draw == "passes"


def _next_hand(position: Position, *, passing: bool) -> Position:
    seated, rounds, passes = position.deal
    if passing:
        seated, passes = seated[1:] + seated[:1], passes + 1
        if passes >= len(seated):
            rounds, passes = rounds + 1, 0
    return Position(seated, position.rules, position.unit, rounds, passes, position.hand + 1)


def _with_corrected_deal(position: Position, deal: DealEntry) -> Position:
    """Apply a corrected dealer or round. The round's first dealer stays the same."""
    seated, rounds, passes = position.deal
    if deal.dealer:
        turns = position.seat_of(deal.dealer).turn
        seated, passes = (
            seated[turns:] + seated[:turns],
            (position.capped_passes + turns) % len(seated),
        )
    if deal.round:
        with_that_wind = range(deal.round.turn, rounds + len(ROUNDS), len(ROUNDS))
        rounds = min(with_that_wind, key=lambda other: abs(other - position.rounds))
    return position._replace(seated=seated, rounds=rounds, passes=passes)
