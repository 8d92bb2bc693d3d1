"""Text to result, beside `mahjong` and `riichienv`. They play riichi: same hands, other rules."""

import time
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from mahjong.agari import Agari
from mahjong.constants import EAST, SOUTH
from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig
from mahjong.tile import TilesConverter
from riichienv import Conditions, HandEvaluator

from mjcalc import score, winning_tiles
from tests.hands import complete_hands, name, text


def our_scores(hands):
    texts = [f"{text(held)} +{name(winning)}" for held, winning in hands]

    def scored(hand):
        result = score(hand, seat="S", round="E", shooter="W")
        return result.tai, result.patterns, result.total

    return lambda: [scored(hand) for hand in texts]


def mahjong_scores(hands):
    texts = [(text([*held, winning]).replace(" ", ""), winning) for held, winning in hands]
    config = HandConfig(is_riichi=True, player_wind=SOUTH, round_wind=EAST)  # So every hand wins.

    def scored(hand, winning):
        tiles = TilesConverter.one_line_string_to_136_array(hand)
        result = HandCalculator.estimate_hand_value(tiles, 4 * winning, config=config)
        return result.han, result.yaku, result.cost["total"]

    return lambda: [scored(*hand) for hand in texts]


def riichienv_scores(hands):
    texts = [text(held).replace(" ", "") + name(winning) for held, winning in hands]
    conditions = Conditions(riichi=True, player_wind=1, round_wind=0)

    def scored(hand):
        result = HandEvaluator.calc_from_text(hand, conditions=conditions)
        return (result.han, result.yaku, result.ron_agari) if result.is_win else None

    return lambda: [scored(hand) for hand in texts]


def our_waits(hands):
    texts = [text(held) for held, _ in hands]
    return lambda: [winning_tiles(hand) for hand in texts]


def mahjong_waits(hands):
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


def riichienv_waits(hands):
    texts = [text(held).replace(" ", "") for held, _ in hands]
    return lambda: [HandEvaluator.hand_from_text(hand).get_waits() for hand in texts]


def _race(contestants, number):
    """Microseconds a hand for each. They take turns, so that a busy moment falls on all."""
    hands, seconds = complete_hands(number, seed=6), [0] * len(contestants)
    for start in range(0, number, 200):
        for at, contestant in enumerate(contestants):
            run = contestant(hands[start : start + 200])
            began = time.process_time()
            answers = run()
            seconds[at] += time.process_time() - began
            assert None not in answers and [] not in answers
    return [1e6 * taken / number for taken in seconds]


def _cold(contestants, number):
    """One pass in a new process, so that nothing has been remembered."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_race, contestants, number).result()


def report(number, rounds):
    races = {
        "score": (our_scores, mahjong_scores, riichienv_scores),
        "winning_tiles": (our_waits, mahjong_waits, riichienv_waits),
    }
    for title, contestants in races.items():
        passes = [_cold(contestants, number) for _ in range(rounds)]
        we, python, rust = sorted(passes, key=lambda times: times[1] / times[0])[rounds // 2]
        yield (
            f"{title}: {we:.1f} us a hand, {python / we:.1f} times as fast as mahjong "
            f"({python:.1f} us) and {rust / we:.2f} times riichienv ({rust:.1f} us)"
        )
