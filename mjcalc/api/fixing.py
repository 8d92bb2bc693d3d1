"""From what was asked of `fix` to an entry and its place."""

from collections.abc import Callable, Sequence
from typing import Any

from mjcalc.api.book import Correction, Placing
from mjcalc.api.public import read_texts, unknown_keyword
from mjcalc.api.rules import rules_from
from mjcalc.common.errors import UsageError
from mjcalc.common.fixes import Omit
from mjcalc.match.corrections import check_replaceable, place_of
from mjcalc.match.editing import edited, nothing_named
from mjcalc.match.play import Made
from mjcalc.match.state import State
from mjcalc.match.undoing import removal
from mjcalc.results.entry import Record
from mjcalc.rules.values import read_flag


def fixing(
    state: State, number: int, remove: bool, without: str | Sequence[str], given: Correction
) -> tuple[Callable[[State], Made], Placing]:
    for name in given.keys() - Correction.__annotations__.keys():
        raise unknown_keyword(name, Correction.__annotations__)
    placing: Placing = {"yes": given.get("yes", False), "keep_deal": given.get("keep_deal", False)}
    named: dict[str, Any] = {
        name: value for name, value in given.items() if value is not None and name not in placing
    }
    for name in named.keys() & {"zimo", "from_deal", "kong", "keep_balances"}:
        named[name] = read_flag(named[name], name)
    left_out = read_texts(without, "without")
    if remove:
        if named or left_out:
            fix = Omit("To change it", "remove")
            raise UsageError(
                "An entry is either changed or removed.", parameter="remove", fixes=[fix]
            )
        return lambda state: Made(removal(state, number)), placing

    step = place_of(state, number, "number")
    check_replaceable(step, "number")
    if not (named or left_out or step.undone_by):
        raise nothing_named(step, Record(step, state).text)
    if "newcomer" in named:
        named["newcomer"] = read_texts(named["newcomer"], "newcomer")
    if "rules" in named:
        named["rules"] = rules_from(named["rules"])
    placing["instead_of"] = step.number
    return lambda there: edited(step, there, named, left_out), placing
