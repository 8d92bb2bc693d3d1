"""What every page needs: the match as this request sees it, links, and rendering."""

import zlib
from collections.abc import Mapping
from contextlib import suppress
from functools import cache
from importlib.resources import files
from typing import NamedTuple, cast
from urllib.parse import parse_qsl, unquote, urlencode

from flask import abort, current_app, g, request

from mjcalc import DamagedMatchError, FileError, Match, MatchEntry, Rules, Seat, Status, UsageError
from mjcalc.api import sync
from mjcalc.api.hosting import Host
from mjcalc.common.errors import call, run
from mjcalc.common.language import LANGUAGES, tr
from mjcalc.referee.near_misses import near_misses
from mjcalc.views.hint import best_moves, say_gain
from mjcalc.views.html.environment import environment
from mjcalc.web.gate import MAY_WRITE, WATCH_ONLY

FRAGMENT = "mjcalc.fragment"  # The WSGI key for the address's #fragment, in the offline app.
NO_MATCH = "none"  # The version of a table between matches.
_MAX_NEWS = 5


class Receipt(NamedTuple):
    """The entry that a phone has just confirmed."""

    record: MatchEntry
    was_duplicate: bool  # It was there before this phone confirmed it.


class Visit:
    """One request's view of the match, which stays the same while its page is made."""

    def __init__(self, match: Match | None) -> None:
        self.match = match
        self.status: Status | None = match.status() if match else None
        self.rules: Rules = self.status.rules if self.status else host().rules
        self.version = self.status.version if self.status else NO_MATCH
        self.lost_entries = host().lost if match else []
        self.may_write: bool = request.environ[MAY_WRITE]
        # The version that was on the screen when the player began this entry or question.
        seen = answers_so_far().get("seen") or request.form.get("version")
        self.version_seen = seen or self.version
        self.holder = request.args.get("me") or unquote(request.cookies.get("me", ""))

    def require_match(self) -> Match:
        """Return the match. Raises `UsageError` if none is in play."""
        if not self.match:
            raise UsageError(
                tr("No match is in play."), fixes=[run(tr("Start a match"), call("Match.new"))]
            )
        return self.match

    def record(self, number: object) -> MatchEntry:
        """Return an entry of the match. Raises `UsageError` if there is none of that number."""
        return sync.entry_numbered(self.require_match().status(), number)

    @property
    def hand_seen(self) -> int:
        """The hand that was being played when the player began."""
        status = self.require_match().status()
        then = self.version_seen != self.version and sync.match_at_version(
            status, self.version_seen
        )
        return then.status().hand if then else status.hand

    @property
    def news(self) -> sync.MatchNews | None:
        """What has happened since the player began."""
        if not self.status:
            return None if self.version_seen == NO_MATCH else sync.MatchNews([])
        return sync.news_since(self.status, self.version_seen, _MAX_NEWS)

    @property
    def has_lost_entries(self) -> bool:
        """Whether this phone has shown entries that the match no longer has."""
        status, shown = self.status, (self.version_seen, request.headers.get("Mjcalc-Version", ""))
        changes = (sync.news_since(status, version, 0) for version in shown if status)
        return any(news and news.has_lost_entries for news in changes)

    @property
    def receipt(self) -> Receipt | None:
        """The entry that this phone has just confirmed, if the match still has it."""
        status = self.require_match().status()
        number, already = request.args.get("made", 0, int), "already" in request.args
        last = sync.last_entry_at(status, request.args.get("of", ""))
        if not (last and 0 < number <= last.number and (already or number == status.entries)):
            return None
        record = self.record(number)
        return None if record.undone else Receipt(record, already)

    @property
    def has_left_entry_out(self) -> bool:
        """Whether the player chose "Leave it", and the match has not changed since."""
        return request.args.get("left") == self.version

    @property
    def existing_entry(self) -> MatchEntry | None:
        """The entry that was already there, when the player left theirs out."""
        number = request.args.get("stands", 0, int)
        return self.record(number) if 0 < number <= self.require_match().status().entries else None


def check_may_write() -> None:
    if not request.environ[MAY_WRITE]:
        abort(403, tr(WATCH_ONLY))


def host() -> Host:
    """Return the object that holds the match file that is being served."""
    return cast(Host, current_app.config["HOST"])


def is_offline() -> bool:
    """Return whether these pages are running in the offline app, with no host computer."""
    return current_app.config["SECRETS"] is None


def visit() -> Visit:
    """Return this request's `Visit`. Raises `FileError` if the match has been damaged."""
    if "visit" not in g:
        g.visit = Visit(host().snapshot())
    return cast(Visit, g.visit)


def reload_visit() -> Visit:
    """Return a new `Visit`, after the match has changed during this request."""
    g.pop("visit", None)
    return visit()


def answers_so_far() -> dict[str, str]:
    """Return the query parameters, with the earlier answers that a form sent as `so_far`."""
    query = request.args.to_dict()
    return {**dict(parse_qsl(query.pop("so_far", ""), keep_blank_values=True)), **query}


def link(path: str = "", /, **query: object) -> str:
    """Return the address of a page. A parameter that is None is left out."""
    encoded = urlencode({name: value for name, value in query.items() if value is not None})
    return f"{request.script_root}/{path.lstrip('/')}?{encoded}".removesuffix("?")


def to_number(text: str) -> int | str:
    """Return the number, or else the text unchanged for the library to refuse."""
    with suppress(ValueError):
        return int(text[:20])
    return text


WIND_SIGNS = dict(zip(Seat, "東南西北", strict=True))

_STATIC = {
    "shared.css": ("mjcalc.views.html", "templates", "text/css"),
    "phone.css": ("mjcalc.web", "static", "text/css"),
    "phone.js": ("mjcalc.web", "static", "text/javascript"),
    "icon.svg": ("mjcalc.web", "static", "image/svg+xml"),
}
# Play goes round to the right.
_SIDES = {4: ("near", "right", "far", "left"), 3: ("near", "right", "left")}


class StaticFile(NamedTuple):
    data: bytes
    mimetype: str


@cache
def static_files() -> dict[str, StaticFile]:
    """Return the only files that are ever served, by name."""
    return {
        name: StaticFile((files(package) / folder / name).read_bytes(), mimetype)
        for name, (package, folder, mimetype) in _STATIC.items()
    }


def _static_link(name: str) -> str:
    return link(f"static/{name}", v=zlib.crc32(static_files()[name].data))


def _language_link(code: str) -> str:
    """Return the address that switches to a language, and comes back to this page."""
    if fragment := request.environ.get(FRAGMENT):
        back = "share" if request.path == "/share" else ""
        return f"{link('language', code=code, back=back)}#{fragment}"
    return link("language", code=code, back=link(request.path, **request.args).removeprefix(link()))


def _players_by_side(
    seats: Mapping[Seat, str], players: Mapping[str, object]
) -> dict[str, tuple[Seat, str]]:
    """Return who sits on each side of the phone's holder, who is the first player by default."""
    names = list(seats.values())
    holder = next(name for name in (visit().holder, *players, *names) if name in names)
    sitting, turn = list(seats.items()), names.index(holder)
    return dict(zip(_SIDES[len(names)], sitting[turn:] + sitting[:turn], strict=True))


TEMPLATES = environment("mjcalc.web")
TEMPLATES.globals |= {
    "link": link,
    "language_link": _language_link,
    "is_offline": is_offline,
    "best_moves": best_moves,
    "say_gain": say_gain,
    "near_misses": near_misses,
    "static_link": _static_link,
    "players_by_side": _players_by_side,
}
TEMPLATES.globals |= {"WIND_SIGNS": WIND_SIGNS, "request": request, "LANGUAGES": LANGUAGES}


def render(template: str, **values: object) -> str:
    """Return a page. The script asks for it without the head and the tile drawings."""
    try:
        here = visit()
    except FileError as error:
        here = None
        values["may_repair"] = isinstance(error, DamagedMatchError) and request.environ[MAY_WRITE]
    values |= {"template": template, "is_full_page": "Mjcalc-Part" not in request.headers}
    return TEMPLATES.get_template(template).render(values, visit=here)
