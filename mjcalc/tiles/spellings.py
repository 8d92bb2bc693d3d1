"""Every word and sign that people use for a tile, a suit or a set. All are in lower case."""

from mjcalc.tiles.hand import MeldKind
from mjcalc.tiles.tile import (
    ANIMALS,
    BY_SUIT,
    FEI,
    FLOWERS,
    GREEN,
    HONOURS,
    RED,
    SEASONS,
    WHITE,
    WINDS,
    Tile,
)


def _spelt(tiles: tuple[Tile, ...], *spellings: str) -> dict[str, Tile]:
    return {
        word: tile for tile, words in zip(tiles, spellings, strict=True) for word in words.split()
    }


# Unicode's own order, from U+1F000. Its other two flowers are in UNCLEAR_TILES.
_PICTURED = (*WINDS, RED, GREEN, WHITE, *BY_SUIT["m"], *BY_SUIT["s"], *BY_SUIT["p"], *FLOWERS[:2])

FEI_SIGNS = "飞飛🀪"  # Like x, these may stand among the digits of a set.

TILE_WORDS = {
    **_spelt(
        HONOURS,
        "e east eastwind dong 东 東 东风 東風",
        "s south southwind nan 南 南风 南風",
        "w west westwind xi 西 西风 西風",
        "n north northwind bei 北 北风 北風",
        "p white whitedragon wh bai baiban 白 白板",
        "g f green greendragon fa facai 发 發 発 发财 發財",
        "r c red reddragon zhong hongzhong 中 红中 紅中",
    ),
    **_spelt(FLOWERS, "flower1 plum 梅", "flower2 orchid 兰 蘭", "flower3", "flower4"),
    **_spelt(
        SEASONS,
        "season1 spring 春 🀦",
        "season2 summer 夏 🀧",
        "season3 autumn fall 秋 🀨",
        "season4 winter 冬 🀩",
    ),
    **_spelt(
        ANIMALS,
        "cat 猫 貓 🐱 🐈",
        "rat mouse 鼠 老鼠 🐭 🐀 🐁",
        "rooster chicken cockerel 鸡 雞 公鸡 公雞 🐓 🐔",
        "centipede 蜈蚣",
    ),
    **_spelt((FEI,), "x fei joker"),
    **{chr(0x1F000 + offset): tile for offset, tile in enumerate(_PICTURED)},
}

SUIT_WORDS = {
    word: suit
    for suit, words in {
        "m": "m w wan man character characters 万 萬",
        "p": "p tong pin bing dot dots circle circles 筒 饼 餅",
        "s": "s suo sou tiao bam bamboo 索 条 條",
        "z": "z",
        "f": "f flower flowers 花",
        "j": "j season seasons 季",
    }.items()
    for word in words.split()
}

MELD_WORDS = {
    word: kind
    for kind, words in {
        MeldKind.CHI: "chi chow chii 吃",
        MeldKind.PONG: "pong pung peng pon 碰",
        MeldKind.KONG: "kong gang kan minggang 杠 槓 明杠 明槓",
        MeldKind.CONCEALED_KONG: "ckong ankong angang ankan 暗杠 暗槓",
    }.items()
    for word in words.split()
}

NUMERALS = dict(zip("一二三四五伍六七八九", "1234556789", strict=True))

# What could mean two things, with the things that it could mean.
UNCLEAR_SUITS = {
    "t": {"p": "tong (dots)", "s": "tiao (bamboo)"},
    "b": {"s": "bamboo", "p": "bing (dots)"},
    "c": {"m": "characters", "p": "circles (dots)"},
}
UNCLEAR_TILES = ("chrysanthemum", "bamboo", "菊", "竹", "🀤", "🀥")
