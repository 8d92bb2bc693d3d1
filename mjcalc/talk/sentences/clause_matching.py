"""Finding each way in which the words of a sentence fit a table of clauses.

A clause is written as a row of the kinds of `Term` that it is made of:

- `a|b` is either kind, and `a?` may be left out.
- `shooter=name` sets the field `shooter` to that term's value.
- `!a|b` takes no word, and says that neither kind comes next.
- The kind `text` is a few words of any sort that cannot change the money, such as a new name.
"""

from collections.abc import Iterator, Mapping
from itertools import takewhile
from typing import Any, NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.talk.sentences.word_lookup import Sentence, Term

_MOST_STEPS = 2_000
_MOST_WORDS_OF_TEXT = 4
_MAY_BE_SAID_TWICE = {
    "may_be_fix",
    "player",
    "shooter",
    "payer",
    "won",
    "zimo",
    "is_fix",
    "is_cash",
    "is_shared",
}
_LISTS = {"patterns", "extra", "among", "wrong"}


class _Slot(NamedTuple):
    kinds: frozenset[str]
    field: str
    is_optional: bool
    is_barred: bool

    @classmethod
    def read(cls, text: str) -> "_Slot":
        field, _, kinds = text.strip("!?").rpartition("=")
        return cls(frozenset(kinds.split("|")), field, text[-1] == "?", text[0] == "!")


class ClauseMatch(NamedTuple):
    """Clauses that fit together: the fields that they set, and their terms in order."""

    fields: dict[str, Any]
    terms: tuple[Term, ...] = ()
    guesses: int = 0  # How many of its names have no word to say what part they play.


class Clauses:
    """The clauses of one kind of sentence, each with any fields that it sets by being there.

    The field `guess` marks a clause that counts only if no reading does without it.
    """

    def __init__(self, clauses: Mapping[str, Mapping[str, object]]) -> None:
        self._by_first_kind: dict[str, list[tuple[list[_Slot], Mapping[str, object]]]] = {}
        for text, fields in clauses.items():
            slots = [_Slot.read(word) for word in text.split()]
            for kind in slots[0].kinds:
                self._by_first_kind.setdefault(kind, []).append((slots, fields))

    def matches(self, sentence: Sentence) -> list[ClauseMatch]:
        """Return every way to make the whole sentence from these clauses."""
        found: list[ClauseMatch] = []
        waiting = [(ClauseMatch({}), 0)]
        for _ in range(_MOST_STEPS):
            if not waiting:
                return found
            matched, at = waiting.pop()
            kinds = dict.fromkeys(term.kind for term in sentence.ahead[at])
            if "end" in kinds:
                found.append(matched)
            for kind in (*kinds, "text"):
                for slots, fields in self._by_first_kind.get(kind, ()):
                    first = slots[0]._replace(kinds=frozenset([kind]))
                    for longer, end in _fill([first, *slots[1:]], sentence, at, matched):
                        if whole := _with_fields(longer, fields):
                            waiting.append((whole, end))
        raise UsageError(tr("That line can be read in too many ways. Say it in fewer words."))


def _fill(
    slots: list[_Slot], sentence: Sentence, at: int, matched: ClauseMatch
) -> Iterator[tuple[ClauseMatch, int]]:
    """Yield the match with a term for each of these slots, and the word that comes next."""
    if not slots:
        yield matched, at
        return
    slot, *rest = slots
    terms = [term for term in sentence.ahead[at] if term.kind in slot.kinds]
    if "text" in slot.kinds:
        terms += _texts_at(sentence, at)
    if slot.is_optional or (slot.is_barred and not terms):
        yield from _fill(rest, sentence, at, matched)
    for term in () if slot.is_barred else terms:
        fields = {slot.field: term.value} if slot.field else term.fields
        if longer := _with_fields(matched._replace(terms=(*matched.terms, term)), fields):
            yield from _fill(rest, sentence, term.end, longer)


def _texts_at(sentence: Sentence, at: int) -> Iterator[Term]:
    """Yield the run of free words that comes next, unless it is only players or food."""
    count = len(sentence.words)

    def is_free(word: int) -> bool:
        is_known = sentence.terms[word][0].kind in ("name", "food")
        return is_known or sentence.could_be_in_a_name(word)

    starts = (term.start for term in sentence.ahead[at] if term.start < count)
    start = next(filter(is_free, starts), count)
    run = list(takewhile(is_free, range(start, min(start + _MOST_WORDS_OF_TEXT, count))))
    is_a_player = run and any(
        term.kind == "name" and term.end > run[-1] for term in sentence.terms[start]
    )
    if any(map(sentence.could_be_in_a_name, run)) and not is_a_player:
        text = sentence.text_between(start, run[-1] + 1)
        yield Term("text", start, run[-1] + 1, text.removesuffix("'s").removesuffix("’s"))


def _with_fields(matched: ClauseMatch, new: Mapping[str, object]) -> ClauseMatch | None:
    """Return the match with these fields too, or None if one of them is already set."""
    fields = dict(matched.fields)
    for name, value in new.items():
        if name in _LISTS:
            fields[name] = (*fields.get(name, ()), value)
        elif name in fields and not (name in _MAY_BE_SAID_TWICE and fields[name] == value):
            return None
        elif name != "guess":
            fields[name] = value
    return ClauseMatch(fields, matched.terms, matched.guesses + ("guess" in new))
