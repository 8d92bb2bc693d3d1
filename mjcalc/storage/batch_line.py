"""One line of a batch: a JSON object whose keys are those of a score."""

import json
import re
from typing import Any

from mjcalc.common.errors import UsageError
from mjcalc.common.text import slug
from mjcalc.common.words import did_you_mean, quote
from mjcalc.scoring.win import MANNERS
from mjcalc.storage.files import NOT_UNICODE

LONGEST_LINE = 10_000

_TEXTS = ("hand", "seat", "round", "from", "bao", "rules")
_FLAGS = ("zimo", "explain", *MANNERS)
_SPELLINGS = {
    **{key: key for key in (*_TEXTS, *_FLAGS, "set", "extra", "players")},
    "shooter": "from",
    "self_draw": "zimo",
    "zi_mo": "zimo",
}
_EXAMPLE = '{"hand": "123m 456p 789s RR 55p +R", "seat": "S", "round": "E", "from": "W"}'


def read_line(line: str) -> dict[str, Any]:
    """Its values by their standard keys, less any that is null."""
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
    if "hand" not in fields:
        raise UsageError(f'The line has no "hand". Write it like {_EXAMPLE}.', parameter="hand")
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


def check_not_one_document(first_line: str) -> None:
    """Every line of such a file would be a fault of its own, and none of them the cause."""
    line = first_line.strip()
    if line in ("[", "{") or re.match(r"\[\s*\{", line):
        what = "a JSON array" if line[0] == "[" else "JSON spread over several lines"
        raise UsageError(
            f"This is {what}, and a batch is JSON Lines: one JSON object on each line, with no "
            f"brackets round them or commas between, like {_EXAMPLE}."
        )
