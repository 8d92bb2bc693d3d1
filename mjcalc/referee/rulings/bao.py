"""Whether a discard makes its thrower liable for the whole of a win."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, NotationError
from mjcalc.common.words import counted, listed
from mjcalc.referee.rulings import Decision
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.facts import Facts
from mjcalc.scoring.scorer import tally
from mjcalc.scoring.unknowns import same_in_every_case, seatings
from mjcalc.scoring.win import Win
from mjcalc.tiles.counts import tiles_in
from mjcalc.tiles.decompositions import decompositions
from mjcalc.tiles.hand import Hand, Meld, MeldKind, check_copies
from mjcalc.tiles.notation import read_hand, say_each, say_meld
from mjcalc.tiles.tile import DRAGONS, HONOURS, SUIT_NAMES, TERMINALS, WINDS, Tile

# A fresh tile is a liability with this many live tiles left, or fewer.
FRESH_WITHIN = {"win": 5, "kong": 7}


class Fresh(NamedTuple):
    """The discard is the first of its kind."""

    tiles_left: int
    claimed_for: str = "win"


def read_showing(text: str) -> Hand:
    """Exposed sets and bonus tiles. Loose tiles will do if they make sets in only one way."""
    hand = read_hand(text)
    splits = [
        decomposition for decomposition in decompositions(hand.concealed) if not decomposition[0]
    ]
    if len(splits) != 1 or hand.winning is not None:
        raise NotationError(
            "Give only what is showing: sets like pong:R or chi:123m, and bonus tiles. "
            "The tile in question goes after --discard."
        )
    _, pongs, chis = splits[0]
    melds = (
        *hand.melds,
        *(Meld(t, MeldKind.PONG) for t in pongs),
        *(Meld(t, MeldKind.CHI) for t in chis),
    )
    if len(melds) > 4:
        raise ImpossibleError(f"That is {len(melds)} sets showing, and a hand has only four.")
    return Hand(0, melds, None, hand.bonus)


def bao(hand: Hand, discard: Tile, fresh: Fresh | None, seats: Win, rules: HouseRules) -> Decision:
    check_copies([*tiles_in(hand.tiles), discard], " with the discard")
    face_up = rules.concealed_kong_face == "up"
    showing = hand._replace(melds=tuple(m for m in hand.melds if m.is_claimed or face_up))
    cases = {
        case: dict(_grounds(showing, discard, fresh, Win(case.seat, case.round), rules))
        for case in seatings(seats)
    }
    ids = same_in_every_case(
        {case: tuple(grounds) for case, grounds in cases.items()},
        lambda ids: f"liable ({listed(ids)})" if ids else "not liable",
        "The ruling",
    )
    hidden = [say_meld(meld) for meld in hand.melds if meld not in showing.melds]
    has_concealed_kong = not all(meld.is_claimed for meld in hand.melds)
    rule = "concealed_kong_face" if has_concealed_kong else "max_tai" if "limit" in ids else None
    if ids:
        verdict = f"Yes, whoever discards {discard.name} is liable (bao)."
        why = " ".join(next(iter(cases.values())).values())
        why += (
            " If this player wins by Zi Mo or on that discarder's tile, the discarder pays for all."
        )
    else:
        verdict = f"No, discarding {discard.name} brings no bao."
        why = _why_not(showing, discard, fresh)
    if hidden:
        why += f" {listed(hidden)} lies face down here, so it isn't showing."
    return Decision(bool(ids), verdict, why, rule, {"grounds": list(ids)}, ("max_tai",))


def _grounds(
    showing: Hand, tile: Tile, fresh: Fresh | None, seats: Win, rules: HouseRules
) -> Iterator[tuple[str, str]]:
    sets, name = showing.melds, tile.name
    pongs = [meld.tile for meld in sets if meld.kind is not MeldKind.CHI]
    if tile in HONOURS and tile not in pongs and len(sets) < 4:  # It can be ponged.
        kind, family = ("dragon", DRAGONS) if tile in DRAGONS else ("wind", WINDS)
        others = [other for other in family if other != tile]
        before = _tai_showing(showing, seats, rules)
        after = _tai_showing(
            showing._replace(melds=(*sets, Meld(tile, MeldKind.PONG))), seats, rules
        )
        if set(others) <= set(pongs):
            yield f"{kind}s", f"{name} is the last {kind}, with {say_each(others)} showing."
        elif before < rules.max_tai <= after:
            yield "limit", f"A pong of {name} takes the tai showing to the cap of {rules.max_tai}."
    if len(sets) >= 3:
        yield from _all_of_a_kind(sets, tile)
    if fresh and fresh.tiles_left <= FRESH_WITHIN[fresh.claimed_for]:
        left = counted(fresh.tiles_left, "live tile")
        yield "fresh", f"{name} is fresh, and goes for a {fresh.claimed_for} with {left} left."


def _tai_showing(showing: Hand, seats: Win, rules: HouseRules) -> int:
    """With no traits of a win, only bonus tiles and each honour set's own tai count."""
    return tally(Facts(showing, seats, rules, ((), (), ()), 0)).tai


def _all_of_a_kind(sets: Sequence[Meld], tile: Tile) -> Iterator[tuple[str, str]]:
    tiles = {tile, *(member for meld in sets for member in meld.tiles)}
    all_of = f"All {len(sets)} sets showing are"
    if {member.suit for member in tiles} == {tile.suit}:
        ground = "honours" if tile in HONOURS else "flush"
        yield ground, f"{all_of} {SUIT_NAMES[tile.suit]}, and so is {tile.name}."
    if tiles <= set(TERMINALS):
        yield "terminals", f"{all_of} 1s and 9s, and so is {tile.name}."


def _why_not(showing: Hand, tile: Tile, fresh: Fresh | None) -> str:
    sets = listed(map(say_meld, showing.melds)) or "no set"
    why = (
        f"With {sets} showing, {tile.name} is not the last dragon or wind, doesn't take the tai "
        "showing up to the cap, and doesn't add to three sets of one suit or kind."
    )
    if fresh:
        within = listed(f"{most} or fewer for a {use}" for use, most in FRESH_WITHIN.items())
        why += f" It is fresh with {fresh.tiles_left} left, and that counts only with {within}."
    return why
