"""Patterns in a hand of one suit."""

from mjcalc.rules.values import LIMIT
from mjcalc.scoring.facts import COMPLETE, FOUR_CHI, FOUR_PONGS, ONE_SUIT, Facts
from mjcalc.scoring.pattern import Pattern
from mjcalc.scoring.patterns.shapes import is_ping_hu
from mjcalc.tiles.counts import ONE, contains, lowest, mask_of
from mjcalc.tiles.tile import BY_SUIT, GREEN, HONOURS, SUIT_NAMES

_FLUSH = COMPLETE | ONE_SUIT
_HONOURS, _GREEN_DRAGON = mask_of(HONOURS), mask_of([GREEN])
_GREENS = _GREEN_DRAGON | mask_of(tile for tile in BY_SUIT["s"] if tile.rank in (2, 3, 4, 6, 8))
_GATES = 0x311111113  # 1112345678999


def _suit(f: Facts) -> str:
    return SUIT_NAMES[lowest(f.tiles).suit]


def _is_pure(f: Facts) -> bool:
    return not f.holds_any(_HONOURS)


def has_gates(f: Facts, *, before_winning: bool) -> bool:
    """Whether the concealed tiles, with or without the winning one, hold 1112345678999."""
    first, tiles = lowest(f.tiles), f.hand.concealed
    if before_winning and f.hand.winning is not None:
        tiles -= ONE[f.hand.winning]
    return first.rank == 1 and contains(tiles, _GATES * ONE[first])


PATTERNS = (
    Pattern(
        "half_flush",
        "Half flush",
        "混一色",
        usual=2,
        when="One suit, and honours.",
        example="123456p 77p NN pong:9p +N --from W",
        why=lambda f: f"{_suit(f)} and honours",
        needs=_FLUSH,
        test=lambda f: not _is_pure(f),
    ),
    Pattern(
        "full_flush",
        "Full flush",
        "清一色",
        usual=4,
        when="One suit, and no honours.",
        example="123456p 77p 88p pong:9p +8p --from W",
        why=lambda f: f"only {_suit(f)}",
        needs=_FLUSH,
        test=_is_pure,
    ),
    Pattern(
        "all_green",
        "All green",
        "绿一色",
        usual=4,
        when="Only 2, 3, 4, 6 and 8 of bamboo, with at least a pair of green dragons. "
        "It takes the place of the half flush.",
        example="223344s 666s 88s GG +8s --from W",
        why="only green bamboo and green dragons",
        needs=_FLUSH,
        test=lambda f: f.holds_only(_GREENS) and f.holds_any(_GREEN_DRAGON),
        replaces=("half_flush",),
        others=(0, LIMIT),
    ),
    Pattern(
        "full_flush_ping_hu",
        "Full flush Ping Hu",
        "清一色平胡",
        usual=0,
        when="An extra for a full flush that is also Ping Hu.",
        example="123234567m 78m 55m +9m --from W",
        why="a full flush and Ping Hu together",
        needs=_FLUSH | FOUR_CHI,
        test=lambda f: _is_pure(f) and is_ping_hu(f),
        others=(2,),
    ),
    Pattern(
        "full_flush_pongs",
        "Full flush Pong Pong Hu",
        "清一色碰碰胡",
        usual=0,
        when="An extra for a full flush that is also Pong Pong Hu.",
        example="pong:1s 333s 555s 77s 99s +7s --from W",
        why="a full flush and four pongs together",
        needs=_FLUSH | FOUR_PONGS,
        test=_is_pure,
        others=(2,),
    ),
    Pattern(
        "nine_gates",
        "Nine Gates",
        "九莲宝灯",
        usual=LIMIT,
        when="1112345678999 of one suit, all concealed, held before the winning tile.",
        example="1112345678999m +5m --from W",
        why=lambda f: f"1112345678999 in {_suit(f)}",
        needs=_FLUSH,
        test=lambda f: has_gates(f, before_winning=not f.rules.nine_gates_any_wait),
        replaces=("full_flush",),
    ),
)
