"""Lessons on what only some tables play."""

from mjcalc.common.fixes import call
from mjcalc.lessons.course import SOUTH, Topic

_WITH_FEI = {**SOUTH, "changes": ("fei=4",)}

OTHER_TABLES = (
    Topic(
        "stakes",
        "Stakes as they are said",
        (
            "A table is known by its half and full price at 1 tai. 10/20 and 20/40 are cents, 5/1 "
            "is 50 cents and $1, and 1/2 and 2/4 are dollars. Each further tai doubles them.",
            "3/6 is a chart in dollars that rises more slowly, and stops at 5 tai. Many add a $2 "
            "bonus from each player on Zi Mo, but here it has none unless you say so.",
            "Wherever rules are named, say the stake and then any of shooter, min N, max N, "
            "zimo AMOUNT and fei.",
        ),
        (
            call("payout", 3, zimo=True, rules="20/40"),
            call("payout", 3, zimo=True, rules="3/6 shooter zimo 2"),
        ),
        ("stake", "half_prices", "full_prices", "shooter_pays", "zi_mo_bonus"),
        also=("spoken rules", "3/6", "10/20", "20/40", "5/1", "1/2", "2/4"),
    ),
    Topic(
        "fei",
        "Playing with fei",
        (
            "Some tables add jokers, called fei, and most of those add four. Write one as X. A "
            "hand with fei scores as the best real hand that it could stand for, though a fei is "
            "never a fifth copy of a tile.",
            "A claimed chi may have one and a claimed pong two, as in chi:1X3m and pong:RXX. A "
            "kong has none, and a win with no complete hand needs real tiles.",
            "Nobody discards a fei, so it is the winning tile only on Zi Mo.",
        ),
        (
            call("score", "13m X 456p 789s RX 55p +R", shooter="W", **_WITH_FEI),
            call("waits", "123m 456p 7s X 55p pong:R", **_WITH_FEI),
        ),
        (
            *("fei", "fei_in_claimed_sets", "fei_any_wait_on_discard"),
            *("tai.fei_held", "tai.no_fei", "tai.four_fei"),
        ),
        "飞",
    ),
    Topic(
        "three_players",
        "Three at the table",
        (
            "No written rule is known for three players on Singapore tiles, so this is mjcalc's "
            "own convention. It is not the Malaysian three-player game.",
            "The seats are East, South and West. Tiles, patterns and prices stay as they are, and "
            "every payment has one payer fewer.",
            "The round wind moves on when all three have dealt. A match can start with three, "
            "take the fourth when they come, and lose one who leaves.",
        ),
        (
            call("payout", 3, seat="S", shooter="W"),
            call("payout", 3, seat="S", shooter="W", players=3),
        ),
        chinese="三人",
        also=("three", "players", "3 players", "three player", "3 player", "三人麻将", "三缺一"),
    ),
)
