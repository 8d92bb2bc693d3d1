"""The names that a table chooses for itself, in `[prices]`, `[extra_tai]` and `[extra_pay]`.

A name stays as it was first written, and is matched in any letter case and spacing.
"""

from collections.abc import Iterable, Iterator

from mjcalc.common.errors import UsageError
from mjcalc.common.text import repaired, slug, without_marks
from mjcalc.common.words import did_you_mean, quote
from mjcalc.rules.conflicts import Conflict
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.settings.keys import split_key

LONGEST_NAME = 60


def own_key(section: str, typed: str, known: Iterable[str]) -> str:
    """The key for a name in that table: one of the `known` keys, if it is that name again."""
    name = " ".join(without_marks(repaired(typed)).split())
    if not slug(name) or len(name) > LONGEST_NAME:
        raise UsageError(
            f"{quote(typed)} is no name for [{section}]. Give one of up to {LONGEST_NAME} "
            "characters, like middle_wait."
        )
    if section == "prices":
        return f"prices.{slug(name)}"
    if section == "extra_tai" and slug(name) in PATTERNS:
        raise UsageError(
            f"{quote(name)} is a pattern that is found from the tiles. Set its tai under [tai], "
            "or choose another name."
        )
    for key in known:
        if split_key(key)[0] == section and slug(split_key(key)[1]) == slug(name):
            return key
    return f"{section}.{name}"


def own_faults(rules: HouseRules) -> Iterator[Conflict]:
    patterns = [*PATTERNS, *(slug(name) for name, _ in rules.extra_tai)]
    for name, _ in rules.prices:
        if name not in patterns:
            from mjcalc.scoring.patterns.names import pattern_named

            # Another name is not taken for the id, since the table may have its own by that name.
            meant = pattern_named(name)
            guess = f" Did you mean {meant}?" if meant else did_you_mean(name, patterns)
            yield Conflict(
                (f"prices.{name}",),
                f"[prices] has {quote(name)}, which is no pattern's id.{guess} "
                "Use a key of [tai] or [extra_tai].",
            )


def own_doubts(rules: HouseRules, keys: Iterable[str]) -> Iterator[str]:
    for section, name in map(split_key, keys):
        if section == "prices" and name in PATTERNS and not plays(rules, name):
            yield f"prices.{name} never applies, because tai.{name} is 0."
