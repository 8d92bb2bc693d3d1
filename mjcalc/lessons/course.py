"""A short course in the usual rules, for someone who has never played."""

from itertools import pairwise
from typing import NamedTuple

from mjcalc.common.errors import Call, call
from mjcalc.common.language import N_


class ExampleMatch(NamedTuple):
    """An example that needs a match: the call that starts it, and then the entries."""

    calls: tuple[Call, ...]


class Topic(NamedTuple):
    """A page of `learn` as it is written, before its examples are run."""

    id: str
    title: str
    paragraphs: tuple[str, ...]
    examples: tuple[Call | ExampleMatch, ...]  # The page shows what these really answer.
    keys: tuple[str, ...] = ()  # The house rules that bear on it. `tai.` is all of that section.
    chinese: str = ""
    kind: str = "lesson"
    also: tuple[str, ...] = ()  # Its other names.
    typing: tuple[str, ...] = ()  # Last paragraphs on what to type, which a phone leaves out.
    english: str = ""  # Its English title, if `title` has been translated.


SOUTH = {"seat": "S", "round": "E"}

COURSE = (
    Topic(
        "tiles",
        N_("Tiles and notation"),
        (
            N_("There are three suits, each numbered 1 to 9: characters, dots and bamboo."),
            N_(
                "The honours have no numbers. They are the four winds, and the white, green and "
                "red dragons. There are four of every suit tile and honour."
            ),
            N_(
                "Twelve bonus tiles come one of each: four flowers, four seasons, and the cat, "
                "rat, rooster and centipede. When you draw one, lay it aside and draw again."
            ),
        ),
        (call("score", "123m 456p 78s 55p pong:R +9s 2f", **SOUTH, shooter="W"),),
        also=("notation", "tile", "suits", "牌"),
        typing=(
            N_(
                "Write the numbers and then the suit: m for characters, p for dots and s for "
                "bamboo. So 123m is the 1, 2 and 3 of characters. The winds are E, S, W and N, "
                "and the dragons are P (white), G (green) and R (red). Flowers are 1f to 4f, and "
                "seasons 1j to 4j."
            ),
            N_(
                "Put + before the tile that you won on. A set that you claimed from a discard "
                "lies face up, and is written chi:123m or pong:R."
            ),
        ),
    ),
    Topic(
        "winning",
        N_("A winning hand"),
        (
            N_(
                "The four seats are East, South, West and North, and play goes in that order. "
                "East deals. You hold 13 tiles. On your turn you draw one and discard one."
            ),
            N_(
                "You win with 14 tiles that make four sets and a pair. A chi is three in a row of "
                "one suit, like 456p. A pong is three alike."
            ),
            N_(
                "You may claim anyone's discard to make a pong or to win, but to make a chi only "
                "that of the player before you. Drawing the winning tile yourself is Zi Mo."
            ),
            N_(
                "Thirteen tiles that need just one more are ready, and the tiles that would "
                "complete them are their waits."
            ),
        ),
        (call("waits", "123m 456p 78s 55p pong:R", **SOUTH),),
        ("tai.thirteen_wonders", "tai.seven_pairs", "incomplete_limit_wins"),
        also=("hand", "winning hand"),
    ),
    Topic(
        "tai",
        N_("Tai"),
        (
            N_(
                "A complete hand is measured in tai, and usually needs at least 1 to win. "
                "Patterns earn tai and add up, as far as a cap that is usually 5."
            ),
            N_(
                "The easy ones earn 1 each: a pong of dragons, a pong of your seat's wind or the "
                "round's, your seat's flower or season, and any animal."
            ),
            N_(
                "Four pongs earn 2. One suit with honours earns 2, and one suit alone 4. Four chi "
                "with no bonus tile are Ping Hu, which earns 4 and has strict conditions. A few "
                "rare hands are limit hands, and go straight to the cap."
            ),
        ),
        (call("score", "123456p 77p GG pong:9p +G cat", **SOUTH, shooter="W"),),
        (
            *("min_tai", "min_tai_on_discard", "bonus_counts_toward_minimum", "max_tai"),
            *("limit_tai", "men_qing", "tai.", "extra_tai."),
        ),
        "台",
    ),
    Topic(
        "paying",
        N_("Paying"),
        (
            N_(
                "Each number of tai has a half price and a full price, and each further tai "
                "doubles them. In points, 1 tai is 2 and 4."
            ),
            N_(
                "Whoever discards the winning tile is the shooter, and pays the full price. The "
                "other two pay the half. On Zi Mo all three pay the full price."
            ),
            N_(
                "Many tables play Shooter Pays, where the shooter pays the whole total alone. "
                "Calling a win that isn't one costs the full price at the cap, to each player."
            ),
        ),
        (call("payout", 3, seat="S", shooter="W"),),
        (
            *("stake", "half_prices", "full_prices", "currency", "shooter_pays", "zi_mo_bonus"),
            *("false_win_tai", "thirteen_wonders_pays_as_zi_mo", "prices.", "extra_pay."),
            *("shooter_prices", "multiple_winners"),
        ),
        also=("payments", "payout"),
    ),
    Topic(
        "kongs",
        N_("Kongs and instant payments"),
        (
            N_(
                "Four alike may be declared as a kong. It counts as a pong, and you draw a "
                "replacement tile."
            ),
            N_(
                "Everyone pays you for a kong at once, whoever goes on to win. So they do for a "
                "bite (cat with rat, or rooster with centipede), for your own flower with your "
                "own season, and for a whole set of four bonus tiles."
            ),
            N_(
                "If you add a fourth tile to your exposed pong, a player who is waiting on that "
                "tile may rob the kong and win."
            ),
        ),
        (call("payout", "concealed-kong", seat="S"),),
        (
            "concealed_kong_face",
            "rob_concealed_kong",
            "concealed_kong_opens_hand",
            "instant.",
            "instant_prices.",
        ),
        "杠",
        typing=(N_("Write a kong as kong:1p, or as ckong:1p if you drew all four yourself."),),
    ),
    Topic(
        "rulings",
        N_("Rulings"),
        (
            N_(
                "When two players want a discard, a win beats a pong or kong, which beats a chi. "
                "Of two winners, the nearer in turn gets it."
            ),
            N_(
                "Straight after a claim you may not throw a tile that would have made the same "
                "set. Until you draw again, you may not claim a copy of your own last discard, "
                "nor win or pong on a copy of a tile that you let pass."
            ),
            N_(
                "Feeding an obviously big hand, such as the third dragon to two showing, is bao: "
                "you may have to pay for everyone. If all four players open by discarding the "
                "same wind, the hand is redealt."
            ),
            N_(
                "With too many or too few tiles you cannot win, though a short hand may still kong."
            ),
        ),
        (
            call("ruling.swap", hold="67m", claim="5m", discard="8m"),
            call("ruling.bao", "pong:G pong:P", discard="R"),
        ),
        (
            *("allow_swap_call", "allow_reclaim_discard", "allow_missed_claim"),
            *("four_winds_redeal", "bao_on_zi_mo", "bao_at_cap"),
        ),
    ),
)


NEXT = {lesson.id: after.id for lesson, after in pairwise(COURSE)}


_WITH_FEI = {**SOUTH, "changes": ("fei=4",)}

OTHER_TABLES = (
    Topic(
        "stakes",
        N_("Stakes as they are said"),
        (
            N_(
                "A table is known by its half and full price at 1 tai. 10/20 and 20/40 are cents, "
                "5/1 is 50 cents and $1, and 1/2 and 2/4 are dollars. Each further tai doubles "
                "them."
            ),
            N_(
                "3/6 is a chart in dollars that rises more slowly, and stops at 5 tai. Many add a "
                "$2 bonus from each player on Zi Mo, but here it has none unless you say so."
            ),
        ),
        (
            call("payout", 3, zimo=True, rules="20/40"),
            call("payout", 3, zimo=True, rules="3/6 shooter zimo 2"),
        ),
        ("stake", "half_prices", "full_prices", "shooter_pays", "zi_mo_bonus"),
        also=("spoken rules", "3/6", "10/20", "20/40", "5/1", "1/2", "2/4"),
        typing=(
            N_(
                "Wherever rules are named, say the stake and then any of shooter, min N, max N, "
                "zimo AMOUNT, bite AMOUNT, kong AMOUNT and fei."
            ),
        ),
    ),
    Topic(
        "fei",
        N_("Playing with fei"),
        (
            N_(
                "Some tables add jokers, called fei, and most of those add four. A hand with fei "
                "scores as the best real hand that it could stand for, though at most tables a "
                "fei cannot be a fifth copy of a tile."
            ),
            N_(
                "A claimed chi may have one and a claimed pong two. A kong has none, and a win "
                "with no complete hand needs real tiles."
            ),
            N_("Nobody discards a fei, so it is the winning tile only on Zi Mo."),
        ),
        (
            call("score", "13m X 456p 789s RX 55p +R", shooter="W", **_WITH_FEI),
            call("waits", "123m 456p 7s X 55p pong:R", **_WITH_FEI),
        ),
        (
            *("fei", "fei_in_claimed_sets", "fei_any_wait_on_discard", "fei_as_fifth_copy"),
            *("tai.fei_held", "tai.no_fei", "tai.four_fei"),
        ),
        "飞",
        typing=(N_("Write a fei as X, also in a claimed set, as in chi:1X3m and pong:RXX."),),
    ),
    Topic(
        "three_players",
        N_("Three at the table"),
        (
            N_(
                "No written rule is known for three players on Singapore tiles, so this is "
                "mjcalc's own convention. It is not the Malaysian three-player game."
            ),
            N_(
                "The seats are East, South and West. Tiles, patterns and prices stay as they are, "
                "and every payment has one payer fewer."
            ),
            N_(
                "The round wind moves on when all three have dealt. A match can start with three, "
                "take the fourth when they come, and lose one who leaves."
            ),
        ),
        (
            call("payout", 3, seat="S", shooter="W"),
            call("payout", 3, seat="S", shooter="W", players=3),
        ),
        chinese="三人",
        also=("three", "players", "3 players", "three player", "3 player", "三人麻将", "三缺一"),
    ),
)


ACCIDENTS = Topic(
    "accidents",
    N_("Accidents"),
    (
        N_(
            "No written Singapore rule was found for accidents. These usual answers are mjcalc's "
            "own choice, and your table may agree otherwise."
        ),
        N_("A long or short hand (xiang gong): it cannot win, and still pays."),
        N_("A misdeal: deal again if it is noticed before the first discard."),
        N_(
            "A late claim: you may claim a discard until the next player has put the drawn tile "
            "into their hand."
        ),
        N_("A tile shown by accident: there is no penalty, and you keep it."),
        N_("A discard taken back: once a discard has left your hand, it stands."),
        N_("A forgotten flower or animal: lay it out on your own turn, and draw a replacement."),
        N_("A forgotten bite or kong: you may collect for it until the next deal."),
    ),
    (
        call("ruling.late_claim", next_player="racked"),
        call("ruling.late_payment", when="next-deal"),
    ),
    ("accidents.",),
    also=("accident", "mistakes"),
)


_LONG_OR_SHORT_HAND = Topic(
    "long_or_short_hand",
    N_("Long or short hand"),
    (
        N_(
            "Its player plays on, and still pays. Between turns you should have 13 tiles. Count "
            "each kong as 3, and leave out flowers and animals."
        ),
        N_(
            "A short hand may still claim discards and make kongs, and a long hand may not. "
            "Usually either may still collect instant payments."
        ),
    ),
    (
        call("ruling.dead_hand", "short", claimed_for="kong"),
        call("ruling.dead_hand", "long", claimed_for="kong"),
    ),
    ("accidents.dead_hand_collects",),
    "相公",
    "word",
)


_MISDEAL = Topic(
    "misdeal",
    N_("Misdeal"),
    (
        N_(
            "A deal is faulty if, for example, someone takes the wrong tiles from the wall. The "
            "same dealer deals again."
        ),
        N_("After the first discard, play goes on, and a hand with the wrong count cannot win."),
    ),
    (call("ruling.misdeal"), call("ruling.misdeal", after_discard=True)),
    chinese="发错牌",
    kind="word",
)


_BAO = Topic(
    "bao",
    N_("Bao"),
    (
        N_(
            "Only the sets and bonus tiles that a player has showing count. You are liable if you "
            "are the last to throw them one of these tiles."
        ),
        N_(
            "Dragons or winds: the third dragon when two dragon sets are showing, or the fourth "
            "wind when three wind sets are showing."
        ),
        N_("The cap: a dragon or wind whose pong takes the tai that are showing up to the cap."),
        N_(
            "One suit or kind: a tile that matches, when three or more sets are showing and they "
            "are all of one suit, all 1s and 9s, or all honours. This holds only if the winning "
            "hand is all of that suit or kind too."
        ),
        N_(
            "A fresh tile, which nobody has discarded yet: one that is won on with {win} or fewer "
            "live tiles left, or is claimed for a kong with {kong} or fewer. You then pay that "
            "kong for everyone too."
        ),
        N_(
            "If that player wins on your discard, or usually by Zi Mo too, you pay all that they "
            "collect and the others pay nothing. If another player discards the winning tile, "
            "there is no bao."
        ),
    ),
    (
        call("ruling.bao", "pong:G pong:P", discard="R"),
        call("ruling.bao", "chi:123p pong:5p chi:789p", discard="4p", **SOUTH),
        call("ruling.bao", "chi:123p pong:5p", discard="4p", **SOUTH),
        call("payout", 5, seat="S", zimo=True, bao="W"),
    ),
    ("bao_on_zi_mo", "bao_at_cap", "concealed_kong_face", "max_tai"),
    "包",
    "word",
    ("pao",),
)

# The words of the glossary whose page goes on after their meaning.
LONGER_WORDS = {page.id: page for page in (_LONG_OR_SHORT_HAND, _MISDEAL, _BAO)}
