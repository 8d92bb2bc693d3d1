"""Everything that each stretch of a line might mean."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mjcalc.common.errors import MjcalcError
from mjcalc.match.players import seated_candidates
from mjcalc.talk import vocabulary as v
from mjcalc.talk.splitting import words_of
from mjcalc.tiles.notation import read_hand

_MOST_WORDS = 6  # In a phrase that is not a name.


class Names(NamedTuple):
    seated: tuple[str, ...]
    known: tuple[str, ...]  # With those who have left.
    extras: tuple[str, ...] = ()  # The table's own patterns and side payments.

    def fitting(self, text: str) -> list[str]:
        """Those at the table come first, as they do for a command."""
        return _candidates(text, self.seated, self.known)


_candidates = lru_cache(maxsize=4096)(seated_candidates)


class Phrase(NamedTuple):
    """The words from `start` up to `end`, taken in one sense."""

    start: int
    end: int
    says: v.Says
    sense: str  # For asking which was meant.
    is_bare_name: bool = False


class Line:
    def __init__(self, text: str, names: Names) -> None:
        self.text, self.names, self.words = text, names, words_of(text)
        self.phrases = [list(self._phrases_at(at)) for at in range(len(self.words))]

    def stretch(self, start: int, end: int) -> str:
        first, last = self.words[start], self.words[end - 1]
        return first.text if first is last else self.text[first.start : last.end]

    def key(self, at: int) -> str:
        word = self.words[at] if at < len(self.words) else None
        return v.key_of(word.text) if word and not word.quoted else ""

    def names_at(self, start: int) -> Iterator[tuple[int, str]]:
        """Each player whom the words from here could name, and where those words end."""
        for end in range(start + 1, len(self.words) + 1):
            found = self.names.fitting(self.stretch(start, end))
            if not found:
                return
            yield from ((end, name) for name in found)

    def is_tiles(self, start: int, end: int) -> bool:
        return not self.words[start].quoted and _is_tiles(self.stretch(start, end))

    def _phrases_at(self, start: int) -> Iterator[Phrase]:
        count = len(self.words)
        for end, name in self.names_at(start):
            yield Phrase(start, end, {"shooter": name}, name, is_bare_name=True)
            for last in range(end + 1, min(end + 2, count) + 1):
                role = v.AFTER_A_NAME.get(v.key_of(self.stretch(end, last)))
                # Anywhere else, bao belongs to the name after it.
                if role == "shooter" or (role and last == count):
                    yield Phrase(start, last, {role: name}, name)
        for end in range(start + 1, min(start + _MOST_WORDS, count) + 1):
            if not any(map(str.isalnum, self.key(end - 1))):
                return
            text = self.stretch(start, end)
            if meaning := v.meaning_of(text):
                yield Phrase(start, end, *meaning)
            for extra in self.names.extras:
                if v.key_of(extra) == v.key_of(text):
                    yield Phrase(start, end, {"extra": extra}, "an extra")
            if end < count and end - start <= 2:
                yield from self._led_by(v.key_of(text), start, end)

    def _led_by(self, key: str, start: int, at: int) -> Iterator[Phrase]:
        """A word such as `from`, with what it needs after it."""
        if role := v.BEFORE_A_NAME.get(key):
            for end, name in self.names_at(at):
                yield Phrase(start, end, {role: name}, name)
        elif role := v.BEFORE_A_NUMBER.get(key):
            value = self.key(at)
            if number := v.tai_in(value) if role == "tai" else entry_number(value):
                yield Phrase(start, at + 1, {role: number}, role.replace("_", " "))
        elif key == v.EXTRA:
            yield Phrase(start, at + 1, {"extra": self.words[at].text}, "an extra")


def entry_number(key: str) -> int | None:
    return int(key) if key.isascii() and key.isdigit() else None


@lru_cache(maxsize=4096)
def _is_tiles(text: str) -> bool:
    try:
        read_hand(text)
    except MjcalcError:
        return False
    return True
