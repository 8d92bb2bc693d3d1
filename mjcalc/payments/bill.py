"""Who pays whom for a win or a false win. Every bill sums to zero."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from mjcalc.common.fixes import Note, add
from mjcalc.common.money import ZERO, exact, show_amount
from mjcalc.common.words import listed
from mjcalc.rules.house import HouseRules
from mjcalc.rules.prices import price, win_price
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.extras import claimed, repeated_claims
from mjcalc.scoring.patterns import pattern_name
from mjcalc.scoring.win import Win
from mjcalc.tiles.seating import Seat

Role: TypeAlias = Literal["winner", "shooter", "liable", "owner", "other"]

WONDERS = "thirteen_wonders"
KONGS = ("kong", "added_kong", "concealed_kong")
BONUS_PAYMENTS = ("bite", "flower_pair", "bonus_set")
INSTANT_PAYMENTS = KONGS + BONUS_PAYMENTS


class Payment(NamedTuple):
    """What one player collects or pays."""

    seat: Seat | None  # None where it isn't known.
    role: Role
    amount: Decimal  # What this player collects, so a payer's is negative.


class Bill(NamedTuple):
    total: Decimal  # All that changes hands.
    payments: tuple[Payment, ...] = ()
    why: str = ""
    notes: tuple[str, ...] = ()  # On what was given and made no difference.


NO_BILL = Bill(ZERO)


def _shares(
    tai: int, patterns: frozenset[str], win: Win, rules: HouseRules
) -> tuple[Decimal, Decimal]:
    """What the shooter owes and what each other player does, before anyone pays for another."""
    (half, full), _ = win_price(tai, patterns, rules)
    side = sum(claimed(win.extra, rules.extra_pay).values(), ZERO)
    if win.zimo:
        half = full = full + rules.zi_mo_bonus
    elif WONDERS in patterns and rules.thirteen_wonders_pays_as_zi_mo:
        half = full
    return full + side, half + side


@lru_cache(maxsize=2048)
@exact
def win_total(tai: int, patterns: frozenset[str], win: Win, rules: HouseRules) -> Decimal:
    """All that the winner collects."""
    shooter, other = _shares(tai, patterns, win, rules)
    return shooter + (win.seating.others - 1) * other


@lru_cache(maxsize=512)
@exact
def win_bill(tai: int, win: Win, rules: HouseRules, patterns: frozenset[str] = frozenset()) -> Bill:
    """`patterns` are those that the hand is known to have."""
    shooter, other = _shares(tai, patterns, win, rules)
    total = win_total(tai, patterns, win, rules)
    winner, everyone = Payment(win.seat, "winner", total), win.seating.all_others
    no_bao = _why_no_bao(win, rules)
    notes = [*repeated_claims(win), *filter(None, [no_bao])]
    if win.bao and not no_bao:
        payments = rows(win, ZERO, winner, Payment(win.bao, "liable", -total))
        why = f"Bao: the liable player pays for {everyone}."
        notes += [] if win.zimo or win.shooter else [_BAO_NEEDS_OWN_DISCARD]
    elif win.zimo:
        payments, why = rows(win, -other, winner), _why_each_pays(tai, patterns, win, rules)
    elif rules.shooter_pays:
        payments = rows(win, ZERO, winner, Payment(win.shooter, "shooter", -total))
        why = f"Shooter Pays: the shooter pays for {everyone}."
    else:
        payments = rows(win, -other, winner, Payment(win.shooter, "shooter", -shooter))
        why = _why_each_pays(tai, patterns, win, rules)
    why = " ".join([why, *_own_terms(tai, patterns, win, rules)])
    return Bill(total, payments, why, tuple(notes))


def _why_no_bao(win: Win, rules: HouseRules) -> str | None:
    if win.bao_lapses:
        return "There is no bao, because another player shot."
    if win.bao and win.zimo and not rules.bao_on_zi_mo:
        return "There is no bao on Zi Mo at this table (bao_on_zi_mo)."
    return None


def _why_each_pays(tai: int, patterns: frozenset[str], win: Win, rules: HouseRules) -> str:
    prices, _ = win_price(tai, patterns, rules)
    half, full = (show_amount(amount, rules.symbol) for amount in prices)
    all_pay = f"{win.seating.all_others} pay the full price, {full}"
    if win.zimo:
        bonus = f", and a bonus of {show_amount(rules.zi_mo_bonus, rules.symbol)}"
        return f"On Zi Mo {all_pay}{bonus if rules.zi_mo_bonus else ''}."
    if WONDERS in patterns and rules.thirteen_wonders_pays_as_zi_mo:
        return f"For Thirteen Wonders {all_pay}."
    others = f"the others {half} each" if win.seating.others > 2 else f"the other player {half}"
    return f"The shooter pays the full price, {full}, and {others}."


def _own_terms(tai: int, patterns: frozenset[str], win: Win, rules: HouseRules) -> Iterator[str]:
    """What the table's own prices and side payments did to the bill."""
    prices, raised_by = win_price(tai, patterns, rules)
    if raised_by:
        names = listed(map(pattern_name, raised_by))
        half, full = (show_amount(amount, rules.symbol) for amount in prices)
        yield f"For {names} this table raises the half and full price to {half} and {full}."
    for name, amount in claimed(win.extra, rules.extra_pay).items():
        yield f"Each player's share has {show_amount(amount, rules.symbol)} more for {name}."


_BAO_NEEDS_OWN_DISCARD = Note(
    "This takes the discard to be the liable player's own. If another player shot, "
    "there is no bao.",
    add("To say who shot", "shooter"),
)


@exact
def false_win_bill(claim: Win, rules: HouseRules) -> Bill:
    tai = rules.max_tai if rules.false_win_tai == LIMIT else min(rules.false_win_tai, rules.max_tai)
    each = price(tai, rules).full
    total = each * claim.seating.others
    why = (
        f"The claimant pays each player the full price at {tai} tai, "
        f"{show_amount(each, rules.symbol)}."
    )
    return Bill(total, rows(claim, each, Payment(claim.seat, "liable", -total)), why)


def rows(win: Win, each_other: Decimal, *named: Payment) -> tuple[Payment, ...]:
    """One for each player. The rest can be seated, East first, only if everyone named is."""
    seats, taken = win.seating.seats, {row.seat: row for row in named}
    if None in taken:
        return named + (Payment(None, "other", each_other),) * (len(seats) - len(named))
    return tuple(taken.get(seat) or Payment(seat, "other", each_other) for seat in seats)
