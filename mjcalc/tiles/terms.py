"""One term of the notation, such as `123m`, `+5s`, `pong:R` or `cat`, read into tiles."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, NotationError
from mjcalc.common.words import did_you_mean, listed, nearest, quote
from mjcalc.tiles.counts import ONE, Counts, counts_of
from mjcalc.tiles.hand import Meld, MeldKind, check_copies, meld_of
from mjcalc.tiles.spellings import (
    MELD_WORDS,
    SUIT_WORDS,
    TILE_WORDS,
    UNCLEAR_SUITS,
    UNCLEAR_TILES,
)
from mjcalc.tiles.tile import BY_SUIT, FEI, SUIT_NAMES, Tile

DIGITS = "0123456789"
_FEI = str(FEI).lower()
_LONGEST_WORD = max(map(len, TILE_WORDS))
_MELD_WORD = "|".join(sorted(MELD_WORDS, key=len, reverse=True))
_SPACED_SUIT = "m|wan|tong|suo|[万萬筒索]"  # Safe after a space, since none is also an honour.

# Cuts a hand into terms. It skips only spaces and commas, so nothing is dropped unread.
TERM = re.compile(
    rf"""(?:\+\s*)?[0-9]+[mpsz](?![^\s0-9+])
    | [0-9x]+[mps]@(?:[0-9][mps]|x)
    | \[[^\[\]]*\]
    | (?:[0-9],\ ?)+[0-9][mps](?![^\s0-9+,])
    | (?:\+\s*)?(?:
        (?:{_MELD_WORD})(?:\s*:\s*|\s+|(?![a-z]))(?:(?!(?:{_MELD_WORD}):)[^\s,+\[])*
      | (?:[0-9][0-9x]*(?:\s+(?:{_SPACED_SUIT})(?![a-z]))?)?
        (?:(?:flower|season)\s?[0-9](?![0-9]*[mpsz]\b)|(?!(?:{_MELD_WORD}):)[^\s,+\[0-9])+
      | [0-9]+(?:\s+(?:{_SPACED_SUIT})(?![a-z]))?
    )
    | [^\s,]""",
    re.VERBOSE,
)

_RANKED = {suit: {str(tile.rank): tile for tile in tiles} for suit, tiles in BY_SUIT.items()}
_ONES = {suit: {rank: ONE[tile] for rank, tile in _RANKED[suit].items()} for suit in "mpsz"}
# At most eight tiles, so that even eight alike cannot overflow their digit of a count.
_PLAIN_RUN = re.compile("[1-9]{1,8}[mps]|[1-7]{1,8}z")
_MARKED_RUN = re.compile("([0-9x]+[mps])@([0-9][mps]|x)")  # As in 123m@2m.
_LISTING_COMMA = re.compile("(?<=[0-9])(?<![0-9]{2}), ?(?=[0-9](?![0-9]))")  # As in 1,2,3m.
_SET_SHAPES = {
    MeldKind.CHI: "three tiles in a row of one suit, like chi:123m. Honours make no chi",
    MeldKind.PONG: "three of one tile, like pong:555m or pong:R",
    MeldKind.KONG: "four of one tile, like kong:1111p or kong:1p",
    MeldKind.CONCEALED_KONG: "four of one tile, like ckong:9999s or ckong:9s",
}


class Term(NamedTuple):
    counts: Counts  # All its tiles but fei, those of a meld too.
    meld: Meld | None = None
    winning: Tile | None = None
    fei: int = 0


def _term(tiles: Sequence[Tile], meld: Meld | None = None, winning: Tile | None = None) -> Term:
    check_copies(tiles)
    return Term(counts_of(tile for tile in tiles if tile != FEI), meld, winning, tiles.count(FEI))


@lru_cache(maxsize=4096)
def read_term(term: str) -> Term:
    if _PLAIN_RUN.fullmatch(term):  # Nearly every term, so it goes the short way.
        return Term(sum(map(_ONES[term[-1]].__getitem__, term[:-1])))
    term = _LISTING_COMMA.sub("", term)
    if term[0] == "+":
        return _read_winning(term[1:].lstrip())
    if marked := _MARKED_RUN.fullmatch(term):
        return _read_marked(read_run(marked[1]), *read_run(marked[2]))
    if meld := _read_meld(term):
        return _term(meld.as_laid, meld)
    return _term(read_run(term))


def _read_winning(text: str) -> Term:
    tiles = [] if _read_meld(text) else read_run(text)
    if len(tiles) != 1:
        raise NotationError("+ marks the one winning tile, like +5s. Put a space after that tile.")
    return _term(tiles, winning=tiles[0])


def _read_marked(tiles: list[Tile], winning: Tile) -> Term:
    if winning not in tiles:
        raise NotationError("@ says which of the tiles before it won the hand, like 123m@2m.")
    return _term(tiles, winning=winning)


def _read_meld(term: str) -> Meld | None:
    if term.startswith("["):
        tiles = read_run(term[1:-1]) if term.endswith("]") else []
        if (meld := meld_of(tiles)) is None:
            _check_fei(tiles, MeldKind.KONG if len(tiles) == 4 else MeldKind.PONG)
            raise NotationError(
                "Brackets hold one whole exposed set, like [123m], [RRR] or [1111p]."
            )
        return meld
    word = _word_at(term, MELD_WORDS)
    if not word or "a" <= term[len(word) : len(word) + 1] <= "z":
        return None
    kind, tiles = MELD_WORDS[word], read_run(term[len(word) :].lstrip().removeprefix(":"))
    if len(tiles) == 1 and kind is not MeldKind.CHI:
        tiles *= len(Meld(tiles[0], kind).tiles)
    meld = meld_of(tiles)
    if meld is None or meld.tiles != Meld(meld.tile, kind).tiles:
        _check_fei(tiles, kind)
        spacing = " Put a space after each set." if len(tiles) > 4 else ""
        raise ImpossibleError(
            f"{quote(term)} is no {kind}. That takes {_SET_SHAPES[kind]}.{spacing}"
        )
    return meld._replace(kind=kind)


def _check_fei(tiles: Sequence[Tile], kind: MeldKind) -> None:
    if FEI in tiles and kind not in (MeldKind.CHI, MeldKind.PONG):
        raise ImpossibleError("A kong is four real tiles, and never has a fei.")
    if tiles.count(FEI) > (1 if kind is MeldKind.CHI else 2):
        raise ImpossibleError("A claimed chi has at most one fei, and a claimed pong two.")


def read_run(text: str) -> list[Tile]:
    """The tiles of a run of digits with their suits, and words, in the order typed."""
    tiles: list[Tile] = []
    whole = rest = text.replace(" ", "") if "flower " in text or "season " in text else text
    while rest := rest.lstrip(" ,"):
        after = rest.lstrip(DIGITS + _FEI) if rest[0] in DIGITS else rest
        if digits := rest[: len(rest) - len(after)]:
            rest = after.lstrip()
            word = rest if rest in SUIT_WORDS else _word_at(rest, SUIT_WORDS)
            tiles += _ranked(digits, word, rest)
        elif word := _word_at(rest, TILE_WORDS):
            tiles.append(TILE_WORDS[word])
        else:
            raise NotationError(_why_unknown(whole, rest))
        rest = rest[len(word) :]
    return tiles


def _word_at(text: str, words: Iterable[str]) -> str:
    """The longest known word that the text starts with, so that `green` is one tile."""
    for length in range(min(len(text), _LONGEST_WORD), 0, -1):
        if text[:length] in words:
            return text[:length]
    return ""


def _ranked(digits: str, suit_word: str, rest: str) -> list[Tile]:
    if not suit_word:
        raise NotationError(_why_no_suit(digits[:14], rest))
    suit = SUIT_WORDS[suit_word]
    ranked = _RANKED[suit]
    try:
        return [FEI if digit == _FEI else ranked[digit] for digit in digits]
    except KeyError as missing:
        rank = missing.args[0]
    if rank == "0" and suit in "mps":
        raise NotationError(
            f"0{suit} is a red five in some programs, and there are none here. "
            f"Write 5{suit} for a five; {SUIT_NAMES[suit]} run from 1{suit} to 9{suit}."
        )
    raise NotationError(f"There is no {rank}{suit}: those run from 1{suit} to {len(ranked)}{suit}.")


def _why_no_suit(digits: str, rest: str) -> str:
    if rest[:1] in UNCLEAR_SUITS and not nearest(rest, SUIT_WORDS, 0.75):
        choices = (f"{digits}{suit} for {name}" for suit, name in UNCLEAR_SUITS[rest[0]].items())
        return f"{digits}{rest[0]} could mean two suits. Write {listed(choices, 'or')}."
    choices = (f"{digits}{suit} ({SUIT_NAMES[suit]})" for suit in "mps")
    guess = did_you_mean(rest, SUIT_WORDS) if len(rest) > 1 else ""
    return f"{digits} has no suit.{guess} Write {listed(choices, 'or')}, with no space."


@lru_cache(maxsize=256)  # A prompt asks again at each keystroke, and a guess is slow to find.
def _why_unknown(run: str, rest: str) -> str:
    if any(word in run for word in UNCLEAR_TILES):
        return (
            "Sets differ on whether the chrysanthemum and the bamboo flower are 3 or 4. "
            "Go by the number on the tile: write 3f or 4f. For the bamboo suit, write 123s."
        )
    if run in SUIT_WORDS:
        return f"{run} needs its digits in front, like 123{SUIT_WORDS[run]}."
    if run in MELD_WORDS:
        return f"{run} needs its tiles after it, like pong:R or chi:123m."
    if ":" in run:
        word = run.partition(":")[0]
        near = nearest(word, MELD_WORDS)
        # Letters before a kong may mean another kind of kong, which scores differently.
        guess = f" Did you mean {MELD_WORDS[near]}?" if near and not word.endswith(near) else ""
        return f"{quote(word)} is no kind of set.{guess} Write chi:, pong:, kong: or ckong:."
    examples = "Tiles look like 123m 456p 789s EEE RR, pong:R, +5s, 2f or cat."
    if not rest[0].isalpha():
        return f"Cannot read {quote(rest[0])}. {examples}"
    word = run.lstrip(DIGITS)
    guess = did_you_mean(word, SUIT_WORDS if word != run else [*TILE_WORDS, *MELD_WORDS])
    return f"Cannot read {quote(run)}.{guess} {examples}"
