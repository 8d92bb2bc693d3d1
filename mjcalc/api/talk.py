"""Hearing a line of table talk: each reading is tried on a copy of the match."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from inspect import signature
from pathlib import Path

from mjcalc.api.match import Match
from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.fixes import Call
from mjcalc.common.words import quote
from mjcalc.match.players import split_names
from mjcalc.results.match import Recorded, Status, UnconfirmedError
from mjcalc.results.talk import Choice, Doubt, Heard, Ready
from mjcalc.scoring.extras import extra_names
from mjcalc.storage.files import MIB, NOT_UNICODE, file_errors, stream_lines
from mjcalc.talk import reading
from mjcalc.talk.completion import words_starting
from mjcalc.talk.phrases import Names
from mjcalc.talk.reading import Aside, Commands, Reading
from mjcalc.talk.splitting import LONGEST_LINE, command_words, spoken_part
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import read_hand

__all__ = [
    "LONGEST_LINE",
    "Aside",
    "Choice",
    "Doubt",
    "Heard",
    "Ready",
    "completions",
    "hear",
    "lines_of_stdin",
    "listed_players",
    "make",
    "plain_words",
    "tiles_so_far",
    "weigh",
]

# For a parameter that an error needs: the question, and how a line would have said it.
_QUESTIONS = {
    "zimo": ("Who shot?", "Add the shooter, or zm."),
    "hand": ("Which tile won?", "Put a + before it."),
    "yes": ("This changes later hands. What should happen to them?", ""),
}
# One choice is the whole of each of these. For a list, it would drop the rest of what was said.
_ONE_ANSWER = {*_QUESTIONS, "player", "shooter", "bao", "of", "payer", "payee", "dealer", "old"}
_AGREEMENTS = {"yes": [True], "keep_deal": [True]}
_LABELS = {
    "zimo": "Zi Mo",
    "yes": "Work them out again",
    "keep_deal": "Keep them as they were played",
}
_MOST_READINGS = 64
_HEADING = re.compile(r"^\s*players?\s*[:：]", re.IGNORECASE)


def _names(status: Status) -> Names:
    extras = tuple(extra_names(status.rules))
    return Names(tuple(status.seats.values()), tuple(status.balances), extras)


def hear(line: str, match: Match, commands: Commands) -> Heard | None:
    """Return what the line comes to, or None if it says nothing. Nothing is recorded."""
    match = match.copy()
    found = reading.readings(line, _names(match.status()), commands)
    if not found:
        return None
    try:
        return weigh(found, match)
    except MjcalcError as error:
        if error.place and not line.strip().startswith(error.place.text.strip()):
            error.place = None  # It points into some part of the line, as that was passed on.
        if "\ufffd" in line:
            raise UsageError(f"Cannot read this line: {NOT_UNICODE}") from None
        raise


def weigh(readings: Sequence[Reading], match: Match) -> Heard:
    """Return the one reading that can stand, or else what to ask. If none can, raises the first
    one's error."""
    distinct = list({_identity(each): each for each in reversed(readings)}.values())[::-1]
    if len(distinct) > _MOST_READINGS:
        raise UsageError("That line can be read in too many ways. Type more of each name.")
    tried = [(each, _tried(each.meaning, match)) for each in distinct]
    standing = [(each, outcome) for each, outcome in tried if _can_stand(outcome)]
    if len(standing) > 1:
        return _which_reading(standing)
    only, outcome = (standing or tried)[0]
    if not isinstance(outcome, MjcalcError):
        return outcome
    if not (standing and isinstance(only.meaning, Call)):
        raise outcome
    return _what_is_missing(only.meaning, outcome, match)


def make(asked: Call, match: Match) -> Recorded:
    """Record it. Raises as the method that it names does."""
    method = getattr(match, asked.action.removeprefix("Match."))
    recorded: Recorded = method(*asked.arguments, **dict(asked.keywords))
    return recorded


def _identity(each: Reading) -> str:
    meaning = each.meaning
    if isinstance(meaning, Call):
        return repr((meaning.action, meaning.arguments, sorted(meaning.keywords)))
    return repr(meaning)


def _tried(meaning: Call | Aside | MjcalcError, match: Match) -> Ready | Aside | MjcalcError:
    if not isinstance(meaning, Call):
        return meaning
    try:
        return Ready(meaning, make(meaning, match.copy()))
    except MjcalcError as error:
        return error


def _can_stand(outcome: Ready | Aside | MjcalcError) -> bool:
    return not isinstance(outcome, MjcalcError) or bool(
        outcome.needs and outcome.needs.keys() <= _ONE_ANSWER
    )


def _preview(outcome: Ready | Aside | MjcalcError) -> Recorded | None:
    return outcome.preview if isinstance(outcome, Ready) else None


def _which_reading(standing: list[tuple[Reading, Ready | Aside | MjcalcError]]) -> Doubt:
    """Ask about the first word that they take differently."""
    columns = list(zip(*(each.senses for each, _ in standing), strict=True))
    senses = next(
        (column for column in columns if len({sense for _, sense in column}) > 1),
        [("that", str(each.meaning)) for each, _ in standing],
    )
    groups: dict[str, list[tuple[Reading, Ready | Aside | MjcalcError]]] = {}
    for (_, sense), pair in zip(senses, standing, strict=True):
        groups.setdefault(sense, []).append(pair)
    choices = (
        Choice(
            sense, tuple(each for each, _ in group), None if group[1:] else _preview(group[0][1])
        )
        for sense, group in groups.items()
    )
    words = max((words for words, _ in senses), key=len)
    advice = 'Type more of a name, or put it in "quotes".'
    return Doubt(f"Which is meant by {quote(words)}?", tuple(choices), advice)


def _what_is_missing(asked: Call, error: MjcalcError, match: Match) -> Doubt | Ready:
    correction = error.preview if isinstance(error, UnconfirmedError) else None
    ways = {
        _label(name, value): _with(asked, name, value)
        for name, values in (_AGREEMENTS if correction else error.needs).items()
        for value in _in_their_places(values, match)
    }
    tried = {label: _tried(way, match) for label, way in ways.items()}
    outcomes = {label: outcome for label, outcome in tried.items() if _can_stand(outcome)}
    if not outcomes:
        raise next(outcome for outcome in tried.values() if isinstance(outcome, MjcalcError))
    losing = [o for o in outcomes.values() if isinstance(o, Ready) and _is_no_win(o.preview)]
    if len(losing) == len(outcomes):  # No answer would change that, so nothing is asked.
        return losing[0]
    choices = (
        Choice(label, (Reading(ways[label]),), _preview(outcome))
        for label, outcome in outcomes.items()
    )
    known = (words for name, words in _QUESTIONS.items() if name in error.needs)
    question, advice = next(known, (error.headline, ""))
    return Doubt(question, tuple(choices), advice, error.needs, correction)


def _in_their_places(values: Sequence[object], match: Match) -> Sequence[object]:
    """Players go as the standings have them, so that a number is the same one all evening."""
    players = [name for name in match.status().balances if name in values]
    return players if len(players) == len(values) else values


def _is_no_win(recorded: Recorded) -> bool:
    return bool(recorded.score and not recorded.win)


def _label(parameter: str, value: object) -> str:
    if parameter == "hand" and (tile := read_hand(str(value)).winning):
        return tile.name
    return _LABELS.get(parameter, str(value))


@cache
def _parameters(action: str) -> list[str]:
    return list(signature(getattr(Match, action.removeprefix("Match."))).parameters)[1:]


def _with(asked: Call, parameter: str, value: object) -> Call:
    """The call with this value, whether it had the parameter by place, by name or not at all."""
    by_place = _parameters(asked.action)[: len(asked.arguments)]
    if parameter not in by_place:
        return asked.plus(**{parameter: value})
    arguments = dict(zip(by_place, asked.arguments, strict=True)) | {parameter: value}
    return asked._replace(arguments=tuple(arguments.values()))


def tiles_so_far(line: str, match: Match) -> Hand | None:
    """Return the tiles of a win that is still being typed."""
    return reading.tiles_so_far(line, _names(match.status()))


def completions(line: str, match: Match, commands: Commands) -> list[str]:
    """Return what the last word of the line could be the start of."""
    return words_starting(line, _names(match.status()), commands.names)


def plain_words(line: str) -> list[str]:
    """Return the words of a line that comes before there are any players."""
    return command_words(spoken_part(line, ()))


def listed_players(text: str) -> list[str]:
    """Return the names in a list like `Players: Ann, Ben, Cai`, or none if it has no comma."""
    names = split_names(_HEADING.sub("", text))
    return names if len(names) > 1 else []


def lines_of_stdin() -> Iterator[str]:
    """Return lines as they arrive, in any Unicode encoding and with any of its line endings."""
    with file_errors(Path("stdin"), "read"), open(0, "rb", closefd=False) as stream:
        for line in stream_lines(stream, MIB):
            yield from line.splitlines() or [""]
