"""Reading mjcalc's commands as they are typed at the prompt, without `mjcalc` or `match`."""

from functools import cache
from typing import Any

import typer

from mjcalc import Request, UsageError
from mjcalc.cli import app as top
from mjcalc.cli.command import with_standard_command
from mjcalc.cli.fixes import FixFormatter
from mjcalc.cli.terminal import on_terminal
from mjcalc.common.errors import Call
from mjcalc.common.language import ENGLISH, N_, language_code, tr
from mjcalc.common.shell import command_words
from mjcalc.common.text import quote
from mjcalc.talk.commands import ENTRY_COMMANDS, command_request, split_off_place
from mjcalc.talk.reading import OtherCommand

HELP = OtherCommand(("?",), N_("Show what you can say."))
QUIT = OtherCommand(("quit",), N_("Leave. The match is kept."))

_PROMPT_ONLY = {"?": HELP, "help": HELP, "quit": QUIT, "exit": QUIT, "q": QUIT}
_UNAVAILABLE = ("table", "serve")  # Each needs the terminal to itself.


@cache
def _command(*path: str) -> Any:
    """Return the built command that has this path, such as `"match", "win"`."""
    if not path:
        return typer.main.get_command(top.app)
    return _command(*path[:-1]).get_command(None, path[-1])


def _subcommands(*path: str) -> list[str]:
    return list(getattr(_command(*path), "modules", ()))


def _split_command(words: list[str]) -> tuple[tuple[str, ...], list[str]]:
    """Return the path of the command that the words start with, and the remaining words."""
    path: tuple[str, ...] = ()
    while words and (known := _subcommands(*path)):
        name, *rest = with_standard_command(path[-1] if path else None, words, known)
        if name not in known:
            break
        path, words = (*path, name), rest
    return path, words


class PromptCommands:
    """The commands that a line at the prompt can start with."""

    def __init__(self) -> None:
        others = [name for name in _subcommands() if name not in _UNAVAILABLE]
        self.names = [
            *dict.fromkeys(
                [*_subcommands("match"), *others, *_PROMPT_ONLY, "mjcalc", *_UNAVAILABLE]
            )
        ]

    def read(self, words: list[str]) -> Request | OtherCommand:
        """Return the request that the command makes, or else the command to run."""
        name, *rest = words
        if name == "mjcalc":
            return self.read(rest or ["?"])
        if name in _UNAVAILABLE:
            raise UsageError(
                tr("You cannot run {name} from here. Start it in another terminal.", name=name)
            )
        if name in _PROMPT_ONLY:
            return self._read_prompt_only(name, rest)
        # `rules` is the match's command, but `rules show` is the top-level one.
        is_top_level = name in _subcommands() and rest and rest[0] in _subcommands(name)
        is_match_command = name in _subcommands("match") and not is_top_level
        path, rest = _split_command(["match", *words] if is_match_command else words)
        is_entry = path[:1] == ("match",) and path[-1] in ENTRY_COMMANDS
        if is_entry and not {"-h", "--help"} & set(rest) and (rest or path[-1] != "rules"):
            return command_request(path[-1], rest)
        command, place = _command(*path), dict[str, Any]()
        if any(param.name == "for_hand" for param in command.params):
            rest, place = split_off_place(rest)
        return OtherCommand((*path, *rest), _say_command(path, command.help or ""), **place)

    def _read_prompt_only(self, name: str, rest: list[str]) -> Request | OtherCommand:
        if not rest:
            return _PROMPT_ONLY[name]
        if _PROMPT_ONLY[name] is HELP and rest[0] in self.names:
            return self.read([*rest, "--help"])
        raise UsageError(
            tr("{word} is left over. Type {name} alone.", word=quote(rest[0]), name=name)
        )


def _say_command(path: tuple[str, ...], help_text: str) -> str:
    """Return a command's preview. That is its line of --help, which is only in English."""
    if language_code() != ENGLISH.code:
        command = " ".join(path).removeprefix("match ")
        return tr("Run the command: {command}", command=command)
    return help_text.partition("\n")[0]


def writes_a_file(other: OtherCommand) -> bool:
    """Return whether the command writes any file but the table's own match."""
    names_a_file = any(word.partition("=")[0] in ("--to", "--file") for word in other.words)
    return names_a_file or other.words[:2] == ("rules", "new")


def with_match_options(other: OtherCommand, file: str, *, as_json: bool) -> list[str]:
    """Return the command's words, plus the options that point it at this match."""
    path, rest = _split_command(list(other.words))
    parameters = {param.name for param in _command(*path).params}
    if "as_json" not in parameters:
        return [*path, *rest]
    options = ["--json"] if as_json else []
    if "file" in parameters and path[0] != "rules":
        options.append(f"--file={file}")
    elif "rules" in parameters and not any(word.startswith("--rules") for word in rest):
        options.append(f"--rules={file}")
    if other.for_hand is not None and "for_hand" in parameters:
        options.append(f"--for-hand={other.for_hand}")
    return [*path, *options, *rest]


class PromptFixFormatter(FixFormatter):
    """Writes suggested commands as they are typed at the prompt."""

    def command(self, call: Call) -> str:
        implied = ("file", "yes") if on_terminal() else ("file",)  # A terminal asks for the yes.
        keywords = [pair for pair in call.keywords if pair[0] not in implied]
        words = command_words(call._replace(keywords=tuple(keywords)))
        return " ".join(words).removeprefix("match ")


@cache
def prompt_formatter() -> PromptFixFormatter:
    """Return the formatter for a line of table talk, which takes every entry's options."""
    commands = [_command("match", name) for name in ENTRY_COMMANDS]
    metavars = dict(pair for command in commands for pair in command.metavars.items())
    del metavars["file"]
    return PromptFixFormatter(metavars)
