"""The terminal pages about house rules: the summary, comparisons, presets and questions."""

from mjcalc.common.errors import call
from mjcalc.common.language import tr
from mjcalc.common.money import show_amount
from mjcalc.common.text import comma_list, join_sentences, say_list
from mjcalc.payments.bill import INSTANT_PAYMENTS
from mjcalc.payments.chart import side_prices, worst_losses
from mjcalc.payments.payout import say_payout_name
from mjcalc.results.rules import Presets, Rules, RulesCheck, RulesDiff
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.settings.keys import CHART_KEYS, changed, describe_title, describe_value
from mjcalc.settings.questionnaire import COMMON, BoardQuestion, aloud, is_moot
from mjcalc.tiles.seating import FULL_TABLE, Seating
from mjcalc.views.common import note_lines, rules_line, say_source
from mjcalc.views.page import GAP, Grid, Page, SuggestedCall, Text, heads
from mjcalc.views.payout import chart_grid


def rules_card_page(rules: Rules, seating: Seating = FULL_TABLE) -> Page:
    """Return a summary of the rules to read aloud before play, with the price chart."""
    changes = changed(rules)
    in_chart = (*CHART_KEYS, "currency")
    keys = [key for key in dict.fromkeys((*COMMON, *changes)) if key not in in_chart]
    most, with_bao, false_win = (
        show_amount(amount, rules.symbol) for amount in worst_losses(rules, seating)
    )
    worst = tr("The most that a won hand can cost one player is {most}.", most=most)
    if with_bao != most:
        worst = tr(
            "The most that a won hand can cost one player is {most}, or {with_bao} with bao.",
            most=most,
            with_bao=with_bao,
        )
    prices = side_prices(rules)
    each = [
        f"{say_payout_name(payment)} {show_amount(prices[payment], rules.symbol)}"
        for payment in INSTANT_PAYMENTS
        if payment in prices
    ]
    source = say_source(rules)
    source = tr("usual") if source == "usual" else source
    title = tr("House rules: {source}", source=source) if source else tr("House rules")
    if changes:
        title = tr("{title} (* differs from the usual)", title=title)
    return [
        Text(title, "strong"),
        Grid([_card_row(key, rules) for key in keys], "<<<~", indent=0),
        chart_grid(rules, seating),
        Text(tr("Each pays: {each}.", each=comma_list(each))),
        Text(tr("A false win costs {false_win} in all.", false_win=false_win)),
        Text(worst, "strong"),
        *note_lines(rules.notes),
    ]


def _card_row(key: str, rules: HouseRules) -> list[Text | str]:
    title, value, usual = describe_title(key), aloud(key, rules), aloud(key, USUAL)
    if key == "rob_concealed_kong" and is_moot(key, rules):
        value = tr("nobody: face down")
    if value == usual:
        return ["", title, value, ""]
    remark = Text(tr("usually {value}", value=usual), "faint")
    return [*(Text(cell, "note") for cell in ("*", title, value)), remark]


def check_page(checked: RulesCheck) -> Page:
    """Return the page that says that a set of rules has no mistakes."""
    rules = checked.rules
    return [
        Text(tr("{source} has no mistakes.", source=rules.source), "good"),
        rules_line(rules),
        *note_lines(rules.notes),
    ]


def diff_page(diff: RulesDiff) -> Page:
    """Return a table of the rules on which two sets differ."""
    if diff.same:
        return [Text(tr("{a} and {b} are the same rules.", a=diff.a.source, b=diff.b.source))]
    rows = [
        [f"{describe_title(key)} ({key})", describe_value(key, diff.a), describe_value(key, diff.b)]
        for key in diff.differences
    ]
    return [Grid([heads(tr("Rule"), diff.a.source, diff.b.source), *rows], "<<<", indent=0)]


def presets_page(presets: Presets) -> Page:
    rows: list[list[Text | str]] = [
        [Text(name, "strong"), about] for name, about in presets.about.items()
    ]
    return [
        Grid(rows, "<~", indent=0),
        GAP,
        Text(tr("See one in full:")),
        SuggestedCall(call("rules.show", rules="three-six")),
        Text(tr("You can also say your rules in words:")),
        SuggestedCall(call("rules.show", rules="20/40 shooter max 6")),
    ]


def question_page(question: BoardQuestion) -> Page:
    """Return one question of the rules questionnaire, with its options."""
    page: Page = [GAP, Text(f"{question.title} ({question.key})", "strong"), Text(question.meaning)]
    if not question.numbered:
        common = say_list((option.label for option in question.options), "or")
        how = tr("Answer with {answers}.", answers=question.or_typed or common)
        if question.or_typed and len(question.options) > 1:
            how = join_sentences(tr("Common answers are {answers}.", answers=common), how)
        return [*page, Text(how, "faint")]
    rows: list[list[Text | str]] = [
        [f"{at})", option.label, Text(option.about, "faint")]
        for at, option in enumerate(question.options, 1)
    ]
    choose = (
        tr("Choose one, or type {or_typed}.", or_typed=question.or_typed)
        if question.or_typed
        else tr("Choose one.")
    )
    return [*page, Grid(rows, "><~"), Text(choose, "faint")]
