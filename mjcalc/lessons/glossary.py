"""The words of the game, for someone who has just heard one at the table."""

from typing import NamedTuple

from mjcalc.common.text import slug


class Word(NamedTuple):
    name: str
    chinese: str
    meaning: str

    @property
    def id(self) -> str:
        return slug(self.name)


GLOSSARY = (
    Word("Tai", "台", "The score of a hand. Each further tai usually doubles what it pays."),
    Word(
        "Shooter",
        "放炮",
        "The player who discards the winning tile, and so pays more than the others.",
    ),
    Word("Zi Mo", "自摸", "Drawing your own winning tile. Everyone pays the full price."),
    Word(
        "Half price",
        "",
        "What a number of tai costs a loser who did not shoot. The full price is usually double.",
    ),
    Word("Limit", "满", "The most tai that a hand is paid for. A limit hand goes straight to it."),
    Word(
        "Chi", "吃", "Three in a row of one suit. Only the next player may claim a discard for one."
    ),
    Word("Pong", "碰", "Three of one tile. Anyone may claim a discard for one."),
    Word("Kong", "杠", "Four of one tile, declared. It counts as a pong, and is paid for at once."),
    Word("Pair", "眼", "The two like tiles that a hand needs besides its four sets."),
    Word("Meld", "", "A set that lies on the table: a claimed chi or pong, or any kong."),
    Word("Concealed", "暗", "Drawn from the wall, and not claimed from a discard."),
    Word("Honour", "字牌", "A wind or a dragon. Honours have no numbers, and make no chi."),
    Word("Terminal", "幺九", "The 1 or the 9 of a suit."),
    Word(
        "Bonus tile",
        "花",
        "A flower, season or animal. It is laid aside, and another tile is drawn.",
    ),
    Word(
        "Bite",
        "咬",
        "The cat with the rat, or the rooster with the centipede. It is paid for at once.",
    ),
    Word(
        "Wait", "听", "A tile that would complete a hand of thirteen. A hand that has one is ready."
    ),
    Word("Shanten", "向听", "How many tiles a hand is from ready."),
    Word("Dealer", "庄", "The player in the East seat. The deal passes when another player wins."),
    Word("Round", "圈", "Everyone's turn at dealing. Each round has a wind, starting with East."),
    Word("Draw", "流局", "A hand that nobody wins before the wall runs out."),
    Word("Bao", "包", "Paying for everyone, for feeding a hand that was plainly big."),
    Word("Fresh", "生张", "A tile of which no copy has been discarded yet."),
    Word("False win", "诈胡", "Calling a win that is none. The caller pays everyone."),
)
