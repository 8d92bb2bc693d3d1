"""Questions, through a real pseudo-terminal."""

import os
import re
from pathlib import Path

import pexpect
import pytest

from tests.processes import MJCALC


def spawn(line):
    child = pexpect.spawn(MJCALC[0], [*MJCALC[1:], *line.split()], encoding="utf-8", timeout=60)
    child.delaybeforesend = None
    return child


def finish(child):
    child.expect(pexpect.EOF)
    child.close()
    return child.exitstatus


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
