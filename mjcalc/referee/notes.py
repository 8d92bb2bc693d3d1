"""What the table should know about an answer: what it rests on, and what made no difference."""

from collections.abc import Iterator

from mjcalc.common.errors import AmbiguousError, MjcalcError
from mjcalc.common.fixes import Note, add
from mjcalc.common.money import show_amount
from mjcalc.common.words import quote
from mjcalc.payments.bill import win_total
from mjcalc.payments.payout import cap_note
from mjcalc.payments.scored import Scored, score_hand, score_text
from mjcalc.referee.reasons import not_played
from mjcalc.scoring.extras import claimed
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.scoring.patterns.manner import why_not_last_tile
from mjcalc.scoring.scorer import every_reading
from mjcalc.scoring.tally import tally
from mjcalc.scoring.win import ROBBERIES
from mjcalc.tiles.notation import second_readings, with_w_as_white
from mjcalc.tiles.tile import WEST


def notes(result: Scored) -> list[str]:
    """Whatever the answer rests on that a player could easily have got wrong."""
    found = [
        *second_readings(result.text),
        *_white_warning(result),
        *_if_self_drawn(result),
        *easy_slips(result),
        *_sample_place(result),
        *_worthless_manners(result),
        *_idle_claims(result),
        *_reread_melds(result),
        *_dearer_reading(result),
    ]
    if why := why_not_last_tile(result.verdict.facts):
        found.append(f"The last tile earns nothing: {why}")
    if result.win and result.raw_tai > result.tai:
        found.append(
            cap_note(result.raw_tai, result.verdict.tally.fits, result.known, result.rules)
        )
    return found


def _white_warning(result: Scored) -> Iterator[str]:
    white = with_w_as_white(result.text) if result.typed.copies(WEST) else None
    if white is None:
        return
    try:
        other = score_text(white, result.known, result.rules)
    except MjcalcError:
        return
    if other.win and (other.tai > result.tai or not result.win):
        yield (
            f"W is the West wind. If you meant the white dragon, write P or white: "
            f"that would score {other.tai} tai."
        )


def easy_slips(result: Scored) -> Iterator[str]:
    earned = dict(result.verdict.tally.earned)
    if "ping_hu" in earned:
        yield "Ping Hu rests on no bonus tile having been typed. Was there a flower or an animal?"
    if concealed := [PATTERNS[name].name for name in ("kam_kam_hu", "men_qing") if name in earned]:
        yield (
            f"{concealed[0]} rests on no claimed set having been typed. "
            "Write any like chi:123m or pong:R."
        )


def _sample_place(result: Scored) -> Iterator[str]:
    earned, case = dict(result.verdict.tally.earned), result.verdict.facts.win
    if case.seat and not result.known.seat and earned.keys() & {"seat_wind", "seat_flower"}:
        yield f"Every seat gives at least this tai. This is {case.seat.label}'s."
    if case.round and not result.known.round and "round_wind" in earned:
        yield f"Every round gives at least this tai. This is the {case.round.label} round's."


def _if_self_drawn(result: Scored) -> Iterator[str]:
    """A win that says nothing is taken to be on a discard, which may be the cheaper reading."""
    win = result.known
    if win.zimo or win.shooter:
        return
    unsaid = "Nothing said how it was won, so this is on a discard. On Zi Mo"
    fix = add("To say which", "shooter", "zimo")
    try:
        drawn = score_hand(result.typed, win._replace(zimo=True), result.rules)
    except AmbiguousError:
        yield Note(f"{unsaid} the tai may differ.", fix)
    except MjcalcError:
        return
    else:
        if drawn.win and (drawn.tai != result.tai or not result.win):
            yield Note(f"{unsaid} it {'is' if result.win else 'wins, with'} {drawn.tai} tai.", fix)


def _worthless_manners(result: Scored) -> Iterator[str]:
    for manner in sorted(result.known.manner):
        pattern = "robbing_kong" if manner in ROBBERIES else manner
        if not plays(result.rules, pattern):
            yield not_played(pattern)


def _idle_claims(result: Scored) -> Iterator[str]:
    earned = dict(result.verdict.tally.earned)
    for name in claimed(result.known.extra, result.rules.extra_tai):
        if result.win and name not in earned:
            yield f"{quote(name)} adds no tai, because a limit hand stands alone."


def _reread_melds(result: Scored) -> Iterator[str]:
    for typed, read in zip(result.typed.melds, result.verdict.facts.hand.melds, strict=False):
        if result.fei and typed.tile != read.tile:
            yield f"{typed} was read as {read}, which is better for the hand."


def _dearer_reading(result: Scored) -> Iterator[str]:
    """The reading with the most tai counts, though a table's own prices may favour another."""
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
            f"The reading with the most tai counts. Read for {totals[most]} tai, this table's own "
            f"prices would make it {show_amount(most, rules.symbol)}."
        )
