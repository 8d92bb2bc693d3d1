"""A ruling's outcome, and the change of house rule that would turn it round."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, TypeAlias

from mjcalc.common.errors import MjcalcError
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import LIMIT, MOST_TAI, Value, Whole
from mjcalc.settings.keys import KEYS, Settings, alternatives, value_of, with_settings


class Decision(NamedTuple):
    answer: bool
    verdict: str
    why: str
    rule: str | None = None  # The key that decides it.
    details: Mapping[str, object] = {}
    outcome: object = None  # Where yes or no is not the whole of it, such as who gets the tile.
    notes: tuple[str, ...] = ()


Decide: TypeAlias = Callable[[HouseRules], Decision]


def you_may(allowed: bool, action: str) -> str:
    return f"Yes, you may {action}." if allowed else f"No, you may not {action}."


def turning_settings(decide: Decide, rules: HouseRules) -> Settings:
    """The fewest changes of rule that would reverse the verdict, found by ruling again.

    Every key is tried. Where changing the deciding rule only brings up another, so is that one.
    """
    first = decide(rules)
    starts: list[tuple[Settings, Decision]] = [({}, first)]
    for so_far, decision in starts:  # It grows, so one change is tried before any two.
        for key in dict.fromkeys([*filter(None, [decision.rule]), *KEYS]):
            for value in [] if key in so_far else _values_to_try(rules, key):
                settings = {**so_far, key: value}
                other = _decided(decide, with_settings(rules, settings))
                if other and (other.answer, other.outcome) != (first.answer, first.outcome):
                    return settings
                if other and key == decision.rule and other.rule != key:
                    starts.append((settings, other))
    return {}


def _values_to_try(rules: HouseRules, key: str) -> list[Value]:
    """The likeliest first."""
    values, now = KEYS[key].type, value_of(rules, key)
    if isinstance(values, Whole) and values.or_limit:
        return [*dict.fromkeys([*alternatives(rules, key), 0, LIMIT])]
    if isinstance(values, Whole) and values.most == MOST_TAI and isinstance(now, int):
        return [*sorted(range(values.least, MOST_TAI + 1), key=lambda tai: abs(tai - now))[1:]]
    return alternatives(rules, key)


def _decided(decide: Decide, rules: HouseRules) -> Decision | None:
    try:
        return None if any(conflicts(rules)) else decide(rules)
    except MjcalcError:  # That table would need the other tiles, or a seat that wasn't given.
        return None
