"""Asking the player. Questions go to stderr, so that stdout holds only the answer."""

import sys

import typer

from mjcalc.cli.output import show
from mjcalc.common.errors import UsageError
from mjcalc.rules.values import Flag
from mjcalc.views.page import Text
from mjcalc.views.screen import Screen


def on_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stderr))


def ask(prompt: str) -> str:
    """One line. The end of the input stops the command, as Ctrl-C does."""
    sys.stderr.write(Screen.of(sys.stderr).safe(f"{prompt}: "))
    sys.stderr.flush()
    line = sys.stdin.buffer.readline(10_000) if sys.stdin else b""
    if not line:
        raise typer.Abort
    return line.decode(sys.stdin.encoding, "surrogateescape").strip()


def refuse(error: UsageError) -> None:
    show([Text(f"Try again: {error.message}", "bad")], sys.stderr)


def confirm(prompt: str, *, default: bool) -> bool:
    while True:
        try:
            return Flag().read(ask(f"{prompt} [{'Y/n' if default else 'y/N'}]") or default)
        except UsageError:
            refuse(UsageError("answer yes or no."))
