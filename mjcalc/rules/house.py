"""Every house rule, defined once: its key, type, usual value and meaning.

Validation, the comments in a new rules file, the questionnaire, the lessons and the tables in the
docs are all built from these fields.
"""

from decimal import Decimal
from typing import Annotated, NamedTuple, TypeAlias

from mjcalc.common.errors import call
from mjcalc.common.language import N_
from mjcalc.common.money import POINTS, ZERO, is_in_chips, read_stake
from mjcalc.rules.values import (
    LIMIT,
    MOST_TAI,
    PATTERN_TAI,
    AmountType,
    ChoiceType,
    FlagType,
    PriceListType,
    PricePairType,
    Rule,
    StakeType,
    Tai,
    TextType,
    WholeNumberType,
)
from mjcalc.tiles.tile import ANY_COPIES, MOST_FEI

TaiValues: TypeAlias = tuple[tuple[str, Tai], ...]
PatternPrices: TypeAlias = tuple[tuple[str, tuple[Decimal, ...]], ...]

_SOUTH = {"seat": "S", "round": "E"}
_FOUR_FEI = {"changes": ("fei=4",)}
_UNITS = WholeNumberType(0, 100)
BY_UNITS = "units"  # The value of an instant payment that has no fixed price.


class InstantRules(NamedTuple):
    """The house rules for instant payments, which are made at once and kept whoever wins.

    These are the `[instant]` table of a rules file.
    """

    unit: Annotated[
        Decimal | str,
        Rule(
            AmountType("half", "full"),
            N_("Instant unit"),
            N_(
                "Instant payments are counted in this unit. It is the half or full price at 1 tai, "
                "or an amount."
            ),
            call("payout", "kong"),
            others=("half", "full"),
        ),
    ] = "half"
    kong: Annotated[
        int,
        Rule(
            _UNITS,
            N_("Kong"),
            N_("How many units an exposed kong collects. An added kong usually collects the same."),
            call("payout", "kong"),
            others=(0,),
            chinese="明杠",
        ),
    ] = 1
    concealed_kong: Annotated[
        int,
        Rule(
            _UNITS,
            N_("Concealed kong"),
            N_("How many units a concealed kong collects."),
            call("payout", "concealed-kong"),
            others=(0,),
            chinese="暗杠",
        ),
    ] = 2
    bite: Annotated[
        int,
        Rule(
            _UNITS,
            N_("Bite"),
            N_("How many units you collect for the cat and rat, or the rooster and centipede."),
            call("payout", "bite"),
            others=(0,),
            chinese="咬",
        ),
    ] = 1
    flower_pair: Annotated[
        int,
        Rule(
            _UNITS,
            N_("Flower pair"),
            N_("How many units you collect for the flower and the season of your own seat."),
            call("payout", "flower-pair"),
            others=(0,),
        ),
    ] = 1
    bonus_set: Annotated[
        int,
        Rule(
            _UNITS,
            N_("Bonus set"),
            N_(
                "How many units you collect for all four flowers, seasons or animals. Bites are "
                "extra."
            ),
            call("payout", "bonus-set"),
            others=(0,),
        ),
    ] = 2
    from_deal_doubles: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Double from the deal"),
            N_("A bite, flower pair or bonus set pays double if it came in your starting tiles."),
            call("payout", "bite", from_deal=True),
        ),
    ] = True
    added_kong: Annotated[
        int | str,
        Rule(
            WholeNumberType(0, 100, same_as="kong"),
            N_("Added kong"),
            N_("How many units you collect for adding a fourth tile to your pong. Everyone pays."),
            call("payout", "added-kong"),
            others=(2, 0),
            chinese="加杠",
        ),
    ] = "kong"
    fed_kong: Annotated[
        str,
        Rule(
            ChoiceType(
                N_("by_shooter_pays"),
                N_("all"),
                N_("feeder_for_all"),
                N_("feeder_double"),
                N_("feeder_only"),
            ),
            N_("Who pays a fed kong"),
            N_(
                "Who pays for a kong made on a discard. It can follow Shooter Pays, or everyone "
                "pays. Or the feeder, who discarded the tile, pays for all, pays double, or pays "
                "one share while the others pay nothing."
            ),
            call("payout", "kong", seat="S", shooter="W"),
            others=("feeder_for_all",),
        ),
    ] = "by_shooter_pays"
    other_flower_pair: Annotated[
        int | str,
        Rule(
            WholeNumberType(0, 100, same_as="flower_pair"),
            N_("Another seat's flower pair"),
            N_("How many units you collect for another seat's flower and season. That seat pays."),
            call("payout", "flower-pair", seat="S", of="W"),
            others=(0,),
        ),
    ] = "flower_pair"


# The keys of `[instant]` that count units. `[instant_prices]` has the same keys.
COUNTED_IN_UNITS = tuple(
    key
    for key, hint in InstantRules.__annotations__.items()
    if isinstance(hint.__metadata__[0].type, WholeNumberType)
)


class AccidentRules(NamedTuple):
    """The house rules for accidents, which are the `[accidents]` table of a rules file.

    No written Singapore rule was found for them, so the usual values are mjcalc's own choice.
    """

    dead_hand_collects: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("A long or short hand collects"),
            N_("A player with too many or too few tiles still collects instant payments."),
            call("ruling.dead_hand", "short", claimed_for="collect"),
        ),
    ] = True
    claim_until: Annotated[
        str,
        Rule(
            ChoiceType(N_("tile_racked"), N_("next_draw"), N_("next_discard")),
            N_("Claim a discard until"),
            N_(
                "You may claim a discard until the next player racks the drawn tile, which means "
                "putting it into their hand. Some tables stop at the draw, and some at the "
                "discard."
            ),
            call("ruling.late_claim", next_player="drew"),
            chinese="叫迟",
            also=("late claim", "late call", "late pong"),
        ),
    ] = "tile_racked"
    exposed_tile: Annotated[
        str,
        Rule(
            ChoiceType(N_("no_penalty"), N_("must_discard")),
            N_("A tile shown by accident"),
            N_(
                "If you show one of your own tiles by accident, there is usually no penalty. Some "
                "tables make you discard it."
            ),
            call("ruling.exposed"),
            chinese="露牌",
            also=("exposed tile", "dropped tile"),
        ),
    ] = "no_penalty"
    take_back_discard: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Taking back a discard"),
            N_("You may take back your discard until someone claims it or draws."),
            call("ruling.take_back"),
            chinese="悔牌",
            also=("take back", "落地生根"),
        ),
    ] = False
    late_bonus: Annotated[
        str,
        Rule(
            ChoiceType(N_("replace_on_turn"), N_("dead_hand")),
            N_("A forgotten flower"),
            N_(
                "If you find a flower or animal in your hand later, you usually replace it on your "
                "turn. At some tables your hand is dead, and cannot win."
            ),
            call("ruling.late_bonus"),
            chinese="漏补花",
            also=("forgotten flower", "forgot flower", "forgotten animal"),
        ),
    ] = "replace_on_turn"
    late_payment: Annotated[
        str,
        Rule(
            ChoiceType(N_("until_next_deal"), N_("same_hand"), N_("any_time")),
            N_("A forgotten bite or kong"),
            N_(
                "You can usually collect for a forgotten bite or kong until the next deal. Some "
                "tables allow it only in the same hand, and some at any time."
            ),
            call("ruling.late_payment", when="hand-ended"),
            chinese="漏收",
            also=("forgotten bite", "forgot bite", "forgotten kong", "forgot kong"),
        ),
    ] = "until_next_deal"


class HouseRules(NamedTuple):
    """A table's house rules."""

    name: Annotated[
        str, Rule(TextType(1000), N_("Name"), N_("The table's name, shown in headings."))
    ] = ""
    min_tai: Annotated[
        int,
        Rule(
            WholeNumberType(0, MOST_TAI),
            N_("Minimum"),
            N_("A hand with fewer tai cannot win. Bonus tiles usually count."),
            call("score", "123m 456p 789s 22m 55p +2m", **_SOUTH, shooter="W"),
            others=(0, 2, 3),
            chinese="起胡",
            also=("min", "minimum tai"),
            common=True,
        ),
    ] = 1
    max_tai: Annotated[
        int,
        Rule(
            WholeNumberType(1, MOST_TAI),
            N_("Cap"),
            N_("Prices stop rising at this many tai. A limit hand is usually worth this many."),
            call("payout", 6),
            others=(6, 10),
            chinese="满台",
            also=("max", "maximum", "封顶"),
            common=True,
        ),
    ] = 5
    stake: Annotated[
        str,
        Rule(
            StakeType(),
            N_("Stake"),
            N_("The half and full price at 1 tai. Each further tai doubles them."),
            call("payout", 3),
            common=True,
        ),
    ] = POINTS
    half_prices: Annotated[
        tuple[Decimal, ...],
        Rule(
            PriceListType(or_all_zero=True),
            N_("Half prices"),
            N_(
                "If you use a price chart instead of a stake, the other two pay these on a "
                "discard. If they are all 0, only the shooter pays."
            ),
            call("payout", 3),
        ),
    ] = ()
    full_prices: Annotated[
        tuple[Decimal, ...],
        Rule(
            PriceListType(),
            N_("Full prices"),
            N_("If you use a price chart, the shooter pays these. So does everyone on Zi Mo."),
            call("payout", 3),
        ),
    ] = ()
    currency: Annotated[
        str,
        Rule(
            TextType(8), N_("Currency"), N_("The symbol shown before amounts."), call("payout", 3)
        ),
    ] = ""
    shooter_pays: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Shooter Pays"),
            N_("Whoever discards the winning tile pays for all three losers."),
            call("payout", 3, seat="S", shooter="W"),
            chinese="出铳包",
            also=("shooter pay", "shooter pays all", "包铳"),
            common=True,
        ),
    ] = False
    men_qing: Annotated[
        str,
        Rule(
            ChoiceType(N_("zi_mo"), N_("any_win"), N_("never")),
            N_("When Men Qing counts"),
            N_("Which wins earn tai for a hand with no claimed set."),
            call("score", "123m 456p 789s RR 55p +R", **_SOUTH, shooter="W"),
            common=True,
        ),
    ] = "zi_mo"
    concealed_kong_face: Annotated[
        str,
        Rule(
            ChoiceType(N_("up"), N_("down")),
            N_("Concealed kong's face"),
            N_(
                "A concealed kong that lies face down cannot be robbed, and does not count for bao."
            ),
            call("ruling.rob", "119m 19p 19s ESWNPG +R", kong="concealed"),
            common=True,
        ),
    ] = "up"
    rob_concealed_kong: Annotated[
        str,
        Rule(
            ChoiceType(N_("thirteen_wonders"), N_("any_hand"), N_("nobody")),
            N_("Robbing a concealed kong"),
            N_("Which hands may win on the tile of another player's concealed kong."),
            call("ruling.rob", "234567m 345p 67s 99p +8s", kong="concealed", **_SOUTH),
            chinese="抢暗杠",
            common=True,
        ),
    ] = "thirteen_wonders"
    concealed_kong_opens_hand: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Concealed kong opens the hand"),
            N_("Declaring a concealed kong loses Men Qing and Kam Kam Hu."),
            call("score", "ckong:2m 444p 777s 88s 33m +8s", **_SOUTH, zimo=True),
            common=True,
        ),
    ] = False
    allow_swap_call: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Swap call"),
            N_("After a chi or pong, you may discard a tile that would have made the same set."),
            call("ruling.swap", hold="67m", claim="5m", discard="8m"),
            chinese="食换",
            also=("食替", "kuikae"),
            common=True,
        ),
    ] = False
    allow_reclaim_discard: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Reclaiming a discard"),
            N_("You may claim the same tile that you just discarded, before you draw again."),
            call("ruling.reclaim", discarded="5m", claim="5m"),
            also=("回头牌", "sacred discard"),
            common=True,
        ),
    ] = False
    four_winds_redeal: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Four-winds redeal"),
            N_("If all four players discard the same wind first, the hand is dealt again."),
            call("ruling.four_winds", "E E E E"),
            chinese="四风连打",
            also=("四风", "redeal"),
            common=True,
        ),
    ] = True
    allow_missed_claim: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Missed claim"),
            N_("You may win or pong on the same tile that you just let pass."),
            call("ruling.missed", passed="5m", claim="5m"),
            chinese="过水",
            also=("漏胡", "漏碰", "missed win", "missed discard"),
        ),
    ] = False
    ping_hu_wait: Annotated[
        str,
        Rule(
            ChoiceType(N_("two_ping_hu_tiles"), N_("any_two_tiles"), N_("open_ended")),
            N_("Ping Hu's wait"),
            N_(
                "To win Ping Hu on a discard, you must be waiting on two different tiles. Some "
                "tables need both to make all chi, and some accept any two. Others accept any two "
                "if the winning tile is in the pair or at an open end."
            ),
            call("score", "1112m 345678p 234s +3m", **_SOUTH, shooter="W"),
        ),
    ] = "two_ping_hu_tiles"
    ping_hu_four_exposed: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Ping Hu with four exposed"),
            N_("Ping Hu counts on Zi Mo even with all four chi exposed."),
            call("score", "chi:123m chi:456m chi:234p chi:567s 9p +9p", **_SOUTH, zimo=True),
        ),
    ] = False
    chou_ping_hu_any_wait: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Chou Ping Hu on any wait"),
            N_("Chou Ping Hu counts on a discard even if you were waiting on only one tile."),
            call("score", "123456m 345p 68s 99p +7s 4j", **_SOUTH, shooter="W"),
        ),
    ] = False
    kam_kam_hu_pair_from_discard: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Kam Kam Hu's pair from a discard"),
            N_("A discard may complete the pair of Kam Kam Hu."),
            call("score", "222m 444p 777888s 3m +3m", **_SOUTH, shooter="W"),
        ),
    ] = False
    nine_gates_any_wait: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Nine Gates on any wait"),
            N_("Nine Gates counts even if you were not waiting on all nine tiles."),
            call("score", "1112234567899p +9p", **_SOUTH, shooter="W"),
        ),
    ] = False
    last_tile_on_discard: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Last tile on a discard"),
            N_(
                "Whoever draws the last tile discards, and a win on that discard earns Last tile "
                "too."
            ),
            call("score", "123m 456p 789s RR 55p +R", **_SOUTH, shooter="W", last_tile=True),
        ),
    ] = False
    incomplete_limit_wins: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Incomplete limit wins"),
            N_(
                "Three dragon pongs or four wind pongs win, even if the other tiles are incomplete."
            ),
            call("score", "pong:R pong:G PP 19m 19p 1s +P", **_SOUTH, shooter="W"),
        ),
    ] = True
    thirteen_wonders_pays_as_zi_mo: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Thirteen Wonders pays as Zi Mo"),
            N_("All three pay the full price for Thirteen Wonders, even on a discard."),
            call("payout", "thirteen-wonders", seat="S", shooter="W"),
        ),
    ] = True
    zi_mo_bonus: Annotated[
        Decimal,
        Rule(
            AmountType(),
            N_("Zi Mo bonus"),
            N_("On Zi Mo, each player pays this amount extra."),
            call("payout", 3, zimo=True),
            others=(Decimal(2),),
            common=True,
        ),
    ] = ZERO
    false_win_tai: Annotated[
        Tai,
        Rule(
            WholeNumberType(0, MOST_TAI, or_limit=True),
            N_("False win"),
            N_("Whoever calls a win by mistake pays each player the full price at this many tai."),
            call("payout", "false-win"),
            others=(3,),
            chinese="诈胡",
        ),
    ] = LIMIT
    dealer_after_draw: Annotated[
        str,
        Rule(
            ChoiceType(N_("stays_unless_kong"), N_("stays"), N_("passes")),
            N_("Dealer after a draw"),
            N_("Whether the dealer deals again when nobody wins the hand."),
        ),
    ] = "stays_unless_kong"
    fei: Annotated[
        int,
        Rule(
            WholeNumberType(0, MOST_FEI),
            N_("Fei"),
            N_("How many fei (jokers) are in the set. Each stands for any playing tile."),
            call("score", "123m 456p 789s RX 55p +R", **_SOUTH, shooter="W"),
            others=(4,),
            chinese="飞",
            common=True,
        ),
    ] = 0
    min_tai_on_discard: Annotated[
        int | str,
        Rule(
            WholeNumberType(0, MOST_TAI, same_as="min_tai"),
            N_("Minimum on a discard"),
            N_(
                "A win on a discard or a robbed kong needs this many tai. If it is 2, a hand of 1 "
                "tai can win only by Zi Mo."
            ),
            call("payout", 1, seat="S", shooter="W"),
            others=(2,),
            chinese="一台自摸",
        ),
    ] = "min_tai"
    bonus_counts_toward_minimum: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Bonus tiles toward the minimum"),
            N_("Flowers and animals help to reach the minimum. They are paid for either way."),
            call("score", "123m 456p 789s 22m 55p +2m cat", **_SOUTH, shooter="W"),
        ),
    ] = True
    limit_tai: Annotated[
        int | str,
        Rule(
            WholeNumberType(1, MOST_TAI, same_as="max_tai"),
            N_("A limit hand's tai"),
            N_(
                "A limit hand is worth this many tai, never below the cap. One above it pays "
                "double."
            ),
            call("payout", "limit"),
            others=(6,),
        ),
    ] = "max_tai"
    last_tile_with_replacement: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Last tile with a replacement"),
            N_("The last tile earns its tai even when it came as a replacement tile."),
            call(
                "score",
                "kong:9m 234m 567p 78s 33p +6s",
                **_SOUTH,
                kong_replacement=True,
                last_tile=True,
            ),
        ),
    ] = False
    bao_on_zi_mo: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Bao on Zi Mo"),
            N_("The liable player pays for all on Zi Mo, as well as on their own discard."),
            call("payout", 5, seat="S", zimo=True, bao="W"),
        ),
    ] = True
    bao_at_cap: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Bao at the cap"),
            N_(
                "Feeding a pong that earns tai brings bao, even if the player already shows enough "
                "tai for the cap."
            ),
            call("ruling.bao", "pong:G cat rat rooster 2f", discard="R", **_SOUTH),
        ),
    ] = False
    fei_in_claimed_sets: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Fei in claimed sets"),
            N_("A claimed chi may have one fei, and a claimed pong two. A kong never has any."),
            call("score", "pong:RRX 123m 456p 78s 55p +9s", **_SOUTH, shooter="W", **_FOUR_FEI),
        ),
    ] = True
    fei_any_wait_on_discard: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("A spare fei on a discard"),
            N_(
                "With four sets and a spare fei, any tile completes your hand. It may be a discard."
            ),
            call("score", "123m 456p 789s RRR X +5m", **_SOUTH, shooter="W", **_FOUR_FEI),
        ),
    ] = True
    rounds: Annotated[
        int,
        Rule(
            WholeNumberType(1, 4),
            N_("Rounds"),
            N_("How many rounds make a full match."),
            others=(1, 2),
        ),
    ] = 4
    chips: Annotated[
        Decimal,
        Rule(
            AmountType(),
            N_("Chips"),
            N_(
                "Each player starts with this many chips. If it is above 0, a match shows each "
                "player's stack, and says when one runs out."
            ),
            others=(Decimal(300),),
            chinese="筹码",
            also=("stack",),
        ),
    ] = ZERO
    shooter_prices: Annotated[
        tuple[Decimal, ...],
        Rule(
            PriceListType(),
            N_("Shooter's prices"),
            N_(
                "If your Shooter Pays chart gives totals, the shooter pays these on a discard. Zi "
                "Mo still goes by the stake or the chart."
            ),
            call("payout", 3, seat="S", shooter="W", changes=("shooter_pays=true",)),
        ),
    ] = ()
    multiple_winners: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("Several winners on one tile"),
            N_(
                "Everyone who can win on a discard or a robbed kong does. Each win is paid as if "
                "it were the only one."
            ),
            call("ruling.priority", "S:win W:win", shooter="E"),
            chinese="一炮多响",
            also=("一炮双响", "一炮三响", "double win", "two winners"),
        ),
    ] = False
    fei_as_fifth_copy: Annotated[
        bool,
        Rule(
            FlagType(),
            N_("A fei as a fifth copy"),
            N_("A fei may stand for a tile even when all four copies of it are already used."),
            call("score", "5555m X chi:123p chi:456p pong:R", **_SOUTH, zimo=True, **_FOUR_FEI),
        ),
    ] = False

    instant: InstantRules = InstantRules()
    # Only the patterns whose tai this table has changed. Each pattern defines its own usual tai.
    tai: TaiValues = ()

    # These sections hold only the names that the table gives. Each has sorted (name, value) pairs.
    prices: Annotated[
        PatternPrices,
        Rule(
            PricePairType(),
            N_("Pattern prices"),
            N_("A hand with this pattern costs at least this half and full price."),
            call("score", "123456m 678p 34s 88p +5s", **_SOUTH, shooter="W"),
        ),
    ] = ()
    extra_tai: Annotated[
        TaiValues,
        Rule(
            PATTERN_TAI,
            N_("The table's own patterns"),
            N_(
                "A winner claims one of these by name, and its tai are added like any other "
                "pattern's."
            ),
            call("score", "123m 456p 79s RRR 55p +8s", **_SOUTH, extra=("middle_wait",)),
        ),
    ] = ()
    extra_pay: Annotated[
        tuple[tuple[str, Decimal], ...],
        Rule(
            AmountType(),
            N_("Side payments"),
            N_(
                "A winner claims one of these by name. It is added to each other player's share, "
                "and then Shooter Pays or bao decides who pays that share."
            ),
            call("payout", 3, seat="S", shooter="W", extra=("side_bet",)),
        ),
    ] = ()
    instant_prices: Annotated[
        tuple[tuple[str, Decimal], ...],
        Rule(
            AmountType(BY_UNITS),
            N_("Fixed prices for bites and kongs"),
            N_("Each player pays this amount for that instant payment, in place of its units."),
            call("payout", "bite"),
        ),
    ] = ()

    accidents: AccidentRules = AccidentRules()

    @property
    def most_copies(self) -> int:
        """How many copies of one tile a hand may use, counting those that fei stand for."""
        return ANY_COPIES if self.fei_as_fifth_copy else 4

    @property
    def limit(self) -> int:
        """The tai of a limit hand."""
        return self.limit_tai if isinstance(self.limit_tai, int) else self.max_tai

    def minimum_key(self, *, zimo: bool) -> str:
        """Return the key of the rule that sets the minimum for a Zi Mo or for a win on a
        discard."""
        return "min_tai" if self.minimum(zimo=zimo) == self.min_tai else "min_tai_on_discard"

    def minimum(self, *, zimo: bool) -> int:
        """Return the fewest tai that can win by Zi Mo, or on a discard."""
        on_discard = self.min_tai_on_discard
        return self.min_tai if zimo or isinstance(on_discard, str) else on_discard

    @property
    def symbol(self) -> str:
        """The currency symbol to show before an amount. It is empty for points."""
        return self.currency or read_stake(self.stake).currency

    @property
    def unit(self) -> str:
        """What the table counts in: "points", a currency symbol, or "" for money with no symbol."""
        return self.symbol or (POINTS if is_in_chips(self.stake) and not self.half_prices else "")


USUAL = HouseRules()
