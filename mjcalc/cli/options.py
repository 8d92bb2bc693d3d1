"""The options that several commands share."""

import shutil
from itertools import pairwise
from typing import Annotated, Any

import typer
from typer.core import TyperCommand, TyperOption

from mjcalc.common.errors import UsageError
from mjcalc.scoring.win import MANNERS, flag
from mjcalc.settings.presets import PRESETS
from mjcalc.tiles.notation import read_tiles
from mjcalc.tiles.tile import Tile


def new_app(**settings: Any) -> typer.Typer:
    """Help is plain, so that it fits a narrow screen and its example pastes whole."""
    width = min(max(shutil.get_terminal_size().columns, 40), 100) - 1
    context = {"help_option_names": ["-h", "--help"], "terminal_width": width}
    return typer.Typer(
        **{"add_completion": False, **settings}, rich_markup_mode=None, context_settings=context
    )


def example(*commands: str) -> str:
    return "\b\nExample:\n" + "\n".join(f"  mjcalc {command}" for command in commands)


def _seat_option(*names: str, help: str) -> Any:
    return typer.Option(*names, metavar="SEAT", help=help, autocompletion=lambda: list("ESWN"))


def _presets(incomplete: str) -> list[str]:
    return [name for name in PRESETS if name.startswith(incomplete)]


def _keys(incomplete: str) -> list[str]:
    from mjcalc.settings.keys import KEYS

    return [f"{key}=" for key in KEYS if key.startswith(incomplete)]


HandWords = Annotated[
    list[str] | None,
    typer.Argument(metavar="HAND", help="Tiles in any order, like 123m 55p EEE pong:R +5s 2f cat."),
]
RulesSource = Annotated[
    str | None,
    typer.Option(
        "--rules",
        metavar="FILE|PRESET",
        help="House rules. Else $MJCALC_RULES, else house-rules.toml, else the usual.",
        autocompletion=_presets,
    ),
]
Sets = Annotated[
    list[str] | None,
    typer.Option(
        "--set", metavar="KEY=VALUE", help="Change one rule. Repeatable.", autocompletion=_keys
    ),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
SeatName = Annotated[str | None, _seat_option("--seat", help="The player's seat: E, S, W or N.")]
RoundName = Annotated[str | None, _seat_option("--round", help="The round wind.")]
Shooter = Annotated[str | None, _seat_option("--from", "--shooter", help="Who threw the tile.")]
Bao = Annotated[str | None, _seat_option("--bao", help="Who is liable for all three.")]
Zimo = Annotated[bool, typer.Option("--zimo", "--zi-mo", "--self-draw", help="Self-drawn.")]
Explain = Annotated[
    bool, typer.Option("--explain", help="Add near misses, and what other tables would pay.")
]
FromDeal = Annotated[
    bool, typer.Option("--from-deal", help="The bonus tiles were held from the deal.")
]
Seen = Annotated[
    list[str] | None,
    typer.Option("--seen", metavar="TILES", help="Discards and others' melds. Repeatable."),
]


def hand_text(words: list[str] | None) -> str:
    if not words:
        raise UsageError("Type a hand, like 123m 456p 789s RR 55p +R. 'mjcalc learn tiles' helps.")
    return " ".join(words)


def seen_tiles(texts: list[str] | None) -> list[Tile]:
    return read_tiles(" ".join(texts or []))


class WithSeen(TyperCommand):
    """After the hand, `--seen 1s 4s` is two tiles seen, and not one more tile in the hand."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        options = [param for param in self.params if isinstance(param, TyperOption)]
        valued = {name for option in options if not option.is_flag for name in option.opts}
        spelt_out: list[str] = []
        has_hand = in_seen = False
        for before, word in pairwise(["", *args]):
            if word.startswith("-"):
                in_seen = has_hand and word.partition("=")[0] == "--seen"
            elif before not in valued:
                has_hand = True
                spelt_out += ["--seen"] * in_seen
            spelt_out.append(word)
        return super().parse_args(ctx, spelt_out)


class WithManner(TyperCommand):
    """A command with a flag for each manner of winning. `manner_of` reads them."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.params += [
            TyperOption(
                param_decls=[flag(name)],
                is_flag=True,
                default=False,
                help=meaning,
                expose_value=False,
                callback=_keep,
            )
            for name, meaning in MANNERS.items()
        ]


def _keep(ctx: Any, option: Any, value: bool) -> None:
    ctx.meta[option.name] = value


def manner_of(ctx: typer.Context) -> dict[str, bool]:
    return {name: True for name in MANNERS if ctx.meta[name]}
