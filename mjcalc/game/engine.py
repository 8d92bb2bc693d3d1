"""Plays one hand from the deal to its end, asking the scorer, the rulings and the bills."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from random import Random
from typing import Literal, NamedTuple

from mjcalc.common.errors import ImpossibleError
from mjcalc.common.money import ZERO, exact
from mjcalc.game.moves import (
    PASS,
    WIN,
    Move,
    PlayerView,
    Strategy,
    TableEvent,
    can_win,
    claim_moves,
    discard_moves,
    discards_after_claim,
    kong_moves,
    winning_tiles,
    with_meld,
)
from mjcalc.payments.bill import WONDERS, Bill, instant_bill
from mjcalc.payments.scored import ScoredHand, score_win
from mjcalc.referee.bao import FreshTile, bao_grounds, bao_holds
from mjcalc.referee.disputes import Claim, four_winds, missed, priority, reclaim
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.patterns.bonus import has_eight_flowers
from mjcalc.scoring.scorer import best_verdict
from mjcalc.scoring.win import ROBBERIES, Win
from mjcalc.tiles.counts import FULL_SET, ONE, tiles_in
from mjcalc.tiles.hand import Hand, Meld
from mjcalc.tiles.seating import FULL_TABLE, Seat, Seating
from mjcalc.tiles.tile import ANIMALS, BONUS, FEI, FLOWERS, SEASONS, Tile

DEAD_TILES = 15  # The end of the wall, which is never drawn.
_SEAT_NAMES = {seat: seat.wind.name for seat in Seat}
_BONUS_PAYMENTS = [
    *(("bite", pair, None) for pair in (ANIMALS[:2], ANIMALS[2:])),
    *(("flower_pair", seat.flowers, seat) for seat in Seat),
    *(("bonus_set", tiles, None) for tiles in (FLOWERS, SEASONS, ANIMALS)),
]


class InstantPayment(NamedTuple):
    """A payment made during the hand. `win` names who collects, and who fed a kong."""

    what: str
    win: Win
    from_deal: bool
    of: Seat | None
    bill: Bill


class _HandEnded(Exception):
    """Raised inside the engine when a win, a draw or a redeal ends the hand."""


def shuffled_wall(seed: object, rules: HouseRules) -> list[Tile]:
    """Return the wall for a seed. Tables with different fei get the other tiles in one order."""
    random, wall = Random(str(seed)), tiles_in(FULL_SET)
    random.shuffle(wall)
    for _ in range(rules.fei):
        wall.insert(random.randrange(len(wall) + 1), FEI)
    return wall


class Game:
    """One hand. After `play`, `ending`, `wins` and `instant_payments` say what happened."""

    def __init__(
        self,
        wall: Sequence[Tile],
        players: Mapping[Seat, Strategy],
        rules: HouseRules,
        round: Seat = Seat.EAST,
        seating: Seating = FULL_TABLE,
    ) -> None:
        self.wall, self.players, self.rules = list(wall), players, rules
        self.round, self.seating = round, seating
        seats = seating.seats
        self.hands = dict.fromkeys(seats, Hand(0))
        self.discards: list[Tile] = []  # Those that nobody claimed.
        self.events: list[TableEvent] = []
        self.ending: Literal["win", "draw", "redeal"] = "draw"
        self.wins: list[ScoredHand] = []
        self.instant_payments: list[InstantPayment] = []
        self.turns = 0  # Discards so far, claimed or not.
        self._thrown: dict[Seat, tuple[Tile, ...]] = dict.fromkeys(seats, ())
        self._has_drawn: set[Seat] = set()
        # Since each player's last draw: their own last discard, and the tiles that they let pass.
        self._own_discard: dict[Seat, Tile] = {}
        self._passed: dict[Seat, set[Tile]] = {seat: set() for seat in seats}
        self._fed: dict[Seat, list[tuple[Seat, Tile, Sequence[str]]]] = {s: [] for s in seats}
        self._showing = dict(self.hands)
        self._face_up = 0

    @property
    def tiles_left(self) -> int:
        """Return how many live tiles the wall has."""
        return len(self.wall) - DEAD_TILES

    @exact
    def gains(self) -> dict[Seat, Decimal]:
        """Return what each seat has won or lost, with the instant payments."""
        gains = dict.fromkeys(self.seating.seats, ZERO)
        for bill in [paid.bill for paid in self.instant_payments] + [w.bill for w in self.wins]:
            for seat, _, amount in bill.payments:
                assert seat
                gains[seat] += amount
        return gains

    def play(self) -> "Game":
        """Deal and play the hand to its end, and return this game."""
        try:
            self._deal()
            seat, moves = Seat.EAST, None
            while True:
                seat, moves = self._discard(seat, self._turn(seat, moves))
        except _HandEnded:
            return self

    def take_tile(self, seat: Seat, *, replacement: bool) -> Tile:
        """Remove the next tile for a player from the wall, and return it."""
        return self.wall.pop(-1 if replacement else 0)

    def _deal(self) -> None:
        dealt = {
            seat: [self.take_tile(seat, replacement=False) for _ in range(13)]
            for seat in self.seating.seats
        }
        for seat, tiles in dealt.items():
            for tile in tiles:
                self.hands[seat] = self.hands[seat].plus(tile)._replace(bonus=(), winning=None)
        for seat, tiles in dealt.items():
            for tile in tiles:
                if tile in BONUS:
                    self._lay_out_bonus(seat, tile)
                    self._draw(seat, replacement=True)
            self.hands[seat] = self.hands[seat]._replace(winning=None)

    def _draw(self, seat: Seat, *, replacement: bool) -> bool:
        """Draw until a tile stays in the hand. Return whether it replaced a bonus tile."""
        after_bonus = False
        while self.tiles_left:
            tile = self.take_tile(seat, replacement=replacement or after_bonus)
            if tile not in BONUS:
                self.hands[seat] = self.hands[seat].plus(tile)
                return after_bonus
            self._lay_out_bonus(seat, tile)
            after_bonus = True
        raise _HandEnded

    def _lay_out_bonus(self, seat: Seat, tile: Tile) -> None:
        self._face_up += ONE[tile]
        self.events.append(TableEvent(seat, tile))
        for other, hand in self.hands.items():
            if other != seat and len(hand.bonus) >= 7:
                self._win_on_flowers(other, tile, self._win(other, shooter=seat))
        self._set_hand(seat, self.hands[seat].plus(tile))
        for what, tiles, of in _BONUS_PAYMENTS:
            is_whole = tile in tiles and set(tiles) <= set(self.hands[seat].bonus)
            if is_whole and (of is None or of in self.seating.seats):
                self._collect(what, self._win(seat), from_deal=not self.turns, of=of)
        self._win_on_flowers(seat, None, self._win(seat, zimo=True))

    def _win_on_flowers(self, seat: Seat, robbed: Tile | None, win: Win) -> None:
        hand = self.hands[seat]._replace(winning=None)
        hand = hand.plus(robbed) if robbed else hand
        if has_eight_flowers(hand) and can_win(hand, win, self.rules):
            self._end_in_wins([(hand, win)])

    def _turn(self, seat: Seat, moves: list[Move] | None) -> Tile:
        """Play a turn, and return its discard.

        `moves` are the discards allowed after a chi or pong. They are empty after a claimed
        kong, and None when the turn starts with a draw.
        """
        kongs = 0 if moves is None else 1
        while True:
            win = self._win(seat)
            if not moves:
                win = self._draw_for_turn(seat, kongs)
                moves = self._moves_after_drawing(self.hands[seat], win)
            move, moves = self._ask(seat, win, moves), None
            if move.discard:
                return move.discard
            if move.call == "pass":
                raise _HandEnded
            if move.meld is None:
                self._end_in_wins([(self.hands[seat], win)])
            else:
                self._declare_kong(seat, move.meld)
                kongs += 1

    def _draw_for_turn(self, seat: Seat, kongs: int) -> Win:
        """Draw a tile, and return how a win on it would be described."""
        manner = []
        if self._draw(seat, replacement=kongs > 0):
            manner.append("flower_replacement")
        elif kongs:
            manner.append("kong_on_kong" if kongs > 1 else "kong_replacement")
        if not self.tiles_left:
            manner.append("last_tile")
        elif seat not in self._has_drawn and not self.hands[seat].melds:
            manner.append("heavenly" if seat is Seat.EAST else "earthly")
        self._has_drawn.add(seat)
        self._own_discard.pop(seat, None)
        self._passed[seat].clear()
        return self._win(seat, zimo=True, manner=manner)

    def _moves_after_drawing(self, hand: Hand, win: Win) -> list[Move]:
        moves = [WIN] if can_win(hand, win, self.rules) else []
        if self.tiles_left:
            moves += kong_moves(hand)
        may_discard = self.tiles_left or self.rules.last_tile_on_discard
        # Passing ends the hand: after the last tile, or when only fei are left to throw.
        return moves + ((may_discard and discard_moves(hand)) or [PASS])

    def _declare_kong(self, seat: Seat, meld: Meld) -> None:
        concealed = not meld.is_claimed
        manner = ["robbing_concealed_kong" if concealed else "robbing_kong"]
        before, self.hands[seat] = self.hands[seat], self.hands[seat].minus(meld.tile)
        self._face_up += ONE[meld.tile]
        self._offer(seat, meld.tile, manner, for_sets=False)
        self._face_up -= ONE[meld.tile]
        self._lay_out_meld(seat, before, meld)
        self._collect("concealed_kong" if concealed else "added_kong", self._win(seat))

    def _discard(self, seat: Seat, tile: Tile) -> tuple[Seat, list[Move] | None]:
        """Throw a tile. Return who plays next, and the `moves` that `_turn` takes."""
        self.hands[seat] = self.hands[seat].minus(tile)
        self.events.append(TableEvent(seat, tile))
        self.turns += 1
        self._face_up += ONE[tile]
        self._own_discard[seat] = tile
        manner = [] if self.tiles_left else ["last_tile"]
        claim = self._offer(seat, tile, manner, for_sets=self.tiles_left > 0)
        self._thrown = {**self._thrown, seat: (*self._thrown[seat], tile)}
        if claim:
            return claim[0], self._claim(*claim, seat, tile)
        self.discards.append(tile)
        if self.turns == len(self.seating.seats) == len(self.discards):
            interrupted = any(hand.melds for hand in self.hands.values())
            if four_winds(self.discards, interrupted, False, self.seating, self.rules).answer:
                self.ending = "redeal"
                raise _HandEnded
        return self.seating.after(seat), None

    def _offer(
        self, giver: Seat, tile: Tile, manner: list[str], *, for_sets: bool
    ) -> tuple[Seat, Move] | None:
        """Offer a tile to the others. End the hand if it wins, or return the claim that gets it."""
        claims: dict[Claim, Move] = {}
        wins = {}
        seat = following = self.seating.after(giver)
        while seat != giver:
            hand, moves = self.hands[seat], []
            if for_sets:
                moves = claim_moves(hand, tile, self.rules, may_chi=seat == following)
            if tile in winning_tiles(hand, self.rules):
                first_turn = self._first_turn_manner(seat) if for_sets else []
                wins[seat] = self._win(seat, shooter=giver, manner=manner + first_turn)
                if can_win(hand.plus(tile), wins[seat], self.rules):
                    moves.insert(0, WIN)
            move = PASS
            if moves := [move for move in moves if not self._is_barred(seat, tile, move)]:
                win = wins.get(seat) or self._win(seat, shooter=giver)
                move = self._ask(seat, win, [*moves, PASS], tile)
            if move == PASS:
                self._passed[seat].add(tile)
            elif move == WIN:
                fits = best_verdict(hand.plus(tile), win, self.rules).tally.fits
                claims[Claim(seat, "wonders" if WONDERS in fits else "win", seat.label)] = move
            # With fei two players can pong one tile, and the nearer one gets it.
            elif move.call == "chi" or all(c.call not in ("pong", "kong") for c in claims):
                claims[Claim(seat, move.call, seat.label)] = move
            seat = self.seating.after(seat)
        takers = self._takers(giver, list(claims))
        if takers and claims[takers[0]] == WIN:
            self._end_in_wins([(self.hands[c.seat].plus(tile), wins[c.seat]) for c in takers])
        return (takers[0].seat, claims[takers[0]]) if takers else None

    def _takers(self, giver: Seat, claims: list[Claim]) -> list[Claim]:
        """Return the claims that succeed. There are several only where several may win."""
        if len(claims) < 2:
            return claims
        details = priority(giver, claims, self.seating, _SEAT_NAMES, self.rules).details
        seats = details.get("winners") or [details["goes_to"]]
        assert isinstance(seats, list)
        return [claim for claim in claims if claim.seat in seats]

    def _first_turn_manner(self, seat: Seat) -> list[str]:
        if seat in self._has_drawn or self.hands[seat].melds:
            return []
        return ["earthly" if self.turns == 1 else "humanly"]

    def _is_barred(self, seat: Seat, tile: Tile, move: Move) -> bool:
        """Return whether the player's own discard, or a tile let pass, forbids this claim."""
        if move.call == "kong":
            return False
        if (
            self._own_discard.get(seat) == tile
            and not reclaim(tile, tile, False, self.rules).answer
        ):
            return True
        has_passed = move.call != "chi" and tile in self._passed[seat]
        return has_passed and not missed(tile, tile, False, self.rules).answer

    def _claim(self, seat: Seat, move: Move, feeder: Seat, tile: Tile) -> list[Move]:
        """Lay out a claimed set. Return the discards that are allowed, or none after a kong."""
        assert move.meld
        hand = self.hands[seat]
        grounds = self._bao_grounds(seat, tile, move.call)
        self._fed[seat].append((feeder, tile, [g for g in grounds if g != "fresh"]))
        self._face_up -= ONE[tile]
        self._lay_out_meld(seat, hand.plus(tile), move.meld)
        if move.call != "kong":
            return discards_after_claim(hand, move, tile, self.rules)[1]
        win = self._win(seat, shooter=feeder)
        self._collect("kong", win._replace(bao=feeder if "fresh" in grounds else None))
        return []

    def _bao_grounds(self, seat: Seat, tile: Tile, call: str) -> list[str]:
        is_fresh = call in ("win", "kong") and tile not in self.discards
        fresh = FreshTile(self.tiles_left, call) if is_fresh else None
        return bao_grounds(self.hands[seat], tile, fresh, self._win(seat), self.rules)

    def _lay_out_meld(self, seat: Seat, hand: Hand, meld: Meld) -> None:
        before = self._showing[seat].packed_with_melds
        self._set_hand(seat, with_meld(hand, meld))
        self._face_up += self._showing[seat].packed_with_melds - before
        self.events.append(
            TableEvent(seat, meld=meld if meld in self._showing[seat].melds else None)
        )

    def _set_hand(self, seat: Seat, hand: Hand) -> None:
        """Store a hand whose sets or bonus tiles have changed, and what the others see of it."""
        face_up = self.rules.concealed_kong_face == "up"
        melds = tuple(meld for meld in hand.melds if meld.is_claimed or face_up)
        shown = Hand(0, melds, None, hand.bonus, hand.fei - hand.loose_fei)
        self.hands[seat], self._showing = hand, {**self._showing, seat: shown}

    def _collect(
        self, what: str, win: Win, *, from_deal: bool = False, of: Seat | None = None
    ) -> None:
        of = None if of == win.seat else of
        bill = instant_bill(what, win, self.rules, from_deal=from_deal, of=of)
        self.instant_payments.append(InstantPayment(what, win, from_deal, of, bill))

    def _end_in_wins(self, wins: Sequence[tuple[Hand, Win]]) -> None:
        for hand, win in wins:
            verdict, liable = best_verdict(hand, win, self.rules), None
            for feeder, tile, grounds in self._feeds(hand, win):
                if any(bao_holds(ground, tile, verdict) for ground in grounds):
                    liable = feeder
            win = win._replace(bao=liable if win.shooter in (None, liable) else None)
            self.wins.append(score_win(hand, win, self.rules))
        self.ending = "win"
        raise _HandEnded

    def _feeds(self, hand: Hand, win: Win) -> Iterator[tuple[Seat, Tile, Sequence[str]]]:
        """Yield each discard that the winner took: its feeder, the tile and its bao grounds."""
        assert win.seat
        yield from self._fed[win.seat]
        if win.shooter and hand.winning and not win.manner & ROBBERIES:
            yield win.shooter, hand.winning, self._bao_grounds(win.seat, hand.winning, "win")

    def _win(
        self,
        seat: Seat,
        shooter: Seat | None = None,
        zimo: bool = False,
        manner: Sequence[str] = (),
    ) -> Win:
        return Win(seat, self.round, shooter, zimo, None, frozenset(manner), self.seating)

    def _ask(self, seat: Seat, win: Win, moves: list[Move], offered: Tile | None = None) -> Move:
        if moves == [PASS]:
            return PASS
        hand = self.hands[seat]
        hidden = hand.packed_with_melds - self._showing[seat].packed_with_melds
        unseen = FULL_SET - self._face_up - hidden
        table = (self._showing, self._thrown, self.tiles_left)
        view = PlayerView(hand, seat, win, self.rules, unseen, *table, offered, self.events)
        move = self.players[seat](view, moves)
        if move not in moves:
            raise ImpossibleError("The rules don't allow that move now.")
        return move
