"""The public functions `score`, `payout` and `winning_tiles`."""

from collections.abc import Sequence
from types import EllipsisType
from typing import TYPE_CHECKING, overload

from mjcalc.api.context import USUAL_TABLE, QuestionContext
from mjcalc.api.public import checked, public
from mjcalc.api.rules import RulesSource, rules_from
from mjcalc.common.errors import OmitParameter, UsageError
from mjcalc.common.language import tr
from mjcalc.payments.payout import price_of
from mjcalc.payments.scored import score_hand
from mjcalc.results.score import Payout, PriceChart, Score
from mjcalc.results.table import Table
from mjcalc.rules.values import read_flag
from mjcalc.scoring.scorer import tiles_that_win
from mjcalc.scoring.win import MANNERS, NO_MANNER, manner_of, read_win
from mjcalc.tiles.notation import check_size, read_hand
from mjcalc.tiles.tile import Tile

if TYPE_CHECKING:
    from mjcalc.api.match import Match
    from mjcalc.match.requests import HandNumber


@checked
def score(
    hand: str,
    *,
    seat: str | None = None,
    round: str | None = None,
    shooter: str | None = None,
    zimo: bool = False,
    bao: str | None = None,
    kong_replacement: bool = False,
    flower_replacement: bool = False,
    kong_on_kong: bool = False,
    robbing_kong: bool = False,
    robbing_concealed_kong: bool = False,
    last_tile: bool = False,
    heavenly: bool = False,
    earthly: bool = False,
    humanly: bool = False,
    extra: str | Sequence[str] = (),
    explain: bool = False,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Score:
    """Score a hand, and return its tai and who pays. A hand that doesn't win is not an error.

    `extra` claims the table's own patterns and side payments by name.

    Raises `NotationError` for tiles that cannot be read, `ImpossibleError` for a win that cannot
    have happened, and `AmbiguousError` if the tai depends on something that was left out.
    """
    flags = (  # In the order of MANNERS.
        kong_replacement,
        flower_replacement,
        kong_on_kong,
        robbing_kong,
        robbing_concealed_kong,
        last_tile,
        heavenly,
        earthly,
        humanly,
    )
    manner = manner_of(**dict(zip(MANNERS, flags, strict=True))) if any(flags) else NO_MANNER
    if match is None and players is None and for_hand is None and not extra:
        table = USUAL_TABLE if rules is None else Table(rules_from(rules))
        win = read_win(seat, round, shooter, zimo, bao, manner)
    else:
        context = QuestionContext(rules, match, players, for_hand)
        win = context.win(seat, round, shooter, zimo, bao, manner, extra, beside=hand)
        table = context.table
    scored = score_hand(read_hand(hand), win, table.rules, hand)
    return Score(scored, table, win if explain and read_flag(explain, "explain") else None)


@overload
def payout(
    *,
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> PriceChart: ...
@overload
def payout(
    what: int | str = ...,
    *,
    patterns: str | Sequence[str] = (),
    seat: str | None = None,
    shooter: str | None = None,
    zimo: bool = False,
    bao: str | None = None,
    from_deal: bool = False,
    of: str | None = None,
    extra: str | Sequence[str] = (),
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Payout: ...
@public
def payout(
    what: int | str | EllipsisType = ...,
    *,
    patterns: str | Sequence[str] = (),
    seat: str | None = None,
    shooter: str | None = None,
    zimo: bool = False,
    bao: str | None = None,
    from_deal: bool = False,
    of: str | None = None,
    extra: str | Sequence[str] = (),
    rules: RulesSource | None = None,
    players: int | None = None,
    match: "Match | None" = None,
    for_hand: "HandNumber | None" = None,
) -> Payout | PriceChart:
    """Return the price of a number of tai, or of a word such as `"limit"`, `"kong"` or
    `"false-win"`. With nothing to price, return the table's whole chart. A flower pair is `of`
    another seat, or else the collector's own.

    `patterns` gives a win by their names, like `"ban se, pong pong, 2 animals"`. A number given
    with them is the hand's whole tai.

    Raises `UsageError` for any other word, and `ImpossibleError` if the winner is also a payer or
    the patterns cannot go together.
    """
    context = QuestionContext(rules, match, players, for_hand)
    if patterns not in ((), [], None):
        # A price without patterns starts faster without this module.
        from mjcalc.payments.pattern_payout import price_of_patterns

        if from_deal or of:
            parameter = "of" if of else "from_deal"
            fix = OmitParameter(tr("Price the win"), parameter)
            message = tr("Patterns are for a win, and that is for an instant payment.")
            raise UsageError(message, parameter=parameter, fixes=[fix])
        win = context.win(seat, None, shooter, zimo, bao, extra=extra)
        priced = price_of_patterns(patterns, None if what is ... else what, win, context.rules)
        return Payout(priced, win, context.table)
    if what is not ...:
        win = context.win(seat, None, shooter, zimo, bao, extra=extra)
        owner = None if of is None else context.seat(of, "of")
        dealt = read_flag(from_deal, "from_deal")
        priced = price_of(what, win, context.rules, from_deal=dealt, of=owner)
        return Payout(priced, win, context.table)
    if seat or shooter or zimo or bao or from_deal or of or extra:
        raise UsageError(
            tr(
                "Say what to price, such as 3 tai. The whole price chart does not depend on who "
                "won."
            ),
            parameter="what",
        )
    return PriceChart(context.table)


@checked
def winning_tiles(hand: str, *, rules: RulesSource | None = None) -> list[Tile]:
    """Return the tiles that complete these thirteen or win outright, whatever they would earn.

    Raises `NotationError` unless the text is thirteen tiles.
    """
    held = read_hand(hand)
    check_size(held, 13, hand)
    return tiles_that_win(held, rules_from(rules))
