"""The dialogue for each ruling, and finding one by what a player would say."""

import re
from collections.abc import Callable
from typing import Any, NamedTuple

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

import mjcalc
from mjcalc import Ruling, Seat, ruling
from mjcalc.api.building import holds_for
from mjcalc.web import winning
from mjcalc.web.asking import Asking, Choice, Field
from mjcalc.web.dialogue import at_this_table, run
from mjcalc.web.picker import pick_hand
from mjcalc.web.rendering import WINDS, render
from mjcalc.web.visit import number_in, visit

pages = Blueprint("disputes", __name__)

_NO_CLAIM = "nothing"
_CALLS = (
    Choice("win", "Win", "胡"),
    Choice("pong", "Pong", "碰"),
    Choice("kong", "Kong", "杠"),
    Choice("chi", "Chi", "吃"),
    Choice("wonders", "Thirteen Wonders", "十三幺"),
    Choice(_NO_CLAIM, "Nothing"),
)
_IDLE_WORDS = frozenset(re.findall(r"\w+", "a an can do he i is it me my she t s that the to you"))
_MOST_PAGES = 8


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


class Dispute(NamedTuple):
    said: str  # As it is said at the table.
    title: str
    chinese: str
    words: str  # Others that a player might look for it by.
    dialogue: Callable[[Asking], Ruling] | None = None
    page: str = ""  # Where it is settled, if not by a ruling.


DISPUTES = {
    "score": Dispute(
        "That's not a win! How many tai is that?",
        "Score the hand",
        "算台",
        "count points minimum enough false zha hu ping wait waiting ready pay much 诈胡 平胡 听",
        page="hand",
    ),
    "priority": Dispute(
        "I called it first!",
        "Who gets the discard",
        "截胡",
        "both two same tile claim want chi chow pong pung peng win beats priority 吃 碰",
        priority,
    ),
    "bao": Dispute(
        "You fed that, so you pay for everyone!",
        "Bao",
        "包",
        "pao liable all feed dangerous dragon wind flush colour fresh new 生张",
        bao,
    ),
    "swap": Dispute(
        "You can't throw that after a chi!",
        "Swap call",
        "食换",
        "discard same tile chow pong pung peng eat straight 吃 碰 食換",
        swap,
    ),
    "missed": Dispute(
        "You let that tile pass!",
        "A missed claim",
        "过水",
        "miss skip passed earlier didn guo shui win pong 過水",
        missed,
    ),
    "reclaim": Dispute(
        "You just threw that yourself!",
        "Claiming your own discard",
        "回头",
        "throw discarded back reclaim same tile furiten",
        reclaim,
    ),
    "rob": Dispute(
        "I can win on your kong!",
        "Robbing a kong",
        "抢杠",
        "rob steal gang kang qiang concealed hidden thirteen wonders 搶槓",
        rob,
    ),
    "four_winds": Dispute(
        "We all threw the same wind!",
        "Four winds",
        "四风",
        "redeal reshuffle wash restart first discard east south west north 四風",
        four_winds,
    ),
    "length": Dispute(
        "You have too many tiles!",
        "A long or short hand",
        "相公",
        "few extra missing wrong number xiang gong",
        page="learn?topic=rulings",
    ),
}


def _hits(query: str, *texts: str) -> int:
    """How many of the words asked for start a word here. Chinese has no spaces to go by."""
    text = " ".join(texts).casefold()
    words = set(re.findall(r"[a-z0-9]+|[^\W\d]", query.casefold())) - _IDLE_WORDS
    return sum(bool(re.search(rf"\b{word}" if word.isascii() else word, text)) for word in words)


@pages.get("/disputes")
def find() -> str:
    query, disputes, topics = request.args.get("q", "").strip()[:200], list(DISPUTES), []
    if query:
        hits = {name: _hits(query, *DISPUTES[name][:4]) for name in DISPUTES}
        disputes = sorted(filter(hits.get, hits), key=lambda name: -hits[name])
        pages = mjcalc.learn(rules=visit().rules).topics
        found = [(_hits(query, page.title, page.chinese, *page.also), page) for page in pages]
        topics = [page for count, page in sorted(found, key=lambda row: -row[0]) if count]
    shown = {name: DISPUTES[name] for name in disputes}
    return render("disputes.html", query=query, disputes=shown, topics=topics[:_MOST_PAGES])


@pages.get("/disputes/<name>")
def settle(name: str) -> ResponseReturnValue:
    dispute = DISPUTES.get(name) or abort(404)
    dialogue = dispute.dialogue or abort(404)
    ask = at_this_table(dispute.title, dispute.chinese)
    return run(ask, lambda: render("ruling.html", ruling=dialogue(ask), ask=ask))
