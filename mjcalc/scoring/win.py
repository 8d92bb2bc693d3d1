"""How a hand was won, and the check that it can have happened."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, UsageError
from mjcalc.common.words import did_you_mean, quote
from mjcalc.tiles.counts import count
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import read_seat
from mjcalc.tiles.tile import Seat

# Each is a flag of `score` and `match win`, a key of a batch line, and a Python keyword.
MANNERS = {
    "kong_replacement": "Won on the tile that replaced a kong.",
    "flower_replacement": "Won on the tile that replaced a bonus tile.",
    "kong_on_kong": "Won on the replacement for a second kong in one turn.",
    "robbing_kong": "Won on the tile that another player added to a pong.",
    "robbing_concealed_kong": "Won on the tile of another player's concealed kong.",
    "last_tile": "Won on the last live tile.",
    "heavenly": "The dealer was dealt a winning hand.",
    "earthly": "Won on the dealer's first discard, or on your first draw.",
    "humanly": "Won on a discard before your first draw.",
}
AFTER_KONG = frozenset({"kong_replacement", "kong_on_kong"})
REPLACEMENTS = AFTER_KONG | {"flower_replacement"}
ROBBERIES = frozenset({"robbing_kong", "robbing_concealed_kong"})
FIRST_TURN = frozenset({"heavenly", "earthly", "humanly"})


class Win(NamedTuple):
    """None stands for what nobody said."""

    seat: Seat | None = None
    round: Seat | None = None
    shooter: Seat | None = None
    zimo: bool = False
    bao: Seat | None = None
    manner: frozenset[str] = frozenset()


def flag(manner: str) -> str:
    return "--" + manner.replace("_", "-")


@lru_cache(maxsize=1024)
def read_win(
    seat: str | None = None,
    round: str | None = None,
    shooter: str | None = None,
    zimo: bool = False,
    bao: str | None = None,
    /,
    **manner: bool,
) -> Win:
    for name in manner.keys() - MANNERS.keys():
        raise UsageError(f"{quote(name)} is no way to win.{did_you_mean(name, MANNERS)}")
    if zimo and shooter is not None:
        raise UsageError("A win is on a discard or self-drawn. Give --from or --zimo, not both.")
    win = Win(
        _seat_if_given(seat, "seat"),
        _seat_if_given(round, "round"),
        _seat_if_given(shooter, "shooter"),
        bool(zimo),
        _seat_if_given(bao, "liable player"),
        frozenset(name for name in manner if manner[name]),
    )
    check_players(win)
    return win


def _seat_if_given(text: str | None, role: str) -> Seat | None:
    return None if text is None else read_seat(str(text), role)


def check_players(win: Win) -> None:
    for role, seat in (("shooter", win.shooter), ("liable player", win.bao)):
        if seat is not None and seat == win.seat:
            raise ImpossibleError(
                f"{seat.label} cannot be both the winner and the {role}. "
                "For a self-drawn win, use --zimo."
            )


def check_manner(hand: Hand, win: Win) -> None:
    """Refuse a manner of winning that the tiles, the seats or another manner rule out."""
    for check in (_replacement_faults, _robbery_faults, _first_turn_faults):
        for fault in check(hand, win):
            raise ImpossibleError(fault)


def _replacement_faults(hand: Hand, win: Win) -> Iterator[str]:
    for manner in sorted(win.manner & REPLACEMENTS):
        if not win.zimo:
            yield f"A replacement tile is self-drawn, so {flag(manner)} cannot be on a discard."
    if "kong_replacement" in win.manner and not hand.kongs:
        yield "--kong-replacement needs a kong in the hand. Write it like kong:1m or ckong:1m."
    if "kong_on_kong" in win.manner and hand.kongs < 2:
        yield "--kong-on-kong needs two kongs in the hand. Write each like kong:1m or ckong:1m."
    if "flower_replacement" in win.manner:
        if not hand.bonus:
            yield "--flower-replacement needs a bonus tile in the hand. Add it, like 2f or cat."
        if win.manner & AFTER_KONG:
            yield "The winning tile replaced a kong or a bonus tile. Flag only the later one."


def _robbery_faults(hand: Hand, win: Win) -> Iterator[str]:
    if not win.manner & ROBBERIES:
        return
    if win.manner >= ROBBERIES:
        yield "The robbed kong was added to a pong or it was concealed. Flag only one."
    if win.zimo:
        yield "A robbed tile comes from another player, so the win cannot be Zi Mo."
    if hand.winning is not None and count(hand.tiles, hand.winning) > 1:
        yield (
            f"A kong is all four {hand.winning.name}, so whoever robs it cannot hold another copy. "
            "Check which tile is marked +."
        )


def _first_turn_faults(hand: Hand, win: Win) -> Iterator[str]:
    for manner in sorted(win.manner & FIRST_TURN):
        if any(meld.is_claimed for meld in hand.melds):
            yield f"{flag(manner)} comes before any claim, and this hand has a claimed set."
        if hand.melds and not win.zimo:
            yield f"{flag(manner)} on a discard comes before your first turn, so before any kong."
        if "last_tile" in win.manner:
            yield f"{flag(manner)} is on the first turn, so it cannot be on the last tile."
        if manner == "heavenly" and win.seat is not Seat.EAST:
            yield "Only the dealer, East, can have a heavenly hand. For the others see --earthly."
        if manner != "heavenly" and win.seat is Seat.EAST:
            yield f"{flag(manner)} is not for the dealer, East. For a dealt hand see --heavenly."
    if "heavenly" in win.manner and not win.zimo:
        yield "A heavenly hand is dealt complete, so it cannot be won on a discard."
    if "earthly" in win.manner and win.shooter not in (None, Seat.EAST):
        yield "On a discard, --earthly is only on the dealer's first. Otherwise see --humanly."
    if "humanly" in win.manner and win.zimo:
        yield "--humanly is won on a discard. For your own first draw see --earthly."
