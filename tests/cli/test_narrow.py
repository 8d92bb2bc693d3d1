"""On a narrow screen a long word breaks at a joint, and only when it must."""

import re

import pytest

from mjcalc.views.page import Grid
from mjcalc.views.screen import Screen
from tests.command import ask, run


def test_spaces_give_way_before_a_word_does():
    grid = Grid([["four_winds_redeal", "one two three four"]], "<<", indent=0)
    assert Screen(27).render([grid]).split() == ["four_winds_redeal", "one", "two", "three", "four"]


def test_a_word_with_no_joint_is_still_made_to_fit():
    lines = Screen(20).render([Grid([["x" * 30, "y" * 30]], "<<", indent=0)]).splitlines()
    assert max(map(len, lines)) <= 20
    assert "".join(lines).count("x") == 30


@pytest.mark.parametrize("columns", [36, 40, 50])
def test_a_diff_keeps_each_part_of_a_key_whole(columns, monkeypatch):
    ask(
        "rules new ours.toml --set concealed_kong_opens_hand=true --set rob_concealed_kong=any_hand"
        " --set tai.thirteen_wonders=3"
    )
    line = "rules diff three-six-shooter ours.toml"
    wide = run(line).out
    monkeypatch.setenv("COLUMNS", str(columns))
    narrow = run(line).out
    assert narrow != wide
    assert max(map(len, narrow.splitlines())) <= columns
    assert sorted(re.findall("[a-z]+", narrow)) == sorted(re.findall("[a-z]+", wide))
