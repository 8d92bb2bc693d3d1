"""What happened when computer players tried out some house rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from decimal import Decimal
from math import ceil, sqrt
from typing import Any, NamedTuple

from mjcalc.common.language import tr
from mjcalc.common.money import write_amount
from mjcalc.game.simulation import EVENING_HANDS, TrialCounts
from mjcalc.results.result import Json, Result
from mjcalc.results.rules import Rules

_Z = 1.96  # Standard errors in a 95% margin.
_BAD_EVENINGS = 0.1  # A bad evening is the worst one in ten.


class Estimate(NamedTuple):
    """A figure from simulated play, and its 95% margin of error either way."""

    value: Decimal
    margin: Decimal


def _rounded(number: float) -> Decimal:
    return Decimal(f"{number:z.3f}")


def _estimate(value: float, margin: float) -> Estimate:
    return Estimate(_rounded(value), _rounded(margin))


def _as_money(estimate: Estimate) -> Estimate:
    """Return an estimate to the cent, or in whole numbers if it is 10 or more."""
    return Estimate(*(round(each, 0 if estimate.value >= 10 else 2) for each in estimate))


def _mean(counts: Mapping[Any, int], per: int = 1) -> Estimate:
    samples = sum(counts.values()) or 1
    mean = float(sum(value * times for value, times in counts.items())) / samples
    squares = sum((float(value) - mean) ** 2 * times for value, times in sorted(counts.items()))
    return _estimate(mean / per, _Z * sqrt(squares / max(samples - 1, 1) / samples) / per)


def _rate(times: int, samples: int) -> Estimate:
    """The margin is Agresti and Coull's, which stays above 0 for something never seen."""
    rate = (times + 2) / (samples + 4)
    return _estimate(times / (samples or 1), _Z * sqrt(rate * (1 - rate) / (samples + 4)))


def _bad_evening(evenings: Counter[Decimal]) -> Estimate | None:
    """Return the loss that one evening in ten reaches. The ranks around it give its margin."""
    samples = evenings.total()

    def loss(rank: float) -> float:
        for gain, times in sorted(evenings.items()):
            if (rank := rank - times) <= 0:
                return -float(gain)
        return -float(max(evenings))

    if samples < 1 / _BAD_EVENINGS:
        return None
    rank, ranks = samples * _BAD_EVENINGS, ceil(_Z * sqrt(samples * _BAD_EVENINGS * 0.9))
    margin = (loss(rank - ranks) - loss(rank + ranks)) / 2
    return _as_money(_estimate(max(loss(rank), 0), margin))


class TriedTable(NamedTuple):
    """The results under one set of rules. The Zi Mo and limit rates are shares of the wins."""

    name: str
    rules: Rules
    hands: int
    draw_rate: Estimate
    zimo_rate: Estimate
    limit_rate: Estimate
    mean_tai: Estimate
    mean_turns: Estimate  # Discards by each player.
    mean_total: Estimate  # What a winner collects.
    bad_evening: Estimate | None  # None if too few evenings were played.
    tai_rates: dict[int, Decimal]  # The share of the wins with each number of tai.

    @classmethod
    def of(cls, name: str, rules: Rules, counts: TrialCounts, players: int) -> "TriedTable":
        endings, tai, hands = counts.endings, counts.tai, counts.endings.total()
        at_cap = sum(times for value, times in tai.items() if value >= rules.max_tai)
        return cls(
            name,
            rules,
            hands,
            draw_rate=_rate(endings["draw"], hands),
            zimo_rate=_rate(endings["zimo"], hands - endings["draw"]),
            limit_rate=_rate(at_cap, tai.total()),
            mean_tai=_mean(tai),
            mean_turns=_mean(counts.turns, players),
            mean_total=_as_money(_mean(counts.totals)),
            bad_evening=_bad_evening(counts.evenings),
            tai_rates={value: _rounded(tai[value] / tai.total()) for value in sorted(tai)},
        )


def _table_json(table: TriedTable) -> Json:
    def plain(name: str, number: Decimal) -> object:
        is_money = name in ("mean_total", "bad_evening")
        return write_amount(number) if is_money else float(number)

    figures = {name: each for name, each in table._asdict().items() if isinstance(each, Estimate)}
    return {
        "rules": table.name,
        "changed": table.rules.changed,
        "hands": table.hands,
        "bad_evening": None,
        **{name: plain(name, each.value) for name, each in figures.items()},
        "margins": {name: plain(name, each.margin) for name, each in figures.items()},
        "tai_rates": {str(tai): float(rate) for tai, rate in table.tai_rates.items()},
    }


class RulesTrial(Result):
    """The `tables` that were tried, each on the walls that `seed` gives."""

    _shown = ("seed", "tables")

    def __init__(self, tables: Sequence[TriedTable], seed: int) -> None:
        self.tables, self.seed = list(tables), seed
        self.notes = (
            tr("These are computer players, who never play safe. People will play differently."),
            *dict.fromkeys(note for table in tables for note in table.rules.notes),
        )

    def _json(self) -> Json:
        return {
            "tables": [_table_json(table) for table in self.tables],
            "seed": self.seed,
            "evening_hands": EVENING_HANDS,
            "notes": list(map(str, self.notes)),
        }
