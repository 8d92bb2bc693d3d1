"""The question whose answer is a hand."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from mjcalc.api.building import MELDS, SHAPES, WHOLE_HAND, Draft
from mjcalc.web.asking import YES, Asking, Unanswered

# What the tiles are for: a win, a win or its waits, a win on a named tile, or only what shows.
Wanted: TypeAlias = Literal["win", "win or waits", "named win", "showing"]

_SHAPE_NAMES = {
    "tile": ("One", "张"),
    "pair": ("Pair", "对"),
    "run": ("Run", "顺"),
    "three": ("Three", "刻"),
    "chi": ("Chi", "吃"),
    "pong": ("Pong", "碰"),
    "kong": ("Kong", "杠"),
    "ckong": ("Hidden", "暗杠"),
}


def as_answers(draft: Draft) -> dict[str, str]:
    return {"tiles": " ".join(draft.pieces), "won": str(draft.hand.winning or "")}


def pick_hand(ask: Asking, question: str, wanted: Wanted = "win") -> Draft:
    shapes = MELDS if wanted == "showing" else SHAPES
    draft = _after_the_tap(ask, shapes)
    ask.answers |= as_answers(draft)
    is_enough = _is_enough(draft, wanted)
    if is_enough and ask.given("picked"):
        ask.answered("picked", "The tiles", "牌")
        return draft
    ask.answers.pop("picked", None)
    shape = _shape(ask, draft, shapes)
    raise Unanswered(
        "ask/picker.html",
        question,
        draft=draft,
        wanted=wanted,
        shapes={each: (*_SHAPE_NAMES[each], draft.has_room_for(each)) for each in shapes},
        shape=shape,
        melds=MELDS,
        offers=draft.offers(shape),
        done=is_enough and ask.url(picked=YES, shape=None),
        whole_hand=WHOLE_HAND,
    )


def _shape(ask: Asking, draft: Draft, shapes: Sequence[str]) -> str:
    """The one that was chosen while it fits, and then the largest that does."""
    chosen = (ask.answers.get("shape", ""), "run", "pair", *shapes)
    return next((s for s in chosen if s in shapes and draft.has_room_for(s)), shapes[0])


def _after_the_tap(ask: Asking, shapes: Sequence[str]) -> Draft:
    """A button names only its tile, so taps that were quicker than the host still add up."""
    draft = Draft.of(ask.answers.get("tiles", "").split(), ask.rules)
    draft = draft.won_on(ask.answers.get("won", ""))
    dropped, added, bonus = (ask.answers.pop(name, "") for name in ("drop", "add", "bonus"))
    if dropped or bonus in draft.pieces:
        return draft.minus(dropped or bonus)
    if (with_fei := ask.answers.pop("fei", "")) in draft.with_fei:
        return draft.ending_with(with_fei)
    if added:
        offers = draft.offers(_shape(ask, draft, shapes))
        piece = next((piece for tile, piece in offers.items() if str(tile) == added), None)
        return draft.plus(piece) if piece else draft
    return draft.plus(bonus) if bonus in map(str, draft.bonus) else draft


def _is_enough(draft: Draft, wanted: Wanted) -> bool:
    if wanted == "showing":
        return True
    if wanted == "named win":
        return draft.size == WHOLE_HAND and draft.hand.winning is not None
    return draft.can_be_scored or (wanted == "win or waits" and draft.size == WHOLE_HAND - 1)
