"""The entries of a hand, made from what a player typed: wins and payments."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, RulesError, UsageError
from mjcalc.common.money import read_amount, same_unit, say_unit, unit_typed
from mjcalc.common.words import quote, repaired
from mjcalc.match.entries import Amounts, Collected, FalseWin, Redeal, Transfer, Won
from mjcalc.match.players import candidates, find
from mjcalc.match.state import Position, State
from mjcalc.payments.bill import INSTANT_PAYMENTS, KONGS, Bill, false_win_bill
from mjcalc.payments.payout import WINS, Priced, price_of, read_what
from mjcalc.payments.scored import Scored, score_text
from mjcalc.scoring.win import ROBBERIES, Win, flag, read_win
from mjcalc.tiles.tile import Seat

LONGEST_NOTE = 1_000


class Call(NamedTuple):
    """A claim to have won, as it was typed."""

    player: str
    hand: str | None = None
    tai: str | None = None
    shooter: str | None = None
    zimo: bool = False
    bao: str | None = None
    manner: Mapping[str, bool] = {}


class Judged(NamedTuple):
    said: Win
    outcome: Scored | Priced
    entry: Won | None  # None if it is no win.


def seat_named(text: str, state: State) -> Seat:
    """Those at the table come first, so a short name keeps working after a namesake has left."""
    known = candidates(text, state.balances)
    seated = [name for name in known if name in state.position.seated]
    return state.position.seat_of(find(text, seated or known or state.position.seated))


def _seats(state: State, player: str, *others: str | None) -> list[Seat | None]:
    own = seat_named(player, state)
    seats = [None if other is None else seat_named(other, state) for other in others]
    if own in seats:
        name = quote(state.position.seats[own])
        raise ImpossibleError(f"{name} cannot both collect and pay. Name another player.")
    return [own, *seats]


def _name(seat: Seat | None, position: Position) -> str | None:
    return position.seats[seat] if seat else None


def amounts_of(bill: Bill, position: Position) -> Amounts:
    """Every seat is known in a match, so the bill's rows run from East to North."""
    return {name: row.amount for name, row in zip(position.seated, bill.payments, strict=True)}


def judge(call: Call, state: State) -> Judged:
    position = state.position
    seat, shooter, bao = _seats(state, call.player, call.shooter, call.bao)
    said = read_win(seat, position.round, shooter, call.zimo, bao, **call.manner)
    outcome = _outcome(call, said, position)
    result = outcome if isinstance(outcome, Scored) else None
    known = result.known if result else said
    if not (known.zimo or known.shooter):
        raise UsageError("Say how it was won: add --from PLAYER or --zimo.")
    if not outcome.win:
        return Judged(said, outcome, None)
    assert seat and outcome.tai is not None and outcome.raw_tai is not None
    entry = Won(
        player=position.seats[seat],
        seat=seat,
        round=position.round,
        shooter=_name(known.shooter, position),
        bao=_name(bao, position) if any(p.role == "liable" for p in outcome.payments) else None,
        hand=result.hand if result else None,
        called=outcome.what if isinstance(outcome, Priced) else None,
        manner=tuple(sorted(said.manner)),
        tai=outcome.tai,
        raw_tai=outcome.raw_tai,
        patterns=result.patterns if result else (),
        amounts=amounts_of(outcome.bill, position),
    )
    return Judged(said, outcome, entry)


def _outcome(call: Call, said: Win, position: Position) -> Scored | Priced:
    if (call.hand is None) == (call.tai is None):
        raise UsageError("Give either the winning hand's tiles or --tai N.")
    if call.hand is not None:
        return score_text(call.hand, said, position.rules)
    if said.manner:
        raise UsageError(f"--tai is the whole count, so leave out {flag(min(said.manner))}.")
    return price_of(read_what(call.tai, WINS, or_tai=True), said, position.rules)


def robbed_kong_notes(won: Won, state: State) -> Iterator[str]:
    """A robbed kong isn't paid, and the table may have been too quick to record it."""
    if ROBBERIES.isdisjoint(won.manner) or not (standing := state.standing):
        return
    number, last = standing[-1].number, standing[-1].entry
    if isinstance(last, Collected) and last.what in KONGS and last.player == won.shooter:
        yield (
            f"A robbed kong is not paid. If entry {number} was that kong, "
            f"take it back with 'mjcalc match undo {number}'."
        )


def collect(
    state: State, player: str, what: str, feeder: str | None = None, from_deal: bool = False
) -> tuple[Collected, Priced]:
    position = state.position
    seat, shooter = _seats(state, player, feeder)
    what = read_what(what, INSTANT_PAYMENTS, or_tai=False)
    if shooter and what != "kong":
        raise UsageError("Only an exposed kong is fed by another player. Leave out --from.")
    payout = price_of(what, Win(seat, shooter=shooter), position.rules, from_deal=from_deal)
    assert seat
    entry = Collected(
        player=position.seats[seat],
        what=what,
        shooter=_name(shooter, position),
        from_deal=from_deal,
        amounts=amounts_of(payout.bill, position),
    )
    return entry, payout


def false_win(state: State, player: str) -> FalseWin:
    position, seat = state.position, seat_named(player, state)
    bill = false_win_bill(seat, position.rules)
    return FalseWin(player=position.seats[seat], amounts=amounts_of(bill, position))


def transfer(state: State, payer: str, payee: str, amount: str, note: str = "") -> Transfer:
    payer, payee = find(payer, state.balances), find(payee, state.balances)
    if payer == payee:
        raise UsageError(f"{quote(payer)} is both payer and payee. Name two players.")
    if not (paid := read_amount(amount)):
        raise UsageError("A transfer must be more than 0.")
    typed, unit = unit_typed(amount), state.position.rules.unit
    if typed is not None and not same_unit(typed, unit):
        raise UsageError(f"This match is kept in {say_unit(unit)}, and {quote(amount)} is not.")
    if len(note) > LONGEST_NOTE:
        raise UsageError(f"That note is too long: the limit is {LONGEST_NOTE:,} characters.")
    amounts = {payer: -paid, payee: paid}
    return Transfer(payer=payer, payee=payee, note=repaired(note), amounts=amounts)


def redeal(state: State) -> Redeal:
    if not state.position.rules.four_winds_redeal:
        raise RulesError(
            "This table doesn't redeal for four winds (four_winds_redeal is false), so play on. "
            "To abandon the hand, use 'mjcalc match draw'."
        )
    return Redeal()
