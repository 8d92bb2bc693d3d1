"""The rulings on accidents, such as a wrong number of tiles or a late claim."""

from mjcalc.common.language import N_, tr
from mjcalc.common.names import by_plain_name, plain_name
from mjcalc.referee.disputes import Decision
from mjcalc.rules.house import HouseRules

LENGTHS = {"long": ("大相公", "too many"), "short": ("小相公", "too few")}
DEAD_HAND_ACTIONS = ("win", "claim", "kong", "collect")
NEXT_PLAYER_STEPS = ("waiting", "drew", "racked", "discarded")
PAYMENT_TIMES = ("same_hand", "hand_ended", "next_deal")

_OWN_CHOICE = N_(
    "No written Singapore rule was found for this. The usual answer is mjcalc's own choice, "
    "and your table may agree otherwise."
)


def _decision(answer: bool, verdict: str, why: str, key: str | None = None) -> Decision:
    rule = key and f"accidents.{key}"
    return Decision(answer, verdict, why, rule, notes=(tr(_OWN_CHOICE),), tables_differ=True)


def length_named(text: str) -> str | None:
    """Return long or short from any of its names, or None."""
    return by_plain_name(LENGTHS).get(plain_name(text))


def dead_hand(length: str, action: str, rules: HouseRules) -> Decision:
    """Decide whether a long or short hand may win, claim a discard, kong or collect."""
    if action == "win":
        why = tr(
            "A hand with too many or too few tiles is dead until the next deal. Its player "
            "plays on, and still pays as usual."
        )
        return _decision(False, tr("No, this hand cannot win."), why)
    if action == "collect":
        return _dead_hand_collects(rules)
    is_short = length == "short"
    verdict = {
        ("claim", True): tr("Yes, a short hand may claim a discard for a chi or a pong."),
        ("claim", False): tr("No, a long hand may not claim a discard."),
        ("kong", True): tr("Yes, a short hand may make a kong."),
        ("kong", False): tr("No, a long hand may not make a kong."),
    }[action, is_short]
    why = (
        tr("With too few tiles you may still claim and kong, though you cannot win.")
        if is_short
        else tr("With too many tiles you may only draw and discard until the hand ends.")
    )
    return _decision(is_short, verdict, why)


def _dead_hand_collects(rules: HouseRules) -> Decision:
    key = "dead_hand_collects"
    if rules.accidents.dead_hand_collects:
        why = tr(
            "At this table a long or short hand cannot win, but it still gets instant payments."
        )
        return _decision(True, tr("Yes, this hand may still collect."), why, key)
    why = tr("At this table a long or short hand gets no instant payments, and it still pays.")
    return _decision(False, tr("No, this hand may not collect."), why, key)


# For each value of `claim_until`, the next player's step that ends a claim, and the reason.
_CLAIM_LIMITS = {
    "next_draw": ("drew", N_("At this table you may claim a discard until the next player draws.")),
    "tile_racked": (
        "racked",
        N_(
            "At this table you may claim a discard until the next player puts the drawn tile into "
            "their hand."
        ),
    ),
    "next_discard": (
        "discarded",
        N_("At this table you may claim a discard until the next player discards."),
    ),
}


def late_claim(next_player: str, rules: HouseRules) -> Decision:
    """Decide whether a discard may still be claimed, given how far the next player has got."""
    yes, no = (
        tr("Yes, you may still claim that discard."),
        tr("No, it is too late to claim that discard."),
    )
    if next_player == "waiting":
        return _decision(True, yes, tr("The next player has not drawn yet."))
    if next_player == "discarded":
        why = tr("The next player has discarded, and only the latest discard can be claimed.")
        return _decision(False, no, why)
    too_late, why = _CLAIM_LIMITS[rules.accidents.claim_until]
    in_time = NEXT_PLAYER_STEPS.index(next_player) < NEXT_PLAYER_STEPS.index(too_late)
    return _decision(in_time, yes if in_time else no, tr(why), "claim_until")


def exposed(rules: HouseRules) -> Decision:
    """Decide whether a player may keep a tile of their own that they showed by accident."""
    if rules.accidents.exposed_tile == "no_penalty":
        why = tr("At this table there is no penalty for showing your own tile by accident.")
        return _decision(True, tr("Yes, you may keep that tile."), why, "exposed_tile")
    why = tr("At this table a tile that you show by accident must be your next discard.")
    return _decision(False, tr("No, you may not keep that tile."), why, "exposed_tile")


def take_back(claimed: bool, drawn: bool, rules: HouseRules) -> Decision:
    """Decide whether a player may take back their discard."""
    key, no = "take_back_discard", tr("No, you may not take back your discard.")
    if claimed:
        return _decision(False, no, tr("Another player has already claimed it."))
    if drawn:
        return _decision(False, no, tr("The next player has already drawn."))
    if rules.accidents.take_back_discard:
        why = tr("At this table you may take a discard back until someone claims it or draws.")
        return _decision(True, tr("Yes, you may take back your discard."), why, key)
    return _decision(
        False, no, tr("At this table a discard stands once it has left your hand."), key
    )


def misdeal(after_discard: bool, rules: HouseRules) -> Decision:
    """Decide whether a faulty deal is dealt again. No house rule changes the answer."""
    if after_discard:
        why = tr(
            "The fault was noticed after the first discard. Anyone who has too many or too few "
            "tiles cannot win this hand."
        )
        return _decision(False, tr("No, the hand is not redealt. Play on."), why)
    why = tr("The fault was noticed before the first discard, so the same dealer deals again.")
    return _decision(True, tr("Yes, the hand is redealt."), why)


def late_bonus(rules: HouseRules) -> Decision:
    """Decide whether a player may still replace a bonus tile that they left in their hand."""
    if rules.accidents.late_bonus == "replace_on_turn":
        why = tr("At this table you lay it out on your own turn, and draw a replacement as usual.")
        return _decision(True, tr("Yes, you may still replace it."), why, "late_bonus")
    why = tr(
        "At this table a flower or animal that is left in your hand makes the hand dead. You "
        "cannot win, and you still pay."
    )
    return _decision(False, tr("No, it is too late to replace it."), why, "late_bonus")


# For each value of `late_payment`, the latest time that it allows, and the reason.
_PAYMENT_LIMITS = {
    "same_hand": (
        "same_hand",
        N_("At this table a forgotten bite or kong can be collected only until the hand ends."),
    ),
    "until_next_deal": (
        "hand_ended",
        N_("At this table a forgotten bite or kong can be collected only until the next deal."),
    ),
    "any_time": (
        "next_deal",
        N_("At this table a forgotten bite or kong can be collected at any time."),
    ),
}


def late_payment(when: str, rules: HouseRules) -> Decision:
    """Decide whether a forgotten instant payment may still be collected."""
    yes, no = tr("Yes, you may still collect for it."), tr("No, it is too late to collect for it.")
    if when == "same_hand":
        return _decision(True, yes, tr("The hand is still being played."))
    latest, why = _PAYMENT_LIMITS[rules.accidents.late_payment]
    in_time = PAYMENT_TIMES.index(when) <= PAYMENT_TIMES.index(latest)
    return _decision(in_time, yes if in_time else no, tr(why), "late_payment")
