"""One request's view of the table, which stays the same while its page is made."""

from contextlib import suppress
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlencode

from flask import abort, current_app, g, request

from mjcalc import Match, Record, Rules, Status, UsageError
from mjcalc.api import following
from mjcalc.api.fronts import call, run
from mjcalc.api.hosting import Host
from mjcalc.web.gate import MAY_WRITE

NO_MATCH = "none"  # The version of a table between matches.
_MOST_NEWS = 5


class News(NamedTuple):
    """What has happened since a screen was drawn. With no `records`, the match itself changed."""

    records: list[Record]
    more: int = 0


class Receipt(NamedTuple):
    record: Record
    already: bool  # It was there before this phone confirmed it.


class Visit:
    def __init__(self, match: Match | None) -> None:
        self.match = match
        self.status: Status | None = match.status() if match else None
        self.rules: Rules = self.status.rules if self.status else host().rules
        self.version = following.version_of(match) if match else NO_MATCH
        self.may_write: bool = request.environ[MAY_WRITE]
        # The version on the screen when the player began on what they are doing now.
        self.seen = answers_so_far().get("seen", self.version)
        self.me = request.args.get("me") or unquote(request.cookies.get("me", ""))

    @property
    def playing(self) -> Match:
        if not self.match:
            raise UsageError("No match is in play.", fixes=[run("To start one", call("Match.new"))])
        return self.match

    def check_may_write(self) -> None:
        if not self.may_write:
            abort(403, "This link can only look.")

    @property
    def news(self) -> News | None:
        if self.seen == self.version:
            return None
        seen = following.entries_seen(self.match, self.seen) if self.match else None
        if seen is None:
            return News([])
        count = self.playing.status().entries - seen
        records = following.latest(self.playing, min(count, _MOST_NEWS))
        return News(records[::-1], count - len(records))

    @property
    def receipt(self) -> Receipt | None:
        """What this phone has just confirmed. It is read from the match, so it is really there."""
        number, already = request.args.get("made", 0, int), "already" in request.args
        entries = self.playing.status().entries
        is_recent = number == entries or (already and number < entries)
        is_this_match = following.entries_seen(self.playing, request.args.get("of", "")) is not None
        if not (number > 0 and is_recent and is_this_match):
            return None
        record = following.record_of(self.playing, number)
        return None if record.undone else Receipt(record, already)

    @property
    def has_left_an_entry(self) -> bool:
        """Like a receipt, it is said until the match moves on."""
        return request.args.get("left") == self.version


def host() -> Host:
    kept: Host = current_app.config["HOST"]
    return kept


def visit() -> Visit:
    """Raises `FileError` if the match has been damaged."""
    if "visit" not in g:
        g.visit = Visit(host().as_it_stands())
    found: Visit = g.visit
    return found


def look_again() -> Visit:
    g.pop("visit", None)
    return visit()


def answers_so_far() -> dict[str, str]:
    """A form sends the earlier answers on as one field, beside its own."""
    given = request.args.to_dict()
    return {**dict(parse_qsl(given.pop("so_far", ""), keep_blank_values=True)), **given}


def link(path: str = "", /, **query: object) -> str:
    given = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{request.script_root}/{path}{'?' if given else ''}{given}"


def number_in(text: str) -> int | str:
    """Anything but a number is passed on as it is, for the library to refuse."""
    with suppress(ValueError):
        return int(text[:20])
    return text
