"""Every house rule, defined once: its key, kind, usual value and meaning.

Validation, changes, a new file's comments, the board's questions, lessons, explanations
and the docs' tables all read these fields.
"""

from decimal import Decimal
from typing import Annotated, NamedTuple, TypeAlias

from mjcalc.common.fixes import Call, call
from mjcalc.common.money import POINTS, ZERO, read_stake
from mjcalc.rules.values import (
    LIMIT,
    MOST_TAI,
    Amount,
    Choice,
    Flag,
    FreeText,
    Prices,
    StakeText,
    Tai,
    Value,
    ValueType,
    Whole,
)

TaiValues: TypeAlias = tuple[tuple[str, Tai], ...]


class Rule(NamedTuple):
    type: ValueType
    title: str
    meaning: str  # What it does to play or money, in a sentence.
    example: Call | None = None  # A question whose answer it decides.
    others: tuple[Value, ...] = ()  # What other tables choose, where the kind has many values.
    chinese: str = ""
    common: bool = False  # Tables often differ on it, so the board always asks.


_UNITS = Whole(0, 100)
_SOUTH = {"seat": "S", "round": "E"}


class Instant(NamedTuple):
    """Payments made on the spot by each other player, and kept whoever wins."""

    unit: Annotated[
        Decimal | str,
        Rule(
            Amount("half", "full"),
            "Instant unit",
            "What instant payments count in: the half or full price at 1 tai, or an amount.",
            call("payout", "kong"),
            others=("half", "full"),
        ),
    ] = "half"
    kong: Annotated[
        int,
        Rule(
            _UNITS,
            "Kong",
            "Units for an exposed or added kong.",
            call("payout", "kong"),
            (0,),
            "明杠",
        ),
    ] = 1
    concealed_kong: Annotated[
        int,
        Rule(
            _UNITS,
            "Concealed kong",
            "Units for a concealed kong.",
            call("payout", "concealed-kong"),
            (0,),
            "暗杠",
        ),
    ] = 2
    bite: Annotated[
        int,
        Rule(
            _UNITS,
            "Bite",
            "Units for the cat with the rat, or the rooster with the centipede.",
            call("payout", "bite"),
            (0,),
            "咬",
        ),
    ] = 1
    flower_pair: Annotated[
        int,
        Rule(
            _UNITS,
            "Flower pair",
            "Units for the flower and the season of your own seat.",
            call("payout", "flower-pair"),
            (0,),
        ),
    ] = 1
    bonus_set: Annotated[
        int,
        Rule(
            _UNITS,
            "Bonus set",
            "Units for all four flowers, seasons or animals, besides any bites.",
            call("payout", "bonus-set"),
            (0,),
        ),
    ] = 2
    from_deal_doubles: Annotated[
        bool,
        Rule(
            Flag(),
            "Double from the deal",
            "A bite, flower pair or bonus set pays double if it was dealt.",
            call("payout", "bite", from_deal=True),
        ),
    ] = True


class HouseRules(NamedTuple):
    """A table's house rules."""

    name: Annotated[str, Rule(FreeText(1000), "Name", "The table's name, shown in headings.")] = ""
    min_tai: Annotated[
        int,
        Rule(
            Whole(0, MOST_TAI),
            "Minimum",
            "A hand with fewer tai cannot win. Bonus tiles count.",
            call("score", "123m 456p 789s 22m 55p +2m", **_SOUTH, shooter="W"),
            others=(0, 2, 3),
            chinese="起胡",
            common=True,
        ),
    ] = 1
    max_tai: Annotated[
        int,
        Rule(
            Whole(1, MOST_TAI),
            "Cap",
            "Prices stop rising at this many tai. It is what a limit hand gets.",
            call("payout", 6),
            others=(6, 10),
            chinese="满台",
            common=True,
        ),
    ] = 5
    stake: Annotated[
        str,
        Rule(
            StakeText(),
            "Stake",
            "The half and full price at 1 tai. Each further tai doubles them.",
            call("payout", 3),
            common=True,
        ),
    ] = POINTS
    half_prices: Annotated[
        tuple[Decimal, ...],
        Rule(
            Prices(),
            "Half prices",
            "A chart in place of a stake: what the other two pay on a discard.",
            call("payout", 3),
        ),
    ] = ()
    full_prices: Annotated[
        tuple[Decimal, ...],
        Rule(
            Prices(),
            "Full prices",
            "The chart's price for the shooter, and for everyone on Zi Mo.",
            call("payout", 3),
        ),
    ] = ()
    currency: Annotated[
        str, Rule(FreeText(8), "Currency", "The symbol shown before amounts.", call("payout", 3))
    ] = ""
    shooter_pays: Annotated[
        bool,
        Rule(
            Flag(),
            "Shooter Pays",
            "Whoever discards the winning tile pays for all three losers.",
            call("payout", 3, seat="S", shooter="W"),
            chinese="出铳包",
            common=True,
        ),
    ] = False
    men_qing: Annotated[
        str,
        Rule(
            Choice("zi_mo", "any_win", "never"),
            "When Men Qing counts",
            "Which wins earn tai for a hand with no claimed set.",
            call("score", "123m 456p 789s RR 55p +R", **_SOUTH, shooter="W"),
            common=True,
        ),
    ] = "zi_mo"
    concealed_kong_face: Annotated[
        str,
        Rule(
            Choice("up", "down"),
            "Concealed kong's face",
            "Face down, it cannot be robbed and is not showing for bao.",
            call("ruling.rob", "119m 19p 19s ESWNPG +R", kong="concealed"),
            common=True,
        ),
    ] = "up"
    rob_concealed_kong: Annotated[
        str,
        Rule(
            Choice("thirteen_wonders", "any_hand", "nobody"),
            "Robbing a concealed kong",
            "Which hands may win on the tile of another's concealed kong.",
            call("ruling.rob", "234567m 345p 67s 99p +8s", kong="concealed", **_SOUTH),
            chinese="抢暗杠",
            common=True,
        ),
    ] = "thirteen_wonders"
    concealed_kong_opens_hand: Annotated[
        bool,
        Rule(
            Flag(),
            "Concealed kong opens the hand",
            "Declaring a concealed kong loses Men Qing and Kam Kam Hu.",
            call("score", "ckong:2m 444p 777s 88s 33m +8s", **_SOUTH, zimo=True),
            common=True,
        ),
    ] = False
    allow_swap_call: Annotated[
        bool,
        Rule(
            Flag(),
            "Swap call",
            "After a chi or pong, you may throw a tile that makes the same set.",
            call("ruling.swap", hold="67m", claim="5m", discard="8m"),
            chinese="食换",
            common=True,
        ),
    ] = False
    allow_reclaim_discard: Annotated[
        bool,
        Rule(
            Flag(),
            "Reclaiming a discard",
            "You may claim a copy of your last discard before you draw again.",
            call("ruling.reclaim", discarded="5m", claim="5m"),
            common=True,
        ),
    ] = False
    four_winds_redeal: Annotated[
        bool,
        Rule(
            Flag(),
            "Four-winds redeal",
            "If all four open by discarding the same wind, the hand is redealt.",
            call("ruling.four_winds", "E E E E"),
            chinese="四风连打",
            common=True,
        ),
    ] = True
    allow_missed_claim: Annotated[
        bool,
        Rule(
            Flag(),
            "Missed claim",
            "You may win or pong on a copy of a tile that you just let pass.",
            call("ruling.missed", passed="5m", claim="5m"),
            chinese="过水",
        ),
    ] = False
    ping_hu_wait: Annotated[
        str,
        Rule(
            Choice("two_ping_hu_tiles", "any_two_tiles"),
            "Ping Hu's wait",
            "On a discard, whether both of Ping Hu's two waits must make all chi.",
            call("score", "1112m 345678p 234s +3m", **_SOUTH, shooter="W"),
        ),
    ] = "two_ping_hu_tiles"
    ping_hu_four_exposed: Annotated[
        bool,
        Rule(
            Flag(),
            "Ping Hu with four exposed",
            "Ping Hu counts on Zi Mo even with all four chi exposed.",
            call("score", "chi:123m chi:456m chi:234p chi:567s 9p +9p", **_SOUTH, zimo=True),
        ),
    ] = False
    chou_ping_hu_any_wait: Annotated[
        bool,
        Rule(
            Flag(),
            "Chou Ping Hu on any wait",
            "Chou Ping Hu counts on a discard even with a single wait.",
            call("score", "123456m 345p 68s 99p +7s 4j", **_SOUTH, shooter="W"),
        ),
    ] = False
    kam_kam_hu_pair_from_discard: Annotated[
        bool,
        Rule(
            Flag(),
            "Kam Kam Hu's pair from a discard",
            "A discard may complete the pair of Kam Kam Hu.",
            call("score", "222m 444p 777888s 3m +3m", **_SOUTH, shooter="W"),
        ),
    ] = False
    nine_gates_any_wait: Annotated[
        bool,
        Rule(
            Flag(),
            "Nine Gates on any wait",
            "Nine Gates needs only its shape, not the nine-way wait.",
            call("score", "1112234567899p +9p", **_SOUTH, shooter="W"),
        ),
    ] = False
    last_tile_on_discard: Annotated[
        bool,
        Rule(
            Flag(),
            "Last tile on a discard",
            "The last tile is followed by a discard, which earns its tai too.",
            call("score", "123m 456p 789s RR 55p +R", **_SOUTH, shooter="W", last_tile=True),
        ),
    ] = False
    incomplete_limit_wins: Annotated[
        bool,
        Rule(
            Flag(),
            "Incomplete limit wins",
            "Three dragon pongs or four wind pongs win with no other tiles.",
            call("score", "pong:R pong:G PP 19m 19p 1s +P", **_SOUTH, shooter="W"),
        ),
    ] = True
    thirteen_wonders_pays_as_zi_mo: Annotated[
        bool,
        Rule(
            Flag(),
            "Thirteen Wonders pays as Zi Mo",
            "All three pay the full price for it, even on a discard.",
            call("payout", "thirteen-wonders", seat="S", shooter="W"),
        ),
    ] = True
    zi_mo_bonus: Annotated[
        Decimal,
        Rule(
            Amount(),
            "Zi Mo bonus",
            "An amount added to what each player pays on Zi Mo.",
            call("payout", 3, zimo=True),
            others=(Decimal(2),),
        ),
    ] = ZERO
    false_win_tai: Annotated[
        Tai,
        Rule(
            Whole(0, MOST_TAI, or_limit=True),
            "False win",
            "A false win pays each player the full price at this many tai.",
            call("payout", "false-win"),
            others=(3,),
            chinese="诈胡",
        ),
    ] = LIMIT
    dealer_after_draw: Annotated[
        str,
        Rule(
            Choice("stays_unless_kong", "stays", "passes"),
            "Dealer after a draw",
            "Whether the dealer deals again when nobody wins the hand.",
        ),
    ] = "stays_unless_kong"

    instant: Instant = Instant()
    # Only the patterns whose tai this table has changed. The patterns hold their usual values.
    tai: TaiValues = ()

    @property
    def symbol(self) -> str:
        """What stands before an amount: nothing for points."""
        return self.currency or read_stake(self.stake).currency

    @property
    def unit(self) -> str:
        """`points`, a currency's symbol, or nothing for money with no symbol."""
        return self.symbol or ("" if self.half_prices or self.stake != POINTS else POINTS)


USUAL = HouseRules()
