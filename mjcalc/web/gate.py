"""Access control. Every request passes through here before it reaches a page."""

import hmac
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Response

from mjcalc import in_language
from mjcalc.api.hosting import Secrets
from mjcalc.common.language import N_, language_code, tr
from mjcalc.web.language import language_of

MAX_BYTES = 32 * 1024  # For a request's headers, and for its body.
MAX_REQUESTS, RATE_SECONDS = 500, 10  # From one phone.
MAY_WRITE = "mjcalc.may_write"  # The WSGI key that says whether this link can record.
WATCH_ONLY = N_("This link is for watching, so it can't change the score.")

SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    # With no-referrer, a browser would leave the origin out of our own forms too.
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cross-Origin-Resource-Policy": "same-origin",
}


class RateLimiter:
    """Counts each phone's requests, starting again every few seconds."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._started = clock, clock()
        self._counts: Counter[str] = Counter()
        self._lock = threading.Lock()

    def allows(self, phone: str) -> bool:
        with self._lock:
            if self._clock() - self._started >= RATE_SECONDS:
                self._started, self._counts = self._clock(), Counter()
            self._counts[phone] += 1
            return self._counts[phone] <= MAX_REQUESTS


class Gate:
    """WSGI middleware that lets in only requests whose path starts with a link's secret.

    A cookie would not do: a phone's code scanner often has a browser of its own, and a cookie is
    sent to every port of a host.
    """

    def __init__(
        self, pages: WSGIApplication, secrets: Secrets, names: Iterable[str], port: int
    ) -> None:
        self._pages, self._secrets = pages, secrets
        self._hosts = {name if port == 80 else f"{name}:{port}" for name in names}
        self.rate_limiter = RateLimiter()

    def __call__(self, environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        secret, slash, rest = environ["PATH_INFO"].removeprefix("/").partition("/")
        plays, watches = (hmac.compare_digest(secret.encode(), s.encode()) for s in self._secrets)
        with in_language(language_of(environ)):
            refusal = self._refusal(environ, plays=plays, watches=watches)
        if refusal:
            return refusal(environ, start)
        additions = {"SCRIPT_NAME": f"/{secret}", "PATH_INFO": slash + rest, MAY_WRITE: plays}
        return self._pages(environ | additions, start)

    def _refusal(self, environ: WSGIEnvironment, *, plays: bool, watches: bool) -> Response | None:
        host = environ.get("HTTP_HOST", "").lower()
        if not self.rate_limiter.allows(environ.get("REMOTE_ADDR", "")):
            page = _refusal_page(429, tr("That was too many taps at once. Wait a few seconds."))
            page.headers["Retry-After"] = str(RATE_SECONDS)
            return page
        if host not in self._hosts:  # Another site's name, pointed at this address.
            return _refusal_page(421, tr("Use the address in the host's link."))
        if not (plays or watches):
            return _refusal_page(
                403, tr("This link does not open the table. Scan the host's code again.")
            )
        if environ["REQUEST_METHOD"] in ("GET", "HEAD"):
            return None
        if not plays:
            return _refusal_page(403, tr(WATCH_ONLY))
        origin, site = environ.get("HTTP_ORIGIN"), environ.get("HTTP_SEC_FETCH_SITE")
        if origin not in (None, f"http://{host}") or site not in (None, "same-origin"):
            return _refusal_page(403, tr("Only the table's own pages can record."))
        return None


def _refusal_page(status: int, message: str) -> Response:
    """Return a bare page. `message` is not escaped, so it must never be a visitor's text."""
    page = (
        f'<!DOCTYPE html><html lang="{language_code()}">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>mjcalc</title><main><h1>{message}</h1></main></html>"
    )
    return Response(page, status, {**SECURITY_HEADERS, "Cache-Control": "no-store"}, "text/html")
