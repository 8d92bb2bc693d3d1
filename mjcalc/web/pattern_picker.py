"""The list of patterns to tap for a win, with a running total."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from mjcalc import AddParameter, MjcalcError, Payout, WinRequest
from mjcalc.common.language import tr
from mjcalc.common.text import comma_list
from mjcalc.scoring.patterns import PATTERNS, pattern_name, plays
from mjcalc.scoring.spoken_patterns import read_patterns, say_patterns
from mjcalc.web.dialogue import YES, Button, Dialogue, NeedsAnswer

_PATTERN = "pattern."  # It goes before a pattern's id, and the answer is how many times it counts.
_COMMONEST = (
    *("animal", "seat_flower", "dragon_pong", "seat_wind", "round_wind", "half_flush"),
    *("all_pongs", "chou_ping_hu", "ping_hu", "men_qing", "full_flush"),
    *("flower_replacement", "kong_replacement", "last_tile", "robbing_kong"),
)


class PatternButton(NamedTuple):
    """One pattern in the list."""

    id: str
    label: str
    chinese: str
    tai: int  # For one of it.
    times: int  # How many times it counts now, whether it was tapped or comes with another.
    is_tapped: bool


def pick_patterns(ask: Dialogue, price: Callable[..., Payout]) -> dict[str, Any]:
    """Return the `patterns` that were tapped, and the `tai` that was recorded with them, if any.

    `price` is `mjcalc.payout` for this winner and shooter.
    """
    known = [*dict.fromkeys([*_COMMONEST, *PATTERNS, *dict(ask.rules.extra_tai)])]
    ids = [id_ for id_ in known for _ in range(_times_tapped(ask, id_))]
    refusal = None
    if (tapped := ask.answers.pop("tap", None)) in known:
        ids, refusal = _after_tap(ids, str(tapped), price)
        ask.answers = {
            name: value
            for name, value in (ask.answers | _changes_for(ask, ids)).items()
            if value is not None
        }
    elif ids and ask.answer("tapped"):
        ask.add_to_trail("tapped", comma_list(say_patterns(ids)))
        return {"patterns": ids, "tai": ask.answer("total")}
    ask.answers.pop("tapped", None)
    ask.answers.pop("total", None)  # From here the running total is the whole count.
    try:
        so_far = price(patterns=ids) if ids else None
    except MjcalcError as error:  # The winner or the shooter has been changed since.
        so_far, refusal = None, error
    raise NeedsAnswer(
        "ask/patterns.html",
        tr("What did the hand have?"),
        buttons=[*filter(None, (_button(id_, ids, so_far, price, ask) for id_ in known))],
        so_far=so_far,
        refusal=refusal and refusal.headline,
        fixes=_fix_buttons(ask, refusal) if refusal else [],
        done=so_far and ask.url(tapped=YES),
    )


def recorded_patterns(win: WinRequest) -> dict[str, object]:
    """Return the answers that give the patterns of a recorded win."""
    counts = {_PATTERN + id_: win.patterns.count(id_) for id_ in win.patterns}
    return {**counts, "total": win.tai, "tapped": YES}


def _times_tapped(ask: Dialogue, id_: str) -> int:
    answer = ask.answer(_PATTERN + id_) or ""
    return int(answer) if answer in tuple("12345678") else 0


def _changes_for(ask: Dialogue, ids: list[str]) -> dict[str, Any]:
    """Return the changes to the answers that leave only these patterns tapped."""
    old = [name for name in ask.answers if name.startswith(_PATTERN)]
    return dict.fromkeys(old) | {_PATTERN + id_: str(ids.count(id_)) for id_ in ids}


def _after_tap(
    ids: list[str], tapped: str, price: Callable[..., Payout]
) -> tuple[list[str], MjcalcError | None]:
    """Return the patterns with one more of this one, or with none if it has reached its most.

    If it cannot be added at all, they are unchanged, and come with the reason.
    """
    try:
        price(patterns=[*ids, tapped])
    except MjcalcError as error:
        return [id_ for id_ in ids if id_ != tapped], None if tapped in ids else error
    return [*ids, tapped], None


def _button(
    id_: str, ids: list[str], so_far: Payout | None, price: Callable[..., Payout], ask: Dialogue
) -> PatternButton | None:
    """Return the pattern's button, or None if it can earn nothing in a hand won this way."""
    tai = 0
    if id_ not in PATTERNS or (plays(ask.rules, id_) and id_ != "zi_mo"):
        with suppress(MjcalcError):
            tai = next((row.tai for row in price(patterns=[id_]).patterns if row.id == id_), 0)
    if not (tai or id_ in ids):
        return None
    counted = sum(row.id == id_ for row in so_far.patterns) if so_far else 0
    chinese = PATTERNS[id_].chinese if id_ in PATTERNS else ""
    times = max(counted, ids.count(id_))
    return PatternButton(id_, pattern_name(id_), chinese, tai, times, id_ in ids)


def _fix_buttons(ask: Dialogue, error: MjcalcError) -> list[Button]:
    """Return a button for each other list of patterns that the error offers."""
    return [
        Button(ask.url(**_changes_for(ask, [*read_patterns(fix.value, ask.rules)])), fix.purpose)
        for fix in error.fixes
        if isinstance(fix, AddParameter) and fix.parameters == ("patterns",)
    ]
