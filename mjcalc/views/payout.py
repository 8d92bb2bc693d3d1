"""The terminal pages for one payout and for the table's price chart."""

from collections.abc import Iterator

from mjcalc.common.language import N_, tr, tr_context
from mjcalc.common.money import show_amount
from mjcalc.common.text import capitalized, join_sentences
from mjcalc.payments.bill import WONDERS
from mjcalc.payments.chart import chart
from mjcalc.payments.payout import FALSE_WIN, say_payout_name
from mjcalc.results.score import Payout, PriceChart
from mjcalc.rules.house import HouseRules
from mjcalc.rules.prices import price
from mjcalc.scoring.patterns import pattern_name
from mjcalc.tiles.seating import Seating
from mjcalc.views.common import bill_page, money_cells, note_lines, rules_line, say_way
from mjcalc.views.page import GAP, Grid, Page, Text, heads, paragraphs


def payout_page(payout: Payout) -> Page:
    total, rules = show_amount(payout.total, payout.rules.symbol), rules_line(payout.rules)
    if payout.reason:
        why = [*named_breakdown(payout), GAP, Text(payout.why)]
        return [Text(tr("No win"), "bad"), rules, *why, *note_lines(payout.notes)]
    if payout.what == FALSE_WIN:
        headline = tr("A false win costs {total}", total=total)
    elif payout.what == "added_kong":
        headline = tr("An added kong collects {total}", total=total)
    elif payout.tai is None:
        headline = tr("A {what} collects {total}", what=say_payout_name(payout.what), total=total)
    else:
        message = N_("{tai} tai {how} collects {total}")
        if payout.what == WONDERS:
            message = N_("Thirteen Wonders, {tai} tai {how} collects {total}")
        headline = tr(message, tai=payout.tai, how=say_way(payout.said, payout.table), total=total)
    return [
        Text(headline, "strong"),
        rules,
        *named_breakdown(payout),
        *bill_page(payout.bill, payout.table),
        *note_lines(payout.notes),
    ]


def named_breakdown(payout: Payout) -> Page:
    """Return the patterns and their total, for a win that was given by its patterns."""
    if not payout.named:
        return []
    from mjcalc.views.score import patterns_grid  # Any other payout starts faster without it.

    found = payout.named.tally
    return [GAP, patterns_grid(payout.patterns, found.tai, found.raw_tai, is_limit=found.is_limit)]


def chart_grid(rules: HouseRules, seating: Seating) -> Grid:
    """Return the price chart. Where the shooter pays alone, it has no half price."""
    discard = tr_context("how a hand was won", "Discard")
    zimo_columns = {"zimo_each": tr("Zi Mo each"), "zimo": tr("in all")}
    columns = {"half": tr("Half"), "full": tr("Full"), "discard": discard, "zimo": tr("Zi Mo")}
    if rules.shooter_pays:
        columns = {"shooter": tr("Shooter"), **zimo_columns}
    elif not price(1, rules).half:
        columns = {"discard": discard, **zimo_columns}
    rows = chart(rules, seating)
    amounts = [[getattr(row, name) for name in columns] for row in rows]
    every = [amount for line in amounts for amount in line]
    # Translators: These stand among figures, so they need letters of a fixed width.
    limit, no_win = tr_context("price chart", "Limit"), tr_context("price chart", "no win")
    body = []
    for row, line in zip(rows, amounts, strict=True):
        cells = money_cells(line, rules.symbol, signed=False, like=every)
        priced = (
            cell if amount else Text(no_win) for cell, amount in zip(cells, line, strict=True)
        )
        body.append([Text(limit if row.tai > rules.max_tai else str(row.tai)), *priced])
    return Grid([heads(tr("Tai"), *columns.values()), *body], ">" * len(body[0]))


def _own_prices(rules: HouseRules) -> Iterator[str]:
    for name, prices in rules.prices:
        half, full = (show_amount(amount, rules.symbol) for amount in prices)
        yield tr(
            "With {name}, the half and full price are at least {half} and {full}.",
            name=pattern_name(name),
            half=half,
            full=full,
        )
    for name, amount in rules.extra_pay:
        yield tr(
            "A claim of {name} adds {amount} to each player's share.",
            name=name,
            amount=show_amount(amount, rules.symbol),
        )


def chart_page(prices: PriceChart) -> Page:
    rules, seating = prices.rules, prices.table.seating
    discard = (
        tr("On a discard the shooter pays alone.")
        if rules.shooter_pays or not price(1, rules).half
        else tr(
            "Discard and Zi Mo are what the winner collects. On a discard the shooter pays the "
            "full price and the others the half."
        )
    )
    zi_mo = tr("On Zi Mo everyone pays the full price.")
    if bonus := rules.zi_mo_bonus:
        zi_mo = tr(
            "On Zi Mo everyone pays the full price, plus {bonus}.",
            bonus=show_amount(bonus, rules.symbol),
        )
    cells = money_cells(prices.each_player.values(), rules.symbol, signed=False)
    return [
        Text(tr("Prices"), "strong"),
        rules_line(rules),
        GAP,
        chart_grid(rules, seating),
        GAP,
        Text(join_sentences(discard, zi_mo)),
        *map(Text, _own_prices(rules)),
        GAP,
        Text(tr("Paid at once, per player"), "strong"),
        Grid(
            [
                [capitalized(say_payout_name(w)), c]
                for w, c in zip(prices.each_player, cells, strict=True)
            ],
            "<>",
        ),
        *paragraphs(prices.notes, "note"),
    ]
