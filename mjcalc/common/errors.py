"""Every way that mjcalc refuses input. `code` is what programs see in JSON."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple

from mjcalc.common.fixes import Fix, say_in_python
from mjcalc.common.words import quote


class Place(NamedTuple):
    """A stretch of what the user typed."""

    text: str
    start: int
    end: int


class MjcalcError(Exception):
    """Bad input.

    `headline` says what is wrong, in a line that can stand alone, and `details` are any lines that
    follow it. `parameter` is the argument at fault, where one is, and `place` the stretch of its
    text. `needs` has each parameter to supply, with the values to pick from. `fixes` are the ways
    forward, which `str(error)` spells as Python.
    """

    code: ClassVar[str] = "usage"

    def __init__(
        self,
        headline: str,
        place: Place | None = None,
        *,
        details: Sequence[str] = (),
        parameter: str | None = None,
        needs: Mapping[str, Sequence[object]] | None = None,
        fixes: Sequence[Fix] = (),
    ) -> None:
        super().__init__(headline)
        self.headline = headline
        self.details = tuple(details)
        self.place = place
        self.parameter = parameter
        self.needs = {name: list(values) for name, values in (needs or {}).items()}
        self.fixes = tuple(fixes)

    @property
    def message(self) -> str:
        """The headline and the details, a line each."""
        return "\n".join([self.headline, *self.details])

    @property
    def placed_headline(self) -> str:
        """The headline and its place, for where nothing can point at the text."""
        if self.place is None:
            return self.headline
        text, start, end = self.place
        where = "in" if end - start == len(text) else f"at character {start + 1} of"
        return f"{self.headline} ({where} {quote(text, 100)})"

    def as_json(self) -> dict[str, Any]:
        message = "\n".join([self.placed_headline, *self.details])
        data = {"code": self.code, "message": message, "parameter": self.parameter}
        return {"error": {**data, "needs": self.needs}}

    def __str__(self) -> str:
        gap = "\n" if self.details else " "
        return gap.join([self.placed_headline, *self.details, *map(say_in_python, self.fixes)])


@contextmanager
def blaming(parameter: str) -> Iterator[None]:
    """Whatever is refused within is this parameter's fault."""
    try:
        yield
    except MjcalcError as error:
        error.parameter = parameter
        raise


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


class Fault(NamedTuple):
    """One thing wrong with a set of house rules."""

    where: str  # `file:line`, or nothing for a change that was given with the question.
    message: str
    fixes: tuple[Fix, ...] = ()

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class FaultyRulesError(RulesError):
    """All the faults of a set of house rules, one to a line."""

    def __init__(self, faults: Sequence[Fault]) -> None:
        super().__init__(
            str(faults[0]),
            details=list(map(str, faults[1:])),
            parameter="rules" if faults[0].where else "changes",
            fixes=[*dict.fromkeys(fix for fault in faults for fix in fault.fixes)],
        )
        self.faults = tuple(faults)
        self.args = (self.faults,)  # What pickle builds it from again.

    def as_json(self) -> dict[str, Any]:
        return {"error": {**super().as_json()["error"], "faults": list(map(str, self.faults))}}


class FileError(MjcalcError):
    """A file is missing, unreadable, damaged or in the way."""

    code = "file"


class UsageError(MjcalcError):
    """An option or argument is wrong."""
