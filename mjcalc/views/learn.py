"""The course's contents, its pages, and the quiz's questions."""

from collections.abc import Sequence
from typing import NamedTuple

from mjcalc.lessons.course import Topic
from mjcalc.payments.scored import Scored
from mjcalc.rules.house import USUAL
from mjcalc.rules.values import say_value
from mjcalc.settings.keys import Settings, nested, say_setting, value_of
from mjcalc.storage.rules_source import InForce
from mjcalc.views.common import hand_groups, rules_json, say_how
from mjcalc.views.page import GAP, Command, Grid, Groups, Json, Page, Text


class Example(NamedTuple):
    """A command, and what it really gave."""

    command: str
    data: Json
    page: Page


def _named(page: Topic) -> Json:
    return {"id": page.id, "kind": page.kind, "name": page.title, "chinese": page.chinese or None}


def contents_json(pages: Sequence[Topic], table: InForce) -> Json:
    return {"topics": [_named(page) for page in pages], "rules": rules_json(table)}


def contents_page(pages: Sequence[Topic]) -> Page:
    def ids(kind: str) -> Groups:
        return Groups([page.id for page in pages if page.kind == kind])

    course = [[page.id, page.title] for page in pages if page.kind == "lesson"]
    return [
        Text("Singapore mahjong in six short lessons", "strong"),
        Grid(course, "<~"),
        GAP,
        Text("Patterns", "strong"),
        ids("pattern"),
        GAP,
        Text("House rules", "strong"),
        ids("rule"),
        GAP,
        Text("Start with 'mjcalc learn tiles'. English and Chinese names find a page too."),
        Text("Test yourself with 'mjcalc learn --quiz'."),
    ]


def lesson_json(lesson: Topic, examples: Sequence[Example], differences: Settings) -> Json:
    return {
        **_named(lesson),
        "text": lesson.paragraphs,
        "examples": [{"command": example.command, "result": example.data} for example in examples],
        "differences": nested(differences),
    }


def lesson_page(
    lesson: Topic, examples: Sequence[Example], differences: Settings, following: str | None
) -> Page:
    page: Page = [Text(lesson.title, "strong", chinese=lesson.chinese)]
    for paragraph in lesson.paragraphs:
        page += [GAP, Text(paragraph)]
    differs = ", ".join(
        f"{say_setting(key, value)} (usually {say_value(value_of(USUAL, key)) or 'none'})"
        for key, value in differences.items()
    )
    here = f"This table differs: {differs}." if differs else "This table plays it the usual way."
    page += [GAP, Text(here, "note" if differs else "")]
    for example in examples:
        page += [GAP, Text("Example", "strong"), Command(example.command), GAP]
        page += [block._replace(indent=block.indent + 2) for block in example.page]
    return [*page, GAP, Text(f"Next: mjcalc learn {following}", "faint")] if following else page


def question_page(number: int, count: int, result: Scored) -> Page:
    win = result.known
    assert win.seat and win.round
    situation = f"{win.seat.label} completes this {say_how(win)}, {win.round.label} round"
    return [
        GAP,
        Text(f"Hand {number} of {count}: {situation}", "strong"),
        hand_groups(result.typed),
    ]
