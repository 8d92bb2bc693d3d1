"""Who pays whom on the spot: for a kong, a bite, a flower pair or a set of bonus tiles."""

from collections.abc import Iterator
from decimal import Decimal

from mjcalc.common.fixes import Note, add
from mjcalc.common.money import ZERO, exact, show_amount
from mjcalc.payments.bill import BONUS_PAYMENTS, KONGS, Bill, Payment, rows
from mjcalc.rules.house import HouseRules
from mjcalc.rules.prices import instant_unit
from mjcalc.scoring.win import Win
from mjcalc.tiles.seating import Seat

# For each way to pay a fed kong, what it does to the feeder.
_FEEDER = {
    "feeder_for_all": "pay{s} for {everyone}",
    "feeder_double": "pay{s} double",
    "feeder_only": "pay{s} one share, and nobody else pays",
}


def fed_kong_rule(rules: HouseRules) -> str:
    """`all`, or one of the three that single out the feeder."""
    if rules.instant.fed_kong != "by_shooter_pays":
        return rules.instant.fed_kong
    return "feeder_for_all" if rules.shooter_pays else "all"


@exact
def instant_bill(
    what: str, win: Win, rules: HouseRules, *, from_deal: bool = False, of: Seat | None = None
) -> Bill:
    """`what` is one of INSTANT_PAYMENTS. `win` gives the collector, and who fed a kong.
    `of` is the seat whose flower pair it is."""
    owner = None if of == win.seat else of
    key = "other_flower_pair" if owner else "added_kong" if what == "kong" and win.zimo else what
    doubled = from_deal and what in BONUS_PAYMENTS and rules.instant.from_deal_doubles
    each = instant_unit(rules) * rules.instant.units(key) * (2 if doubled else 1)
    pays = f"pays {show_amount(each, rules.symbol)} at once"
    pays += ", doubled for holding it from the deal." if doubled else "."
    if not each:
        why = f"This table doesn't pay it: instant.{_deciding_key(key, rules)} is 0."
        bill = _bill(win, ZERO, why)
    elif owner:
        why = f"Only the player whose pair it is {pays}"
        bill = _bill(win, ZERO, why, Payment(owner, "owner", -each))
    else:
        fed = _fed_kong_bill(each, win, rules) if key == "kong" else None
        bill = fed or _bill(win, each, f"Each player {pays}")
    notes = [*_unused(key, win, rules, bill)]
    if from_deal and not doubled:
        notes.insert(0, "Holding it from the deal does not double this payment here.")
    return bill._replace(notes=tuple(notes))


def _deciding_key(key: str, rules: HouseRules) -> str:
    followed = getattr(rules.instant, key)
    return followed if isinstance(followed, str) else key


def _bill(win: Win, each_other: Decimal, why: str, *named: Payment) -> Bill:
    total = each_other * (win.seating.others - len(named)) - sum(row.amount for row in named)
    return Bill(total, rows(win, -each_other, Payment(win.seat, "winner", total), *named), why)


def _fed_kong_bill(each: Decimal, win: Win, rules: HouseRules) -> Bill | None:
    """None where everyone pays alike."""
    way, others, everyone = fed_kong_rule(rules), win.seating.others, win.seating.all_others
    feeder_shares, other_shares = {
        "all": (1, 1),
        "feeder_for_all": (others, 0),
        "feeder_double": (2, 1),
        "feeder_only": (1, 0),
    }[way]
    if win.bao and not win.bao_lapses:
        total = each * max(feeder_shares + other_shares * (others - 1), others)
        why = f"Bao: the liable player pays this kong for {everyone}."
        return _bill(win, ZERO, why, Payment(win.bao, "liable", -total))
    if way == "all" or not win.shooter:
        return None
    does = _FEEDER[way].format(s="s", everyone=everyone)
    why = f"Shooter Pays: whoever fed the kong {does}."
    if rules.instant.fed_kong == way:
        why = f"Whoever fed the kong {does} (instant.fed_kong)."
    feeder = Payment(win.shooter, "shooter", -each * feeder_shares)
    return _bill(win, each * other_shares, why, feeder)


def _unused(key: str, win: Win, rules: HouseRules, bill: Bill) -> Iterator[str]:
    """Notes on what was said and made no difference, and on what would have made one."""
    everyone, way = win.seating.all_others, fed_kong_rule(rules)
    singled_out = any(row.role in ("shooter", "liable") for row in bill.payments)
    if win.zimo and key not in KONGS:
        yield "Zi Mo makes no difference to this payment."
    if key == "kong" and win.bao_lapses:
        yield "There is no bao, because another player fed the kong."
    elif (win.bao or win.shooter) and not singled_out:
        so = "" if key == "other_flower_pair" else f", so {everyone} pay"
        yield f"Nobody pays this for the others here{so}."
    if key == "kong" and not (win.shooter or win.bao):
        if way != "all":
            unsaid = f"If a player fed this kong, they {_FEEDER[way]}."
            yield Note(unsaid.format(s="", everyone=everyone), add("To say who", "shooter"))
        if rules.instant.units("added_kong") != rules.instant.kong:
            yield "An added kong has another price here (instant.added_kong)."
