"""A seeded slice of the proof."""

from collections import Counter
from random import Random

import pytest

from tests.tools.proof import brute_force, checks
from tests.tools.proof.counting import expected_counts


def test_the_brute_force_and_the_counting_give_the_known_totals():
    assert len(brute_force.every_hand(14)) == 118_800
    assert len(brute_force.splits(4, 1)) == 13_259
    assert expected_counts()["hands"] == 11_498_658


def test_readings_match_the_brute_force():
    hands = Random(1).sample(brute_force.every_hand(14), 2000)
    hands += Random(2).sample(sorted(brute_force.splits(4, 1)), 2000)
    assert checks.check_readings(hands)["complete in m"] > 2000


def test_waits_match_the_brute_force():
    assert checks.check_waits(Random(3).sample(brute_force.every_hand(13), 4000)).total() == 4000


@pytest.mark.parametrize("cap", [1, 5, 20])
def test_prices_match_the_formula(cap):
    assert checks.check_prices(cap)["prices"] == (cap + 4) * 576


def test_every_hand_with_three_honour_pongs_is_counted_right():
    found = Counter()
    for family in checks.families():
        if len(family[0]) >= 9:
            found.update(checks.score_family(family))
    expected = expected_counts()
    for pattern in ("big_dragons", "big_winds", "all_honours", "small_winds"):
        assert found[pattern] == expected[pattern] > 0
