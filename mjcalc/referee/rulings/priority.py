"""Who gets a discard that several players claim."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, UsageError, blaming
from mjcalc.common.names import plain_name
from mjcalc.common.text import folded
from mjcalc.common.words import did_you_mean, listed, quote
from mjcalc.referee.rulings.decision import Decision
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.tiles.seating import Seat, Seating
from mjcalc.tiles.spellings import MELD_WORDS

WIN_NAMES = ("胡", "胡牌", "mahjong", "game")

_STRENGTH = {"chi": 0, "pong": 1, "kong": 1, "win": 2, "wonders": 3}
_CALL_WORDS = {
    **{word: str(kind) for word, kind in MELD_WORDS.items() if kind in _STRENGTH},
    **dict.fromkeys(("win", *WIN_NAMES), "win"),
    **dict.fromkeys(PATTERNS["thirteen_wonders"].names, "wonders"),
}


class Claim(NamedTuple):
    seat: Seat
    call: str

    def __str__(self) -> str:
        return f"{self.seat.label}'s {'Thirteen Wonders' if self.call == 'wonders' else self.call}"


def call_named(text: str) -> str | None:
    return {plain_name(word): call for word, call in _CALL_WORDS.items()}.get(plain_name(text))


def read_claims(text: str, seat_named: Callable[[str], Seat]) -> list[Claim]:
    """`S:chi W:pong`. A word with no colon is the start of a player's name."""
    claims, name = [], ""
    for word in folded(text).replace(",", " ").split():
        name = f"{name} {word}".strip()
        if ":" in word:
            claims.append(_read_claim(name, seat_named))
            name = ""
    return [*claims, _read_claim(name, seat_named)] if name else claims


def _read_claim(text: str, seat_named: Callable[[str], Seat]) -> Claim:
    seat, _, call = folded(text).rpartition(":")
    made = call_named(call)
    if not (seat and made):
        raise UsageError(
            f"{quote(text)} is not a claim.{did_you_mean(call, _STRENGTH)} "
            f"Write a seat and one of {listed(_STRENGTH, 'or')}, like S:chi."
        )
    return Claim(seat_named(seat), made)


def priority(
    discarder: Seat, claims: Sequence[Claim], seating: Seating, rules: HouseRules
) -> Decision:
    with blaming("claims"):
        _check_claims(discarder, claims)
    void = {claim: why for claim in claims if (why := _why_void(claim, discarder, seating, rules))}
    rule = "tai.thirteen_wonders" if any(claim.call == "wonders" for claim in void) else None
    ranked = sorted(
        (claim for claim in claims if claim not in void),
        key=lambda claim: (-_STRENGTH[claim.call], seating.turns(discarder, claim.seat)),
    )
    if not ranked:
        verdict = f"Nobody gets {discarder.label}'s discard."
        return Decision(False, verdict, " ".join(void.values()), rule, {"goes_to": None})
    best, *beaten = ranked
    reasons = [_why_beats(best, other, discarder) for other in beaten] + list(void.values())
    verdict = f"{best.seat.label} gets {discarder.label}'s discard."
    why = " ".join(reasons) or f"{best} is the only claim."
    return Decision(True, verdict, why, rule, {"goes_to": str(best.seat)}, best.seat)


def _check_claims(discarder: Seat, claims: Sequence[Claim]) -> None:
    seats = [claim.seat for claim in claims]
    if discarder in seats:
        raise ImpossibleError(f"{discarder.label} threw the tile, and cannot claim it.")
    if len(set(seats)) < len(seats):
        twice = max(seats, key=seats.count).label
        raise ImpossibleError(f"{twice} claims twice. Give each player's strongest claim.")
    if len(sets := [claim for claim in claims if claim.call in ("pong", "kong")]) > 1:
        raise ImpossibleError(f"{listed(sets)} would take more than the four copies of a tile.")


def _why_void(claim: Claim, discarder: Seat, seating: Seating, rules: HouseRules) -> str | None:
    if claim.call == "chi" and claim.seat != seating.after(discarder):
        following = seating.after(discarder).label
        return f"{claim} is void: only {following}, who plays next, may chi."
    if claim.call == "wonders" and not plays(rules, "thirteen_wonders"):
        return f"{claim} is void: this table doesn't play it."
    return None


def _why_beats(best: Claim, other: Claim, discarder: Seat) -> str:
    if best.call == other.call:
        return f"{best} beats {other}: {best.seat.label} is nearer in turn after {discarder.label}."
    return f"{best} beats {other}."
