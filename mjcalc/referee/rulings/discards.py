"""What follows a discard: who gets it, and whether four of them end the hand."""

from collections.abc import Sequence
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, UsageError
from mjcalc.common.words import counted, did_you_mean, folded, listed, quote, slug
from mjcalc.referee.rulings import Decision
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import plays
from mjcalc.tiles.notation import read_seat, say_each
from mjcalc.tiles.spellings import MELD_WORDS
from mjcalc.tiles.tile import SEATS, WINDS, Seat, Tile

_STRENGTH = {"chi": 0, "pong": 1, "kong": 1, "win": 2, "wonders": 3}
_CALL_WORDS = {
    **{word: str(kind) for word, kind in MELD_WORDS.items() if kind in _STRENGTH},
    **dict.fromkeys(["win", "hu", "mahjong", "胡"], "win"),
    **dict.fromkeys(["wonders", "thirteen_wonders", "十三幺"], "wonders"),
}


class Claim(NamedTuple):
    seat: Seat
    call: str

    def __str__(self) -> str:
        return f"{self.seat.label}'s {'Thirteen Wonders' if self.call == 'wonders' else self.call}"


def read_claim(text: str) -> Claim:
    """`S:chi`."""
    seat, _, call = folded(text).partition(":")
    if slug(call) not in _CALL_WORDS:
        raise UsageError(
            f"{quote(text)} is not a claim.{did_you_mean(call, _STRENGTH)} "
            f"Write a seat and one of {listed(_STRENGTH, 'or')}, like S:chi."
        )
    return Claim(read_seat(seat), _CALL_WORDS[slug(call)])


def priority(discarder: Seat, claims: Sequence[Claim], rules: HouseRules) -> Decision:
    _check_claims(discarder, claims)
    void = {claim: why for claim in claims if (why := _why_void(claim, discarder, rules))}
    rule = "tai.thirteen_wonders" if any(claim.call == "wonders" for claim in void) else None
    ranked = sorted(
        (claim for claim in claims if claim not in void),
        key=lambda claim: (-_STRENGTH[claim.call], claim.seat.turns_after(discarder)),
    )
    if not ranked:
        verdict = f"Nobody gets {discarder.label}'s discard."
        return Decision(False, verdict, " ".join(void.values()), rule, {"goes_to": None})
    best, *beaten = ranked
    reasons = [_why_beats(best, other, discarder) for other in beaten] + list(void.values())
    verdict = f"{best.seat.label} gets {discarder.label}'s discard."
    why = " ".join(reasons) or f"{best} is the only claim."
    return Decision(True, verdict, why, rule, {"goes_to": best.seat})


def _check_claims(discarder: Seat, claims: Sequence[Claim]) -> None:
    seats = [claim.seat for claim in claims]
    if discarder in seats:
        raise ImpossibleError(f"{discarder.label} threw the tile, and cannot claim it.")
    if len(set(seats)) < len(seats):
        twice = max(seats, key=seats.count).label
        raise ImpossibleError(f"{twice} claims twice. Give each player's strongest claim.")
    if len(sets := [claim for claim in claims if claim.call in ("pong", "kong")]) > 1:
        raise ImpossibleError(f"{listed(sets)} would take more than the four copies of a tile.")


def _why_void(claim: Claim, discarder: Seat, rules: HouseRules) -> str | None:
    if claim.call == "chi" and claim.seat.turns_after(discarder) != 1:
        following = SEATS[(discarder.turn + 1) % 4].label
        return f"{claim} is void: only {following}, who plays next, may chi."
    if claim.call == "wonders" and not plays(rules, "thirteen_wonders"):
        return f"{claim} is void: this table doesn't play it."
    return None


def _why_beats(best: Claim, other: Claim, discarder: Seat) -> str:
    if best.call == other.call:
        return f"{best} beats {other}: {best.seat.label} is nearer in turn after {discarder.label}."
    return f"{best} beats {other}."


def four_winds(
    tiles: Sequence[Tile], interrupted: bool, later: bool, rules: HouseRules
) -> Decision:
    if len(tiles) != 4:
        raise UsageError(
            f"That is {counted(len(tiles), 'tile')}. Give all four discards, like E E E E."
        )
    key, play_on = "four_winds_redeal", "No redeal: play on."
    if len(set(tiles)) > 1 or tiles[0] not in WINDS:
        return Decision(False, play_on, f"{say_each(tiles)} are not four of the same wind.")
    threw = f"All four players discarded {tiles[0].name}"
    if later:
        return Decision(False, play_on, f"{threw}, but not in the first go-round.")
    if interrupted:
        return Decision(False, play_on, f"{threw}, but a claim or a kong came between.")
    if not rules.four_winds_redeal:
        return Decision(False, play_on, f"{threw}, but this table doesn't redeal for it.", key)
    why = f"{threw} in the first go-round. Instant payments stand, and the dealer deals again."
    return Decision(True, "Yes, the hand is redealt.", why, key)
