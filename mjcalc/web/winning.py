"""The questions about a win, which are the same whether it is recorded or only scored."""

from collections.abc import Callable
from functools import partial
from typing import Any

import mjcalc
from mjcalc import AmbiguousError, MjcalcError, Seat
from mjcalc.api.building import Draft, extra_names
from mjcalc.api.fronts import MANNERS
from mjcalc.web.asking import Asking, Choice, Unanswered, wind_choices

ZIMO, FROM = "zimo", "from:"  # How a win came, as an answer. FROM goes before a name.
EXTRA = "extra."  # It goes before the name of a claim.

_ZI_MO = Choice(ZIMO, "Zi Mo", "自摸", "self-drawn")
_MANNERS = {
    "kong_replacement": ("After a kong", "杠上"),
    "flower_replacement": ("After a flower", "花上"),
    "kong_on_kong": ("Kong on kong", "杠上杠"),
    "robbing_kong": ("Robbing a kong", "抢杠"),
    "robbing_concealed_kong": ("Robbing a hidden kong", "抢暗杠"),
    "last_tile": ("The last tile", "海底"),
    "heavenly": ("Heavenly", "天胡"),
    "earthly": ("Earthly", "地胡"),
    "humanly": ("Humanly", "人胡"),
}
_WINDS = {
    "seat": ("Which is the player's seat?", "{} seat"),
    "round": ("Which round is it?", "{} round"),
}


def from_each(ask: Asking, label: str) -> dict[str, Choice]:
    return {name: Choice(FROM + name, label.format(name)) for name in ask.seats.values()}


def how_won(ask: Asking, winner: str | None) -> dict[str, Any]:
    """The winner's own place at the table stands for Zi Mo."""
    if winner is None:
        ways = [Choice(FROM, "On a discard", "放炮"), _ZI_MO]
        return {"zimo": ask.choose("how", "How was it won?", ways) == ZIMO}
    how = ask.at_the_table("how", "Who threw it?", from_each(ask, "from {}") | {winner: _ZI_MO})
    return {"zimo": True} if how == ZIMO else {"shooter": how.removeprefix(FROM)}


def liable(ask: Asking, collector: str) -> str | None:
    others = [Choice(name, name) for name in ask.seats.values() if name != collector]
    return ask.optional("bao", "Bao 包: who pays for everyone?", others)


def claims(ask: Asking, draft: Draft, said: dict[str, Any]) -> dict[str, Any]:
    """What the tiles cannot show. Only what could have happened is offered."""
    score = partial(mjcalc.score, str(draft.hand), **said, **ask.table)
    chosen = {name: True for name in MANNERS if ask.given(name)}
    for name in MANNERS:
        if name in chosen or stands(partial(score, **chosen, **{name: True})):
            ask.flag(name, *_MANNERS[name], heading="Anything special?")
    return {**chosen, "extra": extras(ask, score)}


def extras(ask: Asking, attempt: Callable[..., object]) -> list[str]:
    """The table's own patterns and side payments that are claimed. `attempt` takes `extra`."""
    return [
        name
        for name in extra_names(ask.rules)
        if (ask.given(EXTRA + name) or stands(partial(attempt, extra=[name])))
        and ask.flag(EXTRA + name, name, heading="This table's own")
    ]


def stands(attempt: Callable[[], object]) -> bool:
    try:
        attempt()
    except MjcalcError as error:
        return isinstance(error, AmbiguousError)
    return True


def winds(ask: Asking, question: str) -> dict[str, Any]:
    """A match needs only the player. Elsewhere the winds are asked only if they matter."""
    if ask.match:
        return {"seat": ask.player("player", question)}
    return {
        name: ask.choose(name, asked, wind_choices(), said)
        for name, (asked, said) in _WINDS.items()
        if name in ask.answers
    }


def still_needed(ask: Asking, error: MjcalcError) -> Unanswered | None:
    """What the library needs to know, as buttons."""
    for name in (name for name in _WINDS if name in error.needs):
        choices = wind_choices(seat for seat in Seat if seat in error.needs[name])
        return Unanswered("ask/choices.html", _WINDS[name][0], buttons=ask.buttons(name, choices))
    if "hand" not in error.needs:
        return None
    tiles = (Draft.taken_apart(str(text), ask.rules).hand.winning for text in error.needs["hand"])
    choices = [Choice(str(tile), "", tiles=[tile]) for tile in tiles if tile]
    return Unanswered(
        "ask/tile.html",
        "Which tile won? The tai depends on it.",
        buttons=ask.buttons("won", choices),
    )
