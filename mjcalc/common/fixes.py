"""What to do about an error or a note, as data. Each front spells it in its own way."""

from typing import NamedTuple, Self, TypeAlias


class Call(NamedTuple):
    """A call of the public interface. `action` is its name there, such as `Match.undo`."""

    action: str
    arguments: tuple[object, ...] = ()
    keywords: tuple[tuple[str, object], ...] = ()

    def plus(self, **keywords: object) -> "Call":
        return self._replace(keywords=tuple({**dict(self.keywords), **keywords}.items()))

    def __str__(self) -> str:
        words = [*map(repr, self.arguments), *(f"{key}={value!r}" for key, value in self.keywords)]
        return f"{self.action}({', '.join(words)})"


def call(action: str, /, *arguments: object, **keywords: object) -> Call:
    return Call(action, arguments, tuple(keywords.items()))


class Add(NamedTuple):
    """Ask again with one of these parameters. With no `value`, the choice is the player's."""

    purpose: str  # Like "To replace it". Each front finishes the sentence.
    parameters: tuple[str, ...]
    value: object = None


class Omit(NamedTuple):
    """Ask again without this parameter."""

    purpose: str
    parameter: str


class Run(NamedTuple):
    """Make these calls."""

    purpose: str
    calls: tuple[Call, ...]


Fix: TypeAlias = Add | Omit | Run


def add(purpose: str, *parameters: str, value: object = None) -> Add:
    return Add(purpose, parameters, value)


def run(purpose: str, *calls: Call) -> Run:
    return Run(purpose, calls)


class Note(str):
    """A sentence that comes with an answer. It is plain text, and may have `fixes` too."""

    fixes: tuple[Fix, ...]

    def __new__(cls, text: str, *fixes: Fix) -> Self:
        note = super().__new__(cls, text)
        note.fixes = fixes
        return note


def say_in_python(fix: Fix) -> str:
    if isinstance(fix, Run):
        return f"{fix.purpose}, call {' and '.join(map(str, fix.calls))}."
    if isinstance(fix, Omit):
        return f"{fix.purpose}, leave out {fix.parameter}=."
    value = "" if fix.value is None else repr(fix.value)
    return f"{fix.purpose}, pass {' or '.join(f'{name}={value}' for name in fix.parameters)}."
