"""Sentences that go with a score: why a hand does not win, and notes on likely mistakes."""

from collections.abc import Iterator

from mjcalc.common.errors import AmbiguousError, MjcalcError, Note, add
from mjcalc.common.language import N_, tr
from mjcalc.common.money import show_amount
from mjcalc.common.text import join_sentences, quote, say_list
from mjcalc.payments.bill import win_total
from mjcalc.payments.payout import cap_note
from mjcalc.payments.scored import ScoredHand, score_hand, score_text
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.pattern import HandFacts
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.scoring.patterns.manner import rule_against_robbing, why_not_last_tile
from mjcalc.scoring.scorer import (
    PatternTally,
    best_verdict,
    every_reading,
    is_complete,
    tally,
    tiles_that_win,
    wins_outright,
)
from mjcalc.scoring.win import ROBBERIES, Win, claimed
from mjcalc.tiles.decompositions import unsplittable
from mjcalc.tiles.hand import Hand
from mjcalc.tiles.notation import second_readings, with_w_as_white
from mjcalc.tiles.tile import HONOURS, WEST, say_each, say_group, say_tiles

_FIFTH_COPY = N_(
    "It would take a fei standing for a fifth copy of a tile, and a set has only four. Tables "
    "differ on this, and some would allow it (fei_as_fifth_copy)."
)


def why_below_minimum(tai: int, win: Win, rules: HouseRules) -> str:
    key, minimum = rules.minimum_key(zimo=win.zimo), rules.minimum(zimo=win.zimo)
    if key == "min_tai":
        return tr(
            "{tai} tai is below the minimum of {minimum} ({key}).",
            tai=tai,
            minimum=minimum,
            key=key,
        )
    zimo = tr("On Zi Mo it would be enough.") if tai >= rules.min_tai else ""
    why = tr(
        "{tai} tai is below the minimum of {minimum} on a discard ({key}).",
        tai=tai,
        minimum=minimum,
        key=key,
    )
    return join_sentences(why, zimo)


def why_too_few(found: PatternTally, win: Win, rules: HouseRules) -> str:
    """Return why these patterns don't reach the minimum."""
    counting = found.toward_minimum(rules)
    sentences = [why_below_minimum(counting, win, rules)]
    if counting < found.tai:
        sentences.append(
            tr("Flowers and animals don't count toward it (bonus_counts_toward_minimum).")
        )
    return join_sentences(*sentences)


def why_not_played(pattern_id: str) -> str:
    return tr(
        "This table doesn't play {pattern} (tai.{pattern_id}=0).",
        pattern=PATTERNS[pattern_id].name,
        pattern_id=pattern_id,
    )


def why_no_win(result: ScoredHand) -> str | None:
    """Return the most useful reason why the hand does not win, or None for a win."""
    match result.reason:
        case "incomplete":
            return _why_incomplete(result)
        case "may_not_rob":
            return _why_not_rob(result.verdict.facts)
        case "needs_zi_mo":
            return _why_zi_mo_only(result)
        case "below_minimum":
            return _why_hand_falls_short(result)
    return None


def _why_zi_mo_only(result: ScoredHand) -> str:
    why = tr(
        "Four sets and a spare fei wait on any tile, and here that cannot win on a discard "
        "(fei_any_wait_on_discard)."
    )
    facts = result.verdict.facts
    hand = result.as_won
    drawn = best_verdict(hand, Win(facts.win.seat, facts.win.round, zimo=True), result.rules)
    if drawn.reason:
        return join_sentences(
            why,
            tr(
                "On Zi Mo it would be below the minimum of {minimum}.", minimum=result.rules.min_tai
            ),
        )
    return join_sentences(why, tr("It needs Zi Mo."))


def _why_hand_falls_short(result: ScoredHand) -> str:
    from mjcalc.referee.near_misses import near_misses  # A winning score starts faster without it.

    why = why_too_few(result.verdict.tally, result.known, result.rules)
    return join_sentences(why, *(miss.why for miss in near_misses(result)[:1]))


def _why_not_rob(facts: HandFacts) -> str:
    key = rule_against_robbing(facts)
    if key == "concealed_kong_face":
        return tr("A concealed kong lies face down here, so nobody can rob it ({key}).", key=key)
    if facts.rules.rob_concealed_kong == "nobody":
        return tr("Nobody may rob a concealed kong here ({key}).", key=key)
    return tr("Only Thirteen Wonders may rob a concealed kong here ({key}).", key=key)


def _why_incomplete(result: ScoredHand) -> str:
    hand, rules = result.typed, result.rules
    if hand.fei and is_complete(hand, rules):  # So a fei would be a copy of the robbed tile.
        return tr(_FIFTH_COPY)
    for irregular in ("seven_pairs", "thirteen_wonders"):
        if not (plays(rules, irregular) or hand.melds) and is_complete(
            hand, rules._replace(tai=((irregular, 1), *rules.tai))
        ):
            return why_not_played(irregular)
    if wins_outright(hand, rules._replace(incomplete_limit_wins=True)):
        return tr(
            "This table needs four sets and a pair even for that hand (incomplete_limit_wins)."
        )
    why = _why_fei_fall_short(hand, rules) if hand.fei else _why_no_sets(hand)
    waits = tiles_that_win(hand.minus(hand.winning), rules) if hand.winning else []
    if hand.winning and waits and hand.winning not in waits:
        why = join_sentences(
            why,
            tr(
                "It was waiting on {waits}, not {winning}.",
                waits=say_each(waits, "or"),
                winning=hand.winning.label,
            ),
        )
    return why


def _why_no_sets(hand: Hand) -> str:
    if stuck := say_list(map(say_tiles, unsplittable(hand))):
        return tr(
            "A hand needs four sets and one pair, and {stuck} will not split into them.",
            stuck=stuck,
        )
    return tr("A hand needs four sets and one pair, and this has several pairs.")


def _why_fei_fall_short(hand: Hand, rules: HouseRules) -> str:
    from mjcalc.scoring.fei import needs_a_fifth_copy  # A score with no fei starts faster.

    if needs_a_fifth_copy(hand) or not hand.meld_readings(rules.most_copies):
        return tr(_FIFTH_COPY)
    why = tr("A hand needs four sets and one pair, and its fei are too few to make them.")
    filled = (
        real.plus(tile) if tile else real
        for real in hand.meld_readings(rules.most_copies)
        for tile in (None, *(HONOURS if hand.loose_fei else ()))
    )
    if any(wins_outright(real.without_fei(), rules) for real in filled):
        why = join_sentences(why, tr("A win with no complete hand needs real tiles."))
    return why


def score_notes(result: ScoredHand) -> list[str]:
    """Return notes on what the score assumes, where a player could easily have made a mistake."""
    found = [
        *second_readings(result.text),
        *_white_warning(result),
        *_zi_mo_note(result),
        *omission_warnings(result),
        *_assumed_wind_notes(result),
        *_worthless_manners(result),
        *_unused_extra_notes(result),
        *_fei_meld_notes(result),
        *_higher_price_note(result),
    ]
    if why := why_not_last_tile(result.verdict.facts):
        found.append(join_sentences(tr("The last tile earns nothing."), why))
    if result.win and result.raw_tai > result.tai:
        found.append(
            cap_note(result.raw_tai, result.verdict.tally.fits, result.known, result.rules)
        )
    return found


def _white_warning(result: ScoredHand) -> Iterator[str]:
    white = with_w_as_white(result.text) if result.typed.copies(WEST) else None
    if white is None:
        return
    try:
        other = score_text(white, result.known, result.rules)
    except MjcalcError:
        return
    if other.win and (other.tai > result.tai or not result.win):
        yield (
            tr(
                'W is the West wind. If you meant the white dragon, write "white". That would '
                "score {tai} tai.",
                tai=other.tai,
            )
        )


def omission_warnings(result: ScoredHand) -> Iterator[str]:
    """Yield a warning for each pattern that a forgotten bonus tile or claimed set would undo."""
    earned = dict(result.verdict.tally.earned)
    if "ping_hu" in earned:
        yield tr("Ping Hu counts only if there is no bonus tile. Was there a flower or an animal?")
    if concealed := [PATTERNS[name].name for name in ("kam_kam_hu", "men_qing") if name in earned]:
        yield tr(
            "{pattern} counts only if no set was claimed. Was there a claimed chi or pong?",
            pattern=concealed[0],
        )


def _assumed_wind_notes(result: ScoredHand) -> Iterator[str]:
    earned, case = dict(result.verdict.tally.earned), result.verdict.facts.win
    if case.seat and not result.known.seat and earned.keys() & {"seat_wind", "seat_flower"}:
        yield tr(
            "Every seat gives at least this tai. This is the score for {seat}.",
            seat=case.seat.label,
        )
    if case.round and not result.known.round and "round_wind" in earned:
        yield tr(
            "Every round gives at least this tai. This is for the {round} round.",
            round=case.round.label,
        )


def _zi_mo_note(result: ScoredHand) -> Iterator[str]:
    """Yield a note if the player did not say how the hand was won, and Zi Mo scores differently."""
    win = result.known
    if win.zimo or win.shooter:
        return
    assumed = tr("You didn't say how it was won, so this is the score on a discard.")
    fix = add(tr("Say how it was won"), "shooter", "zimo")
    try:
        drawn = score_hand(result.typed, win._replace(zimo=True), result.rules)
    except AmbiguousError:
        yield Note(join_sentences(assumed, tr("On Zi Mo the tai may differ.")), fix)
    except MjcalcError:
        return
    else:
        if drawn.win and (drawn.tai != result.tai or not result.win):
            yield Note(
                join_sentences(assumed, tr("On Zi Mo it wins with {tai} tai.", tai=drawn.tai)),
                fix,
            )


def _worthless_manners(result: ScoredHand) -> Iterator[str]:
    for manner in sorted(result.known.manner):
        pattern = "robbing_kong" if manner in ROBBERIES else manner
        if not plays(result.rules, pattern):
            yield why_not_played(pattern)


def _unused_extra_notes(result: ScoredHand) -> Iterator[str]:
    earned = dict(result.verdict.tally.earned)
    for name in claimed(result.known.extra, result.rules.extra_tai):
        if result.win and name not in earned:
            yield tr("{name} adds no tai, because a limit hand stands alone.", name=quote(name))


def _fei_meld_notes(result: ScoredHand) -> Iterator[str]:
    for typed, read in zip(result.typed.melds, result.verdict.facts.hand.melds, strict=False):
        if result.fei and typed.tile != read.tile:
            laid, meant = say_group(typed.as_laid), say_tiles(read.tiles)
            yield tr(
                "The chi {laid} counts as {meant}, which is better for the hand.",
                laid=laid,
                meant=meant,
            )


def _higher_price_note(result: ScoredHand) -> Iterator[str]:
    """Yield a note if the table's own prices would pay more for a reading with fewer tai."""
    best, rules = result.verdict.facts, result.rules
    if not (rules.prices and result.win):
        return
    hand = result.as_won
    totals = {
        win_total(other.tai, other.fits, result.known, rules): other.tai
        for other in map(tally, every_reading(hand, best.win, rules))
        if other.reaches_minimum(best.win, rules)
    }
    if (most := max(totals, default=result.total)) > result.total:
        yield (
            tr(
                "The reading with the most tai counts. Read for {tai} tai, this table's own "
                "prices would make it {most}.",
                tai=totals[most],
                most=show_amount(most, rules.symbol),
            )
        )
