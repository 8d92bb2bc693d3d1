"""Reading and writing the text of a rules file.

The file is TOML, but people write `Max Tai = “6”`, and they want every mistake at once with its
line. tomli stops at the first error and keeps no line numbers. So the text is split into statements
here, and tomli reads each one. A statement that tomli refuses is read more loosely.
"""

import re
import textwrap
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from itertools import islice
from typing import Any

import tomli
import tomli_w

from mjcalc.common.errors import FaultyRulesError, RuleMistake, UsageError
from mjcalc.common.language import in_english, tr
from mjcalc.common.text import did_you_mean, join_sentences, quote, say_list, slug
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import Value
from mjcalc.settings.changes import MAX_FAULTS, CheckedRules, RawSetting, apply, flatten_settings
from mjcalc.settings.keys import KEYS, OWN_SAMPLES, OWN_TABLES, SECTIONS, split_key, value_of
from mjcalc.settings.presets import SAMPLES
from mjcalc.settings.questionnaire import COMMON
from mjcalc.storage.toml_text import TOML_STRING, VERSION_KEY, check_version, false_line_breaks

FORMAT_VERSION = 1
_MAX_LENGTH = 10_000
_MAX_DEPTH = 3

_QUOTES = "\"'“”„‘’"
_BLANK = re.compile(r"(?:[\s\ufeff\u200b]++|#[^\n]*+)*+")
_TOKEN = re.compile(
    TOML_STRING + r"""| “[^”\n]{0,1000}+” | \#[^\n]*+ | [^\[\]{}\n\#"'“]++ | .""",
    re.VERBOSE | re.DOTALL,
)
_QUOTED_KEY = re.compile(r"""(?:"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[^"'=\n])*+(?==)""")
_NEXT_SETTING = re.compile(r"[^\n=#]*+=")


def parse_rules(text: str, source: str) -> CheckedRules:
    """Return the rules in the text. Raises `FaultyRulesError`, with `source` as the file's name."""
    if faults := [
        RuleMistake(f"{source}:{line}", message)
        for line, message in islice(false_line_breaks(text), MAX_FAULTS)
    ]:
        raise FaultyRulesError(faults)
    return apply(USUAL, _raw_settings(text, source))


def _raw_settings(text: str, source: str) -> Iterator[RawSetting | RuleMistake]:
    section: tuple[str, ...] = ()
    for count, (statement, where) in enumerate(_statements(text, source)):
        try:
            if count > 1000:
                raise UsageError(tr("The file has too many settings: the limit is 1,000."))
            if statement.startswith("["):
                section = _key_parts(statement.strip("[]"))
                _check_header(statement, section)
                continue
            key, value = _read_setting(statement)
        except UsageError as error:
            yield RuleMistake(where, error.message, error.fixes)
            continue
        if section or slug(key[-1]) != VERSION_KEY:
            yield from flatten_settings(value, section + key, where)
            continue
        try:
            check_version(value, FORMAT_VERSION)
        except UsageError as error:  # The rest of a newer file cannot be checked.
            raise FaultyRulesError(
                [RuleMistake(where, f"{VERSION_KEY}: {error.message}")]
            ) from None


def _statements(text: str, source: str) -> Iterator[tuple[str, str]]:
    """Yield each statement without its comments, and its place as `file:line`."""
    start, line = 0, 1
    while blank := _BLANK.match(text, start):
        line += text.count("\n", start, blank.end())
        if blank.end() == len(text):
            return
        where = f"{source}:{line}"
        statement, start = _whole_statement(text, blank.end(), where)
        yield statement, where
        line += text.count("\n", blank.end(), start)


def _whole_statement(text: str, start: int, where: str) -> tuple[str, int]:
    """Return the statement at `start` and where it ends, even if a bracket was left open."""
    with suppress(FaultyRulesError):
        statement, end = _statement_at(text, start, where, strictly=True)
        if _as_toml(statement):
            return statement, end
    return _statement_at(text, start, where, strictly=False)


def _as_toml(statement: str) -> dict[str, Any] | None:
    try:
        return tomli.loads(statement, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        return None


def _statement_at(text: str, start: int, where: str, *, strictly: bool) -> tuple[str, int]:
    """Return the statement at `start` and where it ends: at a line's end outside brackets.

    Unless `strictly`, it also ends before a line that looks like another setting.
    """
    tokens: list[str] = []
    depth = length = 0
    for found in _TOKEN.finditer(text, start):
        token = found[0]
        if token == "\n" and (
            depth <= 0
            or text[start] == "["
            or (not strictly and _NEXT_SETTING.match(text, found.end()))
        ):
            return "".join(tokens).strip(), found.start()
        if token[0] != "#":
            tokens.append(token)
            length += len(token)
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > _MAX_DEPTH:
            message = tr("These brackets are nested deeper than any rule needs.")
            raise FaultyRulesError([RuleMistake(where, message)])
        if length > _MAX_LENGTH:
            message = tr(
                "This setting is too long: the limit is {max_length} characters.",
                max_length=f"{_MAX_LENGTH:,}",
            )
            raise FaultyRulesError([RuleMistake(where, message)])
    return "".join(tokens).strip(), len(text)


def _key_parts(key: str) -> tuple[str, ...]:
    parts, inner = [], _as_toml(f"{key} = 0")
    while isinstance(inner, dict) and len(inner) == 1:
        ((name, inner),) = inner.items()
        parts += name.split(".")
    return tuple(parts or (part.strip().strip(_QUOTES) for part in key.split(".")))


def _check_header(header: str, section: tuple[str, ...]) -> None:
    name = slug(".".join(section)[:60])
    if name not in SECTIONS:
        guess = did_you_mean(name, SECTIONS)
        tables = say_list((f"[{known}]" for known in SECTIONS), "or")
        raise UsageError(
            join_sentences(
                tr("{header} is not a table of house rules.", header=quote(header)),
                guess,
                tr("Use {tables}.", tables=tables),
            )
        )
    if header.count("[") != 1 or header.count("]") != 1:
        raise UsageError(tr("Write this line as [{name}].", name=name))


def _read_setting(statement: str) -> tuple[tuple[str, ...], object]:
    if "=" not in statement:
        statement = statement.replace("＝", "=", 1)
    quoted_key = _QUOTED_KEY.match(statement)  # A quoted key may contain an equals sign.
    split = quoted_key.end() if quoted_key else 0
    key, equals, text = statement[split:].partition("=")
    key = statement[:split] + key
    text = text.strip()
    if not (equals and key and text):
        raise UsageError(
            tr(
                "Cannot read {statement}. Write key = value, like max_tai = 6.",
                statement=quote(statement),
            )
        )
    try:
        return _key_parts(key), _read_value(text)
    except ValueError:
        raise UsageError(
            tr(
                "Cannot read the value of {key}, {text}. Check that its quotes and brackets are "
                "closed, with nothing after them.",
                key=quote(key.strip()),
                text=quote(text),
            )
        ) from None


def _read_value(text: str) -> object:
    """Return the value as TOML reads it, or else allowing for curly quotes and bare words."""
    with suppress(ValueError):
        return _toml_value(text)
    if text[0] in "[{":
        return _toml_value(re.sub("[“”‘’]", '"', text).replace("，", ","))
    if text[0] not in _QUOTES:
        return text  # A bare word, such as True or limit.
    inside = text[1:-1]
    if len(text) > 1 and text[-1] in _QUOTES and not text.isascii() and '"' not in inside:
        return inside
    raise ValueError(text)


def _toml_value(text: str) -> object:
    try:
        return tomli.loads(f"value = {text}", parse_float=Decimal)["value"]
    except (ArithmeticError, RecursionError):  # An exponent or a dotted key too large to hold.
        return text


_FILE_COMMENT = (
    "House rules for mjcalc. A key that is left out has its usual value. "
    "mjcalc checks this file whenever it reads it, and names the line of any mistake."
)


def _keys_in_section(section: str) -> list[str]:
    return [key for key in KEYS if split_key(key)[0] == section]


_COMMON_KEYS = ["name", *COMMON]
_FILE_SECTIONS = (
    ("WHAT MOST TABLES AGREE ON BEFORE THEY PLAY", "", _COMMON_KEYS),
    (
        "FINER POINTS. Most tables leave everything below as it is.",
        "",
        [key for key in _keys_in_section("") if key not in _COMMON_KEYS],
    ),
    (
        'What each pattern earns: a number of tai or "limit". '
        "0 means that the table doesn't play it. The keys above must stay above this table.",
        "tai",
        _keys_in_section("tai"),
    ),
    (
        "Each other player pays these at once, and they are kept whoever wins. 0 turns one off.",
        "instant",
        _keys_in_section("instant"),
    ),
    (
        (
            "What happens after an accident. No written Singapore rule was found for these, so the "
            "usual values are mjcalc's own choice."
        ),
        "accidents",
        _keys_in_section("accidents"),
    ),
)


def toml_value(value: object) -> str:
    """Return a value as TOML on one line. tomli-w would spread a list or table over several."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(toml_value, value))}]"
    if isinstance(value, dict):
        return f"{{ {', '.join(toml_pair(key, inner) for key, inner in value.items())} }}"
    if isinstance(value, Decimal) and value == int(value):
        value = int(value)
    return tomli_w.dumps({"v": value}).removeprefix("v = ").removesuffix("\n")


def toml_pair(key: str, value: object) -> str:
    """Return one `key = value` line of TOML."""
    return tomli_w.dumps({key: 0}).removesuffix("0\n") + toml_value(value)


@in_english()  # The file is the same in every language.
def write_rules(rules: HouseRules) -> str:
    """Return the text of a rules file for these rules, with a comment on every key."""
    lines = [*_comment_lines(_FILE_COMMENT), ""]
    lines.append("# The version of this file's format. Leave it as it is.")
    lines.append(toml_pair(VERSION_KEY, FORMAT_VERSION))
    for heading, section, keys in _FILE_SECTIONS:
        lines += ["", "", *_comment_lines(heading), *filter(None, [section and f"[{section}]"])]
        for key in keys:
            lines += ["", *_setting_lines(key, value_of(rules, key))]
    for section, rule in OWN_TABLES.items():
        about = f"{rule.title}. {rule.meaning} {rule.type.advice}"
        own = [toml_pair(name, value) for name, value in getattr(rules, section)]
        sample = f"# {toml_pair(*OWN_SAMPLES[section])}"
        lines += ["", "", *_comment_lines(about), f"[{section}]", *(own or [sample])]
    return "\n".join(lines) + "\n"


def _setting_lines(key: str, value: Value) -> list[str]:
    rule, usual, name = KEYS[key], value_of(USUAL, key), key.rpartition(".")[2]
    about = f"{rule.title}. {rule.meaning}"
    if not key.startswith("tai."):
        about += f" {rule.type.advice}"
    if usual not in ("", ()):
        about += f" It is usually {toml_value(usual)}."
    if key in SAMPLES and value == usual:  # A stake and a chart exclude each other.
        return [*_comment_lines(about), f"# {toml_pair(name, SAMPLES[key][key])}"]
    return [*_comment_lines(about), toml_pair(name, value)]


def _comment_lines(text: str) -> list[str]:
    return textwrap.wrap(text, 78, initial_indent="# ", subsequent_indent="# ")
