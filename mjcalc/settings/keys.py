"""Reading, changing and describing house rules by key, such as `max_tai` or `tai.seven_pairs`."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from typing import Any, TypeAlias

from mjcalc.common.language import tr, tr_context
from mjcalc.common.money import POINTS, ZERO, show_amount, write_amount
from mjcalc.common.names import plain_name
from mjcalc.payments.payout import PAYMENT_NAMES
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import (
    BY_UNITS,
    COUNTED_IN_UNITS,
    USUAL,
    AccidentRules,
    HouseRules,
    InstantRules,
)
from mjcalc.rules.values import (
    LIMIT,
    PATTERN_TAI,
    Rule,
    TextType,
    Value,
    WholeNumberType,
    say_value,
)
from mjcalc.scoring.patterns import PATTERNS

Settings: TypeAlias = Mapping[str, Value]  # By dotted key, such as `tai.seven_pairs`.

# The sections that hold only the names that players give, each with the value that removes a name.
_EMPTY_VALUES: dict[str, Value] = {
    "prices": (),
    "extra_tai": 0,
    "extra_pay": ZERO,
    "instant_prices": BY_UNITS,
}
SECTIONS = ("tai", "instant", "accidents", *_EMPTY_VALUES)
INSTANT_PRICE_KEYS = tuple(f"instant_prices.{payment}" for payment in COUNTED_IN_UNITS)
CHART_KEYS = ("half_prices", "full_prices")


def _rules_of(fields: type, prefix: str = "") -> dict[str, Rule]:
    hints = fields.__annotations__.items()
    return {prefix + key: hint.__metadata__[0] for key, hint in hints if key not in SECTIONS}


KEYS: dict[str, Rule] = {
    **_rules_of(HouseRules),
    **{
        f"tai.{p.id}": Rule(PATTERN_TAI, p.english, p.earned_by, others=p.others, chinese=p.chinese)
        for p in PATTERNS.values()
    },
    **_rules_of(InstantRules, "instant."),
    **_rules_of(AccidentRules, "accidents."),
}
OWN_TABLES: dict[str, Rule] = {
    section: HouseRules.__annotations__[section].__metadata__[0] for section in _EMPTY_VALUES
}
# A sample setting for each of those sections. The rules' examples use the same names.
OWN_SAMPLES: dict[str, tuple[str, Value]] = {
    "prices": ("ping_hu", (Decimal(20), Decimal(40))),
    "extra_tai": ("middle_wait", 1),
    "extra_pay": ("side_bet", Decimal(2)),
    "instant_prices": ("bite", Decimal(1)),
}


def split_key(key: str) -> tuple[str, str]:
    """Return a key's section, or "" if it has none, and its name. The name may contain dots."""
    section, dot, name = key.partition(".")
    return (section, name) if dot else ("", key)


def is_key(key: str) -> bool:
    """Return whether this is a built-in key, or a key in a section where players choose names."""
    return key in KEYS or split_key(key)[0] in OWN_TABLES


def rule_of(key: str) -> Rule:
    """Return the description of the rule with this key."""
    return KEYS.get(key) or OWN_TABLES[split_key(key)[0]]


def custom_keys(rules: HouseRules) -> list[str]:
    """Return the keys that the table named itself, such as `extra_tai.middle_wait`."""
    return [f"{section}.{name}" for section in OWN_TABLES for name, _ in getattr(rules, section)]


def value_of(rules: HouseRules, key: str) -> Value:
    """Return the value that these rules have for this key."""
    section, name = split_key(key)
    if section == "tai":
        return PATTERNS[name].tai_at(rules)
    if section in OWN_TABLES:
        own: dict[str, Value] = dict(getattr(rules, section))
        return own.get(name, _EMPTY_VALUES[section])
    value: Value = getattr(getattr(rules, section) if section else rules, name)
    return value


def with_settings(rules: HouseRules, settings: Settings) -> HouseRules:
    """Return the rules with these values. The values must already have been checked."""
    groups: dict[str, dict[str, Any]] = {"": {}, "instant": {}, "accidents": {}}
    groups |= {section: dict(getattr(rules, section)) for section in ("tai", *OWN_TABLES)}
    for key, value in settings.items():
        section, name = split_key(key)
        groups[section][name] = value
    for section, empty in _EMPTY_VALUES.items():
        groups[""][section] = tuple(sorted(r for r in groups[section].items() if r[1] != empty))
    tai = sorted(row for row in groups["tai"].items() if row[1] != PATTERNS[row[0]].usual)
    instant = rules.instant._replace(**groups["instant"])
    accidents = rules.accidents._replace(**groups["accidents"])
    return rules._replace(**groups[""], instant=instant, accidents=accidents, tai=tuple(tai))


def settings_of(rules: HouseRules) -> dict[str, Value]:
    """Return every key of these rules with its value."""
    return {key: value_of(rules, key) for key in (*KEYS, *custom_keys(rules))}


@lru_cache(maxsize=64)
def changed(rules: HouseRules, base: HouseRules = USUAL) -> Settings:
    """Return the settings in which `rules` differs from `base`, ignoring the table's name."""
    if rules == base:
        return {}
    settings = (
        {key: value_of(rules, key) for key in custom_keys(base)} | settings_of(rules)
    ).items()
    return {key: value for key, value in settings if key != "name" and value != value_of(base, key)}


def alternatives(rules: HouseRules, key: str) -> list[Value]:
    """Return the other values that tables commonly use for this key."""
    rule, here = rule_of(key), value_of(rules, key)
    values = dict.fromkeys((value_of(USUAL, key), *rule.others, *rule.type.choices))
    return [value for value in values if value != here]


def single_changes(rules: HouseRules) -> Iterator[tuple[str, Value, HouseRules]]:
    """Yield the key, value and resulting rules for each valid change of a single rule."""
    for key in (*KEYS, *(own for own in custom_keys(rules) if own.startswith("prices."))):
        for value in alternatives(rules, key):
            other = with_settings(rules, {key: value})
            if not any(conflicts(other)):
                yield key, value, other


def say_setting(key: str, value: Value) -> str:
    """Return the setting as `KEY=VALUE`."""
    return f"{key}={say_value(value)}"


def say_settings(settings: Settings) -> str:
    """Return the settings as `KEY=VALUE`, separated by commas."""
    return ", ".join(say_setting(key, value) for key, value in settings.items())


def describe_title(key: str) -> str:
    """Return the rule's title, such as "Cap" or "Lowest price of Ping Hu"."""
    if key in KEYS:
        return KEYS[key].title
    section, name = split_key(key)
    if section == "prices":
        pattern = PATTERNS[name].name if name in PATTERNS else name
        return tr("Lowest price of {pattern}", pattern=pattern)
    if key in INSTANT_PRICE_KEYS:
        return tr("{payment} price", payment=KEYS[f"instant.{name}"].title)
    return tr("Extra {name}", name=name)


def describe_value(key: str, rules: HouseRules) -> str:
    """Return the rule's value in words, such as "6 tai", "yes" or "$2"."""
    value, value_type = value_of(rules, key), rule_of(key).type
    section, none = split_key(key)[0], tr_context("a rule's value", "none")
    if isinstance(value, bool):
        if key.startswith("allow_"):
            return tr_context("allowed", "yes") if value else tr_context("not allowed", "no")
        return tr("yes") if value else tr("no")
    if key == "stake" and rules.half_prices:
        return tr("a price chart")
    if section == "instant_prices" and value == BY_UNITS:
        return tr("not fixed")
    if isinstance(value, Decimal):
        return show_amount(value, rules.symbol) if value else none
    if isinstance(value, tuple):
        return "/".join(show_amount(price, rules.symbol) for price in value) or none
    if isinstance(value, int) and "tai" in (section or key).split("_"):
        return tr("{tai} tai", tai=value)
    if key == "fei" and not value:
        return none
    if isinstance(value_type, WholeNumberType) and value == value_type.same_as:
        followed = f"{section}.{value}" if section else value_type.same_as
        return tr("same as {rule}", rule=KEYS[followed].title)
    text = say_value(value)
    if value_type.choices:
        return tr(text).replace("zi_mo", "Zi Mo").replace("_", " ")
    if isinstance(value_type, TextType):
        return text or none
    words = {
        POINTS: tr("points"),
        LIMIT: tr_context("a limit hand's tai", "limit"),
        "half": tr_context("the half price", "half"),
        "full": tr_context("the full price", "full"),
    }
    return words.get(text, text)


def describe_settings(settings: Settings, rules: HouseRules) -> str:
    """Return the settings in words, each with its key in brackets: "Cap: 6 tai (max_tai=6)".

    `rules` supplies the currency. Several settings are separated by semicolons.
    """
    rules = with_settings(rules, settings)
    return tr_context("between rules", "; ").join(
        tr(
            "{rule}: {value} ({setting})",
            rule=describe_title(key),
            value=describe_value(key, rules),
            setting=say_setting(key, value),
        )
        for key, value in settings.items()
    )


def plain_value(value: Value) -> object:
    """Return the value for JSON or a match file, where amounts are exact strings."""
    if isinstance(value, tuple):
        return [write_amount(price) for price in value]
    return write_amount(value) if isinstance(value, Decimal) else value


def nested(settings: Settings) -> dict[str, Any]:
    """Return the settings as plain values grouped by section, as in a rules file."""
    shaped: dict[str, Any] = {}
    for key, value in settings.items():
        section, name = split_key(key)
        (shaped.setdefault(section, {}) if section else shaped)[name] = plain_value(value)
    return shaped


def names_of(key: str) -> tuple[str, ...]:
    """Return every name for this key, including the names of its pattern or payment."""
    section, name = split_key(key)
    paid = name if section == "instant" else "false_win" if key == "false_win_tai" else ""
    others = PATTERNS[name].names if section == "tai" else PAYMENT_NAMES.get(paid, ())
    return name, *KEYS[key].names, *others


@cache
def _keys_by_name() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for key in KEYS:
        for name in set(map(plain_name, names_of(key))) - {""}:
            index.setdefault(name, []).append(key)
    return index


def keys_named(text: str) -> list[str]:
    """Return every key with this name. For example, 一台花 is a pattern and a payment."""
    return _keys_by_name().get(plain_name(text), [])
