"""Why a hand is no win."""

from mjcalc.common.words import listed
from mjcalc.payments.scored import Scored
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.facts import Facts
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.scoring.patterns.manner import rule_against_robbing
from mjcalc.scoring.scorer import best_verdict, is_complete, wins_outright
from mjcalc.scoring.waits import tiles_that_win
from mjcalc.scoring.win import Win
from mjcalc.tiles.decompositions import unsplittable
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.tile import HONOURS
from mjcalc.tiles.writing import say_each, say_tiles

_FIFTH_COPY = (
    "It would take a fei standing for a fifth copy of a tile, and a set has only four. "
    "Tables differ on this, and some would allow it."
)


def below_minimum(tai: int, win: Win, rules: HouseRules) -> str:
    key, minimum = rules.minimum_key(zimo=win.zimo), rules.minimum(zimo=win.zimo)
    if key == "min_tai":
        return f"{tai} tai is below the minimum of {minimum} ({key})."
    zimo = " On Zi Mo it would be enough." if tai >= rules.min_tai else ""
    return f"{tai} tai is below the minimum of {minimum} on a discard ({key}).{zimo}"


def not_played(pattern_id: str) -> str:
    return f"This table doesn't play {PATTERNS[pattern_id].name} (tai.{pattern_id} is 0)."


def why_no_win(result: Scored) -> str | None:
    """The most useful reason, or None for a win."""
    match result.reason:
        case "incomplete":
            return _why_incomplete(result)
        case "may_not_rob":
            return _why_not_rob(result.verdict.facts)
        case "needs_zi_mo":
            return _why_zi_mo_only(result)
        case "below_minimum":
            return _why_too_few(result)
    return None


def _why_zi_mo_only(result: Scored) -> str:
    why = (
        "Four sets and a spare fei wait on any tile, and here that cannot win on a discard "
        "(fei_any_wait_on_discard)."
    )
    facts = result.verdict.facts
    hand = result.as_won
    drawn = best_verdict(hand, Win(facts.win.seat, facts.win.round, zimo=True), result.rules)
    if drawn.reason:
        return f"{why} On Zi Mo it would be below the minimum of {result.rules.min_tai}."
    return f"{why} It needs Zi Mo."


def _why_too_few(result: Scored) -> str:
    from mjcalc.referee.near_misses import near_misses

    counting = result.verdict.tally.toward_minimum(result.rules)
    sentences = [below_minimum(counting, result.known, result.rules)]
    if counting < result.tai:
        sentences.append("Flowers and animals don't count toward it (bonus_counts_toward_minimum).")
    return " ".join([*sentences, *(miss.why for miss in near_misses(result)[:1])])


def _why_not_rob(facts: Facts) -> str:
    key = rule_against_robbing(facts)
    if key == "concealed_kong_face":
        return f"A concealed kong lies face down here, so nobody can rob it ({key})."
    who = "Nobody" if facts.rules.rob_concealed_kong == "nobody" else "Only Thirteen Wonders"
    return f"{who} may rob a concealed kong here ({key})."


def _why_incomplete(result: Scored) -> str:
    hand, rules = result.typed, result.rules
    if hand.fei and is_complete(hand, rules):  # So a fei would be a copy of the robbed tile.
        return _FIFTH_COPY
    for irregular in ("seven_pairs", "thirteen_wonders"):
        if not (plays(rules, irregular) or hand.melds) and is_complete(
            hand, rules._replace(tai=((irregular, 1), *rules.tai))
        ):
            return not_played(irregular)
    if wins_outright(hand, rules._replace(incomplete_limit_wins=True)):
        return "This table needs four sets and a pair even for that hand (incomplete_limit_wins)."
    why = _why_fei_fall_short(hand, rules) if hand.fei else _why_no_sets(hand)
    waits = tiles_that_win(hand.minus(hand.winning), rules) if hand.winning else []
    if hand.winning and waits and hand.winning not in waits:
        why += f" It was waiting on {say_each(waits, 'or')}, not {hand.winning.name}."
    return why


def _why_no_sets(hand: Hand) -> str:
    stuck = list(map(say_tiles, unsplittable(hand)))
    trouble = f"{listed(stuck)} will not split into them" if stuck else "this has several pairs"
    return f"A hand needs four sets and one pair, and {trouble}."


def _why_fei_fall_short(hand: Hand, rules: HouseRules) -> str:
    from mjcalc.scoring.stand_ins import needs_a_fifth_copy

    if needs_a_fifth_copy(hand) or not hand.meld_readings():
        return _FIFTH_COPY
    why = "A hand needs four sets and one pair, and its fei are too few to make them."
    stood = (
        real.plus(tile) if tile else real
        for real in hand.meld_readings()
        for tile in (None, *(HONOURS if hand.loose_fei else ()))
    )
    if any(wins_outright(real.without_fei(), rules) for real in stood):
        why += " A win with no complete hand needs real tiles."
    return why
