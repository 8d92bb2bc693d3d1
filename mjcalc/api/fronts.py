"""What a front needs besides the public functions: the words for its options, and for its
advice."""

from mjcalc.common.errors import Fault, FaultyRulesError
from mjcalc.common.fixes import Add, Call, Fix, Note, Omit, Run, add, call, run
from mjcalc.common.shell import command_line, command_words, option_for, option_words
from mjcalc.common.words import counted, did_you_mean, listed, quote
from mjcalc.results.result import Answer, Json
from mjcalc.rules.house import USUAL
from mjcalc.rules.values import Flag, say_value
from mjcalc.scoring.win import MANNERS
from mjcalc.settings.keys import KEYS, alternatives, value_of
from mjcalc.settings.presets import PRESETS
from mjcalc.storage.match_file import match_path
from mjcalc.storage.rules_source import DEFAULT_FILE as DEFAULT_RULES_FILE

__all__ = [
    "DEFAULT_RULES_FILE",
    "MANNERS",
    "Add",
    "Answer",
    "Call",
    "Fault",
    "FaultyRulesError",
    "Fix",
    "Json",
    "Note",
    "Omit",
    "Run",
    "add",
    "call",
    "changes_starting",
    "command_line",
    "command_words",
    "counted",
    "did_you_mean",
    "listed",
    "match_path",
    "option_for",
    "option_words",
    "preset_names",
    "quote",
    "run",
    "says_yes",
]


def preset_names() -> list[str]:
    return list(PRESETS)


def changes_starting(start: str) -> list[str]:
    """`KEY=VALUE` for each key that fits, with the values that tables choose. There are always
    two or more for a key, so that a shell stops at the = and adds no space."""
    found = []
    for key in KEYS:
        values = [say_value(value) for value in (value_of(USUAL, key), *alternatives(USUAL, key))]
        found += [
            f"{key}={value}"
            for value in (values if len(values) > 1 else [*values, "" if values[0] else "1"])
        ]
    return [change for change in found if change.startswith(start)]


def says_yes(text: str) -> bool:
    """Raises `UsageError` for what is neither yes nor no."""
    return Flag().read(text)
