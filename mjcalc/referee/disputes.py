"""The rulings on disputes other than bao, and the change of house rule that would reverse one."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from mjcalc.common.errors import (
    AmbiguousError,
    ImpossibleError,
    MjcalcError,
    UsageError,
    errors_about,
)
from mjcalc.common.language import N_, tr
from mjcalc.common.names import by_plain_name, plain_name
from mjcalc.common.text import did_you_mean, fold_text, join_sentences, quote, say_list
from mjcalc.payments.scored import ScoredHand
from mjcalc.referee.reasons import why_no_win
from mjcalc.rules.conflicts import conflicts
from mjcalc.rules.house import HouseRules
from mjcalc.rules.values import LIMIT, MOST_TAI, Value, WholeNumberType
from mjcalc.scoring.patterns import PATTERNS, plays
from mjcalc.scoring.patterns.manner import rule_against_robbing
from mjcalc.scoring.unknowns import possible_verdicts, same_in_every_case
from mjcalc.scoring.win import Win, check_fei
from mjcalc.settings.keys import KEYS, Settings, alternatives, value_of, with_settings
from mjcalc.tiles.hand import Meld, MeldKind, hand_of, meld_of
from mjcalc.tiles.notation import check_size, read_hand
from mjcalc.tiles.seating import Seat, Seating
from mjcalc.tiles.spellings import MELD_WORDS
from mjcalc.tiles.tile import WINDS, Tile, say_each, say_tiles, step, write_tiles


class Decision(NamedTuple):
    """The yes or no that settles a dispute, with its reason."""

    answer: bool
    verdict: str
    why: str
    rule: str | None = None  # The key of the house rule that decides it.
    details: Mapping[str, object] = {}  # Extra fields for the JSON.
    outcome: object = None  # Anything decided besides yes or no, such as who gets the tile.
    notes: tuple[str, ...] = ()
    tables_differ: bool = False  # Customs vary in ways that would not reverse the verdict.


Decide: TypeAlias = Callable[[HouseRules], Decision]


def settings_that_reverse(decide: Decide, rules: HouseRules) -> Settings:
    """Return the fewest changes of house rule that reverse the verdict, or none. Every key is
    tried. If changing the deciding rule makes another rule decide, both are changed."""
    first = decide(rules)
    starts: list[tuple[Settings, Decision]] = [({}, first)]
    for so_far, decision in starts:  # The list grows, so single changes are tried first.
        for key in dict.fromkeys([*filter(None, [decision.rule]), *KEYS]):
            for value in [] if key in so_far else _values_to_try(rules, key):
                settings = {**so_far, key: value}
                other = _try_deciding(decide, with_settings(rules, settings))
                if other and (other.answer, other.outcome) != (first.answer, first.outcome):
                    return settings
                if other and key == decision.rule and other.rule != key:
                    starts.append((settings, other))
    return {}


def _values_to_try(rules: HouseRules, key: str) -> list[Value]:
    """Return other values for this key, the likeliest first."""
    values, now = KEYS[key].type, value_of(rules, key)
    if isinstance(values, WholeNumberType) and values.or_limit:
        return [*dict.fromkeys([*alternatives(rules, key), 0, LIMIT])]
    if isinstance(values, WholeNumberType) and values.most == MOST_TAI and isinstance(now, int):
        return [*sorted(range(values.least, MOST_TAI + 1), key=lambda tai: abs(tai - now))[1:]]
    return alternatives(rules, key)


def _try_deciding(decide: Decide, rules: HouseRules) -> Decision | None:
    """Return the decision under these rules, or None if they cannot give one."""
    try:
        return None if any(conflicts(rules)) else decide(rules)
    except MjcalcError:  # That table would need the other tiles, or a seat that wasn't given.
        return None


def swap(hold: Sequence[Tile], claim: Tile, discard: Tile | None, rules: HouseRules) -> Decision:
    """Decide whether a tile may be discarded straight after a chi or a pong."""
    meld = meld_of([*hold, claim])
    if meld is None or meld.is_kong:
        raise ImpossibleError(
            tr(
                "The tiles {tiles} make no chi or pong. Give the two tiles from the hand, like 67m "
                "for a claim of 5m.",
                tiles=say_tiles([*hold, claim]),
            ),
            parameter="hold",
        )
    check_fei(hand_of(melds=[meld]), rules, "hold")
    if not rules.allow_swap_call:
        _check_one_reading(meld, claim, discard)
    swaps = _swap_tiles(meld, claim)
    barred, tiles = [] if rules.allow_swap_call else swaps, say_each(swaps, "or")
    if discard is None:
        verdict = (
            tr("You may discard anything but {tiles}.", tiles=tiles)
            if barred
            else tr("You may discard anything.")
        )
    elif discard in barred:
        verdict = tr("No, you may not discard {discard}.", discard=discard.label)
    else:
        verdict = tr("Yes, you may discard {discard}.", discard=discard.label)
    if not barred:
        why = tr("This table allows a swap call, so you may even discard {tiles}.", tiles=tiles)
    elif discard is None or discard in barred:
        why = tr(
            "You claimed {claim} to go with {hold}. Discarding {tiles} straight away is a swap "
            "call, because you already held a set.",
            claim=claim.label,
            hold=say_tiles(hold),
            tiles=tiles,
        )
    else:
        why = tr(
            "After you claim {claim}, only discarding {tiles} would be a swap call.",
            claim=claim.label,
            tiles=tiles,
        )
    details = {"barred": [str(tile) for tile in barred]}
    return Decision(
        discard not in barred, verdict, why, "allow_swap_call", details, None if discard else barred
    )


def _swap_tiles(meld: Meld, claim: Tile) -> list[Tile]:
    """Return the tiles that would have made a set with the same two from the hand."""
    if meld.kind is not MeldKind.CHI or claim == meld.tiles[1]:
        return [claim]
    other_end = step(claim, 3 if claim == meld.tile else -3)
    return sorted(tile for tile in (claim, other_end) if tile)


def _check_one_reading(meld: Meld, claim: Tile, discard: Tile | None) -> None:
    """Raise `AmbiguousError` if the answer depends on which end of the chi a fei is at."""
    readings = {chi: _swap_tiles(chi, claim) for chi in meld.readings()}
    if len({discard in swaps if discard else tuple(swaps) for swaps in readings.values()}) > 1:
        holds = [write_tiles(tile for tile in chi.tiles if tile != claim) for chi in readings]
        raise AmbiguousError(
            tr(
                "That depends on what the fei stands for. Give the tiles as {holds}.",
                holds=say_list(holds, "or"),
            ),
            parameter="hold",
            needs={"hold": holds},
        )


def reclaim(discarded: Tile, claim: Tile, drawn_since: bool, rules: HouseRules) -> Decision:
    """Decide whether a player may claim a tile, given their own last discard."""
    why = tr(
        "You last discarded {claim}, so you may not win, pong or chi on another until you have "
        "drawn again.",
        claim=claim.label,
    )
    return _claim_of_a_copy(discarded, claim, drawn_since, why, "allow_reclaim_discard", rules)


def missed(passed: Tile, claim: Tile, drawn_since: bool, rules: HouseRules) -> Decision:
    """Decide whether a player may claim a tile, given the tile that they let pass."""
    why = tr(
        "You let {claim} pass, so you may not win or pong on another until you have drawn again.",
        claim=claim.label,
    )
    return _claim_of_a_copy(passed, claim, drawn_since, why, "allow_missed_claim", rules)


def _claim_of_a_copy(
    earlier: Tile, claim: Tile, drawn_since: bool, why_not: str, key: str, rules: HouseRules
) -> Decision:
    """Refuse a copy of the earlier tile until the player draws, unless rule `key` allows it."""
    yes = tr("Yes, you may claim {claim}.", claim=claim.label)
    if claim != earlier:
        return Decision(
            True,
            yes,
            tr(
                "{claim} is not the same tile as {earlier}.",
                claim=claim.label,
                earlier=earlier.label,
            ),
        )
    if drawn_since:
        return Decision(
            True, yes, tr("You have drawn since then, so you may claim any tile again.")
        )
    if getattr(rules, key):
        return Decision(
            True, yes, tr("This table lets you claim the same tile straight away."), key
        )
    return Decision(False, tr("No, you may not claim {claim}.", claim=claim.label), why_not, key)


def rob(text: str, concealed: bool, seats: Win, rules: HouseRules) -> Decision:
    """Decide whether a hand may win on the tile of another player's kong."""
    hand = read_hand(text)
    check_fei(hand, rules)
    if hand.winning is None:
        raise UsageError(
            tr("Mark the kong's tile with +, like 234567m 345p 67s 99p +8s."), parameter="hand"
        )
    win = seats._replace(
        manner=frozenset(["robbing_concealed_kong" if concealed else "robbing_kong"])
    )
    scores = possible_verdicts(hand, win, rules)
    least = min(scores.values(), key=lambda score: score.tally.raw_tai)
    if least.reason == "incomplete":
        check_size(hand, 14, text)
    answers = {case: score.reason is None for case, score in scores.items()}
    allowed = same_in_every_case(
        answers,
        lambda yes: tr("may rob") if yes else tr("may not"),
        N_("The ruling depends on {unknowns}."),
    )

    tile, tai = hand.winning.label, least.tally.tai
    details = {"tai": tai, "reason": least.reason}
    if allowed:
        why = tr("The hand wins with {tai} tai, counting the robbed kong.", tai=tai)
        if any(score.tally.tai > tai for score in scores.values()):
            why = tr("The hand wins with at least {tai} tai, counting the robbed kong.", tai=tai)
        why = join_sentences(
            why, tr("Whoever made the kong is the shooter, and is not paid for the kong.")
        )
        rule = "rob_concealed_kong" if concealed else None
        return Decision(
            True, tr("Yes, this hand may rob the kong of {tile}.", tile=tile), why, rule, details
        )
    rule = {
        "may_not_rob": rule_against_robbing(least.facts),
        "needs_zi_mo": "fei_any_wait_on_discard",
        "below_minimum": rules.minimum_key(zimo=False),
    }.get(str(least.reason))
    why = why_no_win(ScoredHand(text, hand, win, least)) or ""
    return Decision(
        False, tr("No, this hand may not rob the kong of {tile}.", tile=tile), why, rule, details
    )


def four_winds(
    tiles: Sequence[Tile], interrupted: bool, later: bool, seating: Seating, rules: HouseRules
) -> Decision:
    """Decide whether the hand is redealt after these discards, one from each player."""
    if len(tiles) != len(seating.seats):
        raise UsageError(
            tr(
                "Give one discard for each of the {seats} players. You gave {count}.",
                seats=len(seating.seats),
                count=len(tiles),
            ),
            parameter="tiles",
        )
    key, play_on = "four_winds_redeal", tr("No, the hand is not redealt. Play on.")
    if len(set(tiles)) > 1 or tiles[0] not in WINDS:
        return Decision(
            False, play_on, tr("{tiles} are not all the same wind.", tiles=say_each(tiles))
        )
    if later:
        return Decision(False, play_on, tr("Only each player's first discard counts for a redeal."))
    if interrupted:
        return Decision(False, play_on, tr("A claim or a kong came between the discards."))
    if not rules.four_winds_redeal:
        return Decision(False, play_on, tr("This table does not redeal for matching winds."), key)
    why = tr(
        "Every player's first discard was {tile}. Instant payments are kept, and the same "
        "dealer deals again.",
        tile=tiles[0].label,
    )
    return Decision(True, tr("Yes, the hand is redealt."), why, key)


WIN_NAMES = ("胡", "胡牌", "mahjong", "game")

_CALL_RANKS = {"chi": 0, "pong": 1, "kong": 1, "win": 2, "wonders": 3}
_CALL_WORDS = {
    **{word: str(kind) for word, kind in MELD_WORDS.items() if kind in _CALL_RANKS},
    **dict.fromkeys(("win", *WIN_NAMES), "win"),
    **dict.fromkeys(PATTERNS["thirteen_wonders"].names, "wonders"),
}


class Claim(NamedTuple):
    """One player's call on a discard. `player` is their name in a match, or else their seat's."""

    seat: Seat
    call: str
    player: str

    @property
    def call_name(self) -> str:
        return tr("Thirteen Wonders") if self.call == "wonders" else tr(self.call)


def call_named(text: str) -> str | None:
    """Return chi, pong, kong, win or wonders from any of its names, or None."""
    return {plain_name(word): call for word, call in _CALL_WORDS.items()}.get(plain_name(text))


def read_claims(
    text: str, seat_named: Callable[[str], Seat], names: Mapping[Seat, str]
) -> list[Claim]:
    """Return the claims in text like `S:chi W:pong`. A player's name may have several words."""
    claims = []
    words = " ".join(fold_text(text).replace(",", " ").split())
    for written in map(str.strip, re.findall(r"[^:]*:\S*|[^:]+", words)):
        who, _, word = written.rpartition(":")
        if not (who and (call := call_named(word))):
            raise UsageError(
                join_sentences(
                    tr("{text} is not a claim.", text=quote(written)),
                    did_you_mean(word, _CALL_RANKS),
                    tr(
                        "Give a seat and one of {calls}, like S:chi.",
                        calls=say_list(_CALL_RANKS, "or"),
                    ),
                )
            )
        seat = seat_named(who)
        claims.append(Claim(seat, call, names[seat]))
    return claims


def priority(
    discarder: Seat,
    claims: Sequence[Claim],
    seating: Seating,
    names: Mapping[Seat, str],
    rules: HouseRules,
) -> Decision:
    """Decide which claim gets a discard. `names` has what to call the player in each seat."""
    with errors_about("claims"):
        _check_claims(discarder, claims)
    shooter, next_seat, refused, rule = names[discarder], seating.after(discarder), {}, None
    for claim in claims:
        if claim.call == "chi" and claim.seat != next_seat:
            refused[claim] = tr(
                "{player} may not chi. Only {next_player}, who is next, may.",
                player=claim.player,
                next_player=names[next_seat],
            )
        elif claim.call == "wonders" and not plays(rules, "thirteen_wonders"):
            refused[claim] = tr(
                "{player} cannot win: this table doesn't play Thirteen Wonders.",
                player=claim.player,
            )
            rule = "tai.thirteen_wonders"
    ranked = sorted(
        (claim for claim in claims if claim not in refused),
        key=lambda claim: (-_CALL_RANKS[claim.call], seating.turns(discarder, claim.seat)),
    )
    if not ranked:
        verdict = tr("Nobody gets {shooter}'s discard.", shooter=shooter)
        return Decision(
            False,
            verdict,
            join_sentences(*refused.values()),
            rule,
            {"goes_to": None, "winners": []},
        )
    winners = [claim for claim in ranked if claim.call in ("win", "wonders")]
    if len(winners) > 1 and rules.multiple_winners:
        return _several_winners(winners, shooter, refused.values())
    best, *beaten = ranked
    reasons = [*(_why_beats(best, other, shooter) for other in beaten), *refused.values()]
    verdict = tr("{player} gets {shooter}'s discard.", player=best.player, shooter=shooter)
    why = join_sentences(*reasons) or tr(
        "{player}'s {call} is the only claim.", player=best.player, call=best.call_name
    )
    details = {"goes_to": str(best.seat), "winners": [str(claim.seat) for claim in winners[:1]]}
    if tables_differ := len(winners) > 1:
        why = join_sentences(why, tr("Some tables let every winner win (multiple_winners)."))
    return Decision(True, verdict, why, rule, details, best.seat, tables_differ=tables_differ)


def _several_winners(winners: Sequence[Claim], shooter: str, refusals: Iterable[str]) -> Decision:
    """Return the decision that all these claims win. The first would win alone at most tables."""
    verdict = tr(
        "{players} each win on {shooter}'s discard.",
        players=say_list(claim.player for claim in winners),
        shooter=shooter,
    )
    reasons = [
        tr("At this table everyone who can win on a discard does, and each is paid in full.")
    ]
    why = join_sentences(*reasons, *refusals)
    seats = [str(claim.seat) for claim in winners]
    details = {"goes_to": seats[0], "winners": seats}
    return Decision(True, verdict, why, "multiple_winners", details, winners[0].seat)


def _check_claims(discarder: Seat, claims: Sequence[Claim]) -> None:
    """Raise `ImpossibleError` unless these claims can all be made on one discard."""
    seats = [claim.seat for claim in claims]
    for seat, _, player in claims:
        if seat == discarder:
            raise ImpossibleError(
                tr("{player} threw the tile, and cannot claim it.", player=player)
            )
        if seats.count(seat) > 1:
            raise ImpossibleError(
                tr("{player} claims twice. Give each player's strongest claim.", player=player)
            )
    if len(players := [claim.player for claim in claims if claim.call in ("pong", "kong")]) > 1:
        raise ImpossibleError(
            tr(
                "Only one of {players} can pong or kong it, because a tile has four copies.",
                players=say_list(players),
            )
        )


def _why_beats(best: Claim, other: Claim, shooter: str) -> str:
    if best.call == other.call:
        return tr(
            "{player} beats {other} by being nearer in turn after {shooter}.",
            player=best.player,
            other=other.player,
            shooter=shooter,
        )
    return tr(
        "{player}'s {call} beats {other}'s {other_call}.",
        player=best.player,
        call=best.call_name,
        other=other.player,
        other_call=other.call_name,
    )


RULING_KEYS = {
    "swap": "allow_swap_call",
    "reclaim": "allow_reclaim_discard",
    "missed": "allow_missed_claim",
    "four_winds": "four_winds_redeal",
    "late_claim": "accidents.claim_until",
    "exposed": "accidents.exposed_tile",
    "take_back": "accidents.take_back_discard",
    "late_bonus": "accidents.late_bonus",
    "late_payment": "accidents.late_payment",
}
RULING_NAMES = {
    **{ruling: KEYS[key].names for ruling, key in RULING_KEYS.items()},
    "rob": (*PATTERNS["robbing_kong"].names, *KEYS["rob_concealed_kong"].names),
    "priority": ("截胡", "拦胡", "who gets it", "head bump"),
    "bao": ("包", "包牌", "包赔", "liability", "liable", "pay for all", "pay all", "pays all"),
    "dead_hand": (
        *("相公", "大相公", "小相公", "long hand", "short hand"),
        *("too many tiles", "too few tiles"),
    ),
    "misdeal": ("发错牌", "faulty deal", "wrong deal"),
}


@cache
def _rulings_by_name() -> dict[str, str]:
    return by_plain_name(RULING_NAMES)


def ruling_named(text: str) -> str | None:
    """Return the id of the ruling that has this name, or None."""
    return _rulings_by_name().get(plain_name(text))
