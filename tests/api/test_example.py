"""`examples/keep_match.py`. `test_exports.py` passes it through mypy."""

import ast
import subprocess
import sys

import pytest

import mjcalc
from tests.api.reference import ATTRIBUTES, EXPORTS
from tests.command import ROOT, ask

EXAMPLE = ROOT / "examples/keep_match.py"


def run_example(*arguments):
    return subprocess.run([sys.executable, EXAMPLE, *arguments], capture_output=True, text=True)


@pytest.mark.parametrize("arguments", [[], ["match.toml"]], ids=["in memory", "on a file"])
def test_it_keeps_the_evening(arguments):
    # At 10/20. The bite is 0.10 from each. Ben's 6 tai is 6.40 from Andrew and 3.20 from the
    # others. Andrew's Zi Mo is 0.40 from each. So Ann is down 3.30, Cai 3.70 and Andrew 5.30.
    ran = run_example(*arguments)
    lines = ran.stdout.splitlines()
    assert (ran.returncode, ran.stderr) == (0, "")
    assert sorted(lines[-3:]) == [
        "Andrew pays Ben $5.30",
        "Ann pays Ben $3.30",
        "Cai pays Ben $3.70",
    ]
    assert sum(line.startswith(("Not recorded.", "Which player?")) for line in lines) == 2


def test_the_command_reads_its_file_and_it_replaces_none():
    run_example("match.toml")
    again = run_example("match.toml")
    assert (again.returncode, again.stderr) == (1, "match.toml already exists.\n")
    assert ask("match status")["balances"]["Ben"] == "12.30"


def test_it_uses_only_public_names():
    nodes = list(ast.walk(ast.parse(EXAMPLE.read_text("utf-8"))))
    imports = [ast.unparse(node) for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    assert imports == ["import sys", "import mjcalc"]
    used = {node.attr for node in nodes if isinstance(node, ast.Attribute)} - {"argv", "exit"}
    methods = {name for name in dir(mjcalc.Match) if name[0] != "_"}
    assert used <= {*EXPORTS, *methods}.union(*ATTRIBUTES.values())
