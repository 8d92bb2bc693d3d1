"""What a player may mean, or may want to do next, for a front end to offer as choices."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from mjcalc.api.match import Match
from mjcalc.api.sync import ending_entry
from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.match.requests import CollectRequest, FixRequest, WinRequest
from mjcalc.referee.hand_builder import holds_for
from mjcalc.results.match import MatchEntry, Status
from mjcalc.rules.house import HouseRules
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import FEI, Tile


def is_between_hands(status: Status) -> bool:
    """Return whether nothing has been collected yet in the hand that is being played."""
    return not status.state.position.in_play


def same_win_in(status: Status, hand: int, winner: str, shooter: str | None) -> MatchEntry | None:
    """Return the entry that ended a hand, if it is a win with this winner and shooter."""
    ending = ending_entry(status, hand)
    win = ending and ending.request
    is_same = isinstance(win, WinRequest) and (win.player, win.shooter) == (winner, shooter)
    return ending if is_same else None


def can_move_back(record: MatchEntry) -> bool:
    """Return whether an entry is a bite or kong that could belong to the hand before its own."""
    return isinstance(record.request, CollectRequest) and not record.corrects and record.hand > 1


def requests_to_move_back(record: MatchEntry) -> tuple[FixRequest, CollectRequest]:
    """Return the requests that take out a bite or kong, and put it in the hand before."""
    if not (can_move_back(record) and isinstance(record.request, CollectRequest)):
        raise UsageError(tr("Only a bite or a kong can be moved, and only to an earlier hand."))
    take_out = FixRequest(number=record.number, remove=True, yes=True)
    return take_out, replace(record.request, for_hand=record.hand - 1, yes=True)


def possible_discards(hand: Hand) -> list[Tile]:
    """Return the concealed tiles that another player could have thrown. A fei is not one."""
    return [tile for tile in dict.fromkeys(hand.concealed) if tile != FEI]


def possible_holds(claim: Tile, rules: HouseRules) -> list[list[Tile]]:
    """Return each two tiles that could make a set with a claimed tile."""
    holds = holds_for(claim)
    partners = sorted({tile for hold in holds for tile in hold})
    return [*holds, *([tile, FEI] for tile in (*partners, FEI) if rules.fei)]


def last_match_of(players: Iterable[str], folder: Path) -> Path | None:
    """Return the file of the last match in which any of these players sat."""
    names = {name.casefold() for name in players}
    for table in Match.last_matches(folder):
        if names & {name.casefold() for name in (*table.players, *table.balances)}:
            return table.file
    return None
