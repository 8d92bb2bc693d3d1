"""Disputes that aren't arithmetic. Each is a function from the table's rules to a `Ruling`."""

from collections.abc import Callable, Mapping
from itertools import combinations, product
from typing import NamedTuple

from mjcalc.common.errors import AmbiguousError
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import Value, Whole
from mjcalc.settings.keys import KEYS, Settings, alternatives, value_of, with_settings


class Decision(NamedTuple):
    answer: bool
    verdict: str
    why: str
    rule: str | None = None  # The key that decides it.
    details: Mapping[str, object] = {}
    hinges_on: tuple[str, ...] = ()  # Other keys that could change the answer.


def turning_settings(decide: Callable[[HouseRules], Decision], rules: HouseRules) -> Settings:
    """The fewest changes of rule that would reverse the verdict, found by ruling again."""
    ruling = decide(rules)
    keys = list(dict.fromkeys(filter(None, (ruling.rule, *ruling.hinges_on))))
    for number in range(1, len(keys) + 1):
        for chosen in combinations(keys, number):
            for values in product(*(_nearest_first(rules, key) for key in chosen)):
                settings = dict(zip(chosen, values, strict=True))
                if _answer(decide, with_settings(rules, settings)) is (not ruling.answer):
                    return settings
    return {}


def _nearest_first(rules: HouseRules, key: str) -> list[Value]:
    kind, now = KEYS[key].type, value_of(rules, key)
    if isinstance(kind, Whole) and isinstance(now, int) and not kind.or_limit:
        return [*sorted(range(kind.least, kind.most + 1), key=lambda tai: abs(tai - now))[1:]]
    return alternatives(rules, key)


def _answer(decide: Callable[[HouseRules], Decision], rules: HouseRules) -> bool | None:
    try:
        return None if any(conflicts(rules)) else decide(rules).answer
    except AmbiguousError:
        return None
