"""`mjcalc learn`."""

import shlex
from itertools import pairwise
from random import randrange
from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.output import Reply, show
from mjcalc.cli.prompts import ask, refuse
from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.lessons import topics
from mjcalc.lessons.course import COURSE, Topic
from mjcalc.lessons.quiz import deal
from mjcalc.referee.near_misses import near_misses
from mjcalc.referee.reasons import why_no_win
from mjcalc.rules.values import LIMIT, Whole
from mjcalc.storage.rules_source import InForce, in_force
from mjcalc.views import learn as view
from mjcalc.views.common import rules_json, rules_line
from mjcalc.views.page import GAP, Page, Text
from mjcalc.views.score import breakdown

app = o.new_app()

_NEXT = {lesson.id: after.id for lesson, after in pairwise(COURSE)}


@app.command(epilog=o.example("learn ping hu"))
def learn(
    ctx: typer.Context,
    topic: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TOPIC]", help="A lesson, pattern or rule, by id or by name."),
    ] = None,
    quiz: Annotated[bool, typer.Option("--quiz", help="Count the tai of dealt hands.")] = False,
    seed: Annotated[int | None, typer.Option(metavar="N", help="Deal the same quiz again.")] = None,
    count: Annotated[int, typer.Option(min=1, metavar="N", help="Hands in the quiz.")] = 5,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply | None:
    """Learn the game, look up a pattern or a rule, or take a quiz."""
    table = in_force(rules, sets)
    if quiz:
        if as_json or topic:
            raise UsageError("The quiz takes no topic, and has no --json.")
        _quiz(randrange(10_000) if seed is None else seed, count, table)
        return None
    if not topic:
        pages = topics.topics(table.rules)
        return Reply(as_json, view.contents_json(pages, table), view.contents_page(pages))

    table_options = ["--rules", rules] if rules else []
    table_options += [word for setting in sets or [] for word in ("--set", setting)]
    data, page = [], Page()
    for lesson in topics.find(" ".join(topic), table.rules):
        examples = _run_examples(ctx, lesson, table_options)
        differences = topics.differences(lesson, table.rules)
        data.append(view.lesson_json(lesson, examples, differences))
        page += [GAP, *view.lesson_page(lesson, examples, differences, _NEXT.get(lesson.id))]
    return Reply(as_json, {**data[0], "also": data[1:], "rules": rules_json(table)}, page[1:])


def _run_examples(ctx: typer.Context, lesson: Topic, options: list[str]) -> list[view.Example]:
    """Examples are run at this table by the real commands, so a page cannot show a wrong answer."""
    examples = []
    for example in lesson.examples:
        command, has_set, setting = example.partition(" --set ")
        args = [*command.split(), *options, *(["--set", setting] if has_set else [])]
        try:
            reply = ctx.find_root().command.main(args, "mjcalc", standalone_mode=False)
        except MjcalcError:  # This table's other rules leave no room for the example.
            continue
        examples.append(view.Example(shlex.join(["mjcalc", *args]), reply.data, reply.page))
    return examples


def _quiz(seed: int, count: int, table: InForce) -> None:
    show([Text(f"Quiz {seed}: how many tai, after the cap? Type q to stop."), rules_line(table)])
    right = asked = 0
    for number, result in zip(range(1, count + 1), deal(seed, table.rules), strict=False):
        show(view.question_page(number, count, result))
        guess = _guess(table.rules.max_tai)
        if guess is None:
            break
        asked, right = asked + 1, right + (guess == result.tai)
        verdict = Text("Right.", "good") if guess == result.tai else Text("Not quite.", "bad")
        no_win = why_no_win(result)
        reasons = [no_win] if no_win else [miss.why for miss in near_misses(result)]
        show([verdict, breakdown(result), *(Text(reason, indent=2) for reason in reasons)])
    show([GAP, Text(f"{right} of {asked} right. --seed {seed} deals these again.", "strong")])


def _guess(cap: int) -> int | None:
    while True:
        try:
            text = ask("Tai")
            if text.lower() in ("q", "quit"):
                return None
            guess = Whole(0, 100, or_limit=True).read(text.lower().removesuffix("tai"))
        except typer.Abort:
            return None
        except UsageError:
            refuse(UsageError("answer with a number, or q to stop."))
        else:
            return cap if guess == LIMIT else guess
