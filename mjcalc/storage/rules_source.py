"""Finding house rules from their source: a preset, a rules file, a match file or spoken words.

Every command imports this module, so each reader is imported only when its source is used.
"""

import os
import re
from contextlib import suppress
from decimal import Decimal
from pathlib import Path

from mjcalc.common.errors import FileError, MjcalcError, RulesError
from mjcalc.common.language import tr
from mjcalc.common.money import dollar_sign_advice
from mjcalc.common.text import did_you_mean, join_sentences, quote, say_list, slug
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.settings.changes import CheckedRules, apply, flatten_settings
from mjcalc.settings.presets import PRESETS, SpokenSource
from mjcalc.storage.files import (
    MIB,
    decode_loosely,
    decoded,
    name_of,
    path_of,
    read_bytes,
    too_large_error,
)
from mjcalc.storage.match_file import MAX_BYTES, looks_like_a_match
from mjcalc.tiles.seating import SEATINGS

DEFAULT_RULES_FILE = "house-rules.toml"
RULES_VARIABLE = "MJCALC_RULES"

# What a shell leaves of $1/$2, $1.50/$3, $5/$10 or S$1/S$2 in double quotes.
_STAKE_AFTER_SHELL_EXPANSION = re.compile(
    r"(?<!\S)(S|US|HK|)(0*|\.[0-9]+)/\1(0*|\.[0-9]+)(?!\S| \S*[0-9])"
)


def load_source(source: str | os.PathLike[str]) -> tuple[CheckedRules, str]:
    """Return the rules and a name for their source. `./shooter` or a `Path` is always a file."""
    if isinstance(source, str):
        preset = slug(source).replace("_", "-")
        if preset in PRESETS:
            return CheckedRules(PRESETS[preset].rules), preset
        if os.path.isdir(source) or not os.path.lexists(source):
            from mjcalc.settings.spoken import looks_like_spoken_rules, read_spoken

            if _STAKE_AFTER_SHELL_EXPANSION.search(source):
                raise RulesError(
                    tr(
                        "{source} has no stake. {advice}",
                        source=quote(source),
                        advice=dollar_sign_advice("/"),
                    )
                )
            if looks_like_spoken_rules(source):
                return read_spoken(source), SpokenSource(" ".join(source.split()))
        if not (os.path.lexists(source) or "." in source or os.sep in source or "/" in source):
            raise FileError(
                join_sentences(
                    tr("There is no rules file or preset called {source}.", source=quote(source)),
                    did_you_mean(preset, PRESETS),
                    tr(
                        "The presets are {presets}. You can also say your rules in words, like "
                        '"20/40 shooter max 6".',
                        presets=say_list(PRESETS),
                    ),
                )
            )
    path = path_of(source)
    return _read_file(path), name_of(path)


def _read_file(path: Path) -> CheckedRules:
    """Return the rules in a rules file, or the current rules of a match file."""
    from mjcalc.storage.rules_file import parse_rules

    data = read_bytes(path, MIB + 1)
    is_match = looks_like_a_match(decode_loosely(data))
    try:
        if len(data) > MIB:
            raise too_large_error(path, MIB)
        return parse_rules(decoded(data, name_of(path)).text, name_of(path))
    except MjcalcError:
        if not is_match:
            raise
    from mjcalc.storage.match_file.store import MatchFile

    return CheckedRules(MatchFile(path).read().position.rules)


def read_match_table(path: Path) -> tuple[HouseRules, int]:
    """Return the current rules and number of players of the match in this file.

    Every `score` beside a match calls this. Importing the code that replays a match would make it
    a fifth slower, so a match is replayed only if an entry changes the rules or the players.
    """
    import tomli

    # If the file is damaged, replaying it below gives a proper error.
    with suppress(ValueError, ArithmeticError, RecursionError, KeyError, TypeError, MjcalcError):
        match = tomli.loads(decoded(read_bytes(path, MAX_BYTES), "").text, parse_float=Decimal)
        is_changed = any("rules" in row or "players" in row for row in match.get("entries", []))
        if not is_changed and (players := len(match["players"])) in SEATINGS:
            return apply(USUAL, flatten_settings(match["rules"], (), "match")).rules, players
    from mjcalc.storage.match_file.store import MatchFile

    position = MatchFile(path).read().position
    return position.rules, len(position.seated)


def default_source() -> str | Path | None:
    """Return $MJCALC_RULES, else this folder's house-rules.toml if it exists, else None."""
    return os.environ.get(RULES_VARIABLE) or (
        Path(DEFAULT_RULES_FILE) if os.path.lexists(DEFAULT_RULES_FILE) else None
    )
