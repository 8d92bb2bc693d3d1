"""`mjcalc score --batch`, which prints one line of JSON for each line that it reads."""

import sys
from collections.abc import Mapping

import typer

from mjcalc import MjcalcError, UsageError, score_batch
from mjcalc.api.batch import lines_in
from mjcalc.cli.arguments import command_notes
from mjcalc.cli.fixes import FixFormatter
from mjcalc.cli.options import chosen_table
from mjcalc.cli.output import error_json, progress, report_error, show, write_json
from mjcalc.cli.terminal import is_terminal
from mjcalc.common.language import tr, tr_plural
from mjcalc.common.text import join_sentences
from mjcalc.scoring.win import MANNERS
from mjcalc.views.common import note_lines


class _JsonKeyFormatter(FixFormatter):
    """Writes a fix as a key to add to the JSON line, instead of as an option."""

    def option(self, parameter: str) -> str:
        return f'"{super().option(parameter)[2:].replace("-", "_")}"'


_LINE_FORMATTER = _JsonKeyFormatter(
    dict.fromkeys(("seat", "round", "shooter", "zimo", "bao", "extra", "players", *MANNERS), "")
)


def run_batch(ctx: typer.Context, file: str, keywords: Mapping[str, object]) -> int:
    """Score each line of the file, with `keywords` as its defaults, and return the exit code."""
    table, notes = chosen_table(ctx), command_notes(ctx)
    match = table.open_match()
    rules, warnings = table.batch_rules(match)
    defaults = {**keywords, "players": table.players, "for_hand": table.for_hand}
    answers = score_batch(
        lines_in(file), defaults=defaults, rules=rules, changes=table.changes, match=match
    )
    formatter = FixFormatter({"match": "", "players": "N"})
    show(formatter.page(note_lines([*notes, *warnings])), sys.stderr)
    notes.clear()

    bad_count, first_error = 0, ""
    with progress(wanted=not is_terminal(sys.stdout)) as show_progress:
        for line in answers:
            data = line.as_json()
            if isinstance(line.answer, MjcalcError):
                data["error"] |= error_json(line.answer, _LINE_FORMATTER)["error"]
                bad_count += 1
                message = data["error"]["message"]
                first_error = first_error or tr(
                    "The first is line {number}: {message}", number=line.number, message=message
                )
            if not write_json(data):
                return 2 if bad_count else 0
            show_progress(tr("{count} lines scored", count=f"{line.number:,}"))
    if not bad_count:
        return 0
    summary = tr_plural(
        "The batch has {count} bad line.", "The batch has {count} bad lines.", bad_count
    )
    return report_error(UsageError(join_sentences(summary, first_error)), FixFormatter())
