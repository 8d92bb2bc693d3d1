"""Every way to put a line's phrases together. Words that are left over may be tiles."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.talk.phrases import Line, Phrase
from mjcalc.talk.vocabulary import NO_TAI, Says, meaning_of
from mjcalc.tiles.notation import read_hand

_FULL_HAND = 14
_MOST_STEPS = 3_000
_ALSO_TILES = {"tai", "what"}  # As in `3 wan` and `kong 1m`.


class Parse(NamedTuple):
    phrases: tuple[Phrase, ...]
    says: Says
    left: tuple[int, ...] = ()  # The words that no phrase took.

    @classmethod
    def of(cls, phrase: Phrase) -> "Parse":
        return cls((phrase,), phrase.says)

    @property
    def has_both(self) -> bool:
        """Words left over, though it already says what was won."""
        return bool(self.left) and not _ALSO_TILES.isdisjoint(self.says)

    def plus(self, phrase: Phrase) -> "Parse":
        says = {**self.says, **phrase.says}
        if "extra" in phrase.says:  # The one thing that may be said several times.
            claims = (each.says.get("extra") for each in (*self.phrases, phrase))
            says["extra"] = tuple(claim for claim in claims if claim is not None)
        return Parse((*self.phrases, phrase), says, self.left)

    def tiles(self, line: Line) -> str:
        """What is left, with blanks for the rest, so that a fault in it keeps its place."""
        text = ""
        for _, run in groupby(enumerate(self.left), lambda pair: pair[1] - pair[0]):
            words = [line.words[at] for _, at in run]
            text = text.ljust(words[0].start) + line.text[words[0].start : words[-1].end]
        return text

    def has_whole_hand(self, line: Line) -> bool:
        return not self.fault_in_tiles(line) and read_hand(self.tiles(line)).size == _FULL_HAND

    def fault_in_tiles(self, line: Line) -> MjcalcError | None:
        try:
            read_hand(self.tiles(line))
        except MjcalcError as error:
            return error
        return None


def parses(line: Line, openings: list[Parse], *, with_tiles: bool) -> list[Parse]:
    """Those that leave fewest words over come first."""
    found: list[Parse] = []
    waiting = [(parse, parse.phrases[-1].end) for parse in reversed(openings)]
    for _ in range(_MOST_STEPS):
        if not waiting:
            return sorted(found, key=lambda parse: len(parse.left))
        parse, at = waiting.pop()
        if at == len(line.words):
            found.append(parse)
        else:
            waiting += reversed(list(_next_steps(line, parse, at, with_tiles=with_tiles)))
    raise UsageError(
        "That line can be read in too many ways. Put from before the shooter, and write the "
        "tiles like 123m."
    )


def _next_steps(
    line: Line, parse: Parse, at: int, *, with_tiles: bool
) -> Iterator[tuple[Parse, int]]:
    fitting = [phrase for phrase in line.phrases[at] if _fits(line, parse, phrase)]
    yield from ((parse.plus(phrase), phrase.end) for phrase in fitting)
    if with_tiles and all(map(_may_be_tiles, fitting)):
        last = parse.phrases[-1]
        # Among a hand's tiles, e is East and not Eve.
        if not (last.is_bare_name and line.is_tiles(last.start, last.end)):
            yield parse._replace(left=(*parse.left, at)), at + 1


def _may_be_tiles(phrase: Phrase) -> bool:
    """`ji hu` is a chicken hand. To find the rooster in it would give that hand a tai."""
    return phrase.is_bare_name or bool(_ALSO_TILES & phrase.says.keys() and phrase.says != NO_TAI)


def _fits(line: Line, parse: Parse, phrase: Phrase) -> bool:
    said, last = parse.says.keys(), parse.phrases[-1]
    if (said & phrase.says.keys()) - {"extra"}:
        return False
    if "what" in phrase.says:  # Its feeder comes after it, so `ben an gang` has no Ann in it.
        return not any(earlier.is_bare_name for earlier in parse.phrases)
    if not phrase.is_bare_name:
        return True
    if last.end == phrase.start and line.names.fitting(line.stretch(last.start, phrase.end)):
        return False  # `ah seng` is one player.
    is_early = not (said & _ALSO_TILES or parse.left)
    other = meaning_of(line.stretch(phrase.start, phrase.end))
    return not (is_early and other and not line.words[phrase.start].quoted)
