"""The price of something named without tiles: a number of tai, a kong, a false win."""

import re
from collections.abc import Iterator
from decimal import Decimal
from functools import cache
from typing import NamedTuple

from mjcalc.common.errors import OmitParameter, UsageError, add
from mjcalc.common.language import N_, tr
from mjcalc.common.money import show_amount
from mjcalc.common.names import NUMBER_WORDS, by_plain_name, plain_name
from mjcalc.common.text import (
    fold_text,
    join_sentences,
    nearest,
    quote,
    say_list,
    slug,
    suggest_word,
)
from mjcalc.payments.bill import (
    BONUS_PAYMENTS,
    INSTANT_PAYMENTS,
    NO_BILL,
    WONDERS,
    Bill,
    Payment,
    false_win_bill,
    instant_bill,
    win_bill,
)
from mjcalc.payments.scored import ScoredPattern
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import HouseRules
from mjcalc.rules.prices import win_price
from mjcalc.rules.values import LIMIT, MOST_TAI
from mjcalc.scoring.pattern_names import pattern_named
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.scoring.scorer import PatternTally, Reason
from mjcalc.scoring.win import Win, claimed
from mjcalc.tiles.hand import MeldKind
from mjcalc.tiles.seating import Seat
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
_SAID = {
    "kong": N_("kong"),
    "added_kong": N_("added kong"),
    "concealed_kong": N_("concealed kong"),
    "bite": N_("bite"),
    "flower_pair": N_("flower pair"),
    "bonus_set": N_("bonus set"),
    "false_win": N_("false win"),
    "limit": N_("limit"),
    "thirteen_wonders": N_("thirteen wonders"),
}
# Before a bite, a flower pair or a bonus set, each says that it was held from the deal.
_FROM_THE_DEAL = ("暗", "hidden", "concealed")


@cache
def _payments_by_name() -> dict[str, str]:
    return by_plain_name(PAYMENT_NAMES)


def payment_named(text: str) -> str | None:
    """Return the id of the payment with this name, or None. A letter that stands alone is a player
    or a tile, so `c kong` is not `ckong`."""
    has_initial = any(len(word) == 1 and word.isascii() for word in text.split())
    return None if has_initial else _payments_by_name().get(plain_name(text))


def kong_named(text: str) -> str | None:
    """Return `added` or `concealed` from that kong's name or its first word, like `an`."""
    what = payment_named(text) or payment_named(f"{text} gang") or payment_named(f"{text} kong")
    return {"added_kong": "added", "concealed_kong": "concealed"}.get(what or "")


def dealt_payment_named(text: str) -> str | None:
    """Return the payment in a name like `an yao`, which says that it was held from the deal."""
    name = plain_name(text)
    for prefix in map(plain_name, _FROM_THE_DEAL):
        what = (
            _payments_by_name().get(name.removeprefix(prefix)) if name.startswith(prefix) else None
        )
        if what in BONUS_PAYMENTS:
            return what
    return None


FALSE_WIN = "false_win"
WINS = (LIMIT, WONDERS)

_TAI = r"_?([0-9]{1,3})_?(?:\s*(?:tai|台|臺))?"
_PAYOUT_IDS = (*WINS, *INSTANT_PAYMENTS, FALSE_WIN)


class NamedPatterns(NamedTuple):
    """The patterns that a win was given by, and what they came to."""

    ids: tuple[str, ...]  # Those that were named, in a standard order, once for each time.
    total: str | None  # The tai that was given with them, in digits or as `limit`.
    win: Win  # With all that they imply, such as Zi Mo.
    tally: PatternTally
    rows: tuple[ScoredPattern, ...]  # The breakdown, with any pattern that they must contain.


class PricedPayout(NamedTuple):
    """The bill for a payout. `tai` and `raw_tai` are None unless `what` is a win."""

    what: str
    bill: Bill
    tai: int | None = None
    raw_tai: int | None = None
    reason: Reason | None = None
    notes: tuple[str, ...] = ()
    named: NamedPatterns | None = None

    @property
    def win(self) -> bool:
        return self.tai is not None and self.reason is None

    @property
    def total(self) -> Decimal:
        return self.bill.total

    @property
    def payments(self) -> tuple[Payment, ...]:
        return self.bill.payments


def payout_named(text: str) -> str | None:
    """Return the id of a payment or a limit win from any of its names, or None."""
    return slug(text) if slug(text) in _PAYOUT_IDS else payment_named(text)


def tai_count_in(text: str) -> str | None:
    """Return the digits of a count like `3`, `3 tai`, `3 fan`, `three tai` or 三台, or None."""
    for form in (_TAI, "([0-9]{1,2}) ?(?:fan|番)"):
        if digits := re.fullmatch(form, fold_text(text)):
            return str(int(digits[1]))
    name = plain_name(text)
    counts = {**NUMBER_WORDS, "zero": "0", "ten": "10", "shi": "10"}
    return counts.get(name[:-3]) if name.endswith(("tai", "fan")) else None


def read_payout_name(
    name: object, words: tuple[str, ...], *, or_tai: bool, parameter: str = "what"
) -> str:
    """Return the one of `words` that this names, or with `or_tai` a number of tai in digits. Raises
    `UsageError` for anything else."""
    text = "a huge number" if isinstance(name, int) and abs(name) > 999 else str(name)
    if slug(text) in words:
        return slug(text)
    if or_tai and (tai := tai_count_in(text)):
        return tai
    if (what := payout_named(text)) in words:
        return str(what)
    spelt = [word.replace("_", "-") for word in words]
    choices = say_list([tr("a number of tai"), *spelt] if or_tai else spelt, "or")
    hint = _suggestion(text, words, or_tai=or_tai)
    fixes = [add(tr("Add up its patterns"), "patterns")] if or_tai and pattern_named(text) else []
    raise UsageError(
        join_sentences(tr("{text} is not {choices}.", text=quote(text), choices=choices), hint),
        parameter=parameter,
        fixes=fixes,
    )


def _suggestion(text: str, words: tuple[str, ...], *, or_tai: bool) -> str:
    if or_tai and (pattern := pattern_named(text)):
        return tr(
            "It is the pattern {pattern}, and other patterns may count with it. Give the "
            "hand's whole tai, or score its tiles.",
            pattern=PATTERNS[pattern].name,
        )
    what = slug(text)
    near = nearest(what, words, 0.75)
    # Letters before a word may make it another payment, as in ckong, and so get no guess.
    return suggest_word(near.replace("_", "-")) if near and near[:1] == what[:1] else ""


def say_payout_name(what: str) -> str:
    """Return the name of a payment, or of a way of winning, for a message."""
    return tr(_SAID.get(what, what.replace("_", " ")))


def is_tai_count(text: str) -> bool:
    """Return whether the text is a count of tai, like `3 tai` or `limit`, and not tiles."""
    return bool(tai_count_in(text)) or payout_named(text) in WINS


def price_of(
    name: object, win: Win, rules: HouseRules, *, from_deal: bool = False, of: Seat | None = None
) -> PricedPayout:
    """Return the bill for a number of tai, a limit win, an instant payment or a false win."""
    if isinstance(name, str) and (dealt := dealt_payment_named(name)):
        name, from_deal = dealt, True
    what = read_payout_name(name, _PAYOUT_IDS, or_tai=True)
    if of and what != "flower_pair":
        fix = OmitParameter(tr("Price it without another seat"), "of")
        raise UsageError(
            tr("Only a flower pair can belong to another seat."), parameter="of", fixes=[fix]
        )
    if win.extra and what in (*INSTANT_PAYMENTS, FALSE_WIN):
        fix = OmitParameter(tr("Price it without the extra"), "extra")
        raise UsageError(tr("Only a win can claim an extra."), parameter="extra", fixes=[fix])
    if what in INSTANT_PAYMENTS:
        bill = instant_bill(what, win, rules, from_deal=from_deal, of=of)
        return PricedPayout(what, bill, notes=bill.notes)
    if from_deal:
        raise UsageError(
            tr("Only a bite, a flower pair or a bonus set is held from the deal."),
            parameter="from_deal",
            fixes=[OmitParameter(tr("Price it as usual"), "from_deal")],
        )
    if what == FALSE_WIN:
        ignored = (tr("A false win costs the same however it was claimed."),)
        how = win.shooter or win.zimo or win.bao
        return PricedPayout(what, false_win_bill(win, rules), notes=ignored if how else ())
    return _win_payout(what, win, rules)


def _win_payout(what: str, win: Win, rules: HouseRules) -> PricedPayout:
    value = PATTERNS[WONDERS].tai_at(rules) if what == WONDERS else what
    raw_tai = rules.limit if value == LIMIT else int(value)
    tai = raw_tai if value == LIMIT else min(raw_tai, rules.max_tai)
    if what == WONDERS and not tai:
        return PricedPayout(what, NO_BILL, 0, 0, "incomplete")
    counted = tuple(_extra_tai_notes(win, rules))
    if tai < rules.minimum(zimo=win.zimo):
        return PricedPayout(what, NO_BILL, tai, raw_tai, "below_minimum")
    patterns = frozenset([what, *map(slug, win.extra)])
    bill = win_bill(tai, win, rules, patterns)
    notes = [*counted, *bill.notes, *_tile_dependent_notes(what, tai, win, rules)]
    if raw_tai > tai:
        notes.insert(0, cap_note(raw_tai, patterns, win, rules))
    return PricedPayout(what, bill, tai, raw_tai, notes=tuple(notes))


def _extra_tai_notes(win: Win, rules: HouseRules) -> Iterator[str]:
    """Yield a note for each extra that earns tai, which the given count must already include.
    Raises `UsageError` for an extra that would change nothing."""
    for name in claimed(win.extra, rules.extra_tai):
        if not claimed([name], (*rules.extra_pay, *rules.prices)):
            raise UsageError(
                tr("A number of tai is the whole count, so count {name} in it.", name=quote(name)),
                parameter="extra",
                fixes=[OmitParameter(tr("Include it in the tai instead"), "extra")],
            )
        yield tr("The tai of {name} is taken to be in the count.", name=quote(name))


def _tile_dependent_notes(what: str, tai: int, win: Win, rules: HouseRules) -> Iterator[str]:
    """Yield notes on house rules that cannot be checked without the tiles."""
    if what in WINS:
        return
    every_pattern = [name for name, pattern in PATTERNS.items() if pattern.tai_at(rules)]
    dearer = [name for name in every_pattern if rules.prices and win_price(tai, [name], rules)[1]]
    if dearer:
        names = say_list((PATTERNS[name].name for name in dearer), "or")
        yield tr(
            "A hand with {names} costs more here (prices). To check, give its tiles.", names=names
        )
    if not rules.bonus_counts_toward_minimum and (minimum := rules.minimum(zimo=win.zimo)):
        yield tr(
            "Here {minimum} of the tai must come from more than flowers and animals.",
            minimum=minimum,
        )
    if rules.max_tai < rules.limit and tai == rules.max_tai:
        yield tr(
            'A limit hand is {limit} tai here (limit_tai). For that, say "limit".',
            limit=rules.limit,
        )


def cap_note(raw_tai: int, patterns: frozenset[str], win: Win, rules: HouseRules) -> str:
    """Return a note on what a win above the cap would have collected without it."""
    note = tr(
        "The hand has {raw_tai} tai, but the cap is {max_tai}.",
        raw_tai=raw_tai,
        max_tai=rules.max_tai,
    )
    cap = min(raw_tai, MOST_TAI)
    higher = rules._replace(max_tai=cap, limit_tai=max(cap, rules.limit))
    if cap == rules.max_tai or any(conflicts(higher)):
        return join_sentences(note, tr("This table's prices go no higher."))
    total = show_amount(win_bill(cap, win, higher, patterns).total, rules.symbol)
    return join_sentences(
        note,
        tr("With a cap of {cap} (max_tai={cap}) it would collect {total}.", cap=cap, total=total),
    )
