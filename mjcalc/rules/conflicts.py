"""Finding house rules that are each valid alone, but contradict each other."""

from collections.abc import Iterator
from typing import NamedTuple

from mjcalc.common.language import tr
from mjcalc.common.money import POINTS
from mjcalc.rules.house import HouseRules


class Conflict(NamedTuple):
    """The keys of some rules that contradict each other, and a message that explains why."""

    keys: tuple[str, ...]
    message: str


def conflicts(rules: HouseRules) -> Iterator[Conflict]:
    """Yield each group of rules that contradict each other."""
    minimum, cap, on_discard = rules.min_tai, rules.max_tai, rules.minimum(zimo=False)
    if minimum > cap:
        yield Conflict(
            ("min_tai", "max_tai"),
            tr(
                "The minimum of {minimum} tai (min_tai) is above the cap of {cap} tai (max_tai), "
                "so no hand could win. Lower the minimum or raise the cap.",
                minimum=minimum,
                cap=cap,
            ),
        )
    elif not minimum <= on_discard <= cap:
        yield Conflict(
            ("min_tai_on_discard", "min_tai", "max_tai"),
            tr(
                "The minimum on a discard (min_tai_on_discard) is {on_discard} tai. It must be "
                "from the minimum of {minimum} tai (min_tai) up to the cap of {cap} tai (max_tai).",
                on_discard=on_discard,
                minimum=minimum,
                cap=cap,
            ),
        )
    if rules.limit < cap:
        yield Conflict(
            ("limit_tai", "max_tai"),
            tr(
                "A limit hand is worth {limit} tai (limit_tai), below the cap of {cap} tai "
                "(max_tai), so it would pay less than other hands. Raise its tai or lower the cap.",
                limit=rules.limit,
                cap=cap,
            ),
        )
    if rules.rob_concealed_kong == "any_hand" and rules.concealed_kong_face == "down":
        yield Conflict(
            ("rob_concealed_kong", "concealed_kong_face"),
            tr(
                "Any hand may rob a concealed kong (rob_concealed_kong), but the kong lies face "
                "down (concealed_kong_face). Players cannot rob a kong that they cannot see, so "
                "change one."
            ),
        )
    if rules.half_prices or rules.full_prices:
        yield from _chart_conflicts(rules)
    if rules.shooter_prices and not rules.shooter_pays:
        yield Conflict(
            ("shooter_prices", "shooter_pays"),
            tr(
                "The shooter's prices (shooter_prices) are for a table where the shooter pays for "
                "everyone (shooter_pays). Turn that rule on, or remove those prices."
            ),
        )
    yield from _short_price_list("shooter_prices", rules)


def _short_price_list(key: str, rules: HouseRules) -> Iterator[Conflict]:
    """Yield a conflict if the table has this list of prices, and it stops too soon."""
    prices, highest = getattr(rules, key), max(rules.limit, rules.max_tai)
    highest_key = "limit_tai" if rules.limit > rules.max_tai else "max_tai"
    if 0 < len(prices) < highest:
        yield Conflict(
            (key, highest_key),
            tr(
                "The price chart ({key}) stops at {last} tai, but a hand can be worth "
                "{highest} tai ({highest_key}). Add more prices, or allow fewer tai.",
                key=key,
                last=len(prices),
                highest=highest,
                highest_key=highest_key,
            ),
        )


def _chart_conflicts(rules: HouseRules) -> Iterator[Conflict]:
    chart = {"half_prices": rules.half_prices, "full_prices": rules.full_prices}
    if rules.stake != POINTS:
        yield Conflict(
            ("stake", *chart),
            tr("A stake (stake) and a price chart (half_prices) both set the prices. Keep one."),
        )
    for key, prices in chart.items():
        if not prices:
            message = tr("The price chart needs both half prices and full prices ({key}).", key=key)
            yield Conflict(tuple(chart), message)
        yield from _short_price_list(key, rules)
    if any(half > full for half, full in zip(*chart.values(), strict=False)):
        message = tr("A half price (half_prices) is above its full price (full_prices). Swap them?")
        yield Conflict(tuple(chart), message)
