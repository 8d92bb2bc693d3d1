"""How a match opens: afresh, or from where the last one left off."""

from mjcalc.common.errors import RulesError
from mjcalc.common.fixes import Omit
from mjcalc.common.money import same_unit, say_unit
from mjcalc.match.entries import NewSeats, Sheet, merged
from mjcalc.match.players import with_whole_name
from mjcalc.match.state import State


def first_seats(last: State) -> tuple[str, ...]:
    """The last players, as they sat down, before the deal moved round."""
    seatings = [step.entry.players for step in last.standing if isinstance(step.entry, NewSeats)]
    return seatings[-1] if seatings else last.told.players


def carried_on(sheet: Sheet, last: State) -> Sheet:
    """With what is still owed. Someone who isn't playing tonight keeps their place on the tab."""
    owed = {name: amount for name, amount in last.balances.items() if amount}
    if not owed:
        return sheet
    was, now = last.position.unit, sheet.rules.unit
    if not same_unit(was, now):
        raise RulesError(
            f"The last match is kept in {say_unit(was)} and these rules pay in "
            f"{say_unit(now)}, so the sums would mix them.",
            parameter="carry",
            fixes=[Omit("To start from nothing", "carry")],
        )
    tonight = {name: same[0] for name in owed if (same := with_whole_name(name, sheet.players))}
    return sheet._replace(
        carried=merged(owed, tonight), currency=was if len(was) > len(now) else ""
    )
