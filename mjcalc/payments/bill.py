"""Who pays whom for a win or a false win. Every bill sums to zero."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from mjcalc.common.errors import Note, add
from mjcalc.common.language import N_, cache_for_each_language, tr
from mjcalc.common.money import ZERO, exact, show_amount
from mjcalc.common.text import join_sentences, say_list
from mjcalc.rules.house import HouseRules
from mjcalc.rules.prices import instant_price, instant_price_key, price, shooter_price, win_price
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.patterns import pattern_name
from mjcalc.scoring.win import Win, claimed, repeated_claims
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
    """What each player pays or collects for one event, and why."""

    total: Decimal  # All that changes hands.
    payments: tuple[Payment, ...] = ()
    why: str = ""
    notes: tuple[str, ...] = ()  # On what was given and made no difference.


NO_BILL = Bill(ZERO)


def _shares(
    tai: int, patterns: frozenset[str], win: Win, rules: HouseRules
) -> tuple[Decimal, Decimal]:
    """Return the shooter's share and each other loser's, before anyone pays for another."""
    (half, full), _ = win_price(tai, patterns, rules)
    side = _side_payments(win, rules)
    if win.zimo:
        half = full = full + rules.zi_mo_bonus
    elif WONDERS in patterns and rules.thirteen_wonders_pays_as_zi_mo:
        half = full
    return full + side, half + side


@lru_cache(maxsize=2048)
@exact
def win_total(tai: int, patterns: frozenset[str], win: Win, rules: HouseRules) -> Decimal:
    """Return all that the winner collects."""
    others = win.seating.others
    if _goes_by_shooter_prices(patterns, win, rules):
        own = [
            full + (others - 1) * half for name, (half, full) in rules.prices if name in patterns
        ]
        return max([shooter_price(tai, rules), *own]) + others * _side_payments(win, rules)
    shooter, other = _shares(tai, patterns, win, rules)
    return shooter + (others - 1) * other


def _goes_by_shooter_prices(patterns: frozenset[str], win: Win, rules: HouseRules) -> bool:
    as_zi_mo = win.zimo or (WONDERS in patterns and rules.thirteen_wonders_pays_as_zi_mo)
    return bool(rules.shooter_prices) and not as_zi_mo


def _side_payments(win: Win, rules: HouseRules) -> Decimal:
    return sum(claimed(win.extra, rules.extra_pay).values(), ZERO)


@cache_for_each_language(512)
@exact
def win_bill(tai: int, win: Win, rules: HouseRules, patterns: frozenset[str] = frozenset()) -> Bill:
    """Return who pays what for a win. `patterns` are those that the hand is known to have."""
    shooter, other = _shares(tai, patterns, win, rules)
    total = win_total(tai, patterns, win, rules)
    winner = Payment(win.seat, "winner", total)
    no_bao = _why_no_bao(win, rules)
    notes = [*repeated_claims(win), *filter(None, [no_bao])]
    if win.bao and not no_bao:
        payments = _seat_payments(win, ZERO, winner, Payment(win.bao, "liable", -total))
        why = tr("Bao: the liable player pays for everyone.")
        notes += [] if win.zimo or win.shooter else [_bao_needs_own_discard_note()]
    elif win.zimo:
        payments, why = (
            _seat_payments(win, -other, winner),
            _why_each_pays(tai, patterns, win, rules),
        )
    elif rules.shooter_pays:
        payments = _seat_payments(win, ZERO, winner, Payment(win.shooter, "shooter", -total))
        why = tr("Shooter Pays: the shooter pays for everyone.")
    else:
        payments = _seat_payments(win, -other, winner, Payment(win.shooter, "shooter", -shooter))
        why = _why_each_pays(tai, patterns, win, rules)
    why = join_sentences(why, *_special_price_reasons(tai, patterns, win, rules))
    return Bill(total, payments, why, tuple(notes))


def _why_no_bao(win: Win, rules: HouseRules) -> str | None:
    if win.bao_lapses:
        return tr("There is no bao, because another player was the shooter.")
    if win.bao and win.zimo and not rules.bao_on_zi_mo:
        return tr("There is no bao on Zi Mo at this table (bao_on_zi_mo).")
    return None


def _why_each_pays(tai: int, patterns: frozenset[str], win: Win, rules: HouseRules) -> str:
    prices, _ = win_price(tai, patterns, rules)
    half, full, bonus = (show_amount(each, rules.symbol) for each in (*prices, rules.zi_mo_bonus))
    if win.zimo and rules.zi_mo_bonus:
        return tr(
            "On Zi Mo everyone pays the full price, {full}, and a bonus of {bonus}.",
            full=full,
            bonus=bonus,
        )
    if win.zimo:
        return tr("On Zi Mo everyone pays the full price, {full}.", full=full)
    if WONDERS in patterns and rules.thirteen_wonders_pays_as_zi_mo:
        return tr("For Thirteen Wonders everyone pays the full price, {full}.", full=full)
    if not prices.half:
        return tr("At this table only the shooter pays. The price is {full}.", full=full)
    if win.seating.others > 2:
        return tr(
            "The shooter pays the full price, {full}, and the others {half} each.",
            full=full,
            half=half,
        )
    return tr(
        "The shooter pays the full price, {full}, and the other player {half}.",
        full=full,
        half=half,
    )


def _special_price_reasons(
    tai: int, patterns: frozenset[str], win: Win, rules: HouseRules
) -> Iterator[str]:
    """Yield a sentence for each of the table's own prices and side payments that applies."""
    prices, raised_by = win_price(tai, patterns, rules)
    if _goes_by_shooter_prices(patterns, win, rules):
        listed = shooter_price(tai, rules)
        yield tr(
            "The shooter's price for {tai} tai is {listed}.",
            tai=tai,
            listed=show_amount(listed, rules.symbol),
        )
        if win_total(tai, patterns, win._replace(extra=()), rules) > listed:
            yield tr("This hand has a pattern whose own price is higher.")
    elif raised_by:
        names = say_list(map(pattern_name, raised_by))
        half, full = (show_amount(amount, rules.symbol) for amount in prices)
        yield tr(
            "For {names} this table raises the half and full price to {half} and {full}.",
            names=names,
            half=half,
            full=full,
        )
    for name, amount in claimed(win.extra, rules.extra_pay).items():
        yield tr(
            "Each player's share has {amount} more for {name}.",
            amount=show_amount(amount, rules.symbol),
            name=name,
        )


def _bao_needs_own_discard_note() -> Note:
    return Note(
        tr("This assumes that the liable player was the shooter. If not, there is no bao."),
        add(tr("Say who the shooter was"), "shooter"),
    )


@exact
def false_win_bill(claim: Win, rules: HouseRules) -> Bill:
    tai = rules.max_tai if rules.false_win_tai == LIMIT else min(rules.false_win_tai, rules.max_tai)
    each = price(tai, rules).full
    total = each * claim.seating.others
    why = tr(
        "Whoever called it pays each player the full price at {tai} tai, {each}.",
        tai=tai,
        each=show_amount(each, rules.symbol),
    )
    return Bill(total, _seat_payments(claim, each, Payment(claim.seat, "liable", -total)), why)


def _seat_payments(win: Win, each_other: Decimal, *named: Payment) -> tuple[Payment, ...]:
    """Return a payment for each player, in seat order if every named payment has a seat."""
    seats, taken = win.seating.seats, {row.seat: row for row in named}
    if None in taken:
        return named + (Payment(None, "other", each_other),) * (len(seats) - len(named))
    return tuple(taken.get(seat) or Payment(seat, "other", each_other) for seat in seats)


# For each way to pay for a fed kong in which the feeder pays differently, its sentence.
_FEEDER = {
    "feeder_for_all": N_("Whoever fed the kong pays for everyone."),
    "feeder_double": N_("Whoever fed the kong pays double."),
    "feeder_only": N_("Whoever fed the kong pays one share, and nobody else pays."),
}


def _fed_kong_rule(rules: HouseRules) -> str:
    """Return how this table pays for a fed kong: `all`, or a key of `_FEEDER`."""
    if rules.instant.fed_kong != "by_shooter_pays":
        return rules.instant.fed_kong
    return "feeder_for_all" if rules.shooter_pays else "all"


@exact
def instant_bill(
    what: str, win: Win, rules: HouseRules, *, from_deal: bool = False, of: Seat | None = None
) -> Bill:
    """Return who pays what for one of the `INSTANT_PAYMENTS`. `win` has the collector, and who fed
    a kong. `of` is the seat whose flower pair it is."""
    owner = None if of == win.seat else of
    key = "other_flower_pair" if owner else "added_kong" if what == "kong" and win.zimo else what
    doubled = from_deal and what in BONUS_PAYMENTS and rules.instant.from_deal_doubles
    each = instant_price(key, rules) * (2 if doubled else 1)
    amount = show_amount(each, rules.symbol)
    doubling = tr("That is doubled for holding it from the deal.") if doubled else ""
    if not each:
        why = tr("This table doesn't pay for it ({key}=0).", key=instant_price_key(key, rules))
        bill = _collection_bill(win, ZERO, why)
    elif owner:
        why = join_sentences(
            tr("Only the player whose pair it is pays {amount} at once.", amount=amount), doubling
        )
        bill = _collection_bill(win, ZERO, why, Payment(owner, "owner", -each))
    else:
        fed = _fed_kong_bill(each, win, rules) if key == "kong" else None
        bill = fed or _collection_bill(
            win,
            each,
            join_sentences(tr("Each player pays {amount} at once.", amount=amount), doubling),
        )
    notes = [*_instant_notes(key, win, rules, bill)]
    if from_deal and not doubled:
        notes.insert(0, tr("Holding it from the deal does not double this payment here."))
    return bill._replace(notes=tuple(notes))


def _collection_bill(win: Win, each_other: Decimal, why: str, *named: Payment) -> Bill:
    total = each_other * (win.seating.others - len(named)) - sum(row.amount for row in named)
    return Bill(
        total, _seat_payments(win, -each_other, Payment(win.seat, "winner", total), *named), why
    )


def _fed_kong_bill(each: Decimal, win: Win, rules: HouseRules) -> Bill | None:
    """Return the bill for a kong made on a discard, or None if everyone pays the same."""
    way, others = _fed_kong_rule(rules), win.seating.others
    feeder_shares, other_shares = {
        "all": (1, 1),
        "feeder_for_all": (others, 0),
        "feeder_double": (2, 1),
        "feeder_only": (1, 0),
    }[way]
    if win.bao and not win.bao_lapses:
        total = each * max(feeder_shares + other_shares * (others - 1), others)
        why = tr("Bao: the liable player pays this kong for everyone.")
        return _collection_bill(win, ZERO, why, Payment(win.bao, "liable", -total))
    if way == "all" or not win.shooter:
        return None
    feeder = Payment(win.shooter, "shooter", -each * feeder_shares)
    return _collection_bill(win, each * other_shares, tr(_FEEDER[way]), feeder)


def _instant_notes(key: str, win: Win, rules: HouseRules, bill: Bill) -> Iterator[str]:
    """Yield notes on details that made no difference, and on missing ones that would."""
    way = _fed_kong_rule(rules)
    singled_out = any(row.role in ("shooter", "liable") for row in bill.payments)
    if win.zimo and key not in KONGS:
        yield tr("Zi Mo makes no difference to this payment.")
    if key == "kong" and win.bao_lapses:
        yield tr("There is no bao, because another player fed the kong.")
    elif (win.bao or win.shooter) and not singled_out:
        yield tr("Nobody pays this for the others at this table.")
    if key == "kong" and not (win.shooter or win.bao):
        if way != "all":
            note = join_sentences(tr("Was this kong made on a discard?"), tr(_FEEDER[way]))
            yield Note(note, add(tr("Say who fed it"), "shooter"))
        if instant_price("added_kong", rules) != instant_price("kong", rules):
            added_key = instant_price_key("added_kong", rules)
            yield tr("An added kong has another price here ({added_key}).", added_key=added_key)
