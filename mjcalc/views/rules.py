"""House rules: the card to read aloud, a comparison, the presets, and the board's questions."""

from mjcalc.common.money import show_amount, write_amount
from mjcalc.common.words import listed
from mjcalc.payments.bill import INSTANT_PAYMENTS
from mjcalc.payments.payout import exposure, side_prices
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.rules.values import Value, say_value
from mjcalc.settings.board import CHART, COMMON, Question, is_moot
from mjcalc.settings.keys import (
    CHART_KEYS,
    KEYS,
    changed,
    nested,
    plain_value,
    settings_of,
    value_of,
)
from mjcalc.settings.presets import PRESETS
from mjcalc.storage.rules_source import InForce
from mjcalc.views.common import rules_json, say_source
from mjcalc.views.page import GAP, Grid, Json, Page, Text, heads
from mjcalc.views.payout import chart_json, chart_table, say_what


def spoken(key: str, value: Value) -> str:
    """A value as it is read aloud."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if key.endswith("_tai") or key.startswith("tai."):
        return f"{value} tai" if isinstance(value, int) else str(value)
    return (
        say_value(value).replace("_", " ") if KEYS[key].type.choices else say_value(value) or "none"
    )


def card_json(table: InForce) -> Json:
    most = exposure(table.rules)
    return {
        "rules": nested(settings_of(table.rules)),
        **rules_json(table),
        **chart_json(table.rules),
        "most": {name: write_amount(amount) for name, amount in most._asdict().items()},
    }


def card_page(table: InForce) -> Page:
    rules, changes = table.rules, changed(table.rules)
    hidden = (*CHART_KEYS, "currency")  # The chart below shows these.
    rows = [_card_row(key, rules) for key in KEYS if key in COMMON or key in changes]
    most, with_bao, false_win = (show_amount(amount, rules.symbol) for amount in exposure(rules))
    bao = f", or {with_bao} with bao" if with_bao != most else ""
    prices = side_prices(rules)
    each = [f"{say_what(w)} {show_amount(prices[w], rules.symbol)}" for w in INSTANT_PAYMENTS]
    title = f"House rules: {say_source(table)}".rstrip(": ")
    return [
        Text(title + (" (* differs from the usual)" if changes else ""), "strong"),
        Grid([row for key, row in rows if key not in hidden], "<<<~", indent=0),
        chart_table(rules),
        Text(f"Each pays: {', '.join(each)}."),
        Text(f"A false win costs {false_win} in all."),
        Text(f"The most that a won hand can cost one player is {most}{bao}.", "strong"),
    ]


def _card_row(key: str, rules: HouseRules) -> tuple[str, list[Text | str]]:
    here, usual = spoken(key, value_of(rules, key)), spoken(key, value_of(USUAL, key))
    if key == "stake" and rules.half_prices:
        here = "the chart below"
    if is_moot(key, rules):
        here = "nobody: face down"
    if here == usual:
        return key, ["", KEYS[key].title, here, ""]
    remark = Text(f"usually {usual}", "faint")
    return key, [*(Text(cell, "note") for cell in ("*", KEYS[key].title, here)), remark]


def diff_json(first: InForce, second: InForce) -> Json:
    differences = [
        {"key": key, "a": plain_value(value_of(first.rules, key)), "b": plain_value(value)}
        for key, value in changed(second.rules, first.rules).items()
    ]
    return {
        "a": first.source,
        "b": second.source,
        "same": not differences,
        "differences": differences,
    }


def diff_page(first: InForce, second: InForce) -> Page:
    rows = [
        [key, *(say_value(value_of(table.rules, key)) or "none" for table in (first, second))]
        for key in changed(second.rules, first.rules)
    ]
    if not rows:
        return [Text(f"{first.source} and {second.source} are the same rules.")]
    return [Grid([heads("Rule", first.source, second.source), *rows], "<<<", indent=0)]


def presets_json() -> Json:
    return {
        "presets": [
            {"name": name, "about": about, "changed": nested(changed(rules))}
            for name, (about, rules) in PRESETS.items()
        ]
    }


def presets_page() -> Page:
    rows: list[list[Text | str]] = [[Text(name, "strong"), p.about] for name, p in PRESETS.items()]
    return [Grid(rows, "<~", indent=0), GAP, Text("Use one with --rules NAME.")]


def question_page(asked: Question) -> Page:
    rule = KEYS[asked.key]
    if isinstance(asked.now, bool):
        choices = "yes or no"
    elif asked.choices:
        choices = ", ".join(f"{at}) {word}" for at, word in enumerate(asked.choices, 1))
    elif asked.key == "stake":
        choices = listed(["points", "10c/20c", "$1/$2", *[CHART] * asked.offers_chart], "or")
    else:
        choices = rule.type.takes
    return [
        GAP,
        Text(f"{rule.title} ({asked.key})", "strong"),
        Text(rule.meaning),
        Text(f"Answer with {choices}.", "faint"),
    ]
