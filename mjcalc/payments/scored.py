"""Score a hand, and give its patterns, its tai and its bill."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from mjcalc.common.language import N_, tr
from mjcalc.common.money import ZERO, show_amount
from mjcalc.common.text import comma_list
from mjcalc.payments.bill import NO_BILL, Bill, Payment, win_bill, win_total
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.pattern import COMPLETE
from mjcalc.scoring.patterns import PATTERNS, pattern_name
from mjcalc.scoring.scorer import Reason, Verdict, best_verdict
from mjcalc.scoring.unknowns import PossibleWin, possible_verdicts, same_in_every_case, with_implied
from mjcalc.scoring.win import Win, check_fei, check_manner, check_players
from mjcalc.tiles.hand import Hand, replace_with_fei
from mjcalc.tiles.notation import check_size, read_hand
from mjcalc.tiles.tile import FEI, Tile

OWN_PATTERN_REASON = N_("this table's own pattern, as claimed")


class _StoredPattern(NamedTuple):
    id: str
    tai: int
    why: str


class ScoredPattern(_StoredPattern):
    """A pattern that a hand has earned: its id, its tai, and why the hand has it.

    `name` and `why` are in the reader's language. The tuple, which a match file stores, is English.
    """

    __slots__ = ()

    @property
    def why(self) -> str:
        return tr(self[2])

    @property
    def name(self) -> str:
        return pattern_name(self.id)

    @property
    def chinese(self) -> str:
        return PATTERNS[self.id].chinese if self.id in PATTERNS else ""


class ScoredHand(NamedTuple):
    """A hand and its score. Its patterns' reasons and its payments are worked out when read."""

    text: str
    typed: Hand  # As it was given, with its fei.
    known: Win  # What was given or implied. `verdict.facts.win` also fills in what was not.
    verdict: Verdict
    at_least: bool = False  # Another case would have a higher `raw_tai`.

    @property
    def win(self) -> bool:
        """Whether the hand wins."""
        return self.verdict.reason is None

    @property
    def reason(self) -> Reason | None:
        """Why the hand does not win, or None."""
        return self.verdict.reason

    @property
    def hand(self) -> str:
        """The hand in standard notation."""
        return str(self.typed)

    @property
    def tai(self) -> int:
        return self.verdict.tally.tai

    @property
    def raw_tai(self) -> int:
        return self.verdict.tally.raw_tai

    @property
    def rules(self) -> HouseRules:
        return self.verdict.facts.rules

    @property
    def patterns(self) -> tuple[ScoredPattern, ...]:
        facts, rows = self.verdict.facts, []
        for name, tai in dict(self.verdict.tally.earned).items():
            for why in PATTERNS[name].reasons(facts) if name in PATTERNS else [OWN_PATTERN_REASON]:
                rows.append(ScoredPattern(name, tai, why))
        return tuple(rows)

    @property
    def fei(self) -> tuple[Tile, ...]:
        """The tiles that the fei stood for, in order. It is empty if the hand is not complete."""
        facts = self.verdict.facts
        if not (facts.fei and facts.has(COMPLETE)):
            return ()
        return tuple(sorted((Counter(facts.hand.tiles) - Counter(self.typed.tiles)).elements()))

    @property
    def as_won(self) -> Hand:
        """The hand as it was given, with the winning tile that was used to score it."""
        tile = self.typed.winning or self.verdict.facts.hand.winning
        is_fei = tile and not self.typed.concealed_copies(tile)
        return self.typed._replace(winning=FEI if is_fei else tile)

    @property
    def groups(self) -> list[list[Tile]]:
        """The sets and pairs outside the melds, with each fei in its place."""
        facts = self.verdict.facts
        stood_for = Counter(facts.hand.concealed) - Counter(self.typed.concealed)
        return replace_with_fei(stood_for.elements(), facts.concealed_groups())

    @property
    def bill(self) -> Bill:
        if not self.win:
            return NO_BILL
        return win_bill(self.tai, self.known, self.rules, self.verdict.tally.fits)

    @property
    def total(self) -> Decimal:
        """The amount that the winner collects."""
        if self.verdict.reason:
            return ZERO
        tally, win = self.verdict.tally, self.known
        # The seats don't change the total, and leaving them out lets more hands share its cache.
        unseated = Win(zimo=win.zimo, seating=win.seating, extra=win.extra)
        return win_total(tally.tai, tally.fits, unseated, self.verdict.facts.rules)

    @property
    def payments(self) -> tuple[Payment, ...]:
        return self.bill.payments


def score_text(text: str, win: Win, rules: HouseRules) -> ScoredHand:
    """Read a hand from text, and return its score."""
    return score_hand(read_hand(text), win, rules, text)


def score_hand(hand: Hand, win: Win, rules: HouseRules, text: str = "") -> ScoredHand:
    """Return the hand's score, after filling in what the way of winning implies, such as Zi Mo."""
    if win.manner or hand.bonus or hand.fei:
        win = with_implied(hand, win, rules)
    return score_win(hand, win, rules, text)


def score_win(hand: Hand, win: Win, rules: HouseRules, text: str = "") -> ScoredHand:
    """Return the hand's score, taking the win exactly as given. `text` is for error messages."""
    if hand.fei:
        check_fei(hand, rules)
    if hand.winning is None or win.seat is None or win.round is None:
        return _score_every_case(hand, win, rules, text)
    if win.manner or hand.fei:
        check_manner(hand, win)
        check_players(win)
    verdict = best_verdict(hand, win, rules)
    if verdict.reason == "incomplete":
        check_size(hand, 14, text)
    return ScoredHand(text, hand, win, verdict)


def _score_every_case(hand: Hand, win: Win, rules: HouseRules, text: str) -> ScoredHand:
    """Return the lowest score over all that was left out, if the tai and the total never differ."""
    verdicts = possible_verdicts(hand, win, rules)
    lowest = min(verdicts.values(), key=lambda verdict: verdict.tally.raw_tai)
    if lowest.reason == "incomplete":  # No seat or round would change that, so don't ask for one.
        advice = tr("Is the winning tile missing? Add it like +5s.") if hand.size == 13 else ""
        check_size(hand, 14, text, advice)
    else:
        same_in_every_case(
            _describe_outcomes(verdicts, win, rules),
            str,
            N_("The tai depends on {unknowns}."),
            hand,
        )
    at_least = any(other.tally.raw_tai > lowest.tally.raw_tai for other in verdicts.values())
    return ScoredHand(text, hand, win, lowest, at_least)


def _describe_outcomes(
    verdicts: Mapping[PossibleWin, Verdict], win: Win, rules: HouseRules
) -> dict[PossibleWin, str]:
    """Return each case's tai in words, with its total where only the totals differ."""
    outcomes = {case: tr("{tai} tai", tai=verdict.tally.tai) for case, verdict in verdicts.items()}
    totals = {
        case: None if reason else win_total(found.tai, found.fits, win, rules)
        for case, (found, _, reason) in verdicts.items()
    }
    if len(set(outcomes.values())) == 1 and len(set(totals.values())) > 1:
        for case, total in totals.items():
            worth = tr("no win") if total is None else show_amount(total, rules.symbol)
            outcomes[case] = comma_list([outcomes[case], worth])
    return outcomes
