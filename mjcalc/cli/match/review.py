"""The match commands that read it, and the one that closes it."""

import os
from pathlib import Path
from typing import Annotated

import typer

from mjcalc.cli import options as o
from mjcalc.cli.match.shared import MatchFile
from mjcalc.cli.output import Reply
from mjcalc.common.errors import FileError, UsageError
from mjcalc.match.settle import settle
from mjcalc.storage.files import file_errors, name_of, path_of, write_file
from mjcalc.storage.match_file.store import check_not_a_match, ledger, match_path, read_match
from mjcalc.views.match.status import settle_json, settle_page, status_json, status_page
from mjcalc.views.page import GAP, Text

app = o.new_app()


@app.command(epilog=o.example("match status"))
def status(file: MatchFile = None, as_json: o.AsJson = False) -> Reply:
    """Show the dealer, the round and the balances."""
    state = read_match(match_path(file))
    return Reply(as_json, status_json(state), status_page(state))


@app.command(epilog=o.example("match replay"))
def replay(
    number: Annotated[int | None, typer.Argument(metavar="[N]", help="Only this hand.")] = None,
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Retell each hand, with its rules, tiles and payments."""
    from mjcalc.match.replay import played_hands
    from mjcalc.views.match.replay import replay_json, replay_page

    hands = played_hands(read_match(match_path(file)), number)
    return Reply(as_json, replay_json(hands), replay_page(hands))


@app.command("settle", epilog=o.example("match settle"))
def settle_up(file: MatchFile = None, as_json: o.AsJson = False) -> Reply:
    """Say who hands over how much, in the fewest transfers."""
    state = read_match(match_path(file))
    settlement = settle(state.balances)
    return Reply(as_json, settle_json(settlement), settle_page(settlement, state))


@app.command(epilog=o.example("match export --to evening.html"))
def export(
    to: Annotated[str, typer.Option(metavar="FILE", help="A name that ends in .html or .csv.")],
    force: Annotated[
        bool, typer.Option("--force", help="Replace a file that is not an earlier export.")
    ] = False,
    file: MatchFile = None,
    as_json: o.AsJson = False,
) -> Reply:
    """Write a page for the group, or a spreadsheet."""
    from mjcalc.match.replay import played_hands
    from mjcalc.views.match import spreadsheet, webpage

    target, state = path_of(to), read_match(match_path(file))
    check_not_a_match(target)
    hands = played_hands(state)
    match target.suffix.lower():
        case ".csv":
            start, text = spreadsheet.START, spreadsheet.write_csv(state, hands)
        case ".html" | ".htm":
            start, text = webpage.START, webpage.write_html(state, hands, settle(state.balances))
        case _:
            raise UsageError(f"{name_of(target)} must end in .html or .csv, which sets the format.")
    if not force:
        _check_replaceable(target, start.encode())
    done = Text(f"{'Replaced' if os.path.exists(target) else 'Wrote'} {name_of(target)}.", "good")
    write_file(target, text.encode())
    return Reply(as_json, {"file": str(target)}, [done])


def _check_replaceable(target: Path, start: bytes) -> None:
    if os.path.isfile(target):
        with file_errors(target, "read"), target.open("rb") as file:
            if file.read(len(start)) not in (start, b""):
                raise FileError(
                    f"{name_of(target)} exists, and is not an earlier export. "
                    "Name another file, or add --force."
                )


@app.command(epilog=o.example("match end"))
def end(file: MatchFile = None, as_json: o.AsJson = False) -> Reply:
    """Settle up, and put the match away under a dated name."""
    with ledger(match_path(file)) as book:
        state, kept = book.state, book.archive()
    settlement = settle(state.balances)
    data = {**settle_json(settlement), **status_json(state), "file": str(kept)}
    moved = Text(f"The match is kept as {name_of(kept)}.", "good")
    return Reply(as_json, data, [*settle_page(settlement, state), GAP, moved])
