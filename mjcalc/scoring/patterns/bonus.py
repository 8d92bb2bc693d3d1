"""The patterns for flowers, seasons and animals."""

from mjcalc.common.errors import call
from mjcalc.common.language import N_
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.pattern import FOUR_BONUS, HAS_BONUS, WON, HandFacts, Pattern
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import ANIMALS, FLOWERS, SEASONS, Tile

_HAND_WITH_NO_TAI = "234m 567p 678s 33s 99m +9m"
_REASONS = {
    "1f": N_("1f is the seat's own"),
    "2f": N_("2f is the seat's own"),
    "3f": N_("3f is the seat's own"),
    "4f": N_("4f is the seat's own"),
    "1j": N_("1j is the seat's own"),
    "2j": N_("2j is the seat's own"),
    "3j": N_("3j is the seat's own"),
    "4j": N_("4j is the seat's own"),
    "cat": N_("the cat"),
    "rat": N_("the rat"),
    "rooster": N_("the rooster"),
    "centipede": N_("the centipede"),
}


def has_eight_flowers(hand: Hand) -> bool:
    return hand.bonus[:8] == FLOWERS + SEASONS


def _own_flowers(facts: HandFacts) -> list[Tile]:
    return facts.bonus_of(facts.win.seat.flowers) if facts.win.seat else []


def _flower_sets(facts: HandFacts) -> list[str]:
    """Return a description of each complete set of flowers or seasons."""
    sets = {N_("all four flowers"): FLOWERS, N_("all four seasons"): SEASONS}
    return [name for name, tiles in sets.items() if len(facts.bonus_of(tiles)) == 4]


_ROWS = (
    Pattern(
        "seat_flower",
        N_("Seat flower"),
        "正花",
        also=("门花", "own flower", "own season", "seat season"),
        usual=1,
        earned_by=N_(
            "Each flower or season with your seat's number: East 1, South 2, West 3, North 4."
        ),
        example=call("score", f"{_HAND_WITH_NO_TAI} 2f", shooter="W"),
        why=lambda facts: [_REASONS[tile.name] for tile in _own_flowers(facts)],
        needs=HAS_BONUS,
        test=lambda facts: len(_own_flowers(facts)),
    ),
    Pattern(
        "flower_set",
        N_("Flower set"),
        "一台花",
        also=("一套花", "season set", "complete flowers"),
        usual=1,
        earned_by=N_(
            "All four flowers, or all four seasons. Your own flower or season counts as well."
        ),
        example=call("score", f"{_HAND_WITH_NO_TAI} 1234j", shooter="W"),
        why=_flower_sets,
        needs=FOUR_BONUS,
        test=lambda facts: len(_flower_sets(facts)),
    ),
    Pattern(
        "animal",
        N_("Animal"),
        "动物",
        usual=1,
        earned_by=N_("Each of the cat, rat, rooster and centipede."),
        example=call("score", f"{_HAND_WITH_NO_TAI} rooster", shooter="W"),
        why=lambda facts: [_REASONS[tile.name] for tile in facts.bonus_of(ANIMALS)],
        needs=HAS_BONUS,
        test=lambda facts: len(facts.bonus_of(ANIMALS)),
    ),
    Pattern(
        "animal_set",
        N_("Animal set"),
        "动物齐",
        also=("all animals", "four animals"),
        usual=1,
        earned_by=N_("All four animals. Each of them counts as well."),
        example=call("score", f"{_HAND_WITH_NO_TAI} cat rat rooster centipede", shooter="W"),
        why=N_("all four animals"),
        needs=FOUR_BONUS,
        test=lambda facts: len(facts.bonus_of(ANIMALS)) == 4,
    ),
    Pattern(
        "eight_flowers",
        N_("Eight flowers"),
        "花胡",
        also=("八仙过海", "七抢一", "seven rob one", "flower win"),
        usual=LIMIT,
        earned_by=N_(
            "All eight flowers and seasons, whatever the other tiles. It is Zi Mo, unless you "
            "held seven and rob the eighth from whoever drew it, who is then the shooter."
        ),
        example=call("score", "1234f 1234j"),
        why=lambda facts: (
            N_("all eight flowers and seasons") if facts.win.zimo else N_("seven rob one")
        ),
        needs=FOUR_BONUS | WON,
        test=lambda facts: has_eight_flowers(facts.hand),
        replaces=("seat_flower", "flower_set"),
        outright=lambda rules: True,
    ),
)
PATTERNS = tuple(row._replace(is_bonus=True) for row in _ROWS)
