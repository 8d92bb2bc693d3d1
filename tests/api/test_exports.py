"""What `import mjcalc` offers is what docs/python.md says, and is all that a program needs."""

import ast
import inspect
import re
import subprocess
import sys
from pathlib import Path
from typing import Protocol, get_args, get_origin, get_overloads, get_type_hints, is_typeddict

import pytest

import mjcalc
from tests.api.questions import EVERY_CALL
from tests.api.reference import ATTRIBUTES, EXPORTS, OLD_NAMES, PAGE
from tests.command import ROOT
from tests.tools.reference import functions_of

FUNCTIONS = {
    f"{prefix}{name}": function
    for prefix, owner in {"": mjcalc, "ruling.": mjcalc.ruling, "Match.": mjcalc.Match}.items()
    for name, function in functions_of(owner).items()
}
NO_COMMAND = {
    "winning_tiles",
    "in_language",
    "Match.as_json",
    "Match.copy",
    "Match.locked",
    "Match.save_as",
}
each_function = pytest.mark.parametrize("name", FUNCTIONS)


def classes_in(annotation):
    if is_typeddict(annotation):
        yield annotation
        parts = get_type_hints(annotation).values()
    else:
        parts = annotation if isinstance(annotation, list) else get_args(annotation)
        if inspect.isclass(annotation) and not get_origin(annotation):
            yield annotation
    for part in parts:
        yield from classes_in(part)


def test_the_released_names_are_still_there():
    assert {"MjcalcError", "load_rules", "payout", "score", "winning_tiles"} <= EXPORTS.keys()


def test_a_type_checker_sees_the_names_that_python_does():
    tree = ast.parse((ROOT / "mjcalc/__init__.py").read_text("utf-8"))
    seen = {node.asname for node in ast.walk(tree) if isinstance(node, ast.alias) and node.asname}
    block = next(node for node in tree.body if isinstance(node, ast.If)).body
    aliases = {line.targets[0].id: line.value.id for line in block if isinstance(line, ast.Assign)}
    assert aliases == OLD_NAMES
    assert seen | aliases.keys() == EXPORTS.keys()
    assert EXPORTS.keys() <= set(dir(mjcalc))


def test_an_older_name_is_the_same_class():
    assert {"Later", "Ended"} <= OLD_NAMES.keys()
    for old, new in OLD_NAMES.items():
        assert getattr(mjcalc, old) is getattr(mjcalc, new)
        assert getattr(mjcalc, old).__name__ == new


def test_importing_the_package_loads_nothing_more():
    program = "import mjcalc, sys; print([name for name in sys.modules if 'mjcalc' in name])"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "['mjcalc']\n"


def test_the_library_needs_no_front_end():
    program = "from mjcalc import *; import sys; print({'typer', 'mjcalc.cli'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "set()\n"


def test_the_reference_has_every_export_and_no_other():
    named = set(re.findall(r"`(?:mjcalc\.)?(\w+)[`(.]", PAGE))
    assert EXPORTS.keys() - named == set()
    assert ATTRIBUTES.keys() - EXPORTS.keys() == set()
    assert {name for name in named if name[0].isupper()} - EXPORTS.keys() == {
        "Decimal",
        "True",
        "False",
    }


def test_every_function_is_tried_here():
    assert FUNCTIONS.keys() - NO_COMMAND == {call.name for call in EVERY_CALL}


@each_function
def test_what_a_function_takes_and_returns_is_exported(name):
    function = inspect.unwrap(FUNCTIONS[name])
    for form in [function, *get_overloads(function)]:
        hints = get_type_hints(form, localns=EXPORTS)
        assert "return" in hints
        ours = {c for c in classes_in(list(hints.values())) if c.__module__.startswith("mjcalc")}
        ours = {c for c in ours if Protocol not in c.__bases__}  # An exported class fits each.
        assert ours - {*EXPORTS.values(), *mjcalc.Rules.__bases__} == set()


@each_function
def test_the_errors_that_a_docstring_names_are_exported(name):
    assert set(re.findall(r"`(\w+Error)`", FUNCTIONS[name].__doc__)) <= EXPORTS.keys()


def test_every_exported_class_says_what_it_is():
    classes = {name: value for name, value in EXPORTS.items() if isinstance(value, type)}
    # A named tuple with no docstring is given its signature for one, which is no sentence.
    assert [name for name, c in classes.items() if "." not in (c.__doc__ or "")] == []


def test_a_type_checker_catches_slips_and_passes_the_example():
    slips = [
        "mjcalc.score('1m', last_tiel=True)",
        "mjcalc.score('1m', zimo='false')",
        "mjcalc.scoer('1m')",
        "mjcalc.score('1m').tia",
        "mjcalc.payout().total",
        "mjcalc.ruling.swap(hold='67m')",
        "mjcalc.Match.open().draw(insted_of=1)",
        "mjcalc.Match.open().fix(1, tia=3)",
        "mjcalc.Match.open().transfer('Ann', 'Ben', 0.1)",
    ]
    Path("slips.py").write_text("\n".join(["import mjcalc", *slips]))
    example = ROOT / "examples/keep_match.py"
    command = [sys.executable, "-m", "mypy", "--strict", example, Path("slips.py").resolve()]
    ran = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    faults = re.findall(r"(\w+)\.py:(\d+): error", ran.stdout)
    assert faults == [("slips", str(line)) for line in range(2, len(slips) + 2)], ran.stdout
