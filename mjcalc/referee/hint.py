"""Ranks the discards from a hand of fourteen tiles."""

from collections.abc import Mapping, Sequence
from math import comb
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, call, run
from mjcalc.common.language import N_, tr
from mjcalc.common.text import say_list
from mjcalc.referee.waits import unseen_tiles
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import irregular_hands
from mjcalc.scoring.scorer import best_verdict, is_complete, tiles_that_win, wins_outright
from mjcalc.scoring.unknowns import PossibleWin, possible_places, same_in_every_case
from mjcalc.scoring.win import Win
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import check_size, read_hand
from mjcalc.tiles.shanten import distance
from mjcalc.tiles.tile import Tile, say_tiles, step


class Discard(NamedTuple):
    """A tile that could be thrown, and the hand that it would leave."""

    tile: Tile
    shanten: int  # How many tiles from ready.
    helped_by: tuple[Tile, ...]
    useful: int  # How many of the `helped_by` tiles are unseen.
    danger: int
    reaches_minimum: bool | None = None  # None if not ready, or if it depends on the seat.

    @property
    def why(self) -> str:
        tiles = say_tiles(self.helped_by)
        if self.shanten:
            return tr("Helped by {tiles}.", tiles=tiles)
        if not self.useful:
            return tr("Ready on {tiles}, but none is left.", tiles=tiles)
        if self.reaches_minimum is None:
            return tr(
                "Ready on {tiles}. Reaching the minimum depends on the seat and the round.",
                tiles=tiles,
            )
        if self.reaches_minimum:
            return tr("Ready on {tiles}.", tiles=tiles)
        return tr("Ready on {tiles}, but below the minimum.", tiles=tiles)


class DiscardRanking(NamedTuple):
    """A hand's discards, best first. `leans_safe` is whether safety outranks speed, and `complete`
    whether the hand is already complete."""

    hand: Hand
    discards: list[Discard]  # Best first.
    leans_safe: bool
    complete: bool


def rank_discards(text: str, seen: Sequence[Tile], winds: Win, rules: HouseRules) -> DiscardRanking:
    """Return the discards from the hand in `text`. `winds` has the seat and the round."""
    hand = read_hand(text)
    waiting = [run(tr("See what it waits on"), call("waits", str(hand)))] if hand.size == 13 else []
    check_size(hand, 14, text, "", *waiting)
    unseen = unseen_tiles(hand, seen, rules)
    if not hand.concealed_kinds:
        raise ImpossibleError(
            tr("Only fei are concealed, and a fei is never discarded."),
            parameter="hand",
            fixes=[run(tr("Score the hand"), call("score", str(hand), zimo=True))],
        )
    discards = [_assess_discard(hand, tile, unseen, rules) for tile in hand.concealed_kinds]
    ready = {d.tile: _winning_hands(hand, d.tile, unseen, rules) for d in discards if not d.shanten}
    reaching = {
        case: {tile for tile, hands in ready.items() if _reaches_minimum(hands, case, rules)}
        for case in possible_places(winds)
    }
    order = same_in_every_case(
        {case: _ranked(discards, tiles, rules) for case, tiles in reaching.items()},
        lambda order: tr(
            "throw in the order {tiles}",
            tiles=say_list(d.tile.label for d in order if d.tile in ready),
        ),
        N_("The best discard depends on {unknowns}."),
    )
    ranked = []
    for discard in order:
        answers = {discard.tile in tiles for tiles in reaching.values()}
        known = discard.tile in ready and len(answers) == 1
        ranked.append(discard._replace(reaches_minimum=answers.pop() if known else None))
    complete = is_complete(hand, rules) or wins_outright(hand, rules)
    return DiscardRanking(hand, ranked, rules.shooter_pays, complete)


def _ranked(discards: list[Discard], reaching: set[Tile], rules: HouseRules) -> tuple[Discard, ...]:
    def rank(discard: Discard) -> tuple[int, ...]:
        speed, safety = -discard.useful, discard.danger
        then = (safety, speed) if rules.shooter_pays else (speed, safety)
        return discard.shanten, discard.tile not in reaching, *then

    return tuple(sorted(discards, key=rank))


def _assess_discard(
    hand: Hand, tile: Tile, unseen: Mapping[Tile, int], rules: HouseRules
) -> Discard:
    shanten, helped_by = distance(hand.minus(tile), irregular_hands(rules), rules.most_copies)
    useful = sum(unseen[helper] for helper in helped_by)
    return Discard(tile, shanten, tuple(helped_by), useful, danger(tile, unseen))


def _winning_hands(
    hand: Hand, thrown: Tile, unseen: Mapping[Tile, int], rules: HouseRules
) -> list[Hand]:
    kept = hand.minus(thrown)
    return [kept.plus(tile) for tile in tiles_that_win(kept, rules) if unseen[tile]]


def _reaches_minimum(hands: list[Hand], case: PossibleWin, rules: HouseRules) -> bool:
    """Return whether any of these hands wins on Zi Mo, which gives it the most tai."""
    win = Win(case.seat, case.round, zimo=True)
    return any(best_verdict(hand, win, rules).reason is None for hand in hands)


def danger(tile: Tile, unseen: Mapping[Tile, int]) -> int:
    """Return the number of ways that unseen tiles make a pair, pong or chi with this one."""
    copies = unseen[tile]
    ways = copies + comb(copies, 2)
    for steps in ((-2, -1), (-1, 1), (1, 2)):
        first, second = (step(tile, by) for by in steps)
        if first is not None and second is not None:
            ways += unseen[first] * unseen[second]
    return ways
