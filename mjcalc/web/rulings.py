"""The dialogue for each ruling."""

from typing import Any

from mjcalc import Ruling, Seat, ruling
from mjcalc.api.building import holds_for
from mjcalc.web import winning
from mjcalc.web.asking import Asking, Choice, Field
from mjcalc.web.picker import pick_hand
from mjcalc.web.rendering import WINDS
from mjcalc.web.visit import number_in

_NO_CLAIM = "nothing"
_CALLS = (
    Choice("win", "Win", "胡"),
    Choice("pong", "Pong", "碰"),
    Choice("kong", "Kong", "杠"),
    Choice("chi", "Chi", "吃"),
    Choice("wonders", "Thirteen Wonders", "十三幺"),
    Choice(_NO_CLAIM, "Nothing"),
)


def swap(ask: Asking) -> Ruling:
    claim = ask.tile("claim", "Which tile was claimed?", "Claimed")
    holds = [Choice(" ".join(map(str, two)), "", tiles=two) for two in holds_for(claim)]
    hold = ask.choose("hold", "With which two from the hand?", holds, "with")
    discard = ask.tile("discard", "Which tile was thrown next?", "Threw")
    return ruling.swap(hold=hold, claim=str(claim), discard=str(discard), **ask.table)


def _claimed(ask: Asking) -> dict[str, Any]:
    claim = ask.tile("claim", "Which tile do they want now?", "Wants")
    drawn = ask.flag("drawn_since", "They have drawn since")
    return {"claim": str(claim), "drawn_since": drawn, **ask.table}


def reclaim(ask: Asking) -> Ruling:
    thrown = ask.tile("discarded", "Which tile did they throw last?", "Threw")
    return ruling.reclaim(discarded=str(thrown), **_claimed(ask))


def missed(ask: Asking) -> Ruling:
    passed = ask.tile("passed", "Which tile did they let pass?", "Passed")
    return ruling.missed(passed=str(passed), **_claimed(ask))


def rob(ask: Asking) -> Ruling:
    kinds = [Choice("added", "Added to a pong", "加杠"), Choice("concealed", "Hidden", "暗杠")]
    kong = ask.choose("kong", "What kind of kong?", kinds)
    draft = pick_hand(ask, "Tap the hand, with the kong's tile last", "named win")
    winds = winning.winds(ask, "Who wants to rob it?")
    return ruling.rob(str(draft.hand), kong=kong, **winds, **ask.table)


def four_winds(ask: Asking) -> Ruling:
    tiles = [
        str(ask.tile(seat, f"What did {name} throw?", name)) for seat, name in ask.seats.items()
    ]
    interrupted = ask.flag("interrupted", "A claim or a kong came between")
    later = ask.flag("later", "It was not the first go-round")
    return ruling.four_winds(tiles, interrupted=interrupted, later=later, **ask.table)


def priority(ask: Asking) -> Ruling:
    shooter, claims = ask.player("shooter", "Who threw the tile?"), []
    for seat, name in ask.seats.items():
        if name != shooter:
            said = name.replace("{", "{{").replace("}", "}}") + ": {}"
            call = ask.choose(seat, f"What did {name} call?", _CALLS, said)
            claims += [] if call == _NO_CLAIM else [f"{_word_for(seat, ask)}:{call}"]
    return ruling.priority(claims, shooter=shooter, **ask.table)


def _word_for(seat: Seat, ask: Asking) -> str:
    """One that is nobody's name, which the library would take it for."""
    names = {name.casefold() for name in ask.seats.values()}
    words = (seat, seat.label, WINDS[seat])
    return next((word for word in words if word.casefold() not in names), str(seat.wind))


def bao(ask: Asking) -> Ruling:
    draft = pick_hand(ask, "Tap the sets that they have showing", "showing")
    discard = ask.tile("discard", "Which tile is thrown to them?", "Threw")
    said = winning.winds(ask, "Who claims it?")
    if ask.flag("fresh", "None had been thrown before", "生张"):
        question, label = "How many live tiles are left?", "Tiles left"
        (left,) = ask.typed(question, Field("tiles_left", label, keyboard="numeric"))
        claimed_for = "kong" if ask.flag("for_kong", "It is claimed for a kong", "杠") else "win"
        said |= {"fresh": True, "tiles_left": number_in(left), "claimed_for": claimed_for}
    return ask.checked(
        lambda: ruling.bao(str(draft.hand), discard=str(discard), **said, **ask.table), "tiles_left"
    )
