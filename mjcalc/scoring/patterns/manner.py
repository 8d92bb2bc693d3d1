"""The patterns for the way that a hand was won."""

from mjcalc.common.errors import call
from mjcalc.common.language import N_, tr
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.pattern import (
    COMPLETE,
    HAS_MANNER,
    SELF_DRAWN,
    THIRTEEN_WONDERS,
    UNCLAIMED,
    WON,
    HandFacts,
    Pattern,
)
from mjcalc.scoring.win import AFTER_KONG, REPLACEMENTS, ROBBERIES

_SPECIAL_WIN = WON | HAS_MANNER
_CONCEALED_HAND = "234m 567p 78s 999m 33p +6s"
_OPEN_HAND = "chi:234m 567p 78s 999m 33p +6s"


def rule_against_robbing(facts: HandFacts) -> str | None:
    """Return the key of the house rule that stops this hand robbing the kong, or None."""
    if "robbing_concealed_kong" not in facts.win.manner:
        return None
    if facts.rules.concealed_kong_face == "down":
        return "concealed_kong_face"
    who = facts.rules.rob_concealed_kong
    allowed = who == "any_hand" or (who == "thirteen_wonders" and facts.has(THIRTEEN_WONDERS))
    return None if allowed else "rob_concealed_kong"


def counts_men_qing(facts: HandFacts) -> bool:
    """Return whether the table gives Men Qing for this kind of win."""
    return facts.rules.men_qing == "any_win" or (facts.win.zimo and facts.rules.men_qing == "zi_mo")


def why_not_last_tile(facts: HandFacts) -> str | None:
    """Return a sentence on why a win on the last tile earns nothing for it, or None."""
    if "last_tile" not in facts.win.manner:
        return None
    if facts.win.manner & REPLACEMENTS and not facts.rules.last_tile_with_replacement:
        return tr("It came as a replacement, and counts only as that (last_tile_with_replacement).")
    if not (facts.win.zimo or facts.rules.last_tile_on_discard):
        return tr("At this table it counts only on Zi Mo (last_tile_on_discard).")
    return None


PATTERNS = (
    Pattern(
        "men_qing",
        N_("Men Qing"),
        "门清",
        also=("门前清", "concealed hand", "fully concealed"),
        usual=1,
        earned_by=N_(
            "No claimed set. It usually counts only on Zi Mo. Bonus tiles don't spoil it."
        ),
        example=call("score", _CONCEALED_HAND, zimo=True),
        why=N_("no claimed set"),
        needs=COMPLETE | UNCLAIMED,
        test=counts_men_qing,
    ),
    Pattern(
        "zi_mo",
        N_("Zi Mo"),
        "自摸",
        also=("self draw", "self drawn", "self pick", "zm"),
        usual=0,
        earned_by=N_(
            "Drawing the winning tile yourself. It usually changes the payment, not the tai."
        ),
        example=call("score", _OPEN_HAND, zimo=True),
        why=N_("self-drawn"),
        needs=WON | SELF_DRAWN,
        others=(1,),
    ),
    Pattern(
        "kong_replacement",
        N_("Kong replacement"),
        "杠上开花",
        also=("杠上", "杠上花", "杠上自摸", "杠开", "kong shang"),
        usual=1,
        earned_by=N_("Winning on the tile that replaces a kong."),
        example=call("score", "kong:9m 234m 567p 78s 33p +6s", kong_replacement=True),
        why=N_("won on a kong's replacement tile"),
        needs=_SPECIAL_WIN,
        test=lambda facts: bool(facts.win.manner & AFTER_KONG),
    ),
    Pattern(
        "flower_replacement",
        N_("Flower replacement"),
        "花上自摸",
        also=("花上", "花上开花"),
        usual=1,
        earned_by=N_("Winning on the tile that replaces a bonus tile."),
        example=call("score", f"{_OPEN_HAND} 3f", flower_replacement=True),
        why=N_("won on a bonus tile's replacement"),
        needs=_SPECIAL_WIN,
        test=lambda facts: "flower_replacement" in facts.win.manner,
    ),
    Pattern(
        "robbing_kong",
        N_("Robbing a kong"),
        "抢杠",
        also=("抢杠胡", "robbing the kong", "rob kong", "rob the kong", "qiang kong"),
        usual=1,
        earned_by=N_(
            "Winning on the tile that another player uses to make a kong. They are the shooter."
        ),
        example=call("score", _CONCEALED_HAND, shooter="W", robbing_kong=True),
        why=N_("won on the tile of another player's kong"),
        needs=_SPECIAL_WIN,
        test=lambda facts: bool(facts.win.manner & ROBBERIES) and not rule_against_robbing(facts),
    ),
    Pattern(
        "last_tile",
        N_("Last tile"),
        "海底捞月",
        also=("海底", "海底捞"),
        usual=1,
        earned_by=N_("Winning on the last live tile. It usually doesn't add to a replacement win."),
        example=call("score", _OPEN_HAND, last_tile=True),
        why=N_("won on the last live tile"),
        needs=_SPECIAL_WIN,
        test=lambda facts: "last_tile" in facts.win.manner and not why_not_last_tile(facts),
    ),
    Pattern(
        "humanly",
        N_("Humanly hand"),
        "人胡",
        also=("humanly win", "hand of man"),
        usual=0,
        earned_by=N_("A player other than the dealer wins on a discard before their first draw."),
        example=call("score", _CONCEALED_HAND, shooter="W", humanly=True),
        why=N_("won on a discard before the first draw"),
        needs=_SPECIAL_WIN,
        test=lambda facts: "humanly" in facts.win.manner,
        others=(LIMIT,),
    ),
    Pattern(
        "kong_on_kong",
        N_("Kong on kong"),
        "杠上杠",
        also=("杠杠胡", "double kong", "kong kong hu"),
        usual=LIMIT,
        earned_by=N_("Winning on the replacement for a second kong in the same turn."),
        example=call("score", "kong:9m ckong:2s 567p 78s 33p +6s", kong_on_kong=True),
        why=N_("won on a second kong's replacement"),
        needs=_SPECIAL_WIN,
        test=lambda facts: "kong_on_kong" in facts.win.manner,
        replaces=("kong_replacement", "zi_mo"),
    ),
    Pattern(
        "heavenly",
        N_("Heavenly hand"),
        "天胡",
        also=("heavenly win", "heaven hand"),
        usual=LIMIT,
        earned_by=N_("The dealer is dealt a winning hand."),
        example=call("score", _CONCEALED_HAND, seat="E", heavenly=True),
        why=N_("the dealer's dealt hand"),
        needs=_SPECIAL_WIN,
        test=lambda facts: "heavenly" in facts.win.manner,
        replaces=("men_qing", "zi_mo"),
    ),
    Pattern(
        "earthly",
        N_("Earthly hand"),
        "地胡",
        also=("earthly win", "earth hand"),
        usual=LIMIT,
        earned_by=N_(
            "A player wins on the dealer's first discard, or a non-dealer on their first draw."
        ),
        example=call("score", _CONCEALED_HAND, shooter="E", earthly=True),
        why=lambda facts: (
            N_("won on the first draw") if facts.win.zimo else N_("won on the first discard")
        ),
        needs=_SPECIAL_WIN,
        test=lambda facts: "earthly" in facts.win.manner,
    ),
)
