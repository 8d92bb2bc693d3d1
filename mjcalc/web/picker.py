"""The tile picker: the question whose answer is a hand."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from mjcalc.common.language import N_, tr
from mjcalc.referee.hand_builder import MELDS, SHAPES, WHOLE_HAND, HandBuilder
from mjcalc.tiles.notation import read_hand
from mjcalc.web.dialogue import YES, Dialogue, NeedsAnswer
from mjcalc.web.visit import visit

# What the tiles are for. A named win needs its winning tile. "showing" is only the exposed sets.
Purpose: TypeAlias = Literal["win", "win or waits", "named win", "showing"]

_SHAPE_LABELS = {
    "tile": (N_("One"), "张"),
    "pair": (N_("Pair"), "对"),
    "run": (N_("Run"), "顺"),
    "three": (N_("Three"), "刻"),
    "chi": (N_("Chi"), "吃"),
    "pong": (N_("Pong"), "碰"),
    "kong": (N_("Kong"), "杠"),
    "ckong": (N_("Concealed"), "暗杠"),
}


class TraySlot(NamedTuple):
    """A place in the tray of picked tiles. A piece that is taken out leaves a gap until the next
    tile is added, so that its neighbours do not slide under the player's finger."""

    piece: str
    piece_index: int | None  # Its index in the `HandBuilder`, or None for a gap.


class TilesOwner(NamedTuple):
    """What picked tiles belong to. The script restores them only if all three fields match."""

    match: str
    hand: str
    question: str


def as_answers(builder: HandBuilder) -> dict[str, str]:
    """Return the answers that put these tiles in a page's address."""
    return {"tiles": " ".join(builder.pieces), "won": builder.won}


def pick_hand(ask: Dialogue, question: str, purpose: Purpose = "win") -> HandBuilder:
    """Return the hand that the player has picked. Raises `NeedsAnswer` until they have."""
    shapes = MELDS if purpose == "showing" else SHAPES
    is_new = "tiles" not in ask.answers
    builder, tray = _apply_tap(ask, shapes)
    ask.answers |= as_answers(builder)
    is_enough = _is_enough(builder, purpose)
    if is_enough and ask.answer("picked"):
        ask.add_to_trail("picked", tr("The tiles"), "牌")
        return builder
    ask.answers.pop("picked", None)
    if gaps := [f"{at}:{slot.piece}" for at, slot in enumerate(tray) if slot.piece_index is None]:
        ask.answers["gaps"] = " ".join(gaps)
    shape = _current_shape(ask, builder, shapes)
    raise NeedsAnswer(
        "ask/picker.html",
        question,
        builder=builder,
        tray=[(slot, read_hand(slot.piece)) for slot in tray],
        owner=_tiles_owner(ask),
        is_new=is_new,
        purpose=purpose,
        shapes={each: (*_SHAPE_LABELS[each], builder.has_room_for(each)) for each in shapes},
        shape=shape,
        melds=MELDS,
        offers=builder.offers(shape),
        done=is_enough and ask.url(picked=YES, shape=None, gaps=None),
        whole_hand=WHOLE_HAND,
    )


def _tiles_owner(ask: Dialogue) -> TilesOwner:
    status = visit().status
    match = f"{status.state.sheet.id} {status.state.sheet.started}" if status else ""
    names = sorted({*ask.names_read, "instead_of", "before"} - {"for_hand", "picked"})
    question = repr([ask.form_url, *(ask.answers.get(name) for name in names)])
    return TilesOwner(match, str(ask.status.hand) if ask.status else "", question)


def _current_shape(ask: Dialogue, builder: HandBuilder, shapes: Sequence[str]) -> str:
    """Return the shape that was chosen while it fits, and then the largest that does."""
    chosen = (ask.answers.get("shape", ""), "run", "pair", *shapes)
    return next((s for s in chosen if s in shapes and builder.has_room_for(s)), shapes[0])


def _apply_tap(ask: Dialogue, shapes: Sequence[str]) -> tuple[HandBuilder, list[TraySlot]]:
    """Return the hand and its tray, after the tap that the address carries."""
    builder = HandBuilder.of(ask.answers.get("tiles", "").split(), ask.rules)
    builder = builder.won_on(ask.answers.get("won", ""))
    gaps = (gap.partition(":") for gap in ask.answers.pop("gaps", "").split()[:WHOLE_HAND])
    removed = {int(at): piece for at, _, piece in gaps if at.isdecimal() and len(at) < 3}
    if dropped := ask.answers.pop("drop", ""):
        tray = _tray(builder, removed)
        at = _tapped_slot(tray, dropped)
        if at is not None and (index := tray[at].piece_index) is not None:
            builder, removed[at] = builder.without(index), tray[at].piece
    after = _add_tapped_tile(ask, builder, shapes)
    return after, _tray(after, removed if after.pieces == builder.pieces and after.size else {})


def _tray(builder: HandBuilder, removed: dict[int, str]) -> list[TraySlot]:
    """Return the pieces in order, with a gap at the position of each removed one."""
    tray = [TraySlot(piece, index) for index, piece in enumerate(builder.pieces)]
    for at, piece in sorted(removed.items()):
        tray.insert(at, TraySlot(piece, None))
    return tray


def _tapped_slot(tray: Sequence[TraySlot], dropped: str) -> int | None:
    """Return the nearest slot that has the piece in `dropped`, such as "2 123m". The tray may
    have changed since the phone drew it, so the slot that was tapped is only a guide."""
    tapped, _, piece = dropped.rpartition(" ")
    near = int(tapped) if tapped.isdecimal() and len(tapped) < 3 else 0
    slots = (at for at, slot in enumerate(tray) if slot.piece == piece)
    return min(slots, key=lambda at: abs(at - near), default=None)


def _add_tapped_tile(ask: Dialogue, builder: HandBuilder, shapes: Sequence[str]) -> HandBuilder:
    """Return the hand with the tapped tile. A button names only its tile, so quick taps add up."""
    added, bonus = (ask.answers.pop(name, "") for name in ("add", "bonus"))
    if bonus in builder.pieces:
        return builder.minus(bonus)
    if (with_fei := ask.answers.pop("fei", "")) in builder.with_fei:
        return builder.ending_with(with_fei)
    if added:
        offers = builder.offers(_current_shape(ask, builder, shapes))
        piece = next((piece for tile, piece in offers.items() if str(tile) == added), None)
        return builder.plus(piece) if piece else builder
    return builder.plus(bonus) if bonus in map(str, builder.bonus) else builder


def _is_enough(builder: HandBuilder, purpose: Purpose) -> bool:
    if purpose == "showing":
        return True
    if purpose == "named win":
        return builder.size == WHOLE_HAND and builder.hand.winning is not None
    return builder.can_be_scored or (purpose == "win or waits" and builder.size == WHOLE_HAND - 1)
