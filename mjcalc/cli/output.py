"""Printing pages, JSON and errors, and asking simple questions."""

import errno
import os
import shutil
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TextIO

import typer

from mjcalc import FileError, MjcalcError, UsageError
from mjcalc.cli.fixes import FixFormatter
from mjcalc.cli.terminal import is_terminal, shows_colour
from mjcalc.common.errors import FaultyRulesError, RunCalls
from mjcalc.common.language import tr
from mjcalc.common.text import join_sentences
from mjcalc.results.result import Json
from mjcalc.rules.values import FlagType
from mjcalc.views.page import CommandLine, Page, Text
from mjcalc.views.screen import Screen, text_width


def screen_of(stream: TextIO) -> Screen:
    """Return the width, encoding and colour support of a stream."""
    width = min(max(shutil.get_terminal_size().columns, 20), 100)
    return Screen(width, shows_colour(stream), stream.encoding or "utf-8")


def show(page: Page, stream: TextIO | None) -> None:
    """Print a page."""
    if stream:
        write(screen_of(stream).render(page), stream)


def write_json(data: Json) -> bool:
    """Print one line of JSON, and return whether stdout is still open."""
    import json  # A text answer starts faster without it.

    return write(json.dumps(data) + "\n", sys.stdout)


def _error_page(error: MjcalcError, headline: str, formatter: FixFormatter) -> Page:
    if isinstance(error, FaultyRulesError):  # Each fault is one unwrapped line, for editors.
        formatter = formatter.without("rules", "changes")  # They would fail again.
        set_option = formatter.option("changes")
        faults = [fault._replace(where=fault.where or set_option) for fault in error.faults]
        page: Page = [CommandLine(str(fault), 0) for fault in faults]
        page += [Text(line) for line in error.details[len(faults) - 1 :]]
    else:
        page = [
            Text(line.strip(), indent=2 if line.startswith(" ") else 0)
            for line in (headline, *error.details)
        ]
    first, *rest = page
    if isinstance(first, Text) and not any(isinstance(fix, RunCalls) for fix in error.fixes):
        return [*formatter.with_fixes(first, error.fixes), *rest]  # Fixes before the details.
    if isinstance(first, Text) and not rest:
        return formatter.with_fixes(first, error.fixes)
    return [*page, *(block for block in formatter.with_fixes(Text(""), error.fixes) if block[0])]


def error_json(error: MjcalcError, formatter: FixFormatter, notes: Sequence[str] = ()) -> Json:
    """Return the error as JSON, with its fixes and the notes at the end of its message."""
    data = error.as_json()
    page = _error_page(error, error.placed_headline, formatter)
    lines = (" " * block.indent + str(block[0]) for block in page)
    data["error"]["message"] = "\n".join([*lines, *map(formatter.note, notes)])
    if isinstance(error, FaultyRulesError):
        data["error"]["faults"] = [str(block[0]) for block in page[: len(error.faults)]]
    return data


def report_error(
    error: MjcalcError,
    formatter: FixFormatter,
    notes: Sequence[str] = (),
    *,
    as_json: bool = False,
) -> int:
    """Print the error and the notes, and return the exit code."""
    if sys.stderr:
        headline = tr("Error: {message}", message=error.headline)
        show(_error_page(error, headline, formatter), sys.stderr)
        write(screen_of(sys.stderr).point_at(error.place) if error.place else "", sys.stderr)
        show(formatter.page([Text(note, "note") for note in notes]), sys.stderr)
    if as_json:
        with suppress(FileError):  # Report the first error, not this one.
            write_json(error_json(error, formatter, notes))
    return 2


def write(text: str, stream: TextIO | None) -> bool:
    """Write the text at once, and return whether the stream is still open."""
    if not stream:  # The shell has closed it.
        return False
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        handle_write_error(error, stream)
        return False
    return True


def handle_write_error(error: OSError, stream: TextIO) -> None:
    """Silence a stream that failed. Raises `FileError`, unless it is a closed pipe or stderr."""
    # Point the stream at nothing, or Python would fail again flushing it on the way out.
    os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    is_closed = isinstance(error, BrokenPipeError) or (  # Windows reports a closed pipe as EINVAL.
        sys.platform == "win32" and error.errno == errno.EINVAL
    )
    if not (is_closed or stream is sys.stderr):
        raise FileError(tr("Cannot write the answer: {reason}.", reason=error.strerror)) from None


_PROGRESS_SECONDS = 0.2  # A job that is quicker than this shows no progress.


@contextmanager
def progress(*, wanted: bool = True) -> Iterator[Callable[[str], None]]:
    """Yield a function that shows a line of progress on a terminal. The line is erased after."""
    shown, due = "", time.monotonic() + _PROGRESS_SECONDS

    def show_progress(text: str) -> None:
        nonlocal shown, due
        if time.monotonic() >= due:
            shown, due = text, time.monotonic() + _PROGRESS_SECONDS
            write(f"\r{text}", sys.stderr)

    try:
        yield show_progress if wanted and is_terminal(sys.stderr) else lambda text: None
    finally:
        if shown:
            write(f"\r{' ' * text_width(shown)}\r", sys.stderr)


def ask(prompt: str) -> str:
    """Return one line of input. The end of the input stops the command, as Ctrl-C does."""
    if sys.stderr:
        write(screen_of(sys.stderr).safe(f"{prompt}: "), sys.stderr)
    line = sys.stdin.buffer.readline(10_000) if sys.stdin else b""
    if not line:
        raise typer.Abort
    return line.decode(sys.stdin.encoding, "surrogateescape").strip()


def reject_answer(reason: str) -> None:
    """Tell the user why an answer was not accepted."""
    show([Text(join_sentences(reason, tr("Try again.")), "bad")], sys.stderr)


def confirm(prompt: str, *, default: bool) -> bool:
    """Ask until the answer is yes or no, and return whether it is yes."""
    while True:
        text = ask(f"{prompt} [{'Y/n' if default else 'y/N'}]")
        try:
            return says_yes(text) if text else default
        except UsageError:
            reject_answer(tr("Answer yes or no."))


def says_yes(text: str) -> bool:
    """Return True for a yes and False for a no. Raises `UsageError` for anything else."""
    return FlagType().read(text)
