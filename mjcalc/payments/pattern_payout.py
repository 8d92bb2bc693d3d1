"""The price of a win that is given by its patterns, such as `ban se, pong pong`."""

from mjcalc.common.errors import ImpossibleError, OmitParameter, RulesError
from mjcalc.common.language import N_, tr
from mjcalc.payments.bill import NO_BILL, WONDERS, win_bill
from mjcalc.payments.payout import WINS, NamedPatterns, PricedPayout, cap_note, read_payout_name
from mjcalc.payments.scored import OWN_PATTERN_REASON, ScoredPattern
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import LIMIT
from mjcalc.scoring.named_win import score_patterns
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.scoring.scorer import PatternTally
from mjcalc.scoring.spoken_patterns import read_patterns
from mjcalc.scoring.win import ROBBERIES, Win, claimed


def price_of_patterns(
    patterns: object, total: object, win: Win, rules: HouseRules, parameter: str = "what"
) -> PricedPayout:
    """Return the bill for these patterns. `total` is the hand's whole tai, if that was given too,
    and `parameter` is the name that it was given under."""
    ids = read_patterns(patterns, rules)
    called = None
    if total is not None:
        called = read_payout_name(total, WINS, or_tai=True, parameter=parameter)
    if called == WONDERS:
        ids, called = (*(id_ for id_ in ids if id_ != WONDERS), WONDERS), None
    for id_ in (WONDERS, "seven_pairs"):  # Unless they earn tai, these are not complete hands.
        if id_ in ids and not plays(rules, id_):
            message = tr(
                "This table doesn't play {pattern} (tai.{pattern_id}=0).",
                pattern=PATTERNS[id_].name,
                pattern_id=id_,
            )
            raise RulesError(message, parameter="patterns")
    found, known, notes = score_patterns(ids, win, rules)
    rows = tuple(ScoredPattern(id_, tai, _why(id_, ids, known, rules)) for id_, tai in found.earned)
    if called:
        found = _with_total(found, called, rules, parameter)
    named = NamedPatterns(_standard_ids(ids, known), called, known, found, rows)
    what = called or str(found.raw_tai)
    if not found.reaches_minimum(known, rules):
        return PricedPayout(what, NO_BILL, found.tai, found.raw_tai, "below_minimum", notes, named)
    bill = win_bill(found.tai, known, rules, found.fits)
    capped = (
        [cap_note(found.raw_tai, found.fits, known, rules)] if found.raw_tai > found.tai else []
    )
    notes = (*capped, *notes, *bill.notes)
    return PricedPayout(what, bill, found.tai, found.raw_tai, None, notes, named)


def _standard_ids(ids: tuple[str, ...], win: Win) -> tuple[str, ...]:
    """Return the same ids for the same win, in whatever order and with whatever flags it came."""
    manners = {"robbing_kong" if manner in ROBBERIES else manner for manner in win.manner}
    rest = [id_ for id_ in ids if id_ not in ("zi_mo", *manners)]  # An entry says if it was Zi Mo.
    return tuple(sorted([*rest, *manners])) or ids


def _why(id_: str, named: tuple[str, ...], win: Win, rules: HouseRules) -> str:
    if claimed([id_], rules.extra_tai):
        return OWN_PATTERN_REASON
    if isinstance(why := PATTERNS[id_].why, str):
        return why
    return N_("as named") if id_ in (*named, *win.manner) else N_("comes with the other patterns")


def _with_total(
    found: PatternTally, called: str, rules: HouseRules, parameter: str
) -> PatternTally:
    """Return the tally with the whole tai that was given. The patterns cannot come to more."""
    if called == LIMIT:
        return found._replace(tai=rules.limit, raw_tai=rules.limit, is_limit=True, bonus_tai=0)
    if int(called) < found.tai:
        raise ImpossibleError(
            tr(
                "These patterns come to {tai} tai, which is more than the total of {called}.",
                tai=found.tai,
                called=called,
            ),
            parameter=parameter,
            fixes=[OmitParameter(tr("Make it {tai} tai", tai=found.tai), parameter)],
        )
    if found.is_limit:
        return found
    raw_tai = max(int(called), found.raw_tai)
    return found._replace(tai=min(raw_tai, rules.max_tai), raw_tai=raw_tai)
