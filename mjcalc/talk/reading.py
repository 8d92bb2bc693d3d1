"""From a line of table talk to each call that it could stand for.

Nothing is preferred here. The match refuses some readings, and the table is asked about the rest.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import NamedTuple, Protocol

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.fixes import Call, call
from mjcalc.common.text import folded
from mjcalc.common.words import quote
from mjcalc.payments.payout import FALSE_WIN, say_what
from mjcalc.talk import faults
from mjcalc.talk.parses import Parse, parses
from mjcalc.talk.phrases import Line, Names, Phrase, entry_number
from mjcalc.talk.splitting import command_words, spoken_part
from mjcalc.talk.vocabulary import BEFORE_A_NAME, BETWEEN_NAMES, Says, say_payment
from mjcalc.tiles.hand import Hand

_HOW = {"shooter", "zimo"}
_PLACING = {"before", "instead_of", "yes", "keep_deal"}
_COLLECTING = {"player", "what", "shooter", "bao", "of", "from_deal", *_PLACING}


class Aside(NamedTuple):
    """A command that makes no entry, which is for the front to run."""

    words: tuple[str, ...]
    about: str = ""


class Commands(Protocol):
    """The front's own commands, with which a line may also start."""

    @property
    def names(self) -> Collection[str]: ...

    def read(self, words: list[str]) -> Call | Aside: ...


class Reading(NamedTuple):
    meaning: Call | Aside | MjcalcError
    senses: tuple[tuple[str, str], ...] = ()  # For each word: its phrase, and how that was taken.


def readings(text: str, names: Names, commands: Commands) -> list[Reading]:
    """A blank line or a comment has none. The likeliest come first, for their errors' sake."""
    line = Line(spoken_part(text, names.known), names)
    if not line.words:
        return []
    command, talk = [*_as_command(line, commands)], [*_as_debt(line, commands), *_as_talk(line)]
    is_like_a_command = len(line.words) == 1 or any(word.is_option for word in line.words)
    found = command + talk if is_like_a_command else talk + command
    return found or [Reading(_ending(line, commands) or faults.unknown_start(line, commands.names))]


def tiles_so_far(text: str, names: Names) -> Hand | None:
    """The tiles of a win that is still being typed."""
    with suppress(MjcalcError):
        line = Line(spoken_part(text, names.known), names)
        if line.words:
            return faults.tiles_so_far(line, parses(line, _openings(line), with_tiles=True))
    return None


def _or_error(read: Callable[[], Call | Aside]) -> Call | Aside | MjcalcError:
    try:
        return read()
    except MjcalcError as error:
        return error


def _as_command(line: Line, commands: Commands) -> Iterator[Reading]:
    name, *rest = command_words(line.text)
    name = folded(name).rstrip(".!")
    if name in commands.names and not line.words[0].quoted and not _is_spoken_fix(line):
        senses = ((line.words[0].text, "the command"),) * len(line.words)
        yield Reading(_or_error(lambda: commands.read([name, *rest])), senses)


def _ending(line: Line, commands: Commands) -> Call | None:
    """A hand that nobody won, by another name for it, such as 流局."""
    found = _or_error(partial(commands.read, ["match", *command_words(line.text)]))
    return found if isinstance(found, Call) and found.action != "Match.win" else None


def _is_spoken_fix(line: Line) -> bool:
    """`fix 6 ben 4 cai`, and not `fix 6 --tai 4`."""
    return (
        line.key(0) == "fix"
        and entry_number(line.key(1)) is not None
        and len(line.words) > 2
        and not line.words[2].is_option
    )


def _as_debt(line: Line, commands: Commands) -> Iterator[Reading]:
    """`ben paid ann 5` is `paid ben ann 5`."""
    for verb in range(1, len(line.words) - 1):
        if (name := BETWEEN_NAMES.get(line.key(verb))) is None:
            continue
        if line.names.fitting(payer := line.stretch(0, verb)):
            end = max((end for end, _ in line.names_at(verb + 1)), default=verb + 2)
            rest = command_words(line.text[line.words[end - 1].end :])
            words = [name, payer, line.stretch(verb + 1, end), *rest]
            senses = ((line.text.strip(), "money between two players"),) * len(line.words)
            yield Reading(_or_error(partial(commands.read, words)), senses)
            return


def _openings(line: Line) -> list[Parse]:
    """A line starts with a player, with `cai shot ben`, or with `fix N` and perhaps a player."""
    found = [Parse.of(Phrase(0, end, {"player": name}, name)) for end, name in line.names_at(0)]
    for shot in line.phrases[0]:
        if "shooter" in shot.says and not shot.is_bare_name and line.key(0) not in BEFORE_A_NAME:
            found += [
                Parse.of(shot).plus(Phrase(shot.end, end, {"player": name}, name))
                for end, name in line.names_at(shot.end)
            ]
    if _is_spoken_fix(line):
        fix = Parse.of(Phrase(0, 2, {"number": entry_number(line.key(1))}, "the command"))
        found += [
            fix.plus(Phrase(2, end, {"player": name}, f"{name} won or collected"))
            for end, name in line.names_at(2)
        ]
        found.append(fix)
    return found


def _as_talk(line: Line) -> Iterator[Reading]:
    openings = _openings(line)
    whole = [parse for parse in parses(line, openings, with_tiles=False) if _is_in_order(parse)]
    if openings and not whole:
        loose = list(filter(_is_in_order, parses(line, openings, with_tiles=True)))
        whole = [parse for parse in loose if not (parse.has_both or parse.fault_in_tiles(line))]
        if not whole and loose:
            yield Reading(faults.left_over(line, loose))
    for parse in whole:
        yield _reading(line, parse)
    yield from _with_no_player(line)


def _is_in_order(parse: Parse) -> bool:
    """In `fix 6 ben 4`, Ben is the winner. Alone, he might be the shooter."""
    first, *rest = parse.phrases
    return not ("number" in first.says and rest[1:] and rest[0].is_bare_name)


def _with_no_player(line: Line) -> Iterator[Reading]:
    """`yao` alone could be anyone's, and `an gang` need not be Ann's. But it is An's."""
    if any(line.key(0) in folded(name).split() for name in line.names.seated):
        return
    for phrase in line.phrases[0]:
        if "what" in phrase.says and phrase.end == len(line.words):
            for name in line.names.seated:
                says = {**phrase.says, "player": name}
                own = phrase._replace(says=says, sense=f"{name}: {phrase.sense}")
                yield _reading(line, Parse.of(own))


def _reading(line: Line, parse: Parse) -> Reading:
    senses = [(word.text, "tiles") for word in line.words]
    for phrase in parse.phrases:
        sense = phrase.sense
        if phrase.is_bare_name and (parse.left or "number" in parse.says):
            sense += " shot"
        senses[phrase.start : phrase.end] = [(line.stretch(phrase.start, phrase.end), sense)] * (
            phrase.end - phrase.start
        )
    says = dict(parse.says)
    if parse.left:
        says["hand"] = " ".join(parse.tiles(line).split())
    return Reading(_or_error(lambda: _call(says)), tuple(senses))


def _call(says: Says) -> Call:
    if says.get("what") == "flower_pair" and "shooter" in says and "of" not in says:
        says["of"] = says.pop("shooter")  # Nobody feeds one, so this is whose pair it is.
    is_win = bool(says.pop("won", False)) or "tai" in says or "hand" in says
    if "number" in says:
        is_whole = "what" in says or (says.keys() & {"tai", "hand"} and says.keys() & _HOW)
        if not ("player" in says and is_whole):
            _refuse(says.keys() & {"before", "instead_of", "explain"}, "a fix")
            return call("Match.fix", **says)
        says["instead_of"] = says.pop("number")
    if "what" in says:
        what = say_payment(str(says["what"]))
        if is_win:
            raise UsageError(f"That is both a win and {what}. Give each payment its own line.")
        if says["what"] == FALSE_WIN:
            del says["what"]
            _refuse(says.keys() - {"player", *_PLACING}, what)
            return call("Match.false_win", **says)
        _refuse(says.keys() - _COLLECTING, what)
        return call("Match.collect", **says)
    if not says.keys() & {"tai", "hand"}:
        raise faults.nothing_said(says["player"], is_win=is_win or len(says) > 1)
    _refuse(says.keys() & {"of", "from_deal", "remove"}, "a win")
    return call("Match.win", **says)


def _refuse(strays: set[str], what: str) -> None:
    if strays:
        stray = say_what(min(strays))
        raise UsageError(f"{quote(stray)} does not go with {what}. Leave one of them out.")
