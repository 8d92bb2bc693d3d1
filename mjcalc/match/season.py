"""Adds up many matches for each player."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from mjcalc.common.money import ZERO
from mjcalc.match.entries import WinEntry
from mjcalc.match.state import MatchState


class BestHand(NamedTuple):
    """A player's biggest win, and where it is recorded."""

    tai: int
    raw_tai: int
    hand: str | None  # None where only the tai was called.
    patterns: tuple[str, ...]
    date: str


class PlayerTotals(NamedTuple):
    """One player's counts of evenings, hands and wins, over one match or several."""

    evenings: int = 0
    hands: int = 0
    wins: int = 0
    zimo: int = 0
    shot: int = 0  # How often they were the shooter.
    tai: int = 0  # The total over all their wins.
    best: BestHand | None = None

    def plus(self, other: "PlayerTotals") -> "PlayerTotals":
        """Return the two sets of counts added together, with the better of the best hands."""
        bests = [best for best in (self.best, other.best) if best]
        sums = {name: getattr(self, name) + getattr(other, name) for name in self._fields[:-1]}
        return PlayerTotals(**sums, best=max(bests, key=lambda best: best[:2], default=None))


class MatchSummary(NamedTuple):
    """The parts of one match that a season needs, so that the match need not stay in memory."""

    file: str
    date: str  # The day that it was played.
    started: str
    unit: str
    winnings: Mapping[str, Decimal]
    figures: Mapping[str, PlayerTotals]
    origin: object  # The same for a match and its copies.
    entries: Sequence[object]  # A fingerprint of each entry, for comparing copies.

    @property
    def was_played(self) -> bool:
        """Whether a hand was finished, or anything was won without one."""
        return any(own.hands for own in self.figures.values()) or any(self.winnings.values())


def summarize_match(state: MatchState, file: str) -> MatchSummary:
    sheet, date = state.sheet, state.sheet.day
    seated = {*state.told.players, *(name for step in state.steps for name in step.after.seated)}
    endings = [step for step in state.standing if step.entry.ends_hand]
    tables = {step.before.hand: step.before.seated for step in endings}
    hands = Counter(name for table in tables.values() for name in table)
    figures = {
        name: PlayerTotals(int(name in seated), hands[name])
        for name, amount in state.winnings.items()
        if name in seated or amount
    }
    for won in (step.entry for step in endings if isinstance(step.entry, WinEntry)):
        patterns = tuple(row.name for row in won.patterns)
        best = BestHand(won.tai, won.raw_tai, won.hand, patterns, date)
        win = PlayerTotals(wins=1, zimo=int(not won.shooter), tai=won.tai, best=best)
        figures[won.player] = figures[won.player].plus(win)
        if won.shooter and not won.same_tile:
            figures[won.shooter] = figures[won.shooter].plus(PlayerTotals(shot=1))
    entries = [(entry.kind, entry.recorded, entry.amounts) for entry in sheet.entries]
    origin = sheet.id, sheet.started, sheet.players
    winnings = {name: state.winnings[name] for name in figures}
    return MatchSummary(
        file, date, sheet.started, state.position.unit, winnings, figures, origin, entries
    )


class DuplicateFile(NamedTuple):
    """Says which match file another file is a copy of, and where the two differ."""

    of: str  # The file that was counted.
    parts_at: int | None  # The first entry that the copy has and that file lacks.


def without_copies(
    evenings: Iterable[MatchSummary],
) -> tuple[list[MatchSummary], dict[str, DuplicateFile]]:
    """Return the fullest copy of each match by date, and what each other file is a copy of.

    Two files that differ at their first entry were copied from a blank match, and both count.
    """
    by_origin: dict[object, list[MatchSummary]] = {}
    kept, copies = [], {}
    for evening in sorted(evenings, key=lambda evening: -len(evening.entries)):
        alike = by_origin.setdefault(evening.origin, [])
        originals = (
            DuplicateFile(other.file, _first_difference(evening, other)) for other in alike
        )
        if copy := next((copy for copy in originals if copy.parts_at != 1), None):
            copies[evening.file] = copy
        else:
            alike.append(evening)
            kept.append(evening)
    # Times are whole seconds, so the id in `origin`, which has a finer time, breaks a tie.
    kept.sort(key=lambda each: (each.date, each.started, str(each.origin), each.file))
    return kept, copies


def _first_difference(evening: MatchSummary, fuller: MatchSummary) -> int | None:
    """Return the number of the first entry at which two copies differ, or None."""
    pairs = zip(evening.entries, fuller.entries, strict=False)
    return next((number for number, (own, other) in enumerate(pairs, 1) if own != other), None)


class Standing(NamedTuple):
    """One player's winnings and statistics over a season."""

    winnings: dict[str, Decimal]  # By currency, since two are never added.
    evenings: int
    hands: int
    wins: int
    zimo: int
    shot: int
    zimo_rate: Decimal | None  # A share of their wins. The three averages have two decimal places.
    shooting_rate: Decimal | None  # A share of their hands.
    average_tai: Decimal | None
    best_hand: BestHand | None


def standings(evenings: Sequence[MatchSummary]) -> dict[str, Standing]:
    """Return each player's season, starting with the biggest winner in the commonest currency."""
    figures: dict[str, PlayerTotals] = {}
    winnings: dict[str, dict[str, Decimal]] = {}
    for evening in evenings:
        for name, own in evening.figures.items():
            figures[name] = figures.get(name, PlayerTotals()).plus(own)
            sums = winnings.setdefault(name, {})
            sums[evening.unit] = sums.get(evening.unit, ZERO) + evening.winnings[name]
    units = Counter(evening.unit for evening in evenings)
    main = max(units, key=units.__getitem__, default="")
    return {
        name: Standing(
            winnings[name],
            own.evenings,
            own.hands,
            own.wins,
            own.zimo,
            own.shot,
            _mean(own.zimo, own.wins),
            _mean(own.shot, own.hands),
            _mean(own.tai, own.wins),
            own.best,
        )
        for name, own in sorted(figures.items(), key=lambda row: -winnings[row[0]].get(main, ZERO))
    }


def _mean(total: int, number: int) -> Decimal | None:
    return (Decimal(total) / number).quantize(Decimal("0.01"), ROUND_HALF_UP) if number else None
