"""Whether a player may win or pong on a copy of a tile that they let pass."""

from mjcalc.referee.rulings.decision import Decision
from mjcalc.referee.rulings.reclaim import barred_until_drawing
from mjcalc.rules.house import HouseRules
from mjcalc.tiles.tile import Tile


def missed(passed: Tile, claim: Tile, drawn_since: bool, rules: HouseRules) -> Decision:
    before = f"You let {passed.name} pass"
    return barred_until_drawing(
        passed, claim, drawn_since, before, "win or pong", "allow_missed_claim", rules
    )
