"""The `Pattern` class, and the facts that a pattern tests. The patterns are in `patterns/`."""

from collections.abc import Callable
from typing import NamedTuple

from mjcalc.common.errors import Call
from mjcalc.common.language import tr
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import Tai
from mjcalc.scoring.win import Win
from mjcalc.tiles.decompositions import Decomposition
from mjcalc.tiles.hand import Hand, Meld, MeldKind
from mjcalc.tiles.tile import DRAGONS, HONOURS, PLAYING, WINDS, Tile

# Traits are bits that describe a hand. A pattern is tested only if the hand has those it `needs`.
WON = 1 << 0  # The hand is complete, or wins without being complete (such as eight flowers).
COMPLETE = 1 << 1
SETS_AND_PAIR = 1 << 2
THIRTEEN_WONDERS = 1 << 3
SEVEN_PAIRS = 1 << 4
FOUR_CHI = 1 << 5
FOUR_PONGS = 1 << 6
WIND_PONG = 1 << 7
ONE_SUIT = 1 << 8  # With or without honours.
HAS_BONUS = 1 << 9
SELF_DRAWN = 1 << 10
HAS_MANNER = 1 << 11  # Won in a special way, such as on the last tile.
UNCLAIMED = 1 << 12  # No claimed set, and no concealed kong at a table that counts one as open.
DRAGON_PONG = 1 << 13
FOUR_BONUS = 1 << 14  # At least four bonus tiles.

_CHI = MeldKind.CHI  # An enum's member is slow to look up in a loop.
_PONG_TRAITS = tuple(WIND_PONG * (t in WINDS) | DRAGON_PONG * (t in DRAGONS) for t in PLAYING)


class HandFacts:
    """One way to split a hand into sets, with how it was won and the table's rules.

    `pongs` includes kongs, and both `pongs` and `chis` include melds. `hand` has the real tile in
    place of each fei, and `fei` says how many there were.
    """

    def __init__(
        self,
        hand: Hand,
        win: Win,
        rules: HouseRules,
        decomposition: Decomposition,
        traits: int,
        fei: int = 0,
    ) -> None:
        pairs, pongs, chis = decomposition
        self.concealed_chis = chis
        is_open = False
        for meld in hand.melds:
            if meld.kind is _CHI:
                chis += (meld.tile,)
            else:
                pongs += (meld.tile,)
            is_open = is_open or meld.is_claimed or rules.concealed_kong_opens_hand
        if not is_open:
            traits |= UNCLAIMED
        for tile in pongs:
            traits |= _PONG_TRAITS[tile]
        if traits & SETS_AND_PAIR:
            traits |= FOUR_CHI if not pongs else FOUR_PONGS if not chis else 0
        if hand.is_one_suit():
            traits |= ONE_SUIT
        if hand.bonus:
            traits |= HAS_BONUS | FOUR_BONUS if len(hand.bonus) >= 4 else HAS_BONUS
        if win.zimo:
            traits |= SELF_DRAWN
        if win.manner:
            traits |= HAS_MANNER
        self.hand = hand
        self.fei = fei
        self.win = win
        self.rules = rules
        self.pairs = pairs
        self.pongs = tuple(sorted(pongs)) if hand.melds else pongs
        self.chis = chis
        self.traits = traits

    def has(self, traits: int) -> bool:
        """Return whether the hand has all these traits."""
        return (self.traits & traits) == traits

    def pongs_of(self, kinds: tuple[Tile, ...]) -> list[Tile]:
        """Return the tile of each pong or kong that is one of these kinds."""
        return [tile for tile in self.pongs if tile in kinds]

    def bonus_of(self, kinds: tuple[Tile, ...]) -> list[Tile]:
        """Return the hand's bonus tiles that are of these kinds."""
        return [tile for tile in self.hand.bonus if tile in kinds]

    def concealed_groups(self) -> list[tuple[Tile, ...]]:
        """Return the sets and pairs outside the melds, in order."""
        sets = [Meld(tile, MeldKind.CHI).tiles for tile in self.chis]
        sets += [Meld(tile, MeldKind.PONG).tiles for tile in self.pongs]
        for meld in self.hand.melds:
            sets.remove(meld.tiles[:3])
        return sorted(sets + [(tile, tile) for tile in self.pairs])


def loose_decomposition(hand: Hand) -> Decomposition:
    """Return the only sets that are certain in an incomplete hand: its pongs of honours."""
    return (), tuple(tile for tile in HONOURS if hand.concealed_copies(tile) >= 3), ()


class Pattern(NamedTuple):
    """One scoring pattern, such as Ping Hu: its names, its tai, and the test for it.

    Its fields are in English. A match file stores each reason, and it is translated when it is
    shown, so a reason is a whole message with no placeholder.
    """

    id: str
    english: str
    chinese: str
    usual: Tai  # Its tai, unless a table changes that.
    earned_by: str  # What earns it, in words, for the lessons, the docs and a new rules file.
    example: Call  # A win that earns it, as South in the East round.
    why: (
        str | Callable[[HandFacts], str | list[str]]
    )  # A list has a reason for each time it counts.
    needs: int  # The traits that a decomposition must have, before `test` is tried.
    test: Callable[[HandFacts], int] | None = None  # How many times it counts; once if None.
    replaces: tuple[str, ...] = ()  # The patterns that it always contains, which then don't count.
    others: tuple[Tai, ...] = ()  # The tai that some tables give instead.
    is_bonus: bool = False  # Earned by flowers or animals, which some minimums leave out.
    outright: Callable[[HouseRules], bool] | None = None  # Whether it wins with no complete hand.
    also: tuple[str, ...] = ()  # Its other names. The pinyin of a Chinese one is found too.

    @property
    def name(self) -> str:
        """Its name in the reader's language."""
        return tr(self.english)

    @property
    def when(self) -> str:
        """What earns it, in the reader's language."""
        return tr(self.earned_by)

    @property
    def names(self) -> tuple[str, ...]:
        """Every name that finds it, in any language."""
        return self.id, self.english, self.chinese, *self.also

    def tai_at(self, rules: HouseRules) -> Tai:
        """Return its tai under these rules, which is 0 if the table doesn't play it."""
        for pattern_id, tai in rules.tai:
            if pattern_id == self.id:
                return tai
        return self.usual

    def times(self, facts: HandFacts) -> int:
        """Return how many times the hand has it, whether or not the table plays it."""
        return facts.has(self.needs) and (self.test is None or self.test(facts))

    def reasons(self, facts: HandFacts) -> list[str]:
        """Return why the hand has it, in English, once for each time that it counts."""
        why = self.why if isinstance(self.why, str) else self.why(facts)
        return [why] if isinstance(why, str) else why
