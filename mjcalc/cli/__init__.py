"""The `mjcalc` command. Each module here reads options, calls the library, and shows a view."""

import gc
import sys


def main() -> None:
    try:
        # Nearly all that a command builds lives to its end, so spare the collector from walking it.
        gc.set_threshold(50_000)
        from mjcalc.cli.app import run  # Here, so that Ctrl-C while it loads is a plain stop too.

        gc.freeze()
        code = run(sys.argv[1:])
    except KeyboardInterrupt:
        code = 130
    sys.exit(code)
