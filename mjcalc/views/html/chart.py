"""Where the lines and labels go in a chart of each player's winnings."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import NamedTuple

from mjcalc.common.money import ZERO, show_amount

_WIDTH, _HEIGHT, _MARGIN, _FOOT = 360, 220, 10, 24
_MOST_MARKS = 8


class Chart(NamedTuple):
    levels: list[tuple[Decimal, str, int]]  # An amount, its label and its height.
    marks: list[tuple[int, int]]  # A hand or an evening, and how far along it is.
    lines: dict[str, str]  # Each player's points.
    left: int
    right: int = _WIDTH - _MARGIN
    width: int = _WIDTH
    height: int = _HEIGHT


def chart_of(history: Sequence[Mapping[str, Decimal]], symbol: str) -> Chart:
    amounts = [amount for balances in history for amount in balances.values()]
    ticks = _ticks(min(amounts), max(amounts))
    labels = [show_amount(tick, symbol, signed=True) for tick in ticks]
    left = _MARGIN + 7 * max(map(len, labels))
    steps = max(len(history) - 1, 1)

    def x(step: int) -> int:
        return left + (_WIDTH - _MARGIN - left) * step // steps

    def y(amount: Decimal) -> int:
        room = _HEIGHT - _MARGIN - _FOOT
        return _MARGIN + round(room * (ticks[-1] - amount) / (ticks[-1] - ticks[0]))

    return Chart(
        [(tick, label, y(tick)) for tick, label in zip(ticks, labels, strict=True)],
        [(step, x(step)) for step in range(0, steps + 1, -(-steps // _MOST_MARKS))],
        {
            name: " ".join(f"{x(step)},{y(row[name])}" for step, row in enumerate(history))
            for name in history[0]
        },
        left,
    )


def _ticks(low: Decimal, high: Decimal) -> list[Decimal]:
    """Round amounts that span these two, which lie either side of zero."""
    span = high - low or Decimal(5)
    unit = Decimal(10) ** (span.adjusted() - 1)
    step = next(unit * times for times in (2, 5, 10, 20) if span <= 5 * unit * times)
    ticks = [ZERO]
    while ticks[0] > low:
        ticks.insert(0, ticks[0] - step)
    while ticks[-1] < high or len(ticks) == 1:
        ticks.append(ticks[-1] + step)
    return ticks
