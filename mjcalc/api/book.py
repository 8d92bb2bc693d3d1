"""Keeping a match's entries, in memory or on a file, so that each lands whole and once."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypedDict

from mjcalc.api.public import public, unknown_keyword
from mjcalc.api.rules import RulesSource
from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.fixes import Add, Fix, Omit, Run, call, run
from mjcalc.match.entries import Entry, NewRules, same_content
from mjcalc.match.play import Made, collected_in_this_hand
from mjcalc.match.position import Position
from mjcalc.match.state import State, check, extended
from mjcalc.payments.scored import Scored
from mjcalc.results.match import Recorded, UnconfirmedError
from mjcalc.results.rules import Rules
from mjcalc.results.score import Payout, Score
from mjcalc.results.table import Table
from mjcalc.rules.values import read_flag
from mjcalc.scoring.win import MANNERS
from mjcalc.settings.changes import Changes
from mjcalc.storage.files import name_of, path_of
from mjcalc.storage.match_file.store import MatchFile

if TYPE_CHECKING:
    from mjcalc.match.corrections import Knock


class Agreement(TypedDict, total=False):
    """What to do about the later hands that a correction changes."""

    yes: bool  # Accept the changes.
    keep_deal: bool  # Leave those hands seated and paid as they were played.


class Correction(Agreement, total=False):
    """What `fix` can change. Each is as the method that made the entry takes it."""

    player: str
    hand: str
    tai: int | str
    shooter: str
    zimo: bool
    bao: str
    kong_replacement: bool
    flower_replacement: bool
    kong_on_kong: bool
    robbing_kong: bool
    robbing_concealed_kong: bool
    last_tile: bool
    heavenly: bool
    earthly: bool
    humanly: bool
    extra: str | Sequence[str]
    what: str
    of: str
    from_deal: bool
    kong: bool
    payer: str
    payee: str
    amount: Decimal | int | str
    note: str
    players: str | Sequence[str]
    newcomer: str | Sequence[str]
    dealer: str
    round: str
    rules: RulesSource
    changes: Changes
    keep_balances: bool


class Placing(Agreement, total=False):
    """Where an entry goes, if not at the end."""

    instead_of: int | None
    before: int | None


def now() -> str:
    return datetime.now().astimezone().isoformat(" ", "seconds")


class Book:
    """The part of a `Match` that reads and writes. It is safe to use from several threads."""

    def __init__(self, kept: State | MatchFile) -> None:
        if not isinstance(kept, State | MatchFile):
            start, resume = call("Match.new", players="Ann,Ben,Cai,Dev"), call("Match.open")
            fixes = [run("To start one", start), run("To go on with one", resume)]
            raise UsageError("A match is not made by calling its class.", fixes=fixes)
        self._kept = kept
        self._turn = threading.RLock()

    @property
    def file(self) -> Path | None:
        """None for a match in memory."""
        return self._kept.path if isinstance(self._kept, MatchFile) else None

    @property
    def name(self) -> str:
        return name_of(self.file) if self.file else "the match"

    def _state(self) -> State:
        kept = self._kept
        return kept.read() if isinstance(kept, MatchFile) else kept

    def copy(self) -> Self:
        """Return the match as it stands, in memory. Any entry can be tried on it first."""
        return type(self)(self._state())

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep every other writer out, so that a look and an entry are one step."""
        kept = self._kept
        with kept.locked() if isinstance(kept, MatchFile) else self._turn:
            yield

    @public
    def save_as(self, file: str | os.PathLike[str]) -> None:
        """Write the match to a new file, and keep it there from now on.
        Raises `FileError` if the file exists."""
        with self.locked():
            kept = MatchFile(path_of(file))
            kept.start(self._state().sheet)
            self._kept = kept

    def _record(
        self, make: Callable[[State], Made], placing: Placing, *, explain: bool = False
    ) -> Recorded:
        """`make` is given the match as it stands at the entry's place."""
        for name in placing.keys() - Placing.__annotations__.keys():
            raise unknown_keyword(name, [*Placing.__annotations__, *MANNERS])
        yes, keep_deal = (read_flag(placing.get(name), name) for name in ("yes", "keep_deal"))
        with self.locked():
            state = self._state()
            place, there = _place(state, placing)
            try:
                made = make(there)
            except MjcalcError as error:
                error.fixes = tuple(_at_the_place(fix, there, place) for fix in error.fixes)
                raise
            entry = made.entry and replace(made.entry, recorded=now(), **place)
            is_correction = bool(place or (entry and entry.is_correction))
            after, knocks = _with_entry(state, there, entry, keep_deal=keep_deal)
            notes = list(made.notes)
            if keep_deal and not is_correction:
                notes.append("Only a correction can move the deal, so there was none to keep.")
            claimant = there.position.seats[made.said.seat] if made.said.seat else ""
            outcome = _outcome(made, there.position, explain=explain)
            recorded = Recorded(
                state, after, notes, outcome, knocks, claimant=claimant, is_correction=is_correction
            )
            if knocks and not yes:
                raise UnconfirmedError(recorded)
            if after is not state:
                self._keep(after)
            return recorded

    def _keep(self, state: State) -> None:
        if isinstance(self._kept, MatchFile):
            self._kept.save(state)
        else:
            self._kept = state


def _place(state: State, placing: Placing) -> tuple[dict[str, Any], State]:
    """The entry's own word for where it goes, and the match as it stood there."""
    given = {
        name: placing.get(name)
        for name in ("instead_of", "before")
        if placing.get(name) is not None
    }
    if not given:
        return {}, state
    if len(given) > 1:
        fixes = [Omit("To replace an entry", "before"), Omit("To add one", "instead_of")]
        raise UsageError("An entry goes in one place.", parameter="before", fixes=fixes)
    from mjcalc.match.corrections import check_replaceable, place_of

    ((parameter, number),) = given.items()
    step = place_of(state, number, parameter)
    if parameter == "instead_of":
        check_replaceable(step, parameter)
    return {parameter: step.number}, state.as_before(step)


def _at_the_place(fix: Fix, there: State, place: dict[str, Any]) -> Fix:
    """Advice on an entry that was refused is for its hand, which may not be the latest."""
    if isinstance(fix, Add) and fix.parameters == ("changes",) and fix.value:
        change = call("Match.rules", changes=fix.value)
        collected = [number for number, _ in collected_in_this_hand(there)]
        if in_the_hand := [*place.values(), *collected]:  # Rules change only between hands.
            change = change.plus(before=in_the_hand[-1], yes=True)
        return run(fix.purpose, change)
    if isinstance(fix, Run) and fix.calls == (call("Match.draw"),):
        return run(fix.purpose, call("Match.draw", **place))
    return fix


def _with_entry(
    state: State, there: State, entry: Entry | None, *, keep_deal: bool
) -> tuple[State, list["Knock"]]:
    if entry is None or _changes_nothing(entry, state, there):
        return state, []
    if not entry.is_correction:
        return extended(state, entry), []
    from mjcalc.match.corrections import corrected, knocks

    check(entry, there.position, there.balances)
    after = corrected(state, entry, keep_deal=keep_deal)
    return after, [] if keep_deal else knocks(state, after)


def _changes_nothing(entry: Entry, state: State, there: State) -> bool:
    if entry.instead_of:
        old = state.step(entry.instead_of)
        return old.counts and same_content(entry, old.entry)
    return isinstance(entry, NewRules) and entry.rules == there.position.rules


def _outcome(made: Made, position: Position, *, explain: bool) -> Score | Payout | None:
    table = Table(Rules.of(position.rules), position.seating)
    if isinstance(made.outcome, Scored):
        return Score(made.outcome, table, made.said if explain else None)
    if explain:
        fix = Omit("For a number of tai", "explain")
        raise UsageError("An explanation needs the hand's tiles.", parameter="explain", fixes=[fix])
    return made.outcome and Payout(made.outcome, made.said, table)
