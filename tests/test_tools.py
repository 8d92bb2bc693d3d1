"""The developers' commands in the docs still run. The long ones get their shortest form."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.command import ROOT
from tests.tools.manual import PAGES

SHORTEST = {
    "manual": ([], ""),
    "benchmarks": (["--quick"], "batch of 10 lines"),
    "proof": (["--quick"], "All agree"),
    "mutation": (["--count"], "mutants"),
    "fuzz": (["notation", "1"], "Done"),
    "kills": (["10"], "10 kills"),
}


def test_every_tool_in_the_docs_is_here():
    lines = (line for page in PAGES for line in page.read_text("utf-8").splitlines())
    shown = {line.split()[2] for line in lines if line.startswith("python -m tests.")}
    assert shown == {f"tests.tools.{tool}" for tool in SHORTEST}


@pytest.mark.parametrize("tool", SHORTEST)
def test_a_tool_runs(tool, monkeypatch):
    if tool == "fuzz":
        pytest.importorskip("atheris", reason="It has no build for this system.")
    for name in ("mjcalc", "tests", "docs", "examples"):  # A copy, since one rewrites the docs.
        shutil.copytree(ROOT / name, name)
    shutil.copy(ROOT / "README.md", ".")
    monkeypatch.setenv("TMPDIR", str(Path.cwd()))
    args, said = SHORTEST[tool]
    ran = subprocess.run(
        [sys.executable, "-m", f"tests.tools.{tool}", *args], capture_output=True, text=True
    )
    assert ran.returncode == 0, ran.stderr
    assert said in ran.stdout + ran.stderr
