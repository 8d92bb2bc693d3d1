"""Advice for a person: the adviser's moves, each with its plan and a reason in plain words."""

from collections.abc import Mapping, Sequence
from decimal import Decimal
from itertools import islice
from typing import NamedTuple

from mjcalc.common.errors import ImpossibleError, Note, add
from mjcalc.common.language import N_, tr
from mjcalc.common.text import say_list
from mjcalc.game.adviser import Adviser, Appraisal, RatedMove, Route
from mjcalc.game.engine import DEAD_TILES
from mjcalc.game.moves import (
    PASS,
    WIN,
    Move,
    MoveCall,
    PlayerView,
    can_win,
    claim_moves,
    discard_moves,
    kong_moves,
)
from mjcalc.game.plans import honour_pongs
from mjcalc.referee.waits import unseen_tiles
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.scoring.scorer import best_verdict
from mjcalc.scoring.unknowns import possible_places, same_in_every_case
from mjcalc.scoring.win import Win
from mjcalc.tiles.counts import FULL_SET, ONE, size
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.seating import Seat
from mjcalc.tiles.tile import FEI, FLOWERS, HONOURS, SEASONS, SUIT_NAMES, WINDS, Tile, tile_label

_USUAL_TILES_LEFT = 60  # A few turns into a hand.
_ACTIONS = {
    "discard": N_("Throw {discard}."),
    "win": N_("Take the win."),
    "kong": N_("Make a kong of {tile}."),
    "pong": N_("Pong {tile}, and then throw {discard}."),
    "chi": N_("Chi to make {tiles}, and then throw {discard}."),
    "pass": N_("Let the tile go."),
}
_CALL_NAMES = {
    "discard": N_("discard"),
    "win": N_("win"),
    "kong": N_("kong"),
    "pong": N_("pong"),
    "chi": N_("chi"),
    "pass": N_("pass"),
}
_PLURALS = (
    *(N_("East winds"), N_("South winds"), N_("West winds"), N_("North winds")),
    *(N_("white dragons"), N_("green dragons"), N_("red dragons")),
)
_HONOUR_WORDS = dict(zip(HONOURS, _PLURALS, strict=True))


class Advice(NamedTuple):
    """One move. Its `value` and `win_chance` are estimates for this hand."""

    call: MoveCall
    set: tuple[Tile, ...]  # The tiles of a claim or a kong.
    discard: Tile | None  # The tile to throw, now or after the claim.
    value: Decimal  # The expected gain, in the table's money.
    win_chance: Decimal
    plan: tuple[str, ...]  # The ids of the patterns that it plays for.
    why: str

    @property
    def action(self) -> str:
        """Return the move as a sentence, such as `Throw 9 dots.`"""
        return tr(
            _ACTIONS[self.call],
            discard=self.discard and tile_label(self.discard),
            tile=self.set and tile_label(min(self.set)),
            tiles=say_list(map(tile_label, self.set)),
        )


class TableFacts(NamedTuple):
    """What a person has said about the table. No tile is given in two of these."""

    seen: Sequence[Tile] = ()
    showing: Mapping[Seat, Hand] = {}
    thrown: Mapping[Seat, Sequence[Tile]] = {}
    tiles_left: int | None = None
    offered: Tile | None = None

    @property
    def tiles(self) -> list[Tile]:
        """Return every tile that is known to be outside the player's hand."""
        shown = [tile for hand in self.showing.values() for tile in (*hand.tiles, *hand.bonus)]
        thrown = [tile for tiles in self.thrown.values() for tile in tiles]
        return [*self.seen, *shown, *thrown, *filter(None, [self.offered])]


def advise_on_hand(hand: Hand, facts: TableFacts, win: Win, rules: HouseRules) -> list[Advice]:
    """Return advice on fourteen tiles, or on thirteen and an offered tile, the best move first.

    A seat or round that was left out is taken to be one that gives the hand the least.
    """
    tile, others = facts.offered, {*facts.showing, *facts.thrown}
    left = unseen_tiles(hand, facts.tiles, rules)
    if not (places := [place for place in possible_places(win) if place.seat not in others]):
        raise ImpossibleError(
            tr("Give only the other players' tiles there. Your own belong in the hand."),
            parameter="showing",
        )
    wins = {
        place: win._replace(seat=place.seat, round=place.round, zimo=not tile) for place in places
    }
    whole = hand.plus(tile) if tile else hand
    whole = whole._replace(winning=whole.winning or whole.concealed[-1])
    win = min(wins.values(), key=lambda each: _help_from_place(whole, each))
    assert win.seat
    if tile:
        choices = {p: _moves_on_offer(hand, tile, facts, each, rules) for p, each in wins.items()}
        moves = list(
            same_in_every_case(choices, _say_calls, N_("What you may call depends on {unknowns}."))
        )
    else:
        hand, moves = whole, [WIN] if can_win(whole, win, rules) else []
        moves += [*(kong_moves(hand) if facts.tiles_left != 0 else ()), *discard_moves(hand)]
    unseen = sum(copies * ONE[kind] for kind, copies in left.items() if kind != FEI)
    tiles_left = facts.tiles_left
    if tiles_left is None:
        laid_out = sum(len(shown.tiles) for shown in facts.showing.values())
        in_wall = size(unseen) + rules.fei - DEAD_TILES - (13 * win.seating.others - laid_out)
        tiles_left = max(min(in_wall, _USUAL_TILES_LEFT), 4)
    view = PlayerView(
        hand, win.seat, win, rules, unseen, facts.showing, facts.thrown, tiles_left, tile
    )
    return advise(view, moves)


def assumption_notes(hand: Hand, win: Win) -> list[str]:
    """Return a note if a seat or round that was left out could give this hand more tai."""
    has_winds = any(hand.copies(wind) > 1 for wind in WINDS)
    notes: list[str] = []
    if not win.seat and (has_winds or not {*FLOWERS, *SEASONS}.isdisjoint(hand.bonus)):
        text = tr("The advice assumes the seat that gives your winds and flowers the least tai.")
        notes.append(Note(text, add(tr("Give the seat"), "seat")))
    if not win.round and has_winds:
        text = tr("The advice assumes the round that gives your winds the least tai.")
        notes.append(Note(text, add(tr("Give the round"), "round")))
    return notes


def most_tiles_left(rules: HouseRules, players: int) -> int:
    """Return how many live tiles the wall has after the deal."""
    return size(FULL_SET) + rules.fei - DEAD_TILES - 13 * players


def _help_from_place(hand: Hand, win: Win) -> int:
    assert win.seat and win.round
    flowers = sum(tile in hand.bonus for tile in win.seat.flowers)
    return 9 * flowers + hand.copies(win.seat.wind) ** 2 + hand.copies(win.round.wind) ** 2


def _moves_on_offer(
    hand: Hand, tile: Tile, facts: TableFacts, win: Win, rules: HouseRules
) -> tuple[Move, ...]:
    assert win.shooter
    may_chi = win.seating.after(win.shooter) == win.seat
    claims = claim_moves(hand, tile, rules, may_chi=may_chi) if facts.tiles_left != 0 else []
    return (*([WIN] if can_win(hand.plus(tile), win, rules) else []), *claims, PASS)


def say_call(call: MoveCall) -> str:
    return tr(_CALL_NAMES[call])


def _say_calls(moves: tuple[Move, ...]) -> str:
    return say_list(dict.fromkeys(say_call(move.call) for move in moves), "or")


def advise(view: PlayerView, moves: Sequence[Move]) -> list[Advice]:
    """Return advice on each legal move, the best first."""
    appraisal = Appraisal(Adviser(), view)
    ranked = appraisal.rank(moves)
    rows = []
    for rated in ranked:
        route = _main_route(rated.outlook.routes)
        plan = _plan_ids(rated, route, appraisal)
        why = _why_now(rated, ranked, appraisal) or _why_hand(rated, route, plan, appraisal)
        tiles = tuple(rated.move.meld.as_laid) if rated.move.meld else ()
        value, chance = Decimal(f"{rated.value:z.4f}"), Decimal(f"{rated.win_chance:.3f}")
        rows.append(Advice(rated.move.call, tiles, rated.discard, value, chance, plan, why))
    return rows


def _main_route(routes: Sequence[Route]) -> Route | None:
    """Return the kind of win that the hand plays for.

    It is the pattern that most of the expected gain comes from. A hand with no pattern needs less
    planning, so its gain counts for only half.
    """
    by_plan: dict[object, list[Route]] = {}
    for route in routes:
        route = route._replace(patterns=route.patterns - {"men_qing"})
        by_plan.setdefault((route.patterns, route.suit), []).append(route)

    def weight(route: Route) -> float:
        return route.ways * route.gain * (1 if route.patterns else 0.5)

    main = max(by_plan.values(), key=lambda alike: sum(map(weight, alike)), default=[])
    return max(main, key=weight, default=None)


def _valued_honours(hand: Hand, appraisal: Appraisal, copies: int) -> list[Tile]:
    return [tile for tile in appraisal.prices.valued if hand.concealed_copies(tile) >= copies]


def _plan_ids(rated: RatedMove, route: Route | None, appraisal: Appraisal) -> tuple[str, ...]:
    hand, view, prices = rated.kept, appraisal.view, appraisal.prices
    if rated.move == WIN:
        return tuple(dict(best_verdict(hand, view.win, view.rules).tally.earned))
    if not route:
        return ()
    pongs = honour_pongs(hand)
    for tile in sorted(_valued_honours(hand, appraisal, 1), key=hand.copies, reverse=True):
        if prices.tai_of(pongs) < route.honour_tai:
            pongs = tuple(sorted((*pongs, tile)))
    names = {*route.patterns, *dict(prices.patterns_of(pongs, hand.bonus))}
    if not names and prices.keeps_men_qing(hand):
        names = {"men_qing"}
    return tuple(name for name in PATTERNS if name in names)


def _why_now(rated: RatedMove, ranked: Sequence[RatedMove], appraisal: Appraisal) -> str:
    """Return a reason that comes from the move itself or its risk, or "" if there is none."""
    view, tile, is_best = appraisal.view, rated.discard, rated is ranked[0]
    if rated.move == WIN:
        if view.offered:
            return tr("The hand wins on this tile.")
        return tr("The hand wins, if you drew the last tile yourself.")
    if tile and any(appraisal.brings_bao(opponent, tile) for opponent in appraisal.opponents):
        return tr(
            "Take care: if {tile} is claimed, you may have to pay for everyone.",
            tile=tile_label(tile),
        )
    if rated.move.call == "kong" and is_best:
        return tr("A kong gives you another tile, and the hand can spare these four.")
    if not tile:
        return ""
    boldest = max((row for row in ranked if row.discard), key=lambda row: row.outlook.value)
    extra_risk = boldest.risk - rated.risk
    if is_best and boldest.discard and extra_risk > 0.03 * appraisal.prices.totals[1]:
        return tr(
            "It is safer than {discard}, which may give someone the win.",
            discard=tile_label(boldest.discard),
        )
    if rated.outlook.value > ranked[0].outlook.value and ranked[0].discard:
        return tr("This is good for your hand, but the tile may give someone the win.")
    breaks_up = view.hand.concealed_copies(tile) in (2, 3) and tile in appraisal.prices.valued
    if breaks_up and not is_best:
        return tr(
            "This breaks up the {honours}, and a pong of them earns tai.",
            honours=tr(_HONOUR_WORDS[tile]),
        )
    return ""


def _why_hand(
    rated: RatedMove, route: Route | None, plan: Sequence[str], appraisal: Appraisal
) -> str:
    """Return a reason that comes from the hand which the move leaves."""
    hand, prices = rated.kept, appraisal.prices
    if not route or not rated.win_chance:
        return tr("This hand can no longer win.")
    shown = prices.tai_of(honour_pongs(hand), hand.bonus)
    waits = appraisal.live_waits(hand) if any(row.wait for row in rated.outlook.routes) else []
    wins = (tile for tile in waits if can_win(hand.plus(tile), prices.wins[1], prices.rules))
    if winning := [*islice(wins, 6)]:  # With fei, scoring every wait would take seconds.
        tiles = say_list(map(tile_label, winning), "or")
        if len(winning) > 5:
            return tr("You will be ready to win on more than five different tiles.")
        if any(can_win(hand.plus(tile), prices.win, prices.rules) for tile in winning):
            return tr("You will be ready to win on {tiles}.", tiles=tiles)
        return tr("You will be ready to win on {tiles}, but only by Zi Mo.", tiles=tiles)
    patterns = [name for name in plan if name in route.patterns and not PATTERNS[name].is_bonus]
    if patterns and not waits:
        names = say_list(PATTERNS[name].name for name in patterns)
        if route.suit is None:
            return tr("This plays for {names}.", names=names)
        return tr(
            "This plays for {names}, so collect {suit}.",
            names=names,
            suit=tr(SUIT_NAMES["mps"[route.suit]]),
        )
    pairs = say_list(tr(_HONOUR_WORDS[tile]) for tile in _valued_honours(hand, appraisal, 2))
    if pairs and not shown and route.honour_tai:
        return tr("Keep the {pairs}: they are your only tai.", pairs=pairs)
    if prices.reaches_minimum(shown - appraisal.bonus_tai, appraisal.bonus_tai, zimo=False):
        return tr("You have enough tai already, so play for a quick win.")
    if pairs and route.honour_tai:
        return tr("Keep the {pairs}: you need their tai.", pairs=pairs)
    if prices.keeps_men_qing(hand):
        return tr("The hand is short of tai, so keep it concealed for Men Qing.")
    return tr("The hand is short of tai, and cannot win unless you draw some.")
