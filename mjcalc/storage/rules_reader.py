"""A rules file's text to rules.

The file is TOML, but people write `Max Tai = “6”`, and they want every fault at once with
its line. tomli stops at the first and keeps no line numbers. So the text is cut into
statements here, and tomli reads each value by itself.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple

import tomli

from mjcalc.common.errors import FaultyRulesError, UsageError
from mjcalc.common.words import did_you_mean, quote, slug
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import Whole
from mjcalc.settings.changes import Fault, TypedSetting, apply, settings_in
from mjcalc.settings.keys import SECTIONS

FORMAT_VERSION = 1
VERSION_KEY = "format_version"
LONGEST_STATEMENT = 10_000
DEEPEST = 3

_QUOTES = "\"'“”„‘’"
_BLANK = re.compile(r"(?:[\s\ufeff\u200b]++|#[^\n]*+)*+")
# A string that is never closed is still one token, or each quote in it would start a new search.
_TOKEN = re.compile(
    r"""\"\"\"(?:[^\\"]|\\.|"(?!""))*+\"{0,5} | '''(?:[^']|'(?!''))*+'{0,5}
    | "(?:[^"\\\n]|\\.)*+" | "(?:[^"\\\n\#]|\\[^\#\n])*+
    | '[^'\n]*+' | “[^”\n]{0,1000}+”
    | \#[^\n]*+ | [^\[\]{}\n\#"'“]++ | .""",
    re.VERBOSE | re.DOTALL,
)
_NEXT_SETTING = re.compile(r"[^\n=#]*+=")


class Statement(NamedTuple):
    text: str  # Without its comments.
    where: str


def parse_rules(text: str, source: str) -> HouseRules:
    """`source` is the file's name, for messages."""
    return apply(USUAL, _typed_settings(text, source))


def check_version(given: object, newest: int, what: str) -> None:
    version = Whole(1, 999_999_999).read(given)
    if int(version) > newest:
        raise UsageError(
            f"this {what} is in format version {version}, from a later mjcalc; "
            f"this one reads up to version {newest}. Upgrade mjcalc to open it."
        )


def _typed_settings(text: str, source: str) -> Iterator[TypedSetting | Fault]:
    table: tuple[str, ...] = ()
    for count, (statement, where) in enumerate(_statements(text, source)):
        try:
            if count > 1000:
                raise UsageError("no rules file has this many statements.")
            if statement.startswith("["):
                table = _path(statement.strip("[]"))
                _check_header(statement, table)
                continue
            key, value = _setting(statement)
        except UsageError as error:
            yield Fault(where, error.message)
            continue
        if table or slug(key[-1]) != VERSION_KEY:
            yield from settings_in(value, table + key, where)
            continue
        try:
            check_version(value, FORMAT_VERSION, "rules file")
        except UsageError as error:  # Nothing else in such a file can be judged.
            raise FaultyRulesError([f"{where}: {VERSION_KEY}: {error.message}"]) from None


def _statements(text: str, source: str) -> Iterator[Statement]:
    start, line = 0, 1
    while blank := _BLANK.match(text, start):
        line += text.count("\n", start, blank.end())
        if blank.end() == len(text):
            return
        where = f"{source}:{line}"
        statement, start = _statement_at(text, blank.end(), where)
        yield Statement(statement, where)
        line += text.count("\n", blank.end(), start)


def _statement_at(text: str, start: int, where: str) -> tuple[str, int]:
    """It ends with its line, unless a list or a table in its value is still open."""
    tokens: list[str] = []
    depth = length = 0
    for found in _TOKEN.finditer(text, start):
        token = found[0]
        if token == "\n" and (
            depth <= 0 or text[start] == "[" or _NEXT_SETTING.match(text, found.end())
        ):
            return "".join(tokens).strip(), found.start()
        if token[0] != "#":
            tokens.append(token)
            length += len(token)
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        if depth > DEEPEST:
            raise FaultyRulesError([f"{where}: brackets are nested deeper than any rule needs."])
        if length > LONGEST_STATEMENT:
            limit = f"{LONGEST_STATEMENT:,} characters"
            raise FaultyRulesError([f"{where}: this setting is too long: the limit is {limit}."])
    return "".join(tokens).strip(), len(text)


def _path(key: str) -> tuple[str, ...]:
    return tuple(part.strip().strip(_QUOTES) for part in key.split("."))


def _check_header(header: str, table: tuple[str, ...]) -> None:
    name = slug(".".join(table)[:60])
    if name not in SECTIONS:
        guess = did_you_mean(name, SECTIONS)
        raise UsageError(f"{quote(header)} is no table here.{guess} Use [tai] or [instant].")
    if header.count("[") != 1 or header.count("]") != 1:
        raise UsageError(f"write this line as [{name}].")


def _setting(statement: str) -> tuple[tuple[str, ...], object]:
    key, equals, text = statement.replace("＝", "=", "=" not in statement).partition("=")
    text = text.strip()
    if not (equals and key and text):
        raise UsageError(f"cannot read {quote(statement)}. Write key = value, like max_tai = 6.")
    try:
        return _path(key), _value(text)
    except ValueError:
        raise UsageError(
            f"cannot read the value of {quote(key.strip())}, {quote(text)}. "
            "Check that its quotes and brackets are closed, with nothing after them."
        ) from None


def _value(text: str) -> object:
    """As TOML has it; or else as it was surely meant."""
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
