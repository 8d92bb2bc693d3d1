import doctest
import re
from pathlib import Path

import pytest

from mjcalc.tiles.notation import read_hand
from tests.command import ROOT, ask
from tests.tools.manual import PAGES, refreshed

# Each shell command in the docs that is not an mjcalc transcript, and what runs it.
RUN_ELSEWHERE = {
    "python3 -m venv .venv && .venv/bin/pip install -q . &&": "test_install.py",
    "python3 -m venv .venv && .venv/bin/pip install -q -e": ".ci/run",
    "python -m tests.": "test_tools.py",
}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


@each_page
def test_transcripts_and_tables_are_what_the_product_gives(page):
    text = page.read_text("utf-8")
    assert text == refreshed(text), "Run python -m tests.tools.manual, and review the diff."


@each_page
def test_no_command_is_shown_that_nothing_runs(page):
    languages = re.findall(r"^```(\w+)", page.read_text("utf-8"), re.MULTILINE)
    assert set(languages) <= {"console", "sh", "pycon", "toml"}
    for line in "".join(blocks(page, "sh")).splitlines():
        assert line.startswith(tuple(RUN_ELSEWHERE))


@each_page
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).replace(" ", "-") for title in headings]


def test_the_python_example():
    results = doctest.testfile(
        str(ROOT / "docs/programs.md"), module_relative=False, encoding="utf-8"
    )
    assert (results.failed, results.attempted) == (0, 8)


def test_the_rules_file_example():
    Path("house-rules.toml").write_text(*blocks(ROOT / "docs/house-rules.md", "toml"))
    assert list(ask("rules show")["changed"]) == ["max_tai", "stake", "tai", "instant"]


def test_the_table_of_spellings():
    lines = (ROOT / "docs/notation.md").read_text("utf-8").splitlines()
    rows = [re.findall("`(.*?)`", line) for line in lines if line.startswith("| ") and "`" in line]
    assert [len(set(map(read_hand, row))) for row in rows] == [1] * 13
