import shlex
from pathlib import Path

import pytest

from mjcalc.lessons.course import COURSE
from mjcalc.lessons.other_tables import OTHER_TABLES
from mjcalc.lessons.quiz import deal
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.settings.keys import KEYS, OWN_TABLES
from tests.command import amounts, ask, refusal, run
from tests.tables import table


@pytest.mark.parametrize("pattern", PATTERNS.values(), ids=PATTERNS)
def test_a_pattern_is_found_by_each_name_and_its_example_earns_it(pattern):
    for name in (pattern.id, pattern.name, pattern.chinese):
        page = ask("learn", name)
        assert pattern.id in [found["id"] for found in (page, *page["also"])]
    (example,) = ask("learn", pattern.id)["examples"]
    assert example["result"]["win"]
    assert pattern.id in [row["id"] for row in example["result"]["patterns"]]
    assert ask(shlex.join(shlex.split(example["command"])[1:])) == example["result"]


def page_of(name, kind):
    found = ask("learn", name)
    (page,) = (page for page in (found, *found["also"]) if page["kind"] == kind)
    return page


def outcomes(page):
    """What each example came to, less all that would differ only by naming its rules or tiles."""
    named = ("rules", "changed", "notes", "hand", "turned_by", "differs", "file")
    return [
        {field: value for field, value in example["result"].items() if field not in named}
        for example in page["examples"]
    ]


@pytest.mark.parametrize(
    "key", [key for key in (*KEYS, *OWN_TABLES) if key != "name" and not key.startswith("tai.")]
)
def test_a_rule_has_a_page_whose_two_examples_differ(key):
    here, elsewhere = outcomes(page_of(key, "rule"))
    assert ("error" in here or "error" in elsewhere) == (key in ("fei", "fei_in_claimed_sets"))
    assert here != elsewhere


def test_naming_other_rules_is_no_difference():
    examples = [{"result": ask(f"payout 3 --set max_tai={cap}")} for cap in (5, 6)]
    assert examples[0] != examples[1]
    first, second = outcomes({"examples": examples})
    assert first == second


def test_three_players_pay_one_share_fewer():
    four, three = outcomes(page_of("three players", "lesson"))
    assert (amounts(four), amounts(three)) == ("-8 32 -16 -8", "-8 24 -16")


def test_an_example_that_takes_a_match_is_what_its_commands_give():
    _, example = page_of("dealer_after_draw", "rule")["examples"]
    assert list(Path().iterdir()) == []
    for command in (*example["before"], example["command"]):
        answer = ask(command.removeprefix("mjcalc "))
    assert answer["dealer"] == example["result"]["dealer"] == "Ann"


@pytest.mark.parametrize("lesson", [*COURSE, *OTHER_TABLES], ids=lambda lesson: lesson.id)
def test_each_example_of_a_lesson_is_what_its_command_gives(lesson):
    examples = page_of(lesson.id, "lesson")["examples"]
    assert len(examples) == len(lesson.examples)
    for example in examples:
        assert ask(example["command"].removeprefix("mjcalc ")) == example["result"]


def test_a_page_says_where_this_table_differs():
    said = run("learn 平胡 --set tai.ping_hu=3 --set shooter_pays=true").said
    assert "This table differs: tai.ping_hu=3 (usually 4)." in said
    assert ask("learn paying --rules shooter")["differences"] == {"shooter_pays": True}
    assert ask("learn 門清")["id"] == "men_qing"


def test_refusals():
    assert "Did you mean ping_hu?" in refusal("learn pinghoo")
    assert "no --json" in refusal("learn --quiz")


def test_the_quiz_deals_complete_hands():
    dealt = [result for _, result in zip(range(300), deal(1, table()), strict=False)]
    assert {result.reason for result in dealt} == {None, "below_minimum"}
    assert len({result.hand for result in dealt}) == 300


def test_the_quiz_deals_fei_only_where_the_table_has_them():
    for fei, counts in ((0, {0}), (1, {0, 1}), (4, {0, 1, 2})):
        dealt = [result for _, result in zip(range(60), deal(1, table(fei=fei)), strict=False)]
        assert {result.typed.fei for result in dealt} == counts
        assert {result.reason for result in dealt} <= {None, "below_minimum"}
