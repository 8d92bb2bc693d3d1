"""The match commands that open it and change it."""

import re
import sys
from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.match.shared import MatchFile, recorded
from mjcalc.cli.output import Reply, show
from mjcalc.cli.prompts import confirm, on_terminal
from mjcalc.common.errors import UsageError
from mjcalc.common.words import quote
from mjcalc.match import changes
from mjcalc.match.entries import Match
from mjcalc.match.players import read_names
from mjcalc.storage.files import name_of
from mjcalc.storage.match_file.store import check_vacant, ledger, match_path, read_match, start
from mjcalc.storage.rules_source import in_force, load, with_sets
from mjcalc.views.match.status import standing_page, status_json, table_of
from mjcalc.views.page import GAP, Text
from mjcalc.views.rules import card_page

app = o.new_app()

_FOUR = "Four names, East to North."


@app.command(
    context_settings={"allow_extra_args": True},  # The rest of `--players Ann, Ben, Cai, Dev`.
    epilog=o.example("match new --players Ann,Ben,Cai,Dev --rules ten-twenty"),
)
def new(
    ctx: typer.Context,
    players: Annotated[str, typer.Option(metavar="A,B,C,D", help=_FOUR)],
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Don't ask the table to agree.")] = False,
    rules: o.RulesSource = None,
    sets: o.Sets = None,
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Seat four players, and agree on the rules."""
    if ctx.args and len(re.findall("[^,]+", players)) >= 4:
        raise UsageError(f"{quote(ctx.args[0])} is left over. Quote names that have a space.")
    names = read_names(" ".join([players, *ctx.args]))
    path, table = match_path(file), in_force(rules, sets)
    check_vacant(path)
    card = [*card_page(table), GAP]
    if on_terminal() and not yes:
        show(card, sys.stderr)
        card = []
        if not confirm("Does everyone agree?", default=True):
            advice = "No match was started. Agree on the rules with 'mjcalc rules new'."
            return Reply(as_json, {"file": None}, [Text(advice)], yes=False)
    state = start(path, Match(names, table.rules))
    page = [*card, Text(f"Started {name_of(path)}.", "good"), *standing_page(state)]
    return Reply(as_json, {"file": str(path), **status_json(state)}, page)


@app.command("rules", epilog=o.example("match rules --set max_tai=6"))
def change_rules(
    rules: Annotated[
        str | None, typer.Option(metavar="FILE|PRESET", help="Rules in place of the match's.")
    ] = None,
    sets: o.Sets = None,
    keep_balances: Annotated[
        bool, typer.Option("--keep-balances", help="Go on though the unit of money changes.")
    ] = False,
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Show the match's rules, or change them between hands."""
    path = match_path(file)
    if rules is None and not sets:
        state = read_match(path)
        return Reply(as_json, status_json(state), card_page(table_of(state.position)))
    with ledger(path) as book:
        position = book.state.position
        wanted = with_sets(table_of(position) if rules is None else load(rules), sets).rules
        if wanted == position.rules:
            page = [Text("These are already the match's rules, so nothing was recorded.")]
            return Reply(as_json, {"entry": None, **status_json(book.state)}, [*page])
        state = book.add(changes.new_rules(book.state, wanted, keep_balances=keep_balances))
    return recorded(state, as_json, [GAP, *card_page(table_of(state.position))])


@app.command(epilog=o.example("match seats Cai,Ann,Eve,Ben"))
def seats(
    players: Annotated[list[str], typer.Argument(metavar="A,B,C,D", help=_FOUR)],
    newcomers: Annotated[
        list[str] | None,
        typer.Option("--newcomer", metavar="NAME", help="A new name that starts like another's."),
    ] = None,
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Change seats, or seat a newcomer, between hands."""
    with ledger(match_path(file)) as book:
        entry, notes = changes.new_seats(book.state, " ".join(players), newcomers or ())
        return recorded(book.add(entry), as_json, notes=notes)


@app.command(epilog=o.example("match undo"))
def undo(
    number: Annotated[
        int | None, typer.Argument(metavar="[N]", help="The entry. Else the last one standing.")
    ] = None,
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Take an entry back. Nothing is erased."""
    with ledger(match_path(file)) as book:
        return recorded(book.add(changes.undo(book.state, number)), as_json)
