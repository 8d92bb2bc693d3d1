"""The `mjcalc` command. Each module here reads options, asks one question, and replies."""

from mjcalc.cli.app import main

__all__ = ["main"]
