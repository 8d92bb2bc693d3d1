"""Everything that reaches stdout or stderr goes through here."""

import os
import sys
from typing import NamedTuple, TextIO

from mjcalc.common.errors import FaultyRulesError, FileError, MjcalcError
from mjcalc.views.common import error_json
from mjcalc.views.page import Block, Command, Json, Page, Text
from mjcalc.views.screen import Screen


class Reply(NamedTuple):
    """A command's answer in both forms. `yes` decides between exit codes 0 and 1."""

    as_json: bool
    data: Json
    page: Page
    yes: bool = True


def send(reply: Reply) -> int:
    if reply.as_json:
        write_json(reply.data)
    else:
        show(reply.page)
    return 0 if reply.yes else 1


def show(page: Page, stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    if stream:  # None when the shell has closed it.
        _write(Screen.of(stream).render(page), stream)


def write_json(data: Json) -> bool:
    """Whether anybody is still reading."""
    import json

    return bool(sys.stdout) and _write(json.dumps(data) + "\n", sys.stdout)


def complain(error: MjcalcError, *, as_json: bool) -> int:
    screen = Screen.of(sys.stderr)
    lines = error.message.split("\n")
    if isinstance(error, FaultyRulesError):  # Whole lines, for an editor to jump by.
        text = "".join(f"{screen.safe(line)}\n" for line in lines)
    else:
        lines[0] = f"Error: {lines[0]}"
        text = screen.render(list(map(_block, lines)))
    _write(text + (screen.point_at(error.place) if error.place else ""), sys.stderr)
    if as_json:
        write_json(error_json(error))
    return 2


def _block(line: str) -> Block:
    if line.startswith("  mjcalc "):
        return Command(line.strip())
    return Text(line.strip(), indent=2 * line.startswith(" "))


def _write(text: str, stream: TextIO) -> bool:
    try:
        stream.write(text)
        stream.flush()
    except OSError as error:
        # Point the stream at nothing, or Python would fail again flushing it on the way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(error, BrokenPipeError) or stream is sys.stderr:
            return False
        raise FileError(f"Cannot write the answer: {error.strerror}.") from None
    return True
