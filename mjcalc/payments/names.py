"""What players call each thing that is paid for."""

import re
from functools import cache

from mjcalc.common.names import NUMBER_WORDS, by_plain_name, plain_name
from mjcalc.common.text import folded
from mjcalc.payments.bill import BONUS_PAYMENTS
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.tiles.hand import MeldKind
from mjcalc.tiles.spellings import words_for

PAYMENT_NAMES = {
    "kong": (*words_for(MeldKind.KONG), "exposed kong", "open kong", "ming kong", "ming kang"),
    "added_kong": ("加杠", "补杠", "add kong", "promoted kong"),
    "concealed_kong": (*words_for(MeldKind.CONCEALED_KONG), "closed kong"),
    "bite": ("咬", "明咬", "动物咬", "animal bite", "animal pair"),
    "flower_pair": ("花咬", "咬花", "对花", "flower bite", "wedding"),
    "bonus_set": ("花杠", *PATTERNS["flower_set"].names, *PATTERNS["animal_set"].names),
    "false_win": ("诈胡", "false hu", "wrong hu", "false mahjong"),
    "limit": ("满", "满台", "满贯", "max", "maximum", "max tai"),
    "thirteen_wonders": PATTERNS["thirteen_wonders"].names,
}
# Before a bite, a flower pair or a bonus set, each says that it was held from the deal.
_FROM_THE_DEAL = ("暗", "hidden", "concealed")


@cache
def _index() -> dict[str, str]:
    return by_plain_name(PAYMENT_NAMES)


def payment_named(text: str) -> str | None:
    """A letter that stands alone is a player or a tile, so `c kong` is no `ckong`."""
    has_initial = any(len(word) == 1 and word.isascii() for word in text.split())
    return None if has_initial else _index().get(plain_name(text))


def kong_named(text: str) -> str | None:
    """`added` or `concealed`, from the name of that kong or from its first word, like `an`."""
    what = payment_named(text) or payment_named(f"{text} gang") or payment_named(f"{text} kong")
    return {"added_kong": "added", "concealed_kong": "concealed"}.get(what or "")


def tai_named(text: str) -> str | None:
    """The digits of a count in words, like `three tai` or 三台, or in fan."""
    if in_digits := re.fullmatch("([0-9]{1,2}) ?(?:fan|番)", folded(text)):
        return str(int(in_digits[1]))
    name = plain_name(text)
    counts = {**NUMBER_WORDS, "zero": "0", "ten": "10", "shi": "10"}
    return counts.get(name[:-3]) if name.endswith(("tai", "fan")) else None


def dealt_payment_named(text: str) -> str | None:
    """The payment in a name like `an yao` or `hidden bite`, which says that it was dealt."""
    name = plain_name(text)
    for prefix in map(plain_name, _FROM_THE_DEAL):
        what = _index().get(name.removeprefix(prefix)) if name.startswith(prefix) else None
        if what in BONUS_PAYMENTS:
            return what
    return None
