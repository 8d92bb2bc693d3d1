"""The rulings on disputes. Each function returns a `Ruling`, whose `answer` is yes or no. Each
raises `NotationError` for tiles that cannot be read, and `ImpossibleError` for what cannot have
happened."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from mjcalc.api.context import QuestionContext
from mjcalc.api.public import public
from mjcalc.api.rules import RulesSource
from mjcalc.common.errors import Call, RunCalls, UsageError, call, errors_about, run
from mjcalc.common.language import N_, tr
from mjcalc.payments.payout import kong_named
from mjcalc.referee import accidents, bao as _bao, disputes
from mjcalc.results.ruling import Ruling
from mjcalc.rules.values import read_choice, read_flag

if TYPE_CHECKING:
    from mjcalc.api.match import Match
    from mjcalc.match.requests import HandNumber

__all__ = [
    "bao",
    "dead_hand",
    "exposed",
    "four_winds",
    "late_bonus",
    "late_claim",
    "late_payment",
    "misdeal",
    "missed",
    "priority",
    "reclaim",
    "rob",
    "swap",
    "take_back",
]

_MOST_TILES = 148
_RECORD_IT = N_("If you are keeping a match, record it")


def _offer(purpose: str, entry: Call, hand: "HandNumber | None") -> RunCalls:
    """Return the suggestion to record an entry, in this hand if one was named."""
    return run(purpose, entry if hand is None else entry.plus(for_hand=hand))


@public
def swap(
    *,
    hold: str,
    claim: str,
    discard: str | None = None,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether `discard` may go straight after claiming a chi or pong with the two tiles in
    `hold`. Raises `ImpossibleError` if they make neither."""
    context = QuestionContext(rules, match, players, for_hand)
    thrown = None if discard is None else context.tile(discard, "discard")
    decide = partial(
        disputes.swap, context.tiles(hold, "hold"), context.tile(claim, "claim"), thrown
    )
    return Ruling(decide, context.table)


@public
def reclaim(
    *,
    discarded: str,
    claim: str,
    drawn_since: bool = False,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether a player may claim a tile, given their own last discard.
    Raises `NotationError` unless each is one tile."""
    context = QuestionContext(rules, match, players, for_hand)
    tiles = context.tile(discarded, "discarded"), context.tile(claim, "claim")
    return Ruling(
        partial(disputes.reclaim, *tiles, read_flag(drawn_since, "drawn_since")), context.table
    )


@public
def missed(
    *,
    passed: str,
    claim: str,
    drawn_since: bool = False,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether a player may win or pong on a tile, given the one that they let pass.
    Raises `NotationError` unless each is one tile."""
    context = QuestionContext(rules, match, players, for_hand)
    tiles = context.tile(passed, "passed"), context.tile(claim, "claim")
    return Ruling(
        partial(disputes.missed, *tiles, read_flag(drawn_since, "drawn_since")), context.table
    )


@public
def rob(
    hand: str,
    *,
    kong: str,
    seat: str | None = None,
    round: str | None = None,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether this hand may rob an `"added"` or `"concealed"` kong of the tile marked +.
    Raises `AmbiguousError` if that depends on a seat or round that was left out."""
    context = QuestionContext(rules, match, players, for_hand)
    kind = read_choice(kong_named(str(kong)) or kong, "kong", ("added", "concealed"))
    winds = context.win(seat, round, beside=hand)
    decide = partial(disputes.rob, context.text(hand), kind == "concealed", winds)
    return Ruling(decide, context.table)


@public
def four_winds(
    tiles: str | Sequence[str],
    *,
    interrupted: bool = False,
    later: bool = False,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether the hand is redealt after these opening discards.
    Raises `UsageError` unless there is one for each player."""
    context = QuestionContext(rules, match, players, for_hand)
    how = read_flag(interrupted, "interrupted"), read_flag(later, "later")
    thrown = context.check_discards(context.tiles(tiles, "tiles"), "tiles")
    decide = partial(disputes.four_winds, thrown, *how, context.seating)
    return Ruling(decide, context.table, _offer(tr(_RECORD_IT), call("Match.redeal"), for_hand))


@public
def priority(
    claims: str | Sequence[str],
    *,
    shooter: str,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return who gets the discard of `shooter`, from claims like `"S:chi W:pong N:win"`.
    Raises `ImpossibleError` for claims that cannot all be made."""
    context = QuestionContext(rules, match, players, for_hand)
    names = {seat: context.table.player_name(seat) for seat in context.seating.seats}
    with errors_about("claims"):
        text = " ".join(map(str, claims)) if isinstance(claims, list | tuple) else str(claims)
        parsed = disputes.read_claims(text, lambda seat: context.seat(seat, "seat"), names)
    discarder = context.seat(shooter, "shooter")
    decide = partial(disputes.priority, discarder, parsed, context.seating, names)
    return Ruling(decide, context.table)


@public
def bao(
    showing: str = "",
    *,
    discard: str,
    seat: str | None = None,
    round: str | None = None,
    fresh: bool = False,
    tiles_left: int | None = None,
    claimed_for: str = "win",
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether throwing `discard` to a player with these sets and bonus tiles `showing` makes
    the thrower pay for everyone. A `fresh` tile is `claimed_for` a `"win"` or a `"kong"`.

    Raises `AmbiguousError` if that depends on a seat or round that was left out.
    """
    context = QuestionContext(rules, match, players, for_hand)
    if tiles_left is not None and tiles_left not in range(_MOST_TILES + 1):
        raise UsageError(
            tr("The live tiles left are a number from 0 to {most_tiles}.", most_tiles=_MOST_TILES),
            parameter="tiles_left",
        )
    decide = partial(
        _bao.rule_on_bao,
        _bao.read_showing(context.text(showing)),
        context.tile(discard, "discard"),
        read_flag(fresh, "fresh"),
        tiles_left,
        read_choice(
            disputes.call_named(str(claimed_for)) or claimed_for,
            "claimed_for",
            _bao.FRESH_WITHIN,
        ),
        context.win(seat, round, beside=showing),
    )
    return Ruling(decide, context.table)


@public
def dead_hand(
    length: str,
    *,
    claimed_for: str = "win",
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether a `"long"` or `"short"` hand may do what `claimed_for` says: `"win"`,
    `"claim"`, `"kong"` or `"collect"`. Raises `UsageError` for any other word."""
    context = QuestionContext(rules, match, players, for_hand)
    length = read_choice(accidents.length_named(str(length)) or length, "length", accidents.LENGTHS)
    called = disputes.call_named(str(claimed_for))
    action = "claim" if called in ("chi", "pong") else called or claimed_for
    action = read_choice(action, "claimed_for", accidents.DEAD_HAND_ACTIONS)
    return Ruling(partial(accidents.dead_hand, length, action), context.table)


@public
def late_claim(
    *,
    next_player: str,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether a discard may still be claimed. `next_player` is `"waiting"`, `"drew"`,
    `"racked"` or `"discarded"`. Raises `UsageError` for any other word."""
    context = QuestionContext(rules, match, players, for_hand)
    step = read_choice(next_player, "next_player", accidents.NEXT_PLAYER_STEPS)
    return Ruling(partial(accidents.late_claim, step), context.table)


@public
def exposed(
    *,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether a player may keep a tile of their own that they showed by accident.
    Raises `RulesError` if the rules have a mistake."""
    return Ruling(accidents.exposed, QuestionContext(rules, match, players, for_hand).table)


@public
def take_back(
    *,
    claimed: bool = False,
    drawn: bool = False,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether a player may take back a discard, which someone may have `claimed`, or
    `drawn` after. Raises `RulesError` if the rules have a mistake."""
    context = QuestionContext(rules, match, players, for_hand)
    since = read_flag(claimed, "claimed"), read_flag(drawn, "drawn")
    return Ruling(partial(accidents.take_back, *since), context.table)


@public
def misdeal(
    *,
    after_discard: bool = False,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether a faulty deal is dealt again. `after_discard` says that it was noticed after
    the first discard. Raises `RulesError` if the rules have a mistake."""
    context = QuestionContext(rules, match, players, for_hand)
    decide = partial(accidents.misdeal, read_flag(after_discard, "after_discard"))
    entry = call("Match.redeal", misdeal=True)
    return Ruling(decide, context.table, _offer(tr(_RECORD_IT), entry, for_hand))


@public
def late_bonus(
    *,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether a player may still replace a flower or animal that they left in their hand.
    Raises `RulesError` if the rules have a mistake."""
    return Ruling(accidents.late_bonus, QuestionContext(rules, match, players, for_hand).table)


@public
def late_payment(
    *,
    when: str,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Ruling:
    """Return whether a forgotten bite or kong may still be collected. `when` is `"same-hand"`,
    `"hand-ended"` or `"next-deal"`. Raises `UsageError` for any other word."""
    context = QuestionContext(rules, match, players, for_hand)
    when = read_choice(when, "when", accidents.PAYMENT_TIMES)
    offer = _offer(
        tr(
            "If you are keeping a match, record it with the player's name and what they collect for"
        ),
        call("Match.collect", "PLAYER", "WHAT"),
        for_hand or (None if when == "same_hand" else "last"),
    )
    return Ruling(partial(accidents.late_payment, when), context.table, offer)
