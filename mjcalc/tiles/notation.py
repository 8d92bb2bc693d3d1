"""Read a hand from text. `read_hand(str(hand))` is the same hand.

The text is cut into terms, such as `123m`, `pong:R` and `+5s`. Each term is read once and cached,
and a hand is the sum of its terms.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import TypeAlias

from mjcalc.common.errors import Fix, ImpossibleError, MjcalcError, NotationError, TextSpan
from mjcalc.common.language import (
    N_,
    cache_for_each_language,
    tr,
    tr_plural,
)
from mjcalc.common.text import (
    did_you_mean,
    fold_text,
    join_sentences,
    nearest,
    quote,
    repaired,
    suggest_word,
)
from mjcalc.tiles.counts import FULL_SET, TOP_BITS, Counts, counts_of, kinds_in, mask_of, tiles_in
from mjcalc.tiles.hand import Hand, Meld, MeldKind, check_copies, meld_of
from mjcalc.tiles.spellings import (
    FEI_SIGNS,
    MELD_WORDS,
    NUMERALS,
    SUIT_WORDS,
    TILE_WORDS,
    UNCLEAR_SUITS,
    UNCLEAR_TILES,
)
from mjcalc.tiles.tile import BONUS, BY_SUIT, FEI, FLOWERS, MOST_FEI, SEASONS, Tile, say_tiles

MOST_CHARACTERS = 1_000  # In the text of one hand.

_DIGITS = "0123456789"
_LONGEST_WORD = max(map(len, TILE_WORDS))
_MELD_WORD = "|".join(sorted(MELD_WORDS, key=len, reverse=True))
_SPACED_SUIT = "m|wan|tong|suo|[万萬筒索]"  # Safe after a space, since none is also an honour.

# A hand in standard notation, in lower case: a run of each suit that it has, and then any words.
# A run has at most fourteen tiles, so that no packed count can overflow.
_STANDARD_HAND = re.compile(
    r"""(?:([1-9]{1,14}+)m(?:\ |\Z))?+  (?:([1-9]{1,14}+)p(?:\ |\Z))?+
        (?:([1-9]{1,14}+)s(?:\ |\Z))?+  (?:([1-7]{1,14}+)z(?:\ |\Z))?+
        ((?:
            (?: (?:\+|chi:|pong:|c?kong:)?+ (?:[1-9][1-9x]*+[mpszfj] | (?!peng)[eswnpgrx]++)
              | cat | rat | rooster | centipede
            ) (?:\ |\Z)
        )*+)""",
    re.VERBOSE,
)
# One term of a hand in any notation. Only spaces and commas are skipped, so nothing goes unread.
_TERM = re.compile(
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

_TILES_BY_RANK = {suit: {str(tile.rank): tile for tile in tiles} for suit, tiles in BY_SUIT.items()}
_MARKED_RUN = re.compile("([0-9x]+[mps])@([0-9][mps]|x)")  # As in 123m@2m.
_LISTING_COMMA = re.compile("(?<=[0-9])(?<![0-9]{2}), ?(?=[0-9](?![0-9]))")  # As in 1,2,3m.
_BACKWARDS_RUN = re.compile(r"\b([mpszfj])([0-9]++)(?![a-z]\b)")  # As in m123.
_W_AS_A_TILE = re.compile(r"(?<![0-9])(?<!cho)w(?![hou]|an|est|in|er)")  # No suit, nor in a word.
_WIND_WITH_FENG = r"(?<![a-z])(dong|nan|xi|bei) *feng(?![a-z])"
_RED_FIVE = re.compile(r"5[mps]r(?![a-z])|(?<![a-z])r5[mps]")
_ASCII_FOR = {
    **NUMERALS,
    **dict.fromkeys(FEI_SIGNS, "x"),
    **dict(zip("、;【】", ",,[]", strict=True)),
}

_BONUS_MASK = mask_of(BONUS)
# Added to a hand's counts, this sets the top bit of any tile that has a copy too many.
_HEADROOM = TOP_BITS - FULL_SET - counts_of(kinds_in(FULL_SET))

_NOT_A_SET = {
    MeldKind.CHI: N_(
        "{text} is not a chi. A chi is three tiles in a row of one suit, like chi:123m. Honours "
        "cannot make a chi."
    ),
    MeldKind.PONG: N_(
        "{text} is not a pong. A pong is three of one tile, like pong:555m or pong:R."
    ),
    MeldKind.KONG: N_(
        "{text} is not a kong. A kong is four of one tile, like kong:1111p or kong:1p."
    ),
    MeldKind.CONCEALED_KONG: N_(
        "{text} is not a concealed kong. That is four of one tile, like ckong:9999s or ckong:9s."
    ),
}
_TILES_ONCE = N_("Each tile is written only once.")
_MELDS_ONCE = N_("A meld's tiles and the winning tile are written only once.")
_EXAMPLES = N_("Tiles look like 123m 456p 789s EEE RR, pong:R, +5s, 2f or cat.")


# One piece of a written hand: the counts of its tiles, its meld, its winning tile and its fei.
# It is a plain tuple because that is quicker to build and to unpack than a named one.
_Term: TypeAlias = tuple[Counts, Meld | None, Tile | None, int]


def _term_of(tiles: Sequence[Tile], meld: Meld | None = None, winning: Tile | None = None) -> _Term:
    check_copies(tiles)
    return counts_of(tile for tile in tiles if tile != FEI), meld, winning, tiles.count(FEI)


@lru_cache(maxsize=4096)
def _read_term(term: str) -> _Term:
    term = _LISTING_COMMA.sub("", term)
    if term[0] == "+":
        return _read_winning(term[1:].lstrip())
    if marked := _MARKED_RUN.fullmatch(term):
        return _read_marked(_read_run(marked[1]), *_read_run(marked[2]))
    if meld := _read_meld(term):
        return _term_of(meld.as_laid, meld)
    return _term_of(_read_run(term))


def _read_winning(text: str) -> _Term:
    tiles = [] if _read_meld(text) else _read_run(text)
    if len(tiles) != 1:
        raise NotationError(
            tr("+ marks the one winning tile, like +5s. Put a space after that tile.")
        )
    return _term_of(tiles, winning=tiles[0])


def _read_marked(tiles: list[Tile], winning: Tile) -> _Term:
    if winning not in tiles:
        raise NotationError(tr("@ says which of the tiles before it won the hand, like 123m@2m."))
    return _term_of(tiles, winning=winning)


def _read_meld(term: str) -> Meld | None:
    """Return the meld that the term spells, or None if it is not written as a meld."""
    if term.startswith("["):
        tiles = _read_run(term[1:-1]) if term.endswith("]") else []
        if (meld := meld_of(tiles)) is None:
            _check_fei_in_meld(tiles, MeldKind.KONG if len(tiles) == 4 else MeldKind.PONG)
            raise NotationError(
                tr("Brackets hold one whole exposed set, like [123m], [RRR] or [1111p].")
            )
        return meld
    word = _leading_word(term, MELD_WORDS)
    if not word or "a" <= term[len(word) : len(word) + 1] <= "z":
        return None
    kind, tiles = MELD_WORDS[word], _read_run(term[len(word) :].lstrip().removeprefix(":"))
    if len(tiles) == 1 and kind is not MeldKind.CHI:
        tiles *= len(Meld(tiles[0], kind).tiles)
    meld = meld_of(tiles)
    if meld is None or meld.tiles != Meld(meld.tile, kind).tiles:
        _check_fei_in_meld(tiles, kind)
        spacing = tr("Put a space after each set.") if len(tiles) > 4 else ""
        raise ImpossibleError(join_sentences(tr(_NOT_A_SET[kind], text=quote(term)), spacing))
    return meld._replace(kind=kind)


def _check_fei_in_meld(tiles: Sequence[Tile], kind: MeldKind) -> None:
    if FEI in tiles and kind not in (MeldKind.CHI, MeldKind.PONG):
        raise ImpossibleError(tr("A kong is four real tiles, and never has a fei."))
    if tiles.count(FEI) > (1 if kind is MeldKind.CHI else 2):
        raise ImpossibleError(
            tr("A claimed chi has at most one fei, and a claimed pong has at most two.")
        )


def _read_run(text: str) -> list[Tile]:
    """Return the tiles in text such as `123m55p` or `red green`, in the order written."""
    tiles: list[Tile] = []
    whole = rest = text.replace(" ", "") if "flower " in text or "season " in text else text
    while rest := rest.lstrip(" ,"):
        after = rest.lstrip(_DIGITS + "x") if rest[0] in _DIGITS else rest
        if digits := rest[: len(rest) - len(after)]:
            rest = after.lstrip()
            word = rest if rest in SUIT_WORDS else _leading_word(rest, SUIT_WORDS)
            if not word:
                raise NotationError(_why_no_suit(digits[:14], rest))
            tiles += _tiles_of_suit(digits, SUIT_WORDS[word])
        elif word := _leading_word(rest, TILE_WORDS):
            tiles.append(TILE_WORDS[word])
        else:
            raise NotationError(_why_unknown(whole, rest))
        rest = rest[len(word) :]
    return tiles


def _leading_word(text: str, words: Iterable[str]) -> str:
    """Return the longest of the words that the text starts with, so that `green` is one tile."""
    for length in range(min(len(text), _LONGEST_WORD), 0, -1):
        if text[:length] in words:
            return text[:length]
    return ""


def _tiles_of_suit(digits: str, suit: str) -> list[Tile]:
    by_rank = _TILES_BY_RANK[suit]
    rank = next((digit for digit in digits if digit not in by_rank and digit != "x"), None)
    if rank == "0" and suit in "mps":
        raise NotationError(
            tr(
                "0{suit} is a red five in some programs, but this game has no red fives. "
                "Write 5{suit} for a five. The suit runs from 1{suit} to 9{suit}.",
                suit=suit,
            )
        )
    if rank:
        raise NotationError(
            tr(
                "There is no {tile}. Those tiles run from {first} to {last}.",
                tile=f"{rank}{suit}",
                first=f"1{suit}",
                last=f"{len(by_rank)}{suit}",
            )
        )
    return [by_rank.get(digit, FEI) for digit in digits]


def _why_no_suit(digits: str, rest: str) -> str:
    """Return the error message for digits that no suit follows."""
    if rest[:1] in UNCLEAR_SUITS and not nearest(rest, SUIT_WORDS, 0.75):
        (suit, name), (other_suit, other_name) = UNCLEAR_SUITS[rest[0]].items()
        return tr(
            "{typed} could mean two suits. Write {tiles} for {suit} or {other_tiles} for "
            "{other_suit}.",
            typed=digits + rest[0],
            tiles=digits + suit,
            suit=tr(name),
            other_tiles=digits + other_suit,
            other_suit=tr(other_name),
        )
    return join_sentences(
        tr("{digits} has no suit.", digits=digits),
        did_you_mean(rest, SUIT_WORDS) if len(rest) > 1 else "",
        tr(
            "Write {digits}m (characters), {digits}p (dots) or {digits}s (bamboo), with no space.",
            digits=digits,
        ),
    )


@cache_for_each_language(256)  # The prompt asks again at each keystroke, and guessing is slow.
def _why_unknown(run: str, rest: str) -> str:
    """Return the error message for a run whose `rest` cannot be read."""
    if any(word in run for word in UNCLEAR_TILES):
        return tr(
            "Sets differ on whether the chrysanthemum and the bamboo flower are 3 or 4. Go by "
            "the number on the tile: write 3f or 4f. For the bamboo suit, write 123s."
        )
    if run in SUIT_WORDS:
        return tr(
            "{word} needs its digits in front, like 123{suit}.", word=run, suit=SUIT_WORDS[run]
        )
    if run in MELD_WORDS:
        return tr("{word} needs its tiles after it, like pong:R or chi:123m.", word=run)
    if ":" in run:
        word = run.partition(":")[0]
        near = nearest(word, MELD_WORDS)
        # Letters before a kong may mean another kind of kong, which scores differently.
        meant = MELD_WORDS[near] if near and not word.endswith(near) else None
        return join_sentences(
            tr("{word} is not a kind of set.", word=quote(word)),
            suggest_word(meant),
            tr("Write chi:, pong:, kong: or ckong:."),
        )
    if not rest[0].isalpha():
        return join_sentences(tr("Cannot read {text}.", text=quote(rest[0])), tr(_EXAMPLES))
    word = run.lstrip(_DIGITS)
    guess = did_you_mean(word, SUIT_WORDS if word != run else [*TILE_WORDS, *MELD_WORDS])
    return join_sentences(tr("Cannot read {text}.", text=quote(run)), guess, tr(_EXAMPLES))


def read_hand(text: str, parameter: str = "hand") -> Hand:
    """Return the hand that the text spells, of any length. `check_size` checks the length."""
    try:
        return _read_notation(text)
    except MjcalcError as error:
        error.parameter = parameter
        if not error.place or (respelled := _respell(text)) == error.place.text:
            raise
    try:
        return _read_notation(respelled)
    except MjcalcError as error:
        error.parameter = parameter
        error.place = error.place and error.place._replace(text=repaired(text))
        raise


def _respell(text: str) -> str:
    from mjcalc.tiles.spoken_tiles import respell_tiles  # Seldom needed, and slow to load.

    return respell_tiles(repaired(text))


def _read_notation(text: str) -> Hand:
    if not isinstance(text, str):
        raise NotationError(
            tr('Tiles must be text, like "123m 55p RR", not {name}.', name=type(text).__name__)
        )
    if len(text) > MOST_CHARACTERS:
        raise NotationError(
            tr(
                "That hand is {length} characters long, and the limit is {most}.",
                length=f"{len(text):,}",
                most=f"{MOST_CHARACTERS:,}",
            )
        )
    all_tiles, unread = _split_terms(text)
    terms, melded, fei = iter(unread), 0, 0
    melds: tuple[Meld, ...] = ()
    winning = None
    try:
        for counts, meld, marked, more_fei in map(_read_term, terms):
            if more_fei and (fei := fei + more_fei) > MOST_FEI:
                check_copies([FEI] * fei)
            all_tiles += counts
            if (all_tiles + _HEADROOM) & TOP_BITS:
                check_copies(tiles_in(all_tiles), tr(_MELDS_ONCE if melds or meld else _TILES_ONCE))
            if meld:
                melds = tuple(sorted((*melds, meld))) if melds else (meld,)
                melded += counts
            elif marked is not None:
                if winning is not None:
                    raise NotationError(
                        tr("A hand has one winning tile. Mark only that one with +.")
                    )
                winning = marked
    except MjcalcError as error:
        raise _point_at_term(error, repaired(text), terms_after=len(list(terms))) from None
    if not (bonus_counts := all_tiles & _BONUS_MASK):
        return Hand(all_tiles - melded, melds, winning, (), fei)
    bonus = tuple(kinds_in(bonus_counts))
    if winning in bonus:
        if not {*FLOWERS, *SEASONS} <= set(bonus):
            raise ImpossibleError(
                tr(
                    "{winning} is a bonus tile, and only the eighth flower wins a hand. Put the + "
                    "on the tile that replaced it.",
                    winning=winning.label,
                ),
                TextSpan(text, 0, len(text)),
            )
        winning = None
    return Hand(all_tiles - melded - bonus_counts, melds, winning, bonus, fei)


def _split_terms(text: str) -> tuple[Counts, list[str]]:
    """Return the counts of a standard hand's opening runs, and the terms that are left to read."""
    if standard := _STANDARD_HAND.fullmatch(text.lower()):
        m, p, s, z, words = standard.groups("")
        runs = _run_counts(m) | _run_counts(p) << 36 | _run_counts(s) << 72 | _run_counts(z) << 108
        if not (runs | runs + _HEADROOM) & TOP_BITS:  # With a fifth copy, the error needs its term.
            return runs, words.split()
    return 0, _TERM.findall(_normalise(text))


@lru_cache(maxsize=4096)
def _run_counts(digits: str) -> Counts:
    """Return the counts of these ranks as characters. Each later suit is 36 bits higher."""
    return counts_of(map(_TILES_BY_RANK["m"].__getitem__, digits))


def _normalise(text: str) -> str:
    """Return the text in lower case, with ASCII for numerals, fei and punctuation."""
    if text.isascii() and text.isprintable():  # This gives the same result, more quickly.
        return text.lower().replace(";", ",")
    return "".join(map(_normalise_character, repaired(text)))


@lru_cache(maxsize=512)
def _normalise_character(char: str) -> str:
    if char.isspace() or char == "\u200b":
        return " "
    if unicodedata.category(char) == "Cf" or char in "\ufe0e\ufe0f":  # Invisible marks in a paste.
        return ""
    plain = fold_text(char)
    return _ASCII_FOR.get(plain, plain)


def _point_at_term(error: MjcalcError, text: str, terms_after: int) -> MjcalcError:
    """Return the error with the place of its term in the original text."""
    plain = _normalise(text)
    start, end = list(_TERM.finditer(plain))[-1 - terms_after].span()
    message = error.message
    backwards = _BACKWARDS_RUN.search(plain, max(start - 1, 0))
    if backwards and backwards.start() <= start:
        (start, end), suit, digits = backwards.span(), backwards[1], backwards[2][:14]
        message = tr(
            "The suit goes after its digits. Write {digits}{suit}, not {suit}{digits}.",
            digits=digits,
            suit=suit,
        )
    message = join_sentences(message, *_red_five_notes(plain))
    origins = [at for at, char in enumerate(text) for _ in _normalise_character(char)]
    return type(error)(message, TextSpan(text, origins[start], origins[end - 1] + 1))


def second_readings(text: str) -> list[str]:
    """Return a warning for each part of the text that the player may have meant another way."""
    plain = _normalise(text)
    notes = _red_five_notes(plain)
    if "feng" in plain and (wind := re.search(_WIND_WITH_FENG, plain)) and _is_notation(text):
        notes.append(
            tr(
                "In {typed}, feng was read as one honour for each letter. "
                "For the wind alone, write {wind}.",
                typed=wind[0],
                wind=wind[1],
            )
        )
    return notes


def _red_five_notes(plain: str) -> list[str]:
    return [
        tr(
            "{typed} looks like a red five, but this game has no red fives. It was read as "
            "{five} and a red dragon. For a five alone, write {five}.",
            typed=typed,
            five=typed.strip("r"),
        )
        for typed in dict.fromkeys(_RED_FIVE.findall(plain))
    ]


def _is_notation(text: str) -> bool:
    try:
        _read_notation(text)
    except MjcalcError:
        return False
    return True


def check_size(hand: Hand, wanted: int, text: str, advice: str = "", *fixes: Fix) -> None:
    """Refuse a hand of the wrong length. `advice` is a sentence to add if no cause is found."""
    if hand.size != wanted:
        message = join_sentences(
            tr_plural(
                "That is {count} tile, and this needs {wanted}.",
                "That is {count} tiles, and this needs {wanted}.",
                hand.size,
                wanted=wanted,
            ),
            tr("A kong counts as 3, and bonus tiles don't count."),
        )
        advice = _likely_mistake(hand, hand.size - wanted, text) or advice
        raise NotationError(
            join_sentences(message, advice, *second_readings(text)),
            TextSpan(text, 0, len(text)) if text else None,
            parameter="hand",
            fixes=fixes,
        )


def _likely_mistake(hand: Hand, extra: int, text: str) -> str:
    """Return sentences that suggest why the hand has `extra` tiles too many, or an empty string."""
    for word in re.findall(r"[a-z]{3,}", _normalise(_respell(text))):
        near = nearest(word, TILE_WORDS, 0.8)
        if near and word not in TILE_WORDS and len(set(word)) > 2:
            return tr(
                "{word} was read as one honour for each letter. Did you mean {near}?",
                word=quote(word),
                near=near,
            )
    for tile in hand.concealed_kinds:
        if extra > 0 and hand.concealed_copies(tile) == 4 and tile != hand.winning:
            return tr(
                "Is {tiles} a kong? Write kong:{tile} or ckong:{tile}.",
                tiles=say_tiles([tile] * 4),
                tile=tile.name,
            )
    if extra == 1 and hand.winning is not None and hand.copies(hand.winning) > 1:
        return tr(
            "Is +{winning} written twice? Leave it out of the other tiles.",
            winning=hand.winning.name,
        )
    if extra >= 3 and hand.melds:
        return tr("Is a meld written twice? Leave its tiles out of the other tiles.")
    return ""


def read_tiles(text: str, parameter: str) -> list[Tile]:
    """Return every tile that the text names, in order, whether concealed, melded or bonus."""
    hand = read_hand(text, parameter)
    return [*hand.tiles, *hand.bonus]


def read_tile(text: str, parameter: str) -> Tile:
    """Return the one tile that the text names. A bonus tile is refused."""
    tiles = read_tiles(text, parameter)
    if len(tiles) != 1 or tiles[0] in BONUS:
        message = tr("{text} is not one playing tile, like 5m or E.", text=quote(text))
        raise NotationError(join_sentences(message, *second_readings(text)), parameter=parameter)
    return tiles[0]


def with_w_as_white(text: str) -> str | None:
    """Return the text with each W (West) changed to the white dragon, or None if it has no W."""
    plain = _normalise(text)
    white = _W_AS_A_TILE.sub("p", plain)
    return None if white == plain else white
