"""The preset rules and common stakes that have names, and a short summary of any rules."""

import re
from decimal import Decimal
from typing import NamedTuple

from mjcalc.common.errors import AmbiguousError
from mjcalc.common.language import N_, tr
from mjcalc.common.money import POINTS, Stake, is_in_chips, read_stake, show_amount
from mjcalc.common.text import comma_list, say_list
from mjcalc.rules.house import USUAL, HouseRules, InstantRules
from mjcalc.rules.values import StakeType
from mjcalc.settings.keys import (
    CHART_KEYS,
    Settings,
    changed,
    describe_settings,
    value_of,
    with_settings,
)


class Preset(NamedTuple):
    """A built-in set of house rules, and a sentence about it."""

    about: str
    rules: HouseRules


_THREE_SIX = HouseRules(
    half_prices=tuple(map(Decimal, (1, 2, 3, 5, 10))),
    full_prices=tuple(map(Decimal, (2, 3, 5, 10, 20))),
    currency="$",
    instant=InstantRules(unit="full"),
)

PRESETS = {
    "usual": Preset(N_("The usual rules, in points."), USUAL),
    "shooter": Preset(N_("The shooter pays for all three."), HouseRules(shooter_pays=True)),
    "ten-twenty": Preset(N_("10 and 20 cents at 1 tai."), HouseRules(stake="10c/20c")),
    "one-two": Preset(N_("$1 and $2 at 1 tai."), HouseRules(stake="$1/$2")),
    "three-six": Preset(N_("The 3/6 chart in dollars, which doesn't double."), _THREE_SIX),
    "three-six-shooter": Preset(
        N_("The 3/6 chart, and the shooter pays for all three."),
        _THREE_SIX._replace(shooter_pays=True),
    ),
}


_CHART_SETTINGS = {
    key: getattr(_THREE_SIX, key) for key in ("half_prices", "full_prices", "currency")
}
# For each key that sets prices, sample settings that show what it does.
SAMPLES: dict[str, Settings] = {
    "stake": {"stake": "10c/20c"},
    "half_prices": _CHART_SETTINGS,
    "full_prices": _CHART_SETTINGS,
    "currency": {"currency": "RM"},
    "shooter_prices": {"shooter_prices": tuple(map(Decimal, (5, 10, 20, 40, 80)))},
}


def preset_names() -> list[str]:
    return list(PRESETS)


THREE_SIX_NAME = "3/6"
PRICE_KEYS = ("stake", *CHART_KEYS, "currency")


class NamedStake(NamedTuple):
    """A stake that players know by a short name such as "20/40", and the settings for it."""

    about: str
    settings: Settings


STAKES = {
    "10/20": NamedStake(N_("10 and 20 cents"), {"stake": "10c/20c"}),
    "20/40": NamedStake(N_("20 and 40 cents"), {"stake": "20c/40c"}),
    "5/1": NamedStake(N_("50 cents and $1"), {"stake": "50c/$1"}),
    "1/2": NamedStake(N_("$1 and $2"), {"stake": "$1/$2"}),
    THREE_SIX_NAME: NamedStake(
        N_("The chart that doesn't double"),
        {key: value_of(_THREE_SIX, key) for key in (*PRICE_KEYS, "instant.unit")},
    ),
    "2/4": NamedStake(N_("$2 and $4"), {"stake": "$2/$4"}),
    "1/2 chips": NamedStake(N_("1 and 2 plain chips"), {"stake": "1/2chips"}),
    POINTS: NamedStake(N_("2 and 4 points"), {"stake": POINTS}),
}


def settings_for_stake(spoken: str) -> Settings:
    """Return the settings for a stake's name or its two prices. The text must be in lower case."""
    compact = spoken.replace(" ", "")
    compact = "5/1" if compact == "50/1" else re.sub("(?<=[0-9])(points|chip)$", "chips", compact)
    if compact in STAKES:
        return STAKES[compact].settings
    if re.fullmatch("[1-9][0-9]*/[0-9]+", compact):
        choices = [f"{compact} {unit}" for unit in ("cents", "dollars", "chips")]
        read_stake(choices[0])  # Raises if the prices are wrong in every unit.
        raise AmbiguousError(
            tr(
                "{compact} could be cents, dollars or chips. Say {choices}.",
                compact=compact,
                choices=say_list(choices, "or"),
            ),
            needs={"rules": choices},
        )
    name = _stake_name(read_stake(compact))
    return STAKES[name].settings if name else {"stake": StakeType().read(compact)}


def _stake_name(stake: Stake) -> str | None:
    """Return the short name of a stake in money, or None if it has none."""
    known = {read_stake(str(named.settings["stake"])): name for name, named in STAKES.items()}
    return known.get(stake) if stake.currency else None


def has_three_six_chart(rules: HouseRules) -> bool:
    """Return whether the rules use the prices of the popular 3/6 chart."""
    chart = STAKES[THREE_SIX_NAME].settings
    return all(value_of(rules, key) == chart[key] for key in PRICE_KEYS)


def say_stake(rules: HouseRules) -> tuple[str, Settings]:
    """Return the stake as players say it, and the settings that those words imply.

    The words are empty for points, and for a price chart of the table's own.
    """
    if has_three_six_chart(rules):
        return THREE_SIX_NAME, STAKES[THREE_SIX_NAME].settings
    if rules.stake == USUAL.stake:
        return "", {}
    implied = {"stake": rules.stake, "currency": rules.currency}
    half, full, _ = read_stake(rules.stake)
    if name := _stake_name(Stake(half, full, rules.symbol)):
        return name, implied
    if rules.currency:
        return f"{show_amount(half, rules.currency)}/{show_amount(full, rules.currency)}", implied
    return (
        tr("{half}/{full} chips", half=half, full=full) if is_in_chips(rules.stake) else rules.stake
    ), implied


_SPOKEN_KEYS = ("shooter_pays", "min_tai", "max_tai", "zi_mo_bonus", "fei")


class SpokenSource(str):
    """Marks a rules source that is the rules in words, so that a heading need not repeat it."""


def summarize_rules(rules: HouseRules) -> str:
    """Return the rules in a few words, like `3/6 shooter, $2 Zi Mo bonus`.

    Changed rules that have no short spoken form follow, with their titles and keys.
    """
    if not changed(rules):
        return tr("usual")

    stake, implied = say_stake(rules)
    changes = changed(rules, with_settings(USUAL, implied))
    bonus = (
        tr("{amount} Zi Mo bonus", amount=show_amount(rules.zi_mo_bonus, rules.symbol))
        if rules.zi_mo_bonus
        else tr("no Zi Mo bonus")
    )
    phrases = [
        tr("{stake} shooter", stake=stake).strip() if rules.shooter_pays else stake,
        tr("min {min_tai}", min_tai=rules.min_tai) if "min_tai" in changes else "",
        tr("max {max_tai}", max_tai=rules.max_tai) if "max_tai" in changes else "",
        # Many who play the chart take a bonus for granted, so say when there is none.
        bonus if rules.zi_mo_bonus or stake == THREE_SIX_NAME else "",
        tr("{fei} fei", fei=changes["fei"]) if "fei" in changes else "",
    ]
    prices, said = dict(rules.instant_prices), [*_SPOKEN_KEYS, "instant_prices.bite"]
    if "bite" in prices:
        phrases.append(tr("bite {amount}", amount=show_amount(prices["bite"], rules.symbol)))
    if "kong" in prices and prices.get("concealed_kong") == 2 * prices["kong"]:
        phrases.append(tr("kong {amount}", amount=show_amount(prices["kong"], rules.symbol)))
        said += ["instant_prices.kong", "instant_prices.concealed_kong"]
    spoken = comma_list(filter(None, phrases))
    others = {key: value for key, value in changes.items() if key not in said}
    rest = describe_settings(others, rules)
    return f"{spoken}; {rest}" if spoken and rest else spoken or tr("usual, but {rest}", rest=rest)
