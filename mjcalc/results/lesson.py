"""The course's contents, its pages, and the quiz."""

from collections.abc import Sequence
from typing import NamedTuple

from mjcalc.common.errors import Call, RulesError
from mjcalc.common.language import tr
from mjcalc.common.shell import command_line
from mjcalc.lessons.course import NEXT, Topic
from mjcalc.lessons.quiz import explain_answer, is_right
from mjcalc.lessons.topics import differences
from mjcalc.results.result import Json, Result, texts
from mjcalc.results.rules import Rules, rules_json
from mjcalc.results.score import Score
from mjcalc.scoring.win import say_how
from mjcalc.settings.keys import nested


class Example(NamedTuple):
    """A question, and the answer or refusal that it really gets at this table."""

    call: Call
    result: Result | RulesError
    before: tuple[Call, ...] = ()  # What is played first, where it takes a match.


def _topic_json(topic: Topic) -> Json:
    return {
        "id": topic.id,
        "kind": topic.kind,
        "name": topic.title,
        "chinese": topic.chinese or None,
    }


class Contents(Result):
    """Every page: `topics` has the lessons, patterns, rules and words."""

    _shown = ("ids",)

    def __init__(self, topics: Sequence[Topic], rules: Rules) -> None:
        self.topics, self.ids, self.rules = topics, [topic.id for topic in topics], rules

    def _json(self) -> Json:
        return {
            "topics": list(map(_topic_json, self.topics)),
            "notes": texts(self.rules.notes),
            "rules": rules_json(self.rules),
        }


class Lesson(Result):
    """One page of `learn`. `differences` has this table's unusual rules on the subject, and `also`
    has other pages with the same name."""

    _shown = ("id", "name")

    def __init__(self, topic: Topic, examples: Sequence[Example], rules: Rules) -> None:
        self.topic, self.examples, self.rules = topic, examples, rules
        self.id, self.name, self.chinese = topic.id, topic.title, topic.chinese
        self.text = topic.paragraphs + topic.typing
        self.differences, self.next = differences(topic, rules), NEXT.get(topic.id)
        self.also: list[Lesson] = []

    def _page_json(self) -> Json:
        return {
            **_topic_json(self.topic),
            "text": list(self.text),
            "examples": [
                {
                    "before": list(map(command_line, before)),
                    "command": command_line(asked),
                    "result": result.as_json(),
                }
                for asked, result, before in self.examples
            ],
            "differences": nested(self.differences),
        }

    def _json(self) -> Json:
        also = [page._page_json() for page in self.also]
        return {
            **self._page_json(),
            "also": also,
            "notes": texts(self.rules.notes),
            "rules": rules_json(self.rules),
        }


class QuizResult(NamedTuple):
    """Whether a guess was right, the hand's score, and what a player may have missed."""

    right: bool
    score: Score
    reasons: list[str]


class Question(Result):
    """A complete hand whose tai is to be counted."""

    _shown = ("hand", "situation")

    def __init__(self, score: Score) -> None:
        win = score.scored.known
        assert win.seat and win.round
        how = say_how(win.shooter and win.shooter.player, zimo=win.zimo)
        self._score, self.held, self.hand = score, score.scored.typed, score.hand
        self.situation = tr(
            "{player} completes this {how}, {round} round",
            player=win.seat.player,
            how=how,
            round=win.round.label,
        )

    def mark(self, guess: int | str) -> QuizResult:
        """Return the marked guess. Raises `UsageError` unless it is a number of tai or
        `"limit"`."""
        dealt = self._score.scored
        return QuizResult(is_right(guess, dealt), self._score, explain_answer(dealt))

    def _json(self) -> Json:
        return {"hand": self.hand, "situation": self.situation}
