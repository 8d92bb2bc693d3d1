"""The dialogue for each kind of entry. Each returns the request that its answers make."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import mjcalc
from mjcalc import (
    AliasRequest,
    CollectRequest,
    DealRequest,
    DrawRequest,
    ExpenseRequest,
    FalseWinRequest,
    FixRequest,
    Match,
    MatchEntry,
    PaidRequest,
    Payout,
    PlacedRequest,
    RedealRequest,
    RenameRequest,
    Request,
    Rules,
    RulesRequest,
    SeatsRequest,
    TransferRequest,
    UndoRequest,
    UsageError,
    WinRequest,
)
from mjcalc.api import suggestions, sync
from mjcalc.api.questionnaire import Questionnaire
from mjcalc.common.language import N_, tr, tr_context, with_chinese
from mjcalc.match.players import with_whole_name
from mjcalc.match.requests import LONGEST_NOTE
from mjcalc.referee.hand_builder import HandBuilder
from mjcalc.views.html.environment import money
from mjcalc.web import win_questions
from mjcalc.web.dialogue import (
    YES,
    Button,
    Choice,
    Dialogue,
    NeedsAnswer,
    TextField,
    name_choices,
    wind_choices,
)
from mjcalc.web.pattern_picker import pick_patterns, recorded_patterns
from mjcalc.web.picker import as_answers, pick_hand
from mjcalc.web.rule_questions import agree_rules
from mjcalc.web.visit import link, to_number
from mjcalc.web.win_questions import FROM, ZIMO

_FROM_TILES, _FROM_PATTERNS = "tiles", "patterns"
_NOBODY, _NEW, _NAMED = "nobody", "new", "player:"

_SEAT_FIELDS = ("east", "south", "west", "north")
_BONUS_LABELS = {
    "bite": (N_("Bite"), "咬"),
    "flower_pair": (N_("Flower pair"), "花对"),
    "bonus_set": (N_("Set of four"), "一套花"),
}


class EntryDialogue(Dialogue):
    """The dialogue for one entry. It asks about the table as it stood where the entry goes."""

    full_match: Match

    def __init__(self, kind: "EntryKind", match: Match) -> None:
        super().__init__(tr(kind.title), kind.chinese, match)
        self.kind = kind
        self.position: dict[str, Any] = {}  # The request's `for_hand`, `before` or `instead_of`.
        self.target: MatchEntry | None = None  # The entry that it changes, or goes in front of.

    def request(self) -> Request:
        """Return the request. Raises `NeedsAnswer` for the first question that has no answer."""
        if self.kind.has_position:
            self._find_position()
        request = self.positioned(self.kind.dialogue(self))
        if "note" in self.names_read:  # The dialogue has asked for it.
            return request
        note = self.offer_text(
            _note_field(tr("Note")), tr("Add a note"), tr("What would you like to remember?")
        )
        if isinstance(request, FixRequest) and request.new:
            return replace(request, new={**request.new, "note": note})
        return replace(request, note=note)

    def positioned(self, request: Request) -> Request:
        """Return the request with its position. It has `yes`, as the preview shows its effects."""
        if isinstance(request, PlacedRequest):
            request = replace(request, **self.position)
        may_move_the_deal = bool(self.target or self.ended_by)
        keep_deal = may_move_the_deal and bool(self.answer("keep_deal"))
        return replace(request, yes=True, keep_deal=keep_deal)

    def read_target(self, name: str) -> MatchEntry:
        """Set `target` to the entry whose number is in this answer, and return it."""
        self.target = sync.entry_numbered(
            self.full_match.status(), to_number(self.answer(name) or "")
        )
        return self.target

    def _find_position(self) -> None:
        for name in ("instead_of", "before"):
            if name in self.answers:
                self.position = {name: self.read_target(name).number}
                self.ask_about(
                    sync.match_before_entry(self.full_match.status(), self.position[name])
                )
                return
        self.choose_hand()
        self.position = {"for_hand": self.hand}

    @property
    def cancel_url(self) -> str:
        """The page that the player came from."""
        return link(self.answers.get("back", self.kind.next_page))


def _note_field(label: str) -> TextField:
    return TextField("note", label, required=False, max_length=LONGEST_NOTE)


def _amount_fields() -> tuple[TextField, TextField]:
    amount = TextField("amount", tr("Amount"), keyboard="decimal")
    return amount, _note_field(tr("What for, if you like"))


def _ask_win(ask: EntryDialogue) -> Request:
    player = ask.choose_player("player", tr("Who won?"))
    return _ask_worth_of_win(ask, player, win_questions.ask_how_won(ask, player))


def _ask_another_winner(ask: EntryDialogue) -> Request:
    """Ask about another win on the discard that ended the hand."""
    first = ask.ended_by and ask.ended_by.request
    names = sync.possible_winners(ask.full_match.status(), ask.hand or 0)
    if ask.target and isinstance(corrected := ask.target.request, WinRequest):
        names = [name for name in ask.seats.values() if name in (*names, corrected.player)]
    if not (names and isinstance(first, WinRequest)):
        raise UsageError(tr("No other player can win on the tile that ended this hand."))
    player = ask.choose("player", tr("Who else won on that tile?"), name_choices(names))
    return replace(_ask_worth_of_win(ask, player, {"shooter": first.shooter}), same_tile=True)


def _ask_worth_of_win(ask: EntryDialogue, player: str, facts: dict[str, Any]) -> WinRequest:
    tai = ask.choose(
        "tai", tr("How many tai?"), _tai_choices(ask, player, facts), template="ask/tai.html"
    )
    if tai == _FROM_TILES:
        ask.trail.pop()
        if not ask.target:
            win_questions.check_which_hand(ask, player, facts.get("shooter"))
        builder = pick_hand(ask, tr("Tap the tiles"))
        win_questions.check_winning_tile(ask, builder.hand, zimo=facts.get("zimo", False))
        facts |= win_questions.offer_claims(ask, builder.hand, {"seat": player, **facts})
        facts |= {"hand": str(builder.hand), "explain": True}
    elif tai == _FROM_PATTERNS:
        ask.trail.pop()
        price: Callable[..., Any] = partial(mjcalc.payout, seat=player, match=ask.match, **facts)
        facts |= pick_patterns(ask, price)
        facts |= win_questions.offer_concealed_kong(ask, facts["patterns"])
        facts["extra"] = win_questions.offer_extras(ask, partial(price, "limit"))
    else:
        price = partial(mjcalc.payout, tai, seat=player, match=ask.match, **facts)
        facts |= {"tai": tai, "extra": win_questions.offer_extras(ask, price)}
    return WinRequest(player=player, bao=win_questions.offer_bao(ask, player), **facts)


def _tai_choices(ask: EntryDialogue, player: str, how: dict[str, Any]) -> list[Choice]:
    """Return each number of tai that wins at this table, with what it collects."""
    names = {str(tai): (tr("{tai} tai", tai=tai), "") for tai in range(ask.rules.max_tai + 1)}

    def price(count: str) -> Payout:
        return mjcalc.payout(count, seat=player, match=ask.match, **how)

    if price("limit").tai != ask.rules.max_tai or ask.answers.get("tai") == "limit":
        names["limit"] = tr("Limit hand"), "满"
    names["thirteen_wonders"] = tr("Thirteen Wonders"), "十三幺"
    if (called := ask.answers.get("tai", "")).isdigit():  # It may have been above the cap.
        names.setdefault(called, (tr("{tai} tai", tai=called), ""))
    if (answer := ask.answer("tai")) in (_FROM_PATTERNS, _FROM_TILES) or (
        answer in names and price(answer).win
    ):  # The question has its answer, so the other choices need no prices.
        names = {count: name for count, name in names.items() if count == answer}
    choices = [
        Choice(count, *name, money(priced.total, ask.rules).text)
        for count, name in names.items()
        if (priced := price(count)).win
    ]
    by_patterns = Choice(_FROM_PATTERNS, tr("Add up the patterns"), "算台")
    return [*choices, by_patterns, Choice(_FROM_TILES, tr("Count it from the tiles"), "牌")]


def _ask_bite(ask: EntryDialogue) -> Request:
    player = ask.choose_player("player", tr("Who collects?"))
    ask.answers.setdefault("what", "bite")
    choices = [Choice(what, *name).translated() for what, name in _BONUS_LABELS.items()]
    what = ask.offer("what", tr("What for?"), choices) or "bite"
    owners = name_choices(ask.seats.values(), but=player)
    of = ask.offer("of", tr("Another seat's pair?"), owners) if what == "flower_pair" else None
    from_deal = ask.offer_switch("from_deal", tr("Held from the deal"), "暗")
    return CollectRequest(player=player, what=what, of=of, from_deal=from_deal)


def _ask_kong(ask: EntryDialogue) -> Request:
    player = ask.choose_player("player", tr("Whose kong?"))
    ways = {
        name: Choice(FROM + name, tr("fed by {name}", name=name)) for name in ask.seats.values()
    }
    ways[player] = Choice(
        "concealed_kong", tr_context("a kind of kong", "Concealed"), "暗杠", tr("all four drawn")
    )
    others = [Choice("added_kong", tr("Added to a pong"), "加杠")]
    if ask.answers.get("how") == "kong":  # As a command may have recorded it.
        others.append(Choice("kong", tr("Exposed"), "明杠"))
    how = ask.choose_by_seat("how", tr("Where did it come from?"), ways, *others)
    if not how.startswith(FROM):
        bao = win_questions.offer_bao(ask, player) if how == "kong" else None
        return CollectRequest(player=player, what=how, bao=bao)
    feeder = how.removeprefix(FROM)
    bao = win_questions.offer_bao(ask, player, only=feeder)
    return CollectRequest(player=player, what="kong", shooter=feeder, bao=bao)


def _ask_draw(ask: EntryDialogue) -> Request:
    return DrawRequest(
        kong=ask.offer_switch("kong", tr("There was a kong, with nothing collected"))
    )


def _ask_false_win(ask: EntryDialogue) -> Request:
    return FalseWinRequest(player=ask.choose_player("player", tr("Who called it?")))


def _everyone(ask: Dialogue, but: str = "") -> list[Choice]:
    """Return everyone who has played, including those who have left the table."""
    return name_choices(ask.status.balances if ask.status else (), but)


def _ask_money(
    kind: type[TransferRequest | PaidRequest], question: str, ask: EntryDialogue
) -> Request:
    payer = ask.choose("payer", tr(question), _everyone(ask), N_("from {answer}"))
    payee = ask.choose("payee", tr("To whom?"), _everyone(ask, but=payer), N_("to {answer}"))
    amount, note = ask.fill_in(tr("How much?"), *_amount_fields())
    request = kind(payer=payer, payee=payee, amount=amount, note=note)
    ask.check_form(lambda: ask.full_match.preview(ask.positioned(request)), "amount", "note")
    return request


_ask_transfer = partial(_ask_money, TransferRequest, N_("Who owes it?"))
_ask_paid = partial(_ask_money, PaidRequest, N_("Who handed it over?"))


def _ask_expense(ask: EntryDialogue) -> Request:
    everyone = _everyone(ask)
    payer = ask.choose("payer", tr("Who paid the bill?"), everyone, N_("paid by {answer}"))
    amount, note = ask.fill_in(tr("How much was the whole bill?"), *_amount_fields())
    names, chosen = [choice.value for choice in everyone], ask.answer("among")
    among = list(ask.seats.values()) if chosen is None else chosen.splitlines()
    ask.options[tr("Who shares it? Tap to add or leave out.")] = [
        Button(ask.url(among=_toggled(name, among, names)), name, chosen=name in among)
        for name in names
    ]
    named = None if chosen is None else among
    request = ExpenseRequest(payer=payer, amount=amount, among=named, note=note)
    ask.check_form(lambda: ask.full_match.preview(ask.positioned(request)), "amount", "note")
    return request


def _toggled(name: str, chosen: list[str], names: list[str]) -> str:
    """Return the chosen names, one to a line, with this name added or taken out."""
    return "\n".join(other for other in names if (other in chosen) != (other == name))


def ask_players(ask: Dialogue, start: list[str], known: list[str]) -> list[str]:
    """Return the players, East first, for a change of seats or a new match."""
    fields = [
        TextField(
            name, with_chinese(seat.label, seat.chinese), was, name != "north", suggestions=known
        )
        for name, seat, was in zip(_SEAT_FIELDS, wind_choices(), [*start, *[""] * 4], strict=False)
    ]
    about = tr("East deals, and South sits on East's right. For three players, leave North empty.")
    typed = [
        name for name in ask.fill_in(tr("Who sits where?"), *fields, about=about) if name.strip()
    ]
    if len(ask.check_form(lambda: Match.new(typed), "players").status().seats) < len(typed):
        ask.trail.pop()
        raise ask.form_again(tr("One of those names is blank. Fill it in."))
    return typed


def _check_is_between_hands(ask: EntryDialogue, problem: str) -> None:
    """Ask what to do first, if something has been collected in the hand."""
    assert ask.status
    hand = ask.status.hand
    is_at_the_start = not ask.target and (ask.ended_by or ask.answer("from_start"))
    if is_at_the_start or suggestions.is_between_hands(ask.status):
        return
    from_start = ask.url(for_hand=hand, from_start=YES, before=None, instead_of=None)
    about = tr("What was collected in it is worked out again")
    buttons = [
        Button(from_start, tr("Change from the start of hand {hand}", hand=hand), about=about)
    ]
    for record in (
        () if ask.target else filter(suggestions.can_move_back, sync.collected_in(ask.status, hand))
    ):
        url = link("move", number=record.number, back=ask.return_path)
        buttons.append(
            Button(url, tr("Move this to hand {hand}", hand=hand - 1), about=record.text)
        )
    buttons.append(Button(ask.cancel_url, tr("Wait until the hand ends")))
    raise NeedsAnswer(
        "ask/list.html", tr("Hand {hand} has begun", hand=hand), problem=problem, buttons=buttons
    )


def _ask_seats(ask: EntryDialogue) -> Request:
    _check_is_between_hands(ask, tr("The seats can change only between hands."))
    players = ask_players(
        ask, list(ask.seats.values()), [choice.value for choice in _everyone(ask)]
    )
    return SeatsRequest(players=players, newcomer=_not_aliases(ask, players))


def _not_aliases(ask: EntryDialogue, names: list[str]) -> list[str]:
    """Return the names to take as they were typed, since nobody abbreviates a name in a form."""
    aliases = ask.status.aliases if ask.status else {}
    return [name for name in names if not with_whole_name(name, aliases)]


def _ask_in_or_out(ask: EntryDialogue) -> Request:
    _check_is_between_hands(ask, tr("The seats can change only between hands."))
    seated, is_full = list(ask.seats.values()), len(ask.seats) == len(_SEAT_FIELDS)
    leavers = [Choice(_NAMED + name, name) for name in seated]
    leavers += [] if is_full else [Choice(_NOBODY, tr("Nobody"))]
    leaver = ask.choose("out", tr("Who leaves?"), leavers, N_("{answer} leaves"))
    out = None if leaver == _NOBODY else leaver.removeprefix(_NAMED)
    away = [choice.value for choice in _everyone(ask) if choice.value not in seated]
    joiners = [*(Choice(_NAMED + name, name) for name in away), Choice(_NEW, tr("Someone new"))]
    joiners += [Choice(_NOBODY, tr("Nobody"), about=tr("Three play on"))] if is_full else []
    joiner = ask.choose("in", tr("Who joins?"), joiners, N_("{answer} joins"))
    if joiner == _NOBODY:
        return SeatsRequest(out=out)
    name = joiner.removeprefix(_NAMED)
    if joiner == _NEW:
        (name,) = ask.fill_in(tr("What is their name?"), TextField("name", tr("Name")))
    request = SeatsRequest(out=out, joining=name, newcomer=_not_aliases(ask, [name]))
    ask.check_form(lambda: ask.full_match.preview(ask.positioned(request)), "joining")
    return request


def _ask_deal(ask: EntryDialogue) -> Request:
    if not (ask.target or ask.ended_by):
        ask.position = {}  # It follows whatever has been collected in this hand.
    dealer = ask.choose_player("dealer", tr("Who should be the dealer?"))
    round = ask.choose("round", tr("In which round?"), wind_choices(), N_("{answer} round"))
    return DealRequest(dealer=dealer, round=round)


def _ask_rules(ask: EntryDialogue) -> Request:
    """Return a request with only what was changed, so that earlier corrections still apply."""
    _check_is_between_hands(ask, tr("The rules can change only between hands."))
    old = ask.target if "instead_of" in ask.position else None
    start = Rules.of(old.step.after.rules) if old else ask.rules
    changes = agree_rules(ask, Questionnaire(start, len(ask.seats))).changes
    keep = bool(ask.answer("keep_balances"))
    if not (old and isinstance(old.request, RulesRequest)):
        return RulesRequest(changes=changes, keep_balances=keep)
    if not changes:
        return replace(old.request, keep_balances=keep)
    return FixRequest(number=old.number, new={"changes": changes, "keep_balances": keep})


def _ask_rename(ask: EntryDialogue) -> Request:
    old = ask.choose("old", tr("Whose name?"), _everyone(ask))
    (new,) = ask.fill_in(tr("What should it be?"), TextField("new", tr("Name"), old))
    request = RenameRequest(old=old, new=new)
    ask.check_form(lambda: ask.full_match.preview(request), "new")
    return request


def _ask_alias(ask: EntryDialogue) -> Request:
    player = ask.choose("player", tr("Who has another name?"), _everyone(ask))
    (name,) = ask.fill_in(tr("What else do you call them?"), TextField("name", tr("Name")))
    request = AliasRequest(player=player, name=name)
    ask.check_form(lambda: ask.full_match.preview(request), "name")
    return request


def _ask_undo(ask: EntryDialogue) -> Request:
    return UndoRequest(number=ask.read_target("number").number)


def _ask_remove(ask: EntryDialogue) -> Request:
    return FixRequest(number=ask.read_target("number").number, remove=True)


def _ask_restore(ask: EntryDialogue) -> Request:
    return FixRequest(number=ask.read_target("number").number)


class EntryKind(NamedTuple):
    """A kind of entry: its dialogue, and its row in the menu."""

    dialogue: Callable[[EntryDialogue], Request]
    title: str
    chinese: str = ""
    about: str = ""
    has_position: bool = True  # It goes in a hand, before an entry, or instead of one.
    next_page: str = ""  # The page that follows, if not the table.


ENTRY_KINDS = {
    "win": EntryKind(_ask_win, N_("A win"), "胡"),
    "same_tile": EntryKind(_ask_another_winner, N_("Another winner on that tile"), "一炮多响"),
    "bite": EntryKind(_ask_bite, N_("A bite"), "咬", N_("Or a flower pair, or a set of four")),
    "kong": EntryKind(_ask_kong, N_("A kong"), "杠"),
    "draw": EntryKind(_ask_draw, N_("A draw"), "流局", N_("The wall ran out")),
    "false_win": EntryKind(
        _ask_false_win, N_("A false win"), "诈胡", N_("Called a win without a valid hand")
    ),
    "redeal": EntryKind(
        lambda _: RedealRequest(), N_("A redeal"), "四风", N_("Everyone opened with the same wind")
    ),
    "misdeal": EntryKind(
        lambda _: RedealRequest(misdeal=True), N_("A misdeal"), "发错牌", N_("The deal was faulty")
    ),
    "paid": EntryKind(
        _ask_paid, N_("Cash paid"), "付钱", N_("Money has changed hands"), next_page="settle"
    ),
    "transfer": EntryKind(_ask_transfer, N_("A debt"), "欠", N_("A side bet or a penalty")),
    "expense": EntryKind(_ask_expense, N_("A shared bill"), "分账", N_("Supper, drinks or a taxi")),
    "in_or_out": EntryKind(
        _ask_in_or_out, N_("One leaves or joins"), "换人", N_("The others stay put")
    ),
    "seats": EntryKind(_ask_seats, N_("New seats"), "换位", N_("Someone comes, goes or moves")),
    "deal": EntryKind(_ask_deal, N_("The dealer"), "庄", N_("Correct the dealer or round")),
    "rules": EntryKind(_ask_rules, N_("New rules"), "规", N_("Change them between hands")),
    "rename": EntryKind(
        _ask_rename, N_("A new name"), "改名", N_("For the whole match"), has_position=False
    ),
    "alias": EntryKind(
        _ask_alias, N_("A nickname"), "别名", N_("A second name for a player"), has_position=False
    ),
    "undo": EntryKind(_ask_undo, N_("Undo"), has_position=False),
    "remove": EntryKind(_ask_remove, N_("Take out"), has_position=False),
    "restore": EntryKind(_ask_restore, N_("Put back"), has_position=False),
}


def correction_url(record: MatchEntry, **more: object) -> str | None:
    """Return the address of the dialogue that corrects an entry, starting from its own answers."""
    if record.corrects or not (request := record.request):
        return None
    name, answers = _answers_for(request, record)
    answers["note"] = request.note or None
    return link(f"record/{name}", **{"instead_of": record.number, **answers, **more})


def _answers_for(request: PlacedRequest, record: MatchEntry) -> tuple[str, dict[str, object]]:
    """Return the kind of dialogue, and the answers that make this request."""
    match request:
        case WinRequest(player=player, shooter=shooter):
            how = FROM + shooter if shooter else ZIMO
            answers: dict[str, object] = {"player": player, "how": how, "tai": request.tai}
            if request.hand:
                builder = HandBuilder.taken_apart(request.hand, record.step.before.rules)
                answers |= {"tai": _FROM_TILES, **as_answers(builder), "picked": YES}
            elif request.patterns:
                answers |= {"tai": _FROM_PATTERNS, **recorded_patterns(request)}
            return (
                "same_tile" if request.same_tile else "win",
                answers | win_questions.recorded_claims(record),
            )
        case CollectRequest(player=player, what=what) if what in _BONUS_LABELS:
            answers = {"player": player, "what": what, "of": request.of}
            return "bite", answers | {"from_deal": YES if request.from_deal else None}
        case CollectRequest(player=player, shooter=shooter):
            how = FROM + shooter if shooter else request.what
            return "kong", {"player": player, "how": how, "bao": request.bao}
        case FalseWinRequest(player=player):
            return "false_win", {"player": player}
        case RedealRequest(misdeal=True):
            return "misdeal", {}
        case DrawRequest():
            return "draw", {"kong": YES if request.kong else None}
        case TransferRequest() | PaidRequest():
            fields = ("payer", "payee", "amount")
            return record.kind, {name: getattr(request, name) for name in fields}
        case ExpenseRequest(payer=payer, amount=amount, among=among):
            return "expense", {
                "payer": payer,
                "amount": amount,
                "among": among and "\n".join(among),
            }
        case SeatsRequest(players=None, out=out, joining=joining):
            answers = {"out": _NAMED + out if out else _NOBODY, "name": joining}
            return "in_or_out", answers | {"in": _NEW if joining else _NOBODY}
        case SeatsRequest(players=players):
            return "seats", dict(zip(_SEAT_FIELDS, [*(players or ()), ""], strict=False))
        case DealRequest():
            return "deal", {"dealer": record.step.after.dealer, "round": record.step.after.round}
    return record.kind, {}
