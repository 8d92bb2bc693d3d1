"""Asking the player. Questions go to stderr, so that stdout holds only the answer."""

import sys

import typer

from mjcalc import UsageError
from mjcalc.api.fronts import says_yes
from mjcalc.cli.output import screen_of, show, write
from mjcalc.views.page import Text


def ask(prompt: str) -> str:
    """One line. The end of the input stops the command, as Ctrl-C does."""
    if sys.stderr:
        write(screen_of(sys.stderr).safe(f"{prompt}: "), sys.stderr)
    line = sys.stdin.buffer.readline(10_000) if sys.stdin else b""
    if not line:
        raise typer.Abort
    return line.decode(sys.stdin.encoding, "surrogateescape").strip()


def refuse(why: str) -> None:
    show([Text(f"Try again: {why}", "bad")], sys.stderr)


def confirm(prompt: str, *, default: bool) -> bool:
    while True:
        text = ask(f"{prompt} [{'Y/n' if default else 'y/N'}]")
        try:
            return says_yes(text) if text else default
        except UsageError:
            refuse("answer yes or no.")
