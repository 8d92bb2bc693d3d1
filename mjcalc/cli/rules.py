"""`mjcalc rules`."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.output import Reply, show
from mjcalc.cli.prompts import ask, confirm, on_terminal, refuse
from mjcalc.common.errors import FaultyRulesError, FileError, UsageError
from mjcalc.rules.house import HouseRules
from mjcalc.settings import board
from mjcalc.settings.changes import apply, read_set
from mjcalc.storage.files import name_of, path_of, write_file
from mjcalc.storage.rules_source import DEFAULT_FILE, VARIABLE, InForce, in_force, load, with_sets
from mjcalc.storage.rules_writer import write_rules
from mjcalc.views import rules as view
from mjcalc.views.common import rules_json, rules_line
from mjcalc.views.page import GAP, Text

app = o.new_app(
    name="rules", help="Agree on, show and check house rules.", epilog=o.example("rules show")
)

_Source = Annotated[str, typer.Argument(metavar="FILE|PRESET")]


@app.command(epilog=o.example("rules new friday.toml --rules shooter --set max_tai=6"))
def new(
    file: Annotated[str, typer.Argument(metavar="[FILE]", help="Where to write.")] = DEFAULT_FILE,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Write a rules file. On a terminal, ask the table first."""
    path = path_of(file)
    if os.path.lexists(path):
        from mjcalc.storage.match_file.store import check_not_a_match

        check_not_a_match(path)
        if not force:
            raise FileError(f"{name_of(path)} already exists. Name another file, or add --force.")
    # The file that is being replaced is no starting point: it may be why the table starts again.
    replacing = rules is None and path == Path(DEFAULT_FILE) and not os.environ.get(VARIABLE)
    agreed = (with_sets(load("usual"), sets) if replacing else in_force(rules, sets)).rules
    if on_terminal():
        agreed = _ask_the_table(agreed)
    write_file(path, write_rules(agreed).encode())
    table = InForce(agreed, name_of(path))
    use = "Commands run in this folder use it." if file == DEFAULT_FILE else "Use it with --rules."
    page = [*view.card_page(table), GAP, Text(f"Wrote {table.source}. {use}", "good")]
    return Reply(as_json, {"file": file, **view.card_json(table)}, page)


def _ask_the_table(rules: HouseRules) -> HouseRules:
    show([Text("Agree on the house rules. Enter keeps what is in brackets.")], sys.stderr)
    rules = _ask_about(board.COMMON, rules)
    show([GAP], sys.stderr)
    if confirm("Go through the rarer rules too?", default=False):
        rules = _ask_for_settings(_ask_about(board.RARER, rules))
    show([GAP], sys.stderr)
    return rules


def _ask_about(keys: Iterable[str], rules: HouseRules) -> HouseRules:
    for key in keys:
        if asked := board.question(key, rules):
            show(view.question_page(asked), sys.stderr)
            rules = _until_it_stands(asked, rules)
    return rules


def _until_it_stands(asked: board.Question, rules: HouseRules) -> HouseRules:
    while True:
        try:
            return board.answered(asked, ask(f"[{view.spoken(asked.key, asked.now)}]"), rules)
        except UsageError as error:
            refuse(error)


def _ask_for_settings(rules: HouseRules) -> HouseRules:
    about = "Change any pattern or instant payment, like tai.seven_pairs=4 or instant.bite=0."
    show([GAP, Text("Anything else", "strong"), Text(about)], sys.stderr)
    while text := ask("[done]"):
        try:
            rules = apply(rules, [read_set(text)])
        except FaultyRulesError as error:
            refuse(UsageError(error.message.removeprefix("--set: ")))
    return rules


@app.command("show", epilog=o.example("rules show --rules three-six"))
def show_card(rules: o.RulesSource = None, sets: o.Sets = None, as_json: o.AsJson = False) -> Reply:
    """Show the rules in force, as a card to read aloud."""
    table = in_force(rules, sets)
    return Reply(as_json, view.card_json(table), view.card_page(table))


@app.command(epilog=o.example("rules check examples/family.toml"))
def check(file: _Source = DEFAULT_FILE, sets: o.Sets = None, as_json: o.AsJson = False) -> Reply:
    """Report every fault in a rules file, with its line."""
    table = with_sets(load(file), sets)
    page = [Text(f"{table.source} has no faults.", "good"), rules_line(table)]
    return Reply(as_json, {"ok": True, "rules": rules_json(table)}, [*page])


@app.command(epilog=o.example("rules diff usual three-six-shooter"))
def diff(first: _Source, second: _Source, as_json: o.AsJson = False) -> Reply:
    """Show where two sets of rules differ."""
    tables = load(first), load(second)
    return Reply(as_json, view.diff_json(*tables), view.diff_page(*tables))


@app.command(epilog=o.example("rules presets"))
def presets(as_json: o.AsJson = False) -> Reply:
    """List the tables that need no file."""
    return Reply(as_json, view.presets_json(), view.presets_page())
