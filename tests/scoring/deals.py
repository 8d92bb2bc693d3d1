"""Random complete hands with melds, kongs and bonus tiles, made without the product."""

from random import Random
from typing import NamedTuple

from hypothesis import strategies as st

from tests.hands import counts, flat, groups, name

BONUS = [
    *(f"{rank}{kind}" for kind in "fj" for rank in "1234"),
    "cat",
    "rat",
    "rooster",
    "centipede",
]
HONOURS = list(range(27, 34))
TERMINALS = [0, 8, 9, 17, 18, 26]
# Narrow choices of tile make the rare patterns common.
_KINDS = [
    *[list(range(34))] * 4,
    *(list(range(9)), list(range(9, 15)), [*range(18, 27), *HONOURS], [19, 20, 21, 23, 25, 32]),
    *(HONOURS + TERMINALS, TERMINALS, [*HONOURS, 3, 4, 5], [0, 1, 2, 3, 9, 10, 11, 12]),
]


class Deal(NamedTuple):
    held: list  # Concealed, without the winning tile.
    winning: int
    melds: list  # A word such as "pong", and its tiles.
    bonus: list

    def terms(self):
        melds = [f"{word}:{''.join(map(name, tiles))}" for word, tiles in self.melds]
        return [*map(name, self.held), f"+{name(self.winning)}", *melds, *self.bonus]

    @property
    def text(self):
        return " ".join(self.terms())

    @property
    def tiles(self):
        return [*self.held, self.winning, *flat(tiles for _, tiles in self.melds)]


def deal(random):
    while True:
        pair, *sets = groups(random, random.choice(_KINDS), random.choice([0, 0.6, 0.6, 1, 1]))
        melds = [_meld(sets.pop(), random) for _ in range(random.choice([0, 0, 0, 1, 1, 2, 3, 4]))]
        held = flat([pair, *sets])
        if not melds and random.random() < 0.15:
            held = _irregular(random)
        winning = held.pop(random.randrange(len(held)))
        bonus = random.sample(BONUS, random.choice([0, 0, 0, 0, 1, 2, 3, 9]))
        found = Deal(held, winning, melds, bonus)
        if max(counts(found.tiles)) <= 4:
            return found


def _meld(tiles, random):
    if tiles[0] != tiles[1]:
        return "chi", tiles
    word = random.choice(["pong", "kong", "ckong"])
    return word, tiles if word == "pong" else [*tiles, tiles[0]]


def _irregular(random):
    wonders, gates = HONOURS + TERMINALS, [0, 0, *range(9), 8, 8]
    return random.choice(
        [
            [*wonders, random.choice(wonders)],
            [*gates, random.choice(gates)],
            random.sample(random.choice([range(34), range(9), [*range(5), *HONOURS]]), 7) * 2,
        ]
    )


def deals():
    return st.integers(0, 10**9).map(lambda seed: deal(Random(seed)))
