"""A ruling: the verdict first, then the reason, then the house rule."""

from mjcalc.common.words import listed
from mjcalc.referee.rulings import Decision
from mjcalc.settings.keys import Settings, nested, say_setting, value_of
from mjcalc.storage.rules_source import InForce
from mjcalc.views.common import rules_json, rules_line
from mjcalc.views.page import GAP, Json, Page, Text


def ruling_json(ruling: Decision, turning: Settings, table: InForce) -> Json:
    return {
        "answer": ruling.answer,
        "verdict": ruling.verdict,
        "why": ruling.why,
        "rule": ruling.rule,
        "turned_by": nested(turning),
        **ruling.details,
        "rules": rules_json(table),
    }


def ruling_page(ruling: Decision, turning: Settings, table: InForce) -> Page:
    lines = []
    if ruling.rule:
        lines.append(f"House rule: {say_setting(ruling.rule, value_of(table.rules, ruling.rule))}.")
    if turning:
        settings = listed(say_setting(key, value) for key, value in turning.items())
        lines.append(f"With {settings} it would go the other way.")
    return [
        Text(ruling.verdict, "good" if ruling.answer else "bad"),
        Text(ruling.why),
        GAP,
        Text(" ".join(lines) or "No house rule changes this."),
        rules_line(table),
    ]
