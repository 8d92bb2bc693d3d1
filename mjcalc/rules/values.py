"""The kinds of value that a house rule takes, and how each kind is read from what people write."""

import re
from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import Final, Literal, NamedTuple, TypeAlias

from mjcalc.common.errors import Call, UsageError
from mjcalc.common.language import N_, tr
from mjcalc.common.money import POINTS, read_amount, read_stake, show_amount, write_amount
from mjcalc.common.text import (
    did_you_mean,
    fold_text,
    join_sentences,
    quote,
    repaired,
    say_list,
    slug,
)

LIMIT: Final = "limit"
MOST_TAI = 20

Tai: TypeAlias = int | Literal["limit"]
Value: TypeAlias = bool | int | str | Decimal | tuple[Decimal, ...]

_YES_NO = {
    **dict.fromkeys(["true", "yes", "y", "on"], True),
    **dict.fromkeys(["false", "no", "n", "off"], False),
}


def say_value(value: object) -> str:
    """Return a rule's value as it is written in `KEY=VALUE`."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, tuple):
        return ",".join(map(write_amount, value))
    return write_amount(value) if isinstance(value, Decimal) else str(value)


class ValueType:
    """The base class for a kind of value that a house rule takes."""

    _takes: str
    _advice: str
    choices: tuple[Value, ...] = ()  # Every allowed value, if there are only a few.

    @property
    def takes(self) -> str:
        """A label for the allowed values, such as "true or false"."""
        return tr(self._takes)

    @property
    def advice(self) -> str:
        """A sentence that asks for an allowed value."""
        return tr(self._advice)

    def read(self, raw: object) -> Value:
        """Return the checked value for what a file or a player gave. Raises `UsageError`."""
        raise NotImplementedError

    def invalid(self, raw: object, suggestion: str = "") -> UsageError:
        """Return the error for a value that is not allowed."""
        if isinstance(raw, list | dict):
            return UsageError(
                join_sentences(tr("A list or table is not allowed here."), self.advice)
            )
        shown = quote(raw) if isinstance(raw, str) else as_text(raw)[:40]
        message = tr("The value {value} is not allowed.", value=shown)
        return UsageError(join_sentences(message, self.advice, suggestion))


def as_text(raw: object) -> str:
    """Return any value from TOML, JSON or Python as the text that a person would have written."""
    if raw is None:
        return "null"
    if isinstance(raw, int) and raw.bit_length() > 256:  # Too long for str() to print.
        return "a huge number"
    if isinstance(raw, Decimal) and raw.is_finite() and abs(raw.adjusted()) < 20:
        return f"{raw:f}"  # TOML may write 10 as 1e1.
    return str(raw).lower() if isinstance(raw, bool) else str(raw)


def _also_allowed(words: Sequence[str]) -> str:
    if not words:
        return ""
    return tr("You can also give {words}.", words=say_list(map(quote, words), "or"))


class FlagType(ValueType):
    """A rule value that is yes or no."""

    _takes = N_("true or false")
    _advice = N_("Give true or false.")
    choices = (True, False)

    def read(self, raw: object) -> bool:
        word = fold_text(as_text(raw))
        if word not in _YES_NO:
            raise self.invalid(raw)
        return _YES_NO[word]


class ChoiceType(ValueType):
    """A rule value that is one of a few words. A word's translation is shown but never typed."""

    def __init__(self, *words: str) -> None:
        self.choices = self.words = words

    @property
    def takes(self) -> str:
        return say_list(map(quote, self.words), "or")

    @property
    def advice(self) -> str:
        return tr("Choose {choices}.", choices=self.takes)

    def read(self, raw: object) -> str:
        word = slug(as_text(raw))
        if word not in self.words:
            raise self.invalid(raw, did_you_mean(word, self.words))
        return word


class WholeNumberType(ValueType):
    """A rule value that is a whole number in a range.

    `or_limit` also allows "limit". `same_as` also allows the name of that other key, which means
    that this rule always has the same value as that one.
    """

    def __init__(self, least: int, most: int, *, or_limit: bool = False, same_as: str = "") -> None:
        self.least, self.most, self.or_limit, self.same_as = least, most, or_limit, same_as
        self.words = [LIMIT] if or_limit else [same_as] if same_as else []

    @property
    def takes(self) -> str:
        numbers = tr("a whole number from {least} to {most}", least=self.least, most=self.most)
        if not self.words:
            return numbers
        return tr("{numbers}, or {word}", numbers=numbers, word=quote(self.words[0]))

    @property
    def advice(self) -> str:
        advice = tr("Give a whole number from {least} to {most}.", least=self.least, most=self.most)
        return join_sentences(advice, _also_allowed(self.words))

    def read(self, raw: object) -> int | str:
        word = fold_text(as_text(raw))
        if self.or_limit and word == LIMIT:
            return LIMIT
        if self.same_as and slug(word).removeprefix("as_") == self.same_as:
            return self.same_as
        number = re.fullmatch(r"\+?([0-9]{1,9})(\.0*)?", word)
        if not number or not self.least <= int(number[1]) <= self.most:
            raise self.invalid(raw)
        return int(number[1])


class TextType(ValueType):
    """A rule value that is any text, up to a maximum length."""

    def __init__(self, longest: int) -> None:
        self.longest = longest

    @property
    def takes(self) -> str:
        return tr("text of up to {most} characters", most=self.longest)

    @property
    def advice(self) -> str:
        return tr("Give text of up to {most} characters.", most=self.longest)

    def read(self, raw: object) -> str:
        if isinstance(raw, bool | list | dict) or len(as_text(raw)) > self.longest:
            raise self.invalid(raw)
        return repaired(as_text(raw))


class AmountType(ValueType):
    """A rule value that is an amount of money, or one of `words`."""

    def __init__(self, *words: str) -> None:
        self.words = words

    @property
    def takes(self) -> str:
        return say_list([*map(quote, self.words), tr("an amount")], "or")

    @property
    def advice(self) -> str:
        return join_sentences(tr("Give an amount, like 2 or 0.50."), _also_allowed(self.words))

    def read(self, raw: object) -> Decimal | str:
        text = as_text(raw)
        if slug(text) in self.words:
            return slug(text)
        if isinstance(raw, list | dict) or (self.words and not re.search(r"\d", text)):
            raise self.invalid(raw)
        return read_amount(text)


class StakeType(ValueType):
    """A rule value that is a stake, such as "10c/20c". It is stored as tidied text."""

    _takes = N_('"points", or the two prices like "10c/20c", "1/2dollars", "1/2chips" or "0.50/1"')
    _advice = N_('Give the half and full price at 1 tai, like "10c/20c", or give "points".')

    def read(self, raw: object) -> str:
        if not isinstance(raw, str):
            raise self.invalid(raw)
        half, full, currency = read_stake(raw)
        stake = fold_text(raw).replace(" ", "")
        if "dollar" in stake:
            return f"{show_amount(half, currency)}/{show_amount(full, currency)}"
        return stake if stake == POINTS else re.sub(r"[a-z]+\$|rm", lambda m: m[0].upper(), stake)


class PriceListType(ValueType):
    """A rule value that is a list of rising prices, one for each tai."""

    _takes = N_("a list of prices from 1 tai up, like [1, 2, 3, 5, 10]")
    _advice = N_("Give a list of prices from 1 tai up, like [1, 2, 3, 5, 10].")

    def __init__(self, *, or_all_zero: bool = False) -> None:
        self.or_all_zero = or_all_zero

    def read(self, raw: object) -> tuple[Decimal, ...]:
        items = split_list(raw)
        if not isinstance(items, list | tuple):
            raise self.invalid(raw)
        if len(items) > MOST_TAI:
            raise UsageError(
                tr(
                    "There are {number} prices, but the highest cap is {most} tai.",
                    number=len(items),
                    most=MOST_TAI,
                )
            )
        prices = tuple(read_amount(as_text(item)) for item in items)
        if list(prices) != sorted(prices) or (0 in prices and not self._allows_zero(prices)):
            message = tr("Each price must be more than 0, and no less than the one before.")
            if self.or_all_zero:
                message = join_sentences(message, tr("If only the shooter pays, make every one 0."))
            raise UsageError(message)
        return prices

    def _allows_zero(self, prices: tuple[Decimal, ...]) -> bool:
        return self.or_all_zero and not any(prices)


class PricePairType(PriceListType):
    """A rule value that is a half price and a full price."""

    _takes = N_("a half price and a full price, like [10, 20]")
    _advice = N_("Give two amounts, a half price and a full price, like [10, 20].")

    def read(self, raw: object) -> tuple[Decimal, ...]:
        items = split_list(raw.replace("/", ",") if isinstance(raw, str) else raw)
        if isinstance(items, list | tuple) and len(items) not in (0, 2):
            raise UsageError(self.advice)
        return super().read(items)

    def _allows_zero(self, prices: tuple[Decimal, ...]) -> bool:
        return any(prices)  # The half price is 0 at a table where only the shooter pays.


PATTERN_TAI = WholeNumberType(0, 100, or_limit=True)


class Rule(NamedTuple):
    """The description of one house rule: its type of value, its names, its meaning and an
    example."""

    type: ValueType
    english_title: str
    english_meaning: str
    example: Call | None = None  # A question whose answer depends on this rule.
    others: tuple[Value, ...] = ()  # What other tables often choose, if not `type.choices`.
    chinese: str = ""
    common: bool = False  # Tables often differ on it, so the questionnaire always asks.
    also: tuple[str, ...] = ()  # Other names for it. A Chinese name also matches its pinyin.

    @property
    def title(self) -> str:
        """Its title in the reader's language."""
        return tr(self.english_title)

    @property
    def meaning(self) -> str:
        """What it does to play or money, in a sentence in the reader's language."""
        return tr(self.english_meaning)

    @property
    def names(self) -> tuple[str, ...]:
        return self.english_title, self.chinese, *self.also


def split_list(raw: object) -> object:
    """Return the items of text such as "1,2,3". Any other value is returned unchanged."""
    return re.findall(r"""[^\s,\[\]"']+""", raw) if isinstance(raw, str) else raw


def read_flag(raw: object, parameter: str) -> bool:
    """Return a true-or-false argument as a bool. Text such as "no" is refused, not made True."""
    if isinstance(raw, str) and raw and not _YES_NO.get(fold_text(raw), raw == "1"):
        raise UsageError(
            tr("Give True or False, not the text {raw}.", raw=quote(raw)), parameter=parameter
        )
    return bool(raw)


def read_texts(raw: str | Iterable[str], parameter: str) -> list[str]:
    """Return an argument that is one string or several as a list of strings."""
    texts = [raw] if isinstance(raw, str) or not isinstance(raw, Iterable) else list(raw)
    for text in texts:
        if not isinstance(text, str):
            raise UsageError(
                tr("Give text, not {name}.", name=type(text).__name__), parameter=parameter
            )
    return texts


def read_choice(raw: object, parameter: str, words: Iterable[str]) -> str:
    """Return the one of `words` that an argument names. Raises `UsageError` if there is none."""
    try:
        return ChoiceType(*words).read(raw)
    except UsageError as error:
        raise UsageError(f"{parameter}: {error.message}", parameter=parameter) from None
