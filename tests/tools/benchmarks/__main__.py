"""Every benchmark: `python -m tests.tools.benchmarks`. With `--quick`, only enough to see them
run."""

import sys
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.tools.benchmarks import commands, scoring


def main(quick):
    runs = 1 if quick else 41
    with TemporaryDirectory() as folder:
        for line in chain(
            scoring.report(200 if quick else 20_000, rounds=1 if quick else 5),
            commands.start_up(runs),
            commands.fei(1 if quick else 11),
            commands.match_entries(Path(folder), runs, [10] if quick else [1_000, 10_000]),
            commands.batches(Path(folder), [10] if quick else [1_000, 100_000, 1_000_000]),
        ):
            print(line, flush=True)


if __name__ == "__main__":
    main(quick="--quick" in sys.argv)
