"""The swap call: what may be thrown straight after a chi or pong."""

from collections.abc import Sequence

from mjcalc.common.errors import AmbiguousError, ImpossibleError
from mjcalc.common.words import listed
from mjcalc.referee.rulings.decision import Decision, you_may
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.fei import check_fei
from mjcalc.tiles.hand import Meld, MeldKind, hand_of, meld_of
from mjcalc.tiles.tile import Tile, step
from mjcalc.tiles.writing import say_each, say_tiles, write_tiles


def swap(hold: Sequence[Tile], claim: Tile, discard: Tile | None, rules: HouseRules) -> Decision:
    meld = meld_of([*hold, claim])
    if meld is None or meld.is_kong:
        raise ImpossibleError(
            f"Holding {say_tiles(hold) or 'nothing'}, a claim of {claim.name} makes no chi or "
            "pong. Give the two tiles from the hand, like 67m for a claim of 5m.",
            parameter="hold",
        )
    check_fei(hand_of(melds=[meld]), rules, "hold")
    if not rules.allow_swap_call:
        _check_one_reading(meld, claim, discard)
    swaps = _swaps(meld, claim)
    barred = [] if rules.allow_swap_call else swaps
    made = f"After claiming {claim.name} for the {meld.kind} {say_tiles(meld.tiles)}"

    if discard is None:
        verdict = f"You may discard anything but {say_each(barred, 'or')}." if barred else _ANYTHING
    else:
        verdict = you_may(discard not in barred, f"discard {discard.name}")
    if not barred:
        why = f"{made}, even {say_each(swaps, 'or')} may go: this table allows a swap call."
    elif discard is None or discard in barred:
        why = (
            f"{made}, throwing {say_each(barred, 'or')} straight away is a swap call: "
            f"with {say_tiles(hold)} it already made a set."
        )
    else:
        why = f"{made}, the swap call bars only {say_each(barred)}."
    details = {"barred": [str(tile) for tile in barred]}
    return Decision(
        discard not in barred, verdict, why, "allow_swap_call", details, None if discard else barred
    )


def _swaps(meld: Meld, claim: Tile) -> list[Tile]:
    if meld.kind is not MeldKind.CHI or claim == meld.tiles[1]:
        return [claim]
    other_end = step(claim, 3 if claim == meld.tile else -3)
    return sorted(tile for tile in (claim, other_end) if tile)


def _check_one_reading(meld: Meld, claim: Tile, discard: Tile | None) -> None:
    """A fei beside two tiles in a row may be at either end, and the ends bar different tiles."""
    readings = {chi: _swaps(chi, claim) for chi in meld.readings()}
    if len({discard in swaps if discard else tuple(swaps) for swaps in readings.values()}) > 1:
        holds = [write_tiles(tile for tile in chi.tiles if tile != claim) for chi in readings]
        raise AmbiguousError(
            f"That depends on what the fei stands for. Give the tiles as {listed(holds, 'or')}.",
            parameter="hold",
            needs={"hold": holds},
        )


_ANYTHING = "You may discard anything."
