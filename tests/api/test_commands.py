"""The command is a thin front end: whatever it can ask, a function can, and both answer alike."""

import json
import re

import pytest
import typer

from mjcalc.cli.app import app
from tests.api.questions import EVERY_CALL, QUESTIONS, keywords_of, named, timeless
from tests.command import ROOT, ask

OTHER_FRONT_ENDS = ("table", "serve", "app")
PARAMETERS = {"--in": "joining", "--from": "shooter", "--set": "changes", "--for": "claimed_for"}


def commands(group, path=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if hasattr(command, "list_commands"):
            yield from commands(command, (*path, name))
        elif name not in OTHER_FRONT_ENDS:
            yield " ".join((*path, name)), command


COMMANDS = dict(commands(typer.main.get_command(app)))


def functions_for(command):
    return {call.name for call in EVERY_CALL if f"{call.line} ".startswith(f"{command} ")}


@pytest.mark.parametrize("question", QUESTIONS, ids=lambda question: question.line)
def test_a_commands_json_is_its_functions(question, afresh):
    printed = ask(afresh(question).line)
    answer = afresh(question).ask()
    data = (answer[0] if question.name == "score_batch" else answer).as_json()
    assert timeless(data) == timeless(printed)
    assert json.loads(json.dumps(data)) == data


def test_every_command_is_compared_with_its_function():
    assert len(COMMANDS) >= 36
    lines = [f"{question.line} " for question in QUESTIONS]
    assert [name for name in COMMANDS if not any(s.startswith(f"{name} ") for s in lines)] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_a_keyword(command):
    keywords = {
        name for function in functions_for(command) for name in keywords_of(named(function))
    }
    # These choose the function, or the form of its answer.
    keywords |= {"json", "batch", "quiz", "full", "all"}
    keywords.add("lang")  # Given through `in_language`.
    if "rules" in keywords:
        keywords.add("changes")  # Given through `load_rules`.
    if "source" in keywords:
        keywords.add("rules")
    if "match" in keywords or command.startswith("match"):
        keywords.add("file")  # Given through `Match.open`.
    if command == "learn":
        keywords |= {"match", "file"}  # Given through `load_rules(match)` and `players`.
    if command == "play":
        keywords.add("auto")  # Only the command can ask a person for moves.
    if command == "match new":
        keywords.add("yes")  # Only the command asks the table to agree.
    options = [p.opts[0] for p in COMMANDS[command].params if p.opts[0][0] == "-"]
    assert {PARAMETERS.get(name, name[2:].replace("-", "_")) for name in options} <= keywords


def keys_in(data):
    if isinstance(data, dict):
        return set(data).union(*map(keys_in, data.values()))
    return set().union(*map(keys_in, data)) if isinstance(data, list) else set()


def documented_fields():
    """Each row of the table in docs/programs.md: its commands, and their fields."""
    table = (ROOT / "docs/programs.md").read_text("utf-8").partition("| Command | Fields |")[2]
    for commands, fields in re.findall(r"^\| (`.*?) \| (.*) \|", table, re.MULTILINE):
        names = tuple(re.findall(r"`([a-z]+(?: [a-z]+)?)", commands))
        if names != ("serve",):  # It doesn't return. tests/web reads its line from a process.
            yield names, re.findall(r"`(\w+)`", fields)


@pytest.mark.parametrize(
    ("commands", "fields"), list(documented_fields()), ids=lambda words: words[0]
)
def test_the_manuals_json_fields_are_printed(commands, fields, afresh):
    asked = [question for question in QUESTIONS if question.line.startswith(commands)]
    assert set(fields) - keys_in([ask(afresh(question).line) for question in asked]) == set()
