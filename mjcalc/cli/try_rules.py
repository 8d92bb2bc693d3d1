"""`mjcalc rules try`, which has computer players try out house rules."""

import os
from typing import Annotated

import typer

from mjcalc import find_rules, try_rules
from mjcalc.api.simulation import TRIAL_HANDS
from mjcalc.cli import options as o
from mjcalc.cli.command import Reply, command
from mjcalc.cli.output import progress
from mjcalc.common.language import tr
from mjcalc.views.simulation import trial_page


@command('rules try usual "shooter min 2" --hands 40', shares=(*o.RULES_OPTIONS, o.PLAYERS))
def try_command(
    ctx: typer.Context,
    sources: Annotated[
        list[str] | None,
        o.argument("[RULES]...", 'Files, presets, or words like "3/6 shooter", to compare.'),
    ] = None,
    hands: Annotated[int, o.option("N", "How many hands to play under each.")] = TRIAL_HANDS,
    seed: Annotated[int, o.option("N", "Deal the walls that have this number.")] = 1,
) -> Reply:
    """See how an evening goes under each set of rules, with computer players."""
    named = [*filter(None, [o.RULES.value(ctx)]), *(sources or [])] or [None]
    tables = [find_rules(source, changes=o.CHANGES.value(ctx)) for source in named]
    with progress() as show:
        trial = try_rules(
            tables,
            hands=hands,
            seed=seed,
            players=o.PLAYERS.value(ctx),
            processes=os.cpu_count() or 1,
            progress=lambda played, total: show(
                tr("Played {played} of {total} hands", played=f"{played:,}", total=f"{total:,}")
            ),
        )
    return Reply(trial, trial_page)
