"""A match retold hand by hand."""

from collections.abc import Sequence

from mjcalc.common.money import show_amount
from mjcalc.match.entries import Entry, Won
from mjcalc.match.replay import PlayedHand, Replayed
from mjcalc.settings.keys import nested
from mjcalc.views.common import rules_json, rules_line, say_settings
from mjcalc.views.match.entries import entry_json, say_entry, say_undone
from mjcalc.views.match.status import say_hand, table_of
from mjcalc.views.page import GAP, Groups, Json, Page, Text
from mjcalc.views.score import patterns_table, scored_hand


def replay_json(hands: Sequence[PlayedHand]) -> Json:
    return {
        "hands": [
            {
                "number": position.hand,
                "round": position.round,
                "dealer": position.dealer,
                "seats": position.seats,
                "finished": finished,
                "rules": rules_json(table_of(position)),
                "rules_changed_here": nested(rule_changes),
                "entries": [entry_json(told.step) | {"differs": told.differs} for told in entries],
            }
            for position, rule_changes, entries, finished in hands
        ]
    }


def say_heading(hand: PlayedHand) -> str:
    playing = "" if hand.finished else " (not finished)"
    return f"{say_hand(hand.position)}: {hand.position.dealer} deals{playing}"


def say_rule_changes(hand: PlayedHand) -> str:
    return f"The rules changed here: {say_settings(hand.rule_changes)}" if hand.rule_changes else ""


def say_payments(entry: Entry, symbol: str) -> list[str]:
    paid = {name: amount for name, amount in entry.amounts.items() if amount}
    return [f"{name} {show_amount(amount, symbol, signed=True)}" for name, amount in paid.items()]


def replay_page(hands: Sequence[PlayedHand]) -> Page:
    page: Page = []
    for hand in hands:
        page += [GAP, Text(say_heading(hand), "strong"), rules_line(table_of(hand.position))]
        page += [Text(say_rule_changes(hand), "note")] * bool(hand.rule_changes)
        for told in hand.entries:
            page += _entry_page(told)
    return page[1:] or [Text("Nothing has been recorded yet.")]


def _entry_page(told: Replayed) -> Page:
    step, entry = told.step, told.step.entry
    line = f"{step.number}. {say_entry(step)}"
    if step.undone_by:
        return [Text(f"{line} ({say_undone(step)})", "faint", 2)]
    page: Page = [Text(line, indent=2)]
    if isinstance(entry, Won) and entry.hand is not None:
        tiles = scored_hand(told.result) if told.result else Groups([entry.hand])
        breakdown = patterns_table(entry.patterns, entry.tai, entry.raw_tai)
        page += [tiles._replace(indent=5), breakdown._replace(indent=5)]
    if payments := say_payments(entry, step.before.rules.symbol):
        page.append(Groups(payments, 5))
    return [*page, Text(told.differs, "note", 5)] if told.differs else page
