"""The Python functions. Each raises `MjcalcError` for bad input."""

import os

from mjcalc.payments.payout import Priced, price_of
from mjcalc.payments.scored import Scored, score_hand
from mjcalc.rules.house import USUAL, HouseRules
from mjcalc.scoring.waits import tiles_that_win
from mjcalc.scoring.win import read_win
from mjcalc.storage.rules_source import load
from mjcalc.tiles.notation import check_size, read_hand
from mjcalc.tiles.tile import Tile


def load_rules(source: str | os.PathLike[str] = "usual") -> HouseRules:
    """The rules of a preset or a file, to pass as `rules=`."""
    return load(source).rules


def score(
    hand: str,
    *,
    seat: str | None = None,
    round: str | None = None,
    shooter: str | None = None,
    zimo: bool = False,
    bao: str | None = None,
    rules: HouseRules | None = None,
    **manner: bool,
) -> Scored:
    """Score a hand. `manner` takes the command's other flags, such as `last_tile=True`."""
    win = read_win(seat, round, shooter, zimo, bao, **manner)
    return score_hand(read_hand(hand), win, rules or USUAL, hand)


def payout(
    what: int | str,
    *,
    seat: str | None = None,
    shooter: str | None = None,
    zimo: bool = False,
    bao: str | None = None,
    from_deal: bool = False,
    rules: HouseRules | None = None,
) -> Priced:
    """Price a number of tai, or one of the command's words, such as `"limit"` or `"kong"`."""
    win = read_win(seat, None, shooter, zimo, bao)
    return price_of(what, win, rules or USUAL, from_deal=from_deal)


def winning_tiles(hand: str, *, rules: HouseRules | None = None) -> list[Tile]:
    """The tiles that complete these thirteen or win outright, whatever tai they would earn."""
    held = read_hand(hand)
    check_size(held, 13, hand)
    return tiles_that_win(held, rules or USUAL)
