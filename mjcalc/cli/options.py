"""The options that several commands share, and reading their values."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer

from mjcalc import Rules, UsageError, find_rules
from mjcalc.api.table_options import TableOptions
from mjcalc.cli.arguments import command_notes
from mjcalc.cli.command import SharedOption
from mjcalc.common.errors import call, run
from mjcalc.common.language import tr
from mjcalc.common.shell import option_for
from mjcalc.results.table import Answer
from mjcalc.rules.house import USUAL
from mjcalc.rules.values import say_value
from mjcalc.scoring.win import MANNERS
from mjcalc.settings.keys import KEYS, alternatives, value_of
from mjcalc.settings.presets import preset_names

_Answer = TypeVar("_Answer", bound=Answer)


def _complete_rules(start: str) -> list[str]:
    """Return presets, and files too, since any offer turns off the shell's own file completion."""
    presets = [name for name in preset_names() if name.startswith(start)]
    paths = (path for path in Path().iterdir() if path.name.startswith(start))
    files = sorted(p.name + "/" * p.is_dir() for p in paths if p.is_dir() or p.suffix == ".toml")
    return [*presets, *files] if presets else []


def _complete_change(start: str) -> list[str]:
    """Return each common `KEY=VALUE` that starts like this."""
    changes = []
    for key in KEYS:
        values = [say_value(value) for value in (value_of(USUAL, key), *alternatives(USUAL, key))]
        if len(values) == 1:  # With two values, a shell stops at the = and adds no space.
            values.append("" if values[0] else "1")
        changes += [f"{key}={value}" for value in values]
    return [change for change in changes if change.startswith(start)]


RULES = SharedOption(
    "rules",
    "--rules",
    'The house rules: a file, a preset, or words like "3/6 shooter". '
    "The default is $MJCALC_RULES, then house-rules.toml, then the usual rules.",
    "RULES",
    complete=_complete_rules,
)
CHANGES = SharedOption(
    "changes",
    "--set",
    "Change one rule. You can repeat this.",
    "KEY=VALUE",
    repeats=True,
    complete=_complete_change,
)
MATCH = SharedOption(
    "match", "--match", "Use the rules, round, seats and names of the match in play."
)
FILE = SharedOption(
    "file", "--file", "The match file. The default is $MJCALC_MATCH, then match.toml.", "FILE"
)
MATCH_FILE = FILE._replace(help="Like --match, but use the match in this file.")
FOR_HAND = SharedOption(
    "for_hand", "--for-hand", "Like --match, but for an earlier hand: its number, or last.", "N"
)
PLAYERS = SharedOption("players", "--players", "How many are playing: 3 or 4.", "N")
RULES_OPTIONS = (RULES, CHANGES)
TABLE_OPTIONS = (RULES, CHANGES, PLAYERS, MATCH, FOR_HAND, MATCH_FILE)
MANNER_FLAGS = tuple(SharedOption(name, option_for(name), text) for name, text in MANNERS.items())


def option(metavar: str, help: str, *flags: str, **settings: Any) -> Any:
    """Declare an option that takes a value."""
    return typer.Option(*flags, metavar=metavar, help=help, **settings)


def flag(name: str, help: str) -> Any:
    """Declare an option that takes no value."""
    return typer.Option(name, help=help)


def argument(metavar: str, help: str) -> Any:
    return typer.Argument(metavar=metavar, help=help)


_seat = partial(option, autocompletion=lambda: list("ESWN"))

HandWords = Annotated[
    list[str] | None, argument("HAND", "Tiles in any order, like 123m 55p EEE pong:R +5s 2f cat.")
]
SeatName = Annotated[str | None, _seat("SEAT", "The player's seat: E, S, W or N.", "--seat")]
RoundName = Annotated[str | None, _seat("WIND", "The round wind.", "--round")]
Shooter = Annotated[str | None, _seat("SEAT", "Who threw the tile.", "--from", "--shooter")]
Bao = Annotated[str | None, _seat("SEAT", "Who pays for everyone.", "--bao")]
PairOwner = Annotated[str | None, _seat("SEAT", "Whose flower pair it is.", "--of")]
Zimo = Annotated[
    bool, typer.Option("--zimo", "--zi-mo", "--self-draw", help="It was won by Zi Mo (self-draw).")
]
Explain = Annotated[bool, flag("--explain", "Show near misses, and what other tables would pay.")]
FromDeal = Annotated[bool, flag("--from-deal", "The bonus tiles were held from the deal.")]
Patterns = Annotated[
    list[str] | None, option("NAMES", 'The patterns of a win, like "ban se, pong pong, 2 animals".')
]
Extra = Annotated[
    list[str] | None,
    option("NAME", "Claim your table's own pattern or side payment. You can repeat this."),
]


def chosen_rules(ctx: typer.Context) -> Rules:
    """Return the rules that --rules and --set choose."""
    return find_rules(RULES.value(ctx), changes=CHANGES.value(ctx))


def chosen_manners(ctx: typer.Context) -> dict[str, Any]:
    """Return a keyword for each flag that says how the hand was won, such as --last-tile."""
    return {manner.name: True for manner in MANNER_FLAGS if manner.value(ctx)}


def chosen_table(ctx: typer.Context) -> TableOptions:
    return TableOptions(**{each.name: each.value(ctx) for each in TABLE_OPTIONS})


def answer(ctx: typer.Context, ask: Callable[..., _Answer], *args: Any, **kwargs: Any) -> _Answer:
    """Call a library function for the table that the options choose, and return its answer."""
    return chosen_table(ctx).answer(partial(ask, *args, **kwargs), command_notes(ctx))


def hand_text(words: list[str] | None) -> str:
    """Return the hand's words as one string. Raises `UsageError` if there are none."""
    if not words:
        lesson = run(tr("See how to write tiles"), call("learn", "tiles"))
        raise UsageError(
            tr("Type a hand, like 123m 456p 789s RR 55p +R."), parameter="hand", fixes=[lesson]
        )
    return " ".join(words)
