"""Players' names: reading four of them, and finding one by its start."""

import re
import unicodedata
from collections.abc import Collection, Sequence

from mjcalc.common.errors import AmbiguousError, UsageError
from mjcalc.common.words import counted, folded, listed, nearest, quote, repaired

LONGEST_NAME = 100


def _tidied(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text).split())


def read_names(text: str) -> tuple[str, ...]:
    """`Ann,Ben,Cai,Dev`."""
    names = map(_tidied, re.split("[,，、]", repaired(text)))
    return checked_four([name for name in names if name])


def checked_four(names: Sequence[str]) -> tuple[str, ...]:
    if len(names) != 4 or not all(map(folded, names)):
        raise UsageError(
            f"That is {counted(sum(bool(folded(name)) for name in names), 'name')}. "
            "Give four, East to North, with a comma between them, like Ann,Ben,Cai,Dev."
        )
    seen: dict[str, str] = {}
    for name in names:
        if len(name) > LONGEST_NAME:
            raise UsageError(f"{quote(name)} is too long: the limit is {LONGEST_NAME} characters.")
        if folded(name) in seen:
            raise UsageError(
                f"{quote(seen[folded(name)])} and {quote(name)} are the same name. "
                "Give each player their own, in more than its letter case."
            )
        seen[folded(name)] = name
    return tuple(names)


def candidates(text: str, names: Collection[str]) -> list[str]:
    """The player with this whole name, or else all whose names start so."""
    word = folded(text)
    exact = [name for name in names if folded(name) == word]
    return exact or [name for name in names if word and folded(name).startswith(word)]


def find(text: str, names: Collection[str]) -> str:
    found = candidates(text, names)
    if len(found) > 1:
        choices = listed(map(quote, found), "or")
        raise AmbiguousError(f"{quote(text)} could be {choices}. Type more of the name.")
    if not found:
        by_folded = {folded(name): name for name in names}
        near = nearest(folded(text), by_folded)
        guess = f" Did you mean {quote(by_folded[near])}?" if near else ""
        players = listed(map(quote, names))
        raise UsageError(f"{quote(text)} is not playing.{guess} The players are {players}.")
    return found[0]
