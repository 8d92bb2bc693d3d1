"""Who pays whom: for a win, an instant payment or a false win. Every bill sums to zero."""

from decimal import Decimal
from typing import Literal, NamedTuple, TypeAlias

from mjcalc.common.money import ZERO, show_amount
from mjcalc.payments.prices import instant_unit, price
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.win import Win
from mjcalc.tiles.tile import SEATS, Seat

Role: TypeAlias = Literal["winner", "shooter", "liable", "other"]

KONGS = ("kong", "concealed_kong")
BONUS_PAYMENTS = ("bite", "flower_pair", "bonus_set")
INSTANT_PAYMENTS = KONGS + BONUS_PAYMENTS


class Payment(NamedTuple):
    seat: Seat | None  # None where it isn't known.
    role: Role
    amount: Decimal  # What this player collects, so a payer's is negative.


class Bill(NamedTuple):
    total: Decimal  # All that changes hands.
    payments: tuple[Payment, ...] = ()
    why: str = ""
    notes: tuple[str, ...] = ()  # On what was given and made no difference.


NO_BILL = Bill(ZERO)


def win_bill(tai: int, win: Win, rules: HouseRules, *, wonders: bool = False) -> Bill:
    half, full = price(tai, rules)
    say_half, say_full = show_amount(half, rules.symbol), show_amount(full, rules.symbol)
    if win.zimo:
        shooter = other = full + rules.zi_mo_bonus
        bonus = show_amount(rules.zi_mo_bonus, rules.symbol)
        why = f"On Zi Mo all three pay the full price, {say_full}"
        why += f", and a bonus of {bonus}." if rules.zi_mo_bonus else "."
    elif wonders and rules.thirteen_wonders_pays_as_zi_mo:
        shooter = other = full
        why = f"For Thirteen Wonders all three pay the full price, {say_full}."
    else:
        shooter, other = full, half
        why = f"The shooter pays the full price, {say_full}, and the others {say_half} each."
    total = shooter + 2 * other
    winner = Payment(win.seat, "winner", total)

    if win.bao and win.shooter in (None, win.bao):
        whose = () if win.zimo or win.shooter else (_BAO_NEEDS_OWN_DISCARD,)
        why = "Bao: the liable player pays for all three."
        return Bill(total, _table(ZERO, winner, Payment(win.bao, "liable", -total)), why, whose)
    if win.zimo:
        return Bill(total, _table(-other, winner), why)
    if rules.shooter_pays:
        shooter, other = total, ZERO
        why = "Shooter Pays: the shooter pays for all three."
    rows = _table(-other, winner, Payment(win.shooter, "shooter", -shooter))
    return Bill(total, rows, why, (_NO_BAO,) if win.bao else ())


_BAO_NEEDS_OWN_DISCARD = (
    "This takes the discard to be the liable player's own. "
    "If another player shot, there is no bao: add --from."
)
_NO_BAO = "There is no bao, because another player shot."


def instant_bill(what: str, win: Win, rules: HouseRules, *, from_deal: bool = False) -> Bill:
    """`what` is one of INSTANT_PAYMENTS. `win` gives the collector, and who fed a kong."""
    units: int = getattr(rules.instant, what)
    doubled = from_deal and what in BONUS_PAYMENTS and rules.instant.from_deal_doubles
    each = instant_unit(rules) * units * (2 if doubled else 1)
    collector = Payment(win.seat, "winner", 3 * each)
    feeder_pays = what == "kong" and rules.shooter_pays
    notes = []
    if from_deal and not doubled:
        notes.append("Holding it from the deal does not double this payment here.")
    if win.bao or (win.shooter and not feeder_pays):
        notes.append("Nobody pays this for the others here, so all three pay.")
    if feeder_pays and not (win.shooter or win.zimo):
        notes.append("If a player fed this kong, they pay for all three: add --from.")

    if not units:
        rows, why = _table(ZERO, collector), f"This table doesn't pay it: instant.{what} is 0."
    elif feeder_pays and win.shooter:
        rows = _table(ZERO, collector, Payment(win.shooter, "shooter", -3 * each))
        why = "Shooter Pays: whoever fed the kong pays for all three."
    else:
        rows = _table(-each, collector)
        why = f"Each player pays {show_amount(each, rules.symbol)} at once"
        why += ", doubled for holding it from the deal." if doubled else "."
    return Bill(3 * each, rows, why, tuple(notes))


def false_win_bill(claimant: Seat | None, rules: HouseRules) -> Bill:
    tai = rules.max_tai if rules.false_win_tai == LIMIT else min(rules.false_win_tai, rules.max_tai)
    each = price(tai, rules).full
    why = (
        f"The claimant pays each player the full price at {tai} tai, "
        f"{show_amount(each, rules.symbol)}."
    )
    return Bill(3 * each, _table(each, Payment(claimant, "liable", -3 * each)), why)


def _table(each_other: Decimal, *named: Payment) -> tuple[Payment, ...]:
    """All four rows. The rest can be seated, East first, only if everyone named is."""
    taken = {row.seat: row for row in named}
    if None in taken:
        return named + (Payment(None, "other", each_other),) * (4 - len(named))
    return tuple(taken.get(seat) or Payment(seat, "other", each_other) for seat in SEATS)
