"""The half and full price of a number of tai."""

from decimal import Decimal
from typing import NamedTuple

from mjcalc.common.money import exact, read_stake
from mjcalc.rules.house import HouseRules


class Price(NamedTuple):
    half: Decimal
    full: Decimal


@exact
def price(tai: int, rules: HouseRules) -> Price:
    """`tai` must be within the cap."""
    if tai == 0:
        half, full = price(1, rules)
        return Price(half / 2, full / 2)
    if rules.half_prices:
        return Price(rules.half_prices[tai - 1], rules.full_prices[tai - 1])
    stake = read_stake(rules.stake)
    return Price(stake.half * 2 ** (tai - 1), stake.full * 2 ** (tai - 1))


def instant_unit(rules: HouseRules) -> Decimal:
    unit = rules.instant.unit
    if isinstance(unit, Decimal):
        return unit
    return price(1, rules).half if unit == "half" else price(1, rules).full
