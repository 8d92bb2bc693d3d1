"""`mjcalc table`, which keeps score from lines that are typed at a prompt or read from notes."""

import sys
from contextlib import nullcontext
from typing import Annotated

import typer

from mjcalc import UsageError
from mjcalc.cli import options as o
from mjcalc.cli.command import AS_JSON, command
from mjcalc.cli.terminal import can_draw_prompt, is_terminal
from mjcalc.common.language import tr


@command(
    "table",
    shares=(
        o.FILE,
        o.RULES._replace(help="The rules to offer for a new match."),
        o.CHANGES._replace(help="Change one rule of a new match. You can repeat this."),
    ),
)
def table_command(
    ctx: typer.Context,
    from_line: Annotated[int, o.option("N", "Start at this line of the notes.", min=1)] = 1,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Check every line of the notes, and record nothing.")
    ] = False,
) -> int:
    """Keep score all evening, from lines like: ben 3 cai.

    It starts a match, or carries on with the one in play. Type ? to see what you can say.
    It can also read a file of notes from stdin, and then stops at the first bad line. With --json
    it prints an object for each line, and then the standings.
    """
    # `mjcalc --help` loads this module, and notes don't need prompt_toolkit, so these wait.
    from mjcalc.cli.table.session import Session

    session = Session(
        o.FILE.value(ctx), o.RULES.value(ctx), o.CHANGES.value(ctx), as_json=AS_JSON.value(ctx)
    )
    is_typed = is_terminal(sys.stdin)
    if is_typed and (from_line > 1 or dry_run):
        raise UsageError(
            tr(
                "--from-line and --dry-run are for notes in a file. Give the file as the input, "
                "like: mjcalc table --dry-run < notes.txt"
            )
        )
    if can_draw_prompt() and not session.as_json:
        from mjcalc.cli.table.interactive import keep_score

        return keep_score(session)
    from mjcalc.cli.table.notes import play_notes

    with session.dry_run() if dry_run else nullcontext():
        return play_notes(session, is_typed=is_typed, from_line=from_line)
