"""A match as CSV: a row for each entry, and a column for each player that sums to their balance."""

import csv
import io
from collections.abc import Sequence

from mjcalc.common.money import write_amount
from mjcalc.common.words import folded, visible
from mjcalc.match.entries import Won
from mjcalc.match.replay import PlayedHand
from mjcalc.match.state import State, Step
from mjcalc.settings.keys import changed
from mjcalc.views.common import say_settings
from mjcalc.views.match.entries import say_entry, say_undone

_HEADS = ("Entry", "Hand", "Round", "Dealer", "Kind", "What", "Tai", "Tiles", "Patterns", "Rules")
# The byte-order mark is how Excel knows UTF-8, and so shows Chinese names.
START = "\ufeff" + ",".join(_HEADS)


def write_csv(state: State, hands: Sequence[PlayedHand]) -> str:
    out = io.StringIO()
    out.write(START[0])
    sheet = csv.writer(out)
    sheet.writerow([*_HEADS, "Remark", *map(_text, state.balances)])
    for hand in hands:
        position = hand.position
        rules = say_settings(changed(position.rules)) or "usual"
        for step, _, differs in hand.entries:
            words = [position.round.label, position.dealer, step.entry.kind, say_entry(step)]
            words += [*_win_cells(step), rules, say_undone(step) or differs or ""]
            paid = step.entry.amounts if step.stands else {}
            amounts = [write_amount(paid[name]) if name in paid else 0 for name in state.balances]
            sheet.writerow([step.number, position.hand, *map(_text, words), *amounts])
    return out.getvalue()


def _win_cells(step: Step) -> list[str]:
    won = step.entry
    if not isinstance(won, Won):
        return ["", "", ""]
    return [str(won.tai), won.hand or "", ", ".join(f"{p.name} {p.tai}" for p in won.patterns)]


def _text(text: str) -> str:
    """An apostrophe keeps a spreadsheet from running text that starts like a formula."""
    return "'" * folded(text).startswith(("=", "+", "-", "@")) + visible(text)
