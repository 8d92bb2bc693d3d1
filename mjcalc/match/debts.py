"""Makes the entries for debts, cash and shared bills, and carries balances to a new match."""

from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from mjcalc.common.errors import (
    Note,
    OmitParameter,
    RulesError,
    UsageError,
    call,
    errors_about,
    run,
)
from mjcalc.common.language import N_, tr
from mjcalc.common.money import (
    POINTS,
    ZERO,
    currency_in,
    lost_dollar_note,
    more_specific_unit,
    read_amount,
    same_unit,
    say_unit,
    show_amount,
    write_amount,
)
from mjcalc.common.text import join_sentences, quote
from mjcalc.match.entries import (
    ExpenseEntry,
    MatchLog,
    PaidEntry,
    SeatsEntry,
    TransferEntry,
    rename_amounts,
    split_bill,
)
from mjcalc.match.play import PendingEntry
from mjcalc.match.players import PlayerResolver, split_group, with_whole_name
from mjcalc.match.requests import ExpenseRequest, PaidRequest, TransferRequest
from mjcalc.match.settle import part_cent_notes, settlement_plan
from mjcalc.match.state import MatchState
from mjcalc.rules.values import as_text, read_texts

_CORRECTION_NOTE = N_("Correction of the match of {day}")


def transfer_entry(state: MatchState, request: TransferRequest) -> PendingEntry:
    """Return the entry for a new debt between two players."""
    resolver = state.resolver()
    payer, payee = _two_players(resolver, request.payer, request.payee)
    owed, currency = _read_amount(request.amount, resolver)
    entry = TransferEntry(
        payer=payer,
        payee=payee,
        currency=currency,
        amounts={payer: -owed, payee: owed},
    )
    return PendingEntry(entry, tuple(resolver.notes))


def cash_instead_note(debt: TransferEntry, number: int) -> str:
    """Return a note that offers to record this transfer as cash.

    Cash that is recorded as a transfer doubles the debt that it was meant to clear.
    """
    as_cash = call(
        "Match.paid",
        debt.payer,
        debt.payee,
        write_amount(debt.amounts[debt.payee]),
        instead_of=number,
    )
    return Note(
        tr("This adds a debt. It does not record cash that was handed over."),
        run(tr("Record it as cash instead"), as_cash),
    )


def paid_entry(state: MatchState, request: PaidRequest) -> PendingEntry:
    """Return the entry for cash handed over, with a note if it is more than was owed."""
    resolver = state.resolver()
    payer, payee = _two_players(resolver, request.payer, request.payee)
    if request.amount is None:
        cash, currency = _amount_due(state, payer, payee), ""
        resolver.notes += part_cent_notes([cash], state.position)
    else:
        cash, currency = _read_amount(request.amount, resolver)
    owed, due = -state.balances[payer], state.balances[payee]
    show = partial(show_amount, currency=state.position.rules.symbol)
    if cash > owed:
        resolver.notes.append(
            tr(
                "{payer} owed {amount}, so the rest is now a debt the other way.",
                payer=payer,
                amount=show(owed),
            )
            if owed > 0
            else tr("{payer} owed nothing, so this is now a debt the other way.", payer=payer)
        )
    if cash > due:
        resolver.notes.append(
            tr(
                "{payee} was owed {amount}, so the rest is now a debt the other way.",
                payee=payee,
                amount=show(due),
            )
            if due > 0
            else tr("{payee} was owed nothing, so this is now a debt the other way.", payee=payee)
        )
    entry = PaidEntry(
        payer=payer,
        payee=payee,
        currency=currency,
        amounts={payer: cash, payee: -cash},
    )
    return PendingEntry(entry, tuple(resolver.notes))


def expense_entry(state: MatchState, request: ExpenseRequest) -> PendingEntry:
    """Return the entry for a bill that one player paid, and that is shared equally."""
    resolver = state.resolver()
    payer = resolver.anyone(request.payer, "payer")
    amount, currency = _read_amount(request.amount, resolver)
    among = state.position.seated if request.among is None else _sharers(request.among, resolver)
    if not set(among) - {payer}:
        raise UsageError(
            tr("Nobody shares this bill with {payer}. Name the players who share it.", payer=payer),
            parameter="among",
            fixes=[OmitParameter(tr("Share it among everyone at the table"), "among")],
        )
    amounts = split_bill(payer, amount, among)
    if not amounts[payer]:
        message = tr("This bill is too small to share, because each share would be less than 0.01.")
        raise UsageError(message, parameter="amount")
    if state.position.unit == POINTS:
        resolver.notes.append(
            tr("This match is kept in points, so the bill is counted in points too.")
        )
    entry = ExpenseEntry(
        payer=payer,
        amount=amount,
        among=among,
        whole_table=request.among is None,
        currency=currency,
        amounts=amounts,
    )
    return PendingEntry(entry, tuple(resolver.notes))


def _sharers(among: str | Sequence[str], resolver: PlayerResolver) -> tuple[str, ...]:
    """Return the players in a text such as `Ann,Ben`, or in a list."""
    known = [*resolver.known, *resolver.aliases]
    typed = split_group(among, known) if isinstance(among, str) else read_texts(among, "among")
    names: list[str] = []
    for text in typed:
        if (name := resolver.anyone(text, "among")) in names:
            message = tr(
                "{name} is named twice. Name each player who shares the bill once.",
                name=quote(name),
            )
            raise UsageError(message, parameter="among")
        names.append(name)
    return tuple(names)


def _amount_due(state: MatchState, payer: str, payee: str) -> Decimal:
    """Return what the settle-up asks `payer` to pay `payee`."""
    for repayment in settlement_plan(state).transfers:
        if (repayment.payer, repayment.payee) == (payer, payee):
            return repayment.amount
    raise UsageError(
        tr(
            "The settle-up doesn't ask {payer} to pay {payee}. Give the amount that was paid.",
            payer=payer,
            payee=payee,
        ),
        parameter="amount",
        fixes=[run(tr("See who pays whom"), call("Match.settle"))],
    )


def _two_players(resolver: PlayerResolver, payer: str, payee: str) -> tuple[str, str]:
    payer, payee = resolver.anyone(payer, "payer"), resolver.anyone(payee, "payee")
    if payer == payee:
        raise UsageError(
            tr("{payer} cannot both pay and be paid. Name two players.", payer=quote(payer)),
            parameter="payee",
        )
    return payer, payee


def _read_amount(value: object, resolver: PlayerResolver) -> tuple[Decimal, str]:
    """Return the amount, and its currency if that is more exact than the match's."""
    text, unit = as_text(value), resolver.position.unit
    with errors_about("amount"):
        amount = read_amount(text)
        advice = lost_dollar_note(text)
        if not amount:
            raise UsageError(join_sentences(tr("The amount must be more than 0."), advice))
        typed = currency_in(text)
        if typed is not None and not same_unit(typed, unit):
            raise UsageError(
                tr(
                    "This match is kept in {unit}, and {text} is not.",
                    unit=say_unit(unit),
                    text=quote(text),
                )
            )
    if advice:
        resolver.notes.append(
            join_sentences(tr("Was it really {amount}?", amount=write_amount(amount)), advice)
        )
    if not (typed and len(typed) > len(unit)):
        return amount, ""
    if typed != "$":
        resolver.notes.append(
            tr(
                "From now on the match's money is taken to be {unit}. Nothing was converted.",
                unit=say_unit(typed),
            )
        )
    return amount, typed


def correction_note(day: str) -> str:
    """Return the note to store with cash that corrects an earlier match. It is always English."""
    return _CORRECTION_NOTE.format(day=day)


def say_note(note: str) -> str:
    """Return an entry's note as it was typed, or in the reader's language if mjcalc wrote it."""
    day = note[-len("2025-01-31") :]
    return tr(_CORRECTION_NOTE, day=day) if note == correction_note(day) else note


def first_seats(last: MatchState) -> tuple[str, ...]:
    """Return a match's last players, in the order that they sat down."""
    seatings = [step.entry.players for step in last.standing if isinstance(step.entry, SeatsEntry)]
    return seatings[-1] if seatings else last.told.players


def carry_balances(sheet: MatchLog, last: MatchState) -> MatchLog:
    """Return the sheet with what is still owed from `last` added to what it brings forward.

    Someone who isn't playing tonight keeps their balance.
    """
    sheet = sheet._replace(carried_from=(*sheet.carried_from, last.sheet.identity))
    owed = {name: amount for name, amount in last.balances.items() if amount}
    if not owed:
        return sheet
    was, now = last.position.unit, more_specific_unit(sheet.currency, sheet.rules.unit)
    if not same_unit(was, now):
        raise RulesError(
            tr(
                "The last match is kept in {unit}, but these rules pay in {new_unit}. The "
                "two cannot be added together.",
                unit=say_unit(was),
                new_unit=say_unit(now),
            ),
            parameter="carry",
            fixes=[OmitParameter(tr("Start everyone from zero"), "carry")],
        )
    known = dict.fromkeys([*sheet.players, *sheet.carried])
    tonight = {name: same[0] for name in owed if (same := with_whole_name(name, known))}
    carried = dict(sheet.carried)
    for name, amount in rename_amounts(owed, tonight).items():
        carried[name] = carried.get(name, ZERO) + amount
    return sheet._replace(
        carried={name: amount for name, amount in carried.items() if amount},
        currency=was if len(was) > len(now) else sheet.currency,
    )
