"""Text to result, beside the `mahjong` package. It plays riichi: same hands, other rules."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from mahjong.agari import Agari
from mahjong.constants import EAST, SOUTH
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig
from mahjong.tile import TilesConverter

import mjcalc
from tests.hands import complete_hands, name, text


def our_scores(hands):
    texts = [f"{text(held)} +{name(winning)}" for held, winning in hands]
    return lambda: [mjcalc.score(hand, seat="S", round="E", shooter="W").tai for hand in texts]


def their_scores(hands):
    texts = [(text([*held, winning]).replace(" ", ""), winning) for held, winning in hands]
    config = HandConfig(is_riichi=True, player_wind=SOUTH, round_wind=EAST)  # So every hand wins.

    def han(hand, winning):
        tiles = TilesConverter.one_line_string_to_136_array(hand)
        return HandCalculator.estimate_hand_value(tiles, 4 * winning, config=config).han

    return lambda: [han(*hand) for hand in texts]


def our_waits(hands):
    texts = [text(held) for held, _ in hands]
    return lambda: [mjcalc.winning_tiles(hand) for hand in texts]


def their_waits(hands):
    texts = [text(held).replace(" ", "") for held, _ in hands]

    def waits(hand):
        counts, found = TilesConverter.one_line_string_to_34_array(hand), []
        for tile in range(34):
            counts[tile] += 1
            if counts[tile] <= 4 and Agari.is_agari(counts):
                found.append(tile)
            counts[tile] -= 1
        return found

    return lambda: [waits(hand) for hand in texts]


def _race(contestants, number):
    """Microseconds a hand for each. They take turns, so that a busy moment falls on both."""
    hands, seconds = complete_hands(number, seed=6), [0, 0]
    for start in range(0, number, 200):
        for at, contestant in enumerate(contestants):
            run = contestant(hands[start : start + 200])
            began = time.perf_counter()
            answers = run()
            seconds[at] += time.perf_counter() - began
            assert None not in answers and [] not in answers
    return [1e6 * taken / number for taken in seconds]


def _cold(contestants, number):
    """One pass in a new process, so that nothing has been remembered."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_race, contestants, number).result()


def report(number, rounds):
    races = {"score": (our_scores, their_scores), "winning_tiles": (our_waits, their_waits)}
    for title, contestants in races.items():
        passes = [_cold(contestants, number) for _ in range(rounds)]
        we, they = sorted(passes, key=lambda pair: pair[1] / pair[0])[rounds // 2]
        yield f"{title}: {we:.1f} us a hand against {they:.1f} us, {they / we:.1f} times as fast"
