"""Subcommands and flags in the table's own words. The names are loaded only when needed."""

from collections.abc import Collection, Iterable, Iterator

from mjcalc.api.fronts import option_for
from mjcalc.cli.words import Typed

_MOST_WORDS = 4


def with_standard_command(group: str | None, args: list[str], known: Collection[str]) -> list[str]:
    """`ruling qiang gang` is `ruling rob`, and `match zha hu` is `match false-win`."""
    if not (group == "ruling" or (group == "match" and args[0] not in known)):
        return args
    from mjcalc.api.names import ending_named, ruling_named

    named = ruling_named if group == "ruling" else ending_named
    for count in range(min(len(args), _MOST_WORDS), 0, -1):
        words = args[:count]
        if all(word[:1].isalnum() for word in words) and (name := named(" ".join(words))):
            return [name.replace("_", "-"), *args[count:]]
    return args


def with_standard_flags(typed: Iterable[Typed], known: Collection[str]) -> Iterator[str]:
    """`--hai-di` is `--last-tile`."""
    for (word, *rest), option in typed:
        if word.startswith("--") and option is None and word not in ("--", "--help"):
            from mjcalc.api.names import manner_named

            manner = manner_named(word)
            if manner and option_for(manner) in known:
                yield option_for(manner)
                continue
        yield from (word, *rest)
