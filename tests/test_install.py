"""Fresh installs, outside the checkout. These fetch the dependencies, as any install does."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.command import ROOT

HAND = "222555m 8899m pong:R +8m cat"


def sh(*command, **settings):
    ran = subprocess.run(command, capture_output=True, text=True, **settings)
    assert ran.returncode == 0, ran.stderr
    return ran.stdout


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    shutil.copytree(ROOT / "mjcalc", copy / "mjcalc", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy)
    return copy


def test_the_readme_command_scores_a_hand(source):
    command = re.search(r"^python3 .*mjcalc score.*", (ROOT / "README.md").read_text("utf-8"), re.M)
    assert "South winner +128" in " ".join(sh("bash", "-c", command[0], cwd=source).split())


def test_the_tests_load_without_the_packages_that_may_need_a_compiler():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    dev, tools = (
        {re.match(r"[\w-]+", line)[0] for line in project["optional-dependencies"][extra]}
        for extra in ("dev", "tools")
    )
    assert {"atheris", "playwright", "riichienv"} <= tools - dev
    script = (
        f"import sys, pytest; sys.modules.update(dict.fromkeys({tools}));"
        "sys.exit(pytest.main(['--collect-only', '-rs', '-p', 'no:cacheprovider']))"
    )
    assert "playwright, of the tools extra" in sh(sys.executable, "-c", script, cwd=ROOT)


def git_url(source):
    author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*author, "commit", "--no-gpg-sign", "-m", "All"]):
        sh("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


def test_an_install_stands_alone(source):
    """From a git URL, pip builds a wheel and installs that."""
    sh(sys.executable, "-m", "venv", "--without-pip", "venv")
    sh(sys.executable, "-m", "pip", "--python", "venv", "install", "--no-compile", git_url(source))
    files = {path.relative_to(source) for path in (source / "mjcalc").rglob("*.*")}
    shutil.rmtree(source)
    answer = sh("venv/bin/mjcalc", "score", HAND, "--rules", "three-six-shooter", "--json")
    assert json.loads(answer)["total"] == "40"
    sh("venv/bin/mjcalc", "match", "new", "--players", "A,B,C,D")
    sh("venv/bin/mjcalc", "match", "export", "--to", "page.html")
    (installed,) = Path("venv/lib").glob("*/site-packages")
    assert Path("mjcalc/py.typed") in files  # With the pages' templates, styles and scripts.
    assert [file for file in files if not (installed / file).exists()] == []
