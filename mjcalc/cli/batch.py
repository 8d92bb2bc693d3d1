"""`mjcalc score --batch`: a line in, a line out, and nothing kept."""

from collections.abc import Iterator
from pathlib import Path

from mjcalc.batch import LONGEST_LINE, Request, read_request
from mjcalc.cli.output import complain, write_json
from mjcalc.common.errors import MjcalcError, UsageError
from mjcalc.common.words import counted
from mjcalc.payments.scored import score_text
from mjcalc.referee.explanation import explanation
from mjcalc.scoring.win import Win
from mjcalc.storage.files import file_errors, stream_lines
from mjcalc.storage.rules_source import InForce
from mjcalc.views.common import error_json
from mjcalc.views.explain import explain_json
from mjcalc.views.page import Json
from mjcalc.views.score import score_json


def run_batch(source: str, win: Win, table: InForce, *, explain: bool) -> int:
    defaults = Request("", win, table, explain)
    bad, first_fault = 0, ""
    for number, line in enumerate(_lines(source), 1):
        if len(line) <= LONGEST_LINE and not line.strip():
            continue
        try:
            data = answer(line, defaults)
        except MjcalcError as error:
            data = error_json(error)
            data["error"]["line"] = number
            bad, first_fault = bad + 1, first_fault or f"line {number}: {error}"
        if not write_json(data):
            return 2 if bad else 0
    if bad:
        summary = UsageError(f"{counted(bad, 'bad line')} in the batch. The first is {first_fault}")
        return complain(summary, as_json=False)
    return 0


def answer(line: str, defaults: Request) -> Json:
    hand, win, table, explain = read_request(line, defaults)
    result = score_text(hand, win, table.rules)
    data = score_json(result, table)
    return data | explain_json(explanation(result, win)) if explain else data


def _lines(source: str) -> Iterator[str]:
    stdin = source == "-"
    with (
        file_errors(Path(source), "read"),
        open(0 if stdin else source, "rb", closefd=not stdin) as file,
    ):
        yield from stream_lines(file, LONGEST_LINE)
