"""Decorators and checks that every public function applies to its arguments."""

from collections.abc import Callable, Collection
from functools import wraps
from types import UnionType
from typing import ParamSpec, TypeVar

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.common.money import exact
from mjcalc.common.text import did_you_mean, join_sentences, quote, suggest_word

_Parameters = ParamSpec("_Parameters")
_Returned = TypeVar("_Returned")

# Keywords that someone who knows the command's options may try, and the right ones.
_PYTHON_NAMES = {"from": "shooter", "from_": "shooter", "self_draw": "zimo", "set": "changes"}


def unknown_keyword(name: str, known: Collection[str]) -> UsageError:
    """Return the error for a keyword argument that is not `known`, with a suggestion."""
    meant = _PYTHON_NAMES.get(name, name)
    if meant == "changes" and meant not in known and "rules" in known:
        advice = tr("To change a rule, pass rules=load_rules(changes=...).")
    else:
        advice = suggest_word(meant) if meant in known else did_you_mean(name, known)
    return UsageError(
        join_sentences(tr("{name} is not an option here.", name=quote(name)), advice),
        parameter=name,
    )


def check_kind(value: object, kind: type | UnionType, what: str, parameter: str) -> None:
    """Raise `UsageError` unless the value is of this type. `what` names the type in words."""
    if not isinstance(value, kind):
        raise UsageError(f"Give {what}, not {type(value).__name__}.", parameter=parameter)


def checked(function: Callable[_Parameters, _Returned]) -> Callable[_Parameters, _Returned]:
    """Decorate a function so that a misspelled keyword raises `UsageError` with a suggestion."""

    @wraps(function)
    def with_known_keywords(*args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Returned:
        try:
            return function(*args, **kwargs)
        except TypeError:
            from inspect import signature  # Slow to import, and needed only for an error.

            known = signature(function).parameters
            if not any(parameter.kind is parameter.VAR_KEYWORD for parameter in known.values()):
                for name in kwargs.keys() - known.keys():
                    raise unknown_keyword(name, known) from None
            raise

    return with_known_keywords


def public(function: Callable[_Parameters, _Returned]) -> Callable[_Parameters, _Returned]:
    """Decorate a public function to check its keywords and to use mjcalc's decimal context."""
    return checked(exact(function))
