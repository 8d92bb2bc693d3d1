"""Finding every way to put a line's phrases together."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.language import tr
from mjcalc.talk.line import Phrase, SplitLine
from mjcalc.talk.vocabulary import NO_TAI, Fields, meaning_of
from mjcalc.tiles.notation import read_hand

_FULL_HAND = 14
_MOST_STEPS = 3_000
_VALUE_FIELDS = {"tai", "what"}  # Their words may be tiles too: `3 wan`, `kong 1m`.
_SUBJECT_FIELDS = {"player", "fix"}  # Tiles come only after one of these.


class Parse(NamedTuple):
    """Phrases that fit together, the fields that they set, and any words that may be tiles."""

    phrases: tuple[Phrase, ...]
    fields: Fields
    spare: tuple[int, ...] = ()  # The index of each word that no phrase took.

    @classmethod
    def of(cls, phrase: Phrase) -> "Parse":
        """Return a parse that has only this phrase."""
        return cls((phrase,), phrase.fields)

    @property
    def has_excess_words(self) -> bool:
        """Whether it has spare words, though it already has its tai or its payment."""
        return bool(self.spare) and not _VALUE_FIELDS.isdisjoint(self.fields)

    def plus(self, phrase: Phrase) -> "Parse":
        """Return this parse with one more phrase."""
        fields = {**self.fields, **phrase.fields}
        if "extra" in phrase.fields:  # The one thing that may be said several times.
            claims = (each.fields.get("extra") for each in (*self.phrases, phrase))
            fields["extra"] = tuple(claim for claim in claims if claim is not None)
        return Parse((*self.phrases, phrase), fields, self.spare)

    def tiles(self, line: SplitLine) -> str:
        """Return the spare words, in their places in the line so that an error can point at one."""
        text = ""
        for _, run in groupby(enumerate(self.spare), lambda pair: pair[1] - pair[0]):
            words = [line.words[at] for _, at in run]
            text = text.ljust(words[0].start) + line.text[words[0].start : words[-1].end]
        return text

    def has_whole_hand(self, line: SplitLine) -> bool:
        return not self.error_in_tiles(line) and read_hand(self.tiles(line)).size == _FULL_HAND

    def error_in_tiles(self, line: SplitLine) -> MjcalcError | None:
        try:
            read_hand(self.tiles(line))
        except MjcalcError as error:
            return error
        return None


def find_parses(line: SplitLine, first_phrases: list[Parse], *, with_tiles: bool) -> list[Parse]:
    """Return every parse that starts in one of these ways, fewest spare words first."""
    found: list[Parse] = []
    waiting = [(parse, parse.phrases[-1].end) for parse in reversed(first_phrases)]
    for _ in range(_MOST_STEPS):
        if not waiting:
            return sorted(found, key=lambda parse: len(parse.spare))
        parse, at = waiting.pop()
        if at < len(line.words):
            waiting += reversed(list(_next_steps(line, parse, at, with_tiles=with_tiles)))
        elif _SUBJECT_FIELDS & parse.fields.keys():
            found.append(parse)
    raise UsageError(
        tr(
            "That line can be read in too many ways. Put from before the shooter, and write the "
            "tiles like 123m."
        )
    )


def _next_steps(
    line: SplitLine, parse: Parse, at: int, *, with_tiles: bool
) -> Iterator[tuple[Parse, int]]:
    """Yield each way to extend the parse from word `at`, with the word that comes next."""
    addable = [phrase for phrase in line.phrases[at] if _can_add(line, parse, phrase)]
    yield from ((parse.plus(phrase), phrase.end) for phrase in addable)
    if not (_SUBJECT_FIELDS & parse.fields.keys()):
        players = (phrase for phrase in line.players_at(at) if _can_add(line, parse, phrase))
        yield from ((parse.plus(phrase), phrase.end) for phrase in players)
    elif with_tiles and all(map(_may_be_tiles, addable)):
        last = parse.phrases[-1]
        # Among a hand's tiles, e is East and not Eve.
        if not (last.is_bare_name and line.is_tiles(last.start, last.end)):
            yield parse._replace(spare=(*parse.spare, at)), at + 1


def _may_be_tiles(phrase: Phrase) -> bool:
    """Return whether its words may be tiles too. `ji hu` is a chicken hand, never the rooster."""
    return phrase.is_bare_name or bool(
        _VALUE_FIELDS & phrase.fields.keys() and phrase.fields != NO_TAI
    )


def _is_one_name(line: SplitLine, first: Phrase, second: Phrase) -> bool:
    """Return whether the two phrases split one player's name, such as `ah seng`."""
    if not (first.name and second.name and first.name[1] == second.name[0]):
        return False
    return bool(line.names.matching(line.text_between(first.name[0], second.name[1])))


def _can_add(line: SplitLine, parse: Parse, phrase: Phrase) -> bool:
    """Return whether the phrase can come next in the parse."""
    known, last = parse.fields.keys(), parse.phrases[-1]
    if (known & phrase.fields.keys()) - {"extra"}:
        return False
    if "what" in phrase.fields:  # A feeder comes after it, so `ben an gang` has no Ann in it.
        return bool(known & _SUBJECT_FIELDS) and not any(
            each.is_bare_name for each in parse.phrases
        )
    if _is_one_name(line, last, phrase):
        return False
    if not phrase.is_bare_name:
        return True
    is_early = not (known & _VALUE_FIELDS or parse.spare)
    other = meaning_of(line.text_between(phrase.start, phrase.end))
    return not (is_early and other and not line.words[phrase.start].quoted)


def keep_likeliest_roles(line: SplitLine, found: list[Parse]) -> list[Parse]:
    """Return the parses whose roles the line supports best. If several do, the table is asked."""
    possible = [parse for parse in found if _is_in_order(line, parse)]
    fewest = min((_count_role_conflicts(line, parse) for parse in possible), default=0)
    return [parse for parse in possible if _count_role_conflicts(line, parse) == fewest]


def _is_in_order(line: SplitLine, parse: Parse) -> bool:
    """Return whether the order suits the roles. Of two bare names, the first is the winner."""
    first, *rest = parse.phrases
    if (
        "fix" in first.fields
    ):  # In `fix 6 ben 4`, Ben is the winner. Alone, he might be the shooter.
        return not (rest[1:] and rest[0].is_bare_name)
    player = _player_phrase(parse)
    early = [phrase for phrase in parse.phrases if phrase.start < player.start]
    shooter = next((phrase for phrase in early if phrase.is_bare_name), None)
    if shooter is None or _is_said_to_win(line, parse, player):
        return True
    # When the tai leads the line, neither name does.
    return any("tai" in phrase.fields and phrase.start < shooter.start for phrase in early)


def _count_role_conflicts(line: SplitLine, parse: Parse) -> int:
    """Count the signs that this parse gives a word to the wrong name."""
    count = sum(
        line.has_comma_before(at)
        for phrase in parse.phrases
        if phrase.name
        for at in range(phrase.start + 1, phrase.end)
    )
    if "fix" in parse.fields or _is_said_to_win(line, parse, player := _player_phrase(parse)):
        return count
    for other in parse.phrases:
        if other.name and other.name[1] == other.end and _is_said_to_win(line, parse, other):
            has_own_clause = other.is_bare_name and (
                line.has_comma_before(other.start) or player.start > 0
            )
            # Chinese has no commas to go by, but in `ann包ben自摸` the verb follows its subject.
            follows_a_verb = other.name[0] > other.start and not line.key(other.start).isascii()
            count += has_own_clause or follows_a_verb
    return count


def _player_phrase(parse: Parse) -> Phrase:
    return next(phrase for phrase in parse.phrases if "player" in phrase.fields)


def _is_said_to_win(line: SplitLine, parse: Parse, named: Phrase) -> bool:
    """Return whether a word such as `win` or `zimo` comes straight after this name."""
    return any(
        phrase.start == named.end
        and phrase.fields.keys() & {"won", "zimo"}
        and not (line.has_comma_before(phrase.start) or line.words[phrase.start].is_option)
        for phrase in parse.phrases
    )
