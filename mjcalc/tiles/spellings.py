"""Every word and symbol that people use for a tile, a suit or a set, in lower case.

A two-word name is listed as one word. `spoken_tiles` finds it when it has spaces or tone marks.
"""

from mjcalc.common.language import N_
from mjcalc.tiles.hand import MeldKind
from mjcalc.tiles.tile import BY_SUIT, DRAGONS, FEI, FLOWERS, HONOURS, SEASONS, WINDS, Tile


def _tiles_by_word(tiles: tuple[Tile, ...], *spellings: str) -> dict[str, Tile]:
    return {
        word: tile for tile, words in zip(tiles, spellings, strict=True) for word in words.split()
    }


# The tiles that Unicode has pictures of, from U+1F000. Its other two flowers are in UNCLEAR_TILES.
_UNICODE_ORDER = WINDS + DRAGONS[::-1] + BY_SUIT["m"] + BY_SUIT["s"] + BY_SUIT["p"] + FLOWERS[:2]

FEI_SIGNS = "飞飛🀪"  # Like x, these may stand among the digits of a set.

TILE_WORDS = {
    **_tiles_by_word(
        HONOURS,
        "e east eastwind dong 东 東 东风 東風",
        "s south southwind nan 南 南风 南風",
        "w west westwind xi 西 西风 西風",
        "n north northwind bei 北 北风 北風",
        "p white whitedragon wh bai baiban 白 白板",
        "g f green greendragon fa facai qingfa 发 發 発 发财 發財 青发 青發",
        "r c red reddragon zhong hongzhong 中 红中 紅中",
    ),
    **_tiles_by_word(
        FLOWERS,
        "flower1 plum mei meihua 梅 梅花",
        "flower2 orchid lan lanhua 兰 蘭 兰花 蘭花",
        "flower3",
        "flower4",
    ),
    **_tiles_by_word(
        SEASONS,  # Alone, dong is East, and chun is the red dragon to some.
        "season1 spring chuntian 春 春天 🀦",
        "season2 summer xiatian 夏 夏天 🀧",
        "season3 autumn fall qiu qiutian 秋 秋天 🀨",
        "season4 winter dongtian 冬 冬天 🀩",
    ),
    **_tiles_by_word(
        BY_SUIT["a"],
        "cat mao 猫 貓 🐱 🐈",
        "rat mouse shu laoshu 鼠 老鼠 🐭 🐀 🐁",
        "rooster chicken cockerel ji gongji 鸡 雞 公鸡 公雞 🐓 🐔",
        "centipede wugong 蜈蚣",
    ),
    **_tiles_by_word(BY_SUIT["s"][:1], "yaoji 幺鸡 幺雞 么雞"),  # It has a bird on it.
    **_tiles_by_word((FEI,), "x fei joker"),
    **{chr(0x1F000 + offset): tile for offset, tile in enumerate(_UNICODE_ORDER)},
}

# The notation reads feng as the honours F, E, N and G, so these are only a second try.
WINDS_IN_FULL = {f"{wind}feng": wind for wind in ("dong", "nan", "xi", "bei")}

SUIT_WORDS = {
    word: suit
    for suit, words in {
        "m": "m w wan man character characters 万 萬",
        "p": "p tong pin bing dot dots circle circles ball balls 筒 饼 餅",
        "s": "s suo sou sok tiao bam bamboo stick sticks 索 条 條",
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
        MeldKind.KONG: "kong gang kan kang minggang 杠 槓 明杠 明槓",
        MeldKind.CONCEALED_KONG: (
            "ckong ankong angang ankan ankang concealedkong hiddenkong 暗杠 暗槓"
        ),
    }.items()
    for word in words.split()
}

NUMERALS = dict(zip("一二两兩三四五伍六七八九", "122234556789", strict=True))

# Letters that could mean two suits, and flowers that sets number differently. All are refused.
UNCLEAR_SUITS = {
    "t": {"p": N_("tong (dots)"), "s": N_("tiao (bamboo)")},
    "b": {"s": N_("bamboo"), "p": N_("bing (dots)")},
    "c": {"m": N_("characters"), "p": N_("circles (dots)")},
}
UNCLEAR_TILES = ("chrysanthemum", "bamboo", "菊", "竹", "🀤", "🀥")


def words_for(kind: MeldKind) -> tuple[str, ...]:
    """Return every word for this kind of set."""
    return tuple(word for word, meant in MELD_WORDS.items() if meant is kind)
