"""Questions, through a real pseudo-terminal."""

import os
import re
from pathlib import Path

import pexpect
import pytest

from tests.command import ask
from tests.processes import MJCALC

COMMON = (
    "min_tai max_tai stake shooter_pays men_qing concealed_kong_face rob_concealed_kong "
    "concealed_kong_opens_hand allow_swap_call allow_reclaim_discard four_winds_redeal"
)


def spawn(line):
    child = pexpect.spawn(MJCALC[0], [*MJCALC[1:], *line.split()], encoding="utf-8", timeout=60)
    child.delaybeforesend = None
    return child


def finish(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


def board(**answers):
    """Run `rules new`, with these answers to a key's question and Enter for the rest."""
    child, screens, key = spawn("rules new"), {}, None
    while child.expect([r"\]: $", pexpect.EOF]) == 0:
        titled = re.search(r"\((\w+)\)", child.before)
        key = "rarer" if "rarer rules" in child.before else titled[1] if titled else key
        key = "more" if "Anything else" in child.before else key
        screens[key] = screens.get(key, "") + child.before
        child.sendline(answers[key].pop(0) if answers.get(key) else "")
    assert finish(child) == 0
    return screens, ask("rules show")["changed"]


def test_enter_keeps_the_usual():
    screens, changed = board()
    assert list(screens) == [*COMMON.split(), "rarer"]
    assert changed == {}


def test_answers_are_kept_and_a_bad_one_is_asked_again():
    screens, changed = board(
        max_tai=["ten", "10"], stake=["3/6", "10c/20c"], shooter_pays=["y"], men_qing=["2"]
    )
    assert "whole number" in screens["max_tai"]
    assert "cents or dollars" in screens["stake"]
    assert changed == {
        "max_tai": 10,
        "stake": "10c/20c",
        "shooter_pays": True,
        "men_qing": "any_win",
    }


def test_a_choice_that_is_ruled_out_is_not_offered():
    screens, changed = board(max_tai=["6"], concealed_kong_face=["down"])
    assert "rob_concealed_kong" not in screens
    assert "three-six" not in screens["stake"]
    assert changed == {"max_tai": 6, "concealed_kong_face": "down"}


def test_the_rarer_rules():
    _, changed = board(
        stake=["three-six"], rarer=["yes"], zi_mo_bonus=["2"], more=["oops", "tai.seven_pairs=4"]
    )
    assert changed["full_prices"] == ["2", "3", "5", "10", "20"]
    assert (changed["zi_mo_bonus"], changed["tai"]) == ("2", {"seven_pairs": 4})


@pytest.mark.parametrize("key", ["c", "d"])
@pytest.mark.parametrize("line", ["rules new", "match new --players A,B,C,D"])
def test_stopping_leaves_no_file(line, key):
    child = spawn(line)
    child.expect(r"\]: $")
    child.sendcontrol(key)
    assert finish(child) == 130
    assert "Traceback" not in child.before
    assert list(Path().iterdir()) == []


@pytest.mark.parametrize(("answer", "code"), [("", 0), ("no", 1)])
def test_a_match_starts_once_the_table_agrees(answer, code):
    child = spawn("match new --players A,B,C,D")
    child.expect("agree")
    assert "House rules" in child.before
    child.sendline(answer)
    assert finish(child) == code
    assert Path("match.toml").exists() == (code == 0)


def test_yes_skips_the_question():
    assert finish(spawn("match new --players A,B,C,D --yes")) == 0


def test_colour_on_a_terminal_unless_no_color(monkeypatch):
    def coloured():
        child = spawn("payout 3")
        finish(child)
        return "\x1b[" in child.before

    assert coloured()
    monkeypatch.setitem(os.environ, "NO_COLOR", "1")
    assert not coloured()


def test_the_quiz_deals_the_same_hands_again_and_marks_the_answer():
    def sit(guess):
        child = spawn("learn --quiz --seed 3 --count 1")
        child.expect("Tai: ")
        question = child.before
        child.sendline(guess)
        assert finish(child) == 0
        return question, child.before

    question, marked = sit("99")
    assert "Not quite." in marked
    assert "0 of 1 right" in marked
    again, marked = sit(re.search(r"(\d+) tai", marked)[1])
    assert again == question
    assert "1 of 1 right" in marked
