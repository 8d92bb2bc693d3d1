"""What a table allows of fei."""

from mjcalc.common.errors import ImpossibleError, RulesError
from mjcalc.common.fixes import add
from mjcalc.rules.house import HouseRules
from mjcalc.tiles.hand import Hand


def check_fei_count(fei: int, rules: HouseRules, parameter: str = "hand") -> None:
    if fei and not rules.fei:
        raise RulesError(
            "X is a fei (a joker), and this table has none: its rule fei is 0.",
            parameter=parameter,
            fixes=[add("For a table with four", "changes", value=("fei=4",))],
        )
    if fei > rules.fei:
        raise ImpossibleError(
            f"That makes {fei} fei, and this table's set has only {rules.fei} (fei).",
            parameter=parameter,
        )


def check_fei(hand: Hand, rules: HouseRules, parameter: str = "hand") -> None:
    """Refuse fei that this table doesn't allow, in a hand of any length."""
    check_fei_count(hand.fei, rules, parameter)
    for meld in hand.melds:
        if meld.fei_for and not rules.fei_in_claimed_sets:
            raise RulesError(
                f"{meld} has a fei, and this table allows none in a claimed set "
                "(fei_in_claimed_sets).",
                parameter=parameter,
            )
