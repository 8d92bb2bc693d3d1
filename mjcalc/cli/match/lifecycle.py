"""The match commands for before and after play: starting, settling, reviewing and repairing."""

import re
import sys
from functools import partial
from typing import Annotated

import typer

from mjcalc import Match, UsageError, find_rules, season
from mjcalc.api.new_match import vacant_path
from mjcalc.cli import options as o
from mjcalc.cli.arguments import left_over_error
from mjcalc.cli.command import Reply, command
from mjcalc.cli.fixes import FixFormatter
from mjcalc.cli.match.entries import QUOTE_NAMES, join_names, open_match
from mjcalc.cli.output import confirm, progress, show
from mjcalc.cli.terminal import is_terminal, on_terminal
from mjcalc.common.errors import Note, call, run
from mjcalc.common.language import N_, tr
from mjcalc.views import review
from mjcalc.views.common import note_lines
from mjcalc.views.page import GAP, Text
from mjcalc.views.season import season_page
from mjcalc.views.status import opening_card, standing_page

_Force = Annotated[
    bool, o.flag("--force", "Replace the file, even if it is not an earlier export.")
]
_Full = Annotated[bool, o.flag("--full", "Show every detail.")]
_TO_HELP = "The file to write. Its name must end in .html or .csv."
_EXPORTED = N_("The export was written.")


@command(
    "match new --players Ann,Ben,Cai,Dev --rules ten-twenty",
    shares=(*o.RULES_OPTIONS, o.FILE),
    takes_extra_words=True,  # The rest of `--players Ann, Ben, Cai, Dev`.
)
def new_command(
    ctx: typer.Context,
    players: Annotated[str | None, o.option("A,B,C,D", "The names, East first.")] = None,
    round: Annotated[str | None, o.option("WIND", "The round to start in, if not East.")] = None,
    date: Annotated[
        str | None, o.option("DAY", "The day it was played, if you type it in later.")
    ] = None,
    again: Annotated[bool, o.flag("--again", "Use the last match's players and rules.")] = False,
    carry: Annotated[
        bool, o.flag("--carry", "With --again, bring unpaid balances forward.")
    ] = False,
    follow: Annotated[
        str | None, o.option("FILE", "Like --again, but follow the match in this file.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask the table to agree.")] = False,
) -> Reply:
    """Seat the players, and agree on the rules."""
    if players is None and ctx.args:
        raise UsageError(tr("The names go after --players."), parameter="players")
    if ctx.args and len(re.findall("[^,]+", players or "")) >= 4:
        raise left_over_error(ctx.args[0], tr(QUOTE_NAMES))
    names = None if players is None else join_names(ctx, [players, *ctx.args])
    source, path = o.RULES.value(ctx), vacant_path(o.FILE.value(ctx))
    rules = None if (again or follow) and source is None else find_rules(source)
    match = Match.new(
        names,
        rules=rules,
        changes=o.CHANGES.value(ctx),
        round=round,
        date=date,
        again=again,
        carry=carry,
        follow=follow,
        folder=path.parent,
    )
    card = opening_card(match.status(), rules.source if rules else "", match.follows)
    card += [*note_lines(note for note in match.notes if Text(note, "note") not in card), GAP]
    if on_terminal() and not yes:
        show(card, sys.stderr)
        card = []
        if not confirm(tr("Does everyone agree?"), default=True):
            note = Note(
                tr("No match was started."), run(tr("Agree on the rules"), call("new_rules"))
            )
            return Reply({"file": None}, lambda _: [Text(note)], is_yes=False)
    match.save_as(path)
    done = tr("Started {file}.", file=match.name)
    card.append(Text(done, "good"))
    return Reply(match, lambda _: [*card, *standing_page(match.status())], change_made=done)


@command("match settle", shares=[o.FILE])
def settle_command(
    ctx: typer.Context,
    player: Annotated[str | None, o.argument("[PLAYER]", "Settle up only this player.")] = None,
) -> Reply:
    """Say who pays whom, in the fewest payments."""
    to_page = partial(review.settle_page, advising=is_terminal(sys.stdout))
    return Reply(open_match(ctx).settle(player), to_page)


@command("match replay", shares=[o.FILE])
def replay_command(
    ctx: typer.Context,
    number: Annotated[int | None, o.argument("[N]", "Show only this hand.")] = None,
    full: _Full = False,
) -> Reply:
    """Show what happened in each hand."""
    return Reply(open_match(ctx).replay(number), partial(review.replay_page, full=full))


@command("match export --to evening.html", shares=[o.FILE])
def export_command(
    ctx: typer.Context, to: Annotated[str, o.option("FILE", _TO_HELP)], force: _Force = False
) -> Reply:
    """Save the match as a web page or a spreadsheet."""
    exported = open_match(ctx).export(to, force=force)
    return Reply(exported, review.exported_page, change_made=tr(_EXPORTED))


@command("match end", shares=[o.FILE])
def end_command(ctx: typer.Context) -> Reply:
    """Settle up, and keep the match under a dated name."""
    ended = open_match(ctx).end()
    done = tr("The match was ended, and is kept as {file}.", file=ended.file)
    return Reply(ended, review.ended_page, change_made=done)


@command("match repair", shares=[o.FILE])
def repair_command(
    ctx: typer.Context,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Repair it without asking.")] = False,
) -> Reply:
    """Recover what can be saved from a damaged match file."""
    repair = Match.repair(o.FILE.value(ctx), yes=yes)
    if on_terminal() and not (yes or repair.sound):
        show(review.findings_page(repair), sys.stderr)
        if not confirm(tr("Repair it? The damaged file is kept too."), default=False):
            return Reply(repair, review.outcome_page)
        repair = Match.repair(repair.file, yes=True)
    done = tr("The match was repaired.") if repair.repaired else ""
    return Reply(repair, review.repair_page, change_made=done)


@command("match season", "match season --since 2025-01-01")
def season_command(
    files: Annotated[
        list[str] | None,
        o.argument("[FILE|FOLDER]...", "The matches to add up. The default is this folder."),
    ] = None,
    since: Annotated[str | None, o.option("DAY", "The first day to count.")] = None,
    until: Annotated[str | None, o.option("DAY", "The last day to count.")] = None,
    same: Annotated[
        list[str] | None, o.option("A=B", "Count the name A as the player B. You can repeat this.")
    ] = None,
    to: Annotated[str | None, o.option("FILE", _TO_HELP)] = None,
    force: _Force = False,
    full: _Full = False,
) -> Reply:
    """Add up each player's results over many matches."""
    with progress() as show_progress:
        totals = season(
            *files or [],
            since=since,
            until=until,
            same=same or (),
            to=to,
            force=force,
            progress=lambda done, total: show_progress(
                tr("{done} of {total} files read", done=f"{done:,}", total=f"{total:,}")
            ),
        )
    notes = list(map(FixFormatter({"same": "A=B"}).note, totals.notes))  # They offer --same.
    return Reply(
        totals.as_json() | {"notes": notes},
        lambda _: season_page(totals, full=full),
        change_made=tr(_EXPORTED) if to else "",
    )
