"""Reading a win, an instant payment or a correction that is said in everyday words."""

from collections.abc import Iterator
from typing import Any

from mjcalc.common.errors import UsageError
from mjcalc.common.language import tr
from mjcalc.payments.payout import FALSE_WIN
from mjcalc.scoring.patterns import PATTERNS
from mjcalc.scoring.win import MANNERS
from mjcalc.talk.line import MatchNames
from mjcalc.talk.sentences.clause_matching import ClauseMatch, Clauses
from mjcalc.talk.vocabulary import Fields

WON: Fields = {"won": True}
_FIX: Fields = {"is_fix": True}
_MAYBE_FIX: Fields = {"may_be_fix": True}  # If the rest is a whole entry, the table is asked.
_GUESS: Fields = {"guess": True}
_VERBS = "win|zimo|also"  # Each of these belongs to any name that comes just before it.
# Any kind of sentence may have these.
ASIDES: dict[str, Fields] = {"comma": {}, "and": {}, "hand": {}}
CORRECTING: dict[str, Fields] = {
    "correct": _FIX,
    "sorry|latest": _MAYBE_FIX,
    "latest to": _MAYBE_FIX,
    "no comma": _MAYBE_FIX,
    "hand_word for_hand=number correct": _FIX,
    "correct hand_word for_hand=number": _FIX,
}

WINS_AND_PAYMENTS = Clauses(
    {
        **ASIDES,
        **CORRECTING,
        # What happened.
        "tai|zimo|manner|payment|animals|flag": {},
        "tai=number tai_word": {},
        "tai_word tai=small_number": {},
        "tai=small_number !tai_word|dollars|cents": _GUESS,
        "for tai": {},
        "for tai=small_number tai_word?": {},
        "patterns=pattern": {},
        "no absent=pattern": {},
        "at_limit=limit": _GUESS,
        "extra=extra": {},
        "win": WON,
        "all_pay": {"all_pay": True},
        "one|stays": {},
        "forgot": {"late": True},
        "also": {"also": True},
        # Who won or collects.
        "player=name also? win": WON,
        "winner player=name": WON,
        "player=name beat": WON | _GUESS,
        "player=name rob shooter=name robbed=payment": {"robbing_kong": True},
        "player=name also": {"also": True},
        "player=name zimo": {},
        "player=name take": {},
        "player=name kena payment": {"kena": True},
        "win|zimo|payment|tai by|to player=name": {},
        "tai=small_number tai_word to player=name": {},
        f"player=name player=name? !{_VERBS}": {"bare_player": True} | _GUESS,
        # Who shot.
        "shooter=name shoot|shooter|tile tile?": {},
        "shooter=name shoot tile? and? bao": {"shooter_bao": True},
        "shooter=name shoot tile? to? player=name": {},
        "shooter=name give tile? to? player=name": WON,
        "shooter=name pay|lose to? player=name": WON,
        "shooter=name pay|lose|give tai=small_number tai_word to player=name": {},
        "shooter=name pay|lose|give tai to player=name": {},
        "shooter=name shoot tai=small_number tai_word? to player=name": {},
        "shooter=name let player=name": {},
        "shooter=name kena by? player=name": WON,
        "shooter=name kena|lose|pay|give": WON | _GUESS,
        "shooter=name was_shot by? player=name": WON,
        "player=name was_shot by? shooter=name": WON,
        "player=name beat shooter=name tile|shoot?": WON,
        "player=name win|take|beat shooter=name tile|shoot": {},
        "shooter shooter=name": {},
        "shoot|give by|from shooter=name": {},
        "tile from|by shooter=name": {},
        "from|by shooter=name shoot? tile?": {},
        f"bare_shooter=name !{_VERBS}": _GUESS,
        "of=name flower": {},
        # Who pays for everyone.
        "bao=name kena? bao": {},
        "bao by? bao=name": {},
        "bao": {"shooter_bao": True} | _GUESS,
        # What a correction replaces.
        "not wrong=small_number tai_word?": _MAYBE_FIX,
        "not wrong=tai|zimo|payment|pattern|draw": _MAYBE_FIX,
        "not from? wrong=name": _MAYBE_FIX | {"wrong_name": True},
        "correct hand? from wrong=small_number tai_word? to": _FIX,
        "hand to": {},
    }
)
_LIMIT_MANNERS = ("heavenly", "earthly", "humanly", "kong_on_kong")
_HOW_IT_WAS_SAID = {
    *("is_fix", "wrong", "wrong_name", "bare_shooter", "shooter_bao", "animals", "all_pay"),
    *("also", "kena", "seat", "bare_player", "may_be_fix", "absent", "at_limit", "robbed", "late"),
}
_CORRECTS = {"is_fix", "may_be_fix"}
_WIN_FIELDS = {"tai", "patterns", "zimo", "won", "extra"}


def has_clear_roles(matched: ClauseMatch, names: MatchNames) -> bool:
    """Return whether the clauses are in an order that supports the parts that they give."""
    fields = matched.fields
    if fields.get("kena") and fields["what"] != FALSE_WIN:  # Who is bitten does not collect.
        return False
    if "absent" in fields and fields["absent"] in " ".join(fields.get("patterns", ())):
        return False
    tai = fields.get("tai", "")
    if "at_limit" in fields and not (tai.isdigit() and int(tai) >= names.max_tai):  # `5 tai max`
        return False
    if "also" in fields and not fields.keys() & {"same_tile", "what", "animals"}:
        return False
    can_pay_all = fields.keys() & {"shooter", "bare_shooter"} or fields.get("what") == FALSE_WIN
    if "shooter_bao" in fields and ("bao" in fields or not can_pay_all):
        return False
    if "all_pay" in fields and fields.keys() & {"shooter", "bare_shooter", "bao"}:
        return False
    if "name and name" in " ".join(term.kind for term in matched.terms):
        return False
    return "bare_shooter" not in fields or _may_be_shooter(matched)


def _may_be_shooter(matched: ClauseMatch) -> bool:
    """Return whether a name with no word like `from` stands where a shooter would."""
    fields, kinds = matched.fields, [term.kind for term in matched.terms]
    names = [term.value if term.kind == "name" else None for term in matched.terms]
    at, player = names.index(fields["bare_shooter"]), fields.get("player")
    if "shooter" in fields or (player not in names[:at] if player else not _CORRECTS & {*fields}):
        return False
    before, after = (
        kinds[at - 1] if at else "",
        [kind for kind in kinds[at + 1 :] if kind != "comma"],
    )
    has_own_clause = before == "and" or (before == "comma" and after and kinds[at + 1] != "comma")
    is_a_wind = "patterns" in fields and "seat" in matched.terms[at].fields
    return not (has_own_clause or is_a_wind or {"payment", "animals"} & {*after})


def win_or_payment_fields(
    matched: ClauseMatch, names: MatchNames
) -> Iterator[tuple[str, dict[str, Any]]]:
    """Yield what to call each entry that the clauses could make, and its request's fields."""
    said, fields = matched.fields, _request_fields(matched)
    has_score = bool(fields.keys() & {"tai", "patterns"})
    is_whole = "what" in fields or (has_score and fields.keys() & {"shooter", "zimo"})
    if "player" in fields and "is_fix" not in said and (is_whole or "wrong" not in said):
        yield tr("An instant payment") if "what" in fields else tr("A win"), fields
    is_added_late = (
        "what" in fields and "wrong" not in said and ("for_hand" in said or "late" in said)
    )
    # `hand 3 was 4 tai` can only be a correction, but `hand 3 ben 4` may be a slip in the number.
    is_about_a_hand = "for_hand" in fields and not ("player" in fields and has_score)
    may_be_fix = ("may_be_fix" in said or is_about_a_hand) and not is_added_late
    if fields.keys() - {"for_hand", "won"} and ("is_fix" in said or may_be_fix):
        yield tr("A correction"), _as_fix(fields, matched, names)


def _request_fields(matched: ClauseMatch) -> dict[str, Any]:
    said = matched.fields
    fields = {name: value for name, value in said.items() if name not in _HOW_IT_WAS_SAID}
    if "bare_shooter" in said:
        fields["shooter"] = said["bare_shooter"]
    if "shooter_bao" in said and "shooter" in fields:
        fields["bao"] = fields["shooter"]
    if "animals" in said and fields.setdefault("what", "bite") != "bite":
        raise UsageError(tr("That line has a bite and another payment. Give each its own line."))
    if "of" in fields and fields.get("what") == "bite":
        fields["what"] = "flower_pair"
    if fields.get("what") == "kong" and fields.pop("from_deal", False):
        fields["what"] = "concealed_kong"  # Four tiles from the deal were never on the table.
    if fields.get("what") == FALSE_WIN:
        fields.pop("won", None)
        if fields.get("bao") == fields.get("player"):  # The caller always pays everyone.
            fields.pop("bao", None)
    patterns = " ".join(fields.get("patterns", ())).split()
    if patterns or fields.keys() & {
        "tai",
        *_LIMIT_MANNERS,
    }:  # A manner is then one of its patterns.
        patterns += [name for name in MANNERS if name in PATTERNS and fields.pop(name, False)]
    if patterns:
        fields["patterns"] = tuple(patterns)
    return fields


def _as_fix(fields: dict[str, Any], matched: ClauseMatch, names: MatchNames) -> dict[str, Any]:
    """Return the fields of a correction to the hand that was named, or else to the latest entry."""
    fields = fields | {"fix": True}
    if "for_hand" in fields:
        return fields
    if not names.latest:
        raise UsageError(tr("There is no entry to correct yet."))
    is_win = fields.keys() & _WIN_FIELDS
    owner = names.last_winner if is_win else names.latest_player
    is_other_player = fields.get("player", owner) != owner and "wrong_name" not in matched.fields
    if is_other_player and "wrong" in matched.fields:
        raise UsageError(
            tr(
                "The latest entry of that kind is not {player}'s. Add the hand, like: hand 3",
                player=fields["player"],
            )
        )
    return fields | ({"for_hand": "last"} if is_win else {"number": names.latest})
