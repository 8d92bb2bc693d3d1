"""Each player's winnings over an evening or a season, as an SVG line chart."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from mjcalc.common.money import ZERO, show_amount
from mjcalc.views.match.markup import Markup, tag

_WIDTH, _HEIGHT, _MARGIN, _FOOT = 360, 220, 10, 24
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#b8860b", "#777777")  # Colour-blind safe.
_DASHES = ("", "7 3", "2 3", "9 3 2 3")


def _stroke(player: int) -> dict[str, object]:
    colour, dashes = _COLOURS[player % len(_COLOURS)], _DASHES[player % len(_DASHES)]
    return {"stroke": colour, "stroke_dasharray": dashes, "stroke_width": 2.5, "fill": "none"}


def swatch(player: int) -> Markup:
    """A sample of this player's line, so that the standings are the chart's legend."""
    return tag("svg", tag("path", d="M0 5H26", **_stroke(player)), class_="swatch")


def line_chart(history: Sequence[Mapping[str, Decimal]], symbol: str, after_each: str) -> Markup:
    amounts = [amount for balances in history for amount in balances.values()]
    ticks = _ticks(min(amounts), max(amounts))
    labels = [show_amount(tick, symbol, signed=True) for tick in ticks]
    left = _MARGIN + 7 * max(map(len, labels))
    hands = max(len(history) - 1, 1)

    def x(hand: int) -> int:
        return left + (_WIDTH - _MARGIN - left) * hand // hands

    def y(amount: Decimal) -> int:
        room = _HEIGHT - _MARGIN - _FOOT
        return _MARGIN + round(room * (ticks[-1] - amount) / (ticks[-1] - ticks[0]))

    def parts() -> Iterator[Markup]:
        for tick, label in zip(ticks, labels, strict=True):
            line = f"M{left} {y(tick)}H{_WIDTH - _MARGIN}"
            yield tag("path", d=line, class_="grid" if tick else "grid zero")
            yield tag("text", label, x=left - 5, y=y(tick) + 4, text_anchor="end")
        for hand in range(0, hands + 1, -(-hands // 8)):
            yield tag("text", hand or after_each, x=x(hand), y=_HEIGHT - 6, text_anchor="middle")
        for player, name in enumerate(history[0]):
            points = " ".join(f"{x(hand)},{y(row[name])}" for hand, row in enumerate(history))
            yield tag("polyline", tag("title", name), points=points, **_stroke(player))

    about = {"role": "img", "aria_label": f"Winnings after each {after_each}"}
    return tag("svg", *parts(), class_="chart", viewBox=f"0 0 {_WIDTH} {_HEIGHT}", **about)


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
