"""Files that released versions wrote. Never edit a sample: add one for each new format."""

import shutil
from pathlib import Path

import pytest

from tests.command import ask

HERE = Path(__file__).parent


@pytest.mark.parametrize("version_line", ["format_version = 1\n", ""])
def test_rules_format_1(version_line):
    text = (HERE / "rules-1.toml").read_text("utf-8")
    Path("house-rules.toml").write_text(text.replace("format_version = 1\n", version_line), "utf-8")
    assert ask("rules show")["changed"] == {
        "half_prices": ["1", "2", "3", "5", "10"],
        "full_prices": ["2", "3", "5", "10", "20"],
        "currency": "$",
        "shooter_pays": True,
        "men_qing": "any_win",
        "zi_mo_bonus": "2",
        "tai": {"seven_pairs": 4},
        "instant": {"unit": "full"},
    }


def test_match_format_1():
    shutil.copy(HERE / "match-1.toml", "match.toml")
    status = ask("match status")
    assert (status["hand"], status["round"], status["dealer"]) == (8, "S", "Ann")
    assert status["balances"] == {
        "Ann": "1.10",
        "Ben": "9",
        "Cai": "2.40",
        "德福": "-15.20",
        "Eve": "2.70",
    }
    entries = [entry for hand in ask("match replay")["hands"] for entry in hand["entries"]]
    assert len(entries) == 15
    assert len({entry["kind"] for entry in entries}) == 9
    assert ask("match draw")["hand"] == 9
