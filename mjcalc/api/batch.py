"""Scoring a batch of hands from JSON Lines, one line at a time."""

import json
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache
from inspect import signature
from typing import TYPE_CHECKING, Any, NamedTuple

from mjcalc.api.context import QuestionContext
from mjcalc.api.public import check_kind, public, unknown_keyword
from mjcalc.api.rules import RulesSource, load_rules
from mjcalc.api.score import score
from mjcalc.common.errors import MjcalcError, UsageError, errors_about
from mjcalc.common.language import tr
from mjcalc.common.text import did_you_mean, join_sentences, quote, slug
from mjcalc.results.result import Json
from mjcalc.results.score import Score
from mjcalc.scoring.win import MANNERS
from mjcalc.settings.changes import Changes
from mjcalc.storage.files import NOT_UNICODE, file_errors, path_of, stream_lines

if TYPE_CHECKING:
    from mjcalc.api.match import Match

LONGEST_LINE = 10_000

_TEXT_KEYS = ("hand", "seat", "round", "from", "bao", "rules")
_FLAG_KEYS = ("zimo", "explain", *MANNERS)
_STANDARD_KEYS = {
    **{key: key for key in (*_TEXT_KEYS, *_FLAG_KEYS, "set", "extra", "players")},
    "shooter": "from",
    "self_draw": "zimo",
    "zi_mo": "zimo",
}
_EXAMPLE = '{"hand": "123m 456p 789s RR 55p +R", "seat": "S", "round": "E", "from": "W"}'


def _read_line(line: str) -> dict[str, Any]:
    """Return a line's values under their standard keys, leaving out any null."""
    fields = {}
    for name, value in _parse_json(line).items():
        key = _STANDARD_KEYS.get(name) or _STANDARD_KEYS.get(slug(name))
        if key is None:
            message = tr("{name} is not an option of score.", name=quote(name))
            raise UsageError(join_sentences(message, did_you_mean(name, _STANDARD_KEYS)))
        if key in fields:
            raise UsageError(
                tr('"{key}" is given twice, once as {name}. Keep one.', key=key, name=quote(name))
            )
        if value is None:
            continue
        if key in _TEXT_KEYS and not isinstance(value, str):
            raise UsageError(tr("{name} must be text in double quotes.", name=quote(name)))
        if key in _FLAG_KEYS and not isinstance(value, bool):
            raise UsageError(tr("{name} must be true or false, with no quotes.", name=quote(name)))
        fields[key] = value
    if "hand" not in fields:
        raise UsageError(
            tr('The line has no "hand". Write it like {example}.', example=_EXAMPLE),
            parameter="hand",
        )
    return fields


def _parse_json(line: str) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise UsageError(
            tr("The line is too long: the limit is {limit} characters.", limit=f"{LONGEST_LINE:,}")
        )
    if "\ufffd" in line:
        raise UsageError(join_sentences(tr("Cannot read the line."), tr(NOT_UNICODE)))
    if line.count("[") + line.count("{") > 100:
        raise UsageError(tr("The line has brackets nested deeper than a batch line needs."))
    try:
        parsed = _DECODER.decode(line.strip())
    except json.JSONDecodeError as error:
        curly = tr("It has curly quotes. Use straight ones.") if "“" in line or "”" in line else ""
        raise UsageError(
            join_sentences(
                tr(
                    "The line is not JSON: {mistake} at character {position}.",
                    mistake=error.msg.lower().removesuffix(" at"),
                    position=error.colno,
                ),
                curly,
                tr("Write it like {example}.", example=_EXAMPLE),
            )
        ) from None
    if not isinstance(parsed, dict):
        raise UsageError(tr("The line must be one JSON object, like {example}.", example=_EXAMPLE))
    return parsed


def _dict_without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        keys = [key for key, _ in pairs]
        raise UsageError(
            tr("{name} is given twice. Keep one.", name=quote(max(found, key=keys.count)))
        )
    return found


# Numbers stay as they were written, so that no amount passes through a float.
_DECODER = json.JSONDecoder(
    object_pairs_hook=_dict_without_repeats, parse_float=str, parse_int=str, parse_constant=str
)


def _check_is_json_lines(first_line: str) -> None:
    """Raise one clear error for a file that is a single JSON document, not one for each line."""
    line = first_line.strip()
    if line in ("[", "{") or re.match(r"\[\s*\{", line):
        found = (
            tr("This is a JSON array.") if line[0] == "[" else tr("This JSON has several lines.")
        )
        raise UsageError(
            join_sentences(
                found,
                tr(
                    "A batch is JSON Lines: one JSON object on each line, with no brackets "
                    "around them or commas between them, like {example}.",
                    example=_EXAMPLE,
                ),
            )
        )


_WIN_KEYWORDS = ("seat", "round", "shooter", "zimo", "bao")


class BatchLine(NamedTuple):
    """The result for one line of a batch: its line `number`, and its score or error as `answer`."""

    number: int
    answer: Score | MjcalcError

    def as_json(self) -> Json:
        data = self.answer.as_json()
        if isinstance(self.answer, MjcalcError):
            data["error"]["line"] = self.number
        return data


@public
def score_batch(
    lines: Iterable[str],
    *,
    defaults: Mapping[str, object] | None = None,
    rules: RulesSource | None = None,
    changes: Changes | None = None,
    match: "Match | None" = None,
) -> Iterator[BatchLine]:
    """Return an answer for each line that isn't blank, as it is read.

    `defaults` are keywords of `score`, for what a line leaves out. `changes` go on top of a line's
    own rules too. A bad line is an answer like any other, so only the other arguments raise a
    `MjcalcError`.
    """
    if isinstance(lines, str):
        raise UsageError("Give a list of lines or an open file, not one text.", parameter="lines")
    check_kind(lines, Iterable, "a list of lines or an open file", "lines")
    check_kind(defaults, Mapping | None, "a dict", "defaults")
    defaults = defaults or {}
    known = signature(score).parameters.keys() - {"rules", "match"}
    with errors_about("defaults"):
        for key in defaults.keys() - known:
            raise unknown_keyword(str(key), known)
    win_defaults: dict[str, Any] = {
        key: value for key, value in defaults.items() if key in _WIN_KEYWORDS
    }
    players: Any = defaults.get("players")
    # Check the defaults now, so that a mistake in them is not blamed on a line.
    context = QuestionContext(rules, match, players, defaults.get("for_hand"))
    context.win(**win_defaults)
    default_rules = load_rules(context.rules, changes=changes)
    load_cached = lru_cache(maxsize=32)(lambda source: load_rules(source, changes=changes))

    def answer(line: str) -> Score:
        fields = _read_line(line)
        if "from" in fields:
            fields["shooter"] = fields.pop("from")
        own_rules = load_cached(fields.pop("rules")) if "rules" in fields else default_rules
        if "set" in fields:
            own_rules = load_rules(own_rules, changes=fields.pop("set"))
        cleared = {"shooter": None, "zimo": False} if fields.keys() & {"shooter", "zimo"} else {}
        keywords: dict[str, Any] = {**defaults, **cleared, **fields}
        return score(**keywords, rules=own_rules, match=match)

    return _answers(lines, answer)


def _answers(lines: Iterable[str], answer: Callable[[str], Score]) -> Iterator[BatchLine]:
    is_first = True
    for number, line in enumerate(lines, 1):
        check_kind(line, str, "lines of text", "lines")
        line = line.removeprefix("\ufeff")  # Notepad's mark, in a file that was opened as UTF-8.
        if len(line) <= LONGEST_LINE and not line.strip():
            continue
        try:
            if is_first:
                _check_is_json_lines(line)
            is_first = False
            yield BatchLine(number, answer(line))
        except MjcalcError as error:
            yield BatchLine(number, error)
            if is_first:
                return


def lines_in(file: str) -> Iterator[str]:
    """Yield the lines of a file in any Unicode encoding, or of standard input for `-`."""
    path, is_input = path_of(file), file == "-"
    with (
        file_errors(path, "read"),
        open(0 if is_input else path, "rb", closefd=not is_input) as opened,
    ):
        yield from stream_lines(opened, LONGEST_LINE)
