"""The patterns for the kinds of set that make up a hand."""

from mjcalc.common.errors import call
from mjcalc.common.language import N_
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.pattern import (
    FOUR_CHI,
    FOUR_PONGS,
    HAS_BONUS,
    SEVEN_PAIRS,
    THIRTEEN_WONDERS,
    UNCLAIMED,
    HandFacts,
    Pattern,
)
from mjcalc.scoring.ping_hu import obstacle
from mjcalc.tiles.hand import tile_family
from mjcalc.tiles.tile import HONOURS, TERMINALS

_HONOURS, _TERMINALS = tile_family(HONOURS), tile_family(TERMINALS)
_HONOURS_AND_TERMINALS = tile_family(HONOURS + TERMINALS)


def is_ping_hu(facts: HandFacts) -> bool:
    """Return whether a hand of four chi and a pair is Ping Hu."""
    return not facts.hand.bonus and obstacle(facts) is None


def _is_kam_kam_hu(facts: HandFacts) -> bool:
    return facts.win.zimo or (
        facts.rules.kam_kam_hu_pair_from_discard and facts.hand.winning in facts.pairs
    )


PATTERNS = (
    Pattern(
        "ping_hu",
        N_("Ping Hu"),
        "平胡",
        also=("ping wu", "all chi", "all chow", "sequence hand"),
        usual=4,
        earned_by=N_(
            "Four chi, no bonus tile, and a pair that is not a dragon, your wind or the round's. "
            "At most three chi are exposed. On a discard, two different tiles must each complete "
            "it."
        ),
        example=call("score", "123456m 678p 34s 88p +5s", shooter="W"),
        why=N_("four chi, a plain pair, no bonus tile"),
        needs=FOUR_CHI,
        test=is_ping_hu,
    ),
    Pattern(
        "chou_ping_hu",
        N_("Chou Ping Hu"),
        "臭平胡",
        also=("小平胡", "smelly ping hu", "lesser sequence hand"),
        usual=1,
        earned_by=N_("Ping Hu with any bonus tile, even one that earns nothing."),
        example=call("score", "123456m 678p 34s 88p +5s 3f", shooter="W"),
        why=N_("four chi and a plain pair, with a bonus tile"),
        needs=FOUR_CHI | HAS_BONUS,
        test=lambda facts: obstacle(facts) is None,
    ),
    Pattern(
        "all_pongs",
        N_("Pong Pong Hu"),
        "碰碰胡",
        also=("对对胡", "对对", "碰碰", "pong pong", "pong hu", "all pong", "triplets hand"),
        usual=2,
        earned_by=N_("Four pongs or kongs, and a pair."),
        example=call("score", "pong:3m 555p 777s 99s 22p +9s", shooter="W"),
        why=N_("four pongs"),
        needs=FOUR_PONGS,
    ),
    Pattern(
        "half_terminals",
        N_("Half terminals"),
        "混幺九",
        also=("半幺九", "半幺", "混老头", "mixed terminals"),
        usual=2,
        earned_by=N_(
            "Four pongs and a pair of only 1s, 9s and honours, with some of each kind. "
            "Pong Pong Hu counts as well."
        ),
        example=call("score", "pong:1m 999p 111s NN 99s +N", shooter="W"),
        why=N_("only 1s, 9s and honours"),
        needs=FOUR_PONGS,
        test=lambda facts: (
            facts.hand.holds_only(_HONOURS_AND_TERMINALS)
            and facts.hand.holds_any(_HONOURS)
            and facts.hand.holds_any(_TERMINALS)
        ),
    ),
    Pattern(
        "seven_pairs",
        N_("Seven Pairs"),
        "七对",
        also=("七对子", "七小对", "7 pairs"),
        usual=0,
        earned_by=N_("Seven different pairs. Where it earns 0, it is not a complete hand."),
        example=call("score", "2255m 3388p 4477s N +N", shooter="W"),
        why=N_("seven different pairs"),
        needs=SEVEN_PAIRS,
        others=(2, 4),
    ),
    Pattern(
        "thirteen_wonders",
        N_("Thirteen Wonders"),
        "十三幺",
        also=("wonders", "13 wonders", "13 yao", "thirteen orphans", "13 orphans"),
        usual=LIMIT,
        earned_by=N_("One of each 1, 9, wind and dragon, and a second of any of them."),
        example=call("score", "119m 19p 19s ESWNPG +R", shooter="W"),
        why=N_("each 1, 9 and honour"),
        needs=THIRTEEN_WONDERS,
    ),
    Pattern(
        "kam_kam_hu",
        N_("Kam Kam Hu"),
        "坎坎胡",
        also=("四暗刻", "坎坎", "kam kam", "hidden treasure"),
        usual=LIMIT,
        earned_by=N_("Four pongs with nothing claimed, won on Zi Mo."),
        example=call("score", "333m 555p 777s 99s 22p +9s", zimo=True),
        why=N_("four concealed pongs"),
        needs=FOUR_PONGS | UNCLAIMED,
        test=_is_kam_kam_hu,
        replaces=("all_pongs", "men_qing", "zi_mo"),
    ),
    Pattern(
        "four_kongs",
        N_("Four kongs"),
        "十八罗汉",
        also=("eighteen arhats", "18 luo han", "all kongs"),
        usual=LIMIT,
        earned_by=N_("Four declared kongs, and a pair."),
        example=call("score", "kong:3m kong:5p ckong:7s kong:9s 2p +2p", shooter="W"),
        why=N_("four kongs and a pair"),
        needs=FOUR_PONGS,
        test=lambda facts: facts.hand.kongs == 4,
        replaces=("all_pongs",),
    ),
    Pattern(
        "all_honours",
        N_("All honours"),
        "字一色",
        also=("全字", "pure honours"),
        usual=LIMIT,
        earned_by=N_("Four pongs and a pair, all winds and dragons."),
        example=call("score", "pong:E pong:N RRR GG SS +G", shooter="W"),
        why=N_("only winds and dragons"),
        needs=FOUR_PONGS,
        test=lambda facts: facts.hand.holds_only(_HONOURS),
        replaces=("all_pongs",),
    ),
    Pattern(
        "pure_terminals",
        N_("Pure terminals"),
        "清幺九",
        also=("全幺九", "清老头", "all terminals"),
        usual=LIMIT,
        earned_by=N_("Four pongs and a pair, all 1s and 9s."),
        example=call("score", "pong:1m 999m 111p 99p 11s +9p", shooter="W"),
        why=N_("only 1s and 9s"),
        needs=FOUR_PONGS,
        test=lambda facts: facts.hand.holds_only(_TERMINALS),
        replaces=("all_pongs",),
    ),
)
