"""Text to a hand, and back. `read_hand(write_hand(hand))` is the same hand."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from mjcalc.common.errors import ImpossibleError, MjcalcError, NotationError, Place, UsageError
from mjcalc.common.words import counted, did_you_mean, folded, listed, nearest, quote, repaired
from mjcalc.tiles.counts import (
    FULL_SET,
    TOP_BITS,
    count,
    counts_of,
    kinds_in,
    mask_of,
    tiles_in,
)
from mjcalc.tiles.hand import Hand, Meld, check_copies
from mjcalc.tiles.spellings import NUMERALS, TILE_WORDS
from mjcalc.tiles.terms import TERM, read_term
from mjcalc.tiles.tile import BONUS, FLOWERS, SEASONS, SEATS, Seat, Tile

MOST_CHARACTERS = 1_000

_BONUS_MASK = mask_of(BONUS)
_HEADROOM = TOP_BITS - FULL_SET - counts_of(kinds_in(FULL_SET))  # One copy too many sets a top bit.
_SAME_AS = {**NUMERALS, "、": ",", ";": ",", "【": "[", "】": "]"}
_LONE_W = re.compile(r"(?<![0-9])(?<!cho)w(?!h|an|est|in|er)")  # Not a suit, nor part of a word.
_BACKWARDS = re.compile(r"\b([mpszfj])([0-9]++)(?![a-z]\b)")
_SEAT_WORDS = {word: seat for seat in SEATS for word in TILE_WORDS if TILE_WORDS[word] == seat.wind}


def read_hand(text: str) -> Hand:
    """A hand of any length. Those who need a certain length call `check_size`."""
    if len(text) > MOST_CHARACTERS:
        raise NotationError(
            f"That hand is {len(text):,} characters long, and the limit is {MOST_CHARACTERS:,}."
        )
    terms = iter(TERM.findall(_plain(text)))
    everything = melded = 0
    melds: tuple[Meld, ...] = ()
    winning = None
    try:
        for term in terms:
            counts, meld, marked = read_term(term)
            everything += counts
            if (everything + _HEADROOM) & TOP_BITS:
                _refuse_copies(everything, melded or meld is not None)
            if meld:
                melds = tuple(sorted((*melds, meld)))
                melded += counts
            elif marked is not None:
                if winning is not None:
                    raise NotationError("A hand has one winning tile. Mark only that one with +.")
                winning = marked
    except MjcalcError as error:
        raise _placed(error, repaired(text), terms_after=len(list(terms))) from None
    if bonus := everything & _BONUS_MASK:
        return _with_bonus(Hand(everything - melded - bonus, melds, winning), kinds_in(bonus), text)
    return Hand(everything - melded, melds, winning, ())


def _plain(text: str) -> str:
    if text.isascii() and text.isprintable():  # The same as below, only quicker.
        return text.lower().replace(";", ",")
    return "".join(map(_plain_character, repaired(text)))


@lru_cache(maxsize=512)
def _plain_character(char: str) -> str:
    if char.isspace() or char == "\u200b":
        return " "
    if unicodedata.category(char) == "Cf" or char in "\ufe0e\ufe0f":  # Unseen marks from a paste.
        return ""
    plain = folded(char)
    return _SAME_AS.get(plain, plain)


def _refuse_copies(everything: int, has_melds: object) -> None:
    try:
        check_copies(tiles_in(everything))
    except ImpossibleError as error:
        twice = "A meld's tiles and the winning tile are" if has_melds else "Each tile is"
        raise ImpossibleError(f"{error.message} {twice} written only once.") from None


def _with_bonus(hand: Hand, bonus: list[Tile], text: str) -> Hand:
    if hand.winning not in BONUS:
        return hand._replace(bonus=tuple(bonus))
    if not {*FLOWERS, *SEASONS} <= set(bonus):
        raise ImpossibleError(
            f"{hand.winning} is a bonus tile, and only the eighth flower wins a hand. "
            "Put the + on the tile that replaced it.",
            Place(text, 0, len(text)),
        )
    return hand._replace(bonus=tuple(bonus), winning=None)


def _placed(error: MjcalcError, text: str, terms_after: int) -> MjcalcError:
    """The error, pointing at the term that caused it in the text as it was typed."""
    plain = _plain(text)
    start, end = list(TERM.finditer(plain))[-1 - terms_after].span()
    message = error.message
    backwards = _BACKWARDS.search(plain, max(start - 1, 0))
    if backwards and backwards.start() <= start:
        (start, end), suit, digits = backwards.span(), backwards[1], backwards[2][:14]
        message = f"The suit goes after its digits. Write {digits}{suit}, not {suit}{digits}."
    origins = [at for at, char in enumerate(text) for _ in _plain_character(char)]
    return type(error)(message, Place(text, origins[start], origins[end - 1] + 1))


def check_size(hand: Hand, wanted: int, text: str, advice: str = "") -> None:
    """Refuse a hand of the wrong length, with the likeliest slip."""
    if hand.size != wanted:
        slip = _likely_slip(hand, hand.size - wanted, text) or advice
        raise NotationError(
            f"{counted(hand.size, 'tile')}{'; ' + slip if slip else '.'} "
            f"This needs {wanted}, counting a kong as 3 and bonus tiles as none.",
            Place(text, 0, len(text)) if text else None,
        )


def _likely_slip(hand: Hand, extra: int, text: str) -> str:
    for word in re.findall(r"[a-z]{3,}", _plain(text)):
        near = nearest(word, TILE_WORDS, 0.8)
        if near and near != word and len(set(word)) > 2:
            return f"{quote(word)} was read as one honour for each letter. Did you mean {near}?"
    for tile in kinds_in(hand.concealed):
        if extra > 0 and count(hand.concealed, tile) == 4 and tile != hand.winning:
            four, one = say_tiles([tile] * 4), tile.name
            return f"is {four} a kong? Write kong:{one} or ckong:{one}."
    if extra == 1 and hand.winning is not None and count(hand.tiles, hand.winning) > 1:
        return f"is +{hand.winning.name} written twice? Leave it out of the other tiles."
    if extra >= 3 and hand.melds:
        return "is a meld written twice? Leave its tiles out of the others."
    return ""


def read_tiles(text: str) -> list[Tile]:
    """Every tile named, in order, whether loose, melded or bonus."""
    hand = read_hand(text)
    return tiles_in(hand.tiles) + list(hand.bonus)


def read_tile(text: str, option: str) -> Tile:
    """One playing tile."""
    tiles = read_tiles(text)
    if len(tiles) != 1 or tiles[0] in BONUS:
        raise NotationError(f"{option} takes one playing tile, like 5m or E, not {quote(text)}.")
    return tiles[0]


def read_seat(text: str, option: str = "seat") -> Seat:
    """`E`, `east`, `東` and the like."""
    word = folded(text)
    if word not in _SEAT_WORDS:
        guess = did_you_mean(word, [seat.label.lower() for seat in SEATS])
        raise UsageError(f"The {option} must be E, S, W or N, not {quote(text)}.{guess}")
    return _SEAT_WORDS[word]


def with_w_as_white(text: str) -> str | None:
    """The text as someone who writes W for white meant it, if it has such a W."""
    plain = _plain(text)
    white = _LONE_W.sub("p", plain)
    return None if white == plain else white


def write_tiles(tiles: Iterable[Tile]) -> str:
    """`123m 55z cat`."""
    words: list[str] = []
    for suit, alike in groupby(tiles, lambda tile: tile.suit):
        if suit == "a":
            words += map(str, alike)
        else:
            words.append("".join([str(tile.rank) for tile in alike]) + suit)
    return " ".join(words)


def write_hand(hand: Hand) -> str:
    """The standard notation."""
    held = hand if hand.winning is None else hand.minus(hand.winning)
    words = [
        write_tiles(tiles_in(held.concealed)),
        *(f"{meld.kind}:{write_tiles(meld.tiles)}" for meld in hand.melds),
        "" if hand.winning is None else f"+{hand.winning}",
        write_tiles(hand.bonus),
    ]
    return " ".join(filter(None, words))


def say_tiles(tiles: Iterable[Tile]) -> str:
    """Like `write_tiles`, with honours spelt out: `123m West West`."""
    return " ".join(
        " ".join(tile.name for tile in alike) if is_honour else write_tiles(alike)
        for is_honour, alike in groupby(tiles, lambda tile: tile.suit == "z")
    )


def say_meld(meld: Meld) -> str:
    """`chi:123m`, `pong:Red`."""
    return f"{meld.kind}:{meld.tile.name if meld.tile.suit == 'z' else write_tiles(meld.tiles)}"


def say_each(tiles: Iterable[Tile], last: str = "and") -> str:
    """`5m, 8m and West`."""
    return listed((tile.name for tile in tiles), last)
