"""Makes the entries of a hand from requests: wins, instant payments, draws and redeals."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from mjcalc.common.errors import (
    Fix,
    ImpossibleError,
    Note,
    OmitParameter,
    RulesError,
    UsageError,
    add,
    call,
    run,
)
from mjcalc.common.language import tr
from mjcalc.common.text import join_sentences, quote
from mjcalc.match.entries import (
    Amounts,
    CollectEntry,
    DrawEntry,
    Entry,
    FalseWinEntry,
    RedealEntry,
    WinEntry,
)
from mjcalc.match.players import PlayerResolver
from mjcalc.match.position import Position
from mjcalc.match.requests import (
    CollectRequest,
    DrawRequest,
    FalseWinRequest,
    RedealRequest,
    WinRequest,
)
from mjcalc.match.state import MatchState, check_another_winner
from mjcalc.payments.bill import INSTANT_PAYMENTS, KONGS, Bill, false_win_bill
from mjcalc.payments.payout import (
    WINS,
    PricedPayout,
    dealt_payment_named,
    is_tai_count,
    price_of,
    read_payout_name,
)
from mjcalc.payments.scored import ScoredHand, score_text
from mjcalc.referee import accidents
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import read_flag
from mjcalc.scoring.win import ROBBERIES, Win, read_win, with_extras
from mjcalc.tiles.notation import read_hand
from mjcalc.tiles.seating import Seat

TRUE_OF_THE_TILE = ROBBERIES | {"last_tile"}  # These hold for everyone who wins on one tile.


class PendingEntry(NamedTuple):
    """An entry that is ready to record, and what to tell the table about it."""

    entry: Entry | None  # None where there is nothing to record, as for a hand that is no win.
    notes: tuple[str, ...] = ()
    outcome: ScoredHand | PricedPayout | None = None
    circumstances: Win = Win()  # The seats and the manner of winning that the request gave.
    played_at: Position | None = None  # Set if its hand had already ended, with another win.


def amounts_of(bill: Bill, position: Position) -> Amounts:
    """Return the bill's amounts by player. In a match its rows are in the order of the seats."""
    return {name: row.amount for name, row in zip(position.seated, bill.payments, strict=True)}


def _seats_of(resolver: PlayerResolver, player: str, **payers: str | None) -> list[Seat | None]:
    """Return the seat of the player, and then the seat of each payer or None."""
    own = resolver.seated(player, "player")
    names: list[str | None] = [own]
    for parameter, payer in payers.items():
        names.append(None if payer is None else resolver.seated(payer, parameter))
        if names[-1] == own:
            message = tr(
                "{player} cannot both collect and pay. Name another player.", player=quote(own)
            )
            raise ImpossibleError(message, parameter=parameter)
    return [resolver.position.seat_of(name) if name else None for name in names]


def _player_in(seat: Seat | None, position: Position) -> str | None:
    return position.seats[seat] if seat else None


def _liable_player(bill: Bill, position: Position) -> str | None:
    return next(
        (_player_in(row.seat, position) for row in bill.payments if row.role == "liable"), None
    )


def win(state: MatchState, request: WinRequest) -> PendingEntry:
    """Return the entry for a win, scored and priced. It has no entry if the hand doesn't win."""
    if read_flag(request.same_tile, "same_tile"):
        return _same_tile_win(state, request)
    position, resolver = state.position, state.resolver()
    hand, tai, manner = request.hand, request.tai, request.manner
    seat, thrown_by, liable = _seats_of(
        resolver, request.player, shooter=request.shooter, bao=request.bao
    )
    resolver.check_apart(hand, tai)
    how = read_win(seat, position.round, thrown_by, request.zimo, liable, manner, position.seating)
    how = with_extras(how, request.extra, position.rules)
    if request.patterns in ((), [], None):
        outcome = _score_or_price(hand, tai, how, position.rules)
    else:
        outcome = _price_patterns(request, how, position.rules)
    scored = outcome if isinstance(outcome, ScoredHand) else None
    priced = outcome if isinstance(outcome, PricedPayout) else None
    named = priced.named if priced else None
    known = scored.known if scored else named.win if named else how
    assert seat
    if not (known.zimo or known.shooter):
        others = [name for name in position.seated if name != position.seats[seat]]
        raise UsageError(
            tr("Was it won on a discard, or by Zi Mo (self-draw)?"),
            parameter="shooter",
            needs={"shooter": others, "zimo": [True]},
            fixes=[add(tr("Say how it was won"), "shooter", "zimo")],
        )
    if not outcome.win:
        return PendingEntry(None, tuple(resolver.notes), outcome, how)
    assert outcome.tai is not None and outcome.raw_tai is not None
    bill = outcome.bill
    entry = WinEntry(
        player=position.seats[seat],
        seat=seat,
        round=position.round,
        shooter=_player_in(known.shooter, position),
        bao=_liable_player(bill, position),
        idle_bao=None if _liable_player(bill, position) else _player_in(liable, position),
        hand=scored.hand if scored else None,
        called=named.total if named else priced.what if priced else None,
        named=named.ids if named else (),
        manner=tuple(sorted(known.manner)),
        extra=tuple(dict.fromkeys(how.extra)),
        fei=tuple(map(str, scored.fei)) if scored else (),
        tai=outcome.tai,
        raw_tai=outcome.raw_tai,
        patterns=scored.patterns if scored else named.rows if named else (),
        amounts=amounts_of(bill, position),
    )
    return PendingEntry(entry, (*resolver.notes, *_robbed_kong_notes(entry, state)), outcome, how)


def _same_tile_win(state: MatchState, request: WinRequest) -> PendingEntry:
    """Return the entry for another win on the discard that ended the last hand."""
    won = state.position.just_won or state.position
    state = state._replace(position=won)
    resolver = state.resolver()
    first = won.wins[0] if won.wins else None
    shooter = first.shooter if first else None
    if request.shooter is not None:
        shooter = resolver.seated(request.shooter, "shooter")
    check_another_winner(resolver.seated(request.player, "player"), shooter, won)
    assert first
    if read_flag(request.zimo, "zimo"):
        fix = OmitParameter(tr("Record it as a win on that discard"), "zimo")
        message = tr("A tile that is drawn by Zi Mo can have only one winner.")
        raise ImpossibleError(message, parameter="zimo", fixes=[fix])
    if request.patterns or (request.hand is not None and not is_tai_count(str(request.hand))):
        shared: dict[str, Any] = dict.fromkeys(TRUE_OF_THE_TILE.intersection(first.manner), True)
        request = replace(request, **shared)
    alone = replace(request, same_tile=False, shooter=shooter)
    pending = win(state, alone)._replace(played_at=won)
    if not isinstance(pending.entry, WinEntry):
        return pending
    _check_same_winning_tile(pending.entry, won.wins)
    return pending._replace(entry=replace(pending.entry, same_tile=True))


def _check_same_winning_tile(new: WinEntry, earlier: Iterable[WinEntry]) -> None:
    tile = read_hand(new.hand).winning if new.hand else None
    for other in earlier:
        thrown = read_hand(other.hand).winning if other.hand else None
        if tile is not None and thrown is not None and thrown != tile:
            message = tr(
                "{player} won on {thrown}, but this hand wins on {tile}.",
                player=other.player,
                thrown=thrown.label,
                tile=tile.label,
            )
            raise ImpossibleError(message, parameter="hand")


def _score_or_price(
    hand: str | None, tai: int | str | None, how: Win, rules: HouseRules
) -> ScoredHand | PricedPayout:
    """Return the score of the tiles, or the price of the tai that was called."""
    if (hand is None) == (tai is None):
        fix = (
            add(tr("Give only the tai"), "tai")
            if hand is None
            else OmitParameter(tr("Score the tiles"), "tai")
        )
        message = tr("Give either the winning hand's tiles or its tai.")
        raise UsageError(message, parameter="tai", fixes=[fix])
    if hand is not None and not (isinstance(hand, str) and is_tai_count(hand)):
        return score_text(hand, how, rules)
    if how.manner:
        manner = min(how.manner)
        fix = OmitParameter(tr("Record the tai as it is"), manner)
        message = tr("The number of tai must already include any tai for how the hand was won.")
        raise UsageError(message, parameter=manner, fixes=[fix])
    return price_of(read_payout_name(hand or tai, WINS, or_tai=True, parameter="tai"), how, rules)


def _price_patterns(request: WinRequest, how: Win, rules: HouseRules) -> PricedPayout:
    """Return the price of the patterns that were called, with any total that was given too."""
    from mjcalc.payments.pattern_payout import price_of_patterns  # Other wins start faster.

    hand, tai = request.hand, request.tai
    if hand is not None and not (tai is None and isinstance(hand, str) and is_tai_count(hand)):
        fix = OmitParameter(tr("Score the tiles"), "patterns")
        message = tr("Give either the winning hand's tiles or its patterns.")
        raise UsageError(message, parameter="patterns", fixes=[fix])
    return price_of_patterns(request.patterns, hand or tai, how, rules, "hand" if hand else "tai")


def collected_in_this_hand(state: MatchState) -> Iterator[tuple[int, CollectEntry]]:
    """Yield the number and entry of each instant payment in this hand, the latest first."""
    for step in reversed(state.steps):
        if step.before.hand != state.position.hand:
            return
        if step.counts and isinstance(step.entry, CollectEntry):
            yield step.number, step.entry


def _robbed_kong_notes(won: WinEntry, state: MatchState) -> Iterator[str]:
    """Yield a warning if the kong that this win robbed may have been recorded and paid."""
    number, last = next(collected_in_this_hand(state), (0, None))
    if (
        last
        and last.what in KONGS
        and last.player == won.shooter
        and ROBBERIES.intersection(won.manner)
    ):
        fix = run(
            tr("Take back entry {number} if it was that kong", number=number),
            call("Match.undo", number),
        )
        yield Note(tr("A robbed kong is not paid."), fix)


def collect(state: MatchState, request: CollectRequest) -> PendingEntry:
    """Return the entry for an instant payment, such as a bite or a kong."""
    position, resolver = state.position, state.resolver()
    what, of, from_deal = request.what, request.of, read_flag(request.from_deal, "from_deal")
    seat, feeder, liable = _seats_of(
        resolver, request.player, shooter=request.shooter, bao=request.bao
    )
    assert seat
    owner = None if of is None else position.seat_of(resolver.seated(of, "of"))
    resolver.check_apart(what)
    if isinstance(what, str) and (dealt := dealt_payment_named(what)):
        what, from_deal = dealt, True
    what = read_payout_name(what, INSTANT_PAYMENTS, or_tai=False)
    if (feeder or liable) and what != "kong":
        parameter = "shooter" if feeder else "bao"
        fix = OmitParameter(tr("Record it with everyone paying as usual"), parameter)
        raise UsageError(
            tr("Only an exposed kong can be fed by another player."),
            parameter=parameter,
            fixes=[fix],
        )
    how = Win(seat, shooter=feeder, bao=liable, seating=position.seating)
    priced = price_of(what, how, position.rules, from_deal=from_deal, of=owner)
    entry = CollectEntry(
        player=position.seats[seat],
        what=what,
        shooter=_player_in(feeder, position),
        bao=_liable_player(priced.bill, position),
        of=None if owner == seat else _player_in(owner, position),
        from_deal=from_deal,
        amounts=amounts_of(priced.bill, position),
    )
    return PendingEntry(
        entry, (*resolver.notes, *priced.notes, *_too_many_notes(entry, state)), priced, how
    )


def _too_many_notes(entry: CollectEntry, state: MatchState) -> Iterator[str]:
    """Yield a warning if the hand has more of this payment than the tiles allow.

    The entry is still recorded, because some tables have their own customs.
    """
    so_far = [entry, *(earlier for _, earlier in collected_in_this_hand(state))]
    alike = [other for other in so_far if other.what == entry.what]
    own_kongs = [other for other in so_far if other.player == entry.player and other.what in KONGS]
    owner = entry.of or entry.player
    same_pairs = [other for other in alike if (other.of or other.player) == owner]
    count, name = len(alike), entry.player
    if entry.what in KONGS and len(own_kongs) > 4:
        text = tr(
            "That makes {count} kongs for {player} in this hand, but only 4 can be made.",
            count=len(own_kongs),
            player=name,
        )
    elif entry.what == "bite" and count > 2:
        text = tr("That makes {count} bites in this hand, but only 2 can be made.", count=count)
    elif entry.what == "bonus_set" and count > 3:
        text = tr(
            "That makes {count} bonus sets in this hand, but only 3 can be made.", count=count
        )
    elif entry.what == "flower_pair" and (count := len(same_pairs)) > 1:
        text = tr(
            "That makes {count} flower pairs for {player} in this hand, but there is only 1.",
            count=count,
            player=owner,
        )
    else:
        return
    undo = run(tr("Take this one back"), call("Match.undo", len(state.sheet.entries) + 1))
    yield Note(
        join_sentences(text, tr("Was one entered twice, or was the end of a hand left out?")), undo
    )


def late_payment_notes(then: Position, now: Position) -> Iterator[str]:
    """Yield a warning if the rules of hand `then` say that it is too late to collect for it.

    The match doesn't know when tiles are dealt. So the next deal counts as made only once that
    hand has an instant payment, or has ended.
    """
    if then.hand == now.hand:
        return
    is_dealt = now.in_play or now.hand > then.hand + 1
    decision = accidents.late_payment("next_deal" if is_dealt else "hand_ended", then.rules)
    if not decision.answer:
        yield join_sentences(
            decision.why, tr("This one is late, so keep it only if everyone agrees.")
        )


def false_win(state: MatchState, request: FalseWinRequest) -> PendingEntry:
    """Return the entry for a false win, with the penalty that the player pays."""
    position, resolver = state.position, state.resolver()
    name = resolver.seated(request.player, "player")
    bill = false_win_bill(Win(position.seat_of(name), seating=position.seating), position.rules)
    return PendingEntry(
        FalseWinEntry(player=name, amounts=amounts_of(bill, position)), tuple(resolver.notes)
    )


def draw(state: MatchState, request: DrawRequest) -> PendingEntry:
    """Return the entry for a hand with no winner."""
    kong = read_flag(request.kong, "kong")
    is_irrelevant = kong and state.position.rules.dealer_after_draw != "stays_unless_kong"
    note = tr("At this table a kong makes no difference to who deals next (dealer_after_draw).")
    return PendingEntry(DrawEntry(kong=kong), (note,) if is_irrelevant else ())


def redeal(state: MatchState, request: RedealRequest) -> PendingEntry:
    """Return the entry for a misdeal, or for four winds if the rules and the hand allow it."""
    if read_flag(request.misdeal, "misdeal"):
        kept = (
            Note(
                tr("The instant payment in entry {number} stays paid.", number=number),
                run(tr("Take it back if the table cancels it"), call("Match.undo", number)),
            )
            for number, _ in sorted(collected_in_this_hand(state))
        )
        return PendingEntry(RedealEntry(misdeal=True), tuple(kept))
    fixes: list[Fix] = [
        add(tr("Redeal for a faulty deal"), "misdeal", value=True),
        run(tr("End the hand as a draw"), call("Match.draw")),
    ]
    if not state.position.rules.four_winds_redeal:
        message = tr("This table doesn't redeal for four winds (four_winds_redeal), so play on.")
        raise RulesError(message, fixes=fixes)
    if state.position.had_kong:
        message = tr("A kong was made in this hand, so there is no redeal for four winds. Play on.")
        raise ImpossibleError(message, fixes=fixes)
    return PendingEntry(RedealEntry())
