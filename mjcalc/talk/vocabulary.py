"""The words of table talk. The names of payments, patterns and tiles are with their own code."""

import re
from functools import lru_cache

from mjcalc.common.language import cache_for_each_language, tr
from mjcalc.common.text import fold_text
from mjcalc.lessons.glossary import word_named
from mjcalc.payments.bill import INSTANT_PAYMENTS
from mjcalc.payments.payout import (
    FALSE_WIN,
    WINS,
    dealt_payment_named,
    payout_named,
    say_payout_name,
    tai_count_in,
)
from mjcalc.referee.disputes import ruling_named
from mjcalc.scoring.pattern_names import pattern_named
from mjcalc.scoring.win import MANNERS

Fields = dict[str, object]  # Values for a request's fields, by name.


def _by_spelling(**spellings: str) -> dict[str, str]:
    """Return a map from each of the space-separated spellings to its keyword."""
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


# Every word below is written as `key_of` returns it.
_WINNING = frozenset(["hu", "hule", "win", "wins", "won", "game", "胡", "胡了", "和", "糊"])
FLAGS = {
    **_by_spelling(
        from_deal="fromdeal fromthedeal dealt",
        keep_deal="keepdeal",
        yes="yes -y",
        explain="explain",
        remove="remove",
        same_tile="sametile",
    ),
    **{manner.replace("_", ""): manner for manner in MANNERS},
}
BEFORE_A_NAME = _by_spelling(shooter="from shooter on off by fedby", bao="bao 包", of="of")
_THROWING = frozenset(
    ["shot", "shoots", "fed", "feed", "feeds", "threw", "throw", "throws", "discard", "打", "打的"]
)
BEFORE_A_NUMBER = _by_spelling(
    tai="tai", before="before", instead_of="insteadof", for_hand="hand forhand inhand"
)
_LAST_HAND = frozenset(
    [
        *("lasthand", "previoushand", "inlasthand", "inthelasthand", "forlasthand"),
        *("上局", "上一局", "上把", "上一把"),
    ]
)
BETWEEN_NAMES = _by_spelling(paid="paid", transfer="owes 欠")
EXTRA = "extra"
# These often end a sentence, and could also be the start of a name.
PARTICLES = ("ah", "ar", "la", "lah", "le", "leh", "liao", "lo", "lor", "hor", "sia", "ya", "ok")
NO_TAI: Fields = {"tai": "0"}
# Completion offers these first, and a misspelt word is compared with them.
COMMON_WORDS = (
    *("zm", "zimo", "from", "bao", "max", "tai"),
    *("yao", "bite", "gang", "kong", "ckong", "hidden", "paid", "owes"),
)
_STANDARD_NAMES = (
    *(*INSTANT_PAYMENTS, FALSE_WIN, *WINS, *MANNERS),
    *("before", "instead_of", "explain", "hand", "last_hand"),
)
COMPLETION_WORDS = list(
    dict.fromkeys([*COMMON_WORDS, *(name.replace("_", "-") for name in _STANDARD_NAMES)])
)

_WAYS_TO_WIN = {"zi_mo": "zimo", **{manner: manner for manner in MANNERS}}  # By pattern id.
DASHES = re.compile(r"^(?:--|[\u2013\u2014]-?)(?=[a-z])")
_GAP_BETWEEN_WORDS = re.compile(r"(?<=[^\W\d])(?<!\b[a-z])[-_\s]+(?![a-z]\b)(?=[^\W\d])")


def key_of(text: str) -> str:
    """Return the form in which words are looked up: `lasttile` for `--Last-Tile` or `last tile`.

    Numbers stay apart, and so do lone letters, which are players or tiles.
    """
    return _GAP_BETWEEN_WORDS.sub("", DASHES.sub("", fold_text(text)))


@cache_for_each_language(4096)
def meaning_of(text: str) -> tuple[Fields, str] | None:
    """Return the fields that these words set by themselves and a label for that, or None."""
    key = key_of(text)
    if key in _WINNING:
        return {"won": True}, tr("a win")
    if key in _LAST_HAND:
        return {"for_hand": "last"}, tr("the last hand")
    if flag := FLAGS.get(key) or _WAYS_TO_WIN.get(pattern_named(key.removeprefix("by")) or ""):
        return {flag: True}, tr("Zi Mo") if flag == "zimo" else say_payout_name(flag)
    if tai := tai_in(key):
        return {"tai": tai}, tr("the tai")
    if word_named(key) == "chicken_hand":
        return NO_TAI, tr("a chicken hand")
    if (what := payout_named(key)) in (*INSTANT_PAYMENTS, FALSE_WIN):
        return {"what": what}, say_payout_name(what)
    if what := dealt_payment_named(key):
        return {"what": what, "from_deal": True}, tr(
            "{payment} from the deal", payment=say_payout_name(what)
        )
    return None


@lru_cache(maxsize=4096)
def role_after_a_name(key: str) -> str | None:
    """Return the role that these words give the name before them, as in `cai threw`, or None."""
    if key in _THROWING or word_named(key) == "shooter":
        return "shooter"
    return "bao" if ruling_named(key) == "bao" else None


def place_number(key: str) -> int | None:
    """Return the number of an entry or a hand, or None if the word is not one."""
    key = fold_text(key)
    return int(key) if key.isascii() and key.isdigit() and len(key) < 10 else None


def tai_in(key: str) -> str | None:
    """Return the tai that the word gives, or None. Three digits are tiles with no suit yet."""
    if (what := payout_named(key)) in WINS:
        return what
    count = tai_count_in(key)
    return count if count and len(count) < 3 else None


def ending_named(text: str) -> str | None:
    """Return the `Match` method that ends a hand in this way, such as `draw` for 流局, or None."""
    if payout_named(text) == FALSE_WIN:
        return FALSE_WIN
    if ruling_named(text) == "four_winds":
        return "redeal"
    return {"hu": "win", "draw": "draw"}.get(word_named(text) or "")


def manner_named(text: str) -> str | None:
    """Return the keyword for this way of winning, such as `last_tile` for 海底, or None."""
    pattern = pattern_named(text)
    return "zimo" if pattern == "zi_mo" else pattern if pattern in MANNERS else None
