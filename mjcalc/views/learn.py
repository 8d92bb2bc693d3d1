"""Terminal pages for the contents, the lessons and the quiz."""

from collections.abc import Callable
from typing import Any

from mjcalc.common.errors import RulesError, call
from mjcalc.common.language import N_, tr
from mjcalc.lessons.course import ACCIDENTS, COURSE, OTHER_TABLES
from mjcalc.results.lesson import Contents, Lesson, Question, QuizResult
from mjcalc.results.match import Status
from mjcalc.results.result import Result
from mjcalc.results.ruling import Ruling
from mjcalc.results.score import Payout, Score
from mjcalc.results.waits import Waits
from mjcalc.rules.house import USUAL
from mjcalc.settings.keys import describe_settings, value_of
from mjcalc.views.common import hand_groups
from mjcalc.views.page import GAP, Grid, Page, SuggestedCall, Text, paragraphs
from mjcalc.views.payout import payout_page
from mjcalc.views.ruling import ruling_page
from mjcalc.views.score import breakdown, fei_line, score_page
from mjcalc.views.status import status_page
from mjcalc.views.waits import waits_page

_PAGE_FOR_RESULT: dict[type[Result | RulesError], Callable[[Any], Page]] = {
    Score: score_page,
    Payout: payout_page,
    Ruling: ruling_page,
    Waits: waits_page,
    Status: status_page,
    RulesError: lambda refusal: [
        Text(tr("This table does not allow that. {message}", message=refusal.message), "bad")
    ],
}
_SECTIONS = {"pattern": N_("Patterns"), "rule": N_("House rules"), "word": N_("Words")}


def contents_page(contents: Contents, *, everything: bool = False) -> Page:
    """Return the list of lessons. With `everything`, list each pattern, rule and word too."""
    page: Page = [
        Text(tr("Singapore mahjong in six short lessons"), "strong"),
        Grid([[topic.id, tr(topic.title)] for topic in COURSE], "<~"),
        GAP,
        Text(tr("At other tables"), "strong"),
        Grid([[topic.id, tr(topic.title)] for topic in OTHER_TABLES], "<~"),
        GAP,
        Text(tr("When something goes wrong"), "strong"),
        Grid([[ACCIDENTS.id, tr(ACCIDENTS.title)]], "<~"),
    ]
    for kind, heading in _SECTIONS.items() if everything else ():
        topics = (topic for topic in contents.topics if topic.kind == kind)
        rows = [[Text(topic.title, chinese=topic.chinese)] for topic in topics]
        page += [GAP, Text(tr(heading), "strong"), Grid(rows, "<")]
    page += [
        GAP,
        Text(tr("Start with the first lesson, and then test yourself:")),
        SuggestedCall(call("learn", COURSE[0].id)),
        SuggestedCall(call("learn", quiz=True)),
        GAP,
        Text(tr("Look up any pattern, house rule or word by its English, Chinese or pinyin name:")),
        SuggestedCall(call("learn", "half flush")),
    ]
    if not everything:
        page += [Text(tr("Or list them all:")), SuggestedCall(call("learn", all=True))]
    return page + paragraphs(contents.rules.notes, "note")


def lesson_page(lesson: Lesson) -> Page:
    """Return a lesson, followed by any other pages that have the same name."""
    page = _one_page(lesson)
    for namesake in lesson.also:
        page += [GAP, *_one_page(namesake)]
    return page if lesson.examples else [*page, *paragraphs(lesson.rules.notes, "note")]


def _one_page(lesson: Lesson) -> Page:
    page: Page = [Text(lesson.name, "strong", chinese=lesson.chinese)]
    for paragraph in lesson.text:
        page += [GAP, Text(paragraph)]
    if lesson.differences:
        here = describe_settings(lesson.differences, lesson.rules)
        usual = describe_settings({key: value_of(USUAL, key) for key in lesson.differences}, USUAL)
        page += [
            GAP,
            Text(tr("This table differs. {here}.", here=here), "note"),
            Text(tr("Usually: {usual}.", usual=usual)),
        ]
    elif lesson.topic.keys:
        page += [GAP, Text(tr("This table plays it the usual way."))]
    for asked, result, before in lesson.examples:
        page += [GAP, Text(tr("Example"), "strong"), *map(SuggestedCall, (*before, asked)), GAP]
        page += [
            block._replace(indent=block.indent + 2)
            for block in _PAGE_FOR_RESULT[type(result)](result)
        ]
    if lesson.next:
        page += [GAP, Text(tr("Next:"), "faint"), SuggestedCall(call("learn", lesson.next))]
    return page


def question_page(number: int, count: int, question: Question) -> Page:
    return [
        GAP,
        Text(
            tr(
                "Hand {number} of {count}: {situation}",
                number=number,
                count=count,
                situation=question.situation,
            ),
            "strong",
        ),
        hand_groups(question.held),
    ]


def quiz_result_page(mark: QuizResult) -> Page:
    """Return whether a quiz answer was right, with the hand's real tai."""
    verdict = Text(tr("Right."), "good") if mark.right else Text(tr("Not quite."), "bad")
    return [
        verdict,
        *fei_line(mark.score.scored),
        breakdown(mark.score.scored),
        *(Text(reason, indent=2) for reason in mark.reasons),
    ]
