"""Whether the opening discards end the hand."""

from collections.abc import Sequence

from mjcalc.common.errors import UsageError
from mjcalc.common.words import counted
from mjcalc.referee.rulings.decision import Decision
from mjcalc.rules.house import HouseRules
from mjcalc.tiles.seating import Seating
from mjcalc.tiles.tile import WINDS, Tile
from mjcalc.tiles.writing import say_each


def four_winds(
    tiles: Sequence[Tile], interrupted: bool, later: bool, seating: Seating, rules: HouseRules
) -> Decision:
    if len(tiles) != len(seating.seats):
        raise UsageError(
            f"That is {counted(len(tiles), 'tile')}. Give {seating.everyone} discards, "
            f"like {' '.join('E' for _ in seating.seats)}.",
            parameter="tiles",
        )
    key, play_on = "four_winds_redeal", "No redeal: play on."
    if len(set(tiles)) > 1 or tiles[0] not in WINDS:
        return Decision(False, play_on, f"{say_each(tiles)} are not all the same wind.")
    threw = f"{seating.everyone.capitalize()} players discarded {tiles[0].name}"
    if later:
        return Decision(False, play_on, f"{threw}, but not in the first go-round.")
    if interrupted:
        return Decision(False, play_on, f"{threw}, but a claim or a kong came between.")
    if not rules.four_winds_redeal:
        return Decision(False, play_on, f"{threw}, but this table doesn't redeal for it.", key)
    why = f"{threw} in the first go-round. Instant payments stand, and the dealer deals again."
    return Decision(True, "Yes, the hand is redealt.", why, key)
