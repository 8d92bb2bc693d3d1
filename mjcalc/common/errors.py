"""Every way that mjcalc refuses input. `code` is what programs see in JSON."""

from collections.abc import Sequence
from typing import ClassVar, NamedTuple

from mjcalc.common.words import quote


class Place(NamedTuple):
    """A stretch of what the user typed."""

    text: str
    start: int
    end: int


class MjcalcError(Exception):
    """Bad input. The message says what is wrong, where, and how to fix it."""

    code: ClassVar[str] = "usage"

    def __init__(self, message: str, place: Place | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.place = place

    def __str__(self) -> str:
        if self.place is None:
            return self.message
        text, start, end = self.place
        where = "in" if end - start == len(text) else f"at character {start + 1} of"
        return f"{self.message} ({where} {quote(text, 100)})"


class NotationError(MjcalcError):
    """The text does not spell the tiles that the command needs."""

    code = "notation"


class ImpossibleError(MjcalcError):
    """It is understood, and cannot have happened at a table."""

    code = "impossible"


class AmbiguousError(MjcalcError):
    """The answer depends on something that was left out."""

    code = "ambiguous"


class RulesError(MjcalcError):
    """The house rules are faulty, or forbid what was asked."""

    code = "rules"


class FaultyRulesError(RulesError):
    """All the faults of a set of house rules, one to a line."""

    def __init__(self, faults: Sequence[str]) -> None:
        super().__init__("\n".join(faults))
        self.faults = tuple(faults)


class FileError(MjcalcError):
    """A file is missing, unreadable, damaged or in the way."""

    code = "file"


class UsageError(MjcalcError):
    """An option or argument is wrong."""
