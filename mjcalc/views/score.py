"""The terminal page for a scored hand."""

from collections.abc import Sequence

from mjcalc.common.language import N_, tr, tr_plural
from mjcalc.common.money import show_amount
from mjcalc.payments.scored import ScoredHand, ScoredPattern
from mjcalc.results.score import OtherTable, Score
from mjcalc.settings.keys import describe_settings
from mjcalc.tiles.tile import say_each
from mjcalc.views.common import bill_page, hand_groups, note_lines, rules_line, say_way
from mjcalc.views.page import GAP, Grid, Groups, Page, Text


def score_page(score: Score) -> Page:
    return [
        Text(_headline(score), "good" if score.win else "bad"),
        rules_line(score.rules),
        GAP,
        scored_hand(score.scored),
        *fei_line(score.scored),
        GAP,
        breakdown(score.scored),
        *(bill_page(score.bill, score.table) if score.win else [GAP, Text(score.why)]),
        *note_lines(score.notes),
        *explanation_of(score),
    ]


def explanation_of(score: Score) -> Page:
    """Return the near misses and the results at other tables, if they were asked for."""
    if not (more := score.explanation):
        return []
    results = [(table, _outcome(table)) for table in more.outcomes]
    results += [(table, table.score.bill.why) for table in more.payers]
    changes = [
        Text(
            tr(
                "{setting}. {result}",
                setting=describe_settings({table.key: table.value}, score.rules),
                result=result,
            ),
            indent=2,
        )
        for table, result in results
    ]
    return [
        GAP,
        Text(tr("Near misses"), "strong"),
        *([Text(miss.why, indent=2) for miss in more.misses] or [Text(tr("None."), indent=2)]),
        GAP,
        Text(tr("At other tables"), "strong"),
        *(changes or [Text(tr("No single house rule would change this."), indent=2)]),
    ]


def _headline(score: Score) -> str:
    win, table = score.scored.known, score.table
    if win.seat:
        message = N_("{player} wins {how}") if score.win else N_("No win for {player} {how}")
    else:
        message = N_("A win {how}") if score.win else N_("No win {how}")
    headline = tr(message, player=win.seat and table.who(win.seat), how=say_way(win, table))
    if win.round:
        return tr("{headline}, {round} round", headline=headline, round=win.round.label)
    return headline


def scored_hand(result: ScoredHand) -> Groups:
    return hand_groups(result.typed, result.groups)


def fei_line(result: ScoredHand) -> Page:
    """Return a line on which tiles the fei stand for, if there are any."""
    if not result.fei:
        return []
    sentence = tr_plural(
        "The fei (X) stands for {tiles}.",
        "The fei (X) stand for {tiles}.",
        len(result.fei),
        tiles=say_each(result.fei),
    )
    return [Text(sentence)]


def breakdown(result: ScoredHand) -> Grid:
    """Return a grid of the hand's patterns and their total tai."""
    return patterns_grid(
        result.patterns,
        result.tai,
        result.raw_tai,
        is_limit=result.verdict.tally.is_limit,
        at_least=result.at_least,
    )


def patterns_grid(
    patterns: Sequence[ScoredPattern],
    tai: int,
    raw_tai: int,
    *,
    is_limit: bool = False,
    at_least: bool = False,
) -> Grid:
    rows: list[list[Text | str]] = [
        [Text(pattern.name, chinese=pattern.chinese), str(pattern.tai), Text(pattern.why, "faint")]
        for pattern in patterns
    ]
    if (rest := raw_tai - sum(pattern.tai for pattern in patterns)) > 0:
        why = Text(tr("the rest of the total given"), "faint")
        rows.append([tr("Not named"), str(rest), why])
    if raw_tai > tai:
        remark = N_("capped from at least {tai}") if at_least else N_("capped from {tai}")
    else:
        remark = N_("the limit") if is_limit else N_("at least") if at_least else ""
    total = [Text(cell, "strong") for cell in (tr("Total"), tr("{tai} tai", tai=tai))]
    rows.append([*total, Text(tr(remark, tai=raw_tai), "faint")])
    return Grid(rows, "<<~")


def _outcome(table: OtherTable) -> str:
    result = table.score
    if not result.win:
        return tr("It has {tai} tai, and does not win.", tai=result.tai)
    return tr(
        "It wins {total} with {tai} tai.",
        total=show_amount(result.total, result.rules.symbol),
        tai=result.tai,
    )
