"""Kill writers at random moments: `python -m tests.tools.kills [KILLS]`, ten to a match.

Most of a command's life is start-up, where a kill proves nothing. So each victim enters
transfers in a loop, and dies somewhere within one.
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from tests.command import ask

_WRITER = """
import itertools, sys
from mjcalc.cli.app import run
_, file, name = sys.argv
for n in itertools.count():
    run(["match", "transfer", "A", "B", "1", "--json", "--file", file, "--note", f"{name}.{n}"])
"""


def notes_in(file):
    hands = ask("match replay --file", str(file))["hands"]
    return [entry["note"] for hand in hands for entry in hand["entries"]]


def kill_one(file, name, random):
    """The notes of the entries that it confirmed."""
    command = [sys.executable, "-c", _WRITER, str(file), name]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as writer:
        lines = [writer.stdout.readline()]
        time.sleep(random.uniform(0, 0.05))
        writer.kill()
        lines += writer.stdout
    return [json.loads(line)["entry"]["note"] for line in lines if line.endswith("\n")]


def survive(folder, kills, seed):
    """How many entries were confirmed, and how many more landed just before a kill."""
    random, file = Random(seed), folder / f"match-{seed}.toml"
    ask("match new --players A,B,C,D --file", str(file))
    kept, confirmed = [], 0
    for kill in range(kills):
        told = kill_one(file, str(kill), random)
        found = notes_in(file)
        assert told and found in (kept + told, [*kept, *told, f"{kill}.{len(told)}"])
        kept, confirmed = found, confirmed + len(told)
    assert ask("match status --file", str(file))["balances"]["B"] == str(len(kept))
    return confirmed, len(kept) - confirmed


if __name__ == "__main__":
    matches = int(sys.argv[1]) // 10 if len(sys.argv) > 1 else 100
    with TemporaryDirectory() as scratch:
        runs = [survive(Path(scratch), 10, seed) for seed in range(matches)]
    confirmed, unconfirmed = map(sum, zip(*runs, strict=True))
    print(
        f"{10 * matches:,} kills: all {confirmed:,} confirmed entries kept, and {unconfirmed} more."
    )
