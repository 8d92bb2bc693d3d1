"""Four rounds with every kind of entry. The figures were worked out from the rules alone."""

from tests.command import ask, run

# A command, what it gives each of A, B, C, D and E, and the round and dealer after it.
EVENING = [
    ("collect A bite --from-deal", (12, -4, -4, -4, 0), "E A"),
    ("win A 345m 678p 222s 44p EE +E --from C", (16, -4, -8, -4, 0), "E A"),  # Seat and round.
    ("win B 123789m 456p 45s 22p +6s --zimo", (-64, 192, -64, -64, 0), "E B"),  # 4 and Men Qing.
    ("draw", (0, 0, 0, 0, 0), "E B"),
    ("collect D concealed-kong", (-4, -4, -4, 12, 0), "E B"),
    ("draw", (0, 0, 0, 0, 0), "E C"),
    ("collect A flower-pair", (6, -2, -2, -2, 0), "E C"),
    ("redeal", (0, 0, 0, 0, 0), "E C"),
    ("false-win D", (64, 64, 64, -192, 0), "E C"),
    ("win A chi:345m 678p 222s 79s 44p +8s 3f --from B", (8, -4, -2, -2, 0), "E D"),  # A is West.
    ("win C --tai 3 --zimo --bao A", (-48, 0, 48, 0, 0), "S A"),
    ("win D --tai 5 --from A", (-64, -32, -32, 128, 0), "S B"),
    ("undo", (64, 32, 32, -128, 0), "S A"),
    ("win D 345m 678p 222s 44p SS +S --from A", (-4, -2, -2, 8, 0), "S B"),  # The round's wind.
    ("rules --set max_tai=6 --set shooter_pays=true", (0, 0, 0, 0, 0), "S B"),
    ("collect C kong --from A", (-6, 0, 6, 0, 0), "S B"),
    ("win C 222555m 8899m kong:R +8m cat --from D", (0, 0, 256, -256, 0), "S C"),
    ("win B --tai thirteen-wonders --from A", (-384, 384, 0, 0, 0), "S D"),
    ("transfer B A 100 --note mercy", (100, -100, 0, 0, 0), "S D"),
    ("win A --tai 1 --zimo", (12, -4, -4, -4, 0), "W A"),
    ("seats A,E,C,D", (0, 0, 0, 0, 0), "W A"),
    ("win E 345m 678p 222s 44p WW +W 2j --from D", (0, 0, 0, -16, 16), "W E"),  # E is South.
    ("collect E bonus-set", (-4, 0, -4, -4, 12), "W E"),
    ("win D --tai limit --zimo", (-128, 0, -128, 384, -128), "W C"),
    ("win A 345m 678p 222s 79s 44p +8s --robbing-kong --from E", (8, 0, 0, 0, -8), "W D"),
    ("win C --tai 9 --from A", (-256, 0, 256, 0, 0), "N A"),
    ("win E --tai 1 --from A", (-8, 0, 0, 0, 8), "N E"),
    ("win C --tai 2 --from E", (0, 0, 16, 0, -16), "N C"),
    ("win A --tai 4 --from C", (64, 0, -64, 0, 0), "N D"),
    ("win A --tai 2 --zimo", (24, 0, -8, -8, -8), "E A"),
]


def test_a_whole_match():
    assert "House rules" in run("match new --players A,B,C,D").out
    balances = dict.fromkeys("ABCDE", 0)
    for at, (command, changes, next_deal) in enumerate(EVENING, 1):
        status = ask(f"match {command}", code=0)
        for name, change in zip("ABCDE", changes, strict=True):
            balances[name] += change
            assert status["balances"].get(name, "0") == str(balances[name]), command
        assert f"{status['round']} {status['dealer']}" == next_deal, command
        assert status["complete"] == (at == len(EVENING))
    assert balances == {"A": -592, "B": 516, "C": 352, "D": -152, "E": -124}
    assert "The four rounds are complete" in run("match status").said

    hands = ask("match replay")["hands"]
    assert [hand["number"] for hand in hands] == list(range(1, 21))
    changed = {"max_tai": 6, "shooter_pays": True}
    assert [hand["rules"]["changed"] for hand in hands] == [{}] * 9 + [changed] * 11
    assert [hand["number"] for hand in hands if hand["rules_changed_here"]] == [10]
    assert not any(entry["differs"] for hand in hands for entry in hand["entries"])
    assert len(ask("match end")["transfers"]) == 4
    assert ask("match new --players A,B,C,D")["hand"] == 1
