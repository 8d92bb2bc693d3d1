"""Whether a player may claim a copy of their own last discard."""

from mjcalc.referee.rulings.decision import Decision, you_may
from mjcalc.rules.house import HouseRules
from mjcalc.tiles.tile import Tile


def reclaim(discarded: Tile, claim: Tile, drawn_since: bool, rules: HouseRules) -> Decision:
    before = f"You last discarded {discarded.name}"
    barred = "win, pong or chi"
    return barred_until_drawing(
        discarded, claim, drawn_since, before, barred, "allow_reclaim_discard", rules
    )


def barred_until_drawing(
    earlier: Tile,
    claim: Tile,
    drawn_since: bool,
    before: str,
    barred: str,
    key: str,
    rules: HouseRules,
) -> Decision:
    """This rule and that of a missed claim both bar a copy of an earlier tile."""
    yes, no = (you_may(allowed, f"claim {claim.name}") for allowed in (True, False))
    if claim != earlier:
        return Decision(True, yes, f"{before}, and {claim.name} is a different tile.")
    if drawn_since:
        return Decision(True, yes, f"{before}, but you have drawn since, which lifts the bar.")
    if getattr(rules, key):
        return Decision(True, yes, f"{before}, but this table lets you claim a copy at once.", key)
    why = f"{before}, so you may not {barred} on another {claim.name} until you have drawn again."
    return Decision(False, no, why, key)
