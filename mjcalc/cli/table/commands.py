"""The other commands, as they are typed at the table: without `mjcalc` or `match`."""

from functools import cache
from typing import Any

import typer
from typer.core import TyperCommand, TyperGroup

from mjcalc import UsageError
from mjcalc.api.fronts import Call, command_words, quote
from mjcalc.api.talk import Aside
from mjcalc.cli import app as top, options as o
from mjcalc.cli.command import given
from mjcalc.cli.other_names import with_standard_command
from mjcalc.cli.spelling import Spelling
from mjcalc.cli.terminal import on_terminal

CRIB = Aside(("?",), "Show what can be said.")
LEAVE = Aside(("quit",), "Leave. The match is kept.")

_OWN = {"?": CRIB, "help": CRIB, "quit": LEAVE, "exit": LEAVE, "q": LEAVE}
_NOT_HERE = ("table", "serve")  # Each keeps the terminal to itself.
# These are read into a call, which can be tried before it is made. No other is run before Enter.
_MAKE_ENTRIES = (
    *("win", "collect", "false-win", "draw", "redeal", "transfer", "paid"),
    *("fix", "undo", "rules", "seats", "deal", "rename"),
)


@cache
def _command(*path: str) -> Any:
    if not path:
        return typer.main.get_command(top.app)
    group = _command(*path[:-1])
    return group.get_command(typer.Context(group), path[-1])


def _below(*path: str) -> list[str]:
    group = _command(*path)
    return group.list_commands(typer.Context(group)) if isinstance(group, TyperGroup) else []


def _path_of(words: list[str]) -> tuple[tuple[str, ...], list[str]]:
    """The command that these words start with, and the rest of them."""
    path: tuple[str, ...] = ()
    while words and (known := _below(*path)):
        name, *rest = with_standard_command(path[-1] if path else None, words, known)
        if name not in known:
            break
        path, words = (*path, name), rest
    return path, words


class Commands:
    def __init__(self) -> None:
        others = [name for name in _below() if name not in _NOT_HERE]
        self.names = [*dict.fromkeys([*_below("match"), *others, *_OWN, "mjcalc", *_NOT_HERE])]

    def read(self, words: list[str]) -> Call | Aside:
        name, *rest = words
        if name == "mjcalc":
            return self.read(rest or ["?"])
        if name in _NOT_HERE:
            raise UsageError(f"{name} runs by itself. Start it in another terminal.")
        if name in _OWN:
            return self._own(name, rest)
        is_of_match = name in _below("match") and not (
            name in _below() and rest and rest[0] in _below(name)
        )
        path, rest = _path_of(["match", *words] if is_of_match else words)
        if path == ("match", "rules") and rest and not rest[0].startswith("-"):
            rest = _rules_options(rest)
        is_entry = path[:1] == ("match",) and path[-1] in _MAKE_ENTRIES
        if is_entry and not {"-h", "--help"} & set(rest) and (rest or path[-1] != "rules"):
            return _call_of(path, rest)
        return Aside((*path, *rest), (_command(*path).help or "").partition("\n")[0])

    def _own(self, name: str, rest: list[str]) -> Call | Aside:
        if not rest:
            return _OWN[name]
        if _OWN[name] is CRIB and rest[0] in self.names:
            return self.read([*rest, "--help"])
        raise UsageError(f"{quote(rest[0])} is left over. Type {name} alone.")


def table_and_changes(words: list[str]) -> tuple[str, list[str]]:
    """The two parts of `20/40 shooter max_tai=6`."""
    changes = [word for word in words if "=" in word]
    return " ".join(word for word in words if word not in changes), changes


def _rules_options(words: list[str]) -> list[str]:
    count = next((at for at, word in enumerate(words) if word.startswith("-")), len(words))
    said, changes = table_and_changes(words[:count])
    options = [f"--set={change}" for change in changes]
    return [*(["--rules", said] if said else []), *options, *words[count:]]


def _call_of(path: tuple[str, ...], words: list[str]) -> Call:
    command, heard = _command(*path), list[Call]()
    try:
        ctx = command.make_context(" ".join(["mjcalc", *path]), words, help_option_names=[])
        if given(ctx, o.FILE):
            raise UsageError("This table keeps one match. Leave out --file.")
        ctx.meta["heard"] = heard
        TyperCommand.invoke(command, ctx)
    except typer.TyperException as error:
        refusal = top.usage_error(error)
        refusal.headline += f" Like: {command.epilog.rpartition('mjcalc match ')[2]}"
        raise refusal from None
    if not heard:
        raise UsageError("Say what to change, like rules max_tai=6.")
    return heard[0]


def at_the_match(aside: Aside, file: str, *, as_json: bool) -> list[str]:
    """Its words, with the options that make it ask about this match."""
    path, rest = _path_of(list(aside.words))
    takes = {param.name for param in _command(*path).params}
    if "as_json" not in takes:
        return [*path, *rest]
    options = ["--json"] if as_json else []
    if "file" in takes and path[0] != "rules":
        options.append(f"--file={file}")
    elif "rules" in takes and not any(word.startswith("--rules") for word in rest):
        options.append(f"--rules={file}")
    return [*path, *options, *rest]


class AsTalk(Spelling):
    """Advice, as it is typed at the table."""

    def command(self, asked: Call) -> str:
        implied = ("file", "yes") if on_terminal() else ("file",)  # There it asks for the yes.
        keywords = [pair for pair in asked.keywords if pair[0] not in implied]
        return " ".join(command_words(asked._replace(keywords=tuple(keywords)))).removeprefix(
            "match "
        )


@cache
def spelling() -> AsTalk:
    """With the options of every command that makes an entry, since talk takes them too."""
    params = [param for name in _MAKE_ENTRIES for param in _command("match", name).params]
    return AsTalk(
        {
            param.name: "" if param.is_flag else param.metavar or "N"
            for param in params
            if param.param_type_name == "option" and param.name != "file"
        }
    )
