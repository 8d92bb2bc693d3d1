"""Keeping a match in a test, by its commands."""

from pathlib import Path

from tests.command import ask, refusal


def play(*commands):
    """The JSON of the last."""
    return [ask(f"match {command}", code=0) for command in commands][-1]


def balances(status=None, key="balances"):
    return " ".join((status or ask("match status"))[key].values())


def stands():
    status = ask("match status")
    return f"{status['hand']} {status['round']} {status['dealer']}: {balances(status)}"


def entries():
    """By number, in the order of play."""
    hands = ask("match replay")["hands"]
    return {entry["number"]: entry for hand in hands for entry in hand["entries"]}


def refused(command, code=None):
    """The message, once it is seen that nothing was written."""
    before = {path: path.read_bytes() for path in Path().glob("*.toml")}
    message = refusal(f"match {command}", code=code)
    assert {path: path.read_bytes() for path in Path().glob("*.toml")} == before
    return message
