"""The tables that can be named without a file."""

from decimal import Decimal
from typing import NamedTuple

from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.instant import Instant
from mjcalc.settings.keys import Settings


class Preset(NamedTuple):
    about: str
    rules: HouseRules


_THREE_SIX = HouseRules(
    half_prices=tuple(map(Decimal, (1, 2, 3, 5, 10))),
    full_prices=tuple(map(Decimal, (2, 3, 5, 10, 20))),
    currency="$",
    instant=Instant(unit="full"),
)

PRESETS = {
    "usual": Preset("The usual rules, in points.", USUAL),
    "shooter": Preset("The shooter pays for all three.", HouseRules(shooter_pays=True)),
    "ten-twenty": Preset("10 and 20 cents at 1 tai.", HouseRules(stake="10c/20c")),
    "one-two": Preset("$1 and $2 at 1 tai.", HouseRules(stake="$1/$2")),
    "three-six": Preset("The 3/6 chart in dollars, which doesn't double.", _THREE_SIX),
    "three-six-shooter": Preset(
        "The 3/6 chart, and the shooter pays for all three.", _THREE_SIX._replace(shooter_pays=True)
    ),
}


_CHART = {key: getattr(_THREE_SIX, key) for key in ("half_prices", "full_prices", "currency")}
# For each key of the prices, settings that show what it does.
SAMPLES: dict[str, Settings] = {
    "stake": {"stake": PRESETS["ten-twenty"].rules.stake},
    "half_prices": _CHART,
    "full_prices": _CHART,
    "currency": {"currency": "RM"},
}
