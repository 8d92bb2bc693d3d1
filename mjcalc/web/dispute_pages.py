"""The Disputes pages: searching for a dispute, and the dialogue that leads to each ruling."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

import mjcalc
from mjcalc import (
    AmbiguousError,
    CollectRequest,
    Ruling,
    Seat,
    Tile,
    UsageError,
    WinRequest,
    ruling,
)
from mjcalc.api import suggestions, sync
from mjcalc.common.language import N_, tr, tr_context, with_chinese
from mjcalc.referee.disputes import ruling_named
from mjcalc.referee.hand_builder import HandBuilder
from mjcalc.web import win_questions
from mjcalc.web.dialogue import Button, Choice, Dialogue, TextField, redirect_to_hand
from mjcalc.web.entry_questions import correction_url
from mjcalc.web.picker import pick_hand
from mjcalc.web.visit import WIND_SIGNS, link, render, to_number, visit

pages = Blueprint("disputes", __name__)

_NO_CLAIM = "nothing"
_CALLS = (
    Choice("win", N_("Win"), "胡"),
    Choice("pong", N_("Pong"), "碰"),
    Choice("kong", N_("Kong"), "杠"),
    Choice("chi", N_("Chi"), "吃"),
    Choice("wonders", N_("Thirteen Wonders"), "十三幺"),
    Choice(_NO_CLAIM, N_("Nothing")),
)


def _ask_swap(ask: Dialogue) -> Ruling:
    claim = ask.choose_tile("claim", tr("Which tile was claimed?"), tr("Claimed"))
    decide = partial(ruling.swap, claim=str(claim), **ask.table)
    holds = [
        choice
        for choice in map(_hold_choice, suggestions.possible_holds(claim, ask.rules))
        if win_questions.is_accepted(partial(decide, hold=choice.value))
    ]
    hold = ask.choose(
        "hold",
        tr("With which two from the hand?"),
        holds,
        tr_context("before the tiles that a claim was made with", "with"),
    )
    discard = str(ask.choose_tile("discard", tr("Which tile was thrown next?"), tr("Threw")))
    try:
        return decide(hold=hold, discard=discard)
    except AmbiguousError as error:
        readings = (
            HandBuilder.taken_apart(str(text), ask.rules).hand for text in error.needs["hold"]
        )
        choices = [_hold_choice(list(hand.concealed)) for hand in readings]
    meant = ask.choose(
        "meant",
        tr("Which two tiles do they stand for?"),
        choices,
        tr_context("before the tiles that fei stand for", "for"),
    )
    return decide(hold=meant, discard=discard)


def _hold_choice(tiles: list[Tile]) -> Choice:
    return Choice(" ".join(map(str, tiles)), "", tiles=tiles)


def _ask_claim(ask: Dialogue) -> dict[str, Any]:
    claim = ask.choose_tile("claim", tr("Which tile do they want now?"), tr("Wants"))
    drawn = ask.offer_switch("drawn_since", tr("They have drawn since"))
    return {"claim": str(claim), "drawn_since": drawn, **ask.table}


def _ask_reclaim(ask: Dialogue) -> Ruling:
    thrown = ask.choose_tile("discarded", tr("Which tile did they throw last?"), tr("Threw"))
    return ruling.reclaim(discarded=str(thrown), **_ask_claim(ask))


def _ask_missed(ask: Dialogue) -> Ruling:
    passed = ask.choose_tile("passed", tr("Which tile did they let pass?"), tr("Passed"))
    return ruling.missed(passed=str(passed), **_ask_claim(ask))


def _ask_rob(ask: Dialogue) -> Ruling:
    kinds = [
        Choice("added", tr("Added to a pong"), "加杠"),
        Choice("concealed", tr_context("a kind of kong", "Concealed"), "暗杠"),
    ]
    kong = ask.choose("kong", tr("What kind of kong?"), kinds)
    builder = pick_hand(ask, tr("Tap the hand, with the kong's tile last"), "named win")
    win_questions.check_winning_tile(ask, builder.hand, zimo=False)
    winds = win_questions.ask_seat(ask, tr("Who wants to rob it?"))
    return ruling.rob(str(builder.hand), kong=kong, **winds, **ask.table)


def _ask_four_winds(ask: Dialogue) -> Ruling:
    tiles = [
        str(ask.choose_tile(seat, tr("What did {name} throw?", name=name), name))
        for seat, name in ask.seats.items()
    ]
    interrupted = ask.offer_switch("interrupted", tr("A claim or a kong came between"))
    later = ask.offer_switch("later", tr("It was not the first go-round"))
    result = ruling.four_winds(tiles, interrupted=interrupted, later=later, **ask.table)
    return _offering(result, ask, redeal=tr("Record the redeal"))


def _offering(result: Ruling, ask: Dialogue, **labels: str) -> Ruling:
    """Return the ruling. If it leads to an entry, offer a link to record each of these kinds."""
    if result.next_step and ask.match and visit().may_write:
        query = _entry_query(ask)
        ask.next_steps += (Button(link(f"record/{kind}", **query), labels[kind]) for kind in labels)
    return result


def _entry_query(ask: Dialogue) -> dict[str, Any]:
    """Return the query that puts an entry in the dispute's hand, and cancels to the dispute."""
    return {"for_hand": ask.hand, "seen": visit().version, "back": ask.return_path}


def _ask_priority(ask: Dialogue) -> Ruling:
    shooter, claims = ask.choose_player("shooter", tr("Who threw the tile?")), []
    calls = [call.translated() for call in _CALLS]
    for seat, name in ask.seats.items():
        if name != shooter:
            label = name.replace("{", "{{").replace("}", "}}") + ": {answer}"
            call = ask.choose(seat, tr("What did {name} call?", name=name), calls, label)
            claims += [] if call == _NO_CLAIM else [f"{_seat_word(seat, ask)}:{call}"]
    result = ruling.priority(claims, shooter=shooter, **ask.table)
    result.notes = result.rules.notes  # The rest only say who has each seat.
    return result


def _seat_word(seat: Seat, ask: Dialogue) -> str:
    """Return a word for the seat that the library cannot mistake for a player's name."""
    names = {name.casefold() for name in ask.seats.values()}
    words = (seat, seat.wind.name, WIND_SIGNS[seat])
    return next((word for word in words if word.casefold() not in names), str(seat.wind))


def _ask_bao(ask: Dialogue) -> Ruling:
    builder = pick_hand(ask, tr("Tap the sets that they have showing"), "showing")
    discard = ask.choose_tile("discard", tr("Which tile is thrown to them?"), tr("Threw"))
    facts = win_questions.ask_seat(ask, tr("Who claims it?"))
    if ask.offer_switch("fresh", tr("None had been thrown before"), "生张"):
        question, label = tr("How many live tiles are left?"), tr("Tiles left")
        (left,) = ask.fill_in(question, TextField("tiles_left", label, keyboard="numeric"))
        claimed_for = (
            "kong" if ask.offer_switch("for_kong", tr("It is claimed for a kong"), "杠") else "win"
        )
        facts |= {"fresh": True, "tiles_left": to_number(left), "claimed_for": claimed_for}
    result = ask.check_form(
        lambda: ruling.bao(str(builder.hand), discard=str(discard), **facts, **ask.table),
        "tiles_left",
    )
    if result.answer and ask.match and visit().may_write:
        grounds = result.as_json()["grounds"]
        if is_a_kong := "fresh" in grounds and facts["claimed_for"] == "kong":
            ask.next_steps += _kong_with_bao_buttons(ask, facts["seat"])
        if not is_a_kong or len(grounds) > 1:
            ask.next_steps += _win_with_bao_buttons(ask, facts["seat"])
    return result


def _win_with_bao_buttons(ask: Dialogue, winner: str) -> Iterator[Button]:
    """Yield a link for each player who may have thrown the tile."""
    common = _entry_query(ask)
    ending = ask.ended_by
    won = ending and ending.request
    for name in (name for name in ask.seats.values() if name != winner):
        if not ending:
            url = link("record/win", player=winner, bao=name, **common)
            yield Button(
                url,
                tr("{name} threw it", name=name),
                about=tr("Record {winner}'s win, with bao", winner=winner),
            )
        elif isinstance(won, WinRequest) and won.player == winner and won.shooter in (None, name):
            url = correction_url(ending, bao=name, **common) or ""
            yield Button(
                url,
                tr("{name} threw it", name=name),
                about=tr("Add bao to the win in hand {hand}", hand=ask.hand),
            )


def _kong_with_bao_buttons(ask: Dialogue, player: str) -> Iterator[Button]:
    """Yield a link for each player who may have fed it. A recorded kong of theirs is corrected."""
    assert ask.status
    common = _entry_query(ask)
    fed = {
        kong.shooter: record
        for record in sync.collected_in(ask.status, ask.status.hand)
        if isinstance(kong := record.request, CollectRequest) and kong.player == player
    }
    for name in (name for name in ask.seats.values() if name != player):
        if name in fed:
            url = correction_url(fed[name], bao=name, **common) or ""
            yield Button(
                url,
                tr("{name} fed the kong", name=name),
                about=tr("Add bao to {player}'s recorded kong", player=player),
            )
        else:
            url = link(
                "record/kong", player=player, how=win_questions.FROM + name, bao=name, **common
            )
            yield Button(
                url,
                tr("{name} fed the kong", name=name),
                about=tr("Record {player}'s kong, with bao", player=player),
            )


def _ask_dead_hand(ask: Dialogue) -> Ruling:
    lengths = [Choice("long", tr("Too many"), "大相公"), Choice("short", tr("Too few"), "小相公")]
    length = ask.choose("length", tr("Does the hand have too many tiles, or too few?"), lengths)
    actions = [
        Choice("win", tr("Win"), "胡"),
        Choice("claim", tr("Chi or pong"), "吃 碰"),
        Choice("kong", tr("Kong"), "杠"),
        Choice("collect", tr("Collect money"), about=tr("For a bite, flowers or a kong")),
    ]
    action = ask.choose("claimed_for", tr("What does the player want to do?"), actions)
    return ruling.dead_hand(length, claimed_for=action, **ask.table)


def _ask_late_claim(ask: Dialogue) -> Ruling:
    steps = [
        Choice("waiting", tr("Has not drawn yet")),
        Choice("drew", tr("Has drawn a tile"), about=tr("It is not among their other tiles yet")),
        Choice("racked", tr("Has put it into their hand")),
        Choice("discarded", tr("Has thrown a tile")),
    ]
    step = ask.choose("next_player", tr("How far has the next player got?"), steps)
    return ruling.late_claim(next_player=step, **ask.table)


def _ask_take_back(ask: Dialogue) -> Ruling:
    events = [
        Choice("nothing", tr("Nothing yet")),
        Choice("claimed", tr("Someone has claimed it")),
        Choice("drawn", tr("The next player has drawn")),
    ]
    since = ask.choose("since", tr("What has happened since the tile was thrown?"), events)
    return ruling.take_back(claimed=since == "claimed", drawn=since == "drawn", **ask.table)


def _ask_misdeal(ask: Dialogue) -> Ruling:
    times = [
        Choice("before", tr("Before the first discard")),
        Choice("after", tr("After the first discard")),
    ]
    noticed = ask.choose("noticed", tr("When was the mistake noticed?"), times)
    result = ruling.misdeal(after_discard=noticed == "after", **ask.table)
    return _offering(result, ask, misdeal=tr("Record the misdeal"))


def _ask_late_payment(ask: Dialogue) -> Ruling:
    times = [
        *([] if ask.ended_by else [Choice("same_hand", tr("The hand is still being played"))]),
        Choice("hand_ended", tr("The hand has ended"), about=tr("The next one is not dealt yet")),
        Choice("next_deal", tr("The next hand has been dealt")),
    ]
    when = ask.choose("when", tr("How long ago was it?"), times)
    result = ruling.late_payment(when=when, **ask.table)
    return _offering(result, ask, bite=tr("Record the bite or flowers"), kong=tr("Record the kong"))


_COMMON_WORDS = frozenset(
    re.findall(r"\w+", "a an can do does he i is it me mean my she t s that the to what you")
)
_MAX_RESULTS = 10
_EXACT_NAME_HITS = 1000  # More hits than any words can make.


class Dispute(NamedTuple):
    """A row on the Disputes page."""

    complaint: str  # As it is said at the table.
    title: str
    chinese: str
    search_words: str
    dialogue: Callable[[Dialogue], Ruling] | None = None
    page: str = ""  # Where it is settled, if not by a ruling.
    looks_back: bool = False  # It is often about an earlier hand, so the player is asked which.


DISPUTES = {
    "score": Dispute(
        N_("That's not a win! How many tai is that?"),
        N_("Score the hand"),
        "算台",
        "count points minimum enough false zha hu ping wait waiting ready pay much 诈胡 平胡 听",
        page="hand",
    ),
    "priority": Dispute(
        N_("I called it first!"),
        N_("Who gets the discard"),
        "截胡",
        "both two same tile claim want chi chow pong pung peng win beats priority 吃 碰",
        _ask_priority,
    ),
    "bao": Dispute(
        N_("You fed that, so you pay for everyone!"),
        N_("Bao"),
        "包",
        "pao liable all feed dangerous dragon wind flush colour fresh new 生张",
        _ask_bao,
    ),
    "swap": Dispute(
        N_("You can't throw that after a chi!"),
        N_("Swap call"),
        "食换",
        "discard same tile chow pong pung peng eat straight 吃 碰 食換",
        _ask_swap,
    ),
    "missed": Dispute(
        N_("You let that tile pass!"),
        N_("A missed claim"),
        "过水",
        "miss skip passed earlier didn guo shui win pong 過水",
        _ask_missed,
    ),
    "reclaim": Dispute(
        N_("You just threw that yourself!"),
        N_("Claiming your own discard"),
        "回头",
        "throw discarded back reclaim same tile furiten",
        _ask_reclaim,
    ),
    "rob": Dispute(
        N_("I can win on your kong!"),
        N_("Robbing a kong"),
        "抢杠",
        "rob steal gang kang qiang concealed hidden thirteen wonders 搶槓",
        _ask_rob,
    ),
    "four_winds": Dispute(
        N_("We all threw the same wind!"),
        N_("Four winds"),
        "四风",
        "redeal reshuffle wash restart first discard east south west north 四風",
        _ask_four_winds,
    ),
    "dead_hand": Dispute(
        N_("You have too many tiles, or too few!"),
        N_("Xiang gong, a long or short hand"),
        "相公",
        "extra missing less more wrong number dead siong kong",
        _ask_dead_hand,
    ),
    "late_claim": Dispute(
        N_("Too late, I have already drawn!"),
        N_("A late claim"),
        "叫迟",
        "slow call still pong chi drew next player 迟 遲 慢",
        _ask_late_claim,
    ),
    "exposed": Dispute(
        N_("We all saw that tile!"),
        N_("A tile shown by accident"),
        "露牌",
        "exposed show drop dropped fell knock knocked flip flipped face up 见光死",
        lambda ask: ruling.exposed(**ask.table),
    ),
    "take_back": Dispute(
        N_("Wrong tile, I want it back!"),
        N_("Taking back a discard"),
        "悔牌",
        "take throw threw mistake change mind 打错 落地生根",
        _ask_take_back,
    ),
    "misdeal": Dispute(
        N_("The tiles were dealt wrongly!"),
        N_("A misdeal"),
        "发错牌",
        "faulty deal again redeal reshuffle took wall dice 發錯 拿错",
        _ask_misdeal,
    ),
    "late_bonus": Dispute(
        N_("You still have a flower in your hand!"),
        N_("A forgotten flower or animal"),
        "漏补花",
        "forgot forget never replace bonus season bu hua 忘 補",
        lambda ask: ruling.late_bonus(**ask.table),
    ),
    "late_payment": Dispute(
        N_("I forgot to collect my money!"),
        N_("A forgotten bite or kong"),
        "漏收",
        "forget never late pay paid yao gang 忘 咬 杠",
        _ask_late_payment,
        looks_back=True,
    ),
}


def _count_hits(query: str, *texts: str) -> int:
    """Count the query's words that start a word in the texts. Other scripts match anywhere."""
    text = " ".join(texts).casefold()
    words = set(re.findall(r"[a-z0-9]+|[\u0b80-\u0bff]+|[^\W\d]", query.casefold())) - _COMMON_WORDS
    return sum(bool(re.search(rf"\b{word}" if word.isascii() else word, text)) for word in words)


def _dispute_button(name: str) -> Button:
    dispute = DISPUTES[name]
    url = link(dispute.page or f"disputes/{name}")
    return Button(
        url, f"“{tr(dispute.complaint)}”", about=with_chinese(tr(dispute.title), dispute.chinese)
    )


def _search(query: str) -> list[Button]:
    """Return the best matches. An exact name comes first, and a ruling wins a tie with a lesson."""
    rules, named_ruling, named_page = visit().rules, ruling_named(query), None
    with suppress(UsageError):
        named_page = mjcalc.learn(query, rules=rules).id
    hits = {
        _dispute_button(name): _EXACT_NAME_HITS
        if name == named_ruling
        else _count_hits(query, *dispute[:4], tr(dispute.complaint), tr(dispute.title))
        for name, dispute in DISPUTES.items()
    }
    for page in mjcalc.learn(rules=rules).topics:
        button = Button(link("learn", topic=page.id), page.title, page.chinese, page.paragraphs[0])
        names = page.title, page.english, page.chinese, *page.also
        hits[button] = _EXACT_NAME_HITS if page.id == named_page else _count_hits(query, *names)
    return sorted(filter(hits.get, hits), key=lambda button: -hits[button])[:_MAX_RESULTS]


@pages.get("/disputes")
def search_page() -> str:
    query = request.args.get("q", "").strip()[:200]
    found = _search(query) if query else list(map(_dispute_button, DISPUTES))
    return render("disputes.html", query=query, found=found)


@pages.get("/disputes/<name>")
def ruling_page(name: str) -> ResponseReturnValue:
    dispute = DISPUTES.get(name) or abort(404)
    dialogue = dispute.dialogue or abort(404)
    status = visit().status
    # Just after a hand has ended, a dispute may be about that hand, so the player is asked.
    may_be_earlier = (
        status and status.hand > 1 and (dispute.looks_back or suggestions.is_between_hands(status))
    )
    if not may_be_earlier and (redirection := redirect_to_hand()):
        return redirection
    ask = Dialogue(tr(dispute.title), dispute.chinese, visit().match)
    ask.offer_three_players()

    def answer() -> str:
        ask.choose_hand(always_ask=True)
        ask.offer_hands()
        return render("ruling.html", ruling=dialogue(ask), ask=ask)

    return ask.run(answer)
