"""One line of a batch: a JSON object whose keys are the options of `score`."""

import json
from functools import lru_cache
from typing import Any, NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.words import did_you_mean, quote, slug
from mjcalc.scoring.win import MANNERS, Win, read_win
from mjcalc.settings.changes import apply, read_set, settings_in
from mjcalc.storage.files import NOT_UNICODE
from mjcalc.storage.rules_source import InForce, load

LONGEST_LINE = 10_000

_TEXTS = ("hand", "seat", "round", "from", "bao", "rules")
_FLAGS = ("zimo", "explain", *MANNERS)
_SPELLINGS = {
    **{key: key for key in (*_TEXTS, *_FLAGS, "set")},
    "shooter": "from",
    "self_draw": "zimo",
    "zi_mo": "zimo",
}
_EXAMPLE = '{"hand": "123m 456p 789s RR 55p +R", "seat": "S", "round": "E", "from": "W"}'


class Request(NamedTuple):
    hand: str
    win: Win
    table: InForce
    explain: bool = False


def read_request(line: str, defaults: Request) -> Request:
    """What the line leaves out comes from `defaults`, which are the command's own options."""
    fields = _fields(line)
    if "hand" not in fields:
        raise UsageError(f'The line has no "hand". Write it like {_EXAMPLE}.')
    given = defaults.win
    own_source = "from" in fields or "zimo" in fields
    win = read_win(
        fields.get("seat", given.seat),
        fields.get("round", given.round),
        fields.get("from") if own_source else given.shooter,
        fields.get("zimo", False) if own_source else given.zimo,
        fields.get("bao", given.bao),
        **{name: True for name in MANNERS if fields.get(name, name in given.manner)},
    )
    table = _load(fields["rules"]) if "rules" in fields else defaults.table
    if "set" in fields:
        table = _with_set(table, fields["set"])
    return Request(fields["hand"], win, table, fields.get("explain", defaults.explain))


_load = lru_cache(maxsize=32)(load)


def _with_set(table: InForce, given: object) -> InForce:
    texts = [given] if isinstance(given, str) else given
    if isinstance(texts, list) and all(isinstance(text, str) for text in texts):
        return table._replace(rules=apply(table.rules, map(read_set, texts), last_wins=True))
    if isinstance(given, dict):
        return table._replace(rules=apply(table.rules, settings_in(given, (), "set")))
    raise UsageError('"set" takes an object like {"max_tai": 6}, or a list like ["max_tai=6"].')


def _fields(line: str) -> dict[str, Any]:
    fields = {}
    for name, value in _parse(line).items():
        key = _SPELLINGS.get(name) or _SPELLINGS.get(slug(name))
        if key is None:
            raise UsageError(
                f"{quote(name)} is no option of score.{did_you_mean(name, _SPELLINGS)}"
            )
        if key in fields:
            raise UsageError(f'"{key}" is given twice, once as {quote(name)}. Keep one.')
        if value is None:
            continue
        if key in _TEXTS and not isinstance(value, str):
            raise UsageError(f"{quote(name)} must be text in double quotes.")
        if key in _FLAGS and not isinstance(value, bool):
            raise UsageError(f"{quote(name)} must be true or false, with no quotes.")
        fields[key] = value
    return fields


def _parse(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise UsageError(f"The line is too long: the limit is {LONGEST_LINE:,} characters.")
    if "\ufffd" in line:
        raise UsageError(f"Cannot read the line: {NOT_UNICODE}")
    if line.count("[") + line.count("{") > 100:
        raise UsageError("The line has brackets nested deeper than a batch line needs.")
    try:
        parsed = _DECODER.decode(line.strip())
    except json.JSONDecodeError as error:
        curly = " It has curly quotes; use straight ones." if "“" in line or "”" in line else ""
        raise UsageError(
            f"The line is not JSON: {error.msg.lower().removesuffix(' at')} at character "
            f"{error.colno}.{curly} Write it like {_EXAMPLE}."
        ) from None
    if not isinstance(parsed, dict):
        raise UsageError(f"The line must be one JSON object, like {_EXAMPLE}.")
    return parsed


def _no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        raise UsageError(f"{quote(max(found, key=keys.count))} is given twice. Keep one.")
    return found


# Numbers stay as they were written, so that no amount passes through a float.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_no_repeats, parse_float=str, parse_int=str, parse_constant=str
)
