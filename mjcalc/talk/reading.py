"""Turning a line into every request or command that it could stand for.

No reading is preferred here. The match refuses some, and the table is asked about the rest.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple, Protocol, TypeAlias

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.language import tr
from mjcalc.common.text import fold_text, quote
from mjcalc.match.players import candidates, read_name, split_table, with_whole_name
from mjcalc.match.requests import (
    CollectRequest,
    DrawRequest,
    EntryPlacement,
    FalseWinRequest,
    FixRequest,
    HandNumber,
    RedealRequest,
    Request,
    SeatsRequest,
    WinRequest,
)
from mjcalc.payments.payout import FALSE_WIN, say_payout_name
from mjcalc.talk import refusals
from mjcalc.talk.commands import command_request, fix_request
from mjcalc.talk.grammar import Parse, find_parses, keep_likeliest_roles
from mjcalc.talk.line import MatchNames, Phrase, SplitLine, command_words, spoken_part
from mjcalc.talk.vocabulary import BETWEEN_NAMES, place_number
from mjcalc.tiles.hand import Hand

_SCORE_FIELDS = {"tai", "hand", "patterns"}
_PLACE_FIELDS = set(EntryPlacement.__annotations__)
_COLLECT_FIELDS = {"player", "what", "shooter", "bao", "of", "from_deal", *_PLACE_FIELDS}


class OtherCommand(NamedTuple):
    """A command that records no entry, for the front end to run."""

    words: tuple[str, ...]
    summary: str = ""
    for_hand: HandNumber | None = None  # The hand that it asks about, if not the one being played.


Meaning: TypeAlias = Request | OtherCommand | MjcalcError


class CommandReader(Protocol):
    """The front end's own commands, which a line may also start with."""

    @property
    def names(self) -> Collection[str]: ...

    def read(self, words: list[str]) -> Request | OtherCommand: ...


class Reading(NamedTuple):
    """One thing that a line could mean, and how each word was taken to get there."""

    meaning: Meaning
    word_labels: tuple[tuple[str, str], ...] = ()  # For each word: its phrase's text and label.


def find_readings(text: str, names: MatchNames, commands: CommandReader) -> list[Reading]:
    """Return the line's readings, or none for a comment. The likeliest error comes first."""
    line = SplitLine(spoken_part(text, names.known), names)
    if not line.words:
        return []
    if ending := _as_a_new_ending(line, commands):
        return [ending]
    command = [*_as_command(line, commands)]
    talk = [*_as_debt(line), *_as_talk(line, is_command=bool(command))]
    is_like_a_command = len(line.words) == 1 or any(word.is_option for word in line.words)
    found = command + talk if is_like_a_command else talk + command
    if found:
        return [whole for each in found for whole in _with_whole_names(each, names)]
    ended = _read_ending(line.text, commands)
    return [Reading(ended or refusals.bad_start_error(line, commands.names))]


def tiles_so_far(text: str, names: MatchNames) -> Hand | None:
    """Return the tiles of a win that is still being typed, or None."""
    with suppress(MjcalcError):
        line = SplitLine(spoken_part(text, names.known), names)
        if line.words:
            parses = find_parses(line, _first_phrases(line), with_tiles=True)
            return refusals.tiles_so_far(line, parses)
    return None


def attempt(read: Callable[..., Meaning], *args: object) -> Meaning:
    """Return what `read` returns, or the error that it raises."""
    try:
        return read(*args)
    except MjcalcError as error:
        return error


def _as_command(line: SplitLine, commands: CommandReader) -> Iterator[Reading]:
    """Yield the line as a command, if it starts with a command's name."""
    name, *rest = command_words(line.text)
    name = fold_text(name).rstrip(".!")
    if name in commands.names and not line.words[0].quoted and not _fix_phrase(line):
        word_labels = ((line.words[0].text, tr("the command")),) * len(line.words)
        yield Reading(attempt(commands.read, [name, *rest]), word_labels)


def _with_whole_names(reading: Reading, names: MatchNames) -> Iterator[Reading]:
    """Yield a change of seats once for each way to complete its short names. Others pass as is."""
    request = reading.meaning
    values: Any = request.new if isinstance(request, FixRequest) else {}
    if isinstance(request, SeatsRequest):
        values = vars(request)
    if not values.get("players"):
        yield reading
        return
    typed = [name for name in map(read_name, split_table(values["players"], names.known)) if name]
    exact = [name for text in typed for name in with_whole_name(text, names.known)]
    others = [name for name in names.known if name not in exact]
    options = [
        [text]
        if with_whole_name(text, [*exact, *values.get("newcomer", ())])
        else candidates(text, others) or [text]
        for text in typed[:5]  # One too many is enough to be refused.
    ]
    for players in product(*options):
        word_labels = tuple(zip(typed, players, strict=False))
        if isinstance(request, FixRequest):
            yield Reading(replace(request, new=request.new | {"players": players}), word_labels)
        elif isinstance(request, SeatsRequest):
            yield Reading(replace(request, players=players), word_labels)


def _read_ending(
    text: str, commands: CommandReader
) -> DrawRequest | RedealRequest | FalseWinRequest | None:
    """Return the request if the text names a hand that nobody won, such as 流局, or else None."""
    found = attempt(commands.read, ["match", *command_words(text)])
    return found if isinstance(found, DrawRequest | RedealRequest | FalseWinRequest) else None


def _fix_phrase(line: SplitLine) -> Phrase | None:
    """Return the first phrase of `fix 6 ben 4 cai` or `fix hand 8 4`. `fix 6 --tai 4` has none."""
    if line.key(0) != "fix" or len(line.words) < 3:
        return None
    targets = [phrase for phrase in line.phrases[1] if "for_hand" in phrase.fields]
    if (number := place_number(line.key(1))) is not None:
        targets.append(Phrase(1, 2, {"number": number}, ""))
    for target in targets:
        if target.end < len(line.words) and not line.words[target.end].is_option:
            return Phrase(0, target.end, {"fix": True, **target.fields}, tr("the command"))
    return None


def _as_a_new_ending(line: SplitLine, commands: CommandReader) -> Reading | None:
    """Return the reading of a line like `fix hand 8 draw`, which replaces how a hand ended."""
    fix = _fix_phrase(line)
    if not fix or any(line.names_at(fix.end)):
        return None
    ending = _read_ending(line.text[line.words[fix.end].start :], commands)
    if not ending:
        return None
    try:
        return Reading(replace(ending, instead_of=entry_to_replace(fix.fields, line.names)))
    except MjcalcError as error:
        return Reading(error)


def entry_to_replace(fields: dict[str, Any], names: MatchNames) -> int:
    """Return the number of the entry that a whole line takes the place of."""
    if "number" in fields:
        return int(fields["number"])
    hand = len(names.endings) if fields["for_hand"] == "last" else fields["for_hand"]
    if not 1 <= hand <= len(names.endings):
        raise UsageError(
            tr("Hand {hand} has not ended, so it has no win or draw to fix.", hand=hand or 1)
        )
    return names.endings[hand - 1]


def _as_debt(line: SplitLine) -> Iterator[Reading]:
    """Yield the reading of a line like `ben paid ann 5` or `ben owes ann 5`."""
    for verb in range(1, len(line.words) - 1):
        if (name := BETWEEN_NAMES.get(line.key(verb))) is None:
            continue
        if line.names.matching(payer := line.text_between(0, verb)):
            end = max((end for end, _ in line.names_at(verb + 1)), default=verb + 2)
            rest = command_words(line.text[line.words[end - 1].end :])
            words = [payer, line.text_between(verb + 1, end), *rest]
            word_labels = ((line.text.strip(), tr("money between two players")),) * len(line.words)
            yield Reading(attempt(command_request, name, words), word_labels)
            return


def _first_phrases(line: SplitLine, *, is_command: bool = False) -> list[Parse]:
    """Return each first phrase. The clauses of a win may come in any order."""
    found = [Parse.of(phrase) for phrase in line.players_at(0)]
    is_taken = is_command or bool(found)  # Then `max` is the player, and `win` the command.
    found += [
        Parse.of(phrase)
        for phrase in line.phrases[0]
        if phrase.name or not (is_taken or "what" in phrase.fields)
    ]
    if fix := _fix_phrase(line):
        found += [
            Parse.of(fix).plus(
                phrase._replace(label=tr("{name} won or collected", name=phrase.label))
            )
            for phrase in line.players_at(fix.end)
        ]
        found.append(Parse.of(fix))
    return found


def _as_talk(line: SplitLine, *, is_command: bool) -> Iterator[Reading]:
    """Yield the line as a win, a payment or a fix. Words are tried as tiles only if needed."""
    first_phrases = _first_phrases(line, is_command=is_command)
    parses = keep_likeliest_roles(line, find_parses(line, first_phrases, with_tiles=False))
    if first_phrases and not parses:
        all_parses = find_parses(line, first_phrases, with_tiles=True)
        valid = [
            each for each in all_parses if not (each.has_excess_words or each.error_in_tiles(line))
        ]
        parses = keep_likeliest_roles(line, valid)
        if not parses and (all_parses := keep_likeliest_roles(line, all_parses)):
            yield Reading(refusals.spare_words_error(line, all_parses))
    for parse in parses:
        yield _reading_of(line, parse)
    yield from _with_no_player(line)


def _with_no_player(line: SplitLine) -> Iterator[Reading]:
    """Yield a payment with no name, such as `yao`, once for each player.

    So `an gang` need not be Ann's kong, unless a player is called exactly An.
    """
    if any(line.key(0) in fold_text(name).split() for name in line.names.seated):
        return
    for phrase in line.phrases[0]:
        if "what" in phrase.fields and phrase.end == len(line.words):
            for name in line.names.seated:
                fields = {**phrase.fields, "player": name}
                own = phrase._replace(fields=fields, label=f"{name}: {phrase.label}")
                yield _reading_of(line, Parse.of(own))


def _reading_of(line: SplitLine, parse: Parse) -> Reading:
    word_labels = [(word.text, tr("tiles")) for word in line.words]
    for phrase in parse.phrases:
        label = phrase.label
        if phrase.is_bare_name and (parse.spare or "fix" in parse.fields):
            label = tr("{name} shot", name=label)
        for at in range(phrase.start, phrase.end):
            word_labels[at] = line.text_between(phrase.start, phrase.end), label
    fields = dict(parse.fields)
    if parse.spare:
        fields["hand"] = " ".join(parse.tiles(line).split())
    return Reading(attempt(build_request, fields, line.names), tuple(word_labels))


def build_request(fields: dict[str, Any], names: MatchNames) -> Request:
    """Return the win, payment or fix that has these fields. Raises `UsageError` if none has."""
    if fields.get("what") == "flower_pair" and "shooter" in fields and "of" not in fields:
        fields["of"] = fields.pop("shooter")  # Nobody feeds a flower pair, so this is its owner.
    is_win = bool(fields.pop("won", False)) or not _SCORE_FIELDS.isdisjoint(fields)
    if fields.pop("fix", False):
        is_whole_win = fields.keys() & _SCORE_FIELDS and fields.keys() & {"shooter", "zimo"}
        if not ("player" in fields and (is_whole_win or "what" in fields)):
            _refuse_strays(fields.keys() & {"before", "instead_of", "explain"}, "fix")
            return fix_request(fields)
        if "number" not in fields and fields.get("what") not in (None, FALSE_WIN):
            raise UsageError(
                tr(
                    "A hand cannot end with a bite or a kong. To add one to a hand, leave out "
                    "fix, like: ann yao hand 3"
                )
            )
        fields["instead_of"] = entry_to_replace(fields, names)
        fields.pop("number", None)
    if "what" in fields:
        return _payment_request(fields, is_win=is_win)
    if not fields.keys() & _SCORE_FIELDS:
        raise refusals.incomplete_error(fields["player"], is_win=is_win or len(fields) > 1)
    _refuse_strays(fields.keys() & {"of", "from_deal", "remove"}, "win")
    return WinRequest(**fields)


def _payment_request(fields: dict[str, Any], *, is_win: bool) -> Request:
    what = fields["what"]
    if is_win:
        raise UsageError(
            tr(
                "That line has both a win and {what}. Give each its own line.",
                what=quote(say_payout_name(what)),
            )
        )
    if what == FALSE_WIN:
        del fields["what"]
        _refuse_strays(fields.keys() - {"player", *_PLACE_FIELDS}, what)
        return FalseWinRequest(**fields)
    _refuse_strays(fields.keys() - _COLLECT_FIELDS, what)
    return CollectRequest(**fields)


def _refuse_strays(strays: set[str], kind: str) -> None:
    """Raise `UsageError` if there are fields that this kind of entry cannot have."""
    if strays:
        stray, entry = quote(say_payout_name(min(strays))), quote(say_payout_name(kind))
        raise UsageError(
            tr("{stray} does not go with {entry}. Leave one of them out.", stray=stray, entry=entry)
        )
