"""Every key that a table can set, drawn from the rule fields and the pattern rows."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any, TypeAlias

from mjcalc.common.money import write_amount
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import USUAL, HouseRules, Instant, Rule
from mjcalc.rules.values import Value, Whole, say_value
from mjcalc.scoring.patterns import PATTERNS

Settings: TypeAlias = Mapping[str, Value]  # By dotted key, such as `tai.seven_pairs`.

SECTIONS = ("tai", "instant")
CHART_KEYS = ("half_prices", "full_prices")


def _rules_of(fields: type, prefix: str = "") -> dict[str, Rule]:
    hints = fields.__annotations__.items()
    return {prefix + key: hint.__metadata__[0] for key, hint in hints if key not in SECTIONS}


_TAI = Whole(0, 100, or_limit=True)

KEYS: dict[str, Rule] = {
    **_rules_of(HouseRules),
    **{
        f"tai.{p.id}": Rule(_TAI, p.name, p.when, others=p.others, chinese=p.chinese)
        for p in PATTERNS.values()
    },
    **_rules_of(Instant, "instant."),
}


def value_of(rules: HouseRules, key: str) -> Value:
    section, _, name = key.rpartition(".")
    if section == "tai":
        return PATTERNS[name].tai_at(rules)
    value: Value = getattr(rules.instant if section else rules, name)
    return value


def with_settings(rules: HouseRules, settings: Settings) -> HouseRules:
    """The rules with these values, which must each have been read by its key's type."""
    groups: dict[str, dict[str, Any]] = {"": {}, "instant": {}, "tai": dict(rules.tai)}
    for key, value in settings.items():
        section, _, name = key.rpartition(".")
        groups[section][name] = value
    tai = sorted(row for row in groups["tai"].items() if row[1] != PATTERNS[row[0]].usual)
    instant = rules.instant._replace(**groups["instant"])
    return rules._replace(**groups[""], instant=instant, tai=tuple(tai))


def settings_of(rules: HouseRules) -> dict[str, Value]:
    return {key: value_of(rules, key) for key in KEYS}


@lru_cache(maxsize=64)
def changed(rules: HouseRules, base: HouseRules = USUAL) -> Settings:
    """Where the rules differ from the base. A table's name is not a rule."""
    if rules == base:
        return {}
    settings = settings_of(rules).items()
    return {key: value for key, value in settings if key != "name" and value != value_of(base, key)}


def alternatives(rules: HouseRules, key: str) -> list[Value]:
    """What the usual rules and other tables have for this key instead."""
    rule, here = KEYS[key], value_of(rules, key)
    values = dict.fromkeys((value_of(USUAL, key), *rule.type.choices, *rule.others))
    return [value for value in values if value != here]


def single_changes(rules: HouseRules) -> Iterator[tuple[str, Value, HouseRules]]:
    """Each table that differs from this one in one rule."""
    for key in KEYS:
        for value in alternatives(rules, key):
            other = with_settings(rules, {key: value})
            if not any(conflicts(other)):
                yield key, value, other


def say_setting(key: str, value: Value) -> str:
    """As a change of rule is typed."""
    return f"{key}={say_value(value)}"


def say_settings(settings: Settings) -> str:
    return ", ".join(say_setting(key, value) for key, value in settings.items())


def plain_value(value: Value) -> object:
    """For JSON and match files, in which amounts are exact strings."""
    if isinstance(value, tuple):
        return [write_amount(price) for price in value]
    return write_amount(value) if isinstance(value, Decimal) else value


def nested(settings: Settings) -> dict[str, Any]:
    """Plain values, shaped as in a rules file."""
    shaped: dict[str, Any] = {}
    for key, value in settings.items():
        section, _, name = key.rpartition(".")
        (shaped.setdefault(section, {}) if section else shaped)[name] = plain_value(value)
    return shaped
