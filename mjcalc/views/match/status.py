"""Where a match stands, after an entry or when asked, and how to settle it."""

from collections.abc import Sequence

from mjcalc.common.money import POINTS, ZERO, write_amount
from mjcalc.common.words import counted
from mjcalc.match.entries import Amounts, Undo
from mjcalc.match.settle import MOST_SEARCHED, Settlement
from mjcalc.match.state import DEALS_IN_A_MATCH, Position, State
from mjcalc.storage.rules_source import InForce
from mjcalc.views.common import money_cells, rules_json, rules_line
from mjcalc.views.match.entries import entry_json, say_entry
from mjcalc.views.page import GAP, Grid, Json, Page, Text, heads, paragraphs


def table_of(position: Position) -> InForce:
    return InForce(position.rules, "")


def status_json(state: State) -> Json:
    position = state.position
    return {
        "round": position.round,
        "dealer": position.dealer,
        "hand": position.hand,
        "balances": {name: write_amount(amount) for name, amount in state.balances.items()},
        "seats": position.seats,
        "complete": position.complete,
        "rules": rules_json(table_of(position)),
    }


def say_hand(position: Position) -> str:
    return f"Hand {position.hand}, {position.round.label} round"


def _progress(position: Position) -> Page:
    deals = "is the dealer" if position.in_play else "deals next"
    page: Page = [Text(f"{say_hand(position)}: {position.dealer} {deals}.", "strong")]
    if position.complete:
        done = "The four rounds are complete"
        more = "" if position.passes == DEALS_IN_A_MATCH else ", and this is extra play"
        page.append(Text(f"{done}{more}. Play on, or finish with 'mjcalc match end'.", "note"))
    return page


def _balances(state: State, change: Amounts | None = None) -> Grid:
    seats = {name: seat.label for seat, name in state.position.seats.items()}
    names = [*seats, *(name for name in state.balances if name not in seats)]
    columns = {**({"Change": change} if change else {}), "Balance": state.balances}
    symbol = state.position.rules.symbol
    cells = [money_cells((c.get(name, ZERO) for name in names), symbol) for c in columns.values()]
    rows: list[list[Text | str]] = [
        [name, seats.get(name, "away"), *amounts]
        for name, *amounts in zip(names, *cells, strict=True)
    ]
    return Grid([heads("Player", "Seat", *columns), *rows], "<<" + ">" * len(columns))


def standing_page(state: State, change: Amounts | None = None) -> Page:
    return [*_progress(state.position), _balances(state, change)]


def status_page(state: State) -> Page:
    return [*standing_page(state), GAP, rules_line(table_of(state.position))]


def recorded_json(state: State, notes: Sequence[str]) -> Json:
    return {"entry": entry_json(state.steps[-1]), "notes": notes, **status_json(state)}


def recorded_page(state: State, details: Page, notes: Sequence[str]) -> Page:
    """The last entry, and where it leaves the match."""
    step = state.steps[-1]
    change = step.entry.amounts
    if isinstance(step.entry, Undo):
        undone = state.steps[step.entry.entry - 1]
        change = {name: -amount for name, amount in undone.entry.amounts.items()}
        details = [Text(f"It was: {say_entry(undone)}")]
    return [
        Text(f"Entry {step.number}: {say_entry(step)}", "good"),
        *details,
        *paragraphs(notes, "note"),
        GAP,
        *standing_page(state, change),
    ]


def settle_json(settlement: Settlement) -> Json:
    transfers = [
        {"from": payer, "to": payee, "amount": write_amount(amount)}
        for payer, payee, amount in settlement.transfers
    ]
    return {"transfers": transfers, "fewest": settlement.fewest}


def settle_page(settlement: Settlement, state: State) -> Page:
    transfers = settlement.transfers
    if not transfers:
        return [Text("Everyone is even, so nobody pays.", "strong")]
    symbol = state.position.rules.symbol
    amounts = money_cells((transfer.amount for transfer in transfers), symbol, signed=False)
    rows: list[list[Text | str]] = [
        [transfer.payer, "pays", transfer.payee, amount]
        for transfer, amount in zip(transfers, amounts, strict=True)
    ]
    unit = ", in points" if state.position.rules.unit == POINTS else ""
    caveat = f"With over {MOST_SEARCHED} players to settle, fewer transfers might do."
    return [
        Text(f"Settle up in {counted(len(transfers), 'transfer')}{unit}", "strong"),
        Grid(rows, "<<<>"),
        *paragraphs([] if settlement.fewest else [caveat], "note"),
    ]
