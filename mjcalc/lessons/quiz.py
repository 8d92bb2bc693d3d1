"""Deal complete hands to practise on, and mark the answers. The same seed deals the same hands."""

from collections.abc import Iterator
from random import Random

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.common.text import fold_text
from mjcalc.payments.scored import ScoredHand, score_hand
from mjcalc.referee.near_misses import near_misses
from mjcalc.referee.reasons import why_no_win
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import LIMIT, WholeNumberType
from mjcalc.scoring.win import Win
from mjcalc.tiles.hand import Hand, Meld, MeldKind, hand_of
from mjcalc.tiles.seating import FULL_TABLE, ROUNDS, Seating
from mjcalc.tiles.tile import BONUS, BY_SUIT, FEI, HONOURS, step


def deal_hands(seed: int, rules: HouseRules, seating: Seating = FULL_TABLE) -> Iterator[ScoredHand]:
    """Yield scored hands without end."""
    random = Random(seed)
    while True:
        if hand := _random_hand(random, rules.fei):
            seat, shooter = random.sample(seating.seats, 2)
            zimo = random.random() < 0.3
            win = Win(seat, random.choice(ROUNDS), None if zimo else shooter, zimo, seating=seating)
            yield score_hand(hand, win, rules)


def is_right(guess: object, dealt: ScoredHand) -> bool:
    """Return whether a guess like `3`, `3 tai` or `limit` is the hand's tai after the cap."""
    try:
        tai = WholeNumberType(0, 100, or_limit=True).read(fold_text(str(guess)).removesuffix("tai"))
    except UsageError:
        raise UsageError(tr("Answer with a number of tai."), parameter="guess") from None
    return (dealt.rules.max_tai if tai == LIMIT else tai) == dealt.tai


def explain_answer(dealt: ScoredHand) -> list[str]:
    """Return sentences on what a player who guessed wrongly may have missed."""
    no_win = why_no_win(dealt)
    return [no_win] if no_win else [miss.why for miss in near_misses(dealt)]


def _random_hand(random: Random, fei: int) -> Hand | None:
    """Return a complete hand, or None if it would need a fifth copy of a tile. Flushes, all chi and
    all pongs come up far more often than in play."""
    suits = random.sample("mps", random.choice((1, 2, 3, 3)))
    suited = [tile for suit in suits for tile in BY_SUIT[suit]]
    chance_of_chi = random.choice((0, 0.6, 0.6, 1))

    sets = [
        Meld(random.choice([tile for tile in suited if step(tile, 2)]), MeldKind.CHI)
        if random.random() < chance_of_chi
        else Meld(random.choice(HONOURS if random.random() < 0.35 else suited), MeldKind.PONG)
        for _ in range(4)
    ]
    pair = [random.choice(HONOURS if random.random() < 0.25 else suited)] * 2
    tiles = pair + [tile for meld in sets for tile in meld.tiles]
    if any(tiles.count(tile) > 4 for tile in tiles):
        return None
    concealed = tiles[: 14 - 3 * random.choice((0, 0, 1, 2))]
    melds = sets[(len(concealed) - 2) // 3 :]
    bonus = random.sample(BONUS, random.choice((0, 0, 1, 2, 3)))
    winning = random.choice(concealed)
    if fei:  # A table without them draws no more numbers, and so keeps each seed's hands.
        concealed.remove(winning)
        random.shuffle(concealed)
        count = random.randint(0, min(fei, 2))
        concealed = [winning, *[FEI] * count, *concealed[count:]]
    return hand_of(concealed, melds, winning, bonus)
