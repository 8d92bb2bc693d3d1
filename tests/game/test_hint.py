"""The advice that `hint` gives, in positions where a player knows the right move."""

import pytest

import mjcalc
from tests.command import SOUTH, ask, notes, refusal, run

ONLY_TAI = "pong:2m 456p 67s 34s 99p RR"
TWO_REDS = "234m 456p 67s 39s 9p RR"
READY = "234m 456p 67s 99p RRR"


def advice(line):
    return ask(f"hint {line} {SOUTH}")["advice"]


def calls(line):
    return sorted(row["call"] for row in advice(line))


def by_discard(line):
    return {row["discard"]: row for row in advice(line)}


def test_it_keeps_the_only_tai_and_says_so():
    answer = ask(f"hint {ONLY_TAI} {SOUTH}")
    best = answer["advice"][0]
    assert answer["discards"][0]["tile"] == "7z" != best["discard"]
    assert (best["call"], best["plan"]) == ("discard", ["dragon_pong"])
    said = run(f"hint {ONLY_TAI} {SOUTH}").said
    assert said.startswith(f"{best['action']} Keep the red dragons: they are your only tai.")
    assert "estimates" in said


def test_it_weighs_a_half_flush_and_says_so():
    best = advice("1134679m 2p 58s EE R G")[0]
    assert best["discard"] in ("2p", "5s", "8s")
    assert "half_flush" in best["plan"]
    assert "collect characters" in best["why"]


@pytest.mark.parametrize(
    "hand", ["1269m 469p 1s 334567z", "13569m 579p 28s 1356z", "259m 279p 28s 223457z"]
)
def test_a_scattered_hand_with_many_honours_is_a_long_way_from_winning(hand):
    assert all(float(row["win_chance"]) < 0.25 for row in advice(hand))


def test_it_keeps_the_wait_that_ping_hu_needs():
    best = advice("123789m 456p 22p 467s")[0]
    assert (best["discard"], best["plan"][0]) == ("4s", "ping_hu")
    assert best["why"] == "You will be ready to win on 5 bamboo or 8 bamboo."


def test_a_flower_with_tai_frees_the_hand_to_take_the_wider_wait():
    hand = "chi:123m pong:9m 456p RR 223s"
    assert advice(hand)[0]["discard"] == "3s"
    assert by_discard(f"{hand} cat")["2s"]["win_chance"] > by_discard(hand)["2s"]["win_chance"]


def test_values_are_in_the_tables_money():
    points, cents = (advice(f"{READY} N {rules}")[0] for rules in ("", "--rules ten-twenty"))
    assert cents["value"] == pytest.approx(points["value"] / 20, abs=0.01)  # 2 points are 10c.


def test_it_pongs_its_only_tai():
    best, other = advice(f"{TWO_REDS} 4f --offered R --from W")
    assert (best["call"], best["set"], other["call"]) == ("pong", ["7z"] * 3, "pass")
    assert best["discard"] in ("3s", "9s", "9p")


def test_it_does_not_claim_its_way_into_a_hand_with_no_tai():
    assert advice("234m 456p 678s 22s 9m N --offered 2s --from W")[0]["call"] == "pass"


def test_the_rows_are_the_legal_calls():
    assert calls(f"{READY} --offered 5s --from E") == ["chi", "pass", "win"]
    assert calls(f"{READY} --offered 5s --from W") == ["pass", "win"]
    assert calls(f"{READY} --offered 5s --from W --set min_tai=2") == ["pass"]
    assert calls(f"{READY} --offered R --from W") == ["kong", "pass", "pong"]
    assert calls(f"{READY} --offered R --from W --tiles-left 0") == ["pass"]
    assert advice(f"{READY} --offered 5s --from W")[0]["value"] == 8


def test_it_asks_for_the_seat_if_a_chi_depends_on_it():
    message = refusal(f"hint '{READY}' --offered 5s --from W")
    assert message.startswith("What you may call depends on the seat.")


def test_it_never_advises_a_swap_call():
    rows = advice("678m 456p 789s RR 1p N --offered 5m --from E")
    assert {row["discard"] for row in rows if row["call"] == "chi"}.isdisjoint({"5m", "8m", None})


def test_it_takes_a_win_and_makes_a_spare_kong():
    assert advice(f"{READY} 8s")[0]["call"] == "win"
    assert advice("234m 456p 67s 99p pong:R R")[0]["call"] == "kong"


def test_it_does_not_feed_the_last_dragon():
    hand = "234m 456p 67s 99p 13s N P"
    rows = by_discard(f"{hand} --showing 'W=pong:R pong:G'")
    assert next(iter(rows)) != "5z"
    assert "pay for everyone" in rows["5z"]["why"]


def test_it_avoids_the_suit_that_another_player_shows():
    hand = "1m 1p 258s 456s 9s EE W N G --tiles-left 25"
    rows = by_discard(f"{hand} --showing 'W=chi:234p chi:567p pong:9p'")
    assert rows["1m"]["value"] > rows["1p"]["value"]


def test_shooter_pays_and_another_players_discards_weigh_on_safety():
    line = "234m 456p 67s 9p RR 5m N 1s --showing 'W=pong:G chi:123s cat' --tiles-left 25"

    def cost_of_5m(more):
        rows = by_discard(f"{line} {more}")
        return rows["4z"]["value"] - rows["5m"]["value"]

    assert cost_of_5m("--rules shooter") > cost_of_5m("") > cost_of_5m("--thrown 'W=9m 5m'")


def test_the_chance_falls_as_the_waits_and_the_wall_run_out():
    chances = [
        by_discard(f"{READY} N {more}")["4z"]["win_chance"]
        for more in ("", "--seen 555s", "--seen 555s --tiles-left 4", "--tiles-left 0")
    ]
    assert chances[0] > chances[1] > chances[2] > chances[3] == 0


def test_a_seat_that_was_left_out_is_not_counted_on():
    assert "assumes the seat" in notes("hint 234m 456p 67s 399s 9p SS")
    assert "seat_wind" not in ask("hint 234m 456p 67s 399s 9p SS")["advice"][0]["plan"]
    assert "the seat" in refusal(f"hint {READY} --offered 5s --from E", code="ambiguous")


@pytest.mark.parametrize(
    ("line", "why"),
    [
        (f"{READY} --offered 5s", "who threw"),
        (f"{READY} N --from W", "--offered"),
        (f"{READY} N --offered 5s --from W", "offered tile out"),
        (f"{READY} --offered cat --from W", "cat"),
        (f"{READY} --offered R --from W --seen R", "only once"),
        (f"{READY} N --showing pong:G", "W=123m"),
        (f"{READY} N --showing S=pong:G", "other players"),
        (f"{READY} N --showing W=pong:R", "only 4"),
        (f"{READY} N --showing W=12m", "only what is showing"),
        (f"{READY} N --thrown W=cat", "never discarded"),
        (f"{READY} N --tiles-left 99", "81"),
    ],
)
def test_what_cannot_be_so_is_refused(line, why):
    assert why in refusal(f"hint {line} {SOUTH}")


def test_players_go_by_name_in_a_match(started):
    line = f"hint {TWO_REDS} --offered R --match --seat Ben --from Cai --showing Dev=pong:G"
    in_python = mjcalc.hint(
        TWO_REDS, seat="S", round="E", offered="R", shooter="W", showing={"N": "pong:G"}
    )
    assert ask(line)["advice"] == in_python.as_json()["advice"]
