"""Settings that are each fine alone, and cannot hold together."""

from collections.abc import Iterator
from typing import NamedTuple

from mjcalc.common.money import POINTS
from mjcalc.rules.house import HouseRules


class Conflict(NamedTuple):
    keys: tuple[str, ...]
    message: str


def conflicts(rules: HouseRules) -> Iterator[Conflict]:
    if rules.min_tai > rules.max_tai:
        yield Conflict(
            ("min_tai", "max_tai"),
            f"min_tai is {rules.min_tai}, above max_tai of {rules.max_tai}, so no hand could win. "
            "Lower min_tai or raise max_tai.",
        )
    elif not rules.min_tai <= rules.minimum(zimo=False) <= rules.max_tai:
        yield Conflict(
            ("min_tai_on_discard", "min_tai", "max_tai"),
            f"min_tai_on_discard is {rules.min_tai_on_discard}, and must be from min_tai of "
            f"{rules.min_tai} up to max_tai of {rules.max_tai}. Change one of them.",
        )
    if rules.limit < rules.max_tai:
        yield Conflict(
            ("limit_tai", "max_tai"),
            f"limit_tai is {rules.limit}, below max_tai of {rules.max_tai}, so a limit hand would "
            "pay less than others. Raise limit_tai or lower max_tai.",
        )
    if rules.rob_concealed_kong == "any_hand" and rules.concealed_kong_face == "down":
        yield Conflict(
            ("rob_concealed_kong", "concealed_kong_face"),
            'rob_concealed_kong is "any_hand", but concealed_kong_face is "down", '
            "and nobody can rob a kong that they cannot see. Change one of them.",
        )
    if rules.half_prices or rules.full_prices:
        yield from _chart_conflicts(rules)


def _chart_conflicts(rules: HouseRules) -> Iterator[Conflict]:
    chart = {"half_prices": rules.half_prices, "full_prices": rules.full_prices}
    if rules.stake != POINTS:
        yield Conflict(
            ("stake", *chart),
            "stake and a chart (half_prices, full_prices) both set the prices. Keep one.",
        )
    top = "limit_tai" if rules.limit > rules.max_tai else "max_tai"
    for key, prices in chart.items():
        if not prices:
            yield Conflict(tuple(chart), f"a chart needs {key} too. Give both lists.")
        elif len(prices) < getattr(rules, top):
            yield Conflict(
                (key, top),
                f"{key} stops at {len(prices)} tai, short of {top} of {getattr(rules, top)}. "
                f"Add prices or lower {top}.",
            )
    if any(half > full for half, full in zip(*chart.values(), strict=False)):
        yield Conflict(
            tuple(chart), "half_prices has a price above its match in full_prices. Swap them?"
        )
