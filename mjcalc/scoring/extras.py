"""Claiming the table's own patterns and side payments, which no tiles can show."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from mjcalc.common.errors import RulesError, UsageError
from mjcalc.common.text import slug
from mjcalc.common.words import did_you_mean, listed, quote
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.win import Win

_Value = TypeVar("_Value")


def extra_names(rules: HouseRules) -> list[str]:
    """All that can be claimed at this table."""
    return [*dict.fromkeys(name for name, _ in (*rules.extra_tai, *rules.extra_pay))]


def claiming(win: Win, extra: str | Sequence[str] | None, rules: HouseRules) -> Win:
    """The win with these claims, each in the table's own spelling."""
    typed = [extra] if isinstance(extra, str) else [] if extra is None else extra
    if not (isinstance(typed, list | tuple) and all(isinstance(name, str) for name in typed)):
        raise UsageError('Extras are names, like ["middle_wait"].', parameter="extra")
    known = {slug(name): name for name in reversed(extra_names(rules))}
    for name in typed:
        if slug(name) not in known:
            raise _unknown(name, rules)
    return win._replace(extra=tuple(known[slug(name)] for name in typed))


def _unknown(name: str, rules: HouseRules) -> RulesError:
    from mjcalc.scoring.patterns.names import pattern_named

    names = extra_names(rules)
    if pattern_named(name):
        why = "It is one of the usual patterns, which are found without being claimed."
    elif names:
        why = f"It has {listed(map(quote, names))}.{did_you_mean(name, names)}"
    else:
        why = "It has none. They are listed under [extra_tai] and [extra_pay] in its rules."
    return RulesError(
        f"{quote(name)} is not one of this table's extras. {why}",
        parameter="extra",
        needs={"extra": names} if names else None,
    )


def claimed(extra: Iterable[str], table: Iterable[tuple[str, _Value]]) -> dict[str, _Value]:
    """The rows of `[extra_tai]` or `[extra_pay]` that these names claim, each once."""
    wanted = set(map(slug, extra))
    return {name: value for name, value in table if slug(name) in wanted}


def repeated_claims(win: Win) -> Iterator[str]:
    for name in dict.fromkeys(win.extra):
        if win.extra.count(name) > 1:
            yield f"{quote(name)} was claimed more than once, and counts once."
