"""House rules in the words of a table. `mjcalc.settings.spoken` reads such words back."""

from mjcalc.common.money import show_amount
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.settings.keys import changed, say_settings, with_settings

_IN_WORDS = ("shooter_pays", "min_tai", "max_tai", "zi_mo_bonus", "fei")


class Spoken(str):
    """The name of a source that is the rules themselves, and that a heading need not repeat."""


def say_rules(rules: HouseRules) -> str:
    """Like `3/6 shooter, $2 Zi Mo bonus`. What has no words follows as it would be changed."""
    if not changed(rules):
        return "usual"
    from mjcalc.settings.stakes import CHART, say_stake

    stake, conveyed = say_stake(rules)
    changes = changed(rules, with_settings(USUAL, conveyed))
    bonus = show_amount(rules.zi_mo_bonus, rules.symbol) if rules.zi_mo_bonus else "no"
    phrases = [
        f"{stake} shooter".strip() if rules.shooter_pays else stake,
        f"min {rules.min_tai}" if "min_tai" in changes else "",
        f"max {rules.max_tai}" if "max_tai" in changes else "",
        # Many who play the chart take a bonus for granted, so its absence is said too.
        f"{bonus} Zi Mo bonus" if rules.zi_mo_bonus or stake == CHART else "",
        f"{changes['fei']} fei" if "fei" in changes else "",
    ]
    said = ", ".join(filter(None, phrases))
    rest = say_settings({key: value for key, value in changes.items() if key not in _IN_WORDS})
    return f"{said}, with {rest}" if said and rest else said or f"usual, but {rest}"
