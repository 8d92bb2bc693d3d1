"""How many concealed hands earn each pattern, by multiplying counts. No hand is scored here.

The winner is South, in the East round, on Zi Mo. Kam Kam Hu is off and Nine Gates takes any
wait, so that every pattern depends on the tiles alone.

A table maps (sets, pairs) to a number of distinct shapes. Suits are independent, so the table
for three suits is the product of three polynomials.
"""

from collections import Counter
from itertools import combinations
from math import comb

from tests.tools.proof.brute_force import CHIS, PONGS, splits

SHARES = [(sets, pairs) for sets in range(5) for pairs in (0, 1)]
WINDS, DRAGONS = set("1234"), set("567")
EAST, SOUTH, GREEN = "1", "2", "6"

NINE_GATES = 3 * 9  # A suit, and the fourteenth tile.
PURE_TERMINALS = comb(6, 4) * 2  # Four of the six terminals, and a pair of one of the others.


def honour_parts():
    """Each choice of honour pongs, with no pair or with a pair of another honour."""
    for sets in range(5):
        for pongs in combinations("1234567", sets):
            for pair in ["", *(honour for honour in "1234567" if honour not in pongs)]:
                yield set(pongs), pair


def _one_suit(sets_from=(*PONGS, *CHIS), ranks="123456789"):
    def fits(digits, readings):
        return set(digits) <= set(ranks) and any(set(s) <= set(sets_from) for _, s in readings)

    return {share: sum(fits(*shape) for shape in splits(*share).items()) for share in SHARES}


def _three_suits(table):
    total = Counter({(0, 0): 1})
    for _ in range(3):
        so_far, total = total, Counter()
        for (sets, pairs), ways in so_far.items():
            for (more_sets, more_pairs), more_ways in table.items():
                total[sets + more_sets, pairs + more_pairs] += ways * more_ways
    return total


def expected_counts():
    one_suit, green = _one_suit(), _one_suit(ranks="23468")
    anything, chis, pongs_only, terminals = map(
        _three_suits, (one_suit, _one_suit(CHIS), _one_suit(PONGS), _one_suit(PONGS, "19"))
    )
    count = Counter(nine_gates=NINE_GATES, pure_terminals=PURE_TERMINALS)
    for pongs, pair in honour_parts():
        rest = (4 - len(pongs), 0 if pair else 1)
        hands = anything[rest]
        count["hands"] += hands
        limits = {
            "big_dragons": pongs >= DRAGONS,
            "big_winds": pongs == WINDS,
            "all_honours": rest == (0, 0),
        }
        if any(limits.values()):  # A limit pattern stands alone.
            count.update({pattern: hands for pattern, fits in limits.items() if fits})
            continue
        count["men_qing"] += hands
        count["dragon_pong"] += hands * len(pongs & DRAGONS)
        count["seat_wind"] += hands * (SOUTH in pongs)
        count["round_wind"] += hands * (EAST in pongs)
        count["small_dragons"] += hands * (pongs | {pair} >= DRAGONS)
        count["small_winds"] += hands * (pongs | {pair} >= WINDS)
        count["all_pongs"] += pongs_only[rest]
        if not pongs and pair not in (*DRAGONS, EAST, SOUTH):
            count["ping_hu"] += chis[rest]
        if pongs or pair:
            all_green = green[rest] if pongs | set(pair) == {GREEN} else 0
            count["all_green"] += all_green
            count["half_flush"] += 3 * one_suit[rest] - all_green
            count["half_terminals"] += terminals[rest]
        else:  # The two limit hands with no honours were counted just above.
            count["full_flush"] += 3 * one_suit[rest] - NINE_GATES
            count["all_pongs"] -= PURE_TERMINALS
            count["men_qing"] -= NINE_GATES + PURE_TERMINALS
    return count
