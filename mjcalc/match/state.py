"""Computes a match's position and balances from its log, and names each version of a match."""

import re
from collections.abc import Collection
from dataclasses import replace
from decimal import Decimal
from functools import lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

from mjcalc.common.errors import ImpossibleError, UsageError, add, call, run
from mjcalc.common.language import tr
from mjcalc.common.money import ZERO, exact, write_amount
from mjcalc.common.text import fold_text, quote
from mjcalc.match.entries import (
    PRICED,
    AliasEntry,
    Amounts,
    Entry,
    FalseWinEntry,
    KeptDeal,
    MatchLog,
    MoneyEntry,
    RulesEntry,
    SeatsEntry,
    UndoEntry,
    WinEntry,
    is_same_tile_win,
    players_in,
)
from mjcalc.match.players import PlayerResolver, with_whole_name
from mjcalc.match.position import Position, advanced, opening
from mjcalc.match.timeline import (
    InconsistentError,
    Timeline,
    TimelineEntry,
    name_entry_of,
    timeline_of,
)
from mjcalc.rules.house import HouseRules
from mjcalc.settings.keys import plain_value, settings_of


class Step(NamedTuple):
    """A `TimelineEntry`, with the position before it and after it."""

    number: int
    entry: Entry
    source: int
    undone_by: int | None
    revised_by: int | None
    counts: bool
    pin: KeptDeal | None
    before: Position
    after: Position


class MatchState(NamedTuple):
    """A match with all its entries applied: the log, the steps, the position and the money."""

    sheet: MatchLog  # As it was recorded.
    told: MatchLog  # The same log, with every rename applied.
    steps: list[Step]  # In the order of play.
    position: Position
    balances: dict[str, Decimal]  # What is still owed, for everyone in the order that they joined.
    winnings: dict[str, Decimal]  # The balances without cash, bills or amounts brought forward.

    @property
    def standing(self) -> list[Step]:
        """The steps that affect play, which leaves out undos and undone entries."""
        return [step for step in self.steps if step.counts]

    @property
    @exact
    def stacks(self) -> dict[str, Decimal]:
        """Each player's starting chips plus winnings. Empty at a table with no chips."""
        chips = self.position.rules.chips
        return {name: chips + won for name, won in self.winnings.items()} if chips else {}

    @property
    def aliases(self) -> dict[str, str]:
        """Each alias and the player whom it means. A player's own name is never an alias."""
        return {
            alias: player
            for alias, name in self.told.aliases.items()
            for player in with_whole_name(name, self.balances)
            if not with_whole_name(alias, self.balances)
        }

    def resolver(self, position: Position | None = None) -> PlayerResolver:
        """Return a resolver of this match's names, for the seats of `position` or the latest."""
        return PlayerResolver(position or self.position, self.balances, self.aliases)

    def step(self, number: object, parameter: str = "number") -> Step:
        """Return the step of entry `number`. Raises `UsageError` if there is none."""
        if type(number) is not int:
            raise UsageError(tr("An entry's number must be a whole number."), parameter=parameter)
        for step in reversed(self.steps):
            if step.number == number:
                return step
        fix = run(tr("See the entries and their numbers"), call("Match.replay"))
        raise UsageError(
            tr("There is no entry {number}.", number=str(number)[:20]),
            parameter=parameter,
            fixes=[fix],
        )

    def hand_number(self, for_hand: object) -> int:
        """Return the hand that `for_hand` names: a number, or "last" for the last to have ended."""
        playing, text = self.position.hand, fold_text(str(for_hand)[:20])
        if text == "last":
            if playing > 1:
                return playing - 1
            message = tr("No hand has ended yet.")
        elif isinstance(for_hand, int | str) and text.isascii() and text.isdigit():
            if 1 <= int(text) <= playing:
                return int(text)
            message = tr(
                "There is no hand {hand}. Hand {playing} is being played.",
                hand=text,
                playing=playing,
            )
        else:
            message = tr(
                "{text} is not a hand. Give its number, or the word last.",
                text=quote(str(for_hand)),
            )
        raise UsageError(message, parameter="for_hand")

    def steps_of(self, hand: int) -> list[Step]:
        """Return the steps that count in a hand, in the order of play."""
        return [step for step in self.steps if step.before.hand == hand and step.counts]

    def ending_entry(self, hand: int) -> Step | None:
        """Return the step that ended a hand, or None if the hand is still being played."""
        return next((step for step in self.steps_of(hand) if step.entry.ends_hand), None)

    def other_wins(self, hand: int) -> list[Step]:
        """Return the wins on the same tile as the win that ended a hand."""
        return [step for step in self.steps_of(hand) if is_same_tile_win(step.entry)]

    def possible_winners(self, hand: int) -> list[str]:
        """Return the players who could be added as winners on the discard that ended a hand."""
        ending = self.ending_entry(hand)
        won = ending and [ending, *self.other_wins(hand)][-1].after.just_won
        if not won:
            return []
        taken = {name for win in won.wins for name in (win.player, win.shooter)}
        return [name for name in won.seated if name not in taken]

    def position_in(self, hand: int) -> Position:
        """Return the seats, round and rules that a hand was played with."""
        ending = self.ending_entry(hand)
        return ending.before if ending else self.position

    def hand_of(self, step: Step) -> int:
        """Return the hand of an entry. An undo or a correction belongs to its target's hand."""
        while step.entry.target not in (None, step.number):
            step = self.step(step.entry.target)
        return step.before.hand

    @exact
    def after_steps(self, count: int) -> "MatchState":
        """Return the state after the first `count` steps."""
        steps = self.steps[:count]
        tables = dict.fromkeys(step.after.seated for step in steps)
        players = dict.fromkeys(chain(self.told.players, self.told.carried, *tables))
        balances, winnings = dict(self.balances), dict(self.winnings)
        for step in self.steps[count:]:
            _add_amounts(step, balances, winnings, -1)
        return self._replace(
            steps=steps,
            position=steps[-1].after if steps else opening(self.told),
            balances={player: balances[player] for player in players},
            winnings={player: winnings[player] for player in players},
        )

    def before_step(self, step: Step) -> "MatchState":
        """Return the state just before this step."""
        return self.after_steps([other.number for other in self.steps].index(step.number))

    def count_shared_steps(self, timeline: Timeline) -> int:
        """Return how many steps, from the first, are unchanged in a longer log's timeline."""
        for count, (step, line) in enumerate(zip(self.steps, timeline.lines, strict=False)):
            old = step.number, step.source, step.undone_by, step.revised_by
            new = line.number, line.source, line.undone_by, line.revised_by
            if old != new or step.pin != timeline.pins.get(line.number):
                return count
        return len(self.steps)


@exact
def fold(sheet: MatchLog) -> MatchState:
    """Return the state after every entry of the log. Raises `InconsistentError` for a bad entry."""
    timeline = timeline_of(sheet)
    log = timeline.sheet
    zeros = dict.fromkeys([*log.players, *log.carried], ZERO)
    start = MatchState(sheet, log, [], opening(log), {**zeros, **log.carried}, zeros)
    return _apply_timeline(start, sheet, timeline, _last_correction(sheet))


@exact
def extended(state: MatchState, entry: Entry) -> MatchState:
    """Return the state with one more entry, recomputing only the steps that it affects."""
    sheet = state.sheet.plus(entry)
    number = len(sheet.entries)
    if name_entry_of(sheet, number):
        return fold(sheet)
    if not (entry.is_correction or entry.revised or entry.pins or isinstance(entry, UndoEntry)):
        more = Timeline(state.told.plus(entry), [TimelineEntry(number, entry, number)], {})
        return _apply_timeline(state, sheet, more, 0)
    timeline = timeline_of(sheet)
    shared = state.count_shared_steps(timeline)
    rest = timeline._replace(lines=timeline.lines[shared:])
    return _apply_timeline(state.after_steps(shared), sheet, rest, _last_correction(sheet))


def _last_correction(sheet: MatchLog) -> int:
    """Return the number of the last correction, or 0."""
    entries = sheet.entries
    return next((n for n in range(len(entries), 0, -1) if entries[n - 1].is_correction), 0)


def _apply_timeline(
    start: MatchState, sheet: MatchLog, timeline: Timeline, last_correction: int
) -> MatchState:
    """Return `start` with the timeline's entries applied.

    A win up to entry `last_correction` may have a different seat or round from the one it stores.
    """
    steps, position = list(start.steps), start.position
    balances, winnings = dict(start.balances), dict(start.winnings)
    for line in timeline.lines:
        number, entry, source, undone_by, revised_by = line
        before, counts, pin = position, line.counts, timeline.pins.get(number)
        if counts or (steps and steps[-1].before.hand < position.hand):
            before = position.for_entry(entry)
        if counts:
            try:
                check_entry(entry, before, balances)
                if isinstance(entry, WinEntry):
                    entry = _with_current_seat(
                        entry, before, may_have_moved=source <= last_correction
                    )
            except UsageError as error:
                raise InconsistentError(error.headline, revised_by or source) from None
            position = advanced(position, entry)
        position = position.with_kept_deal(pin)
        for player in position.seated:
            if player not in balances:
                balances[player] = winnings[player] = ZERO
        step = Step(number, entry, source, undone_by, revised_by, counts, pin, before, position)
        _add_amounts(step, balances, winnings, 1)
        steps.append(step)
    return MatchState(sheet, timeline.sheet, steps, position, balances, winnings)


def _add_amounts(
    step: Step, balances: dict[str, Decimal], winnings: dict[str, Decimal], sign: int
) -> None:
    """Add the step's amounts to the totals, or subtract them if `sign` is -1."""
    if step.counts:
        for sums in (balances, winnings) if step.entry.changes_winnings else (balances,):
            for player, amount in step.entry.amounts.items():
                sums[player] += sign * amount


def check_entry(entry: Entry, position: Position, known: Collection[str]) -> None:
    """Raise `UsageError` if the entry cannot come here. `known` is everyone who has played."""
    if isinstance(entry, AliasEntry):  # It does no harm if a correction takes its player away.
        return
    if isinstance(entry, RulesEntry | SeatsEntry):
        if position.in_play:
            raise _hand_has_begun(entry, position.hand)
        if isinstance(entry, SeatsEntry) and len(set(entry.players)) < len(entry.players):
            raise UsageError(
                tr(
                    "{player} has two seats.",
                    player=quote(max(entry.players, key=entry.players.count)),
                )
            )
        return
    if isinstance(entry, WinEntry) and entry.same_tile:
        position = position.for_entry(entry)
        check_another_winner(entry.player, entry.shooter, position)
    for player in players_in(entry):
        if player not in known:
            raise UsageError(
                tr("{player} is an unknown player in this match.", player=quote(player))
            )
        if player not in position.seated and not isinstance(entry, MoneyEntry):
            position.seat_of(player)
    if isinstance(entry, PRICED):
        if len(entry.amounts) != len(position.seated):
            raise UsageError(tr("The amounts must name every player at the table."))
        others = [amount for name, amount in entry.amounts.items() if name != entry.player]
        if isinstance(entry, FalseWinEntry):
            if min(others) < 0:
                raise UsageError(
                    tr("Only {player} can pay in this entry.", player=quote(entry.player))
                )
        elif max(others) > 0:
            raise UsageError(
                tr("Only {player} can collect in this entry.", player=quote(entry.player))
            )


def check_another_winner(player: str, shooter: str | None, won: Position) -> None:
    """Raise `UsageError` unless the player can win on the discard that ended the hand at `won`."""
    if not won.wins:
        raise UsageError(
            tr(
                "Another win on the same tile must come straight after a win on a discard, at a "
                "table that allows several winners (multiple_winners)."
            ),
            parameter="same_tile",
        )
    if shooter != (thrower := won.wins[0].shooter):
        message = tr(
            "That tile was thrown by {shooter}, who is the shooter for every winner.",
            shooter=thrower,
        )
        raise ImpossibleError(message, parameter="shooter")
    if any(win.player == player for win in won.wins):
        raise ImpossibleError(
            tr("{player} has already won on that tile.", player=player), parameter="player"
        )


def _hand_has_begun(entry: RulesEntry | SeatsEntry, hand: int) -> UsageError:
    late = tr(
        "If what was collected belongs to hand {hand}, undo it and enter it for that hand.",
        hand=hand - 1,
    )
    return UsageError(
        tr("The rules can change only between hands, and hand {hand} has begun.", hand=hand)
        if isinstance(entry, RulesEntry)
        else tr("The seats can change only between hands, and hand {hand} has begun.", hand=hand),
        details=[late] if hand > 1 else [],
        fixes=[
            add(
                tr("Make the change from the start of hand {hand}", hand=hand),
                "for_hand",
                value=hand,
            )
        ],
    )


def _with_current_seat(win: WinEntry, position: Position, *, may_have_moved: bool) -> WinEntry:
    """Return the win with the seat and round of this position, if it is allowed to have moved."""
    seat = position.seat_of(win.player)
    if (win.seat, win.round) == (seat, position.round):
        return win
    if may_have_moved:
        return replace(win, seat=seat, round=position.round)
    raise UsageError(
        tr(
            "This entry has {player} as {seat} in the {round} round, but the entries "
            "before it give {due_seat} in the {due_round} round.",
            player=quote(win.player),
            seat=win.seat.label,
            round=win.round.label,
            due_seat=seat.label,
            due_round=position.round.label,
        )
    )


_VERSION = re.compile("([0-9]{1,6})-([0-9a-f]+)-([0-9a-f]+)-[0-9a-f]+")


def version_of(state: MatchState) -> str:
    """Return a text that changes whenever the match does, and is the same in every process."""
    sheet, position, count = state.sheet, state.position, len(state.steps)
    standing = _digest(
        position.deal,
        position.hand,
        _rules_digest(position.rules),
        _amounts_as_text(state.balances),
    )
    return f"{count}-{_opening_digest(sheet)}-{_entry_digest(sheet, count)}-{standing}"


def is_same_match(state: MatchState, version: str) -> bool:
    """Return whether the version was taken from this match, or from a copy of it."""
    parts = _VERSION.fullmatch(version)
    return bool(parts and parts[2] == _opening_digest(state.sheet))


def entries_at(state: MatchState, version: str) -> int | None:
    """Return how many entries the match had at that version, or None if it lacks some of them."""
    parts = _VERSION.fullmatch(version)
    if not (parts and is_same_match(state, version)):
        return None
    count = int(parts[1])
    is_kept = count <= len(state.steps) and parts[3] == _entry_digest(state.sheet, count)
    return count if is_kept else None


def _digest(*values: object) -> str:
    return f"{crc32(ascii(values).encode()):08x}"


def _opening_digest(sheet: MatchLog) -> str:
    return _digest(sheet.id, sheet.started, sheet.players)


def _entry_digest(sheet: MatchLog, number: int) -> str:
    if not number:
        return "0"
    entry = sheet.entries[number - 1]
    return _digest(
        entry.kind, entry.recorded, sorted(players_in(entry)), _amounts_as_text(entry.amounts)
    )


@lru_cache(maxsize=16)
def _rules_digest(rules: HouseRules) -> str:
    return _digest(*map(plain_value, settings_of(rules).values()))


def _amounts_as_text(amounts: Amounts) -> list[tuple[str, str]]:
    """Return the amounts as sorted text, so that 0.8 and 0.80 have the same digest."""
    return sorted((name, write_amount(amount)) for name, amount in amounts.items())
