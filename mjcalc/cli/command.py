"""Declaring commands and groups, building them on demand, and printing their replies."""

import os
import sys
from collections.abc import Callable, Collection, Mapping, Sequence
from importlib import import_module
from typing import Any, ClassVar, NamedTuple

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from mjcalc import FileError, MjcalcError, UsageError
from mjcalc.api.language import language_named
from mjcalc.cli.arguments import CheckingParser, check_dash, command_notes, left_over_error
from mjcalc.cli.fixes import FixFormatter
from mjcalc.cli.output import report_error, show, write, write_json
from mjcalc.common.language import CURRENT_LANGUAGE, LANGUAGES, tr
from mjcalc.common.text import did_you_mean, join_sentences, quote, say_list
from mjcalc.results.table import Answer
from mjcalc.views.page import Page, Text, paragraphs

_MOST_WORDS_IN_A_NAME = 4


class Reply(NamedTuple):
    """A command's answer, to be printed as JSON or as a page."""

    result: Any  # A JSON object, or anything that has `as_json`.
    to_page: Callable[[Any], Page]  # It is called with the result.
    is_yes: bool = True  # The exit code is 0 for a yes, and 1 for a no.
    change_made: str = ""  # A sentence to report even if the answer cannot be printed.


class SharedOption(NamedTuple):
    """An option that several commands have, without being a parameter of their functions."""

    name: str
    flags: str
    help: str
    metavar: str = ""  # Empty for a flag.
    repeats: bool = False
    complete: Callable[[str], list[str]] | None = None

    def value(self, ctx: typer.Context) -> Any:
        """Return the option's value in the running command, or None if it has no such option."""
        return ctx.meta.get(self.name)

    def build(self) -> TyperOption:
        complete = self.complete
        return TyperOption(
            param_decls=[self.name, *self.flags.split()],
            is_flag=not self.metavar,
            default=None if self.metavar else False,
            multiple=self.repeats,
            metavar=self.metavar or None,
            help=self.help,
            expose_value=False,
            callback=lambda ctx, option, value: ctx.meta.update({self.name: value}),
            autocompletion=complete and (lambda ctx, args, start: complete(start)),
        )


AS_JSON = SharedOption("as_json", "--json", "Print the answer as JSON, for programs.")


def choose_language(code: str | None) -> None:
    """Use this language from now on. With none, keep any that was chosen, or use $MJCALC_LANG."""
    if code is None and CURRENT_LANGUAGE.get(None) is None:
        code = os.environ.get("MJCALC_LANG") or None
    if code is not None:
        CURRENT_LANGUAGE.set(language_named(code))


def _language_option() -> TyperOption:
    return TyperOption(
        param_decls=["lang", "--lang"],
        metavar="|".join(LANGUAGES),
        help="Answer in English, Chinese or Tamil. The default is $MJCALC_LANG, then English.",
        is_eager=True,  # So that a mistake in another option is reported in this language.
        expose_value=False,
        callback=lambda ctx, option, code: None if ctx.resilient_parsing else choose_language(code),
    )


def command(
    *examples: str, shares: Sequence[SharedOption] = (), takes_extra_words: bool = False
) -> Callable[[Callable[..., Any]], typer.Typer]:
    """Return a decorator that turns a function such as `false_win_command` into a command.

    Each command is a Typer app of its own, so that it can be built without the others.
    """

    def declare(function: Callable[..., Any]) -> typer.Typer:
        app = typer.Typer(add_completion=False, rich_markup_mode=None)
        app.command(
            function.__name__.removesuffix("_command").replace("_", "-"),
            cls=type("Command", (BaseCommand,), {"shared": shares}),
            epilog=_examples_help(*examples),
            context_settings={"allow_extra_args": takes_extra_words},
        )(function)
        return app

    return declare


def group(modules: Mapping[str, str], example: str, **settings: Any) -> typer.Typer:
    """Return a group of commands. `modules` maps each name to the module that declares it."""
    return typer.Typer(
        cls=type("Group", (LazyGroup,), {"modules": modules}),
        epilog=_examples_help(example),
        rich_markup_mode=None,  # Plain help fits a narrow screen, and its example pastes whole.
        **{"add_completion": False, "callback": lambda: None, **settings},
    )


def _examples_help(*examples: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  mjcalc {example}" for example in examples)


class LazyGroup(TyperGroup):
    """A group that imports and builds only the command that is asked for."""

    modules: ClassVar[Mapping[str, str]]

    def list_commands(self, ctx: Any) -> list[str]:
        return list(self.modules)

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name in self.modules:
            module = import_module(self.modules[cmd_name])
            return typer.main.get_command(getattr(module, f"{cmd_name.replace('-', '_')}_command"))
        if ctx.resilient_parsing:
            return None
        check_dash(cmd_name, [flag for param in self.params for flag in param.opts])
        unknown = tr("There is no command {word}.", word=quote(cmd_name))
        known = tr("The commands are {commands}.", commands=say_list(self.modules))
        raise UsageError(join_sentences(unknown, did_you_mean(cmd_name, self.modules) or known))

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        return super().resolve_command(ctx, with_standard_command(self.name, args, self.modules))

    def get_help_option(self, ctx: Any) -> Any:
        return _with_our_help(super().get_help_option(ctx))


def with_standard_command(
    group_name: str | None, args: list[str], known: Collection[str]
) -> list[str]:
    """Return the words with the standard name for a ruling or a hand's ending, such as `zha hu`.

    Other commands are left as they are.
    """
    if not (group_name == "ruling" or (group_name == "match" and args[0] not in known)):
        return args
    # These are slow to load, and most commands don't need them.
    from mjcalc.referee.disputes import ruling_named
    from mjcalc.talk.vocabulary import ending_named

    look_up = ruling_named if group_name == "ruling" else ending_named
    for count in range(min(len(args), _MOST_WORDS_IN_A_NAME), 0, -1):
        words = args[:count]
        if all(word[:1].isalnum() for word in words) and (name := look_up(" ".join(words))):
            return [name.replace("_", "-"), *args[count:]]
    return args


def _with_our_help(option: Any) -> Any:
    """Replace Typer's help callback. On a closed pipe that exits with 1, which means no win."""
    if option:
        option.callback = _show_help
    return option


def _show_help(ctx: Any, option: Any, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        write(ctx.get_help() + "\n", sys.stdout)
        raise typer.Exit


class BaseCommand(TyperCommand):
    """A command with --json, --lang and its shared options, which prints its reply or error."""

    shared: ClassVar[Sequence[SharedOption]] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params += [shared.build() for shared in (*self.shared, AS_JSON)]
        self.params.append(_language_option())

    @property
    def metavars(self) -> dict[str, str]:
        """Each option's placeholder for its value, which is empty for a flag."""
        options = (param for param in self.params if isinstance(param, TyperOption))
        return {str(each.name): "" if each.is_flag else each.metavar or "N" for each in options}

    def get_help_option(self, ctx: Any) -> Any:
        return _with_our_help(super().get_help_option(ctx))

    def make_parser(self, ctx: Any) -> Any:
        return super().make_parser(ctx) if ctx.resilient_parsing else CheckingParser(ctx)

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        takes_extra, ctx.allow_extra_args = ctx.allow_extra_args, True  # We word the refusal.
        extra: list[str] = super().parse_args(ctx, args)
        if extra and not (takes_extra or ctx.resilient_parsing):
            quoting = tr("Put quotes around a name, a note or rules of several words.")
            raise left_over_error(extra[0], " ".join(ctx.meta["hyphen_notes"]) or quoting)
        return extra

    def invoke(self, ctx: Any) -> int:
        formatter = ctx.obj(self.metavars, {**ctx.meta, **ctx.params})
        notes, as_json = command_notes(ctx), AS_JSON.value(ctx)
        try:
            reply = super().invoke(ctx)
            if isinstance(reply, Reply):
                return _print_reply(reply, formatter, notes, as_json=as_json)
            return reply or 0
        except MjcalcError as error:
            if error.parameter in ("hand", "what", "topic"):
                notes += ctx.meta["hyphen_notes"]
            return report_error(error, formatter, notes, as_json=as_json)


def _print_reply(reply: Reply, formatter: FixFormatter, notes: list[str], *, as_json: bool) -> int:
    """Print the reply, and return its exit code."""
    result = reply.result
    try:
        if as_json:
            data = result if isinstance(result, dict) else result.as_json()
            if notes:
                data["notes"] = [*data.get("notes", []), *map(formatter.note, notes)]
            write_json(data)
        else:
            page = [*_hand_heading(result), *reply.to_page(result), *paragraphs(notes, "note")]
            show(formatter.page(page), sys.stdout)
    except FileError as error:
        error.headline = join_sentences(reply.change_made, error.headline)
        raise
    return 0 if reply.is_yes else 1


def _hand_heading(result: object) -> Page:
    """Return a line that says which hand an answer is for, if it was asked in a match."""
    if not (isinstance(result, Answer) and result.for_hand):
        return []
    dealer = next(iter(result.table.players.values()))
    heading = tr(
        "For hand {hand}, with {dealer} as the dealer", hand=result.for_hand, dealer=dealer
    )
    return [Text(heading, "faint")]
