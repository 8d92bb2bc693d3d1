"""The price of something named without tiles: a number of tai, a kong, a false win."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from mjcalc.common.errors import UsageError
from mjcalc.common.fixes import Omit
from mjcalc.common.money import show_amount
from mjcalc.common.text import folded, slug
from mjcalc.common.words import listed, nearest, quote
from mjcalc.payments.bill import (
    INSTANT_PAYMENTS,
    NO_BILL,
    WONDERS,
    Bill,
    Payment,
    false_win_bill,
    win_bill,
)
from mjcalc.payments.instant import instant_bill
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import HouseRules
from mjcalc.rules.prices import win_price
from mjcalc.rules.values import LIMIT, MOST_TAI
from mjcalc.scoring.extras import claimed
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.scoring.scorer import Reason
from mjcalc.scoring.win import Win
from mjcalc.tiles.seating import Seat

FALSE_WIN = "false_win"
WINS = (LIMIT, WONDERS)

_TAI = r"_?([0-9]{1,3})_?(?:\s*(?:tai|台|臺))?"
_WHATS = (*WINS, *INSTANT_PAYMENTS, FALSE_WIN)


class Priced(NamedTuple):
    """`tai` and `raw_tai` are None for all but a win."""

    what: str
    bill: Bill
    tai: int | None = None
    raw_tai: int | None = None
    reason: Reason | None = None
    notes: tuple[str, ...] = ()

    @property
    def win(self) -> bool:
        return self.tai is not None and self.reason is None

    @property
    def total(self) -> Decimal:
        return self.bill.total

    @property
    def payments(self) -> tuple[Payment, ...]:
        return self.bill.payments


def what_named(text: str) -> str | None:
    """The standard spelling of a payment or a limit win, from any of its names. It never
    guesses."""
    if slug(text) in _WHATS:
        return slug(text)
    from mjcalc.payments.names import payment_named

    return payment_named(text)


def dealt_named(text: str) -> str | None:
    """The payment in a name like `an yao`, which also says that it was held from the deal."""
    if slug(text) in _WHATS or re.fullmatch(_TAI, folded(text)):
        return None
    from mjcalc.payments.names import dealt_payment_named

    return dealt_payment_named(text)


def tai_counted(text: str) -> str | None:
    """The digits of a count like `3`, `3 tai` or 三台."""
    if tai := re.fullmatch(_TAI, folded(text)):
        return str(int(tai[1]))
    from mjcalc.payments.names import tai_named

    return tai_named(text)


def read_what(
    given: object, words: tuple[str, ...], *, or_tai: bool, parameter: str = "what"
) -> str:
    """One of the words in its standard spelling or, if allowed, a number of tai in digits."""
    text = "a huge number" if isinstance(given, int) and abs(given) > 999 else str(given)
    if slug(text) in words:
        return slug(text)
    if or_tai and (tai := tai_counted(text)):
        return tai
    if (what := what_named(text)) in words:
        return str(what)
    spelt = [word.replace("_", "-") for word in words]
    choices = listed(["a number of tai", *spelt] if or_tai else spelt, "or")
    hint = _hint(text, words, or_tai=or_tai)
    raise UsageError(f"{quote(text)} is not {choices}.{hint}", parameter=parameter)


def _hint(text: str, words: tuple[str, ...], *, or_tai: bool) -> str:
    from mjcalc.scoring.patterns.names import pattern_named

    if or_tai and (pattern := pattern_named(text)):
        return (
            f" It is the pattern {PATTERNS[pattern].name}, and other patterns may count with it. "
            "Give the hand's whole tai, or score its tiles."
        )
    what = slug(text)
    near = nearest(what, words, 0.75)
    # Letters before a word may make it another payment, as in ckong, and so get no guess.
    return f" Did you mean {near.replace('_', '-')}?" if near and near[:1] == what[:1] else ""


def say_what(what: str) -> str:
    return what.replace("_", " ")


def names_tai(text: str) -> bool:
    """Whether this is a count of tai, like `3 tai` or `limit`, where tiles might have stood."""
    return bool(tai_counted(text)) or what_named(text) in WINS


def price_of(
    given: object, win: Win, rules: HouseRules, *, from_deal: bool = False, of: Seat | None = None
) -> Priced:
    if isinstance(given, str) and (dealt := dealt_named(given)):
        given, from_deal = dealt, True
    what = read_what(given, _WHATS, or_tai=True)
    if of and what != "flower_pair":
        fix = Omit("For anything else", "of")
        raise UsageError("Only a flower pair is another seat's.", parameter="of", fixes=[fix])
    if win.extra and what in (*INSTANT_PAYMENTS, FALSE_WIN):
        fix = Omit("For anything else", "extra")
        raise UsageError("Only a win can claim an extra.", parameter="extra", fixes=[fix])
    if what in INSTANT_PAYMENTS:
        bill = instant_bill(what, win, rules, from_deal=from_deal, of=of)
        return Priced(what, bill, notes=bill.notes)
    if from_deal:
        raise UsageError(
            "Only a bite, a flower pair or a bonus set is held from the deal.",
            parameter="from_deal",
            fixes=[Omit("For anything else", "from_deal")],
        )
    if what == FALSE_WIN:
        ignored = ("A false win costs the same however it was claimed.",)
        how = win.shooter or win.zimo or win.bao
        return Priced(what, false_win_bill(win, rules), notes=ignored if how else ())
    return _win_payout(what, win, rules)


def _win_payout(what: str, win: Win, rules: HouseRules) -> Priced:
    value = PATTERNS[WONDERS].tai_at(rules) if what == WONDERS else what
    raw_tai = rules.limit if value == LIMIT else int(value)
    tai = raw_tai if value == LIMIT else min(raw_tai, rules.max_tai)
    if what == WONDERS and not tai:
        return Priced(what, NO_BILL, 0, 0, "incomplete")
    counted = tuple(_counted_already(win, rules))
    if tai < rules.minimum(zimo=win.zimo):
        return Priced(what, NO_BILL, tai, raw_tai, "below_minimum")
    patterns = frozenset([what, *map(slug, win.extra)])
    bill = win_bill(tai, win, rules, patterns)
    notes = [*counted, *bill.notes, *_unknown_patterns(what, tai, win, rules)]
    if raw_tai > tai:
        notes.insert(0, cap_note(raw_tai, patterns, win, rules))
    return Priced(what, bill, tai, raw_tai, notes=tuple(notes))


def _counted_already(win: Win, rules: HouseRules) -> Iterator[str]:
    """A number of tai is the whole count, so a claim is of use only for the money that it has."""
    for name in claimed(win.extra, rules.extra_tai):
        if not claimed([name], (*rules.extra_pay, *rules.prices)):
            raise UsageError(
                f"A number of tai is the whole count, so count {quote(name)} in it.",
                parameter="extra",
                fixes=[Omit("Once it is counted", "extra")],
            )
        yield f"The tai of {quote(name)} is taken to be in the count."


def _unknown_patterns(what: str, tai: int, win: Win, rules: HouseRules) -> Iterator[str]:
    """What only the tiles could tell."""
    if what in WINS:
        return
    every_pattern = [name for name, pattern in PATTERNS.items() if pattern.tai_at(rules)]
    dearer = [name for name in every_pattern if rules.prices and win_price(tai, [name], rules)[1]]
    if dearer:
        names = listed((PATTERNS[name].name for name in dearer), "or")
        yield f"A hand with {names} costs more here ([prices]). For that, give its tiles."
    if not rules.bonus_counts_toward_minimum and (minimum := rules.minimum(zimo=win.zimo)):
        yield f"Here {minimum} of the tai must come from more than flowers and animals."
    if rules.max_tai < rules.limit and tai == rules.max_tai:
        yield f'A limit hand is {rules.limit} tai here (limit_tai). For that, say "limit".'


def cap_note(raw_tai: int, patterns: frozenset[str], win: Win, rules: HouseRules) -> str:
    """What the cap has cost a win above it."""
    note = f"The cap holds {raw_tai} tai to {rules.max_tai}"
    cap = min(raw_tai, MOST_TAI)
    higher = rules._replace(max_tai=cap, limit_tai=max(cap, rules.limit))
    if cap == rules.max_tai or any(conflicts(higher)):
        return f"{note}, and this table's prices go no higher."
    total = show_amount(win_bill(cap, win, higher, patterns).total, rules.symbol)
    return f"{note}; max_tai = {cap} would make it {total}."
