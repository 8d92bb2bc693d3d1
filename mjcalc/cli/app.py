"""The top-level command, which runs a subcommand and sets the exit code."""

import shutil
import sys
from collections.abc import Sequence
from contextlib import suppress
from contextvars import copy_context
from typing import Annotated

import typer

from mjcalc import MjcalcError, UsageError, __version__
from mjcalc.cli.command import choose_language, group
from mjcalc.cli.fixes import FixFormatter
from mjcalc.cli.output import handle_write_error, report_error, show, write
from mjcalc.common.errors import RunCalls, call
from mjcalc.common.language import tr, tr_context
from mjcalc.views.page import GAP, Text

_NAMES = "table score payout rules ruling waits hint play learn match serve app"


def _show_version(wanted: bool) -> None:
    if wanted:
        write(f"mjcalc {__version__}\n", sys.stdout)
        raise typer.Exit


def _top_level(
    ctx: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
    lang: Annotated[str | None, typer.Option(hidden=True)] = None,  # Before the command's name.
) -> None:
    """Score a Singapore mahjong hand under your table's rules, and see who pays.

    To keep score all evening, start with the table command.

    The exit code is 0 for a win or a yes, 1 for no win or a no, and 2 for bad input.
    """
    if lang is not None:
        choose_language(lang)
    if ctx.invoked_subcommand is None:
        write(ctx.get_help() + "\n", sys.stdout)


app = group(
    {name: f"mjcalc.cli.{name}" for name in _NAMES.split()} | {"app": "mjcalc.cli.offline"},
    "score 222555m 8899m pong:R +8m cat --seat S --round E --from W",
    callback=_top_level,
    invoke_without_command=True,
    add_completion=True,
    context_settings={
        "help_option_names": ["-h", "--help"],
        "terminal_width": min(max(shutil.get_terminal_size().columns, 40), 100) - 1,
    },
)


def run(args: Sequence[str], formatter: type[FixFormatter] = FixFormatter) -> int:
    """Run one command line, and return its exit code."""
    return copy_context().run(_run, args, formatter)  # Its --lang ends with it.


def _run(args: Sequence[str], formatter: type[FixFormatter]) -> int:
    with suppress(UsageError):  # The command reports a bad $MJCALC_LANG, unless it has --lang.
        choose_language(None)
    try:
        try:
            top = typer.main.get_command(app)
            return top.main(list(args), "mjcalc", standalone_mode=False, obj=formatter) or 0
        except typer.TyperException as error:
            raise _as_usage_error(error) from None
        except OSError as error:  # Typer prints a few things itself, such as a completion script.
            handle_write_error(error, sys.stdout)
            return 0
    except MjcalcError as error:
        return report_error(error, formatter(), as_json="--json" in args)
    except (typer.Abort, KeyboardInterrupt):
        show([GAP, Text(tr("Stopped."))], sys.stderr)
        return 130


def _as_usage_error(error: typer.TyperException) -> UsageError:
    context = getattr(error, "ctx", None)
    words = context.command_path.split()[1:] if context else []
    see_help = RunCalls(tr("See how to use this command"), (call(".".join(words), help=True),))
    message = error.format_message()[:200].rstrip(".")
    message = message if message.endswith("?") else f"{message}."
    headline = tr_context(
        "a mistake in a command, which is described in English", "{mistake}", mistake=message
    )
    return UsageError(headline, fixes=[see_help])
