"""The patterns for a hand of one suit."""

from mjcalc.common.errors import call
from mjcalc.common.language import N_
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.pattern import COMPLETE, FOUR_CHI, FOUR_PONGS, ONE_SUIT, HandFacts, Pattern
from mjcalc.scoring.patterns.shapes import is_ping_hu
from mjcalc.tiles.decompositions import has_nine_gates
from mjcalc.tiles.hand import tile_family
from mjcalc.tiles.tile import BY_SUIT, GREEN, HONOURS

_FLUSH = COMPLETE | ONE_SUIT
_HONOURS, _GREEN_DRAGON = tile_family(HONOURS), tile_family([GREEN])
GREENS = tile_family([GREEN, *(tile for tile in BY_SUIT["s"] if tile.rank in (2, 3, 4, 6, 8))])
_HALF_FLUSH_REASONS = {
    "m": N_("characters and honours"),
    "p": N_("dots and honours"),
    "s": N_("bamboo and honours"),
}
_FULL_FLUSH_REASONS = {"m": N_("only characters"), "p": N_("only dots"), "s": N_("only bamboo")}
_NINE_GATES_REASONS = {
    "m": N_("1112345678999 in characters"),
    "p": N_("1112345678999 in dots"),
    "s": N_("1112345678999 in bamboo"),
}


def _suit(facts: HandFacts) -> str:
    return min((*facts.pairs, *facts.pongs, *facts.chis)).suit


def _has_no_honours(facts: HandFacts) -> bool:
    return not facts.hand.holds_any(_HONOURS)


def has_gates(facts: HandFacts, *, before_winning: bool) -> bool:
    """Return whether the concealed tiles include 1112345678999, before or after winning."""
    winning = facts.hand.winning
    return has_nine_gates(facts.hand.minus(winning) if before_winning and winning else facts.hand)


PATTERNS = (
    Pattern(
        "half_flush",
        N_("Half flush"),
        "混一色",
        also=("半色", "混色", "half colour", "half suit", "mixed suit"),
        usual=2,
        earned_by=N_("One suit, and honours."),
        example=call("score", "123456p 77p NN pong:9p +N", shooter="W"),
        why=lambda facts: _HALF_FLUSH_REASONS[_suit(facts)],
        needs=_FLUSH,
        test=lambda facts: not _has_no_honours(facts),
    ),
    Pattern(
        "full_flush",
        N_("Full flush"),
        "清一色",
        also=("一色", "清色", "满色", "full colour", "one colour", "pure suit", "one suit"),
        usual=4,
        earned_by=N_("One suit, and no honours."),
        example=call("score", "123456p 77p 88p pong:9p +8p", shooter="W"),
        why=lambda facts: _FULL_FLUSH_REASONS[_suit(facts)],
        needs=_FLUSH,
        test=_has_no_honours,
    ),
    Pattern(
        "all_green",
        N_("All green"),
        "绿一色",
        also=("pure green",),
        usual=4,
        earned_by=N_(
            "Only 2, 3, 4, 6 and 8 of bamboo, with at least a pair of green dragons. "
            "It takes the place of the half flush."
        ),
        example=call("score", "223344s 666s 88s GG +8s", shooter="W"),
        why=N_("only green bamboo and green dragons"),
        needs=_FLUSH,
        test=lambda facts: facts.hand.holds_only(GREENS) and facts.hand.holds_any(_GREEN_DRAGON),
        replaces=("half_flush",),
        others=(0, LIMIT),
    ),
    Pattern(
        "full_flush_ping_hu",
        N_("Full flush Ping Hu"),
        "清一色平胡",
        also=("清平胡", "full colour ping hu"),
        usual=0,
        earned_by=N_("An extra for a full flush that is also Ping Hu."),
        example=call("score", "123234567m 78m 55m +9m", shooter="W"),
        why=N_("a full flush and Ping Hu together"),
        needs=_FLUSH | FOUR_CHI,
        test=lambda facts: _has_no_honours(facts) and is_ping_hu(facts),
        others=(2,),
    ),
    Pattern(
        "full_flush_pongs",
        N_("Full flush Pong Pong Hu"),
        "清一色碰碰胡",
        also=("清一色对对胡", "清碰", "full colour pong pong"),
        usual=0,
        earned_by=N_("An extra for a full flush that is also Pong Pong Hu."),
        example=call("score", "pong:1s 333s 555s 77s 99s +7s", shooter="W"),
        why=N_("a full flush and four pongs together"),
        needs=_FLUSH | FOUR_PONGS,
        test=_has_no_honours,
        others=(2,),
    ),
    Pattern(
        "nine_gates",
        N_("Nine Gates"),
        "九莲宝灯",
        also=("九莲", "9 gates"),
        usual=LIMIT,
        earned_by=N_("1112345678999 of one suit, all concealed, held before the winning tile."),
        example=call("score", "1112345678999m +5m", shooter="W"),
        why=lambda facts: _NINE_GATES_REASONS[_suit(facts)],
        needs=_FLUSH,
        test=lambda facts: has_gates(facts, before_winning=not facts.rules.nine_gates_any_wait),
        replaces=("full_flush",),
    ),
)
