import shlex

import pytest

from mjcalc.lessons.course import COURSE
from mjcalc.lessons.quiz import deal
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.settings.keys import KEYS
from tests.command import ask, refusal, run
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


@pytest.mark.parametrize("key", [key for key in KEYS if not key.startswith("tai.")])
def test_a_rule_has_a_page_whose_examples_differ(key):
    found = ask("learn", key)
    (page,) = (page for page in (found, *found["also"]) if page["kind"] == "rule")
    results = [{**example["result"], "rules": None} for example in page["examples"]]
    assert bool(results) == (key not in ("name", "dealer_after_draw"))
    assert results[:1] != results[1:] or not results


@pytest.mark.parametrize("lesson", COURSE, ids=lambda lesson: lesson.id)
def test_each_example_of_a_lesson_runs(lesson):
    assert len(ask("learn", lesson.id)["examples"]) == len(lesson.examples)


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
