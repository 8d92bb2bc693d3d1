"""Adding up the patterns that one decomposition fits."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from mjcalc.common.text import slug
from mjcalc.rules.house import HouseRules, TaiValues
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.extras import claimed
from mjcalc.scoring.facts import WON, Facts
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.scoring.win import Win


class Tally(NamedTuple):
    """The first three fields rank decompositions: tai, then a limit hand, then the uncapped sum."""

    tai: int
    is_limit: bool
    raw_tai: int
    earned: tuple[tuple[str, int], ...]  # A pattern's id and tai, for each time that it counts.
    bonus_tai: int  # What flowers and animals gave to `raw_tai`.
    fits: frozenset[str]  # As `[prices]` names them, with those that a better pattern hides.

    def toward_minimum(self, rules: HouseRules) -> int:
        if rules.bonus_counts_toward_minimum:
            return self.tai
        return min(self.tai, self.raw_tai - self.bonus_tai)

    def reaches_minimum(self, win: Win, rules: HouseRules) -> bool:
        if self.tai < rules.min_tai:
            return False
        return self.toward_minimum(rules) >= rules.minimum(zimo=win.zimo)


_NOTHING = Tally(0, False, 0, (), 0, frozenset())


def tally(facts: Facts) -> Tally:
    rules = facts.rules
    fitting: tuple[str, ...] = ()
    for name, test in _worth_trying(facts.traits, rules.tai):
        if times := test(facts) if test else 1:
            fitting += (name,) * times
    own: TaiValues = ()
    if facts.win.extra and facts.traits & WON:
        own = tuple(claimed(facts.win.extra, rules.extra_tai).items())
    if not (fitting or own):
        return _NOTHING
    return _add_up(fitting, own, rules.tai, rules.max_tai, rules.limit_tai)


@lru_cache(maxsize=1024)
def _worth_trying(traits: int, table: TaiValues) -> list[tuple[str, Callable[[Facts], int] | None]]:
    """The id and the test of each pattern that the table plays, and that these traits allow."""
    rules = HouseRules(tai=table)
    allowed = (
        pattern for pattern in PATTERNS.values() if (traits & pattern.needs) == pattern.needs
    )
    return [(pattern.id, pattern.test) for pattern in allowed if pattern.tai_at(rules)]


@lru_cache(maxsize=2048)
def _add_up(
    fitting: tuple[str, ...], own: TaiValues, table: TaiValues, cap: int, limit_tai: int | str
) -> Tally:
    """A limit pattern stands alone. Others add up, less those that another replaces."""
    rules = HouseRules(tai=table, max_tai=cap, limit_tai=limit_tai)
    values = [*((name, PATTERNS[name].tai_at(rules)) for name in fitting), *own]
    fits = frozenset(slug(name) for name, _ in values)
    if limits := tuple((name, rules.limit) for name, value in values if value == LIMIT):
        return Tally(rules.limit, True, rules.limit, limits, 0, fits)
    replaced = replaced_by(fitting)
    earned = tuple((name, int(value)) for name, value in values if name not in replaced)
    raw_tai = sum(value for _, value in earned)
    bonus_tai = sum(tai for name, tai in earned if name in PATTERNS and PATTERNS[name].is_bonus)
    return Tally(min(raw_tai, cap), False, raw_tai, earned, bonus_tai, fits)


def replaced_by(names: Iterable[str]) -> set[str]:
    return {other for name in names if name in PATTERNS for other in PATTERNS[name].replaces}
