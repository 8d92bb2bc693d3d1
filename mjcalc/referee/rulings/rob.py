"""Whether a hand may rob a kong. The scorer decides, so this cannot disagree with `score`."""

from mjcalc.common.errors import UsageError
from mjcalc.payments.scored import Scored
from mjcalc.referee.reasons import why_no_win
from mjcalc.referee.rulings.decision import Decision
from mjcalc.rules.house import HouseRules
from mjcalc.scoring.fei import check_fei
from mjcalc.scoring.patterns.manner import rule_against_robbing
from mjcalc.scoring.unknowns import possible_verdicts, same_in_every_case
from mjcalc.scoring.win import Win
from mjcalc.tiles.notation import check_size, read_hand


def rob(text: str, concealed: bool, seats: Win, rules: HouseRules) -> Decision:
    hand = read_hand(text)
    check_fei(hand, rules)
    if hand.winning is None:
        raise UsageError(
            "Mark the kong's tile with +, like 234567m 345p 67s 99p +8s.", parameter="hand"
        )
    win = seats._replace(
        manner=frozenset(["robbing_concealed_kong" if concealed else "robbing_kong"])
    )
    scores = possible_verdicts(hand, win, rules)
    least = min(scores.values(), key=lambda score: score.tally.raw_tai)
    if least.reason == "incomplete":
        check_size(hand, 14, text)
    answers = {case: score.reason is None for case, score in scores.items()}
    allowed = same_in_every_case(answers, lambda yes: "may rob" if yes else "may not", "The ruling")

    kong = f"the {'concealed' if concealed else 'added'} kong of {hand.winning.name}"
    details = {"tai": least.tally.tai, "reason": least.reason}
    if allowed:
        varies = any(score.tally.tai > least.tally.tai for score in scores.values())
        why = (
            f"{hand.winning.name} wins this hand with "
            f"{'at least ' if varies else ''}{least.tally.tai} tai, "
            "the robbing included. Whoever made the kong is the shooter, and isn't paid for it."
        )
        rule = "rob_concealed_kong" if concealed else None
        return Decision(True, f"Yes, this hand may rob {kong}.", why, rule, details)
    rule = {
        "may_not_rob": rule_against_robbing(least.facts),
        "needs_zi_mo": "fei_any_wait_on_discard",
        "below_minimum": rules.minimum_key(zimo=False),
    }.get(str(least.reason))
    why = why_no_win(Scored(text, hand, win, least)) or ""
    return Decision(False, f"No, this hand may not rob {kong}.", why, rule, details)
