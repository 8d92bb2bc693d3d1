"""The `mjcalc` command. Each module here reads options, calls the library, and shows a view."""

import sys


def main() -> None:
    """Everything is loaded within, so that Ctrl-C during start-up is a plain stop too."""
    try:
        import gc

        # Nearly all that a command builds lives to its end, so spare the collector from walking it.
        gc.set_threshold(150_000)
        from mjcalc.cli.app import run

        gc.freeze()
        code = run(sys.argv[1:])
        gc.freeze()  # Python would walk it all once more on the way out.
    except KeyboardInterrupt:
        code = 130
    sys.exit(code)
