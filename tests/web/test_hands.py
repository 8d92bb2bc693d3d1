"""The tile picker, and what it leads to."""

import random
import re

import pytest

import mjcalc
from mjcalc.referee.hand_builder import SHAPES, HandBuilder
from tests.command import ask
from tests.web.phone import Phone, balances, play, served, with_tiles

RUNS = ("Run", "1 characters", "4 dots", "7 bamboo")


def picking(rules="usual", *taps):
    gate, secrets = served(rules=rules)
    return Phone(gate, secrets.watch).tap("Hand", *taps)


def test_a_hand_is_scored_with_no_match_and_no_more_questions_than_matter():
    phone = picking("usual", *RUNS, "Pong", "Red dragon", "5 dots", "cat", "Score it", "discard")
    assert "2 tai 台 · 16 points" in phone.text
    assert "Shooter -8 Other -4 Other -4" in phone.text
    assert "At other tables Minimum: 3 tai no win" in phone.tap("other tables").text
    assert "12 points" in phone.tap("Only three").text


def test_a_seat_and_a_round_that_matter_come_as_buttons():
    phone = picking("usual", *RUNS, "Pong", "South wind", "5 dots", "Score it", "Zi Mo")
    assert "2 tai" in phone.tap("South 南", "South 南").text
    assert "1 tai" in phone.tap("Change: South round", "East").text


def test_a_winning_tile_that_matters_comes_as_buttons():
    phone = picking("usual", *RUNS, "2 dots", "9 characters", "Score it", "discard")
    assert "Which tile won?" in phone.text
    assert "4 tai" in phone.tap("1 characters").text  # Ping Hu, on 1 or 4.
    assert "No win" in phone.tap("Change: The tiles", "2 characters", "Score it").text


def test_thirteen_tiles_show_their_waits():
    phone = picking("usual", "Run", "1 characters", "4 dots", "Pong", "Red dragon")
    phone.tap("Pair", "9 bamboo", "One", "2 bamboo", "3 bamboo")
    assert "Waiting on 1 bamboo 4 bamboo" in phone.text
    assert "1 bamboo 4 left Discard, 1 tai 8 Zi Mo, 1 tai 12" in phone.tap("See the waits").text


def test_what_could_not_be_held_cannot_be_tapped():
    phone = picking("usual", "Kong", "5 dots", "One")
    assert (phone.find("5 dots"), phone.find("fei"), phone.find("Score it")) == (None, None, None)
    phone.tap("Run")
    assert [bool(phone.find(f"{rank} dots")) for rank in range(2, 7)] == [1, 0, 0, 0, 1]
    assert not phone.find("East wind")
    assert phone.tap("Take out 5 dots").find("5 dots")


def test_only_a_manner_that_could_have_happened_is_offered():
    phone = picking("usual", *RUNS, "Kong", "Red dragon", "5 dots", "Score it", "Zi Mo")
    assert not any(map(phone.find, ("After a flower", "Kong on kong", "Robbing", "Heavenly")))
    assert "2 tai" in phone.tap("After a kong").text


def test_three_dragon_pongs_need_no_other_tiles():
    phone = picking("usual", "Pong", "Red dragon", "Green dragon", "White dragon", "Score it")
    assert "5 tai" in phone.tap("Zi Mo").text


def test_fei_go_in_the_hand_and_in_a_claimed_set():
    phone = picking("10/20 fei", *RUNS, "Pong", "Red dragon", "Red dragon Red dragon fei")
    phone.tap("One", "fei", "9 dots", "Score it", "discard")
    assert "The fei stand for 9 dots Red dragon" in phone.text
    assert "1 tai 台 · $0.40" in phone.text


def test_a_scored_hand_is_entered_with_the_tables_own_claims(phone):
    ask("match rules --set 'extra_tai.<i>lucky=2' --set extra_pay.side=1")
    phone.tap("Hand", *RUNS, "Pong", "Red dragon", "5 dots", "Score it", "Ben", "Cai")
    phone.tap("<i>lucky", "side", "Enter this win", "Record it")
    assert list(ask("match status")["balances"].values()) == ["-9", "35", "-17", "-9"]
    assert "Nothing would change" in phone.open("entry/2").tap("Correct it").text


def checking(phone, *how):
    """A dragon pong and the cat, with a flower that counts only at South."""
    phone.open().tap("Hand", "Run", "1 characters", "4 dots", "Three", "9 bamboo", "Pong")
    return phone.tap("Red dragon", "One", "2 bamboo", "2 bamboo", "cat", "flower 2").tap(
        "Score it", *how
    )


def test_a_win_just_recorded_is_checked_at_its_own_seats_and_rules(phone):
    ask("match win Ben --tai 2 --from Ann --bao Ann")
    ask("match rules --set min_tai=4")
    ask("match collect Dev bite")
    checking(phone, "Ben", "Ann").tap("The hand just recorded")
    assert "Scored for hand 1: Ben at South, in the East round." in phone.text
    assert "3 tai 台" in phone.text and not phone.find("Enter this win")
    phone.tap("Correct hand 1", "Record it")
    phone.shows("Entry 1 is corrected to: Ben wins 3 tai on Ann's discard. Ann pays for everyone")
    assert ask("match status")["hand"] == 2


def test_flowers_are_drawn_in_a_sentence_like_any_tile(phone):
    checking(phone, "Ben", "Ann")
    assert "flower 2 is the seat's own" in phone.text
    checking(phone, "Cai", "Ann")
    assert "Only flower 3 and season 3 are West's own" in phone.text
    assert not re.search(r"\b\d+[mpsfjz]\b", phone.text)


def test_ones_and_nines_are_not_drawn_as_bamboo():
    phone = picking("usual", "Pong", "1 dots", "9 dots", "9 characters", "Red dragon", "1 bamboo")
    assert "only 1s, 9s and honours" in phone.tap("Score it", "Zi Mo").text


def test_a_rule_that_follows_another_names_it_by_its_title(phone):
    boards = [phone.open("record/rules", part=part).text for part in ("finer", "rarer", "instant")]
    for title in ("Minimum", "Cap", "Kong", "Flower pair"):
        assert f"same as {title}" in " ".join(boards)
    assert not re.search(r"\w_\w", " ".join(boards))


def test_the_same_players_may_win_and_throw_again(phone):
    ask("match win Ben --tai 3 --from Ann --bao Ann")
    checking(phone, "Ben", "Ann").tap("The hand just recorded", "Hand 2, being played", "A new one")
    assert "Scored for hand 2: Ben at East, in the East round. 2 tai 台" in phone.text
    assert "liable" not in phone.text and phone.find("Enter this win")


@pytest.mark.parametrize(
    ("entries", "how", "asked"),
    [
        (["win Ben --tai 3 --zimo"], "Zi Mo", True),
        (["win Ben --tai 3 --zimo"], "Ann", False),
        (["win Cai --tai 3 --from Ann"], "Ann", False),
        (["win Ben --tai 3 --from Ann", "draw"], "Ann", False),
        (["win Ben --tai 3 --from Ann", "undo"], "Ann", False),
    ],
)
def test_which_hand_is_asked_only_if_it_could_be_the_last(phone, entries, how, asked):
    for entry in entries:
        ask(f"match {entry}")
    assert ("or a new one?" in checking(phone, "Ben", how).text) == asked


@pytest.mark.parametrize("fei", [0, 4])
def test_any_taps_give_a_hand_that_the_scorer_accepts(fei):
    rules, dice = mjcalc.load_rules(changes={"fei": fei}), random.Random(fei)
    for _ in range(40):
        draft = HandBuilder(rules)
        while draft.size < 14:
            offers = draft.offers(dice.choice(SHAPES))
            crowded = [piece for tile, piece in offers.items() if piece and tile.suit in "mx"]
            draft = draft.plus(dice.choice(crowded)) if crowded else draft
            if draft.with_fei and dice.random() < 0.3:
                draft = draft.ending_with(dice.choice(list(draft.with_fei)))
        hand = str(draft.won_on(str(draft.hand.concealed[0])).hand)
        assert mjcalc.score(hand, seat="S", round="E", zimo=True, rules=rules).hand == hand
        assert not any(piece for shape in SHAPES for piece in draft.offers(shape).values())


@pytest.mark.parametrize("path", ["hands", "entry/2", "evening.html"])
def test_a_recorded_hand_shows_its_fei_and_what_they_stood_for(phone, path):
    ask("match rules --set fei=4")
    ask("match win Ben chi:1X3m 456p 789s RX 55p +R --from Cai")
    page = phone.open(path).text
    assert "1 characters fei 3 characters chi" in page
    assert "The fei stand for 2 characters Red dragon" in page


def test_on_a_discard_is_kept_with_no_match(new_phone):
    phone = new_phone()
    phone.open(with_tiles("hand", "123m 456p 789s 55p pong:R")).tap("On a discard")
    phone.lacks("After a kong").tap("The last tile", "South", "West")
    phone.shows("1 tai 台 · 8 points").shows("A win on West")

    phone.open(with_tiles("hand", "1234f 1234j")).tap("On a discard", "South", "West")
    phone.shows("128 points")

    # Ping Hu on a single wait needs Zi Mo, so the library asks how it was won.
    phone.open(with_tiles("hand", "123m 456p 789s 234p 99m", won="2m")).tap("On a discard")
    phone.shows("No win").lacks("Nothing said")


def test_waits_below_the_minimum_and_at_a_table_of_three(new_phone):
    phone = new_phone()
    play("new --players Ann,Ben,Cai")
    phone.open(with_tiles("hand", "123m 456p 99s 23s pong:2m", player="Ben"))
    phone.shows("It can't win yet")
    phone.open(with_tiles("hand", "123m 456p 99s 23s pong:R", player="Ben"))
    phone.shows("Discard, 1 tai 6").shows("Zi Mo, 1 tai 8")
    phone.open("record/rules?rule=stake").shows("2 and 4 points. A hand wins up to 128")

    play("end")
    phone.open(with_tiles("hand", "123m 456p 99s 23s pong:S")).tap("Only three")
    phone.lacks("North").tap("South", "East").shows("Discard, 1 tai 6")
    phone.tap("Change: South seat").lacks("North")
    phone.open("new").tap("As last time", "Next", "Stake").shows("A hand wins up to 128")


def test_a_fei_tapped_last_asks_which_tile_was_thrown():
    tiles = (*RUNS, "Pong", "Red dragon", "One", "5 dots", "fei", "Score it")
    phone = picking("fei", *tiles, "On a discard").shows("Which tile came from")
    phone.tap("5 dots").shows("1 tai 台 · 8 points")
    play("new --players Ann,Ben,Cai,Dev --set fei=4")
    gate, secrets = served()
    phone = Phone(gate, secrets.play).tap("Hand", *tiles, "Ben", "Cai")
    phone.shows("Which tile came from").tap("5 dots", "Enter this win", "Record it")
    assert balances() == "-2 8 -4 -2"
