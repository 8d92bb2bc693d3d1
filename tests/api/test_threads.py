"""One `Match` among several threads."""

import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from mjcalc import Match

PLAYERS = ["Ann", "Ben", "Cai", "Dev"]
THREADS, EACH = 4, 15


@pytest.fixture(params=[None, "match.toml"], ids=["in memory", "on a file"])
def match(request):
    usual = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)  # So that threads do cut in on each other.
    yield Match.new(PLAYERS, file=request.param)
    sys.setswitchinterval(usual)


def together(*jobs):
    with ThreadPoolExecutor(len(jobs)) as pool:
        return [future.result() for future in [pool.submit(job) for job in jobs]]


def test_every_entry_lands_once_while_others_read(match):
    def write():
        return [match.transfer("Ann", "Ben", 1).entry.number for _ in range(EACH)]

    def read():
        for _ in range(5 * EACH):
            status = match.status()
            assert status.balances["Ben"] == status.entries == -status.balances["Ann"]
        return []

    numbers = [number for made in together(*[write, read] * THREADS) for number in made]
    assert sorted(numbers) == list(range(1, THREADS * EACH + 1))
    kept = Match.open(match.file) if match.file else match
    assert kept.status().balances == {"Ann": -60, "Ben": 60, "Cai": 0, "Dev": 0}


def test_a_look_and_an_entry_are_one_step_under_the_lock(match):
    def double_the_debt():
        for _ in range(5):
            with match.locked():
                match.transfer("Ann", "Ben", match.status().balances["Ben"] or 1)

    together(*[double_the_debt] * THREADS)
    assert match.status().balances["Ben"] == 2**19


def test_a_copy_is_a_trial(match):
    trial = match.copy()
    assert trial.win("Ben", tai=3, shooter="Cai").balances["Ben"] == 32
    assert (trial.file, match.status().entries) == (None, 0)
