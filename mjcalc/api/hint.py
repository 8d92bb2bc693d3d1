"""The public function `hint`."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from mjcalc.api.context import QuestionContext
from mjcalc.api.public import check_kind, public
from mjcalc.api.rules import RulesSource
from mjcalc.common.errors import ImpossibleError, UsageError, add, errors_about
from mjcalc.common.language import tr
from mjcalc.game.explained_advice import (
    TableFacts,
    advise_on_hand,
    assumption_notes,
    most_tiles_left,
)
from mjcalc.referee.bao import read_showing
from mjcalc.referee.hint import rank_discards
from mjcalc.results.hint import Hint
from mjcalc.rules.values import WholeNumberType
from mjcalc.scoring.win import check_fei
from mjcalc.tiles.hand import Hand, check_copies
from mjcalc.tiles.notation import check_size, read_hand
from mjcalc.tiles.seating import Seat
from mjcalc.tiles.tile import BONUS, Tile

if TYPE_CHECKING:
    from mjcalc.api.match import Match
    from mjcalc.match.requests import HandNumber


@public
def hint(
    hand: str,
    *,
    seat: str | None = None,
    round: str | None = None,
    seen: str | Sequence[str] = "",
    offered: str | None = None,
    shooter: str | None = None,
    showing: Mapping[str, str] | None = None,
    thrown: Mapping[str, str] | None = None,
    tiles_left: int | None = None,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Hint:
    """Return advice on fourteen tiles, or on thirteen and the tile that a `shooter` has `offered`.

    `showing` has other players' sets and bonus tiles, like `{"W": "pong:R 2f"}`, and `thrown` their
    discards that nobody claimed, in order. `seen` has any other tiles that are face up.
    `tiles_left` is the number of live tiles in the wall. Raises `NotationError` for the wrong
    number of tiles, and `AmbiguousError` if the order of `discards`, or what may be called,
    depends on a seat or round that was left out.
    """
    context = QuestionContext(rules, match, players, for_hand)
    text, win = context.text(hand), context.win(seat, round, shooter, beside=hand)
    facts = TableFacts(
        context.tiles(seen, "seen"),
        {s: _read_showing(tiles, context) for s, tiles in _by_seat(showing, "showing", context)},
        {s: _read_thrown(tiles, context) for s, tiles in _by_seat(thrown, "thrown", context)},
        None if tiles_left is None else _read_tiles_left(tiles_left, context),
        _read_offered(offered, shooter, context),
    )
    held, ranking = read_hand(text), None
    _check_copies(held, facts)
    if facts.offered:
        check_size(held, 13, text, tr("Leave the offered tile out of the hand."))
        held = held._replace(winning=None)
    else:
        ranking = rank_discards(text, facts.tiles, win, context.rules)
    advice = advise_on_hand(held, facts, win, context.rules)
    notes = assumption_notes(held, win)
    return Hint(held, facts.offered, advice, ranking, notes, context.table)


def _by_seat(
    given: Mapping[str, str] | None, parameter: str, context: QuestionContext
) -> Iterable[tuple[Seat, str]]:
    """Return each seat and its tiles. A seat that is named in two ways has the tiles of both."""
    check_kind(given, Mapping | None, 'tiles by seat, like {"W": "pong:R"}', parameter)
    texts: dict[Seat, str] = {}
    for name, tiles in (given or {}).items():
        check_kind(tiles, str, "each player's tiles as text", parameter)
        seat = context.seat(name, parameter)
        texts[seat] = f"{texts.get(seat, '')} {context.text(tiles)}".strip()
    return texts.items()


def _read_showing(text: str, context: QuestionContext) -> Hand:
    with errors_about("showing"):
        hand = read_showing(text)
    check_fei(hand, context.rules, "showing")
    return hand


def _read_thrown(text: str, context: QuestionContext) -> list[Tile]:
    tiles = context.check_discards(context.tiles(text, "thrown"), "thrown")
    if any(tile in BONUS for tile in tiles):
        raise ImpossibleError(tr("A flower or an animal is never discarded."), parameter="thrown")
    return tiles


def _read_tiles_left(number: int, context: QuestionContext) -> int:
    most = most_tiles_left(context.rules, len(context.seating.seats))
    with errors_about("tiles_left"):
        return int(WholeNumberType(0, most).read(number))


def _read_offered(text: str | None, shooter: str | None, context: QuestionContext) -> Tile | None:
    if text is None and shooter is None:
        return None
    if text is None:
        fix = add(tr("Say which tile was thrown"), "offered")
        raise UsageError(tr("No tile was offered."), parameter="offered", fixes=[fix])
    tile = context.tile(text, "offered")
    if shooter is None:
        fix = add(tr("Say who threw it"), "shooter")
        message = tr("What you may call depends on who threw the tile.")
        raise UsageError(message, parameter="shooter", fixes=[fix])
    return tile


def _check_copies(hand: Hand, facts: TableFacts) -> None:
    """Refuse a tile that was given too often. `unseen_tiles` checks when there is only `seen`."""
    if len(facts.tiles) > len(facts.seen):
        with errors_about("seen"):
            advice = tr(
                "Give each tile only once: in the hand, or as seen, showing, thrown or offered."
            )
            check_copies([*hand.tiles, *hand.bonus, *facts.tiles], advice)
