"""Every pattern, in the order that a breakdown lists them. To add one, add a row to a family."""

from mjcalc.rules.house import Rules
from mjcalc.scoring.pattern import Pattern
from mjcalc.scoring.patterns import bonus, honours, manner, shapes, suits

PATTERNS: dict[str, Pattern] = {
    pattern.id: pattern
    for family in (shapes, suits, honours, bonus, manner)
    for pattern in family.PATTERNS
}


def plays(rules: Rules, pattern_id: str) -> bool:
    return PATTERNS[pattern_id].tai_at(rules) != 0


def irregular_hands(rules: Rules) -> dict[str, bool]:
    """Which hands other than four sets and a pair are complete at this table."""
    return {"wonders": plays(rules, "thirteen_wonders"), "seven_pairs": plays(rules, "seven_pairs")}
