"""Settling up, and putting a match away."""

from mjcalc.common.fixes import Note, call, run
from mjcalc.common.money import POINTS, show_amount
from mjcalc.common.words import counted
from mjcalc.results.review import Ended, Exported, Settlement
from mjcalc.storage.files import name_of
from mjcalc.views.common import note_lines
from mjcalc.views.page import GAP, Page, Text, paragraphs


def settle_page(settlement: Settlement, *, advising: bool = False) -> Page:
    """Plain lines, which read the same when pasted into a chat."""
    transfers, state, player = settlement.transfers, settlement.status.state, settlement.player
    if not transfers:
        return [
            Text(f"{player or 'Everyone'} is even, so nobody pays.", "strong"),
            *note_lines(settlement.notes),
        ]
    # Not as in a column: out of one, $49.000 could be read as thousands.
    places = 2 if any(transfer.amount != int(transfer.amount) for transfer in transfers) else 0
    symbol = state.position.rules.symbol
    unit = ", in points" if state.position.unit == POINTS else ""
    who = f" for {player}" if player else ""
    first = call("Match.paid", transfers[0].payer, transfers[0].payee)
    advice = Note("Each is owed until it is paid.", run("To record the first", first))
    return [
        Text(f"Settle up{who} in {counted(len(transfers), 'transfer')}{unit}", "strong"),
        *(
            Text(f"{payer} pays {payee} {show_amount(amount, symbol, places=places)}")
            for payer, payee, amount in transfers
        ),
        *paragraphs(settlement.notes, "note"),
        *paragraphs([advice] if advising else [], "faint"),
    ]


def exported_page(exported: Exported) -> Page:
    return [
        Text(f"{'Replaced' if exported.replaced else 'Wrote'} {name_of(exported.file)}.", "good")
    ]


def ended_page(ended: Ended) -> Page:
    kept = [GAP, Text(f"The match is kept as {name_of(ended.file)}.", "good")] if ended.file else []
    return [*settle_page(ended), *kept]
