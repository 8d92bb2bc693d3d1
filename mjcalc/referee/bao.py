"""The ruling on bao: whether a discard makes its player pay for everyone."""

from collections.abc import Iterator
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, NotationError, Note, UsageError, add, errors_about
from mjcalc.common.language import N_, tr, tr_plural
from mjcalc.common.text import join_sentences, say_list
from mjcalc.referee.disputes import Decision
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.pattern import HandFacts
from mjcalc.scoring.scorer import Verdict, tally
from mjcalc.scoring.unknowns import possible_places, same_in_every_case
from mjcalc.scoring.win import Win, check_fei
from mjcalc.tiles.decompositions import decompositions
from mjcalc.tiles.hand import Hand, Meld, MeldKind, check_copies, hand_of
from mjcalc.tiles.notation import read_hand
from mjcalc.tiles.tile import DRAGONS, HONOURS, SUIT_NAMES, TERMINALS, WINDS, Tile, say_each, step

# A fresh tile is a liability with this many live tiles left, or fewer.
FRESH_WITHIN = {"win": 5, "kong": 7}
_GROUND_NAMES = {
    "dragons": N_("dragons"),
    "winds": N_("winds"),
    "limit": N_("limit"),
    "flush": N_("flush"),
    "honours": N_("honours"),
    "terminals": N_("terminals"),
    "fresh": N_("fresh"),
}
# The grounds that depend on the winning hand. A hand of honours has neither of the other two.
_CONDITIONS = {
    ("flush",): N_("That holds only if the win is a full flush."),
    ("terminals",): N_("That holds only if the win is all 1s and 9s."),
    ("honours",): N_("That holds only if the win is all honours."),
    ("flush", "terminals"): N_("That holds only if the win is a full flush or all 1s and 9s."),
}


class FreshTile(NamedTuple):
    """A discard of which no copy was discarded before, and the live tiles left in the wall."""

    tiles_left: int
    claimed_for: str = "win"

    @property
    def is_late(self) -> bool:
        return self.tiles_left <= FRESH_WITHIN[self.claimed_for]


def read_showing(text: str) -> Hand:
    """Return a player's exposed sets and bonus tiles. Loose tiles are accepted if they make sets in
    only one way."""
    hand = read_hand(text, "showing")
    splits = [split for split in decompositions(hand) if not split[0]]
    if len(splits) != 1 or hand.winning or hand.loose_fei:
        raise NotationError(
            tr(
                "Give only what is showing: sets like pong:R or chi:123m, and bonus tiles. Give "
                "the discarded tile separately."
            ),
            parameter="showing",
        )
    _, pongs, chis = splits[0]
    melds = (
        *hand.melds,
        *(Meld(t, MeldKind.PONG) for t in pongs),
        *(Meld(t, MeldKind.CHI) for t in chis),
    )
    if len(melds) > 4:
        raise ImpossibleError(
            tr("That is {count} sets showing, and a hand has only four.", count=len(melds)),
            parameter="showing",
        )
    return Hand(0, melds, None, hand.bonus, hand.fei)


def _sets_held_and_showing(hand: Hand, rules: HouseRules) -> tuple[Hand, Hand]:
    """Return the hand's sets and bonus tiles, and then only those that are face up."""
    # Bao never depends on which end of a chi a fei is at, so the first reading will do.
    hand = Hand(0, tuple(meld.readings()[0] for meld in hand.melds), None, hand.bonus)
    face_up = rules.concealed_kong_face == "up"
    return hand, hand._replace(melds=tuple(m for m in hand.melds if m.is_claimed or face_up))


def _decide(
    hand: Hand, discard: Tile, fresh: FreshTile | None, winds: Win, rules: HouseRules
) -> Decision:
    """Decide on bao. `winds` has the seat and the round, where they are known."""
    with errors_about("discard"):
        check_copies([*hand.tiles, discard], tr("That counts the discard too."))
    check_fei(hand, rules, "showing")
    hand, showing = _sets_held_and_showing(hand, rules)
    cases = {
        case: dict(_grounds(hand, showing, discard, fresh, Win(case.seat, case.round), rules))
        for case in possible_places(winds)
    }
    grounds = same_in_every_case(
        {case: tuple(grounds) for case, grounds in cases.items()},
        lambda grounds: (
            tr("liable ({grounds})", grounds=say_list(tr(_GROUND_NAMES[each]) for each in grounds))
            if grounds
            else tr("not liable")
        ),
        N_("The ruling depends on {unknowns}."),
    )
    at_cap = all(_earns_past_the_cap(hand, showing, discard, Win(*c[1:]), rules) for c in cases)
    rule = None
    if not all(meld.is_claimed for meld in hand.melds):
        rule = "concealed_kong_face"
    elif "limit" in grounds:
        rule = "bao_at_cap" if at_cap else "max_tai"
    if grounds:
        verdict = tr("Yes, whoever discards {discard} is liable (bao).", discard=discard.label)
        why = [*next(iter(cases.values())).values(), *_consequences(grounds, fresh, rules)]
    else:
        verdict = tr("No, there is no bao for discarding {discard}.", discard=discard.label)
        why = [_why_not(hand, discard, fresh)]
        if at_cap:
            why.append(tr("This table has no bao once the tai showing is at the cap (bao_at_cap)."))
    if showing.melds != hand.melds:
        why.append(tr("A concealed kong lies face down at this table, so it is not showing."))
    details = {"grounds": list(grounds)}
    return Decision(bool(grounds), verdict, join_sentences(*why), rule, details, tables_differ=True)


def _consequences(
    grounds: tuple[str, ...], fresh: FreshTile | None, rules: HouseRules
) -> Iterator[str]:
    """Yield sentences on what the liable player pays, and when."""
    if "fresh" in grounds and fresh and fresh.claimed_for == "kong":
        yield tr("The discarder pays that kong for everyone.")
        grounds = tuple(ground for ground in grounds if ground != "fresh")
    if not grounds:
        return
    if rules.bao_on_zi_mo:
        yield tr(
            "If this player wins by Zi Mo or on the discarder's tile, the discarder pays for all."
        )
    else:
        yield tr("If this player wins on the discarder's tile, the discarder pays for all.")
        yield tr("This table has no bao on Zi Mo (bao_on_zi_mo).")
    if grounds in _CONDITIONS:
        yield tr(_CONDITIONS[grounds])


def _can_pong(hand: Hand, tile: Tile) -> bool:
    return len(hand.melds) < 4 and hand.copies(tile) <= 1


def _can_pair(hand: Hand, tile: Tile) -> bool:
    """Return whether enough copies are left for a pair. That is always so if a pong is possible."""
    return hand.copies(tile) <= 2


def _can_chi(hand: Hand, tile: Tile) -> bool:
    partners = ((step(tile, low), step(tile, high)) for low, high in ((-2, -1), (-1, 1), (1, 2)))
    return len(hand.melds) < 4 and any(
        all(partner and hand.copies(partner) < 4 for partner in pair) for pair in partners
    )


def _can_use(hand: Hand, tile: Tile, claimed_for: str = "win") -> bool:
    """Return whether the player could claim the tile, judging by their sets on the table."""
    if claimed_for == "kong":
        return len(hand.melds) < 4 and not hand.copies(tile)
    return _can_pair(hand, tile) or _can_chi(hand, tile)


def _grounds(
    hand: Hand, showing: Hand, tile: Tile, fresh: FreshTile | None, winds: Win, rules: HouseRules
) -> Iterator[tuple[str, str]]:
    """Yield the id of each ground for bao, and a sentence that explains it."""
    sets, name = showing.melds, tile.label
    pongs = [meld.tile for meld in sets if meld.kind is not MeldKind.CHI]
    if tile in HONOURS and _can_pong(hand, tile):
        others = [other for other in (DRAGONS if tile in DRAGONS else WINDS) if other != tile]
        ponged = showing._replace(melds=(*sets, Meld(tile, MeldKind.PONG)))
        before, after = (_tai_showing(tiles, winds, rules) for tiles in (showing, ponged))
        if set(others) <= set(pongs) and tile in DRAGONS:
            yield (
                "dragons",
                tr(
                    "{tile} is the last dragon, with {others} showing.",
                    tile=name,
                    others=say_each(others),
                ),
            )
        elif set(others) <= set(pongs):
            yield (
                "winds",
                tr(
                    "{tile} is the last wind, with {others} showing.",
                    tile=name,
                    others=say_each(others),
                ),
            )
        elif before < rules.max_tai <= after:
            yield (
                "limit",
                tr(
                    "A pong of {tile} takes the tai showing to the cap of {max_tai}.",
                    tile=name,
                    max_tai=rules.max_tai,
                ),
            )
        elif rules.bao_at_cap and _earns_past_the_cap(hand, showing, tile, winds, rules):
            yield (
                "limit",
                tr(
                    "A pong of {tile} earns tai, with the cap showing already (bao_at_cap).",
                    tile=name,
                ),
            )
    if len(sets) >= 3:
        yield from _same_kind_grounds(hand, len(sets), tile)
    if fresh and fresh.is_late and _can_use(hand, tile, fresh.claimed_for):
        why = tr_plural(
            "{tile} is a fresh tile, and the wall has only {count} live tile left.",
            "{tile} is a fresh tile, and the wall has only {count} live tiles left.",
            fresh.tiles_left,
            tile=name,
        )
        yield "fresh", why


def _tai_showing(showing: Hand, winds: Win, rules: HouseRules) -> int:
    """Return the tai of the bonus tiles and the honour sets that are showing."""
    return tally(HandFacts(showing, winds, rules, ((), (), ()), 0)).tai


def _earns_past_the_cap(
    hand: Hand, showing: Hand, tile: Tile, winds: Win, rules: HouseRules
) -> bool:
    """Return whether the tai showing is at the cap, and a pong of this tile would earn more."""
    if not _can_pong(hand, tile) or _tai_showing(showing, winds, rules) < rules.max_tai:
        return False
    return _tai_showing(hand_of(melds=[Meld(tile, MeldKind.PONG)]), winds, rules) > 0


def _same_kind_grounds(hand: Hand, sets: int, tile: Tile) -> Iterator[tuple[str, str]]:
    """Yield a ground if the player can claim the tile and keep the hand all of one suit or kind."""
    tiles, suit = {tile, *hand.tiles}, tr(SUIT_NAMES[tile.suit])
    if {member.suit for member in tiles} == {tile.suit} and _can_use(hand, tile):
        ground = "honours" if tile in HONOURS else "flush"
        yield (
            ground,
            tr(
                "All {sets} sets showing are {suit}, and so is {tile}.",
                sets=sets,
                suit=suit,
                tile=tile.label,
            ),
        )
    if tiles <= set(TERMINALS) and _can_pair(hand, tile):
        yield (
            "terminals",
            tr(
                "All {sets} sets showing are 1s and 9s, and so is {tile}.",
                sets=sets,
                tile=tile.label,
            ),
        )


def _why_not(hand: Hand, tile: Tile, fresh: FreshTile | None) -> str:
    if not _can_use(hand, tile):
        return tr("With those sets, this player cannot use another {tile}.", tile=tile.label)
    why = tr(
        "{tile} is not the last dragon or wind that this player needs. It doesn't take the tai "
        "showing up to the cap, and it doesn't match three sets of one suit or kind.",
        tile=tile.label,
    )
    if fresh and fresh.is_late:
        return join_sentences(why, tr("It is fresh, but this player cannot kong it."))
    if fresh:
        return join_sentences(
            why,
            tr(
                "It is fresh, but {tiles_left} live tiles are left. That counts only with {win} "
                "or fewer for a win, and {kong} for a kong.",
                tiles_left=fresh.tiles_left,
                win=FRESH_WITHIN["win"],
                kong=FRESH_WITHIN["kong"],
            ),
        )
    return why


def rule_on_bao(
    hand: Hand,
    discard: Tile,
    fresh: bool,
    tiles_left: int | None,
    claimed_for: str,
    winds: Win,
    rules: HouseRules,
) -> Decision:
    """Decide on bao. If the wall was counted but the tile was not called fresh, add a note on
    whether that would matter."""
    if fresh and tiles_left is None:
        raise UsageError(
            tr("Whether a fresh tile brings bao depends on the wall."),
            parameter="tiles_left",
            fixes=[add(tr("Say how many live tiles are left"), "tiles_left")],
        )
    if_fresh = FreshTile(tiles_left or 0, claimed_for)
    decision = _decide(hand, discard, if_fresh if fresh else None, winds, rules)
    if fresh or (tiles_left is None and claimed_for == "win"):
        return decision
    note = Note(tr("The wall, and what a tile is claimed for, count only if the tile is fresh."))
    if (
        tiles_left is not None
        and not decision.answer
        and _decide(hand, discard, if_fresh, winds, rules).answer
    ):
        would_change = tr(
            "If no {discard} has been discarded yet it is fresh, and the answer is yes.",
            discard=discard.label,
        )
        note = Note(would_change, add(tr("Count it as fresh"), "fresh", value=True))
    return decision._replace(notes=(note,))


def bao_grounds(
    hand: Hand, tile: Tile, fresh: FreshTile | None, seats: Win, rules: HouseRules
) -> list[str]:
    """Return the grounds on which feeding a tile to this hand brings bao, in a known seat."""
    hand, showing = _sets_held_and_showing(hand, rules)
    seats = Win(seats.seat, seats.round)
    return [ground for ground, _ in _grounds(hand, showing, tile, fresh, seats, rules)]


def bao_holds(ground: str, tile: Tile, verdict: Verdict) -> bool:
    """Return whether a ground for bao, which feeding `tile` gave, holds for the finished hand."""
    tiles = verdict.facts.hand.tiles
    if ground == "terminals":
        return all(other in TERMINALS for other in tiles)
    if ground in ("flush", "honours"):
        return all(other.suit == tile.suit for other in tiles)
    return ground == "fresh" or tile in verdict.facts.pongs
