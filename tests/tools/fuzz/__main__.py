"""Coverage-guided fuzzing: `python -m tests.tools.fuzz TARGET [SECONDS]`."""

import os
import sys
from pathlib import Path
from tempfile import mkdtemp

import atheris

with atheris.instrument_imports(include=["mjcalc"]):
    from tests.tools.fuzz.targets import TARGETS

target, seeds = TARGETS[sys.argv[1]]
os.chdir(mkdtemp(prefix="mjcalc-fuzz-"))  # The corpus, and any input that fails, are left here.
Path("corpus").mkdir()
for number, seed in enumerate(seeds):
    Path("corpus", str(number)).write_bytes(seed)
print(f"Working in {Path.cwd()}")
seconds = sys.argv[2] if len(sys.argv) > 2 else 600
atheris.Setup([sys.argv[0], "corpus", f"-max_total_time={seconds}", "-timeout=10"], target)
atheris.Fuzz()
