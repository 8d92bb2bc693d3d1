"""Writes a page or a spreadsheet to a file, without overwriting anything else by accident."""

import os

from mjcalc.api.language import in_language
from mjcalc.common.errors import FileError, UsageError, add, errors_about
from mjcalc.common.language import LANGUAGES, tr
from mjcalc.match.state import MatchState
from mjcalc.results.review import Exported, Replay, Settlement
from mjcalc.results.season import Season
from mjcalc.storage.files import name_of, path_of, read_bytes, write_file
from mjcalc.storage.match_file import check_not_a_match
from mjcalc.views import spreadsheet
from mjcalc.views.html import exports as html

MOST_PLAYERS = 200  # Each has a column, or a line in the chart, as long as the match.


def export(subject: MatchState | Season, to: str | os.PathLike[str], *, force: bool) -> Exported:
    """Write a match or a season as the .html or .csv file `to`, and return where it was written."""
    players = len(subject.players if isinstance(subject, Season) else subject.balances)
    with errors_about("to"):
        target = path_of(to)
        check_not_a_match(target)
        if target.suffix.lower() not in (".csv", ".html", ".htm"):
            raise UsageError(
                tr("{file} must end in .html or .csv, which sets the format.", file=name_of(target))
            )
        if players > MOST_PLAYERS:
            raise UsageError(
                tr(
                    "That is {count} players, and the limit for an export is {limit}.",
                    count=f"{players:,}",
                    limit=MOST_PLAYERS,
                )
            )
        replaced = os.path.isfile(target)
        start = read_bytes(target, 1000) if replaced and not force else b""
        if start and not start.startswith(_export_starts()):
            fix = add(tr("Replace the file"), "force", value=True)
            raise FileError(
                tr("{file} exists, and is not an earlier export.", file=name_of(target)),
                fixes=[fix],
            )
        write_file(target, export_text(subject, as_csv=target.suffix.lower() == ".csv").encode())
    return Exported(target, replaced=replaced)


def _export_starts() -> tuple[bytes, ...]:
    """Return how each kind of export begins, in each language."""
    starts = []
    for code in LANGUAGES:
        with in_language(code):
            starts += [html.page_start(), *spreadsheet.csv_starts()]
    return tuple(start.encode() for start in starts)


def export_text(subject: MatchState | Season, *, as_csv: bool) -> str:
    """Return a match or a season as CSV, or else as an HTML page."""
    if isinstance(subject, Season):
        return spreadsheet.write_season_csv(subject) if as_csv else html.write_season_html(subject)
    replay = Replay(subject, None)
    return spreadsheet.write_csv(replay) if as_csv else html.write_html(replay, Settlement(subject))
