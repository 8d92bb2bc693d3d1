"""The stakes that tables really play, by the names that they call them."""

import re
from typing import NamedTuple

from mjcalc.common.errors import AmbiguousError
from mjcalc.common.money import POINTS, Stake, in_chips, read_stake, show_amount
from mjcalc.common.words import listed
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import StakeText
from mjcalc.settings.keys import CHART_KEYS, Settings, value_of
from mjcalc.settings.presets import PRESETS

CHART = "3/6"
PRICE_KEYS = ("stake", *CHART_KEYS, "currency")


class NamedStake(NamedTuple):
    about: str
    settings: Settings


def _of_preset(name: str, *keys: str) -> Settings:
    return {key: value_of(PRESETS[name].rules, key) for key in keys}


STAKES = {
    "10/20": NamedStake("10 and 20 cents", _of_preset("ten-twenty", "stake")),
    "20/40": NamedStake("20 and 40 cents", {"stake": "20c/40c"}),
    "5/1": NamedStake("50 cents and $1", {"stake": "50c/$1"}),
    "1/2": NamedStake("$1 and $2", _of_preset("one-two", "stake")),
    CHART: NamedStake(
        "The chart that doesn't double", _of_preset("three-six", *PRICE_KEYS, "instant.unit")
    ),
    "2/4": NamedStake("$2 and $4", {"stake": "$2/$4"}),
    "1/2 chips": NamedStake("1 and 2 plain chips", {"stake": "1/2chips"}),
    POINTS: NamedStake("2 and 4 points", {"stake": POINTS}),
}


def stake_settings(said: str) -> Settings:
    """What a stake sets, from its name or from its two prices. `said` is folded."""
    bare = said.replace(" ", "")
    bare = "5/1" if bare == "50/1" else re.sub("(?<=[0-9])(points|chip)$", "chips", bare)
    if bare in STAKES:
        return STAKES[bare].settings
    if re.fullmatch("[1-9][0-9]*/[0-9]+", bare):
        choices = [f"{bare} {unit}" for unit in ("cents", "dollars", "chips")]
        read_stake(choices[0])  # Prices that are wrong in any unit are refused as that.
        raise AmbiguousError(
            f"{bare} could be cents, dollars or chips. Say {listed(choices, 'or')}.",
            needs={"rules": choices},
        )
    name = _name_of(read_stake(bare))
    return STAKES[name].settings if name else {"stake": StakeText().read(bare)}


def _name_of(stake: Stake) -> str | None:
    """Of a stake in money, however it was written."""
    known = {read_stake(str(named.settings["stake"])): name for name, named in STAKES.items()}
    return known.get(stake) if stake.currency else None


def has_the_chart(rules: HouseRules) -> bool:
    chart = STAKES[CHART].settings
    return all(value_of(rules, key) == chart[key] for key in PRICE_KEYS)


def say_stake(rules: HouseRules) -> tuple[str, Settings]:
    """The stake as it is said, and the settings that this conveys. A chart of the table's own has
    no name, and points go without saying."""
    if has_the_chart(rules):
        return CHART, STAKES[CHART].settings
    if rules.stake == USUAL.stake:
        return "", {}
    conveyed = {"stake": rules.stake, "currency": rules.currency}
    half, full, _ = read_stake(rules.stake)
    if name := _name_of(Stake(half, full, rules.symbol)):
        return name, conveyed
    if rules.currency:
        return f"{show_amount(half, rules.currency)}/{show_amount(full, rules.currency)}", conveyed
    return f"{half}/{full} chips" if in_chips(rules.stake) else rules.stake, conveyed
