"""Rules to a file that explains itself. tomli-w writes each value; the comments go between."""

import textwrap
from decimal import Decimal

import tomli_w

from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import Value
from mjcalc.settings.board import COMMON
from mjcalc.settings.keys import KEYS, OWN_SAMPLES, OWN_TABLES, split_key, value_of
from mjcalc.settings.presets import SAMPLES
from mjcalc.storage.rules_reader import FORMAT_VERSION
from mjcalc.storage.toml_text import VERSION_KEY

_OPENING = (
    "House rules for mjcalc. A key that is left out has its usual value. "
    "mjcalc checks this file whenever it reads it, and names the line of any fault."
)


def _keys_of(section: str) -> list[str]:
    return [key for key in KEYS if split_key(key)[0] == section]


_FIRST = ["name", *COMMON]
_PARTS = (
    ("WHAT MOST TABLES AGREE ON BEFORE THEY PLAY", "", _FIRST),
    (
        "FINER POINTS. Most tables leave everything below as it is.",
        "",
        [key for key in _keys_of("") if key not in _FIRST],
    ),
    (
        'What each pattern earns: a number of tai or "limit". '
        "0 means that the table doesn't play it. The keys above must stay above this table.",
        "tai",
        _keys_of("tai"),
    ),
    (
        "Paid at once by each other player, and kept whoever wins. 0 turns one off.",
        "instant",
        _keys_of("instant"),
    ),
)


def toml_value(value: object) -> str:
    """A value on one line. tomli-w would spread a list or a table over several."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(toml_pair(key, inner) for key, inner in value.items())} }}"
    if isinstance(value, Decimal) and value == int(value):
        value = int(value)
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def toml_pair(key: str, value: object) -> str:
    return tomli_w.dumps({key: 0}).removesuffix("0\n") + toml_value(value)


def write_rules(rules: HouseRules) -> str:
    lines = [
        *_comment(_OPENING),
        "",
        "# The version of this file's format. Leave it as it is.",
    ]
    lines.append(toml_pair(VERSION_KEY, FORMAT_VERSION))
    for heading, section, keys in _PARTS:
        lines += ["", "", *_comment(heading), *filter(None, [section and f"[{section}]"])]
        for key in keys:
            lines += ["", *_entry(key, value_of(rules, key))]
    for section, rule in OWN_TABLES.items():
        about = f"{rule.title}. {rule.meaning} Each takes {rule.type.takes}."
        own = [toml_pair(name, value) for name, value in getattr(rules, section)]
        sample = f"# {toml_pair(*OWN_SAMPLES[section])}"
        lines += ["", "", *_comment(about), f"[{section}]", *(own or [sample])]
    return "\n".join(lines) + "\n"


def _entry(key: str, value: Value) -> list[str]:
    rule, usual, name = KEYS[key], value_of(USUAL, key), key.rpartition(".")[2]
    about = f"{rule.title}. {rule.meaning}"
    if not key.startswith("tai."):
        about += f" It takes {rule.type.takes}."
    if usual not in ("", ()):
        about += f" Usually {toml_value(usual)}."
    if key in SAMPLES and value == usual:  # A stake and a chart exclude each other.
        return [*_comment(about), f"# {toml_pair(name, SAMPLES[key][key])}"]
    return [*_comment(about), toml_pair(name, value)]


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 78, initial_indent="# ", subsequent_indent="# ")
