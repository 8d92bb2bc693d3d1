"""What an explanation adds to a scored hand."""

from mjcalc.common.money import show_amount
from mjcalc.results.explanation import Explanation, OtherTable
from mjcalc.settings.keys import say_setting
from mjcalc.views.page import GAP, Grid, Page, Text


def explain_page(more: Explanation) -> Page:
    rows = [[say_setting(t.key, t.value), _outcome(t)] for t in more.outcomes]
    rows += [[say_setting(t.key, t.value), t.score.bill.why] for t in more.payers]
    return [
        GAP,
        Text("Near misses", "strong"),
        *([Text(miss.why, indent=2) for miss in more.misses] or [Text("None.", indent=2)]),
        GAP,
        Text("At other tables", "strong"),
        Grid(rows, "<~") if rows else Text("No one house rule would change this.", indent=2),
    ]


def _outcome(table: OtherTable) -> str:
    result = table.score
    if not result.win:
        return f"no win, with {result.tai} tai"
    return f"{result.tai} tai, {show_amount(result.total, result.rules.symbol)} in all"
