"""Reading and writing exact amounts of money, stakes and currencies."""

import re
from collections.abc import Callable
from decimal import (
    ROUND_HALF_EVEN,
    Context,
    Decimal,
    DivisionByZero,
    InvalidOperation,
    Overflow,
    localcontext,
)
from functools import lru_cache, wraps
from typing import NamedTuple, ParamSpec, TypeVar

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.common.text import fold_text, join_sentences, quote, say_list, visible

ZERO = Decimal(0)
POINTS = "points"

# These bounds keep every sum in a match well inside Decimal's 28 exact digits.
MAX_AMOUNT = Decimal(1_000_000_000)
MAX_DECIMAL_PLACES = 4

_AMOUNT = (
    r"(?P<symbol>[a-z]{0,2}[$£€¥]|rm)? ?(?P<number>[0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20})"
    r" ?(?:(?P<cents>c|¢|cents?)|(?P<dollars>dollars?))?"
)
_CHIPS = re.compile(r"([0-9]{1,9}) ?/ ?([0-9]{1,9}) ?chips?")
# What a shell leaves of $1, $10, $1.50, S$1 or $0.50, taking $ and a digit for a variable.
_AFTER_SHELL_EXPANSION = r"([a-z]{0,2}|[-/a-z]*sh)(0+|\.[0-9]+)?"

# Every field is given, because a program can change the defaults.
_CONTEXT = Context(
    28, ROUND_HALF_EVEN, -999_999, 999_999, 1, 0, [], [InvalidOperation, DivisionByZero, Overflow]
)
_Parameters = ParamSpec("_Parameters")
_Returned = TypeVar("_Returned")


def exact(function: Callable[_Parameters, _Returned]) -> Callable[_Parameters, _Returned]:
    """Decorate a function to use mjcalc's decimal context, since the caller's could round sums."""

    @wraps(function)
    def in_context(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Returned:
        with localcontext(_CONTEXT):
            return function(*args, **kwargs)

    return in_context


class Stake(NamedTuple):
    """The half price and the full price at 1 tai, and their currency symbol."""

    half: Decimal
    full: Decimal
    currency: str


@exact
def read_amount(text: str) -> Decimal:
    """Return the amount in text such as `12`, `0.50`, `50c`, `$2` or `2 dollars`. Never
    negative."""
    found = re.fullmatch(_AMOUNT, fold_text(text))
    if not found or (found["symbol"] and found["cents"]):
        message = tr("{text} is not an amount. Give one like 12, 0.50 or 50c.", text=quote(text))
        raise UsageError(join_sentences(message, lost_dollar_note(text)))
    amount = Decimal(found["number"] + ("E-2" if found["cents"] else ""))
    if amount > MAX_AMOUNT or amount != round(amount, MAX_DECIMAL_PLACES):
        raise UsageError(
            tr(
                "{text} is out of range. An amount can be up to {max_amount}, with at most "
                "{max_decimal_places} decimal places.",
                text=quote(text),
                max_amount=f"{MAX_AMOUNT:,}",
                max_decimal_places=MAX_DECIMAL_PLACES,
            )
        )
    return amount


def may_have_lost_dollar_sign(text: str) -> bool:
    """Return whether this amount or stake looks like one whose `$1` a shell removed."""
    return all(
        re.fullmatch(_AFTER_SHELL_EXPANSION, side) for side in fold_text(text).rsplit("/", 1)
    )


def lost_dollar_note(text: str) -> str:
    """Return advice to add to a message if the text may have lost a dollar sign, or else ""."""
    return dollar_sign_advice(text) if may_have_lost_dollar_sign(text) else ""


def dollar_sign_advice(text: str) -> str:
    """Return a warning that a shell may have removed a `$`, and how to write dollars without it."""
    example = "1/2dollars" if "/" in text else "1.50"
    return tr(
        "A dollar sign and the digit after it may have been lost. Write dollars like {example}.",
        example=example,
    )


def is_in_chips(stake: str) -> bool:
    """Return whether the stake counts points or plain chips instead of money."""
    return fold_text(stake) == POINTS or bool(_CHIPS.fullmatch(fold_text(stake)))


@lru_cache(maxsize=32)
def read_stake(text: str) -> Stake:
    """Return the stake in text such as `points`, `10c/20c`, `$1/$2`, `0.50/1` or `1/2 chips`."""
    if fold_text(text) == POINTS:
        return Stake(Decimal(2), Decimal(4), "")
    chips = _CHIPS.fullmatch(fold_text(text))
    half, full = chips.groups() if chips else _split_stake(text)
    units = [unit for side in (half, full) if (unit := currency_in(side)) is not None]
    if units and not same_unit(units[0], units[-1]):
        raise UsageError(tr("{text} mixes two currencies. Use one.", text=quote(text)))
    currency = (max(units, key=len) or "$") if units else ""
    stake = Stake(read_amount(half), read_amount(full), currency)
    if not 0 < stake.half <= stake.full:
        message = tr(
            "In {text}, put the half price first, and make it more than 0.", text=quote(text)
        )
        raise UsageError(join_sentences(message, lost_dollar_note(text)))
    return stake


def _split_stake(stake: str) -> tuple[str, str]:
    """Return the texts of the half and full price, with "c" added to a price that is in cents."""
    sides = [re.fullmatch(_AMOUNT, side.strip()) for side in fold_text(stake).split("/")]
    if not (len(sides) == 2 and sides[0] and sides[1]):
        message = tr(
            "{text} is not a stake. Give the half and full price at 1 tai, "
            "like 10c/20c, 1/2dollars, 0.50/1 or 1/2chips, or say points.",
            text=quote(stake),
        )
        raise UsageError(join_sentences(message, lost_dollar_note(stake)))
    half, full = sides[0], sides[1]
    if half[0].isdigit() and full[0].isdigit() and int(half[0]):
        choices = say_list([f"{half[0]}c/{full[0]}c", f"{half[0]}/{full[0]}dollars"], "or")
        advice = tr("Please write {choices}.", choices=choices)
        if (half[0], full[0]) == ("3", "6"):
            advice = tr(
                "The popular 3/6 chart, which doesn't double, is the three-six preset. "
                "For a stake that doubles with each tai, write {choices}.",
                choices=choices,
            )
        message = tr("{text} could be cents or dollars.", text=quote(stake))
        raise UsageError(join_sentences(message, advice))
    low, high = Decimal(half["number"]), Decimal(full["number"])
    if full["cents"] and half[0] == half["number"] and low >= 1:
        return f"{half[0]}c", full[0]  # 10/20c, but not 0.10/20c.
    if half["cents"] and full[0] == full["number"] and high >= low:
        return half[0], f"{full[0]}c"  # 10c/20, but not 50c/1.
    return half[0], full[0]


def currency_in(amount: str) -> str | None:
    """Return the currency symbol written in an amount: "" for cents, or None for a bare number."""
    found = re.fullmatch(_AMOUNT, fold_text(amount))
    if not found:
        return None
    if found["symbol"]:
        return found["symbol"].upper()
    return "$" if found["dollars"] else "" if found["cents"] else None


def same_unit(one: str, other: str) -> bool:
    """Return whether amounts in two units can be added. `$` matches `S$`, and "" any currency."""
    if POINTS in (one, other):
        return one == other
    shorter, longer = sorted((fold_text(one), fold_text(other)), key=len)
    return shorter in ("", longer) or (shorter == "$" and longer.endswith("$"))


def more_specific_unit(was: str, now: str) -> str:
    """Return the unit after a change, keeping the more specific symbol: S$ and then $ is S$."""
    return max(now, was, key=len) if same_unit(was, now) else now


def say_unit(unit: str) -> str:
    """Return a currency symbol or "points" for a message, or "money" if there is no symbol."""
    return tr("points") if unit == POINTS else visible(unit) or tr("money")


def write_amount(amount: Decimal, places: int = 0) -> str:
    """Return an amount as text such as `256`, `-0.80` or `0.025`, with no rounding or exponent."""
    whole, _, fraction = f"{amount or ZERO:f}".partition(".")  # Never -0.
    fraction = fraction.rstrip("0")
    if not fraction and not places:
        return whole
    return f"{whole}.{fraction:0<{max(places, 2)}}"


def show_amount(amount: Decimal, currency: str, *, signed: bool = False, places: int = 0) -> str:
    """Return an amount with its currency, such as `$1.60` or `-$1.60`. `signed` adds a plus."""
    sign = "-" if amount < 0 else "+" if signed and amount else ""
    return f"{sign}{currency}{write_amount(amount.copy_abs(), places)}"
