"""Mutation testing: `python -m tests.tools.mutation [FILE[:LINE]...]` lists the slips that no test
sees.

Each mutant is loaded in a forked process in place of its module. No source file is changed.
With `--count` it only counts them.
"""

import ast
import os
import signal
import sys
from importlib.machinery import SourceFileLoader
from multiprocessing import get_context
from pathlib import Path

import hypothesis  # noqa: F401 (loaded once here, and not again in each fork)
import pytest
import typer  # noqa: F401
from rich.progress import track

from tests.tools.mutation.mutants import mutants

ROOT = Path(__file__).parents[3]
SOURCES = ["scoring/**/*.py", "payments/*.py", "referee/rulings/*.py"]
TESTS = [
    "scoring/test_patterns.py",
    "scoring/test_wins.py",
    "payments",
    "settings/test_keys.py",
    "referee/test_rulings.py",
    "referee/test_waits_and_hint.py",
    "referee/test_explain.py",
    "scoring/test_against_reference.py",
]


def tests_pass(path, tree):
    own = [name for name in TESTS if path.parent.name in name]  # The likeliest to fail go first.
    tests = [str(ROOT / "tests" / name) for name in dict.fromkeys(own + TESTS)]
    if child := os.fork():
        return os.waitpid(child, 0)[1] == 0
    get_code = SourceFileLoader.get_code
    SourceFileLoader.get_code = lambda loader, name: (
        compile(ast.fix_missing_locations(tree), path, "exec")
        if loader.path == str(path)
        else get_code(loader, name)
    )
    for stream in (1, 2):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
    signal.alarm(120)
    try:
        os._exit(pytest.main(["-x", "--tb=no", "--assert=plain", "-p", "no:cacheprovider", *tests]))
    finally:
        os._exit(1)


def survivor(number):
    path, tree, before, after = CHOSEN[number]
    if tests_pass(path, tree):
        was, now = (ast.unparse(node).partition("\n")[0][:100] for node in (before, after))
        return f"{path.relative_to(ROOT)}:{before.lineno}: {was}  ->  {now}"
    return None


def chosen(places):
    for path in sorted(path for glob in SOURCES for path in (ROOT / "mjcalc").glob(glob)):
        name = str(path.relative_to(ROOT))
        for tree, before, after in mutants(ast.parse(path.read_text("utf-8"))):
            if not places or {name, f"{name}:{before.lineno}"} & places:
                yield path, tree, before, after


CHOSEN = list(chosen(set(sys.argv[1:]) - {"--count"}))
if "--count" in sys.argv:
    print(f"{len(CHOSEN):,} mutants.")
    sys.exit()
if not tests_pass(ROOT / "no mutant", None):
    sys.exit("The tests fail with no mutant.")
with get_context("fork").Pool() as pool:
    survivors = 0
    for found in track(pool.imap(survivor, range(len(CHOSEN))), "Mutants", len(CHOSEN)):
        if found:
            survivors += 1
            print(found, flush=True)
print(f"{len(CHOSEN):,} mutants, {survivors} survived.")
