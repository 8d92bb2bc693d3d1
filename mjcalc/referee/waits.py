"""What thirteen tiles are waiting for, and what each wait is worth."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mjcalc.common.errors import AmbiguousError, NotationError, call, errors_about, run
from mjcalc.common.language import tr
from mjcalc.common.text import join_sentences
from mjcalc.payments.scored import ScoredHand, score_win
from mjcalc.referee.reasons import omission_warnings
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import irregular_hands
from mjcalc.scoring.scorer import tiles_that_win, wins_outright
from mjcalc.scoring.win import Win, check_fei, check_fei_count
from mjcalc.tiles.hand import Hand, check_copies, copies_in_a_set
from mjcalc.tiles.notation import check_size, read_hand, second_readings
from mjcalc.tiles.shanten import distance
from mjcalc.tiles.tile import FEI, TILES, Tile


class ScoredWait(NamedTuple):
    """A winning tile, how many are left, and its score on a discard and on Zi Mo."""

    tile: Tile
    left: int
    discard: ScoredHand
    zimo: ScoredHand


class WaitAnalysis(NamedTuple):
    """How far thirteen tiles are from ready, and the tiles that win or help."""

    hand: Hand
    shanten: int
    waits: list[ScoredWait]
    useful: dict[Tile, int]  # The tiles that bring the hand nearer, and how many of each are left.
    already_wins: bool
    notes: list[str]
    fei: (
        tuple[int, ScoredHand] | None
    )  # How many are left, and the score, if drawing one would win.


def unseen_tiles(hand: Hand, seen: Sequence[Tile], rules: HouseRules) -> dict[Tile, int]:
    """Return how many of each tile could still be in the wall or in another hand."""
    known = [*hand.tiles, *hand.bonus, *seen]
    check_fei(hand, rules)
    check_fei_count(known.count(FEI), rules, "seen")
    with errors_about("seen"):
        check_copies(known, tr("That counts both the hand and the tiles seen."))
    unseen = {tile: copies_in_a_set(tile) - known.count(tile) for tile in TILES}
    return {**unseen, FEI: rules.fei - known.count(FEI)}


def analyse_waits(text: str, seen: Sequence[Tile], winds: Win, rules: HouseRules) -> WaitAnalysis:
    """Return the waits of the thirteen tiles in `text`. `winds` has the seat and the round."""
    hand, notes = read_hand(text), second_readings(text)
    if hand.winning and hand.size == 14:
        raise NotationError(
            tr(
                "Give only the 13 tiles held before a win. Leave out +{winning}.",
                winning=hand.winning.name,
            ),
            parameter="hand",
        )
    discarding = [run(tr("Choose a discard"), call("hint", str(hand)))] if hand.size == 14 else []
    check_size(hand, 13, text, "", *discarding)
    if hand.winning:
        notes.append(
            tr(
                "+{winning} was counted as one of the 13, not as a winning tile.",
                winning=hand.winning.name,
            )
        )
    hand = hand._replace(winning=None)
    unseen = unseen_tiles(hand, seen, rules)
    drawn = winds._replace(zimo=True)
    waits = [
        ScoredWait(
            tile, unseen[tile], *(_score_wait(hand, tile, way, rules) for way in (winds, drawn))
        )
        for tile in tiles_that_win(hand, rules)
    ]
    shanten, useful = distance(hand, irregular_hands(rules), rules.most_copies)
    left = {tile: unseen[tile] for tile in useful}
    notes += _warnings(waits, rules)
    already_wins, fei = wins_outright(hand, rules), None
    if unseen[FEI] and not already_wins and (not shanten or wins_outright(hand.plus(FEI), rules)):
        fei = unseen[FEI], _score_wait(hand, FEI, drawn, rules)
    return WaitAnalysis(hand, shanten, waits, left, already_wins, notes, fei)


def _warnings(waits: list[ScoredWait], rules: HouseRules) -> Iterator[str]:
    results = [result for wait in waits for result in (wait.discard, wait.zimo)]
    if any(result.reason == "below_minimum" for result in results):
        least, on_discard = rules.minimum(zimo=True), rules.minimum(zimo=False)
        minimum = tr("The minimum is {least} tai.", least=least)
        if on_discard > least:
            minimum = tr(
                "The minimum is {least} tai, or {on_discard} on a discard.",
                least=least,
                on_discard=on_discard,
            )
        yield join_sentences(minimum, tr("Calling a win with fewer would be a false win."))
    if any(result.reason == "needs_zi_mo" for result in results):
        yield tr("Four sets and a spare fei win only on Zi Mo here (fei_any_wait_on_discard).")
    yield from dict.fromkeys(line for result in results for line in omission_warnings(result))


def _score_wait(held: Hand, tile: Tile, winds: Win, rules: HouseRules) -> ScoredHand:
    try:
        return score_win(held.plus(tile), winds, rules)
    except AmbiguousError as error:
        error.headline = join_sentences(
            tr("The hand is waiting on {tile}.", tile=tile.label), error.headline
        )
        raise
