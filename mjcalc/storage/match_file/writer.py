"""A match's opening and its entries as TOML. New text is only ever added at the file's end.

Each part ends with its time, so the reader knows one that was cut off at the end of a line.
"""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from typing import Any

from mjcalc.common.money import write_amount
from mjcalc.match.entries import Entry, Match
from mjcalc.rules.house import HouseRules
from mjcalc.settings.keys import nested, plain_value, settings_of
from mjcalc.storage.match_file import FORMAT_VERSION
from mjcalc.storage.rules_reader import VERSION_KEY
from mjcalc.storage.rules_writer import toml_pair, toml_value

HEADING = "# A mahjong match, kept by mjcalc."


def write_opening(match: Match) -> str:
    lines = [
        f"{HEADING} Add comments as you like, but to correct",
        "# an entry, use 'mjcalc match undo' or 'mjcalc match transfer'.",
        toml_pair(VERSION_KEY, FORMAT_VERSION),
        toml_pair("players", match.players),
        *_rule_lines(match.rules),
        toml_pair("started", match.started),
    ]
    return "\n".join(lines) + "\n"


def write_entry(number: int, entry: Entry) -> str:
    lines = ["", "[[entries]]", toml_pair("number", number)]
    for key, value in plain_entry(entry).items():
        if key == "rules":
            lines += _rule_lines(getattr(entry, key))
        elif key == "patterns" and value:
            lines += [f"{key} = [", *(f"    {toml_value(row)}," for row in value), "]"]
        elif value or type(value) is int or key == "recorded":
            lines.append(toml_pair(key, value))
    return "\n".join(lines) + "\n"


def _rule_lines(rules: HouseRules) -> Iterator[str]:
    """Every key, so that no later change to a usual value can alter the match."""
    for key, value in settings_of(rules).items():
        yield f"rules.{key} = {toml_value(plain_value(value))}"


def plain_entry(entry: Entry) -> dict[str, Any]:
    """Its fields as plain values, with those that all entries share last."""
    names = [field.name for field in fields(entry)]
    shared = len(fields(Entry))
    ordered = names[shared:] + names[:shared]
    return {"kind": entry.kind, **{name: _plain(getattr(entry, name)) for name in ordered}}


def _plain(value: Any) -> Any:
    if isinstance(value, HouseRules):
        return nested(settings_of(value))
    if isinstance(value, Mapping):
        return {name: write_amount(amount) for name, amount in value.items()}
    if isinstance(value, tuple):
        return list(map(_plain, value))
    return str(value) if isinstance(value, str) else value
