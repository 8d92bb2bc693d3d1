"""Fold a match's story into where play stands, and who is up or down."""

from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.fixes import call, run
from mjcalc.common.money import ZERO, exact
from mjcalc.common.words import quote
from mjcalc.match.entries import (
    PRICED,
    Between,
    Entry,
    FalseWin,
    NewRules,
    NewSeats,
    Paid,
    Sheet,
    Won,
    players_in,
)
from mjcalc.match.position import Position, advanced, opening
from mjcalc.match.story import inconsistent, story_of


class Step(NamedTuple):
    """A line of the story, with where play stood on each side of it."""

    number: int
    entry: Entry
    source: int
    undone_by: int | None
    revised_by: int | None
    counts: bool
    before: Position
    after: Position


class State(NamedTuple):
    sheet: Sheet  # As it was typed.
    told: Sheet  # The same, under the players' names of today.
    steps: list[Step]  # In the order of play.
    position: Position
    balances: dict[
        str, Decimal
    ]  # Still owed. Everyone who has sat down, in the order that they did.
    winnings: dict[str, Decimal]  # The same without cash, or what was brought forward.

    @property
    def standing(self) -> list[Step]:
        return [step for step in self.steps if step.counts]

    def step(self, number: object, parameter: str = "number") -> Step:
        for step in reversed(self.steps):
            if step.number == number and type(number) is int:
                return step
        raise UsageError(
            f"There is no entry {str(number)[:20]}.",
            parameter=parameter,
            fixes=[run("To see their numbers", call("Match.replay"))],
        )

    def as_before(self, step: Step) -> "State":
        """The match as it stood when this was about to happen."""
        earlier = self.steps[: [other.number for other in self.steps].index(step.number)]
        return _summed(self.sheet, self.told, earlier, step.before)


@exact
def fold(sheet: Sheet) -> State:
    told, lines, pins = story_of(sheet)
    position, steps = opening(told), []
    known = {*told.players, *told.carried}
    # A correction may have moved the seat and round that any earlier win was recorded with.
    corrected = max(
        (n for n, entry in enumerate(sheet.entries, 1) if entry.is_correction), default=0
    )
    for line in lines:
        number, entry, source, undone_by, revised_by = line
        before, counts = position, line.counts
        if counts:
            try:
                check(entry, position, known)
                if isinstance(entry, Won):
                    entry = _seated(entry, position, may_have_moved=source <= corrected)
            except UsageError as error:
                raise inconsistent(error.message, revised_by or source) from None
            position = advanced(position, entry)
        position = position.pinned(pins.get(number))
        known.update(position.seated)
        steps.append(Step(number, entry, source, undone_by, revised_by, counts, before, position))
    return _summed(sheet, told, steps, position)


def _summed(sheet: Sheet, told: Sheet, steps: list[Step], position: Position) -> State:
    players = [
        *told.players,
        *told.carried,
        *(name for step in steps for name in step.after.seated),
    ]
    winnings = dict.fromkeys(players, ZERO)
    others = {**winnings, **told.carried}
    for step in steps:
        if step.counts:
            sums = others if isinstance(step.entry, Paid) else winnings
            for player, amount in step.entry.amounts.items():
                sums[player] += amount
    balances = {player: amount + others[player] for player, amount in winnings.items()}
    return State(sheet, told, steps, position, balances, winnings)


def check(entry: Entry, position: Position, known: Collection[str]) -> None:
    """Refuse an entry that cannot come at this point. `known` is everyone who has played."""
    if isinstance(entry, NewRules | NewSeats):
        if position.in_play:
            raise UsageError(
                f"The {entry.kind} can change only between hands, "
                f"and hand {position.hand} has begun. "
                "Finish it first, or take back what was collected in it."
            )
        if isinstance(entry, NewSeats) and len(set(entry.players)) < len(entry.players):
            raise UsageError(f"{quote(max(entry.players, key=entry.players.count))} has two seats.")
        return
    for player in players_in(entry):
        if player not in known:
            raise UsageError(f"{quote(player)} is an unknown player in this match.")
        if player not in position.seated and not isinstance(entry, Between):
            position.seat_of(player)
    if isinstance(entry, PRICED):
        if len(entry.amounts) != len(position.seated):
            raise UsageError("amounts: there must be one for each player at the table.")
        verb, sign = ("pay", -1) if isinstance(entry, FalseWin) else ("collect", 1)
        if any(sign * amount > 0 for name, amount in entry.amounts.items() if name != entry.player):
            raise UsageError(f"Only {quote(entry.player)} can {verb} in this entry.")


def _seated(won: Won, position: Position, *, may_have_moved: bool) -> Won:
    seat = position.seat_of(won.player)
    if (won.seat, won.round) == (seat, position.round):
        return won
    if may_have_moved:
        return replace(won, seat=seat, round=position.round)
    raise UsageError(
        f"It has {quote(won.player)} as {won.seat.label} in the {won.round.label} "
        f"round, but the entries before it give {seat.label} in the {position.round.label}."
    )
