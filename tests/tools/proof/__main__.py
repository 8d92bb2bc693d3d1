"""The whole proof, on every core: `python -m tests.tools.proof`. It exits 1 on any disagreement.

With `--quick` it checks the prices at one cap alone, and with `--fei` the fei.
"""

import sys
import time
from collections import Counter
from multiprocessing import Pool

from rich.progress import track

from tests.tools.proof import checks, substitution
from tests.tools.proof.brute_force import every_hand
from tests.tools.proof.counting import expected_counts


def prices_at(cap):
    """Three stakes, Shooter Pays or not, a bonus or not, 12 pairs of seats, and 4 kinds of win."""
    return (cap + 4) * 3 * 2 * 2 * 12 * 4


KNOWN = {
    **{f"fourteens in {suit}": 118_800 for suit in "mps"},
    **{f"complete in {suit}": 13_259 for suit in "mps"},
    "thirteens in each suit": 93_600,
    "hands": 11_498_658,
    "prices": sum(map(prices_at, range(1, 21))),
}
# Twelve tiles of nine kinds, at most four of each, can be chosen in 69,675 ways.
FEI = {"fei, one suit": 69_675, "fei, seeded": 3_000, "fei, shanten": 150}


def in_parts(hands):
    return [hands[start : start + 1000] for start in range(0, len(hands), 1000)]


def fei_jobs():
    yield from (("one suit", part) for part in in_parts(list(substitution.one_suit_hands())))
    for kind in ("seeded", "shanten"):
        yield from ((kind, range(start, start + 10)) for start in range(0, FEI[f"fei, {kind}"], 10))


def main(quick, only_fei):
    began, found = time.monotonic(), Counter()
    stages = {
        "Readings": (checks.check_readings, in_parts(every_hand(14))),
        "Waits": (checks.check_waits, in_parts(every_hand(13))),
        "Prices": (checks.check_prices, range(1, 21)),
        "Every hand": (checks.score_family, list(checks.families())),
        "Fei": (substitution.check_in_bulk, [] if quick else list(fei_jobs())),
    }
    expected = {**expected_counts(), **KNOWN, **FEI}
    if only_fei:
        stages, expected = {"Fei": stages["Fei"]}, FEI
    if quick:
        stages, expected = {"Prices": (checks.check_prices, [5])}, {"prices": prices_at(5)}
    with Pool() as pool:
        for title, (check, parts) in stages.items():
            for count in track(pool.imap_unordered(check, parts), f"{title:10}", len(parts)):
                found.update(count)
    print(f"{'':24}{'found':>12}{'expected':>12}")
    for what in sorted({*expected, *found}):
        print(f"{what:24}{found[what]:12,}{expected.get(what, 0):12,}")
    agreed = dict(found) == expected
    print(f"{'All agree' if agreed else 'THEY DISAGREE'}, in {time.monotonic() - began:.0f} s.")
    return 0 if agreed else 1


if __name__ == "__main__":
    raise SystemExit(main(quick="--quick" in sys.argv, only_fei="--fei" in sys.argv))
