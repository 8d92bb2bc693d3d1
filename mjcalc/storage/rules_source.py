"""Which rules are in force: a preset or a file, with `--set` on top."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from mjcalc.common.errors import FileError, MjcalcError
from mjcalc.common.words import did_you_mean, listed, quote, slug
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.settings.presets import PRESETS

DEFAULT_FILE = "house-rules.toml"
VARIABLE = "MJCALC_RULES"


class InForce(NamedTuple):
    rules: HouseRules
    source: str  # The preset's name, or the file's.


def load(source: str | os.PathLike[str]) -> InForce:
    """A preset by its name, or a file. `./shooter` or a `Path` is always a file."""
    if isinstance(source, str):
        preset = slug(source).replace("_", "-")
        if preset in PRESETS:
            return InForce(PRESETS[preset].rules, preset)
        if not (os.path.lexists(source) or "." in source or os.sep in source):
            raise FileError(
                f"There is no rules file or preset called {quote(source)}."
                f"{did_you_mean(preset, PRESETS)} The presets are {listed(PRESETS)}."
            )
    from mjcalc.storage.files import MIB, name_of, path_of, read_file
    from mjcalc.storage.rules_reader import parse_rules

    path = path_of(source)
    return InForce(parse_rules(read_file(path, MIB).text, name_of(path)), name_of(path))


def in_force(source: str | None, sets: Sequence[str] | None = None) -> InForce:
    """`--rules`, else the environment, else this folder's file, else the usual rules."""
    if source is not None:
        table = load(source)
    elif named := os.environ.get(VARIABLE):
        try:
            table = load(named)
        except MjcalcError as error:
            error.message += f"\n(${VARIABLE} names these rules.)"
            raise
    elif os.path.lexists(DEFAULT_FILE):
        table = load(Path(DEFAULT_FILE))
    else:
        table = InForce(USUAL, "usual")
    return with_sets(table, sets)


def with_sets(table: InForce, sets: Sequence[str] | None) -> InForce:
    if not sets:
        return table
    from mjcalc.settings.changes import apply, read_set

    return table._replace(rules=apply(table.rules, map(read_set, sets), last_wins=True))
