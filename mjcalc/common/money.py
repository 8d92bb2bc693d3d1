"""Exact amounts: reading them, reading a stake, and writing them."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.words import folded, quote, visible

ZERO = Decimal(0)
POINTS = "points"

# These bounds keep every sum in a match well inside Decimal's 28 exact digits.
MOST = Decimal(1_000_000_000)
PLACES = 4

_AMOUNT = re.compile(
    r"(?P<symbol>[a-z]{0,2}[$£€¥]|rm)? ?(?P<number>[0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
    r" ?(?P<cents>c|¢|cents?)?"
)


class Stake(NamedTuple):
    """The half and full price at 1 tai."""

    half: Decimal
    full: Decimal
    currency: str


def read_amount(text: str) -> Decimal:
    """`12`, `0.50`, `$2` or `50c`, which must not be negative."""
    found = _AMOUNT.fullmatch(folded(text))
    if not found or (found["symbol"] and found["cents"]):
        raise UsageError(f"{quote(text)} is not an amount. Write one like 12, 0.50, $2 or 50c.")
    amount = Decimal(found["number"] + ("E-2" if found["cents"] else ""))
    if amount > MOST or amount != round(amount, PLACES):
        raise UsageError(
            f"{quote(text)} is out of range. An amount goes up to {MOST:,}, "
            f"with at most {PLACES} decimal places."
        )
    return amount


@lru_cache(maxsize=32)
def read_stake(text: str) -> Stake:
    """`points`, `10c/20c`, `$1/$2` or `0.50/1`."""
    if folded(text) == POINTS:
        return Stake(Decimal(2), Decimal(4), "")
    sides = [side.strip() for side in folded(text).split("/")]
    parts = [found for side in sides if (found := _AMOUNT.fullmatch(side))]
    if not len(sides) == len(parts) == 2:
        raise UsageError(
            f"{quote(text)} is not a stake. Give the half and full price at 1 tai, "
            'like "10c/20c", "$1/$2" or "0.50/1"; or "points".'
        )
    half, full = parts
    if all(side.isdigit() for side in sides):
        raise UsageError(
            f'{quote(text)} could be cents or dollars. Write "{half[0]}c/{full[0]}c" or '
            f'"${half[0]}/${full[0]}"; for the popular 3/6 chart, use the three-six preset.'
        )
    if full["cents"] and half[0].isdigit():  # In 10/20c both are cents.
        sides[0] += "c"
    symbols = {part["symbol"].upper() for part in parts if part["symbol"]}
    if len(symbols) > 1:
        raise UsageError(f"{quote(text)} mixes two currencies. Use one.")
    currency = symbols.pop() if symbols else "$" if half["cents"] or full["cents"] else ""
    stake = Stake(read_amount(sides[0]), read_amount(sides[1]), currency)
    if not 0 < stake.half <= stake.full:
        raise UsageError(f"in {quote(text)}, put the half price first, and make it more than 0.")
    return stake


def unit_typed(amount: str) -> str | None:
    """The currency written with an amount, if any. Cents could be of any currency."""
    found = _AMOUNT.fullmatch(folded(amount))
    if found and found["symbol"]:
        return found["symbol"].upper()
    return "" if found and found["cents"] else None


def same_unit(one: str, other: str) -> bool:
    """Whether amounts in these can be added. `$` may be `S$`, and no symbol may be any money."""
    if POINTS in (one, other):
        return one == other
    return one.upper().endswith(other.upper()) or other.upper().endswith(one.upper())


def say_unit(unit: str) -> str:
    return visible(unit) or "money"


def write_amount(amount: Decimal, places: int = 0) -> str:
    """`256`, `-0.80` or `0.025`: never rounded, and never with an exponent."""
    whole, _, fraction = f"{amount + 0:f}".partition(".")  # Adding 0 turns -0 into 0.
    fraction = fraction.rstrip("0")
    if not fraction and not places:
        return whole
    return f"{whole}.{fraction:0<{max(places, 2)}}"


def show_amount(amount: Decimal, currency: str, *, signed: bool = False, places: int = 0) -> str:
    """`$1.60`, or with a sign `-$1.60` and `+256`."""
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}{currency}{write_amount(abs(amount), places)}"
