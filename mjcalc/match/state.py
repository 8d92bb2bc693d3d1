"""Fold a match's entries into who deals, in which round, and who is up or down."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.money import ZERO
from mjcalc.common.words import quote
from mjcalc.match.entries import (
    Collected,
    Draw,
    Entry,
    FalseWin,
    Match,
    NewRules,
    NewSeats,
    Transfer,
    Undo,
    Won,
)
from mjcalc.payments.bill import KONGS
from mjcalc.rules.house import HouseRules
from mjcalc.tiles.tile import SEATS, Seat

DEALS_IN_A_MATCH = 16


class Position(NamedTuple):
    """Where play stands, money aside."""

    seated: tuple[str, ...]  # East to North, so the dealer is first.
    rules: HouseRules
    hand: int = 1
    passes: int = 0  # Of the deal. Counting them keeps the rounds right when players change seats.
    in_play: bool = False  # Something has been collected in this hand.
    had_kong: bool = False

    @property
    def dealer(self) -> str:
        return self.seated[0]

    @property
    def seats(self) -> dict[Seat, str]:
        return dict(zip(SEATS, self.seated, strict=True))

    @property
    def round(self) -> Seat:
        return SEATS[self.passes // 4 % 4]

    @property
    def complete(self) -> bool:
        return self.passes >= DEALS_IN_A_MATCH

    def seat_of(self, player: str) -> Seat:
        if player not in self.seated:
            raise UsageError(f"{quote(player)} has no seat in hand {self.hand}.")
        return SEATS[self.seated.index(player)]


class Step(NamedTuple):
    number: int
    entry: Entry
    before: Position
    after: Position
    undone_by: int | None = None

    @property
    def stands(self) -> bool:
        return self.undone_by is None and not isinstance(self.entry, Undo)


class State(NamedTuple):
    match: Match
    steps: list[Step]
    position: Position
    balances: dict[str, Decimal]  # Of everyone who has sat down, in the order that they did.

    @property
    def standing(self) -> list[Step]:
        return [step for step in self.steps if step.stands]


class InconsistentError(UsageError):
    """An entry that cannot follow those before it."""

    def __init__(self, message: str, number: int) -> None:
        super().__init__(message)
        self.number = number


def fold(match: Match) -> State:
    position = Position(match.players, match.rules)
    balances = dict.fromkeys(match.players, ZERO)
    undone_by = dict(_undos(match))
    steps = []
    for number, entry in enumerate(match.entries, 1):
        before = position
        if number not in undone_by:
            try:
                _check(entry, position, balances)
            except UsageError as error:
                raise InconsistentError(error.message, number) from None
            position = advanced(position, entry)
            for player in position.seated:
                balances.setdefault(player, ZERO)
            for player, amount in entry.amounts.items():
                balances[player] += amount
        steps.append(Step(number, entry, before, position, undone_by.get(number)))
    return State(match, steps, position, balances)


def _undos(match: Match) -> Iterator[tuple[int, int]]:
    """The number of each entry that was taken back, and of the undo that took it."""
    gone = set()
    for number, entry in enumerate(match.entries, 1):
        if isinstance(entry, Undo):
            if not 0 < entry.entry < number or entry.entry in gone:
                raise InconsistentError(f"Entry {entry.entry} is not there to undo.", number)
            gone |= {entry.entry, number}
            yield entry.entry, number


def _check(entry: Entry, position: Position, balances: dict[str, Decimal]) -> None:
    if isinstance(entry, NewRules | NewSeats) and position.in_play:
        raise UsageError(
            f"The {entry.kind} can change only between hands, and hand {position.hand} has begun. "
            "Finish it first, or undo what was collected in it."
        )
    named = [getattr(entry, role, None) for role in ("player", "shooter", "bao")]
    for player in (*entry.amounts, *filter(None, named)):
        if player not in balances:
            raise UsageError(f"{quote(player)} is an unknown player in this match.")
        if not isinstance(entry, Transfer):
            position.seat_of(player)
    if isinstance(entry, Won | Collected | FalseWin):
        verb, sign = ("pay", -1) if isinstance(entry, FalseWin) else ("collect", 1)
        if any(sign * amount > 0 for name, amount in entry.amounts.items() if name != entry.player):
            raise UsageError(f"Only {quote(entry.player)} can {verb} in this entry.")
    if isinstance(entry, Won):
        seat = position.seat_of(entry.player)
        if (entry.seat, entry.round) != (seat, position.round):
            raise UsageError(
                f"It has {quote(entry.player)} as {entry.seat.label} in the {entry.round.label} "
                f"round, but the entries before it give {seat.label} in the {position.round.label}."
            )


def advanced(position: Position, entry: Entry) -> Position:
    match entry:
        case NewRules():
            return position._replace(rules=entry.rules)
        case NewSeats():
            return position._replace(seated=entry.players)
        case Collected():
            had_kong = position.had_kong or entry.what in KONGS
            return position._replace(in_play=True, had_kong=had_kong)
    if not entry.ends_hand:
        return position
    by = int(_passes_the_deal(position, entry))
    seated = position.seated[by:] + position.seated[:by]
    return Position(seated, position.rules, position.hand + 1, position.passes + by)


def _passes_the_deal(position: Position, entry: Entry) -> bool:
    if isinstance(entry, Won):
        return entry.player != position.dealer
    if not isinstance(entry, Draw):
        return False
    if position.rules.dealer_after_draw == "stays_unless_kong":
        return position.had_kong or entry.kong
    return position.rules.dealer_after_draw == "passes"
