"""A price, and the table's whole price chart."""

from mjcalc.common.money import show_amount, write_amount
from mjcalc.payments.payout import FALSE_WIN, WONDERS, Priced, chart, side_prices
from mjcalc.referee.reasons import below_minimum, not_played
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.win import Win
from mjcalc.storage.rules_source import InForce
from mjcalc.views.common import (
    bill_json,
    bill_page,
    money_cells,
    rules_json,
    rules_line,
    say_how,
)
from mjcalc.views.page import GAP, Grid, Json, Page, Text, heads


def say_what(what: str) -> str:
    return what.replace("_", " ")


def _why(payout: Priced, rules: HouseRules) -> str:
    if payout.reason == "incomplete":
        return not_played(WONDERS)
    return below_minimum(payout.tai or 0, rules) if payout.reason else payout.bill.why


def payout_json(payout: Priced, table: InForce) -> Json:
    win = {"win": payout.win, "reason": payout.reason, "tai": payout.tai, "raw_tai": payout.raw_tai}
    return {
        **({} if payout.tai is None else win),
        "why": _why(payout, table.rules),
        **bill_json(payout.bill),
        "notes": payout.notes,
        "rules": rules_json(table),
    }


def payout_page(payout: Priced, win: Win, table: InForce) -> Page:
    total = show_amount(payout.total, table.rules.symbol)
    if payout.reason:
        return [Text("No win", "bad"), rules_line(table), GAP, Text(_why(payout, table.rules))]
    if payout.tai is None:
        verb = "costs" if payout.what == FALSE_WIN else "collects"
        headline = f"A {say_what(payout.what)} {verb} {total}"
    else:
        name = "Thirteen Wonders, " if payout.what == WONDERS else ""
        headline = f"{name}{payout.tai} tai {say_how(win)} collects {total}"
    return [
        Text(headline, "strong"),
        rules_line(table),
        *bill_page(payout.bill, table.rules.symbol),
        *(Text(note, "note") for note in payout.notes),
    ]


def chart_json(rules: HouseRules) -> Json:
    return {
        "chart": [
            {
                "tai": row.tai,
                "half": write_amount(row.price.half),
                "full": write_amount(row.price.full),
                "discard": write_amount(row.discard),
                "zimo": write_amount(row.zimo),
            }
            for row in chart(rules)
        ],
        "each_player": {what: write_amount(each) for what, each in side_prices(rules).items()},
    }


def chart_table(rules: HouseRules) -> Grid:
    rows = chart(rules)
    amounts = (amount for row in rows for amount in (*row.price, row.discard, row.zimo))
    cells = money_cells(amounts, rules.symbol, signed=False)
    body = [[Text(str(row.tai)), *cells[4 * at : 4 * at + 4]] for at, row in enumerate(rows)]
    return Grid([heads("Tai", "Half", "Full", "Discard", "Zi Mo"), *body], ">>>>>")


def chart_page(table: InForce) -> Page:
    rules = table.rules
    discard = (
        "the shooter pays it all"
        if rules.shooter_pays
        else "the shooter pays the full price and the others the half"
    )
    bonus = f", plus {show_amount(rules.zi_mo_bonus, rules.symbol)}" if rules.zi_mo_bonus else ""
    prices = side_prices(rules)
    cells = money_cells(prices.values(), rules.symbol, signed=False)
    return [
        Text("Prices", "strong"),
        rules_line(table),
        GAP,
        chart_table(rules),
        GAP,
        Text(
            f"Discard and Zi Mo are what the winner collects. On a discard {discard}. "
            f"On Zi Mo all three pay the full price{bonus}."
        ),
        GAP,
        Text("With each player, at once", "strong"),
        Grid([[say_what(w).capitalize(), c] for w, c in zip(prices, cells, strict=True)], "<>"),
    ]
