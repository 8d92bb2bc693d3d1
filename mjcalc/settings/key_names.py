"""Finding a house rule by any name that players have for it."""

from functools import cache

from mjcalc.common.names import plain_name
from mjcalc.payments.names import PAYMENT_NAMES
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.settings.keys import KEYS, split_key


def names_of(key: str) -> tuple[str, ...]:
    """Those of a pattern or a payment are the names of its key too."""
    section, name = split_key(key)
    paid = name if section == "instant" else "false_win" if key == "false_win_tai" else ""
    others = PATTERNS[name].names if section == "tai" else PAYMENT_NAMES.get(paid, ())
    return name, *KEYS[key].names, *others


@cache
def _index() -> dict[str, list[str]]:
    index: dict[str, list[str]] = {}
    for key in KEYS:
        for name in set(map(plain_name, names_of(key))) - {""}:
            index.setdefault(name, []).append(key)
    return index


def keys_named(text: str) -> list[str]:
    """In any section. There may be several: 一台花 is both a pattern and a payment."""
    return _index().get(plain_name(text), [])
