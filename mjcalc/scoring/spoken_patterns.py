"""Read pattern names as players say them, such as `ban se, pong pong, 2 animals`."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mjcalc.common.errors import TextSpan, UsageError
from mjcalc.common.language import tr
from mjcalc.common.names import NUMBER_WORDS, by_plain_name, plain_name
from mjcalc.common.text import fold_text, join_sentences, nearest, quote, suggest_word
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.scoring.patterns import PATTERNS, pattern_name
from mjcalc.scoring.win import extra_names

# In a list of what a hand scored, players name the tile and mean its pattern.
_TILE_WORDS = {
    "seat_flower": ("flower", "season", "花", "my flower"),
    "eight_flowers": ("8 flowers",),
    "animal": ("cat", "rat", "mouse", "rooster", "centipede"),
    "dragon_pong": ("dragon", "red dragon", "green dragon", "white dragon", "hong zhong", "fa cai"),
}
_MOST_CHARACTERS = 1000
_MOST_WORDS_IN_A_NAME = 8
_SEPARATOR = re.compile(r"[,;+&/，、；]")
_WORD = re.compile(r"[\u3400-\u9fff]|[^\s\u3400-\u9fff,;+&/，、；]+")  # Chinese has no spaces.
_JOINING_WORDS = ("and", "with", "plus", "a")


class PatternWords(NamedTuple):
    """A pattern that `words[start:end]` name, and how many times the hand has it."""

    id: str  # Or the name of one of the table's own patterns or side payments.
    times: int
    start: int
    end: int


@lru_cache(maxsize=16)
def _ids_by_name(own: tuple[str, ...]) -> dict[str, str]:
    names = {id_: (*row.names, *_TILE_WORDS.get(id_, ())) for id_, row in PATTERNS.items()}
    return by_plain_name(names) | {plain_name(name): name for name in own if plain_name(name)}


def _count_in(word: str) -> int:
    """Return the number in a word such as `2`, `2x`, `x2` or `two`, or else 0."""
    digits = NUMBER_WORDS.get(plain_name(word)) or fold_text(word).strip("x×*")
    return int(digits) if re.fullmatch("[0-9]{1,2}", digits) else 0


def _patterns_at(words: Sequence[str], start: int, ids: dict[str, str]) -> Iterator[PatternWords]:
    """Yield each pattern whose name, or whose count, could start at this word."""
    count = _count_in(words[start])
    for first, times in [(start, 1), *([(start + 1, count)] if count else [])]:
        for end in range(min(first + _MOST_WORDS_IN_A_NAME, len(words)), first, -1):
            name = plain_name(" ".join(words[first:end]))
            if found := ids.get(name) or ids.get(name.removesuffix("s")):
                after = words[end] if end < len(words) and first == start else ""
                if after.startswith(("x", "X", "×", "*")) and _count_in(after):
                    yield PatternWords(found, _count_in(after), start, end + 1)
                yield PatternWords(found, times, start, end)


def find_patterns(words: Sequence[str], rules: HouseRules = USUAL) -> list[PatternWords]:
    """Return the patterns among these words, read so that the fewest words are left over."""
    ids = _ids_by_name(tuple(extra_names(rules)))
    best: dict[int, list[PatternWords]] = {len(words): []}  # For the words from each place on.
    for start in reversed(range(len(words))):
        readings = [[found, *best[found.end]] for found in _patterns_at(words, start, ids)]
        best[start] = max([*readings, best[start + 1]], key=_words_used)
    return best[0]


def _words_used(reading: list[PatternWords]) -> int:
    return sum(found.end - found.start for found in reading)


def read_patterns(given: object, rules: HouseRules) -> tuple[str, ...]:
    """Return an id for each time that a text, or a list of texts, names a pattern."""
    texts = [given] if isinstance(given, str) else given
    if not (isinstance(texts, list | tuple) and all(isinstance(text, str) for text in texts)):
        raise UsageError(
            tr('Patterns must be names, like "ban se, 2 animals".'), parameter="patterns"
        )
    if sum(map(len, texts)) > _MOST_CHARACTERS:
        message = tr(
            "The patterns can have at most {most_characters} characters.",
            most_characters=f"{_MOST_CHARACTERS:,}",
        )
        raise UsageError(message, parameter="patterns")
    own = extra_names(rules)
    ids = [id_ for text in texts for id_ in ([text] if text in own else _ids_in(text, rules))]
    if not ids:
        raise UsageError(tr('Name at least one pattern, like "ban se".'), parameter="patterns")
    return tuple(ids)


def _ids_in(text: str, rules: HouseRules) -> Iterator[str]:
    ends = [*(mark.start() for mark in _SEPARATOR.finditer(text)), len(text)]
    for start, end in zip([0, *ends], ends, strict=False):
        words = list(_WORD.finditer(text, start, end))
        found = find_patterns([word[0] for word in words], rules)
        used = {at for each in found for at in range(each.start, each.end)}
        left = [word for at, word in enumerate(words) if at not in used]
        if left := [word for word in left if word[0].lower() not in _JOINING_WORDS]:
            raise _unknown_pattern(TextSpan(text, left[0].start(), left[-1].end()), rules)
        yield from (each.id for each in found for _ in range(each.times))


def _unknown_pattern(place: TextSpan, rules: HouseRules) -> UsageError:
    words, ids = place.text[place.start : place.end], _ids_by_name(tuple(extra_names(rules)))
    if words[0].isdigit() and plain_name(words).lstrip("0123456789") in ("", "tai"):
        advice = tr(
            'A count goes before its pattern, like "2 animals". Give any total tai separately.'
        )
    elif plain_name(words).endswith(("wind", "winds", "feng")):
        advice = tr("Say whether it is the seat wind, the round wind or both.")
    elif near := nearest(plain_name(words), ids, 0.8):
        advice = suggest_word(pattern_name(ids[near]))
    else:
        advice = tr('Name what earned the tai, like "ban se, pong pong, 2 animals".')
    return UsageError(
        join_sentences(tr("{words} is not a pattern.", words=quote(words)), advice),
        place,
        parameter="patterns",
    )


def say_patterns(ids: Iterable[str]) -> list[str]:
    """Return each pattern's name once, with its count if it repeats, as in `Animal x2`."""
    listed = list(ids)
    counts = {pattern_name(id_): listed.count(id_) for id_ in listed}
    return [name if times == 1 else f"{name} x{times}" for name, times in counts.items()]
