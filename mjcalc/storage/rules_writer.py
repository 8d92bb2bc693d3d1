"""Rules to a file that explains itself. tomli-w writes each value; the comments go between."""

import textwrap
from decimal import Decimal

import tomli_w

from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import Value
from mjcalc.settings.keys import CHART_KEYS, KEYS, SECTIONS, value_of
from mjcalc.settings.presets import PRESETS
from mjcalc.storage.rules_reader import FORMAT_VERSION, VERSION_KEY

_HEADINGS = {
    "": "House rules for mjcalc. A key that is left out has its usual value. "
    "After an edit, check the file with: mjcalc rules check FILE",
    "tai": 'What each pattern earns: a number of tai or "limit". '
    "0 means that the table doesn't play it. The keys above must stay above this table.",
    "instant": "Paid at once by each other player, and kept whoever wins. 0 turns one off.",
}
# A stake and a chart exclude each other, so each stands as a comment until it is chosen.
_SAMPLES: dict[str, Value] = {
    "stake": PRESETS["ten-twenty"].rules.stake,
    **{key: value_of(PRESETS["three-six"].rules, key) for key in (*CHART_KEYS, "currency")},
}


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
        *_comment(_HEADINGS[""]),
        "",
        "# The version of this file's format. Leave it as it is.",
    ]
    lines.append(toml_pair(VERSION_KEY, FORMAT_VERSION))
    for table in ("", *SECTIONS):
        if table:
            lines += ["", "", *_comment(_HEADINGS[table]), f"[{table}]"]
        for key in KEYS:
            if key.rpartition(".")[0] == table:
                lines += ["", *_entry(key, value_of(rules, key))]
    return "\n".join(lines) + "\n"


def _entry(key: str, value: Value) -> list[str]:
    rule, usual, name = KEYS[key], value_of(USUAL, key), key.rpartition(".")[2]
    about = f"{rule.title}. {rule.meaning}"
    if not key.startswith("tai."):
        about += f" It takes {rule.type.takes}."
    if usual not in ("", ()):
        about += f" Usually {toml_value(usual)}."
    if key in _SAMPLES and value == usual:
        return [*_comment(about), f"# {toml_pair(name, _SAMPLES[key])}"]
    return [*_comment(about), toml_pair(name, value)]


def _comment(text: str) -> list[str]:
    return textwrap.wrap(text, 78, initial_indent="# ", subsequent_indent="# ")
