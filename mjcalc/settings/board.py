"""The questions that a table answers to agree on its rules."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.money import show_amount
from mjcalc.common.text import folded, slug
from mjcalc.common.words import listed
from mjcalc.payments.payout import price_of
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import LIMIT, Value
from mjcalc.scoring.win import Win
from mjcalc.settings.changes import apply, read_changes
from mjcalc.settings.keys import CHART_KEYS, KEYS, value_of, with_settings
from mjcalc.settings.presets import PRESETS

CHART = "three-six"
_PRICE_KEYS = (*CHART_KEYS, "currency")  # The question about the stake covers these.

COMMON = tuple(key for key, rule in KEYS.items() if rule.common)
RARER = tuple(key for key in KEYS if key not in (*COMMON, *_PRICE_KEYS) and "." not in key)


class BoardQuestion(NamedTuple):
    key: str
    now: Value  # What Enter keeps.
    choices: tuple[Value, ...]  # Empty where the answer is typed freely.
    offers_chart: bool = False


def is_moot(key: str, rules: HouseRules) -> bool:
    """Whether an earlier answer leaves this rule nothing to decide."""
    return key == "rob_concealed_kong" and rules.concealed_kong_face == "down"


def question(key: str, rules: HouseRules) -> BoardQuestion | None:
    if is_moot(key, rules):
        return None
    if key == "stake":
        return BoardQuestion(
            key, "the chart" if rules.half_prices else rules.stake, (), _fits(rules)
        )
    choices = tuple(value for value in KEYS[key].type.choices if _settled(rules, key, value))
    return BoardQuestion(key, value_of(rules, key), choices)


def answered(asked: BoardQuestion, text: str, rules: HouseRules) -> HouseRules:
    """The rules with the answer, or a UsageError that says why it cannot stand."""
    text = text.strip()
    if not text:
        return rules
    if asked.key == "stake" and slug(text) == slug(CHART):
        if not asked.offers_chart:
            raise UsageError(f"the {CHART} chart stops short of this table's cap.")
        return _with_chart(rules)
    if asked.key == "stake":
        try:
            return _with_stake(rules, text)
        except UsageError as error:
            raise UsageError(_at_the_cap(text, rules) or error.message) from None
    value = KEYS[asked.key].type.read(_numbered(text, asked.choices))
    settled = _settled(rules, asked.key, value)
    if settled is None:
        raise UsageError(next(conflicts(with_settings(rules, {asked.key: value}))).message)
    return settled


def _numbered(text: str, choices: tuple[Value, ...]) -> object:
    """A choice of words may be given by its number in the list."""
    words = {str(at): word for at, word in enumerate(choices, 1) if isinstance(word, str)}
    return words.get(text, text)


def _settled(rules: HouseRules, key: str, value: Value) -> HouseRules | None:
    """The rules with this value, where need be moving a key that is yet to be asked."""
    tried = (with_settings(rules, {key: value, **more}) for more in _allowances(key, value))
    return next((rules for rules in tried if not any(conflicts(rules))), None)


def _allowances(key: str, value: Value) -> Iterator[dict[str, Value]]:
    yield {}
    if key == "min_tai":
        yield {"max_tai": value}
    elif key == "max_tai":  # A chart that stops short gives way, and the stake is asked next.
        yield {name: value_of(USUAL, name) for name in _PRICE_KEYS}
    elif key == "concealed_kong_face":
        yield {"rob_concealed_kong": USUAL.rob_concealed_kong}


def _with_chart(rules: HouseRules) -> HouseRules:
    chart = PRESETS[CHART].rules
    keys = ("stake", *_PRICE_KEYS, "instant.unit")
    return with_settings(rules, {key: value_of(chart, key) for key in keys})


def _fits(rules: HouseRules) -> bool:
    return not any(conflicts(_with_chart(rules)))


def _with_stake(rules: HouseRules, text: str) -> HouseRules:
    return apply(rules, read_changes({"stake": KEYS["stake"].type.read(text)})).rules


def _at_the_cap(text: str, rules: HouseRules) -> str:
    """What each reading of a bare stake like 3/6 would cost, or nothing for any other text."""
    bare = folded(text).replace(" ", "")
    if not re.fullmatch("[0-9]+/[0-9]+", bare):
        return ""
    choices = {CHART: _with_chart(rules)} if bare == "3/6" and _fits(rules) else {}
    for stake in (f"{bare}c", f"{bare}dollars"):
        with suppress(UsageError):
            choices[stake] = _with_stake(rules, stake)
    costs = [
        f"{name} ({show_amount(price_of(LIMIT, Win(), chosen).total, chosen.symbol)})"
        for name, chosen in choices.items()
    ]
    if not costs:
        return ""
    return (
        f"{bare} could be {'the chart, ' if CHART in choices else ''}cents or dollars. With what "
        f"a win on a discard collects at {rules.max_tai} tai, type {listed(costs, 'or')}."
    )


def with_change(rules: HouseRules, text: str) -> HouseRules:
    """The rules with one `KEY=VALUE`, for what no question covers."""
    return apply(rules, read_changes(text)).rules
