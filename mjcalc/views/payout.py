"""A price, and the table's whole price chart."""

from collections.abc import Iterator

from mjcalc.common.money import show_amount
from mjcalc.payments.bill import WONDERS
from mjcalc.payments.chart import chart
from mjcalc.payments.payout import FALSE_WIN, say_what
from mjcalc.results.score import Payout, PriceChart
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import pattern_name
from mjcalc.tiles.seating import Seating
from mjcalc.views.common import bill_page, money_cells, note_lines, rules_line, say_way
from mjcalc.views.page import GAP, Grid, Page, Text, heads, paragraphs


def payout_page(payout: Payout) -> Page:
    total, rules = show_amount(payout.total, payout.rules.symbol), rules_line(payout.rules)
    if payout.reason:
        return [Text("No win", "bad"), rules, GAP, Text(payout.why), *note_lines(payout.notes)]
    if payout.tai is None:
        verb = "costs" if payout.what == FALSE_WIN else "collects"
        headline = (
            f"{'An' if payout.what[0] == 'a' else 'A'} {say_what(payout.what)} {verb} {total}"
        )
    else:
        name = "Thirteen Wonders, " if payout.what == WONDERS else ""
        headline = f"{name}{payout.tai} tai {say_way(payout.said, payout.table)} collects {total}"
    return [
        Text(headline, "strong"),
        rules,
        *bill_page(payout.bill, payout.table),
        *note_lines(payout.notes),
    ]


def chart_grid(rules: HouseRules, seating: Seating) -> Grid:
    """Where the shooter pays for all, nobody ever pays a half price."""
    columns = {"Half": "half", "Full": "full", "Discard": "discard", "Zi Mo": "zimo"}
    if rules.shooter_pays:
        columns = {"Shooter": "shooter", "Zi Mo each": "zimo_each", "in all": "zimo"}
    rows = chart(rules, seating)
    amounts = [[getattr(row, name) for name in columns.values()] for row in rows]
    every = [amount for line in amounts for amount in line]
    body = []
    for row, line in zip(rows, amounts, strict=True):
        cells = money_cells(line, rules.symbol, signed=False, like=every)
        priced = (
            cell if amount else Text("no win") for cell, amount in zip(cells, line, strict=True)
        )
        body.append([Text("Limit" if row.tai > rules.max_tai else str(row.tai)), *priced])
    return Grid([heads("Tai", *columns), *body], ">" * len(body[0]))


def _own_prices(rules: HouseRules) -> Iterator[str]:
    for name, prices in rules.prices:
        half, full = (show_amount(amount, rules.symbol) for amount in prices)
        yield f"With {pattern_name(name)}, the half and full price are at least {half} and {full}."
    for name, amount in rules.extra_pay:
        yield f"A claim of {name} adds {show_amount(amount, rules.symbol)} to each player's share."


def chart_page(prices: PriceChart) -> Page:
    rules, seating = prices.rules, prices.table.seating
    discard = (
        "On a discard the shooter pays alone."
        if rules.shooter_pays
        else "Discard and Zi Mo are what the winner collects. "
        "On a discard the shooter pays the full price and the others the half."
    )
    bonus = f", plus {show_amount(rules.zi_mo_bonus, rules.symbol)}" if rules.zi_mo_bonus else ""
    cells = money_cells(prices.each_player.values(), rules.symbol, signed=False)
    return [
        Text("Prices", "strong"),
        rules_line(rules),
        GAP,
        chart_grid(rules, seating),
        GAP,
        Text(f"{discard} On Zi Mo {seating.all_others} pay the full price{bonus}."),
        *map(Text, _own_prices(rules)),
        GAP,
        Text("With each player, at once", "strong"),
        Grid(
            [[say_what(w).capitalize(), c] for w, c in zip(prices.each_player, cells, strict=True)],
            "<>",
        ),
        *paragraphs(prices.notes, "note"),
    ]
