"""The tables of docs/python.md, for `tests.tools.manual`: each function's parameters, and its
docstring. Each table is its heads, then its rows."""

import inspect
import re
from functools import partial

import mjcalc


def functions_of(owner):
    """The public functions of `mjcalc`, of `mjcalc.ruling` or of a class, by name."""
    names = getattr(owner, "__all__", None) or [name for name in dir(owner) if name[0] != "_"]
    members = {name: getattr(owner, name) for name in names}
    return {name: member for name, member in members.items() if inspect.isroutine(member)}


def _parameters(function):
    """With no types, and a default only where it says more than "not given"."""
    bare = [
        parameter.replace(annotation=parameter.empty)
        for parameter in inspect.signature(function).parameters.values()
        if parameter.name != "self"
    ]
    return re.sub(r"=(None|False|Ellipsis|''|\(\))", "=", str(inspect.Signature(bare)))


def _rows(owner, head):
    yield head, "What it does"
    for name, function in functions_of(owner).items():
        yield f"`{name}{_parameters(function)}`", " ".join(function.__doc__.split())


TABLES = {
    "functions": partial(_rows, mjcalc, "`mjcalc.`"),
    "rulings": partial(_rows, mjcalc.ruling, "`mjcalc.ruling.`"),
    "match methods": partial(_rows, mjcalc.Match, "`Match.`"),
}
