"""Score every decomposition of a hand whose circumstances are all known, and keep the best."""

from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from mjcalc.rules.house import HouseRules, TaiValues
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.facts import (
    COMPLETE,
    SETS_AND_PAIR,
    SEVEN_PAIRS,
    THIRTEEN_WONDERS,
    WON,
    Facts,
    loose_decomposition,
)
from mjcalc.scoring.pattern import Pattern
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.scoring.patterns.manner import rule_against_robbing
from mjcalc.scoring.win import Win
from mjcalc.tiles.decompositions import decompositions, is_seven_pairs, is_thirteen_wonders
from mjcalc.tiles.hand import Hand

Reason: TypeAlias = Literal["incomplete", "below_minimum", "may_not_rob"]

_WHOLE = WON | COMPLETE
_OUTRIGHT = [(pattern, pattern.outright) for pattern in PATTERNS.values() if pattern.outright]


class Tally(NamedTuple):
    """Tallies compare as decompositions rank: by tai, then a limit hand, then the uncapped sum."""

    tai: int
    is_limit: bool
    raw_tai: int
    earned: tuple[tuple[str, int], ...]  # A pattern's id and tai, for each time that it counts.


class Verdict(NamedTuple):
    tally: Tally
    facts: Facts  # Of the best decomposition.
    reason: Reason | None  # Why it is no win.


def best_verdict(hand: Hand, win: Win, rules: HouseRules) -> Verdict:
    """The seat and round must be known, and so must the winning tile of a complete hand."""
    candidates = complete_decompositions(hand, win, rules) or [_incomplete(hand, win, rules)]
    facts = candidates.pop(0)
    best = tally(facts)
    for other in candidates:
        if (found := tally(other))[:3] > best[:3]:
            best, facts = found, other
    if not facts.traits & WON:
        return Verdict(best, facts, "incomplete")
    if win.manner and rule_against_robbing(facts):
        return Verdict(best, facts, "may_not_rob")
    return Verdict(best, facts, "below_minimum" if best.tai < rules.min_tai else None)


def complete_decompositions(hand: Hand, win: Win, rules: HouseRules) -> list[Facts]:
    """Every way in which the hand is complete at this table."""
    found = []
    for decomposition in decompositions(hand):
        pairs, pongs, chis = decomposition
        if pairs and len(pongs) + len(chis) + len(hand.melds) == 4:
            found.append(Facts(hand, win, rules, decomposition, _WHOLE | SETS_AND_PAIR))
    if is_seven_pairs(hand) and not hand.melds and plays(rules, "seven_pairs"):
        seven = (tuple(hand.concealed_kinds), (), ())
        found.append(Facts(hand, win, rules, seven, _WHOLE | SEVEN_PAIRS))
    if found or hand.size != 14:
        return found
    if is_thirteen_wonders(hand) and plays(rules, "thirteen_wonders"):
        return [Facts(hand, win, rules, ((), (), ()), _WHOLE | THIRTEEN_WONDERS)]
    return []


def _incomplete(hand: Hand, win: Win, rules: HouseRules) -> Facts:
    return Facts(
        hand, win, rules, loose_decomposition(hand), WON if wins_outright(hand, rules) else 0
    )


def wins_outright(hand: Hand, rules: HouseRules) -> bool:
    """Whether the hand wins even if it is not complete. A long hand never does."""
    facts = Facts(hand, Win(), rules, loose_decomposition(hand), WON)
    return hand.size <= 14 and any(
        pattern.times(facts) and pattern.tai_at(rules) and allowed(rules)
        for pattern, allowed in _OUTRIGHT
    )


def tally(facts: Facts) -> Tally:
    rules = facts.rules
    fitting: tuple[str, ...] = ()
    for pattern in _worth_trying(facts.traits, rules.tai):
        if times := pattern.test(facts) if pattern.test else 1:
            fitting += (pattern.id,) * times
    return _add_up(fitting, rules.tai, rules.max_tai)


@lru_cache(maxsize=1024)
def _worth_trying(traits: int, table: TaiValues) -> tuple[Pattern, ...]:
    rules = HouseRules(tai=table)
    return tuple(p for p in PATTERNS.values() if (traits & p.needs) == p.needs and p.tai_at(rules))


@lru_cache(maxsize=2048)
def _add_up(fitting: tuple[str, ...], table: TaiValues, cap: int) -> Tally:
    """A limit pattern stands alone. Others add up, less those that another replaces."""
    values = [(name, PATTERNS[name].tai_at(HouseRules(tai=table))) for name in fitting]
    if limits := tuple((name, cap) for name, value in values if value == LIMIT):
        return Tally(cap, True, cap, limits)
    replaced = {other for name in fitting for other in PATTERNS[name].replaces}
    earned = tuple((name, int(value)) for name, value in values if name not in replaced)
    raw_tai = sum(value for _, value in earned)
    return Tally(min(raw_tai, cap), False, raw_tai, earned)
