"""What every command does round its own work: read its words, and reply or complain."""

import re
import shutil
import sys
from collections.abc import Callable, Collection, Sequence
from itertools import islice
from typing import Any, ClassVar, NamedTuple, Protocol, TypeVar

import typer
from typer.core import TyperCommand, TyperGroup, TyperOption

from mjcalc import FileError, MjcalcError, UsageError
from mjcalc.api.fronts import Json, quote
from mjcalc.cli.output import complain, show, write, write_json
from mjcalc.cli.spelling import Spelling
from mjcalc.views.page import Page, paragraphs

_LONG_DASH = re.compile("[\u2010-\u2015\u2212\uff0d]+-?")
_Function = TypeVar("_Function", bound=Callable[..., Any])


class HasJson(Protocol):
    def as_json(self) -> Json: ...


class Reply(NamedTuple):
    """A command's answer, of which only the form that is wanted gets built."""

    result: HasJson | Json
    page: Callable[[], Page]
    yes: bool = True  # Exit code 0, or else 1.
    done: str = ""  # What it has changed, to be said even if the answer cannot be.


class Shared(NamedTuple):
    """An option that several commands have. `given` reads it."""

    name: str
    flags: str
    help: str
    metavar: str = ""  # Nothing, for a flag.
    repeats: bool = False
    complete: Callable[[str], list[str]] | None = None

    def option(self) -> TyperOption:
        complete = self.complete
        return TyperOption(
            param_decls=[self.name, *self.flags.split()],
            is_flag=not self.metavar,
            default=None if self.metavar else False,
            multiple=self.repeats,
            metavar=self.metavar or None,
            help=self.help,
            expose_value=False,
            callback=_keep,
            autocompletion=complete and (lambda ctx, args, start: complete(start)),
        )


AS_JSON = Shared("as_json", "--json", "Print one JSON object.")


def _keep(ctx: Any, option: Any, value: object) -> None:
    ctx.meta[option.name] = value


def given(ctx: typer.Context, shared: Shared) -> Any:
    return ctx.meta.get(shared.name)


def notes_of(ctx: typer.Context) -> list[str]:
    """The command's own, on how its words were read. They go with the answer or the error."""
    notes: list[str] = ctx.meta.setdefault("notes", [])
    return notes


def _show_help(ctx: Any, option: Any, wanted: bool) -> None:
    if wanted and not ctx.resilient_parsing:
        write(ctx.get_help() + "\n", sys.stdout)
        raise typer.Exit


class Group(TyperGroup):
    def get_help_option(self, ctx: Any) -> Any:
        return _with_our_help(super().get_help_option(ctx))


def _with_our_help(option: Any) -> Any:
    """Typer's own ends with exit code 1, which means no win, when nobody is reading."""
    if option:
        option.callback = _show_help
    return option


class BaseCommand(TyperCommand):
    shared: ClassVar[tuple[Shared, ...]] = ()

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params += [shared.option() for shared in (*self.shared, AS_JSON)]

    def get_help_option(self, ctx: Any) -> Any:
        return _with_our_help(super().get_help_option(ctx))

    def _options(self) -> list[TyperOption]:
        return [param for param in self.params if isinstance(param, TyperOption)]

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = {flag: option for option in self._options() for flag in option.opts}
        last: dict[str | None, str] = {}
        spelt_out: list[str] = []
        has_hand = in_seen = False
        words = iter(args)
        for word in words:
            if word == "--":
                spelt_out += [word, *words]
            elif word.startswith("-"):
                flag, equals, value = word.partition("=")
                option = options.get(flag)
                takes_value = option and not option.is_flag
                following = list(islice(words, 1 if takes_value and not equals else 0))
                spelt_out += [word, *following]
                in_seen = has_hand and flag == "--seen"
                if option and takes_value and not option.multiple:
                    typed = f"{option.opts[0]} {''.join(following) or value}"
                    if last.get(option.name, typed) != typed:
                        notes_of(ctx).append(f"{typed} overrides {last[option.name]}.")
                    last[option.name] = typed
            else:
                if not ctx.resilient_parsing:
                    _check_dash(word, options)
                # After the hand, --seen 1s 4s is two tiles seen, and not one more in the hand.
                spelt_out += ["--seen", word] if in_seen else [word]
                has_hand = True
        return super().parse_args(ctx, spelt_out)

    def invoke(self, ctx: Any) -> int:
        metavars = {
            str(option.name): "" if option.is_flag else option.metavar or "N"
            for option in self._options()
        }
        spelling = (ctx.obj or Spelling)(metavars, {**ctx.meta, **ctx.params})
        as_json = given(ctx, AS_JSON)
        try:
            reply = super().invoke(ctx)
            return (
                _send(reply, spelling, notes_of(ctx), as_json=as_json)
                if isinstance(reply, Reply)
                else reply or 0
            )
        except MjcalcError as error:
            return complain(error, spelling, notes_of(ctx), as_json=as_json)


def _check_dash(word: str, options: Collection[str]) -> None:
    """Phones and word processors turn two hyphens into one long dash."""
    dash = _LONG_DASH.match(word)
    if dash and (meant := f"--{word[dash.end() :].partition('=')[0]}") in options:
        raise UsageError(
            f"{quote(word)} is left over, since it starts with a long dash. "
            f"Type two hyphens: {meant}."
        )


def _send(reply: Reply, spelling: Spelling, notes: list[str], *, as_json: bool) -> int:
    try:
        if as_json:
            data = reply.result if isinstance(reply.result, dict) else reply.result.as_json()
            if notes:
                data["notes"] = [*data.get("notes", []), *map(spelling.note, notes)]
            write_json(data)
        else:
            show(spelling.page([*reply.page(), *paragraphs(notes, "note")]), sys.stdout)
    except FileError as error:
        error.message = f"{reply.done} {error.message}".strip()
        raise
    return 0 if reply.yes else 1


def new_app(**settings: Any) -> typer.Typer:
    """Help is plain, so that it fits a narrow screen and its example pastes whole."""
    width = min(max(shutil.get_terminal_size().columns, 40), 100) - 1
    context = {"help_option_names": ["-h", "--help"], "terminal_width": width}
    return typer.Typer(
        **{"add_completion": False, "cls": Group, **settings},
        rich_markup_mode=None,
        context_settings=context,
    )


def example(*commands: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  mjcalc {command}" for command in commands)


def command(
    app: typer.Typer, *examples: str, shares: Sequence[Shared] = (), **settings: Any
) -> Callable[[_Function], _Function]:
    """Make a function a command, with these examples in its help and these shared options."""
    cls = type("Command", (BaseCommand,), {"shared": tuple(shares)})
    return app.command(cls=cls, epilog=example(*examples), **settings)
