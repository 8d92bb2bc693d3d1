"""Following a match from a screen that may have fallen behind it."""

import hashlib
import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime, timedelta
from heapq import nlargest

from mjcalc.api.match import Match
from mjcalc.common.errors import MjcalcError
from mjcalc.match.entries import Entry, Won, same_content
from mjcalc.match.state import State, fold
from mjcalc.results.entry import Record
from mjcalc.results.match import Recorded

MOMENTS_AGO = timedelta(minutes=2)

_VERSION = re.compile("([0-9]{1,6})-([0-9a-f]+)-[0-9a-f]+")


def _digest(*values: object) -> str:
    return hashlib.blake2s(ascii(values).encode(), digest_size=4).hexdigest()


def _which(state: State) -> str:
    return _digest(state.sheet.id, state.sheet.started, state.sheet.players)


def version_of(match: Match) -> str:
    """It changes with each entry, with another match, and with an edit that moves the money."""
    state = match.status().state
    return f"{len(state.steps)}-{_which(state)}-{_digest(state.position, state.balances)}"


def entries_seen(match: Match, version: str) -> int | None:
    """How many entries this match had at that version. None if it was no version of this one."""
    state, parts = match.status().state, _VERSION.fullmatch(version)
    if parts and parts[2] == _which(state) and int(parts[1]) <= len(state.steps):
        return int(parts[1])
    return None


def latest(match: Match, count: int) -> list[Record]:
    """The entries that were made last, the newest first."""
    state = match.status().state
    return [Record(step, state) for step in nlargest(count, state.steps, lambda s: s.number)]


def record_of(match: Match, number: object) -> Record:
    """Raises `UsageError` if there is no such entry."""
    state = match.status().state
    return Record(state.step(number), state)


def last_win(match: Match) -> Record | None:
    """The win that ended the last hand, if a win ended it."""
    state = match.status().state
    last = next((step for step in reversed(state.standing) if step.entry.ends_hand), None)
    return Record(last, state) if last and isinstance(last.entry, Won) else None


def just_before(match: Match, number: object) -> Match:
    """The match as it stood when this entry was about to happen. It is for looking at."""
    state = match.status().state
    return Match(state.as_before(state.step(number)))


def made_since(match: Match, version: str, make: Callable[[Match], Recorded]) -> Record | None:
    """The entry that `make` would have made at that version, if somebody has made it since."""
    state, seen = match.status().state, entries_seen(match, version)
    if seen is None or seen == len(state.steps):
        return None
    try:
        then = make(Match(fold(state.sheet._replace(entries=state.sheet.entries[:seen]))))
    except MjcalcError:
        return None
    if not then.entry:
        return None
    meant = then.state.sheet.entries[-1]
    for number, entry in enumerate(state.sheet.entries[seen:], seen + 1):
        same_place = (entry.instead_of, entry.before) == (meant.instead_of, meant.before)
        if same_place and same_content(entry, meant) and not state.step(number).undone_by:
            return Record(state.step(number), state)
    return None


def made_moments_ago(preview: Recorded) -> Record | None:
    """The recent entry that this one may well be a second telling of."""
    if not preview.entry or preview.is_correction:
        return None
    state, new = preview.before.state, preview.entry.entry
    for step in reversed(state.standing):
        if _are_moments_apart(step.entry, new) and _alike(step.entry, new):
            return Record(step, state)
        if isinstance(new, Won) and isinstance(step.entry, Won):
            break  # Somebody has seen a later hand won, so the wins before it are behind them.
    return None


def _are_moments_apart(one: Entry, other: Entry) -> bool:
    with suppress(ValueError, TypeError):  # The times are for people, who may have edited one.
        then, now = datetime.fromisoformat(one.recorded), datetime.fromisoformat(other.recorded)
        return abs(now - then) < MOMENTS_AGO
    return False


def _alike(one: Entry, other: Entry) -> bool:
    """Two people may count the same win differently."""
    if isinstance(one, Won) and isinstance(other, Won):
        return (one.player, one.shooter) == (other.player, other.shooter)
    return same_content(one, other)
