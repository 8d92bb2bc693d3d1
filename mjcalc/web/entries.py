"""The dialogue for each kind of entry. Each gives a call of the match that is yet to be made."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple, TypeAlias

import mjcalc
from mjcalc import Match, Payout, Record, Recorded, Rules
from mjcalc.api import following
from mjcalc.api.building import Draft
from mjcalc.views.html.environment import money
from mjcalc.web import winning
from mjcalc.web.asking import YES, Asking, Choice, Field, wind_choices
from mjcalc.web.board import agree_rules
from mjcalc.web.picker import as_answers, pick_hand
from mjcalc.web.visit import answers_so_far, number_in
from mjcalc.web.winning import EXTRA, FROM, ZIMO

Make: TypeAlias = Callable[..., Recorded]  # It takes the match, and where the entry goes.

_TILES = "tiles"
_SEAT_FIELDS = ("east", "south", "west", "north")
_BONUS = {
    "bite": ("Bite", "咬"),
    "flower_pair": ("Flower pair", "花对"),
    "bonus_set": ("Set of four", "一套花"),
}


class Entering(Asking):
    """The questions about a correction are about the table as it then stood.

    Its later changes are in its preview, so confirming that says `yes` to them.
    """

    def __init__(self, title: str, chinese: str, match: Match, *, has_a_place: bool) -> None:
        self.whole, answers = match, answers_so_far()
        self.place: dict[str, Any] = {}
        for name in ("before", "instead_of") if has_a_place else ():
            if name in answers:
                self.place = {name: number_in(answers[name]), "yes": True}
                match = following.just_before(self.whole, self.place[name])
        super().__init__(title, chinese, match)


def win(ask: Entering) -> Make:
    player = ask.player("player", "Who won?")
    said = winning.how_won(ask, player)
    tai = ask.choose("tai", "How many tai?", _counts(ask, player, said), template="ask/tai.html")
    if tai == _TILES:
        ask.trail.pop()
        draft = pick_hand(ask, "Tap the tiles")
        said |= winning.claims(ask, draft, {"seat": player, **said})
        said |= {"hand": str(draft.hand), "explain": True}
    else:
        price = partial(mjcalc.payout, tai, seat=player, match=ask.match, **said)
        said |= {"tai": tai, "extra": winning.extras(ask, price)}
    return partial(Match.win, player=player, bao=winning.liable(ask, player), **said)


def _counts(ask: Entering, player: str, how: dict[str, Any]) -> list[Choice]:
    """Each count that wins here, with what it collects."""
    names = {str(tai): (f"{tai} tai", "") for tai in range(ask.rules.max_tai + 1)}

    def price(count: str) -> Payout:
        return mjcalc.payout(count, seat=player, match=ask.match, **how)

    if price("limit").tai != ask.rules.max_tai or ask.answers.get("tai") == "limit":
        names["limit"] = "Limit hand", "满"
    names["thirteen_wonders"] = "Thirteen Wonders", "十三幺"
    if (called := ask.answers.get("tai", "")).isdigit():  # It may have been above the cap.
        names.setdefault(called, (f"{called} tai", ""))
    choices = [
        Choice(count, *name, money(priced.total, ask.rules).text)
        for count, name in names.items()
        if (priced := price(count)).win
    ]
    return [*choices, Choice(_TILES, "Count it from the tiles", "牌")]


def bite(ask: Entering) -> Make:
    player = ask.player("player", "Who collects?")
    ask.answers.setdefault("what", "bite")
    choices = [Choice(what, *name) for what, name in _BONUS.items()]
    what = ask.optional("what", "For", choices) or "bite"
    owners = [Choice(name, name) for name in ask.seats.values() if name != player]
    of = ask.optional("of", "Another seat's pair?", owners) if what == "flower_pair" else None
    from_deal = ask.flag("from_deal", "Held from the deal", "暗")
    return partial(Match.collect, player=player, what=what, of=of, from_deal=from_deal)


def kong(ask: Entering) -> Make:
    player = ask.player("player", "Whose kong?")
    ways = winning.from_each(ask, "fed by {}")
    ways[player] = Choice("concealed_kong", "Hidden", "暗杠", "all four drawn")
    others = [Choice("added_kong", "Added to a pong", "加杠")]
    if ask.answers.get("how") == "kong":  # As a command may have recorded it.
        others.append(Choice("kong", "Exposed", "明杠"))
    how = ask.at_the_table("how", "Where did it come from?", ways, *others)
    if not how.startswith(FROM):
        bao = winning.liable(ask, player) if how == "kong" else None
        return partial(Match.collect, player=player, what=how, bao=bao)
    feeder = how.removeprefix(FROM)
    bao = ask.optional("bao", "Bao 包: who pays for everyone?", [Choice(feeder, feeder)])
    return partial(Match.collect, player=player, what="kong", shooter=feeder, bao=bao)


def draw(ask: Entering) -> Make:
    return partial(Match.draw, kong=ask.flag("kong", "There was a kong, with nothing collected"))


def redeal(ask: Entering) -> Make:
    return Match.redeal


def false_win(ask: Entering) -> Make:
    return partial(Match.false_win, player=ask.player("player", "Who called it?"))


def _anyone(ask: Asking, but: str = "") -> list[Choice]:
    """Those who have left the table too."""
    return [
        Choice(name, name) for name in (ask.status.balances if ask.status else ()) if name != but
    ]


def _between(ask: Entering, method: Make, first: str, second: str) -> Make:
    payer = ask.choose("payer", first, _anyone(ask), "from {}")
    payee = ask.choose("payee", second, _anyone(ask, but=payer), "to {}")
    amount, note = ask.typed(
        "How much?",
        Field("amount", "Amount", keyboard="decimal"),
        Field("note", "What for, if you like", required=False, longest=1000),
    )
    make = partial(method, payer=payer, payee=payee, amount=amount, note=note)
    ask.checked(lambda: make(ask.whole.copy(), **ask.place), "amount", "note")
    return make


def transfer(ask: Entering) -> Make:
    return _between(ask, Match.transfer, "Who owes it?", "To whom?")


def paid(ask: Entering) -> Make:
    return _between(ask, Match.paid, "Who handed it over?", "To whom?")


def names(ask: Asking, start: list[str], known: list[str]) -> list[str]:
    """For a match's seats, or a new match's."""
    fields = [
        Field(name, f"{seat.label} {seat.chinese}", was, name != "north", suggestions=known)
        for name, seat, was in zip(_SEAT_FIELDS, wind_choices(), [*start, *[""] * 4], strict=False)
    ]
    about = "East deals, and South sits on East's right. For three players, leave North empty."
    typed = [name for name in ask.typed("Who sits where?", *fields, about=about) if name.strip()]
    ask.checked(lambda: Match.new(typed), "players")
    return typed


def seats(ask: Entering) -> Make:
    players = names(ask, list(ask.seats.values()), [choice.value for choice in _anyone(ask)])
    return partial(Match.seats, players=players, newcomer=players)  # No name here is cut short.


def deal(ask: Entering) -> Make:
    dealer = ask.player("dealer", "Who is really the dealer?")
    round = ask.choose("round", "In which round?", wind_choices(), "{} round")
    return partial(Match.deal, dealer=dealer, round=round)


def rules(ask: Entering) -> Make:
    start = ask.rules
    if number := ask.place.get("instead_of"):
        start = Rules.of(following.record_of(ask.whole, number).step.after.rules)
    agreed = agree_rules(ask, start)
    return partial(Match.rules, rules=agreed, keep_balances=bool(ask.given("keep_balances")))


def rename(ask: Entering) -> Make:
    old = ask.choose("old", "Whose name?", _anyone(ask))
    (new,) = ask.typed("What should it be?", Field("new", "Name", old))
    make = partial(Match.rename, old=old, new=new)
    ask.checked(lambda: make(ask.whole.copy()), "new")
    return make


def _number(ask: Entering) -> int:
    return following.record_of(ask.whole, number_in(ask.given("number") or "")).number


def undo(ask: Entering) -> Make:
    return partial(Match.undo, number=_number(ask))


def remove(ask: Entering) -> Make:
    return partial(Match.fix, number=_number(ask), remove=True, yes=True)


def restore(ask: Entering) -> Make:
    return partial(Match.fix, number=_number(ask), yes=True)


class Kind(NamedTuple):
    dialogue: Callable[[Entering], Make]
    title: str
    chinese: str = ""
    about: str = ""
    has_a_place: bool = True  # It can go in before an entry, or instead of one.
    then: str = ""  # The page that follows, if not the table.


KINDS = {
    "win": Kind(win, "A win", "胡"),
    "bite": Kind(bite, "A bite", "咬", "Or a flower pair, or a set of four"),
    "kong": Kind(kong, "A kong", "槓"),
    "draw": Kind(draw, "A draw", "流局", "The wall ran out"),
    "false_win": Kind(false_win, "A false win", "诈胡", "A win was called, and was none"),
    "redeal": Kind(redeal, "A redeal", "四风", "Everyone opened with the same wind"),
    "paid": Kind(paid, "Cash paid", "付钱", "Money has changed hands", then="settle"),
    "transfer": Kind(transfer, "A debt", "欠", "Supper, a side bet or a penalty"),
    "seats": Kind(seats, "New seats", "换位", "Someone comes, goes or moves"),
    "deal": Kind(deal, "The dealer", "庄", "Say where play really stands"),
    "rules": Kind(rules, "New rules", "规", "From the next hand on"),
    "rename": Kind(rename, "A new name", "改名", "For the whole match", has_a_place=False),
    "undo": Kind(undo, "Undo", has_a_place=False),
    "remove": Kind(remove, "Take out", has_a_place=False),
    "restore": Kind(restore, "Put back", has_a_place=False),
}


def as_it_was_asked(record: Record) -> tuple[str, dict[str, Any]] | None:
    """The kind of dialogue and the answers that make this entry, for correcting it."""
    entry, kind = record.as_json(), record.kind
    answers = {name: entry.get(name) for name in ("player", "bao", "of", "payer", "payee", "note")}
    answers |= {name: YES for name in ("from_deal", "kong") if entry.get(name)}
    answers["bao"] = answers["bao"] or getattr(record.entry, "idle_bao", None)
    thrown = entry.get("shooter") and FROM + entry["shooter"]
    if kind == "win":
        answers |= {"how": thrown or ZIMO, "tai": entry["called"] or _TILES}
        answers |= {EXTRA + name: YES for name in entry["extra"]}
        if entry["hand"]:
            answers |= as_answers(Draft.taken_apart(entry["hand"], record.step.before.rules))
            answers |= dict.fromkeys(["picked", *entry["manner"]], YES)
    elif kind == "collect":
        kind = "bite" if entry["what"] in _BONUS else "kong"
        answers |= {"what": entry["what"], "how": thrown or entry["what"]}
    elif kind in ("paid", "transfer"):
        answers["amount"] = entry["currency"] + entry["amounts"][entry["payee"]].lstrip("-")
    elif kind == "seats":
        answers |= dict(zip(_SEAT_FIELDS, [*entry["players"], ""], strict=False))
    elif kind == "deal":
        answers |= {"dealer": record.step.after.dealer, "round": record.step.after.round}
    return (kind, answers) if kind in KINDS and KINDS[kind].has_a_place else None
