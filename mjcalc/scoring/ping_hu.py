"""Ping Hu, the most argued rule at the table. Scores and explanations both ask here."""

from enum import Enum, auto

from mjcalc.scoring.facts import Facts
from mjcalc.tiles.decompositions import Irregular, decompositions, waits
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import DRAGONS, EAST, Tile


class Obstacle(Enum):
    VALUED_PAIR = auto()
    FOUR_EXPOSED = auto()
    ONE_WAIT = auto()
    OTHER_WAIT_MAKES_A_PONG = auto()


def obstacle(facts: Facts) -> Obstacle | None:
    """What keeps four chi and a pair from being Ping Hu, or Chou Ping Hu."""
    hand, win, rules, pair = facts.hand, facts.win, facts.rules, facts.pairs[0]
    assert win.seat and win.round and hand.winning is not None
    if pair >= EAST and pair in (*DRAGONS, win.seat.wind, win.round.wind):
        return Obstacle.VALUED_PAIR
    if len(hand.melds) == 4 and not (win.zimo and rules.ping_hu_four_exposed):
        return Obstacle.FOUR_EXPOSED
    if win.zimo or (hand.bonus and rules.chou_ping_hu_any_wait):
        return None
    held = hand.minus(hand.winning)
    others = other_waits(facts)
    if not others:
        return Obstacle.ONE_WAIT
    if rules.ping_hu_wait == "any_two_tiles" or any(_all_chi(held, tile) for tile in others):
        return None
    return Obstacle.OTHER_WAIT_MAKES_A_PONG


def other_waits(facts: Facts) -> list[Tile]:
    """The tiles besides the winning one that would have completed the hand."""
    winning = facts.hand.winning
    assert winning is not None
    # Seven Pairs adds none: where it is another wait of four chi, that tile makes four chi too.
    tiles = waits(facts.hand.minus(winning), Irregular(wonders=False, seven_pairs=False))
    tiles.remove(winning)
    return tiles


def _all_chi(held: Hand, tile: Tile) -> bool:
    return any(not pongs for _, pongs, _ in decompositions(held.plus(tile)))
