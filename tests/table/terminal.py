"""`mjcalc table` in a real pseudo-terminal, and its screen as a terminal would draw it."""

import os
import time
from contextlib import suppress

import pexpect
import pyte

from tests.processes import MJCALC

CTRL_C, CTRL_D, UP, TAB, BACK = "\x03", "\x04", "\x1b[A", "\t", "\x7f"


class Terminal:
    def __init__(self, *args, columns=80, rows=40, **env):
        self.screen = pyte.Screen(columns, rows)
        self._stream = pyte.Stream(self.screen)
        self.raw = ""
        self.child = pexpect.spawn(
            MJCALC[0],
            [*MJCALC[1:], "table", *args],
            env={**{k: v for k, v in os.environ.items() if k != "COLUMNS"}, **env},
            dimensions=(rows, columns),
            encoding="utf-8",
        )
        self.child.delaybeforesend = None

    @property
    def lines(self):
        return [line.rstrip() for line in self.screen.display]

    @property
    def said(self):
        return " ".join(" ".join(self.lines).split())

    @property
    def typed(self):
        """The line that the cursor is on."""
        return self.lines[self.screen.cursor.y]

    def _read(self):
        with suppress(pexpect.TIMEOUT):
            text = self.child.read_nonblocking(65_536, timeout=0.05)
            self.raw += text
            self._stream.feed(text)

    def until(self, holds):
        deadline = time.monotonic() + 30
        while not holds():
            assert time.monotonic() < deadline, "\n".join(self.lines)
            self._read()

    def sees(self, *texts, typed=None):
        self.until(lambda: all(text in self.said for text in texts) and typed in (None, self.typed))

    def types(self, keys, *then, typed=None):
        self.child.send(keys)
        self.sees(*then, typed=typed)

    def exit_code(self):
        with suppress(pexpect.EOF):
            self.until(lambda: False)
        self.child.close()
        return self.child.exitstatus
