"""Finding the word that stops a sentence from being read, and a line that would work."""

from itertools import takewhile

from mjcalc.common.errors import MjcalcError, TextSpan, UsageError
from mjcalc.common.language import N_, tr
from mjcalc.common.text import fold_text, join_sentences, quote
from mjcalc.match.requests import Request
from mjcalc.talk.chat import blank_out
from mjcalc.talk.refusals import nearest_word
from mjcalc.talk.sentences.entries import entry_readings
from mjcalc.talk.sentences.word_lookup import Sentence, known_words
from mjcalc.talk.vocabulary import meaning_of

_IN_THE_SHORT_FORM = ("name", "number", "amount", "from", "comma", "tai_word", "and", "swap")
_NO_SENTENCE = N_(
    "Cannot tell who did what. Give one entry to a line, like: ben 3 cai, ann gang or ben paid "
    "ann 5"
)
_SHORTEST_MISSPELLING = 3


def unknown_player(sentence: Sentence) -> tuple[str, list[str]] | None:
    """Return the words that stand where a player would, and the players whom they could be."""
    at = sentence.first_unknown()
    if at is None or not sentence.could_be_in_a_name(at):
        return None
    before = list(takewhile(sentence.could_be_in_a_name, reversed(range(at))))
    start, end = at - len(before), sentence.end_of_unknown(at)
    is_last = end == len(sentence.words)
    if is_last and not any(term.kind in ("from", "by") for term in sentence.terms[start - 1]):
        return None  # It is more likely to be a remark than a shooter.
    follows_a_name = any(t.kind == "name" and t.end == start for ts in sentence.terms for t in ts)
    if follows_a_name or (end == start + 1 and _respelt(sentence, at)):
        return None
    name = sentence.text_between(start, end)
    for reading in entry_readings(Sentence(sentence.text, sentence.names, range(start, end))):
        named = vars(reading.meaning).values()
        if isinstance(reading.meaning, Request) and name in named:
            return name, [player for player in sentence.names.seated if player not in named]
    return None


def _respelt(sentence: Sentence, at: int) -> str | None:
    """Return the name or the known word that this one is probably a slip for, or None."""
    word, names = sentence.keys[at], sentence.names
    if len(word) < _SHORTEST_MISSPELLING or not word.isascii():
        return None
    parts = [part for name in names.seated for part in fold_text(name).split()]
    return nearest_word(word, parts, 0.65) or nearest_word(word, known_words(word[0]), 0.8)


def best_refusal(sentence: Sentence, errors: list[MjcalcError]) -> MjcalcError:
    """Return the error that points at the word which is really the trouble.

    `errors` has the refusal of the line's short form, and then that of each later try.
    """
    first, at = errors[0], sentence.first_unknown("never_skipped", "not", "no", "question")
    if at is not None and not (
        sentence.could_be_in_a_name(at) and sentence.first_unknown() == at + 1
    ):
        end = max(term.end for term in sentence.terms[at])
        message = tr(
            "{words} could change the money, so it is not skipped. Say only what happened, like: "
            "ben 3 cai",
            words=quote(sentence.text_between(at, end)),
        )
        return UsageError(message, _place(sentence, at, end))
    if (at := sentence.first_unknown()) is None:
        is_everyday = not errors[1:] and first.place and _has_everyday_word(sentence)
        return UsageError(tr(_NO_SENTENCE)) if is_everyday else errors[-1]
    end = sentence.end_of_unknown(at)
    place = _place(sentence, at, end)
    if not first.place or first.place.start < place.start:
        if not (first.place or sentence.terms[0][0].kind == "name") or errors[1:]:
            return errors[-1]
        first = UsageError(
            tr("Cannot read {words} here.", words=quote(sentence.text_between(at, end))), place
        )
    if nearest := _nearest_line(sentence, at, place):
        first.headline = join_sentences(first.headline, tr("This would work: {line}", line=nearest))
    return first


def _has_everyday_word(sentence: Sentence) -> bool:
    """Return whether it has a word that the short form would wrongly blame, such as `lah`."""
    return any(
        terms[0].kind not in _IN_THE_SHORT_FORM and not meaning_of(key)
        for key, terms in zip(sentence.keys, sentence.terms, strict=True)
    )


def _nearest_line(sentence: Sentence, at: int, place: TextSpan) -> str | None:
    """Return the line with these words respelt or left out, if it can then be read."""
    text, words = sentence.text, sentence.text[place.start : place.end]
    attempts = [blank_out(text, place.start, place.end)] if words.replace(" ", "").isalpha() else []
    if " " not in words and (respelt := _respelt(sentence, at)):
        attempts.insert(0, text[: place.start] + respelt + text[place.end :])
    for other in attempts:
        readings = entry_readings(Sentence(other, sentence.names))
        if any(isinstance(each.meaning, Request) for each in readings):
            return " ".join(other.split())
    return None


def _place(sentence: Sentence, start: int, end: int) -> TextSpan:
    return TextSpan(sentence.text, sentence.words[start].start, sentence.words[end - 1].end)
