"""Choosing among a line's readings by trying each on the match, and asking when that fails."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain, takewhile
from typing import Any, NamedTuple, TypeAlias

from mjcalc.api.match import Match
from mjcalc.api.sync import hand_begun_in
from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.language import N_, tr
from mjcalc.common.text import comma_list, fold_text, quote, slug
from mjcalc.match.editing import request_for
from mjcalc.match.players import candidates
from mjcalc.match.requests import (
    AliasRequest,
    CollectRequest,
    FixRequest,
    PlacedRequest,
    Request,
    UndoRequest,
    WinRequest,
)
from mjcalc.results.match import EntryResult, HandEndedError, Status, UnconfirmedError
from mjcalc.scoring.win import extra_names
from mjcalc.storage.files import NOT_UNICODE
from mjcalc.talk import reading
from mjcalc.talk.chat import without_decoration
from mjcalc.talk.line import MatchNames, after_hash_number, spoken_part
from mjcalc.talk.preview_warnings import warnings_about
from mjcalc.talk.reading import CommandReader, Meaning, OtherCommand, Reading
from mjcalc.talk.sentences.reading import sentence_of, sentence_readings
from mjcalc.talk.sentences.refusals import best_refusal, unknown_player
from mjcalc.talk.vocabulary import BEFORE_A_NAME, COMPLETION_WORDS, key_of, meaning_of
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import read_hand

# For each missing parameter: the question to ask, and advice for notes, which cannot be asked.
_QUESTIONS = {
    "zimo": (N_("Who shot?"), N_("Add the shooter, or zm.")),
    "hand": (N_("Which tile won?"), N_("Put a + before it.")),
    "yes": (N_("This changes later hands. What should happen to them?"), ""),
}
# The parameters that one answer can supply. A list is not one, as an answer would replace it all.
_ASKABLE = {*_QUESTIONS, "player", "shooter", "bao", "of", "payer", "payee", "dealer", "old"}
_CONFIRMATIONS = {"yes": [True], "keep_deal": [True]}
_LABELS = {
    "zimo": N_("Zi Mo"),
    "yes": N_("Work them out again"),
    "keep_deal": N_("Keep them as they were played"),
}
_MOST_READINGS = 64
_ENTRY_NUMBERS = ("number", "instead_of", "before")
_ROLES = {
    "player": N_("{name} won"),
    "shooter": N_("{name} shot"),
    "bao": N_("{name} pays for everyone"),
}


class ReadyRequest(NamedTuple):
    """A request that can be applied, and its preview."""

    request: Request
    preview: EntryResult
    warnings: tuple[str, ...] = ()  # What else the line might have meant, and how to say that.


class ClarificationChoice(NamedTuple):
    """One answer that the table can pick."""

    label: str
    readings: tuple[Reading, ...]  # The readings that remain if this is chosen.
    preview: EntryResult | None = None  # None if another question would follow.


class Clarification(NamedTuple):
    """A question that the table must answer before a line can be recorded."""

    question: str
    choices: tuple[ClarificationChoice, ...]
    advice: str  # How to put the answer in the line, for notes that cannot be asked.
    needs: Mapping[str, Sequence[object]] = {}
    correction: EntryResult | None = None  # The preview, if the question is about later hands.
    unknown_name_error: MjcalcError | None = None  # What notes get in place of an alias offer.

    @property
    def keeps_line(self) -> bool:
        """Whether the answer only records an alias, and the line is then read again."""
        return self.unknown_name_error is not None

    @property
    def is_numbered(self) -> bool:
        """Whether the choices get numbers. Beside a tile or a player called 5, they mislead."""
        return "hand" not in self.needs and not any(c.label.isdigit() for c in self.choices)

    def choice(self, answer: str) -> ClarificationChoice | None:
        """Return the choice that has this number or name, or None unless exactly one does."""
        numbers = {str(number): choice for number, choice in enumerate(self.choices, 1)}
        if self.is_numbered and key_of(answer) in numbers:
            return numbers[key_of(answer)]
        labels = {choice.label: choice for choice in self.choices}
        meaning = meaning_of(answer)
        found = candidates(answer.strip().removeprefix("+"), labels) or (
            candidates(meaning[1], labels) if meaning else []
        )
        return labels[found[0]] if len(found) == 1 else None


ParsedLine: TypeAlias = ReadyRequest | Clarification | OtherCommand
_Outcome: TypeAlias = ReadyRequest | OtherCommand | MjcalcError


def _names_in_hand(status: Status, hand: int) -> MatchNames:
    state = status.state
    position = state.position if hand == status.hand else state.position_in(hand)
    endings = [step for step in state.standing if step.entry.ends_hand]
    latest = state.standing[-1] if state.standing else None
    return MatchNames(
        position.seated,
        tuple(status.balances),
        tuple(extra_names(position.rules)),
        tuple(step.number for step in endings),
        tuple(status.aliases.items()),
        latest.number if latest else None,
        getattr(latest.entry, "player", None) if latest else None,
        getattr(latest.entry, "what", latest.entry.kind) if latest else "",
        getattr(endings[-1].entry, "player", None) if endings else None,
        position.rules.max_tai,
    )


def parse_line(
    line: str, match: Match, commands: CommandReader, status_at_start: Status | None = None
) -> ParsedLine | None:
    """Return what the line means, or None if it is blank or a comment. Nothing is recorded.

    `status_at_start` is the match as it stood when the line was begun. The line stays in that hand.
    """
    match = match.copy()
    status = match.status()
    if numbered := after_hash_number(line, status.balances):
        with suppress(MjcalcError):  # What doesn't read as an entry is a comment.
            parsed = parse_line(numbered, match, commands, status_at_start)
            return None if isinstance(parsed, OtherCommand) else parsed
        return None
    hand = hand_begun_in(status, status_at_start) if status_at_start else status.hand
    names = _names_in_hand(status, hand or status.hand)

    def choose(found: list[Reading]) -> ParsedLine:
        if (start := status_at_start) and start.state is not status.state:
            found = [r._replace(meaning=_pin_to_hand(r.meaning, start, status)) for r in found]
        return disambiguate(found, match)

    try:
        parsed = _first_that_works(line, names, commands, choose)
    except MjcalcError as error:
        if error.place and not _is_part_of(error.place.text, line):
            error.place = None  # It points into a rewritten part of the line.
        if "\ufffd" in line:
            raise UsageError(
                tr("Cannot read this line: {reason}", reason=tr(NOT_UNICODE))
            ) from None
        raise
    if isinstance(parsed, ReadyRequest):
        return parsed._replace(warnings=tuple(warnings_about(line, parsed.preview, names)))
    return parsed


def _is_part_of(text: str, line: str) -> bool:
    """Return whether the text is the start of the line, with some of it blanked out."""
    pairs = zip(text.rstrip(), line.ljust(len(text)), strict=False)
    return all(char in (" ", own) for char, own in pairs)


def _first_that_works(
    line: str,
    names: MatchNames,
    commands: CommandReader,
    choose: Callable[[list[Reading]], ParsedLine],
) -> ParsedLine | None:
    """Return what the line means in its short form, or else when it is read more freely."""
    if not (short := reading.find_readings(line, names, commands)):
        return None
    refusals: list[tuple[bool, MjcalcError]] = []  # Whether each came from the match itself.
    tries = sentence_readings(line, names, commands)
    is_sentence = _has_stray_words(short[0].meaning, names)
    for found in chain(tries, [short]) if is_sentence else chain([short], tries):
        try:
            if found:
                return choose(found)
        except MjcalcError as error:
            refusals.append((any(isinstance(each.meaning, Request) for each in found), error))
    if understood := [error for is_understood, error in refusals if is_understood]:
        raise understood[0]
    return _unread_line(line, names, [error for _, error in refusals])


def _has_stray_words(meaning: Meaning, names: MatchNames) -> bool:
    """Return whether it only starts like a command, as `settle up` and `score` do."""
    if not isinstance(meaning, OtherCommand):
        return False
    match meaning.words:
        case ("match", "settle", player):
            return not names.matching(player)
        case ("match", "settle" | "status" | "end", _, *_) | ("score", *_):
            return True
    return False


def _unread_line(line: str, names: MatchNames, errors: list[MjcalcError]) -> Clarification:
    """Return an offer to remember an unknown name, or else raise the most useful error."""
    text = without_decoration(spoken_part(line, names.known), names.known)
    if not (sentence := sentence_of(text, names)):
        raise errors[0]
    if unknown := unknown_player(sentence):
        name, players = unknown
        choices = (
            ClarificationChoice(player, (Reading(AliasRequest(player=player, name=name)),))
            for player in players
        )
        question = tr(
            "{name} is not a player. Whom shall I remember by that name?", name=quote(name)
        )
        refusal = UsageError(
            tr(
                "{name} is not a player. Use a player's own name, or add a line before this one, "
                "like: {alias} = {player}",
                name=quote(name),
                alias=name,
                player=players[0],
            ),
            parameter=errors[0].parameter,
        )
        return Clarification(question, tuple(choices), "", unknown_name_error=refusal)
    raise best_refusal(sentence, errors)


def _pin_to_hand(meaning: Meaning, before: Status, now: Status) -> Meaning:
    """Return the meaning with the hand, or the entry to undo, that it had when it was begun."""
    if meaning == UndoRequest():
        undone = _try_meaning(meaning, Match(before.state))
        was = undone.preview.was if isinstance(undone, ReadyRequest) else None
        return (
            UndoRequest(number=was.number) if was else UsageError(tr("There is nothing to undo."))
        )
    hand = hand_begun_in(now, before)
    if hand == now.hand or not isinstance(meaning, OtherCommand | PlacedRequest | FixRequest):
        return meaning
    names_an_entry = any(getattr(meaning, name, None) for name in _ENTRY_NUMBERS)
    if isinstance(meaning.for_hand, int) or (names_an_entry and not meaning.for_hand):
        return meaning
    if hand is None:
        gone = tr(
            "Entries were taken back after you began this line, and hand {hand} is now being "
            "played. Clear the line, and type it again if it is still right.",
            hand=now.hand,
        )
        return meaning if isinstance(meaning, OtherCommand) else UsageError(gone)
    if isinstance(meaning, WinRequest) and meaning.same_tile and not meaning.for_hand:
        return replace(meaning, for_hand=hand - 1) if hand > 1 else meaning
    hand -= meaning.for_hand == "last"
    if isinstance(meaning, OtherCommand):
        return meaning._replace(for_hand=hand)
    return replace(meaning, for_hand=hand)


def disambiguate(readings: Sequence[Reading], match: Match) -> ParsedLine:
    """Return the one possible reading, or a question. If none is possible, raise an error."""
    distinct: list[Reading] = []
    for each in readings:
        if all(each.meaning != other.meaning for other in distinct):
            distinct.append(each)
        if len(distinct) > _MOST_READINGS:
            raise UsageError(tr("That line can be read in too many ways. Type more of each name."))
    tried = [(each, _try_meaning(each.meaning, match)) for each in distinct]
    possible = [(each, outcome) for each, outcome in tried if _is_possible(outcome)]
    if len(possible) > 1:
        return _ask_about_roles(possible) or _ask_about_word(possible)
    only, outcome = (possible or tried)[0]
    if not isinstance(outcome, MjcalcError):
        return outcome
    if not (possible and isinstance(only.meaning, Request)):
        raise outcome
    return _ask_for_missing(only.meaning, outcome, match)


def _try_meaning(meaning: Meaning, match: Match) -> _Outcome:
    """Return a request with its preview, or the error that the match gives for it."""
    if not isinstance(meaning, Request):
        return meaning
    try:
        preview = match.preview(meaning)
    except MjcalcError as error:
        return error
    if preview.later and not meaning.yes:
        return UnconfirmedError(preview)
    return ReadyRequest(meaning, preview)


def _is_possible(outcome: _Outcome) -> bool:
    """Return whether the outcome is good, or lacks only something that can be asked."""
    return not isinstance(outcome, MjcalcError) or bool(
        outcome.needs and outcome.needs.keys() <= _ASKABLE
    )


def _ask_about_roles(possible: list[tuple[Reading, _Outcome]]) -> Clarification | None:
    """Return a question if the readings give the same players different parts."""
    requests = [each.meaning for each, _ in possible]
    if not all(isinstance(request, WinRequest | CollectRequest) for request in requests):
        return None
    roles = [
        {role: name for role in _ROLES if (name := getattr(request, role))} for request in requests
    ]
    if any(set(cast.values()) != set(roles[0].values()) for cast in roles):
        return None
    words = _ROLES | (
        {} if isinstance(requests[0], WinRequest) else {"player": N_("{name} collects")}
    )
    labels = [comma_list(tr(words[role], name=name) for role, name in c.items()) for c in roles]
    if len(set(labels)) < len(labels):
        return None
    choices = (
        ClarificationChoice(label, (each,), _preview(outcome))
        for label, (each, outcome) in zip(labels, possible, strict=True)
    )
    advice = tr("Put a comma after each player's part, like: ann bao, ben zimo 5")
    return Clarification(
        tr("That can be read in more than one way. Which is it?"), tuple(choices), advice
    )


def _preview(outcome: _Outcome) -> EntryResult | None:
    return outcome.preview if isinstance(outcome, ReadyRequest) else None


def _ask_about_word(possible: list[tuple[Reading, _Outcome]]) -> Clarification:
    """Return a question about the first word that the readings take differently."""
    columns = list(zip(*(each.word_labels for each, _ in possible), strict=True))
    word_labels = next(
        (column for column in columns if len({label for _, label in column}) > 1),
        [("that", _say_outcome(each, outcome)) for each, outcome in possible],
    )
    groups: dict[str, list[tuple[Reading, _Outcome]]] = {}
    for (_, label), pair in zip(word_labels, possible, strict=True):
        groups.setdefault(label, []).append(pair)
    choices = (
        ClarificationChoice(
            label, tuple(each for each, _ in group), None if group[1:] else _preview(group[0][1])
        )
        for label, group in groups.items()
    )
    words = max((words for words, _ in word_labels), key=len)
    advice = tr('Type more of a name, or put it in "quotes".')
    return Clarification(
        tr("Which is meant by {words}?", words=quote(words)), tuple(choices), advice
    )


def _say_outcome(reading: Reading, outcome: _Outcome) -> str:
    """Return the entry that a reading would make, or else the values that it has so far."""
    if (preview := _preview(outcome)) and preview.entry:
        return preview.entry.text
    values = vars(reading.meaning).items() if isinstance(reading.meaning, Request) else ()
    return ", ".join(f"{name} {value}" for name, value in values if value) or str(reading.meaning)


def _ask_for_missing(
    request: Request, error: MjcalcError, match: Match
) -> Clarification | ReadyRequest:
    """Return a question for the parameter that the error needs, with each possible answer."""
    correction = error.preview if isinstance(error, UnconfirmedError) else None
    attempts = {
        _label(name, value): _with_value(request, name, value)
        for name, values in (_CONFIRMATIONS if correction else error.needs).items()
        for value in _in_standings_order(values, match)
    }
    tried = {label: _try_meaning(attempt, match) for label, attempt in attempts.items()}
    outcomes = {label: outcome for label, outcome in tried.items() if _is_possible(outcome)}
    if not outcomes:
        raise next(outcome for outcome in tried.values() if isinstance(outcome, MjcalcError))
    losing = [o for o in outcomes.values() if isinstance(o, ReadyRequest) and _is_no_win(o.preview)]
    if len(losing) == len(outcomes):  # No answer would change that, so nothing is asked.
        return losing[0]
    choices = (
        ClarificationChoice(label, (Reading(attempts[label]),), _preview(outcome))
        for label, outcome in outcomes.items()
    )
    known = (map(tr, words) for name, words in _QUESTIONS.items() if name in error.needs)
    question, advice = next(known, (error.headline, ""))
    return Clarification(question, tuple(choices), advice, error.needs, correction)


def _in_standings_order(values: Sequence[object], match: Match) -> Sequence[object]:
    """Return players in the order of the standings, so that each keeps one number all evening."""
    players = [name for name in match.status().balances if name in values]
    return players if len(players) == len(values) else values


def _is_no_win(recorded: EntryResult) -> bool:
    return bool(recorded.score and not recorded.win)


def _label(parameter: str, value: object) -> str:
    if parameter == "hand" and (tile := read_hand(str(value)).winning):
        return tile.name
    return tr(_LABELS[parameter]) if parameter in _LABELS else str(value)


def _with_value(request: Request, parameter: str, value: object) -> Request:
    change: Any = {parameter: value}
    if isinstance(request, FixRequest) and parameter not in _CONFIRMATIONS:
        return replace(request, new=request.new | change)
    return replace(request, **change)


def tiles_so_far(line: str, match: Match) -> Hand | None:
    """Return the tiles of a win that is still being typed."""
    status = match.status()
    return reading.tiles_so_far(line, _names_in_hand(status, status.hand))


def completions(line: str, match: Match, commands: CommandReader) -> list[str]:
    """Return what the last word of the line could be the start of."""
    status = match.status()
    names = _names_in_hand(status, status.hand)
    *earlier, start = line.split(" ")
    earlier = list(filter(None, earlier))
    players = candidates(start, names.seated) if start else list(names.seated)
    if not earlier:
        others = list(commands.names)
    elif key_of(earlier[-1]) in BEFORE_A_NAME or fold_text(earlier[0]) in commands.names:
        others = []
    else:
        others = [*COMPLETION_WORDS, *map(slug, names.extras)]
    # A command needs a name to be one word, and table talk accepts the quotes too.
    quoted = [f'"{name}"' if " " in name else name for name in players]
    return [*quoted, *(word for word in others if word.startswith(fold_text(start)))]


def hand_of_line(outcome: ParsedLine | MjcalcError | None) -> object:
    """Return the hand that a parsed or refused line is tied to, or None if it is tied to none."""
    if isinstance(outcome, HandEndedError):
        return outcome.ended_by.hand
    meaning = outcome.request if isinstance(outcome, ReadyRequest) else outcome
    return meaning.for_hand if isinstance(meaning, PlacedRequest | OtherCommand) else None


def repeated_entries(status: Status, count_before: int) -> range:
    """Return the numbers of the earlier entries that those after `count_before` repeat.

    Notes that are run twice repeat the match from its start, or else its last entries. One entry
    alone may be chance, unless it is the whole match.
    """
    requests = [(entry.kind, request_for(entry)) for entry in status.state.sheet.entries]
    old, new = requests[:count_before], requests[count_before:]
    count = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(old, new, strict=False))))
    if count >= min(2, len(old), len(new)):
        return range(1, count + 1)
    is_the_end = len(new) > 1 and old[-len(new) :] == new
    return range(count_before - len(new) + 1, count_before + 1) if is_the_end else range(0)
