"""Text to a hand. `read_hand(str(hand))` is the same hand."""

import re
import unicodedata
from functools import lru_cache

from mjcalc.common.errors import ImpossibleError, MjcalcError, NotationError, Place
from mjcalc.common.fixes import Fix
from mjcalc.common.text import folded, repaired
from mjcalc.common.words import counted, nearest, quote
from mjcalc.tiles.counts import (
    FULL_SET,
    TOP_BITS,
    counts_of,
    kinds_in,
    mask_of,
    tiles_in,
)
from mjcalc.tiles.hand import Hand, Meld, check_copies
from mjcalc.tiles.spellings import FEI_SIGNS, NUMERALS, TILE_WORDS
from mjcalc.tiles.standard import read_standard
from mjcalc.tiles.terms import TERM, read_term
from mjcalc.tiles.tile import BONUS, FEI, FLOWERS, MOST_FEI, SEASONS, Tile
from mjcalc.tiles.writing import say_tiles

MOST_CHARACTERS = 1_000

_BONUS_MASK = mask_of(BONUS)
_HEADROOM = TOP_BITS - FULL_SET - counts_of(kinds_in(FULL_SET))  # One copy too many sets a top bit.
_SAME_AS = {**NUMERALS, **dict.fromkeys(FEI_SIGNS, "x"), "、": ",", ";": ",", "【": "[", "】": "]"}
_LONE_W = re.compile(
    r"(?<![0-9])(?<!cho)w(?![hou]|an|est|in|er)"
)  # Not a suit, nor part of a word.
_BACKWARDS = re.compile(r"\b([mpszfj])([0-9]++)(?![a-z]\b)")
_WIND_IN_FULL = r"(?<![a-z])(dong|nan|xi|bei) *feng(?![a-z])"
_RED_FIVE = re.compile(r"5[mps]r(?![a-z])|(?<![a-z])r5[mps]")


def read_hand(text: str, parameter: str = "hand") -> Hand:
    """A hand of any length. Those who need a certain length call `check_size`."""
    try:
        return (isinstance(text, str) and read_standard(text)) or _read_hand(text)
    except MjcalcError as error:
        error.parameter = parameter
        if not error.place or (standard := _respelt(text)) == error.place.text:
            raise
    try:
        return _read_hand(standard)
    except MjcalcError as error:
        error.parameter = parameter
        error.place = error.place and error.place._replace(text=repaired(text))
        raise


def _respelt(text: str) -> str:
    from mjcalc.tiles.said import respelt

    return respelt(repaired(text))


def _read_hand(text: str) -> Hand:
    if not isinstance(text, str):
        raise NotationError(f'Tiles are text, like "123m 55p RR", and not {type(text).__name__}.')
    if len(text) > MOST_CHARACTERS:
        raise NotationError(
            f"That hand is {len(text):,} characters long, and the limit is {MOST_CHARACTERS:,}."
        )
    terms = iter(TERM.findall(_plain(text)))
    everything = melded = fei = 0
    melds: tuple[Meld, ...] = ()
    winning = None
    try:
        for term in terms:
            counts, meld, marked, more_fei = read_term(term)
            if more_fei and (fei := fei + more_fei) > MOST_FEI:
                check_copies([FEI] * fei)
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
        hand = Hand(everything - melded - bonus, melds, winning, (), fei)
        return _with_bonus(hand, kinds_in(bonus), text)
    return Hand(everything - melded, melds, winning, (), fei)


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
    message = " ".join([message, *_red_fives(plain)])
    origins = [at for at, char in enumerate(text) for _ in _plain_character(char)]
    return type(error)(message, Place(text, origins[start], origins[end - 1] + 1))


def second_readings(text: str) -> list[str]:
    """Notes on what was read one way here, and would be read another way elsewhere."""
    plain = _plain(text)
    notes = _red_fives(plain)
    if "feng" in plain and (wind := re.search(_WIND_IN_FULL, plain)) and _is_notation(text):
        notes.append(
            f"In {wind[0]}, feng was read as one honour for each letter. "
            f"For the wind alone, write {wind[1]}."
        )
    return notes


def _red_fives(plain: str) -> list[str]:
    return [
        f"{typed} looks like another program's red five, and there are none here. It was read as "
        f"{typed.strip('r')} and a red dragon. For a five alone, write {typed.strip('r')}."
        for typed in dict.fromkeys(_RED_FIVE.findall(plain))
    ]


def _is_notation(text: str) -> bool:
    try:
        _read_hand(text)
    except MjcalcError:
        return False
    return True


def check_size(hand: Hand, wanted: int, text: str, advice: str = "", *fixes: Fix) -> None:
    """Refuse a hand of the wrong length, with the likeliest slip."""
    if hand.size != wanted:
        slip = _likely_slip(hand, hand.size - wanted, text) or advice
        message = (
            f"{counted(hand.size, 'tile')}{'; ' + slip if slip else '.'} "
            f"This needs {wanted}, counting a kong as 3 and bonus tiles as none."
        )
        raise NotationError(
            " ".join([message, *second_readings(text)]),
            Place(text, 0, len(text)) if text else None,
            parameter="hand",
            fixes=fixes,
        )


def _likely_slip(hand: Hand, extra: int, text: str) -> str:
    for word in re.findall(r"[a-z]{3,}", _plain(_respelt(text))):
        near = nearest(word, TILE_WORDS, 0.8)
        if near and word not in TILE_WORDS and len(set(word)) > 2:
            return f"{quote(word)} was read as one honour for each letter. Did you mean {near}?"
    for tile in hand.concealed_kinds:
        if extra > 0 and hand.concealed_copies(tile) == 4 and tile != hand.winning:
            four, one = say_tiles([tile] * 4), tile.name
            return f"is {four} a kong? Write kong:{one} or ckong:{one}."
    if extra == 1 and hand.winning is not None and hand.copies(hand.winning) > 1:
        return f"is +{hand.winning.name} written twice? Leave it out of the other tiles."
    if extra >= 3 and hand.melds:
        return "is a meld written twice? Leave its tiles out of the others."
    return ""


def read_tiles(text: str, parameter: str) -> list[Tile]:
    """Every tile named, in order, whether loose, melded or bonus."""
    hand = read_hand(text, parameter)
    return [*hand.tiles, *hand.bonus]


def read_tile(text: str, parameter: str) -> Tile:
    """One playing tile."""
    tiles = read_tiles(text, parameter)
    if len(tiles) != 1 or tiles[0] in BONUS:
        message = f"{quote(text)} is not one playing tile, like 5m or E."
        raise NotationError(" ".join([message, *second_readings(text)]), parameter=parameter)
    return tiles[0]


def with_w_as_white(text: str) -> str | None:
    """The text as someone who writes W for white meant it, if it has such a W."""
    plain = _plain(text)
    white = _LONE_W.sub("p", plain)
    return None if white == plain else white
