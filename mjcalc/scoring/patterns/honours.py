"""The patterns for pongs of dragons and winds."""

from mjcalc.common.errors import call
from mjcalc.common.language import N_
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.pattern import DRAGON_PONG, SETS_AND_PAIR, WIND_PONG, WON, HandFacts, Pattern
from mjcalc.tiles.seating import Seat
from mjcalc.tiles.tile import DRAGONS, WINDS, Tile

_REASONS = {
    "East": N_("a pong of East"),
    "South": N_("a pong of South"),
    "West": N_("a pong of West"),
    "North": N_("a pong of North"),
    "White": N_("white dragons"),
    "Green": N_("green dragons"),
    "Red": N_("red dragons"),
}


def _has_pong_of(facts: HandFacts, wind: Seat | None) -> bool:
    return wind is not None and wind.wind in facts.pongs


def _is_pongs_and_pair_of(facts: HandFacts, kinds: tuple[Tile, ...]) -> bool:
    """Return whether one of these kinds is the pair, and every other is a pong."""
    return facts.pairs[0] in kinds and len(facts.pongs_of(kinds)) == len(kinds) - 1


def _describe_wind_pong(wind: Seat | None) -> str:
    assert wind
    return _REASONS[wind.wind.name]


PATTERNS = (
    Pattern(
        "dragon_pong",
        N_("Dragon pong"),
        "三元牌",
        also=("箭刻", "dragons"),
        usual=1,
        earned_by=N_("Each pong of white, green or red dragons."),
        example=call("score", "234m 567p 678s 33s GG +G", shooter="W"),
        why=lambda facts: [_REASONS[tile.name] for tile in facts.pongs_of(DRAGONS)],
        needs=DRAGON_PONG,
        test=lambda facts: len(facts.pongs_of(DRAGONS)),
    ),
    Pattern(
        "seat_wind",
        N_("Seat wind"),
        "门风",
        also=("自风", "own wind", "player wind"),
        usual=1,
        earned_by=N_("A pong of your own seat's wind."),
        example=call("score", "234m 567p 678s 33s SS +S", shooter="W"),
        why=lambda facts: _describe_wind_pong(facts.win.seat),
        needs=WIND_PONG,
        test=lambda facts: _has_pong_of(facts, facts.win.seat),
    ),
    Pattern(
        "round_wind",
        N_("Round wind"),
        "圈风",
        also=("场风", "prevailing wind", "prevalent wind"),
        usual=1,
        earned_by=N_("A pong of the round's wind. The same pong can be your seat wind too."),
        example=call("score", "234m 567p 678s 33s EE +E", shooter="W"),
        why=lambda facts: _describe_wind_pong(facts.win.round),
        needs=WIND_PONG,
        test=lambda facts: _has_pong_of(facts, facts.win.round),
    ),
    Pattern(
        "small_dragons",
        N_("Small dragons"),
        "小三元",
        also=("small three dragons", "little three dragons", "three lesser scholars"),
        usual=1,
        earned_by=N_("Pongs of two dragons and a pair of the third. The two pongs count as well."),
        example=call("score", "pong:P GGG 234m 567p R +R", shooter="W"),
        why=N_("two dragon pongs, and the third as the pair"),
        needs=DRAGON_PONG | SETS_AND_PAIR,
        test=lambda facts: _is_pongs_and_pair_of(facts, DRAGONS),
    ),
    Pattern(
        "small_winds",
        N_("Small winds"),
        "小四喜",
        also=("small four winds", "little four winds", "four lesser blessings"),
        usual=2,
        earned_by=N_(
            "Pongs of three winds and a pair of the fourth. The pongs and any half flush count "
            "as well. Tables differ widely on its value."
        ),
        example=call("score", "pong:N pong:west EEE 234m S +S", shooter="W"),
        why=N_("three wind pongs, and the fourth as the pair"),
        needs=WIND_PONG | SETS_AND_PAIR,
        test=lambda facts: _is_pongs_and_pair_of(facts, WINDS),
        others=(LIMIT,),
    ),
    Pattern(
        "big_dragons",
        N_("Big dragons"),
        "大三元",
        also=("big three dragons", "three great scholars"),
        usual=LIMIT,
        earned_by=N_(
            "Pongs of all three dragons. It usually wins even if the hand is not complete."
        ),
        example=call("score", "pong:P pong:G 234m 77p RR +R", shooter="W"),
        why=N_("pongs of all three dragons"),
        needs=DRAGON_PONG | WON,
        test=lambda facts: len(facts.pongs_of(DRAGONS)) == 3,
        replaces=("dragon_pong",),
        outright=lambda rules: rules.incomplete_limit_wins,
    ),
    Pattern(
        "big_winds",
        N_("Big winds"),
        "大四喜",
        also=("big four winds", "four great blessings"),
        usual=LIMIT,
        earned_by=N_("Pongs of all four winds. It usually wins even if the hand is not complete."),
        example=call("score", "pong:E pong:S pong:west 77p NN +N", shooter="W"),
        why=N_("pongs of all four winds"),
        needs=WIND_PONG | WON,
        test=lambda facts: facts.pongs == WINDS,
        replaces=("seat_wind", "round_wind", "all_pongs"),
        outright=lambda rules: rules.incomplete_limit_wins,
    ),
)
