"""Deal complete hands to practise on. The same seed deals the same hands."""

from collections.abc import Iterator
from random import Random

from mjcalc.payments.scored import Scored, score_hand
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.win import Win
from mjcalc.tiles.counts import counts_of
from mjcalc.tiles.hand import Hand, Meld, MeldKind
from mjcalc.tiles.tile import BONUS, BY_SUIT, HONOURS, SEATS, step


def deal(seed: int, rules: HouseRules) -> Iterator[Scored]:
    random = Random(seed)
    while True:
        if hand := _random_hand(random):
            seat, shooter = random.sample(SEATS, 2)
            zimo = random.random() < 0.3
            win = Win(seat, random.choice(SEATS), None if zimo else shooter, zimo)
            yield score_hand(hand, win, rules)


def _random_hand(random: Random) -> Hand | None:
    """Flushes, all chi and all pongs come up far more than at a table. None for a fifth copy."""
    suits = random.sample("mps", random.choice((1, 2, 3, 3)))
    suited = [tile for suit in suits for tile in BY_SUIT[suit]]
    chance_of_chi = random.choice((0, 0.6, 0.6, 1))

    sets = [
        Meld(random.choice([tile for tile in suited if step(tile, 2) is not None]), MeldKind.CHI)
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
    return Hand(counts_of(concealed), tuple(sorted(melds)), winning, tuple(sorted(bonus)))
