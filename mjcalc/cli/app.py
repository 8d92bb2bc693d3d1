"""The top of the command: it finds the subcommand, prints its reply, and sets the exit code."""

import gc
import sys
from collections.abc import Sequence
from typing import Annotated, ClassVar

import typer

from mjcalc import __version__
from mjcalc.cli.on_demand import OnDemand
from mjcalc.cli.options import example, new_app
from mjcalc.cli.output import Reply, complain, send
from mjcalc.common.errors import MjcalcError, UsageError


class _Commands(OnDemand):
    modules: ClassVar = {
        name: f"mjcalc.cli.{name}"
        for name in ("score", "payout", "rules", "ruling", "waits", "hint", "learn", "match")
    }


app = new_app(cls=_Commands, add_completion=True)


def _show_version(wanted: bool) -> None:
    if wanted:
        typer.echo(f"mjcalc {__version__}")
        raise typer.Exit


@app.callback(
    invoke_without_command=True,
    epilog=example("score 222555m 8899m pong:R +8m cat --seat S --round E --from W"),
)
def _top(
    ctx: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version and exit.")
    ] = False,
) -> None:
    """Score a Singapore mahjong hand under your table's rules, and see who pays.

    Exit code 0 is a win or a yes, 1 is no win or a no, and 2 is bad input.
    """
    if ctx.invoked_subcommand is None:
        typer.echo(ctx.get_help())


def run(args: Sequence[str]) -> int:
    """Run one command line, and give its exit code."""
    try:
        reply = typer.main.get_command(app).main(list(args), "mjcalc", standalone_mode=False)
        return send(reply) if isinstance(reply, Reply) else reply or 0
    except MjcalcError as error:
        return complain(error, as_json="--json" in args)
    except typer.TyperException as error:
        return complain(_usage_error(error), as_json="--json" in args)
    except (typer.Abort, KeyboardInterrupt):
        typer.echo("\nStopped.", err=True)
        return 130


def _usage_error(error: typer.TyperException) -> UsageError:
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "mjcalc"
    return UsageError(f"{error.format_message()[:200].rstrip('.')}. See '{command} --help'.")


def main() -> None:
    # Nearly all that a command builds lives to its end, so spare the collector from walking it.
    gc.freeze()
    gc.set_threshold(50_000)
    sys.exit(run(sys.argv[1:]))
