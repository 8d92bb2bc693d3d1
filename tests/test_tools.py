"""The developers' commands in the docs still run. The long ones get their shortest form."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.command import ROOT
from tests.tools.manual import PAGES

# Each tool's quickest arguments, and a pattern that shows it did some work.
SHORTEST = {
    "benchmarks": (["--quick"], r"batch of 10 lines"),
    "proof": (["--quick"], r"prices +([1-9][\d,]+) +\1\nAll agree"),
    "mutation": (["--count"], r"^\d+,\d{3} mutants"),
    "catalogues": ([], r"^ta: \d{4} messages, of which 0 need"),
    "fuzz": (["notation", "1"], r"Done [1-9]\d+ runs"),
    "fit_advice": (["adviser", "2"], r"^Adviser\(drawn=0\.\d+"),
    "kills": (["10"], r"10 kills: all [1-9]\d* confirmed entries kept"),
}


@pytest.fixture
def tool(monkeypatch):
    """Runs a tool in a copy of the project, since some of them write."""
    for name in ("mjcalc", "tests", "docs", "examples"):
        shutil.copytree(ROOT / name, name)
    shutil.copy(ROOT / "README.md", ".")
    monkeypatch.setenv("TMPDIR", str(Path.cwd()))

    def run(name, *args):
        command = [sys.executable, "-m", f"tests.tools.{name}", *args]
        ran = subprocess.run(command, capture_output=True, text=True)
        assert ran.returncode == 0, ran.stderr
        return ran.stdout + ran.stderr

    return run


def test_every_tool_in_the_docs_is_here():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert set(re.findall(r"^python -m tests\.tools\.(\S+)", text, re.M)) == {*SHORTEST, "manual"}


@pytest.mark.parametrize("name", SHORTEST)
def test_a_tool_runs(name, tool):
    if package := {"fuzz": "atheris", "benchmarks": "riichienv"}.get(name):
        pytest.importorskip(package, reason=f"{package}, of the tools extra, is not installed.")
    args, said = SHORTEST[name]
    assert re.search(said, tool(name, *args), re.M)


def test_the_manual_tool_mends_a_stale_page(tool):
    page = Path("docs/stale.md")
    page.write_text("```console\n$ mjcalc payout 3 --zimo\nNobody pays.\n```\n")
    assert tool("manual", str(page)) == "Rewrote docs/stale.md\n"
    assert re.search(r"Winner +\+48", page.read_text("utf-8"))
    assert tool("manual", str(page)) == ""


def test_the_mutation_tool_finds_the_slip_that_a_test_misses(tool):
    Path("mjcalc/over.py").write_text("def over(tai, cap):\n    return tai > cap\n")
    Path("check.py").write_text(
        "from mjcalc.over import over\ndef test():\n    assert over(6, 5) and not over(4, 5)\n"
    )
    said = tool("mutation", "mjcalc/over.py", "--tests", "check.py")
    assert "mjcalc/over.py:2: tai > cap  ->  tai >= cap\n" in said
    assert said.endswith("2 mutants, 1 survived.\n")
