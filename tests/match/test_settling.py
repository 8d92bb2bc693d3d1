from decimal import Decimal
from itertools import combinations

from hypothesis import given, strategies as st

from mjcalc.match.settle import settle


def cleared(balances, transfers):
    left = dict(balances)
    for payer, payee, amount in transfers:
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    return not any(left.values())


def fewest(amounts):
    """Try every group that the first player could settle within."""
    if not amounts:
        return 0
    first, *rest = amounts
    return min(
        size + fewest([amount for at, amount in enumerate(rest) if at not in group])
        for size in range(len(rest) + 1)
        for group in combinations(range(len(rest)), size)
        if first + sum(rest[at] for at in group) == 0
    )


@given(st.lists(st.integers(-9, 9), min_size=3, max_size=8))
def test_settling_takes_the_fewest_transfers(amounts):
    amounts = [*amounts, -sum(amounts)]
    balances = {f"P{at}": Decimal(amount) for at, amount in enumerate(amounts)}
    transfers = settle(balances).transfers
    assert cleared(balances, transfers)
    assert len(transfers) == fewest(amounts)


def test_a_crowd_is_settled_with_no_claim_to_be_fewest():
    balances = {f"P{at}": Decimal(at) for at in range(1, 30)} | {"Loser": Decimal(-435)}
    settlement = settle(balances)
    assert (cleared(balances, settlement.transfers), settlement.fewest) == (True, False)
