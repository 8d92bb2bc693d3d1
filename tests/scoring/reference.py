"""A slow, plain scorer for fourteen tiles, written from the rules. It shares no product code."""

from collections import Counter

from tests.hands import flat
from tests.scoring.deals import HONOURS, TERMINALS

WINDS, DRAGONS = {27, 28, 29, 30}, {31, 32, 33}
LIMITS = "thirteen_wonders kam_kam_hu nine_gates four_kongs all_honours pure_terminals big_dragons"
USUAL_TAI = {
    **dict.fromkeys([*LIMITS.split(), "big_winds", "eight_flowers"], "limit"),
    **dict.fromkeys(["ping_hu", "full_flush", "all_green"], 4),
    **dict.fromkeys(["all_pongs", "half_flush", "half_terminals", "small_winds"], 2),
    **dict.fromkeys(["seven_pairs", "zi_mo", "full_flush_ping_hu", "full_flush_pongs"], 0),
}


def splits(tiles, pair=None):
    """Each way to make sets and a pair of these sorted tiles, as (pair, sets)."""
    if not tiles:
        yield from [] if pair is None else [(pair, [])]
        return
    low = tiles[0]
    if pair is None and tiles[1:2] == [low]:
        yield from splits(tiles[2:], low)
    for group in [[low] * 3, *([[low, low + 1, low + 2]] if low < 27 and low % 9 < 7 else [])]:
        if not Counter(group) - Counter(tiles):
            rest = sorted((Counter(tiles) - Counter(group)).elements())
            yield from ((found, [group, *sets]) for found, sets in splits(rest, pair))


def _all_chi(sets):
    return all(group[0] != group[1] for group in sets)


def _seven_pairs(tiles, rules):
    return rules.get("tai.seven_pairs") and sorted(Counter(tiles).values()) == [2] * 7


def _two_waits(deal, rules):
    own = deal.held + flat(tiles for _, tiles in deal.melds)
    hands = [sorted([*deal.held, tile]) for tile in range(34) if own.count(tile) < 4]
    if rules.get("ping_hu_wait") == "any_two_tiles":
        return sum(bool(any(splits(hand)) or _seven_pairs(hand, rules)) for hand in hands) >= 2
    return sum(any(_all_chi(sets) for _, sets in splits(hand)) for hand in hands) >= 2


def _of_any_reading(deal, seat, zimo, rules, closed):
    tiles, bonus = set(deal.tiles), set(deal.bonus)
    suits = {tile // 9 for tile in tiles} - {3}
    flush, honours = len(suits) == 1, bool(tiles & set(HONOURS))
    green = flush and tiles <= {19, 20, 21, 23, 25, 32} and 32 in tiles
    gates = Counter(9 * min(suits or [0]) + rank for rank in [0, 0, *range(9), 8, 8])
    before = [*deal.held, *[deal.winning] * rules.get("nine_gates_any_wait", False)]
    men_qing = rules.get("men_qing", "zi_mo")
    return {
        **_of_bonus(bonus, seat),
        "half_flush": flush and honours and not (green and rules.get("tai.all_green", 4)),
        "all_green": green,
        "full_flush": flush and not honours,
        "nine_gates": flush and not honours and not gates - Counter(before),
        "men_qing": closed and (men_qing == "any_win" or (men_qing == "zi_mo" and zimo)),
        "zi_mo": zimo,
    }


def _of_bonus(bonus, seat):
    animals = len(bonus & {"cat", "rat", "rooster", "centipede"})
    sets = sum({f"{rank}{kind}" for rank in "1234"} <= bonus for kind in "fj")
    return {
        "seat_flower": len(bonus & {f"{seat + 1}f", f"{seat + 1}j"}),
        "flower_set": sets,
        "eight_flowers": sets == 2,
        "animal": animals,
        "animal_set": animals == 4,
    }


def _of_sets(deal, pair, sets, winds, zimo, rules, closed):
    pongs, tiles = {group[0] for group in sets if group[0] == group[1]}, set(deal.tiles)
    four, pure = len(pongs) == 4, len({tile // 9 for tile in tiles}) == 1 and max(tiles) < 27
    ping = not pongs and pair not in DRAGONS and pair not in winds
    if len(deal.melds) == 4:
        ping = ping and zimo and rules.get("ping_hu_four_exposed", False)
    if ping and not zimo and not (deal.bonus and rules.get("chou_ping_hu_any_wait")):
        ping = _two_waits(deal, rules)
    pair_will_do = rules.get("kam_kam_hu_pair_from_discard", False) and pair == deal.winning
    only_honours, only_terminals = tiles <= set(HONOURS), tiles <= set(TERMINALS)
    return {
        "ping_hu": ping and not deal.bonus,
        "chou_ping_hu": ping and bool(deal.bonus),
        "all_pongs": four,
        "full_flush_ping_hu": pure and ping and not deal.bonus,
        "full_flush_pongs": pure and four,
        "half_terminals": tiles <= {*HONOURS, *TERMINALS} and not (only_honours or only_terminals),
        "dragon_pong": len(pongs & DRAGONS),
        "seat_wind": winds[0] in pongs,
        "round_wind": winds[1] in pongs,
        "small_dragons": len(pongs & DRAGONS) == 2 and pair in DRAGONS,
        "small_winds": len(pongs & WINDS) == 3 and pair in WINDS,
        "big_dragons": pongs >= DRAGONS,
        "big_winds": pongs == WINDS,
        "kam_kam_hu": four and closed and (zimo or pair_will_do),
        "four_kongs": sum(len(group) == 4 for group in sets) == 4,
        "all_honours": only_honours,
        "pure_terminals": only_terminals,
    }


def _added(fits, rules):
    cap = rules.get("max_tai", 5)
    worth = {name: rules.get(f"tai.{name}", USUAL_TAI.get(name, 1)) for name in fits if fits[name]}
    if limits := [name for name in worth if worth[name] == "limit"]:
        return cap, True, cap, sorted(limits)
    raw = sum(worth[name] * fits[name] for name in worth)
    names = flat([name] * fits[name] for name in worth if worth[name])
    return min(raw, cap), False, raw, sorted(names)


def best_readings(deal, seat, round_, zimo, rules):
    """(tai, is a limit hand, raw tai, pattern ids) for each reading that ties for the best."""
    opens = ("chi", "pong", "kong", *["ckong"] * rules.get("concealed_kong_opens_hand", False))
    closed = not any(word in opens for word, _ in deal.melds)
    tiles, melds = sorted([*deal.held, deal.winning]), [group for _, group in deal.melds]
    winds = (27 + seat, 27 + round_)
    readings = [
        _of_sets(deal, pair, sets + melds, winds, zimo, rules, closed)
        for pair, sets in splits(tiles)
    ]
    readings += [{"seven_pairs": True}] * bool(_seven_pairs(tiles, rules))
    readings += [{"thirteen_wonders": True}] * (set(tiles) == {*HONOURS, *TERMINALS})
    shared = _of_any_reading(deal, seat, zimo, rules, closed)
    scores = [_added(shared | reading, rules) for reading in readings]
    return [score for score in scores if score[:3] == max(scores)[:3]]
