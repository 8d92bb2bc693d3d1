"""Everything that reaches stdout or stderr goes through here."""

import errno
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import TextIO

from mjcalc import FileError, MjcalcError
from mjcalc.api.fronts import FaultyRulesError, Json, Run
from mjcalc.cli.spelling import Spelling
from mjcalc.cli.terminal import shows_colour
from mjcalc.views.page import Command, Page, Text
from mjcalc.views.screen import Screen


def screen_of(stream: TextIO) -> Screen:
    return Screen.of(stream, colour=shows_colour(stream))


def show(page: Page, stream: TextIO | None) -> None:
    if stream:
        write(screen_of(stream).render(page), stream)


def write_json(data: Json) -> bool:
    """Whether anybody is still reading."""
    import json

    return write(json.dumps(data) + "\n", sys.stdout)


def _error_page(error: MjcalcError, headline: str, spelling: Spelling) -> Page:
    if isinstance(error, FaultyRulesError):  # Whole lines, for an editor to jump by.
        spelling = spelling.without("rules", "changes")  # Or the advice would be refused too.
        changes = spelling.option("changes")
        places = [fault._replace(where=fault.where or changes) for fault in error.faults]
        page: Page = [Command(str(fault), 0) for fault in places]
        page += [Text(line) for line in error.details[len(places) - 1 :]]
    else:
        page = [
            Text(line.strip(), indent=2 if line.startswith(" ") else 0)
            for line in (headline, *error.details)
        ]
    first, *rest = page
    if isinstance(first, Text) and not any(isinstance(fix, Run) for fix in error.fixes):
        return [*spelling.with_fixes(first, error.fixes), *rest]  # Before any list of choices.
    if isinstance(first, Text) and not rest:
        return spelling.with_fixes(first, error.fixes)
    return [*page, *(block for block in spelling.with_fixes(Text(""), error.fixes) if block[0])]


def error_json(error: MjcalcError, spelling: Spelling, notes: Sequence[str] = ()) -> Json:
    """Its message ends with the fixes, as this front spells them."""
    data = error.as_json()
    page = _error_page(error, error.placed_headline, spelling)
    lines = (" " * block.indent + str(block[0]) for block in page)
    data["error"]["message"] = "\n".join([*lines, *map(spelling.note, notes)])
    if isinstance(error, FaultyRulesError):
        data["error"]["faults"] = [str(block[0]) for block in page[: len(error.faults)]]
    return data


def complain(
    error: MjcalcError, spelling: Spelling, notes: Sequence[str] = (), *, as_json: bool
) -> int:
    if sys.stderr:
        start = "" if isinstance(error, FaultyRulesError) else "Error: "
        show(_error_page(error, start + error.headline, spelling), sys.stderr)
        write(screen_of(sys.stderr).point_at(error.place) if error.place else "", sys.stderr)
        show(spelling.page([Text(note, "note") for note in notes]), sys.stderr)
    if as_json:
        with suppress(FileError):  # The first fault is the one to report.
            write_json(error_json(error, spelling, notes))
    return 2


def write(text: str, stream: TextIO | None) -> bool:
    """Whether anybody is still reading."""
    if not stream:  # The shell has closed it.
        return False
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        return failed(error, stream)
    return True


def failed(error: OSError, stream: TextIO) -> bool:
    """A reader who has gone is no fault. Windows calls that an invalid argument."""
    # Point the stream at nothing, or Python would fail again flushing it on the way out.
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    has_gone = isinstance(error, BrokenPipeError) or (
        sys.platform == "win32" and error.errno == errno.EINVAL
    )
    if has_gone or stream is sys.stderr:
        return False
    raise FileError(f"Cannot write the answer: {error.strerror}.") from None
