"""The questions about a win, which are the same whether it is recorded or only scored.

Most of these functions return keyword arguments for `mjcalc.score`, which are called `facts`.
"""

from collections.abc import Callable
from functools import partial
from typing import Any

import mjcalc
from mjcalc import AmbiguousError, MatchEntry, MjcalcError, Seat, WinRequest
from mjcalc.api import suggestions
from mjcalc.common.language import N_, tr
from mjcalc.scoring.win import MANNERS, extra_names
from mjcalc.tiles.hand import Hand
from mjcalc.web.dialogue import (
    WIND_QUESTIONS,
    YES,
    Button,
    Choice,
    Dialogue,
    NeedsAnswer,
    name_choices,
    tile_choices,
    wind_choices,
)

ZIMO, FROM = "zimo", "from:"  # The answers to "how". FROM goes before the shooter's name.
_EXTRA = "extra."  # It goes before the name of one of the table's own patterns or payments.

_ZI_MO_CHOICE = Choice(ZIMO, N_("Zi Mo"), "自摸", N_("self-drawn"))
_MANNER_LABELS = {
    "kong_replacement": (N_("After a kong"), "杠上"),
    "flower_replacement": (N_("After a flower"), "花上"),
    "kong_on_kong": (N_("Kong on kong"), "杠上杠"),
    "robbing_kong": (N_("Robbing a kong"), "抢杠"),
    "robbing_concealed_kong": (N_("Robbing a concealed kong"), "抢暗杠"),
    "last_tile": (N_("The last tile"), "海底"),
    "heavenly": (N_("Heavenly"), "天胡"),
    "earthly": (N_("Earthly"), "地胡"),
    "humanly": (N_("Humanly"), "人胡"),
}


def ask_how_won(ask: Dialogue, winner: str | None, *others: Choice) -> dict[str, Any]:
    """Return `zimo` or `shooter`, or nothing if one of the `others` was chosen. The winner's own
    place at the table stands for Zi Mo."""
    if winner is None:
        choices = [Choice(FROM, tr("On a discard"), "放炮"), _ZI_MO_CHOICE.translated(), *others]
        how = ask.choose("how", tr("How was it won?"), choices)
    else:
        shooters = {
            name: Choice(FROM + name, tr("from {answer}", answer=name))
            for name in ask.seats.values()
        }
        how = ask.choose_by_seat(
            "how", tr("Who threw it?"), shooters | {winner: _ZI_MO_CHOICE.translated()}, *others
        )
    if how in (ZIMO, FROM):
        return {"zimo": how == ZIMO}
    return {"shooter": how.removeprefix(FROM)} if how.startswith(FROM) else {}


def check_which_hand(ask: Dialogue, winner: str, shooter: str | None) -> None:
    """Ask which hand is meant, if the same player won the last hand in the same way."""
    if not (ask.full_match and ask.hand) or ask.ended_by or ask.answer("which"):
        return
    if last := suggestions.same_win_in(ask.full_match.status(), ask.hand - 1, winner, shooter):
        claims = recorded_claims(last)
        old_url = ask.url(for_hand=last.hand, **claims)
        new_url = ask.url(which="new", **dict.fromkeys(claims))
        buttons = [
            Button(
                old_url,
                tr("The hand just recorded"),
                about=tr("Hand {hand}: {text}", hand=last.hand, text=last.text),
            ),
            Button(
                new_url,
                tr("A new one"),
                about=tr("Hand {hand}, which is being played", hand=ask.hand),
            ),
        ]
        raise NeedsAnswer(
            "ask/list.html", tr("The hand just recorded, or a new one?"), buttons=buttons
        )


def recorded_claims(record: MatchEntry) -> dict[str, str]:
    """Return the answers about a recorded win that its tiles and its tai cannot show."""
    win = record.request
    if not isinstance(win, WinRequest):
        return {}
    switches = dict.fromkeys([*sorted(win.manner), *(_EXTRA + name for name in win.extra)], YES)
    return switches | ({"bao": win.bao} if win.bao else {})


def check_winning_tile(ask: Dialogue, hand: Hand, *, zimo: bool) -> None:
    """Ask which tile won, if the one that is marked cannot have come from another player."""
    tiles = suggestions.possible_discards(hand)
    if not zimo and hand.winning not in (None, *tiles):
        raise NeedsAnswer(
            "ask/tile.html",
            tr("Which tile came from the other player? It can't be a fei."),
            buttons=ask.buttons("won", tile_choices(tiles)),
            others=ask.buttons("how", [_ZI_MO_CHOICE.translated()])
            if "how" in ask.names_read
            else [],
        )


def ask_shooter_if_needed(ask: Dialogue, hand: Hand, facts: dict[str, Any]) -> dict[str, Any]:
    """With no match, return the seats that keep a win on a discard from being read as Zi Mo.

    Eight flowers or the last tile imply Zi Mo, unless the library is told who threw the tile.
    """
    if ask.match or facts["zimo"]:
        return {}
    try:
        if not mjcalc.score(str(hand), **facts, **ask.table).scored.known.zimo:
            return {}
    except AmbiguousError:
        raise
    except MjcalcError:
        pass  # The refusal may hold only for Zi Mo.
    seat = facts.get("seat") or _ask_wind(ask, "seat")
    others = wind_choices(other for other in ask.seats if other != seat)
    shooter = ask.choose("shooter", tr("Who threw it?"), others, N_("from {answer}"))
    return {"seat": seat, "shooter": shooter}


def offer_bao(ask: Dialogue, collector: str, only: str | None = None) -> str | None:
    """Offer the other players, or `only` one, as liable for bao. Return the one who is chosen."""
    names = [only] if only else ask.seats.values()
    return ask.offer(
        "bao", tr("Bao 包: who pays for everyone?"), name_choices(names, but=collector)
    )


def offer_claims(ask: Dialogue, hand: Hand, facts: dict[str, Any]) -> dict[str, Any]:
    """Offer each special way of winning that is possible, and return those that are chosen."""
    score = partial(mjcalc.score, str(hand), **facts, **ask.table)
    chosen = {name: True for name in MANNERS if ask.answer(name)}
    is_how_known = facts.get("zimo") or facts.get("shooter")
    ways = [score] if is_how_known else [partial(score, shooter=seat) for seat in ask.seats]
    for name in MANNERS:
        attempts = (partial(way, **chosen, **{name: True}) for way in ways)
        if name in chosen or (not ask.is_confirmed and any(map(is_accepted, attempts))):
            _offer_manner(ask, name)
    return {**chosen, "extra": offer_extras(ask, score)}


def offer_concealed_kong(ask: Dialogue, patterns: list[str]) -> dict[str, bool]:
    """Offer that a robbed kong was concealed, which no pattern's name says."""
    name = "robbing_concealed_kong"
    if not ("robbing_kong" in patterns or ask.answer(name)):
        return {}
    return {name: _offer_manner(ask, name)}


def _offer_manner(ask: Dialogue, name: str) -> bool:
    label, chinese = _MANNER_LABELS[name]
    return ask.offer_switch(name, tr(label), chinese, heading=tr("Anything special?"))


def offer_extras(ask: Dialogue, call: Callable[..., object]) -> list[str]:
    """Offer the table's own patterns and payments that `call` takes. Return the chosen ones."""
    return [
        name
        for name in extra_names(ask.rules)
        if (ask.answer(_EXTRA + name) or is_accepted(partial(call, extra=[name])))
        and ask.offer_switch(_EXTRA + name, name, heading=tr("This table's own"))
    ]


def is_accepted(call: Callable[[], object]) -> bool:
    """Return whether the library answers a call, or only needs to know more."""
    try:
        call()
    except MjcalcError as error:
        return isinstance(error, AmbiguousError)
    return True


def ask_seat(ask: Dialogue, question: str) -> dict[str, Any]:
    """Return the player, in a match. With no match, return any winds that the library needed."""
    if ask.match:
        return {"seat": ask.choose_player("player", question)}
    return {name: _ask_wind(ask, name) for name in WIND_QUESTIONS if name in ask.answers}


def _ask_wind(ask: Dialogue, name: str) -> str:
    question, trail_label = WIND_QUESTIONS[name]
    winds = wind_choices(ask.seats if name == "seat" else Seat)
    return ask.choose(name, tr(question), winds, trail_label)
