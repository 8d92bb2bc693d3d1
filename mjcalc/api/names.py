"""The table's own words for what a front can be asked. Each gives the standard name, or None."""

from mjcalc.lessons.glossary import word_named
from mjcalc.payments.payout import FALSE_WIN, what_named
from mjcalc.referee.rulings.names import ruling_named
from mjcalc.scoring.patterns.names import pattern_named
from mjcalc.scoring.win import MANNERS

__all__ = ["ending_named", "manner_named", "ruling_named"]


def ending_named(text: str) -> str | None:
    """The method of `Match` that ends a hand in this way, such as `draw` for 流局."""
    if what_named(text) == FALSE_WIN:
        return FALSE_WIN
    if ruling_named(text) == "four_winds":
        return "redeal"
    return {"hu": "win", "draw": "draw"}.get(word_named(text) or "")


def manner_named(text: str) -> str | None:
    """The keyword that says that a hand was won in this way, such as `last_tile` for 海底."""
    pattern = pattern_named(text)
    return "zimo" if pattern == "zi_mo" else pattern if pattern in MANNERS else None
