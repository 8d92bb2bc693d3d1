"""A scored hand."""

from collections.abc import Sequence

from mjcalc.payments.scored import Earned, Scored
from mjcalc.referee.reasons import notes, why_no_win
from mjcalc.storage.rules_source import InForce
from mjcalc.views.common import (
    bill_json,
    bill_page,
    hand_groups,
    rules_json,
    rules_line,
    say_how,
)
from mjcalc.views.page import GAP, Grid, Groups, Json, Page, Text


def patterns_json(patterns: Sequence[Earned]) -> list[Json]:
    return [
        {"id": row.id, "name": row.name, "chinese": row.chinese, "tai": row.tai, "why": row.why}
        for row in patterns
    ]


def score_json(result: Scored, table: InForce) -> Json:
    bill = result.bill
    return {
        "win": result.win,
        "reason": result.reason,
        "why": why_no_win(result) or bill.why,
        "hand": result.hand,
        "zimo": result.known.zimo,
        "tai": result.tai,
        "raw_tai": result.raw_tai,
        "at_least": result.at_least,
        "patterns": patterns_json(result.patterns),
        **bill_json(bill),
        "notes": notes(result),
        "rules": rules_json(table),
    }


def score_page(result: Scored, table: InForce) -> Page:
    why = why_no_win(result)
    return [
        Text(headline(result), "good" if result.win else "bad"),
        rules_line(table),
        GAP,
        scored_hand(result),
        GAP,
        breakdown(result),
        *([GAP, Text(why)] if why else bill_page(result.bill, table.rules.symbol)),
        *(Text(note, "note") for note in notes(result)),
    ]


def headline(result: Scored) -> str:
    win = result.known
    if result.win:
        who = f"{win.seat.label} wins" if win.seat else "A win"
    else:
        who = f"No win for {win.seat.label}" if win.seat else "No win"
    return f"{who} {say_how(win)}" + (f", {win.round.label} round" if win.round else "")


def scored_hand(result: Scored) -> Groups:
    return hand_groups(result.typed, result.verdict.facts.concealed_groups())


def breakdown(result: Scored) -> Grid:
    return patterns_table(
        result.patterns,
        result.tai,
        result.raw_tai,
        is_limit=result.verdict.tally.is_limit,
        at_least=result.at_least,
    )


def patterns_table(
    patterns: Sequence[Earned],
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
    if raw_tai > tai:
        remark = f"capped from {'at least ' * at_least}{raw_tai}"
    else:
        remark = "the limit" if is_limit else "at least" if at_least else ""
    rows.append([Text("Total", "strong"), Text(f"{tai} tai", "strong"), Text(remark, "faint")])
    return Grid(rows, "<<~")
