"""Taking the note and the decoration off a line, and reading the rest as a question or an entry."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.language import tr
from mjcalc.match.players import with_whole_name
from mjcalc.match.requests import FixRequest, Request
from mjcalc.talk.chat import without_decoration
from mjcalc.talk.line import MatchNames, split_words, spoken_part
from mjcalc.talk.reading import CommandReader, Reading, attempt, find_readings
from mjcalc.talk.sentences.entries import entry_readings
from mjcalc.talk.sentences.questions import question_command
from mjcalc.talk.sentences.word_lookup import Sentence, is_particle

_NOTE = re.compile(
    r"(?:^|[\s,，])(?:--note[ =]|note\s*[:： ](?!down)|备注[:：]?|備註[:：]?)\s*(.+)", re.I
)
_TILES = re.compile(
    r"[0-9]{2}(?:[mpsz](?![a-z])|\s?[万萬筒索条條])|[\U0001f000-\U0001f02b]|(?:^|\s)--\w", re.I
)
_MOST_WORDS = 40


def sentence_readings(
    line: str, names: MatchNames, commands: CommandReader
) -> Iterator[list[Reading]]:
    """Yield the readings of each freer way to take the line, the most literal first."""
    text = spoken_part(line, names.known)
    note = _NOTE.search(text)
    text = text[: note.start()] if note else text
    plain = spoken_part(without_decoration(text, names.known), names.known)
    said = note[1].strip().strip("\"“”'‘’") if note else ""
    if note or plain != text:
        yield _with_note(find_readings(plain, names, commands), said)
    if _TILES.search(plain):  # Tiles and options are only in the short form.
        with_nicknames = names._replace(uses_nicknames=True)
        bare = _without_last_particles(plain, names)
        if bare != plain or any(names.nicknamed(word) for word in plain.split()):
            yield _with_note(find_readings(bare, with_nicknames, commands), said)
    elif sentence := sentence_of(plain, names):
        yield _with_note(_question(sentence, commands) or entry_readings(sentence), said)


def sentence_of(text: str, names: MatchNames) -> Sentence | None:
    """Return the text as an everyday sentence, or None if it has tiles or is too long to be one."""
    if len(split_words(text)) > _MOST_WORDS or _TILES.search(text):
        return None
    sentence = Sentence(text, names)
    return sentence if 0 < len(sentence.words) <= _MOST_WORDS else None


def _question(sentence: Sentence, commands: CommandReader) -> list[Reading]:
    words = question_command(sentence)
    return [Reading(attempt(commands.read, words))] if words else []


def _without_last_particles(text: str, names: MatchNames) -> str:
    def is_skipped(word: str) -> bool:
        return len(word) > 1 and is_particle(word) and not with_whole_name(word, names.known)

    last = list(takewhile(lambda word: is_skipped(word.text), reversed(split_words(text))))
    return text[: last[-1].start] if last else text


def _with_note(readings: list[Reading], note: str) -> list[Reading]:
    def noted(meaning: object) -> Request | MjcalcError:
        if isinstance(meaning, FixRequest):
            return replace(meaning, new=meaning.new | {"note": note})
        if isinstance(meaning, Request):
            return replace(meaning, note=note)
        return (
            meaning
            if isinstance(meaning, MjcalcError)
            else UsageError(tr("Only an entry has a note."))
        )

    return [each._replace(meaning=noted(each.meaning)) for each in readings] if note else readings
