"""Asking a player one question at a time.

Every answer so far is in the page's address, so Back and Reload just work. A dialogue is a plain
function that asks for what it needs. It runs from its start for each page, and stops at the first
question that has no answer yet.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar
from urllib.parse import urlencode

from flask import redirect, request
from flask.typing import ResponseReturnValue

from mjcalc import (
    AddParameter,
    FileError,
    Fix,
    Match,
    MatchEntry,
    MjcalcError,
    OmitParameter,
    RunCalls,
    Seat,
    Tile,
)
from mjcalc.api import sync
from mjcalc.common.language import N_, tr
from mjcalc.common.text import comma_list
from mjcalc.referee.hand_builder import HandBuilder
from mjcalc.tiles.tile import PLAYING
from mjcalc.web.visit import WIND_SIGNS, answers_so_far, link, render, visit

YES = "yes"
# The question about each wind, and how its answer reads in the trail.
WIND_QUESTIONS = {
    "seat": (N_("Which is the player's seat?"), N_("{answer} seat")),
    "round": (N_("Which round is it?"), N_("{answer} round")),
}
_HANDS_OFFERED = 6

_Value = TypeVar("_Value")


class Choice(NamedTuple):
    """One possible answer. `value` goes in the address, and the rest goes on its button."""

    value: str
    label: str
    chinese: str = ""
    about: str = ""
    tiles: Sequence[Tile] = ()

    def translated(self) -> "Choice":
        """Return a choice that is kept as a constant, in the reader's language."""
        return self._replace(label=tr(self.label), about=tr(self.about))


class Button(NamedTuple):
    """A link that is drawn as a button. `about` is the small print under its label."""

    url: str
    label: str
    chinese: str = ""
    about: str = ""
    tiles: Sequence[Tile] = ()
    chosen: bool = False


class TextField(NamedTuple):
    """A box in a form."""

    name: str
    label: str
    value: str = ""
    required: bool = True
    keyboard: str = "text"  # An input mode, or "date" for the phone's calendar.
    suggestions: Sequence[str] = ()
    max_length: int = 100


class NeedsAnswer(Exception):
    """Stops a dialogue at a question, and holds the template and values that show it."""

    def __init__(self, template: str, question: str, **values: object) -> None:
        super().__init__(question)
        self.template, self.values = template, {"question": question, "problem": "", **values}


def wind_choices(seats: Iterable[Seat] = Seat) -> list[Choice]:
    return [Choice(seat, seat.label, WIND_SIGNS[seat]) for seat in seats]


def name_choices(names: Iterable[str], but: str = "") -> list[Choice]:
    return [Choice(name, name) for name in names if name != but]


def tile_choices(tiles: Iterable[Tile], label: str = "") -> list[Choice]:
    return [Choice(str(tile), label, tiles=[tile]) for tile in tiles]


class Dialogue:
    """One dialogue's answers so far, and the ways to ask for more.

    `full_match` is the match as it is now, if there is one. `match`, `status` and `rules` are as
    they stood in the hand that the questions are about.
    """

    def __init__(self, title: str, chinese: str, match: Match | None) -> None:
        self.title, self.chinese, self.full_match = title, chinese, match
        self.ask_about(match)
        self.answers = {**answers_so_far(), "seen": visit().version_seen}
        self.editing = self.answers.pop("edit", None)  # The answer that is being changed.
        self.names_read: set[str] = set()  # The answers that the dialogue has looked for.
        self.trail: list[Button] = []  # The answers so far, each a link back to its question.
        self.options: dict[str, list[Button]] = {}  # The optional answers, by heading.
        self.text_offers: list[Button] = []  # Each opens a form for an optional text.
        self.next_steps: list[Button] = []  # What may be recorded because of the result.
        self.is_confirmed = False  # If so, options that take time to find are left out.
        self._last_form: NeedsAnswer | None = None

    def run(self, dialogue: Callable[[], ResponseReturnValue]) -> ResponseReturnValue:
        """Return the dialogue's result, its next question, or a refusal that keeps the answers."""
        try:
            return dialogue()
        except NeedsAnswer as unanswered:
            question = unanswered
        except MjcalcError as error:
            if not (needed := self._question_for(error)):
                fixes = fix_buttons(error.fixes, self)
                page = render("ask/refused.html", ask=self, message=error.message, fixes=fixes)
                return page, 409 if isinstance(error, FileError) else 400
            question = needed
        return render(question.template, ask=self, **question.values)

    def _question_for(self, error: MjcalcError) -> NeedsAnswer | None:
        """Return a question for what the library needs to know, if buttons can answer it."""
        for name, (question, _) in WIND_QUESTIONS.items():
            if name in error.needs:
                winds = wind_choices(seat for seat in Seat if seat in error.needs[name])
                return NeedsAnswer(
                    "ask/choices.html", tr(question), buttons=self.buttons(name, winds)
                )
        if "hand" not in error.needs:
            return None
        hands = (HandBuilder.taken_apart(str(hand), self.rules) for hand in error.needs["hand"])
        tiles = filter(None, (builder.hand.winning for builder in hands))
        buttons = self.buttons("won", tile_choices(tiles))
        return NeedsAnswer(
            "ask/tile.html", tr("Which tile won? It changes the tai."), buttons=buttons
        )

    def ask_about(self, match: Match | None) -> None:
        """Make the remaining questions be about this state of the match."""
        self.match, self.status = match, match.status() if match else None
        self.rules = self.status.rules if self.status else visit().rules

    @property
    def hand(self) -> int | None:
        """The number of the hand that the questions are about."""
        return self.status.hand if self.status else None

    @property
    def ended_by(self) -> MatchEntry | None:
        """The entry that ended that hand, if it has ended."""
        match = self.full_match
        return sync.ending_entry(match.status(), self.hand) if match and self.hand else None

    @property
    def table(self) -> dict[str, Any]:
        """The keyword arguments that tell the library which table a question is about."""
        if self.match:
            return {"match": self.match}
        return {"rules": self.rules, "players": len(self.seats)}

    @property
    def seats(self) -> Mapping[Seat, str]:
        """Each seat's player. With no match, a player goes by the name of the seat."""
        if self.status:
            return self.status.seats
        return {seat: seat.label for seat in list(Seat)[: 3 if self.answers.get("three") else 4]}

    @property
    def form_url(self) -> str:
        """This page's address, without the answers."""
        return link(request.path)

    @property
    def return_path(self) -> str:
        """This page's path and answers, for another dialogue's `back` parameter."""
        return self.url().removeprefix(link())

    def url(self, **changes: object) -> str:
        """Return this page's address with these answers changed. None removes an answer."""
        return link(request.path, **{**self.answers, **changes})

    def encoded_answers(self, **changes: str | None) -> str:
        """Return the answers as one value, for a form's hidden `so_far` field."""
        answers = {**self.answers, **changes}
        return urlencode({name: value for name, value in answers.items() if value is not None})

    def answer(self, name: str) -> str | None:
        """Return the answer of this name, or None if it is missing or is being changed."""
        self.names_read.add(name)
        return None if name == self.editing else self.answers.get(name)

    def add_to_trail(
        self, name: str, label: str, chinese: str = "", tiles: Sequence[Tile] = ()
    ) -> None:
        self.trail.append(Button(self.url(edit=name), label, chinese, tiles=tiles))

    def buttons(self, name: str, choices: Iterable[Choice]) -> list[Button]:
        """Return a button for each choice, which gives it as the answer of this name."""
        current = self.answers.get(name)
        return [Button(self.url(**{name: c.value}), *c[1:], c.value == current) for c in choices]

    def choose(
        self,
        name: str,
        question: str,
        choices: Sequence[Choice],
        trail_label: str = "{answer}",
        template: str = "ask/choices.html",
        **values: object,
    ) -> str:
        """Return the value that was chosen. Raises `NeedsAnswer` until there is one."""
        for choice in choices:
            if choice.value == self.answer(name):
                label = tr(trail_label, answer=choice.label)
                self.add_to_trail(name, label, choice.chinese, choice.tiles)
                return choice.value
        raise NeedsAnswer(template, question, buttons=self.buttons(name, choices), **values)

    def choose_by_seat(
        self, name: str, question: str, by_player: Mapping[str, Choice], *others: Choice
    ) -> str:
        """Like `choose`, but each player's choice is drawn where that player sits."""
        choices = [*by_player.values(), *others]
        return self.choose(name, question, choices, template="ask/seats.html", names=[*by_player])

    def choose_player(self, name: str, question: str) -> str:
        return self.choose_by_seat(name, question, {p: Choice(p, p) for p in self.seats.values()})

    def choose_tile(self, name: str, question: str, trail_label: str) -> Tile:
        choices = tile_choices(PLAYING, trail_label)
        code = self.choose(name, question, choices, template="ask/tile.html")
        return next(tile for tile in PLAYING if str(tile) == code)

    def choose_hand(self, *, always_ask: bool = False) -> None:
        """Make the questions be about the hand in the address, or else the one that the player
        saw. With `always_ask`, the player chooses if the address has no hand."""
        if not self.full_match:
            return None
        status = self.full_match.status()
        if not always_ask:
            self.answers.setdefault("for_hand", str(visit().hand_seen))
        answer, hands = self.answer("for_hand"), range(status.hand, 0, -1)
        if hand := next((hand for hand in hands if str(hand) == answer), None):
            return self.ask_about(sync.match_during_hand(status, hand))
        offered = hands[:_HANDS_OFFERED] if "for_hand" in self.answers else sorted(hands[:2])
        raise NeedsAnswer(
            "ask/list.html",
            tr("Which hand is this about?"),
            buttons=self.buttons("for_hand", map(_hand_choice, offered)),
            problem=tr("The match does not have that hand now.") if answer else "",
        )

    def offer_hands(self) -> None:
        """Offer the hand that ended last, and the one being played, under the result."""
        if self.full_match and (playing := self.full_match.status().hand) > 1:
            choices = (_hand_choice(hand)._replace(about="") for hand in (playing - 1, playing))
            self.options = {tr("Which hand?"): self.buttons("for_hand", choices), **self.options}

    def offer(self, name: str, heading: str, choices: Iterable[Choice]) -> str | None:
        """Offer optional answers under the result, and return the one that is chosen, if any."""
        selected = None
        for choice in choices:
            is_chosen = choice.value == self.answer(name)
            selected = choice.value if is_chosen else selected
            url = self.url(**{name: None if is_chosen else choice.value})
            self.options.setdefault(heading, []).append(Button(url, *choice[1:], is_chosen))
        return selected

    def offer_switch(self, name: str, label: str, chinese: str = "", heading: str = "") -> bool:
        """Offer an on/off option under the result, and return whether it is on."""
        return self.offer(name, heading or tr("Also"), [Choice(YES, label, chinese)]) is not None

    def offer_three_players(self) -> None:
        """Offer a table of three, if there is no match to say how many are playing."""
        if not self.match:
            self.offer_switch("three", tr("Only three are playing"), heading=tr("The table"))

    def fill_in(self, question: str, *fields: TextField, about: str = "") -> list[str]:
        """Return the text of each field. Raises `NeedsAnswer` until the required ones have some."""
        self._last_form = NeedsAnswer(
            "ask/form.html",
            question,
            fields=[
                each._replace(value=self.answers.get(each.name, each.value)) for each in fields
            ],
            so_far=self.encoded_answers(**dict.fromkeys(field.name for field in fields)),
            about=about,
        )
        for field in (field for field in fields if field.required):
            if (text := self.answer(field.name)) is None:
                raise self._last_form
            if not text.strip():
                raise self.form_again(tr("Fill in “{field}”.", field=field.label))
        texts = [self.answer(field.name) or "" for field in fields]
        self.add_to_trail(fields[0].name, comma_list(filter(None, texts)))
        return texts

    def offer_text(self, field: TextField, label: str, question: str) -> str:
        """Offer an optional text under the result, and return it if it has been filled in."""
        if self.editing == field.name or self.answer(field.name):
            (text,) = self.fill_in(question, field)
            if self.editing == field.name:
                self.trail.pop()
                raise self.form_again("")
            return text
        self.text_offers.append(Button(self.url(edit=field.name), label))
        return ""

    def form_again(self, problem: str) -> NeedsAnswer:
        """Return the last form as it was filled in, with what is wrong in it."""
        assert self._last_form
        self._last_form.values["problem"] = problem
        return self._last_form

    def check_form(self, call: Callable[[], _Value], *parameters: str) -> _Value:
        """Return the call's result. If it refuses one of the parameters, show the form again."""
        try:
            return call()
        except MjcalcError as error:
            if not (self._last_form and error.parameter in parameters):
                raise
            self.trail.pop()
            raise self.form_again(error.message) from None


def _hand_choice(hand: int) -> Choice:
    status = visit().require_match().status()
    if not (ending := sync.ending_entry(status, hand)):
        return Choice(
            str(hand),
            tr("Hand {hand}, being played", hand=hand),
            about=tr("{dealer} deals", dealer=status.dealer),
        )
    label = (
        tr("Hand {hand}, just ended", hand=hand)
        if hand == status.hand - 1
        else tr("Hand {hand}", hand=hand)
    )
    return Choice(str(hand), label, about=ending.text)


def redirect_to_hand(hand: int | None = None) -> ResponseReturnValue | None:
    """Return a redirect that puts the hand in the address, if it is missing there.

    A reload, or the next question, then stays in that hand when the match has moved on.
    A program that is not a browser gets its page at once.
    """
    here, answers = visit(), answers_so_far()
    is_browser = "Mjcalc-Part" in request.headers or "text/html" in str(request.accept_mimetypes)
    if not (here.match and (hand or is_browser) and request.method == "GET"):
        return None
    if "for_hand" in answers:
        return None
    query = {**answers, "for_hand": hand or here.hand_seen, "seen": here.version_seen}
    return redirect(link(request.path, **query), 303)


# The page that does each library call, and that page's names for the call's arguments.
_PAGE_FOR_CALL = {
    "Match.new": ("new", ()),
    "Match.draw": ("record/draw", ()),
    "Match.false_win": ("record/false_win", ("player",)),
    "Match.undo": ("record/undo", ("number",)),
    "Match.rename": ("record/rename", ("old", "new")),
    "Match.replay": ("hands", ()),
    "Match.settle": ("settle", ()),
    "Match.end": ("finish", ()),
    "learn": ("learn", ("topic",)),
}


def fix_buttons(fixes: Iterable[Fix], ask: Dialogue | None = None) -> list[Button]:
    """Return a button for each fix that a page can carry out."""
    return [Button(url, fix.purpose) for fix in fixes if (url := _fix_url(fix, ask))]


def _fix_url(fix: Fix, ask: Dialogue | None) -> str | None:
    if ask and isinstance(fix, OmitParameter) and fix.parameter in ask.answers:
        return ask.url(**{fix.parameter: None})
    if (
        ask
        and isinstance(fix, AddParameter)
        and fix.value is True
        and fix.parameters[0] in ask.names_read
    ):
        return ask.url(**{fix.parameters[0]: YES})
    if not (isinstance(fix, RunCalls) and fix.calls):
        return None
    call, keywords = fix.calls[0], dict(fix.calls[0].keywords)
    # The new dialogue stays in the hand of the refused one, and cancels to the same page.
    kept = {name: ask.answers.get(name) for name in ("for_hand", "back")} if ask else {}
    if call.action == "Match.fix" and keywords.get("remove"):
        keep_deal = YES if keywords.get("keep_deal") else None
        return link("record/remove", number=call.arguments[0], keep_deal=keep_deal, **kept)
    if call.action == "Match.fix":
        return link(f"entry/{call.arguments[0]}")
    if call.action not in _PAGE_FOR_CALL:
        return None
    path, names = _PAGE_FOR_CALL[call.action]
    query = dict(zip(names, call.arguments, strict=False))
    if path.startswith("record/"):
        query |= kept | {name: keywords.get(name) for name in ("before", "instead_of")}
    return link(path, **query)
