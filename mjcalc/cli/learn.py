"""`mjcalc learn`, which shows lessons and runs the quiz."""

import sys
from functools import partial
from random import randrange
from typing import Annotated

import typer

import mjcalc
from mjcalc import Question, QuizResult, Rules, UsageError
from mjcalc.cli import options as o
from mjcalc.cli.arguments import command_notes
from mjcalc.cli.command import AS_JSON, Reply, command
from mjcalc.cli.output import ask, reject_answer, show
from mjcalc.common.language import tr
from mjcalc.views.common import note_lines, rules_line
from mjcalc.views.learn import contents_page, lesson_page, question_page, quiz_result_page
from mjcalc.views.page import GAP, Text

_QUIZ_HANDS = 5
_MATCH = o.MATCH._replace(help="Use the rules and the number of players of the match in play.")


@command("learn ping hu", shares=(*o.RULES_OPTIONS, o.PLAYERS, _MATCH, o.MATCH_FILE))
def learn_command(
    ctx: typer.Context,
    topic: Annotated[
        list[str] | None, o.argument("[TOPIC]", "The name of a lesson, pattern, rule or word.")
    ] = None,
    everything: Annotated[bool, o.flag("--all", "List every topic.")] = False,
    quiz: Annotated[bool, o.flag("--quiz", "Practise counting tai.")] = False,
    seed: Annotated[int | None, o.option("N", "Deal the quiz that has this number.")] = None,
    count: Annotated[
        int | None, o.option("N", f"How many hands to deal. The default is {_QUIZ_HANDS}.", min=1)
    ] = None,
) -> Reply | None:
    """Learn the game, look up a pattern or a rule, or take a quiz."""
    rules, players = o.chosen_table(ctx).rules_and_players()
    notes = command_notes(ctx)
    if everything and (quiz or topic):
        notes.append(tr("--all is for the list of topics, and does nothing here."))
    if quiz:
        if AS_JSON.value(ctx) or topic:
            raise UsageError(tr("The quiz takes no topic, and has no --json."))
        show(note_lines([*notes, *rules.notes]), sys.stdout)
        _run_quiz(randrange(10_000) if seed is None else seed, count or _QUIZ_HANDS, rules, players)
        return None
    if seed is not None or count:
        notes.append(tr("--seed and --count are for --quiz, and do nothing here."))
    if topic:
        return Reply(mjcalc.learn(" ".join(topic), rules=rules, players=players), lesson_page)
    contents = mjcalc.learn(rules=rules, players=players)
    return Reply(contents, partial(contents_page, everything=everything))


def _run_quiz(seed: int, count: int, rules: Rules, players: int | None) -> None:
    questions = mjcalc.quiz(seed, count=count, rules=rules, players=players)
    heading = Text(tr("Quiz {seed}: how many tai, after the cap? Type q to stop.", seed=seed))
    show([heading, rules_line(rules)], sys.stdout)
    marks = []
    for number, question in enumerate(questions, 1):
        show(question_page(number, count, question), sys.stdout)
        if not (mark := _ask_and_mark(question)):
            break
        marks.append(mark.right)
        show(quiz_result_page(mark), sys.stdout)
    total = tr(
        "You got {right} of {count} right. --seed {seed} deals these hands again.",
        right=sum(marks),
        count=len(marks),
        seed=seed,
    )
    show([GAP, Text(total, "strong")], sys.stdout)


def _ask_and_mark(question: Question) -> QuizResult | None:
    """Return the mark for the player's answer, or None if the player stops."""
    while True:
        try:
            text = ask("Tai")
            return None if text.lower() in ("q", "quit") else question.mark(text)
        except typer.Abort:
            return None
        except UsageError:
            reject_answer(tr("Answer with a number, or q to stop."))
