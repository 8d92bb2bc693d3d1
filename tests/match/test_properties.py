from decimal import Decimal
from itertools import combinations

from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from mjcalc.common.errors import UsageError
from mjcalc.match import changes, play
from mjcalc.match.entries import Draw, Match
from mjcalc.match.settle import settle
from mjcalc.match.state import fold
from mjcalc.storage.match_file.reader import parse_match
from mjcalc.storage.match_file.writer import write_entry, write_opening
from tests.scoring.deals import deals
from tests.tables import table

SEAT = st.integers(0, 3)
NAMES = ["Ann", "Ben", "Cai", "Dev", "Eve", "阿明"]


def cleared(balances, transfers):
    left = dict(balances)
    for payer, payee, amount in transfers:
        assert amount > 0
        left[payer] += amount
        left[payee] -= amount
    return not any(left.values())


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.state = fold(Match(tuple(NAMES[:4]), table(preset="ten-twenty")))

    def name(self, seat):
        return self.state.position.seated[seat % 4]

    def add(self, entry):
        before = self.state
        self.state = fold(before.match.plus(entry))
        undone = fold(self.state.match.plus(changes.undo(self.state)))
        assert (undone.position, undone.balances) == (before.position, before.balances)

    @rule(seat=SEAT, deal=deals(), after=SEAT)
    def win(self, seat, deal, after):
        shooter = self.name(seat + after) if after else None
        call = play.Call(self.name(seat), deal.text, shooter=shooter, zimo=not after)
        if entry := play.judge(call, self.state).entry:
            self.add(entry)

    @rule(seat=SEAT, what=st.sampled_from(["kong", "concealed-kong", "bite", "bonus-set"]))
    def collect(self, seat, what):
        feeder = self.name(seat + 1) if what == "kong" else None
        self.add(play.collect(self.state, self.name(seat), what, feeder)[0])

    @rule(seat=SEAT, how=SEAT)
    def end_with_no_winner(self, seat, how):
        false_win = play.false_win(self.state, self.name(seat))
        self.add([Draw(), Draw(kong=True), play.redeal(self.state), false_win][how])

    @rule(seat=SEAT, cents=st.integers(1, 999))
    def transfer(self, seat, cents):
        self.add(play.transfer(self.state, self.name(seat), self.name(seat + 1), f"{cents}c"))

    @rule(names=st.permutations(NAMES), preset=st.sampled_from(["one-two", "three-six-shooter"]))
    def change_seats_and_rules(self, names, preset):
        if not self.state.position.in_play:
            self.add(changes.new_seats(self.state, ",".join(names[:4]))[0])
            self.add(changes.new_rules(self.state, table(preset=preset)))

    @rule(number=st.none() | st.integers(1, 12))
    def undo(self, number):
        try:
            entry = changes.undo(self.state, number)
        except UsageError:
            return
        before, self.state = self.state, fold(self.state.match.plus(entry))
        paid = before.match.entries[entry.entry - 1].amounts
        for name, balance in before.balances.items():
            assert self.state.balances.get(name, 0) == balance - paid.get(name, 0)

    @invariant()
    def the_money_is_whole(self):
        balances = self.state.balances
        assert sum(balances.values()) == 0
        assert cleared(balances, settle(balances).transfers)

    def teardown(self):
        match = self.state.match
        text = write_opening(match) + "".join(write_entry(*e) for e in enumerate(match.entries, 1))
        read = parse_match(text, "match.toml")
        assert list(map(vars, read.match.entries)) == list(map(vars, match.entries))
        assert (read.position, read.balances) == (self.state.position, self.state.balances)


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=60, stateful_step_count=25)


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
