"""A match as one HTML page that needs no network and no script."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from importlib.resources import files

from mjcalc.common.money import POINTS
from mjcalc.common.words import counted
from mjcalc.match.entries import Amounts, Won
from mjcalc.match.replay import PlayedHand, Replayed, winnings_by_hand
from mjcalc.payments.scored import Scored
from mjcalc.results.entry import Record
from mjcalc.results.review import Replay, Settlement
from mjcalc.results.rules import Rules
from mjcalc.views.common import grouped, money_cells, rules_line
from mjcalc.views.match.chart import line_chart, swatch
from mjcalc.views.match.faces import definitions, drawn
from mjcalc.views.match.markup import Markup, tag
from mjcalc.views.match.replay import say_heading, say_payments, say_rule_changes

START = """<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="generator" content="mjcalc">
"""
_META = """<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
"""


def document(title: str, body: Iterable[Markup]) -> str:
    style = files(__package__).joinpath("webpage.css").read_text("utf-8")
    head = f"{START}{_META}{tag('title', title)}\n<style>\n{style}</style></head>"
    return "\n".join([head, "<body>", tag("h1", title), *body, "</body></html>\n"])


def write_html(replay: Replay, settlement: Settlement) -> str:
    state = replay.state
    position, symbol = state.position, state.position.rules.symbol
    played = counted(position.hand - 1, "hand") + (", a full match" if position.complete else "")
    unit = " Amounts are in points." if position.unit == POINTS else ""
    carried = say_payments(state.told.carried, state.told.rules)
    body = [
        definitions(),
        tag("p", f"{played}.{unit}", class_="faint"),
        tag("h2", "Standings"),
        standings_table(state.winnings, symbol),
        tag("h2", "Settle up"),
        *([tag("p", f"With what was brought forward: {', '.join(carried)}.")] if carried else []),
        _transfers(settlement, symbol),
        *(tag("p", note, class_="note") for note in settlement.notes),
        tag("h2", "Over the evening"),
        line_chart(list(winnings_by_hand(state)), symbol, "hand"),
        tag("h2", "Hand by hand"),
        *(tag("section", *_hand(hand, replay)) for hand in replay.hands),
    ]
    return document(f"{position.rules.name or 'Mahjong'}, {state.sheet.started[:10]}", body)


def _money(amounts: list[Decimal], symbol: str, *, signed: bool) -> list[Markup]:
    cells = money_cells(amounts, symbol, signed=signed)
    return [tag("td", cell.text, class_=f"number {cell.style}") for cell in cells]


def standings_table(winnings: Amounts, symbol: str) -> Markup:
    ranked = sorted(enumerate(winnings.items()), key=lambda row: -row[1][1])
    cells = _money([amount for _, (_, amount) in ranked], symbol, signed=True)
    rows = (
        tag("tr", tag("td", swatch(player), tag("bdi", name)), cell)
        for (player, (name, _)), cell in zip(ranked, cells, strict=True)
    )
    return tag("table", *rows, class_="card")


def _transfers(settlement: Settlement, symbol: str) -> Markup:
    cells = _money([transfer.amount for transfer in settlement.transfers], symbol, signed=False)
    rows = [
        tag("tr", tag("td", tag("bdi", payer), " pays ", tag("bdi", payee)), cell)
        for (payer, payee, _), cell in zip(settlement.transfers, cells, strict=True)
    ]
    return tag("table", *rows, class_="card") if rows else tag("p", "Everyone is even.")


def _hand(hand: PlayedHand, replay: Replay) -> Iterator[Markup]:
    yield tag("h3", say_heading(hand))
    yield tag("p", rules_line(Rules.of(hand.position.rules)).text, class_="faint")
    if hand.rule_changes:
        yield tag("p", say_rule_changes(hand), class_="note")
    for told in hand.entries:
        yield tag("div", *_entry(told, replay.record(told)), class_="entry")


def _entry(told: Replayed, record: Record) -> Iterator[Markup]:
    entry, number = record.entry, tag("span", f"{record.number}. ", class_="faint")
    if record.undone:
        yield tag("p", number, tag("del", record.text), f" ({record.mark})", class_="faint")
        return
    if record.corrects:
        yield tag("p", number, record.text, class_="faint")
        return
    yield tag("p", number, record.text)
    if record.mark:
        yield tag("p", f"({record.mark})", class_="note")
    if isinstance(entry, Won) and entry.hand is not None:
        yield tag("div", *(_tiles(told.result) if told.result else [entry.hand]), class_="tiles")
        rows = (
            tag("tr", tag("td", f"{row.name} {row.chinese}"), tag("td", row.tai, class_="number"))
            for row in entry.patterns
        )
        yield tag("table", *rows, class_="patterns")
        if entry.raw_tai > entry.tai:
            yield tag("p", f"The cap holds {entry.raw_tai} tai to {entry.tai}.", class_="faint")
    if payments := say_payments(record.amounts, told.step.before.rules):
        yield tag("p", *(tag("bdi", payment) for payment in payments), class_="payments")
    if told.differs:
        yield tag("p", told.differs, class_="note")


def _tiles(result: Scored) -> Iterator[Markup]:
    hand = result.typed
    for tiles, winning in grouped(hand, result.verdict.facts.concealed_groups()):
        yield tag("span", drawn(tiles, winning=winning))
    for meld in hand.melds:
        label = tag("small", meld.kind if meld.is_claimed else "concealed")
        yield tag("span", drawn(meld.tiles), label)
    if hand.bonus:
        yield tag("span", drawn(hand.bonus))
