"""How a match opens: afresh, or from where the last one left off."""

from collections.abc import Sequence

from mjcalc.common.errors import RulesError
from mjcalc.common.fixes import Omit
from mjcalc.common.money import same_unit, say_unit
from mjcalc.match.entries import Amounts, NewSeats, merged
from mjcalc.match.players import with_whole_name
from mjcalc.match.state import State
from mjcalc.rules.house import HouseRules


def first_seats(last: State) -> tuple[str, ...]:
    """The last players, as they sat down, before the deal moved round."""
    seatings = [step.entry.players for step in last.standing if isinstance(step.entry, NewSeats)]
    return seatings[-1] if seatings else last.told.players


def brought_forward(last: State, players: Sequence[str], rules: HouseRules) -> Amounts:
    """What is still owed. Someone who isn't playing tonight keeps their place on the tab."""
    owed = {name: amount for name, amount in last.balances.items() if amount}
    if owed and not same_unit(last.position.unit, rules.unit):
        raise RulesError(
            f"The last match is kept in {say_unit(last.position.unit)} and these rules pay in "
            f"{say_unit(rules.unit)}, so the sums would mix them.",
            parameter="carry",
            fixes=[Omit("To start from nothing", "carry")],
        )
    return merged(
        owed, {name: same[0] for name in owed if (same := with_whole_name(name, players))}
    )
