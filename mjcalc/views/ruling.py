"""A ruling: the verdict first, then the reason, then the house rule."""

from mjcalc.common.language import tr
from mjcalc.results.ruling import Ruling
from mjcalc.settings.keys import describe_settings, value_of
from mjcalc.views.common import note_lines, rules_line
from mjcalc.views.page import GAP, Page, SuggestedCall, Text


def ruling_page(ruling: Ruling) -> Page:
    lines, rules = [], ruling.rules
    if ruling.rule:
        setting = describe_settings({ruling.rule: value_of(rules, ruling.rule)}, rules)
        lines += [Text(tr("The house rule that decides this:")), Text(setting, indent=2)]
    if ruling.turned_by:
        settings = describe_settings(ruling.turned_by, rules)
        lines += [Text(tr("It would go the other way with:")), Text(settings, indent=2)]
    if ruling.same_at_every_table:
        lines.append(Text(tr("No house rule changes this.")))
    offer: Page = []
    if step := ruling.next_step:
        offer = [GAP, Text(tr("{purpose}:", purpose=step.purpose)), *map(SuggestedCall, step.calls)]
    return [
        Text(ruling.verdict, "good" if ruling.answer else "bad"),
        Text(ruling.why),
        *note_lines(ruling.notes),
        GAP,
        *lines,
        rules_line(rules),
        *offer,
    ]
