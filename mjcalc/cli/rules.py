"""`mjcalc rules`, whose commands write, show, check and compare house rules."""

import sys
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

import mjcalc
from mjcalc import MjcalcError, Rules
from mjcalc.api.questionnaire import Questionnaire
from mjcalc.api.rules import check_writable, starting_rules
from mjcalc.cli import options as o
from mjcalc.cli.command import Reply, command, group
from mjcalc.cli.output import ask, confirm, reject_answer, show
from mjcalc.cli.terminal import on_terminal
from mjcalc.common.language import tr
from mjcalc.common.text import join_sentences
from mjcalc.settings.questionnaire import Part
from mjcalc.storage.rules_source import DEFAULT_RULES_FILE
from mjcalc.views import rules as view
from mjcalc.views.page import GAP, Text

rules_command = group(
    dict.fromkeys(("new", "show", "check", "diff", "presets"), __name__)
    | {"try": "mjcalc.cli.try_rules"},
    "rules show",
    name="rules",
    help="Agree on, show, check and try house rules.",
)

_Source = Annotated[str, o.argument("RULES", 'A file, a preset, or words like "3/6 shooter".')]


@command("rules new friday.toml --rules shooter --set max_tai=6", shares=o.RULES_OPTIONS)
def new_command(
    ctx: typer.Context,
    file: Annotated[str, o.argument("[FILE]", "The file to write.")] = DEFAULT_RULES_FILE,
    force: Annotated[bool, o.flag("--force", "Replace the file if it exists.")] = False,
) -> Reply:
    """Ask how your table plays, and write a rules file."""
    check_writable(file, force=force)
    rules = starting_rules(file, o.RULES.value(ctx), o.CHANGES.value(ctx))
    rules = ask_house_rules(rules) if on_terminal() else rules
    written = mjcalc.new_rules(file, rules=rules, force=force)
    done = tr("Wrote {file}.", file=written.rules.source)
    is_default = file == DEFAULT_RULES_FILE
    use = (
        tr("Commands that you run in this folder use it.")
        if is_default
        else tr("Use it with --rules.")
    )
    ending = [GAP, Text(join_sentences(done, use), "good")]
    return Reply(
        written, lambda _: [*view.rules_card_page(written.rules), *ending], change_made=done
    )


def ask_house_rules(rules: Rules, players: int = 4) -> Rules:
    """Ask about each house rule, starting from `rules`, and return what the table agrees on."""
    board = Questionnaire(rules, players)
    show(
        [Text(tr("Agree on the house rules. Press Enter to keep what is in brackets."))], sys.stderr
    )
    _ask_questions(board, "main")
    if confirm(tr("Go through the finer points, on kongs and claims?"), default=True):
        _ask_questions(board, "finer")
        if confirm(tr("Go through the rarer rules too?"), default=False):
            _ask_questions(board, "rarer")
            how = tr(
                "Change any pattern or instant payment, like tai.seven_pairs=4 or instant.bite=0."
            )
            show([Text(tr("Anything else"), "strong"), Text(how)], sys.stderr)
            while text := ask(tr("[done]")):
                _try_answer(board.change, text)
    show([GAP], sys.stderr)
    return board.rules


def _ask_questions(board: Questionnaire, part: Part) -> None:
    for question in board.questions(part):
        show(view.question_page(question), sys.stderr)
        while not _try_answer(partial(board.answer, question.key), ask(f"[{question.now}]")):
            pass
    show([GAP], sys.stderr)


def _try_answer(apply: Callable[[str], list[str] | None], text: str) -> bool:
    """Apply an answer, show its side effects or its error, and return whether it was accepted."""
    try:
        side_effects = apply(text)
    except MjcalcError as error:
        reject_answer(error.message)
        return False
    if side_effects:
        show([Text(sentence, "note") for sentence in side_effects], sys.stderr)
    return True


@command("rules show --rules three-six", shares=o.RULES_OPTIONS)
def show_command(ctx: typer.Context) -> Reply:
    """Show the house rules, as a card to read aloud."""
    return Reply(o.chosen_rules(ctx), view.rules_card_page)


@command("rules check examples/family.toml", shares=[o.CHANGES])
def check_command(ctx: typer.Context, file: _Source = DEFAULT_RULES_FILE) -> Reply:
    """Find every mistake in a rules file."""
    return Reply(mjcalc.check_rules(file, changes=o.CHANGES.value(ctx)), view.check_page)


@command("rules diff usual three-six-shooter")
def diff_command(first: _Source, second: _Source) -> Reply:
    """Show where two sets of rules differ."""
    return Reply(mjcalc.diff_rules(first, second), view.diff_page)


@command("rules presets")
def presets_command() -> Reply:
    """List the ready-made sets of rules."""
    return Reply(mjcalc.presets(), view.presets_page)
