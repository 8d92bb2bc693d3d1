"""The words of the game, for someone who has just heard one at the table."""

from functools import cache
from typing import NamedTuple

from mjcalc.common.language import N_
from mjcalc.common.names import by_plain_name, plain_name
from mjcalc.common.text import slug
from mjcalc.payments.payout import PAYMENT_NAMES
from mjcalc.referee.disputes import RULING_NAMES, WIN_NAMES
from mjcalc.tiles.hand import MeldKind
from mjcalc.tiles.spellings import SUIT_WORDS, words_for


class GlossaryWord(NamedTuple):
    """A word of the game, with its Chinese and its meaning."""

    name: str
    chinese: str
    meaning: str
    also: tuple[str, ...] = ()  # Its other names, which `mjcalc.common.names` matches loosely.

    @property
    def id(self) -> str:
        return slug(self.name)


def _suit_names(suit: str) -> tuple[str, ...]:
    """Return a suit's other names. `man` is left out, because in Singapore it means the limit."""
    words = (word for word, meant in SUIT_WORDS.items() if meant == suit)
    return tuple(word for word in words if word not in ("man", suit, "w"))


_TILES = (
    GlossaryWord(
        N_("Characters"),
        "万",
        N_("The suit that is written 1m to 9m."),
        (*_suit_names("m"), "万子"),
    ),
    GlossaryWord(
        N_("Dots"), "筒", N_("The suit that is written 1p to 9p."), (*_suit_names("p"), "筒子")
    ),
    GlossaryWord(
        N_("Bamboo"),
        "索",
        N_("The suit that is written 1s to 9s."),
        (*_suit_names("s"), "索子", "条子"),
    ),
    GlossaryWord(
        N_("Honour"),
        "字牌",
        N_("A wind or a dragon. Honours have no numbers, and make no chi."),
        ("大牌",),
    ),
    GlossaryWord(
        N_("Wind"),
        "风",
        N_("East, South, West or North. Each seat and each round has one."),
        ("风牌",),
    ),
    GlossaryWord(N_("Dragon"), "箭牌", N_("The white, the green or the red honour."), ("三元",)),
    GlossaryWord(N_("Terminal"), "幺九", N_("The 1 or the 9 of a suit."), ("老头",)),
    GlossaryWord(
        N_("Bonus tile"),
        "花",
        N_("A flower, season or animal. It is laid aside, and another tile is drawn."),
        ("花牌", "flower", "season", "bonus"),
    ),
    GlossaryWord(
        N_("Fei"),
        "飞",
        N_("A joker, which stands for any playing tile. Only some tables have them."),
        ("joker", "wild", "wild card", "百搭"),
    ),
)

_SETS = (
    GlossaryWord(
        N_("Chi"),
        "吃",
        N_("Three in a row of one suit. Only the next player may claim a discard for one."),
        (*words_for(MeldKind.CHI), "顺子", "sequence", "run"),
    ),
    GlossaryWord(
        N_("Pong"),
        "碰",
        N_("Three of one tile. Anyone may claim a discard for one."),
        (*words_for(MeldKind.PONG), "刻子", "triplet"),
    ),
    GlossaryWord(
        N_("Kong"),
        "杠",
        N_("Four of one tile, declared. It counts as a pong, and is paid for at once."),
    ),
    GlossaryWord(
        N_("Pair"),
        "眼",
        N_("The two like tiles that a hand needs besides its four sets."),
        ("eye", "对子"),
    ),
    GlossaryWord(
        N_("Meld"),
        "副露",
        N_("A set that lies on the table: a claimed chi or pong, or any kong."),
        ("exposed", "set", "明"),
    ),
    GlossaryWord(
        N_("Concealed"),
        "暗",
        N_("Drawn from the wall, and not claimed from a discard."),
        ("hidden",),
    ),
)

_PLAY = (
    GlossaryWord(
        N_("Dealer"),
        "庄",
        N_("The player in the East seat. The deal passes when another player wins."),
        ("庄家", "banker", "连庄"),
    ),
    GlossaryWord(
        N_("Round"),
        "圈",
        N_("Everyone's turn at dealing. Each round has a wind, starting with East."),
        ("一圈",),
    ),
    GlossaryWord(
        N_("Wall"), "牌墙", N_("The face-down tiles that players draw from."), ("dead wall",)
    ),
    GlossaryWord(
        N_("Discard"), "打", N_("The tile that a player throws out to end a turn."), ("throw",)
    ),
    GlossaryWord(
        N_("Fresh"),
        "生张",
        N_("A tile of which no copy has been discarded yet."),
        ("生牌", "fresh tile"),
    ),
    GlossaryWord(
        N_("Replacement"),
        "补",
        N_("The extra tile that is drawn after a kong or a bonus tile."),
        ("补花", "补牌"),
    ),
    GlossaryWord(
        N_("Wait"),
        "听",
        N_("A tile that would complete a hand of thirteen. A hand that has one is ready."),
        ("听牌", "ready", "waiting", "calling", "tenpai"),
    ),
    GlossaryWord(
        N_("Single wait"),
        "单吊",
        N_("Waiting on one tile to make the pair. By itself, it can't win Ping Hu on a discard."),
        ("吊", "pair wait"),
    ),
    GlossaryWord(
        N_("Middle wait"),
        "卡窿",
        N_(
            "Waiting on the middle of a chi, as 13m does on 2m. By itself, it can't win Ping Hu "
            "on a discard."
        ),
        ("卡张", "closed wait"),
    ),
    GlossaryWord(
        N_("Edge wait"),
        "边张",
        N_(
            "Waiting on the 3 of 123 or the 7 of 789. By itself, it can't win Ping Hu on a discard."
        ),
    ),
    GlossaryWord(N_("Shanten"), "向听", N_("How many tiles a hand is from ready.")),
    GlossaryWord(
        N_("Hu"),
        "胡",
        N_("To win, and the call that says so."),
        ("win", "食胡", "吃胡", "胡牌", *WIN_NAMES),
    ),
    GlossaryWord(
        N_("Zi Mo"), "自摸", N_("Drawing your own winning tile. Everyone pays the full price.")
    ),
    GlossaryWord(
        N_("Shooter"),
        "放炮",
        N_("The player who discards the winning tile, and so pays more than the others."),
        ("放铳", "出铳", "点炮", "放枪", "shoot", "discarder"),
    ),
    GlossaryWord(
        N_("Draw"),
        "流局",
        N_("A hand that nobody wins before the wall runs out."),
        ("荒庄", "臭庄", "no win"),
    ),
    GlossaryWord(
        N_("Long or short hand"),
        "相公",
        N_("A hand with too many or too few tiles. It cannot win."),
        (*RULING_NAMES["dead_hand"], "dead hand"),
    ),
    GlossaryWord(
        N_("Misdeal"),
        "发错牌",
        N_("A faulty deal. It is dealt again if someone notices before the first discard."),
        RULING_NAMES["misdeal"],
    ),
)

_MONEY = (
    GlossaryWord(
        N_("Tai"),
        "台",
        N_("The score of a hand. Each further tai usually doubles what it pays."),
        ("番", "台数", "double"),
    ),
    GlossaryWord(
        N_("Chicken hand"),
        "鸡胡",
        N_("A complete hand with no tai. It wins only where the minimum is 0."),
        ("chicken hu", "kai wu"),
    ),
    GlossaryWord(
        N_("Limit"),
        "满",
        N_("The most tai that a hand is paid for. A limit hand goes straight to it."),
        (*PAYMENT_NAMES["limit"], "limit hand"),
    ),
    GlossaryWord(
        N_("Half price"),
        "",
        N_("What each loser but the shooter pays for a win. The full price is usually double."),
        ("base", "full price"),
    ),
    GlossaryWord(
        N_("Bite"),
        "咬",
        N_("The cat with the rat, or the rooster with the centipede. It is paid for at once."),
    ),
    GlossaryWord(
        N_("Bao"),
        "包",
        N_("Paying for everyone, for feeding a hand that was plainly big."),
        RULING_NAMES["bao"],
    ),
    GlossaryWord(
        N_("False win"),
        "诈胡",
        N_("Calling a win with no valid hand. The caller pays everyone."),
    ),
)

GROUPS = {"tiles": _TILES, "sets": _SETS, "play": _PLAY, "money": _MONEY}
GLOSSARY = tuple(word for group in GROUPS.values() for word in group)


@cache
def _words_by_name() -> dict[str, str]:
    return by_plain_name({word.id: (word.chinese, *word.also) for word in GLOSSARY})


def word_named(text: str) -> str | None:
    """Return the id of the glossary word that has this name, or None."""
    return _words_by_name().get(plain_name(text))
