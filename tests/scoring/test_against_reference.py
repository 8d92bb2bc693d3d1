from random import Random

import pytest

import mjcalc
from tests.scoring.deals import deal
from tests.scoring.reference import best_readings
from tests.tables import table

CHANGES = [
    *({"max_tai": cap} for cap in (3, 10, 20, 20)),
    *({"men_qing": when} for when in ("any_win", "never")),
    *({f"tai.{name}": 2} for name in ("full_flush_ping_hu", "full_flush_pongs", "zi_mo")),
    *({"tai.seven_pairs": tai} for tai in (2, 4)),
    {"ping_hu_wait": "any_two_tiles"},
    {"ping_hu_four_exposed": True},
    {"chou_ping_hu_any_wait": True},
    {"kam_kam_hu_pair_from_discard": True},
    {"nine_gates_any_wait": True},
    {"concealed_kong_opens_hand": True},
    {"tai.all_green": 0},
    {"tai.small_winds": "limit"},
    {"min_tai": 3},
]


@pytest.mark.parametrize("seed", range(4))
def test_the_scorer_agrees_with_a_plain_one(seed):
    random, seen = Random(seed), set()
    for _ in range(60):
        settings = {k: v for change in random.sample(CHANGES, 5) for k, v in change.items()}
        rules = table(**settings)
        for hand in (deal(random) for _ in range(30)):
            seat, round_, zimo = random.randrange(4), random.randrange(4), random.random() < 0.4
            how = {"zimo": True} if zimo else {"shooter": "ESWN"[seat - 1]}
            result = mjcalc.score(
                hand.text, seat="ESWN"[seat], round="ESWN"[round_], rules=rules, **how
            )
            best = best_readings(hand, seat, round_, zimo, settings)
            ids = sorted(pattern.id for pattern in result.patterns)
            if not best:
                assert result.reason == "incomplete" or ids == ["eight_flowers"], hand.text
                continue
            assert (result.tai, result.raw_tai, ids) in [(t, r, i) for t, _, r, i in best], (
                hand.text
            )
            assert result.win == (result.tai >= settings.get("min_tai", 1))
            seen.update(ids)
    assert len(seen) >= 28  # The deals reach the rare patterns too.
