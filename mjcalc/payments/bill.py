"""Who pays whom: for a win, an instant payment or a false win. Every bill sums to zero."""

from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from mjcalc.common.fixes import Note, add
from mjcalc.common.money import ZERO, exact, show_amount
from mjcalc.payments.prices import instant_unit, price
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.win import Win
from mjcalc.tiles.seating import Seat

Role: TypeAlias = Literal["winner", "shooter", "liable", "other"]

KONGS = ("kong", "concealed_kong")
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


def win_shares(
    tai: int, rules: HouseRules, *, zimo: bool, wonders: bool
) -> tuple[Decimal, Decimal]:
    """What the shooter owes and what each other player does, before anyone pays for another."""
    half, full = price(tai, rules)
    if zimo:
        return full + rules.zi_mo_bonus, full + rules.zi_mo_bonus
    return full, full if wonders and rules.thirteen_wonders_pays_as_zi_mo else half


@lru_cache(maxsize=512)
@exact
def win_total(tai: int, rules: HouseRules, others: int, zimo: bool, wonders: bool) -> Decimal:
    """All that the winner collects from that many others."""
    shooter, other = win_shares(tai, rules, zimo=zimo, wonders=wonders)
    return shooter + (others - 1) * other


@exact
def win_bill(tai: int, win: Win, rules: HouseRules, *, wonders: bool = False) -> Bill:
    shooter, other = win_shares(tai, rules, zimo=win.zimo, wonders=wonders)
    total = win_total(tai, rules, win.seating.others, win.zimo, wonders)
    winner, everyone = Payment(win.seat, "winner", total), win.seating.all_others
    if win.bao and win.shooter in (None, win.bao):
        whose = () if win.zimo or win.shooter else (_BAO_NEEDS_OWN_DISCARD,)
        rows = _rows(win, ZERO, winner, Payment(win.bao, "liable", -total))
        return Bill(total, rows, f"Bao: the liable player pays for {everyone}.", whose)
    why = _why_each_pays(tai, win, rules, wonders=wonders)
    if win.zimo:
        return Bill(total, _rows(win, -other, winner), why)
    if rules.shooter_pays:
        shooter, other = total, ZERO
        why = f"Shooter Pays: the shooter pays for {everyone}."
    rows = _rows(win, -other, winner, Payment(win.shooter, "shooter", -shooter))
    return Bill(total, rows, why, (_NO_BAO,) if win.bao else ())


def _why_each_pays(tai: int, win: Win, rules: HouseRules, *, wonders: bool) -> str:
    half, full = (show_amount(amount, rules.symbol) for amount in price(tai, rules))
    all_pay = f"{win.seating.all_others} pay the full price, {full}"
    if win.zimo:
        bonus = f", and a bonus of {show_amount(rules.zi_mo_bonus, rules.symbol)}"
        return f"On Zi Mo {all_pay}{bonus if rules.zi_mo_bonus else ''}."
    if wonders and rules.thirteen_wonders_pays_as_zi_mo:
        return f"For Thirteen Wonders {all_pay}."
    others = f"the others {half} each" if win.seating.others > 2 else f"the other player {half}"
    return f"The shooter pays the full price, {full}, and {others}."


_BAO_NEEDS_OWN_DISCARD = Note(
    "This takes the discard to be the liable player's own. If another player shot, "
    "there is no bao.",
    add("To say who shot", "shooter"),
)
_NO_BAO = "There is no bao, because another player shot."


@exact
def instant_bill(what: str, win: Win, rules: HouseRules, *, from_deal: bool = False) -> Bill:
    """`what` is one of INSTANT_PAYMENTS. `win` gives the collector, and who fed a kong."""
    units: int = getattr(rules.instant, what)
    doubled = from_deal and what in BONUS_PAYMENTS and rules.instant.from_deal_doubles
    each = instant_unit(rules) * units * (2 if doubled else 1)
    total, everyone = each * win.seating.others, win.seating.all_others
    collector = Payment(win.seat, "winner", total)
    fed = what == "kong" and not win.zimo
    liable = fed and win.bao and win.shooter in (None, win.bao)
    feeder_pays = fed and rules.shooter_pays
    notes = []
    if from_deal and not doubled:
        notes.append("Holding it from the deal does not double this payment here.")
    if win.zimo and what not in KONGS:
        notes.append("Zi Mo makes no difference to this payment.")
    if fed and win.bao and not liable:
        notes.append("There is no bao, because another player fed the kong.")
    elif (win.bao or win.shooter) and not (liable or feeder_pays):
        notes.append(f"Nobody pays this for the others here, so {everyone} pay.")
    if feeder_pays and not (win.shooter or liable):
        unsaid = f"If a player fed this kong, they pay for {everyone}."
        notes.append(Note(unsaid, add("To say who", "shooter")))

    if not units:
        rows, why = _rows(win, ZERO, collector), f"This table doesn't pay it: instant.{what} is 0."
    elif liable:
        rows = _rows(win, ZERO, collector, Payment(win.bao, "liable", -total))
        why = f"Bao: the liable player pays this kong for {everyone}."
    elif feeder_pays and win.shooter:
        rows = _rows(win, ZERO, collector, Payment(win.shooter, "shooter", -total))
        why = f"Shooter Pays: whoever fed the kong pays for {everyone}."
    else:
        rows = _rows(win, -each, collector)
        why = f"Each player pays {show_amount(each, rules.symbol)} at once"
        why += ", doubled for holding it from the deal." if doubled else "."
    return Bill(total, rows, why, tuple(notes))


@exact
def false_win_bill(claim: Win, rules: HouseRules) -> Bill:
    tai = rules.max_tai if rules.false_win_tai == LIMIT else min(rules.false_win_tai, rules.max_tai)
    each = price(tai, rules).full
    total = each * claim.seating.others
    why = (
        f"The claimant pays each player the full price at {tai} tai, "
        f"{show_amount(each, rules.symbol)}."
    )
    return Bill(total, _rows(claim, each, Payment(claim.seat, "liable", -total)), why)


def _rows(win: Win, each_other: Decimal, *named: Payment) -> tuple[Payment, ...]:
    """One for each player. The rest can be seated, East first, only if everyone named is."""
    seats, taken = win.seating.seats, {row.seat: row for row in named}
    if None in taken:
        return named + (Payment(None, "other", each_other),) * (len(seats) - len(named))
    return tuple(taken.get(seat) or Payment(seat, "other", each_other) for seat in seats)
