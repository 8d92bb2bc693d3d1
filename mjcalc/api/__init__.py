"""One typed function or method for each command. `mjcalc` exports them, and every front calls them.

Each raises `MjcalcError` for bad input.
"""
