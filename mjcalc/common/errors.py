"""The errors that mjcalc raises for bad input, and the fixes that they suggest."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, ClassVar, NamedTuple, Self, TypeAlias

from mjcalc.common.language import tr, tr_context
from mjcalc.common.text import quote


class Call(NamedTuple):
    """A call of the public interface, as data. `action` is a name such as `Match.undo`."""

    action: str
    arguments: tuple[object, ...] = ()
    keywords: tuple[tuple[str, object], ...] = ()

    def plus(self, **keywords: object) -> "Call":
        """Return this call with these keyword arguments added or replaced."""
        return self._replace(keywords=tuple({**dict(self.keywords), **keywords}.items()))

    def __str__(self) -> str:
        words = [*map(repr, self.arguments), *(f"{key}={value!r}" for key, value in self.keywords)]
        return f"{self.action}({', '.join(words)})"


def call(action: str, /, *arguments: object, **keywords: object) -> Call:
    """Return a `Call` of the public function or method named `action`."""
    return Call(action, arguments, tuple(keywords.items()))


class AddParameter(NamedTuple):
    """A fix: try again with one of these parameters. With no `value`, the player chooses it."""

    purpose: str  # An imperative sentence with no full stop, like "Replace the file".
    parameters: tuple[str, ...]
    value: object = None


class OmitParameter(NamedTuple):
    """A fix: try again without this parameter."""

    purpose: str
    parameter: str


class RunCalls(NamedTuple):
    """A fix: make these other calls."""

    purpose: str
    calls: tuple[Call, ...]


Fix: TypeAlias = AddParameter | OmitParameter | RunCalls


def add(purpose: str, *parameters: str, value: object = None) -> AddParameter:
    """Return the fix of trying again with one of these parameters."""
    return AddParameter(purpose, parameters, value)


def run(purpose: str, *calls: Call) -> RunCalls:
    """Return the fix of making these calls."""
    return RunCalls(purpose, calls)


class Note(str):
    """A sentence that comes with an answer. It is a string that may also have `fixes`."""

    fixes: tuple[Fix, ...]

    def __new__(cls, text: str, *fixes: Fix) -> Self:
        note = super().__new__(cls, text)
        note.fixes = fixes
        return note


def say_in_python(fix: Fix) -> str:
    """Return the fix as advice for a Python programmer."""
    if isinstance(fix, RunCalls):
        calls = tr_context("between two calls", " and ").join(map(str, fix.calls))
        return tr("{purpose}: call {calls}.", purpose=fix.purpose, calls=calls)
    if isinstance(fix, OmitParameter):
        return tr("{purpose}: leave out {name}=.", purpose=fix.purpose, name=fix.parameter)
    value = "" if fix.value is None else repr(fix.value)
    choices = (f"{name}={value}" for name in fix.parameters)
    arguments = tr_context("between two arguments", " or ").join(choices)
    return tr("{purpose}: pass {arguments}.", purpose=fix.purpose, arguments=arguments)


class TextSpan(NamedTuple):
    """The part of the user's text that an error is about: `text[start:end]`."""

    text: str
    start: int
    end: int


class MjcalcError(Exception):
    """The base class of every error for bad input. JSON gives its kind as `code`.

    `headline` says in one line what is wrong, and `details` are any further lines. `parameter`
    names the argument at fault, and `place` is the part of its text at fault. `needs` maps each
    missing parameter to the values to choose from. `fixes` are what the user can do next, which
    `str(error)` writes as Python.
    """

    code: ClassVar[str] = "usage"

    def __init__(
        self,
        headline: str,
        place: TextSpan | None = None,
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
        """The headline and the details, one on each line."""
        return "\n".join([self.headline, *self.details])

    @property
    def placed_headline(self) -> str:
        """The headline, followed by the position of the mistake in the user's text."""
        if self.place is None:
            return self.headline
        text, start, end = self.place
        if end - start == len(text):
            return tr("{mistake} (in {text})", mistake=self.headline, text=quote(text, 100))
        return tr(
            "{mistake} (at character {position} of {text})",
            mistake=self.headline,
            position=start + 1,
            text=quote(text, 100),
        )

    def as_json(self) -> dict[str, Any]:
        message = "\n".join([self.placed_headline, *self.details])
        data = {"code": self.code, "message": message, "parameter": self.parameter}
        return {"error": {**data, "needs": self.needs}}

    def __str__(self) -> str:
        gap = "\n" if self.details else " "
        return gap.join([self.placed_headline, *self.details, *map(say_in_python, self.fixes)])


@contextmanager
def errors_about(parameter: str) -> Iterator[None]:
    """Set `parameter` on any `MjcalcError` that is raised inside the `with` block."""
    try:
        yield
    except MjcalcError as error:
        error.parameter = parameter
        raise


class NotationError(MjcalcError):
    """The text cannot be read as the tiles that are needed."""

    code = "notation"


class ImpossibleError(MjcalcError):
    """The input was understood, but it cannot happen in a real game."""

    code = "impossible"


class AmbiguousError(MjcalcError):
    """The answer depends on something that was left out."""

    code = "ambiguous"


class RulesError(MjcalcError):
    """The house rules have a mistake, or they forbid what was asked."""

    code = "rules"


class RuleMistake(NamedTuple):
    """One mistake in a set of house rules, and where it is."""

    where: str  # `file:line`, or empty for a setting that did not come from a file.
    message: str
    fixes: tuple[Fix, ...] = ()

    def __str__(self) -> str:
        return f"{self.where}: {self.message}" if self.where else self.message


class FaultyRulesError(RulesError):
    """The house rules have mistakes. `faults` lists them all, and the message has one per line."""

    def __init__(self, faults: Sequence[RuleMistake]) -> None:
        super().__init__(
            str(faults[0]),
            details=list(map(str, faults[1:])),
            parameter="rules" if faults[0].where else "changes",
            fixes=[*dict.fromkeys(fix for fault in faults for fix in fault.fixes)],
        )
        self.faults = tuple(faults)
        self.args = (self.faults,)  # Pickle passes these to __init__.

    def as_json(self) -> dict[str, Any]:
        return {"error": {**super().as_json()["error"], "faults": list(map(str, self.faults))}}


class FileError(MjcalcError):
    """A file is missing, unreadable, damaged or in the way."""

    code = "file"


class UsageError(MjcalcError):
    """An option or argument is wrong."""
