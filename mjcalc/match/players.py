"""Reads players' names, and finds a player from part of a name."""

import re
import unicodedata
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from itertools import product

from mjcalc.common.errors import AmbiguousError, MjcalcError, UsageError, errors_about
from mjcalc.common.language import tr, tr_plural
from mjcalc.common.text import (
    fold_text,
    join_sentences,
    nearest,
    quote,
    repaired,
    say_list,
    suggest_word,
    visible,
    without_invisible_characters,
)
from mjcalc.match.position import Position
from mjcalc.tiles.notation import MOST_CHARACTERS, read_hand
from mjcalc.tiles.seating import FULL_TABLE, SEATINGS, Seat, seat_spelt

LONGEST_NAME = 100

_HAN = "\u3400-\u9fff"  # Chinese has no spaces, so each character starts a word.
# An "and" between two names. A&W and 陈家和 are one name each, and so is a final "And".
_AND = re.compile(r"(?:^|\s)(?:and|[&＆和])\s+(?=\S)|(?<=\w\w)[&＆和](?=\w\w)", re.IGNORECASE)
_ENDS_IN_A_STAKE = re.compile(r"\s\S{0,3}[0-9][0-9.]*c?\s?/\s?\S{0,3}[0-9]")


def read_name(text: object) -> str:
    """Return the name with its spaces tidied and invisible marks removed."""
    if not isinstance(text, str):
        raise UsageError(f"A name must be text, not {type(text).__name__}.")
    name = " ".join(
        unicodedata.normalize("NFC", without_invisible_characters(repaired(text))).split()
    )
    if len(name) > LONGEST_NAME:
        raise UsageError(
            tr(
                "{name} is too long. The limit is {limit} characters.",
                name=quote(name),
                limit=LONGEST_NAME,
            )
        )
    return name


def split_names(text: str) -> list[str]:
    """Return the parts of the text between commas."""
    return re.split("[,，、]", repaired(text))


def split_table(text: str, known: Collection[str] = ()) -> list[str]:
    """Return the names in a text such as `Ann, Ben, Cai and Dev`.

    An `and` or `&` separates two names only if that makes a table of three or four, and never
    inside a name that is `known`.
    """
    names = [name for name in split_names(text) if name.strip()]
    split_at_and = [
        [name]
        if with_whole_name(name.strip(), known)
        else [part for part in _AND.split(name) if part.strip()]
        for name in names
    ]
    everywhere = [name for parts in split_at_and for name in parts]
    at_the_end = [*names[:-1], *(split_at_and[-1] if split_at_and else ())]
    return next((table for table in (everywhere, at_the_end) if len(table) in SEATINGS), names)


def read_one_name(text: object) -> str:
    """Return the name. Raises `UsageError` if it is empty, or is a list of names."""
    name = read_name(text)
    if not name or len(split_names(name)) > 1:
        raise UsageError(tr("{name} is not one name.", name=quote(name)))
    return name


def split_group(text: str, known: Collection[str]) -> list[str]:
    """Return the names in a text such as `Ann, Ben and Cai`. A `known` name is never split."""
    parts = (
        [name] if with_whole_name(name.strip(), known) else _AND.split(name)
        for name in split_names(text)
    )
    return [name.strip() for names in parts for name in names if name.strip()]


def read_names(players: str | Sequence[str], known: Collection[str] = ()) -> tuple[str, ...]:
    """Return the names in a text such as `Ann,Ben,Cai,Dev`, or in a list."""
    with errors_about("players"):
        names = split_table(players, known) if isinstance(players, str) else players
        if not isinstance(names, list | tuple):
            raise UsageError("Give the players as a list of names, East first.")
        return checked_table([name for name in map(read_name, names) if name], fold_text)


def checked_table(names: Sequence[str], key: Callable[[str], str]) -> tuple[str, ...]:
    """Return the names, if there are three or four and no two have the same `key`."""
    if len(names) not in SEATINGS:
        raise UsageError(
            join_sentences(
                tr_plural(
                    "That is {count} name, and a table needs {sizes}.",
                    "That is {count} names, and a table needs {sizes}.",
                    len(names),
                    sizes=say_list(sorted(SEATINGS), "or"),
                ),
                tr("Give East first, with commas between the names."),
            )
        )
    seen: dict[str, str] = {}
    for name in names:
        if key(name) in seen:
            raise UsageError(
                tr(
                    "{first} and {second} are the same name. Give each player a different "
                    "name. Capital letters don't count as a difference.",
                    first=quote(seen[key(name)]),
                    second=quote(name),
                )
            )
        seen[key(name)] = name
    return tuple(names)


def new_table_notes(names: Sequence[str]) -> list[str]:
    """Return notes on likely mistakes: a missing comma, or a stake inside a name."""
    notes = [
        tr(
            "{name} was read as one player's name. If it ends with the stake, rename that player "
            "and change the rules.",
            name=quote(name),
        )
        for name in names
        if _ENDS_IN_A_STAKE.search(name)
    ]
    if SEATINGS[len(names)] is not FULL_TABLE:
        notes.append(
            tr(
                "Three are playing: {names}. Every payment has one payer fewer.",
                names=say_list(names),
            )
        )
    return notes


def with_whole_name(text: str, names: Collection[str]) -> list[str]:
    """Return the names that equal the text, in any letter case or as they are displayed."""
    if text in names:
        return [text]
    word = fold_text(text)
    return [name for name in names if word in (fold_text(name), fold_text(visible(name)))]


def starting_with(text: str, names: Collection[str]) -> list[str]:
    """Return the names that equal the text, or else those that start with it."""
    word = fold_text(text)
    return with_whole_name(text, names) or [
        name for name in names if word and fold_text(name).startswith(word)
    ]


def _names_with_word(text: str, names: Collection[str]) -> list[str]:
    """Return the names that contain this whole word, or else a word that starts with it."""
    if not 0 < len(text) <= LONGEST_NAME or not (word := re.escape(fold_text(text))):
        return []
    start = rf"(?:(?<!\w)|(?=[{_HAN}])){word}"
    whole = [name for name in names if re.search(rf"{start}(?!\w)", fold_text(name))]
    return whole or [name for name in names if re.search(start, fold_text(name))]


def candidates(text: str, names: Collection[str]) -> list[str]:
    """Return the names that the text could mean: whole, by their start, or by a word in them."""
    return starting_with(text, names) or _names_with_word(text, names)


def seated_candidates(text: str, seated: Collection[str], known: Collection[str]) -> list[str]:
    """Return the names that the text could mean, preferring players at the table."""
    found = with_whole_name(text, known) or candidates(text, seated) or candidates(text, known)
    return [name for name in found if name in seated] or found


def find_player(text: str, names: Collection[str], parameter: str = "player") -> str:
    """Return the one name that the text means. Raises an error if it means none, or several."""
    if not isinstance(text, str):
        raise UsageError(f"A name must be text, not {type(text).__name__}.", parameter=parameter)
    found = candidates(text, names)
    if len(found) > 1:
        raise _several_players_error(text, found, parameter)
    if not found:
        by_folded = {fold_text(name): name for name in names}
        near = nearest(fold_text(text), by_folded)
        guess = near and suggest_word(quote(by_folded[near]))
        players = tr("The players are {names}.", names=say_list(map(quote, list(names)[-20:])))
        message = join_sentences(tr("{name} is not playing.", name=quote(text)), guess, players)
        raise UsageError(message, parameter=parameter)
    return found[0]


def _several_players_error(text: str, found: list[str], parameter: str) -> AmbiguousError:
    return AmbiguousError(
        tr(
            "{text} could be {names}. Give more of the name.",
            text=quote(text),
            names=say_list(map(quote, found[:20]), "or"),
        ),
        parameter=parameter,
        needs={parameter: found},
    )


def _spells_hand_tiles(word: str) -> bool:
    """Return whether the word spells tiles that count towards a hand's fourteen.

    Such a word, like the S of Ann S, can't join a hand unnoticed: the count would be wrong.
    """
    with suppress(MjcalcError):
        return not read_hand(word).bonus
    return False


class PlayerResolver:
    """Finds the players named in one entry or question, and collects notes on any doubt."""

    def __init__(
        self, position: Position, known: Collection[str], aliases: Mapping[str, str]
    ) -> None:
        self.position, self.known, self.aliases = position, known, aliases
        self.notes: list[str] = []
        # The text, the whole name and the parameter.
        self._partial_names: list[tuple[str, str, str]] = []

    def _by_alias(self, text: str, parameter: str) -> str | None:
        """Return the player whom the text means as an alias, or None if it is not one.

        Part of an alias counts only if it is part of nobody's name.
        """
        if not (self.aliases and isinstance(text, str)):
            return None
        named = candidates(text, self.known)
        aliases = (with_whole_name if named else candidates)(text, self.aliases)
        if not (owners := list(dict.fromkeys(self.aliases[alias] for alias in aliases))):
            return None
        if len(owners) > 1 or (named and owners[0] not in named):
            raise _several_players_error(text, [*owners, *named], parameter)
        self._partial_names += [(text, alias, parameter) for alias in aliases]
        return owners[0]

    def anyone(self, text: str, parameter: str) -> str:
        """Return the player whom the text names, whether seated or not."""
        name = self._by_alias(text, parameter) or find_player(text, self.known, parameter)
        return self._note_seat_clash(text, name)

    def seated(self, text: str, parameter: str) -> str:
        """Return the seated player whom the text names."""
        seated = self.position.seated
        found = seated_candidates(text, seated, self.known) if isinstance(text, str) else []
        name = self._by_alias(text, parameter) or find_player(text, found or seated, parameter)
        with errors_about(parameter):
            self.position.seat_of(name)
        if " " in name and fold_text(text) != fold_text(name):
            self._partial_names.append((text, name, parameter))
        return self._note_seat_clash(text, name)

    def seat(self, text: str, parameter: str = "seat") -> Seat:
        """Return the seat that the text names. A player's whole name beats a seat's name."""
        seat = seat_spelt(str(text))
        if seat is None or with_whole_name(str(text), [*self.position.seated, *self.aliases]):
            return self.position.seat_of(self.seated(text, parameter))
        for name in starting_with(text, self.position.seated):
            if (own := self.position.seat_of(name)) != seat:
                self.notes.append(
                    tr(
                        "{text} was read as {seat}. {name} is {own_seat}.",
                        text=text,
                        seat=seat.label,
                        name=name,
                        own_seat=own.label,
                    )
                )
        return seat

    def check_apart(self, *texts: object) -> None:
        """Raise `UsageError` if part of a player's name may have been read as other words.

        Without quotes, Xiao Mao would gain the cat tile, and Li An's `gang` would become concealed.
        """
        words = [word for text in texts if text is not None for word in str(text).split()]
        if not 1 < len(words) <= MOST_CHARACTERS:
            return
        for (typed, name, parameter), word in product(self._partial_names, words):
            if (
                f" {fold_text(typed)} {fold_text(word)} " in f" {fold_text(name)} "
                and not _spells_hand_tiles(word)
            ):
                raise UsageError(
                    tr(
                        "{word} could be part of the name {name}. Give the whole name, in quotes.",
                        word=quote(word),
                        name=quote(name),
                    ),
                    parameter=parameter,
                )

    def _note_seat_clash(self, text: str, name: str) -> str:
        """Return the name, adding a note if the text could also mean another player's seat."""
        seat = seat_spelt(text)
        if seat and (sitting := self.position.seats.get(seat, name)) != name:
            self.notes.append(
                tr(
                    "{name} was read as a name. {sitting} has the {seat} seat.",
                    name=name,
                    sitting=sitting,
                    seat=seat.label,
                )
                if fold_text(name) == fold_text(seat.name)
                else tr(
                    "{text} was read as {name}. {seat} is {sitting}.",
                    text=text,
                    name=name,
                    seat=seat.label,
                    sitting=sitting,
                )
            )
        return name
