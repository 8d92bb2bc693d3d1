"""The patterns for holding fei, or none. Few tables give tai for them."""

from mjcalc.common.errors import call
from mjcalc.common.language import N_
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.pattern import WON, Pattern

_WITH_FEI = {"shooter": "W", "changes": ("fei=4",)}

PATTERNS = (
    Pattern(
        "fei_held",
        N_("Fei held"),
        "有飞",
        also=("joker held",),
        usual=0,
        earned_by=N_("Each fei in the hand, concealed or in a claimed set."),
        example=call("score", "234m 567p 678s 33s GX +G", **_WITH_FEI),
        why=lambda facts: [N_("a fei")] * facts.fei,
        needs=WON,
        test=lambda facts: facts.fei,
        others=(1,),
    ),
    Pattern(
        "no_fei",
        N_("No fei"),
        "无飞",
        also=("no joker", "no jokers"),
        usual=0,
        earned_by=N_("A hand with no fei, at a table that has them."),
        example=call("score", "234m 567p 678s 33s GG +G", **_WITH_FEI),
        why=N_("won with no fei"),
        needs=WON,
        test=lambda facts: facts.rules.fei > 0 and not facts.fei,
        others=(1,),
    ),
    Pattern(
        "four_fei",
        N_("Four fei"),
        "四飞",
        also=("four jokers", "4 fei"),
        usual=0,
        earned_by=N_("Holding four fei. As a limit hand, it wins with no other tiles."),
        example=call("score", "234m 567p 678s XXXX +G", **_WITH_FEI),
        why=N_("four fei"),
        needs=WON,
        test=lambda facts: facts.fei >= 4,
        others=(LIMIT,),
        outright=lambda rules: ("four_fei", LIMIT) in rules.tai,
    ),
)
