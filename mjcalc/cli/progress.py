"""A line on stderr that shows how far a long job has got, and is wiped at its end."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from mjcalc.cli.output import write
from mjcalc.cli.terminal import is_terminal

_EVERY = 0.2  # Seconds. A job that is quicker shows nothing.


@contextmanager
def progress(*, wanted: bool = True) -> Iterator[Callable[[str], None]]:
    shown, due = "", time.monotonic() + _EVERY

    def tell(text: str) -> None:
        nonlocal shown, due
        if time.monotonic() >= due:
            shown, due = text, time.monotonic() + _EVERY
            write(f"\r{text}", sys.stderr)

    try:
        yield tell if wanted and is_terminal(sys.stderr) else lambda text: None
    finally:
        if shown:
            write(f"\r{' ' * len(shown)}\r", sys.stderr)
