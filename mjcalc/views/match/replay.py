"""A match retold hand by hand."""

from mjcalc.match.entries import Amounts, Won
from mjcalc.match.replay import PlayedHand, Replayed
from mjcalc.results.entry import Record
from mjcalc.results.review import Replay
from mjcalc.results.rules import Rules
from mjcalc.rules.house import HouseRules
from mjcalc.rules.prices import price
from mjcalc.settings.keys import say_settings
from mjcalc.views.common import money_cells, rules_line
from mjcalc.views.match.status import say_hand
from mjcalc.views.page import GAP, Groups, Page, Text
from mjcalc.views.score import fei_line, patterns_grid, scored_hand


def say_heading(hand: PlayedHand) -> str:
    playing = "" if hand.finished else " (not finished)"
    return f"{say_hand(hand.position)}: {hand.position.dealer} deals{playing}"


def say_rule_changes(hand: PlayedHand) -> str:
    return f"The rules changed here: {say_settings(hand.rule_changes)}" if hand.rule_changes else ""


def say_payments(amounts: Amounts, rules: HouseRules) -> list[str]:
    names = [name for name in amounts if amounts[name]]
    cells = money_cells(
        (amounts[name] for name in names), rules.symbol, like=[price(1, rules).half]
    )
    return [f"{name} {cell.text}" for name, cell in zip(names, cells, strict=True)]


def replay_page(replay: Replay) -> Page:
    page: Page = []
    opening = replay.state.told
    if opening.carried:
        page += [
            GAP,
            Text("Brought forward", "strong"),
            Groups(say_payments(opening.carried, opening.rules)),
        ]
    for hand in replay.hands:
        page += [GAP, Text(say_heading(hand), "strong"), rules_line(Rules.of(hand.position.rules))]
        if hand.rule_changes:
            page.append(Text(say_rule_changes(hand), "note"))
        for told in hand.entries:
            page += _entry_page(told, replay.record(told))
    return page[1:] or [Text("Nothing has been recorded yet.")]


def _entry_page(told: Replayed, record: Record) -> Page:
    entry, line = record.entry, f"{record.number}. {record.text}"
    if record.undone or record.corrects:
        return [Text(f"{line} ({record.mark})" if record.mark else line, "faint", 2)]
    page: Page = [Text(line, indent=2)]
    if isinstance(entry, Won) and entry.hand is not None:
        tiles = scored_hand(told.result) if told.result else Groups([entry.hand])
        breakdown = patterns_grid(entry.patterns, entry.tai, entry.raw_tai)
        fei = fei_line(told.result) if told.result else []
        page += [block._replace(indent=5) for block in (tiles, *fei, breakdown)]
    if payments := say_payments(record.amounts, told.step.before.rules):
        page.append(Groups(payments, 5))
    remarks = [record.mark and f"({record.mark})", told.differs]
    return [*page, *(Text(remark, "note", 5) for remark in remarks if remark)]
