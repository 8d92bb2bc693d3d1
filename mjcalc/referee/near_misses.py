"""The patterns that a hand nearly has, and how it would score at other tables."""

from collections.abc import Iterator
from typing import NamedTuple

from mjcalc.common.errors import MjcalcError
from mjcalc.common.language import tr
from mjcalc.common.text import join_sentences
from mjcalc.payments.scored import ScoredHand, score_hand
from mjcalc.rules.values import Value
from mjcalc.scoring import ping_hu
from mjcalc.scoring.pattern import (
    COMPLETE,
    FOUR_CHI,
    FOUR_PONGS,
    ONE_SUIT,
    SETS_AND_PAIR,
    UNCLAIMED,
    HandFacts,
)
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.scoring.patterns.manner import counts_men_qing, why_not_last_tile
from mjcalc.scoring.patterns.suits import has_gates
from mjcalc.scoring.scorer import complete_decompositions, replaced_by
from mjcalc.scoring.win import Win
from mjcalc.settings.keys import single_changes
from mjcalc.tiles.decompositions import fifth_copy_waits, is_seven_pairs
from mjcalc.tiles.hand import Meld, MeldKind
from mjcalc.tiles.tile import DRAGONS, FLOWERS, SEASONS, WINDS, say_each, say_tiles


class NearMiss(NamedTuple):
    """A pattern that a hand nearly had, and why it doesn't."""

    id: str  # A pattern's id, or `max_tai` for tai lost to the cap.
    why: str


def near_misses(result: ScoredHand) -> list[NearMiss]:
    """Return the patterns that the hand nearly has. The likeliest to be argued over come first."""
    best, tally = result.verdict.facts, result.verdict.tally
    found: dict[str, str] = {}
    unplayed: set[str] = set()
    if not tally.is_limit:  # Nothing could have added to a limit hand.
        every_way = complete_decompositions(best.hand, best.win, best.rules)
        for finder in (_unplayed, _last_tile, _ping_hu, _men_qing, _one_pong, _pongs, _flushes):
            for facts in (best, *every_way) if len(every_way) > 1 else (best,):
                for name, why in finder(facts):
                    found.setdefault(name, why)
                    if finder is _unplayed:
                        unplayed.add(name)
        for facts in every_way:
            if facts.has(FOUR_CHI) and not best.has(FOUR_CHI):
                found.setdefault(_ping_hu_kind(facts), tr("The tiles score more as pongs."))
        if result.known.seat and result.known.round:
            found |= _other_seats(best)
    replaced = replaced_by(dict(tally.earned))
    misses = [
        NearMiss(
            name, join_sentences(tr("{pattern} does not count.", pattern=PATTERNS[name].name), why)
        )
        for name, why in found.items()
        if name not in dict(tally.earned) and name not in replaced
        if plays(best.rules, name) or name in unplayed
    ]
    if tally.raw_tai > tally.tai:
        why = tr(
            "The hand has {raw_tai} tai, but the cap is {tai} (max_tai).",
            raw_tai=tally.raw_tai,
            tai=tally.tai,
        )
        misses.append(NearMiss("max_tai", why))
    return misses


_Reasons = Iterator[tuple[str, str]]  # A pattern's id, and why the hand doesn't have it.


def _not_played(name: str) -> str:
    return tr("This table doesn't play it (tai.{name}=0).", name=name)


def _unplayed(facts: HandFacts) -> _Reasons:
    """Yield the patterns that the hand fits but this table has turned off."""
    for name in sorted(dict(facts.rules.tai).keys() | (facts.win.manner & PATTERNS.keys())):
        if not plays(facts.rules, name) and PATTERNS[name].times(facts):
            yield name, _not_played(name)
    if is_seven_pairs(facts.hand) and not plays(facts.rules, "seven_pairs"):
        yield "seven_pairs", _not_played("seven_pairs")


def _ping_hu_kind(facts: HandFacts) -> str:
    return "chou_ping_hu" if facts.hand.bonus else "ping_hu"


def _ping_hu(facts: HandFacts) -> _Reasons:
    if facts.has(FOUR_CHI):
        if obstacle := ping_hu.obstacle(facts):
            yield _ping_hu_kind(facts), _why_not_ping_hu(obstacle, facts)
        if facts.hand.bonus:
            yield "ping_hu", tr("The hand has a flower, season or animal, and that rules it out.")


def _one_pong(facts: HandFacts) -> _Reasons:
    if facts.has(SETS_AND_PAIR) and len(facts.pongs) == 1 and facts.pongs[0].suit != "z":
        pong = say_tiles(Meld(facts.pongs[0], MeldKind.PONG).tiles)
        yield (
            _ping_hu_kind(facts),
            tr("{pong} is a pong, and all four sets must be chi.", pong=pong),
        )


def _why_not_ping_hu(obstacle: ping_hu.PingHuObstacle, facts: HandFacts) -> str:
    pair, winning = facts.pairs[0], facts.hand.winning
    assert winning is not None and facts.win.seat
    match obstacle:
        case ping_hu.PingHuObstacle.VALUED_PAIR:
            if pair in DRAGONS:
                return tr("The pair is {pair}, which is a dragon.", pair=pair.label)
            if pair == facts.win.seat.wind:
                return tr("The pair is {pair}, which is the seat wind.", pair=pair.label)
            return tr("The pair is {pair}, which is the round wind.", pair=pair.label)
        case ping_hu.PingHuObstacle.FOUR_EXPOSED:
            if facts.rules.ping_hu_four_exposed:
                return tr(
                    "With all four chi exposed, it counts only on Zi Mo (ping_hu_four_exposed)."
                )
            return tr("With all four chi exposed, it never counts here (ping_hu_four_exposed).")
        case ping_hu.PingHuObstacle.OTHER_WAIT_MAKES_A_PONG:
            return tr(
                "Its other wait, {tiles}, would not make four chi, and a discard needs two "
                "waits that do (ping_hu_wait). On Zi Mo it would count.",
                tiles=say_each(ping_hu.other_waits(facts.hand), "or"),
            )
        case ping_hu.PingHuObstacle.CLOSED_END:
            return tr(
                "{winning} fills a middle or an edge, and a discard must make the pair or an "
                "open end (ping_hu_wait). On Zi Mo it would count.",
                winning=winning.label,
            )
    held = list(next(group for group in facts.concealed_groups() if winning in group))
    held.remove(winning)
    why = [
        tr(
            "{held} waits only on {winning}, and a discard needs two waits.",
            held=say_tiles(held),
            winning=winning.label,
        )
    ]
    if facts.fei:
        why.insert(0, tr("Each fei counts as the tile that it stands for."))
    if used_up := fifth_copy_waits(facts.hand.minus(winning)):
        why.append(tr("All four {used_up} are in this hand.", used_up=say_each(used_up)))
    return join_sentences(*why, tr("On Zi Mo it would count."))


def _pongs(facts: HandFacts) -> _Reasons:
    if facts.has(SETS_AND_PAIR) and len(facts.chis) == 1:
        yield (
            "all_pongs",
            tr("{tiles} is a chi.", tiles=say_tiles(Meld(facts.chis[0], MeldKind.CHI).tiles)),
        )
    if not facts.has(FOUR_PONGS):
        return
    if opened := _why_barely_open(facts):
        yield "kam_kam_hu", opened
    elif facts.has(UNCLAIMED) and not facts.win.zimo:
        if facts.hand.winning in facts.pairs:
            why = tr(
                "A discard finished the pair, and it needs Zi Mo (kam_kam_hu_pair_from_discard)."
            )
        else:
            why = tr(
                "A discard finished the last pong, so that one isn't concealed. It needs Zi Mo."
            )
        yield "kam_kam_hu", why


def _why_barely_open(facts: HandFacts) -> str | None:
    """Return why the hand is not concealed, if a single set is the cause."""
    claimed = [meld for meld in facts.hand.melds if meld.is_claimed]
    if len(claimed) == 1:
        return tr(
            "{tiles} was claimed, and every set must be concealed.",
            tiles=say_tiles(claimed[0].tiles),
        )
    if not (claimed or facts.has(UNCLAIMED)):
        return tr("A concealed kong opens the hand here (concealed_kong_opens_hand).")
    return None


def _men_qing(facts: HandFacts) -> _Reasons:
    if not facts.has(COMPLETE):
        return
    if not facts.has(UNCLAIMED):
        if counts_men_qing(facts) and (opened := _why_barely_open(facts)):
            yield "men_qing", opened
    elif facts.rules.men_qing == "never":
        yield "men_qing", tr("This table never counts it (men_qing).")
    elif not counts_men_qing(facts):
        yield (
            "men_qing",
            tr("It was won on a discard, and here it counts only on Zi Mo (men_qing)."),
        )


def _flushes(facts: HandFacts) -> _Reasons:
    if not facts.has(SETS_AND_PAIR):
        return
    groups = [tile.suit for tile in (*facts.pairs, *facts.pongs, *facts.chis)]
    main = max("mps", key=groups.count)
    strays = [suit for suit in groups if suit not in (main, "z")]
    if len(strays) == 1 and (groups.count(main) > 1):
        stray = say_tiles(tile for tile in facts.hand.tiles if tile.suit == strays[0])
        yield (
            "half_flush" if "z" in groups else "full_flush",
            tr("{stray} is of a second suit.", stray=stray),
        )
    elif not strays and groups.count("z") == 1:
        honour = max(facts.hand.tiles)
        yield (
            "full_flush",
            tr("{honour} is an honour, which makes it a half flush.", honour=honour.label),
        )
    if facts.has(ONE_SUIT) and has_gates(facts, before_winning=False):
        yield "nine_gates", tr("The hand was not waiting on all nine tiles (nine_gates_any_wait).")


def _last_tile(facts: HandFacts) -> _Reasons:
    if why := why_not_last_tile(facts):
        yield "last_tile", why


def _other_seats(facts: HandFacts) -> dict[str, str]:
    """Return why other players' winds and flowers earn nothing, by pattern id."""
    seat, round_ = facts.win.seat, facts.win.round
    assert seat and round_
    found = {}
    if other_winds := [
        tile for tile in facts.pongs_of(WINDS) if tile not in (seat.wind, round_.wind)
    ]:
        found["seat_wind"] = tr(
            "A pong of {other_winds} earns nothing for {seat} in the {round} round.",
            other_winds=say_each(other_winds, "or"),
            seat=seat.label,
            round=round_.label,
        )
    if any(tile not in seat.flowers for tile in facts.bonus_of(FLOWERS + SEASONS)):
        number = seat.wind.rank
        found["seat_flower"] = tr(
            "Only flower {number} and season {number} are {seat}'s own.",
            number=number,
            seat=seat.label,
        )
    return found


class ScoreWithChange(NamedTuple):
    """The hand's score with one house rule changed."""

    key: str
    value: Value
    scored: ScoredHand


def other_tables(here: ScoredHand, win: Win) -> tuple[list[ScoreWithChange], list[ScoreWithChange]]:
    """Return the single rule changes that alter the result, and those that alter only who pays.

    `win` must be as the player gave it, because what it implies depends on the rules.
    """
    outcomes, payers = [], []
    for key, value, rules in single_changes(here.rules):
        try:
            there = score_hand(here.typed, win, rules)
        except MjcalcError:  # That table would need the other tiles, or a seat that wasn't given.
            continue
        if (there.win, there.tai, there.total) != (here.win, here.tai, here.total):
            outcomes.append(ScoreWithChange(key, value, there))
        elif there.payments != here.payments:
            payers.append(ScoreWithChange(key, value, there))
    return outcomes, payers
