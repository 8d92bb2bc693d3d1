"""Each phone's own language: the one that was chosen on it, or else its browser's."""

from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from werkzeug.wrappers import Request

from mjcalc import in_language
from mjcalc.common.language import ENGLISH, LANGUAGES

LANGUAGE_COOKIE = "mjcalc-language"


def language_of(environ: WSGIEnvironment) -> str:
    """Return the code of the language in which to answer a request."""
    request = Request(environ, populate_request=False)
    # Werkzeug's best_match would prefer an exact `zh` to an earlier `en-SG`.
    wanted = (tag.partition("-")[0].lower() for tag, quality in request.accept_languages if quality)
    codes = (request.cookies.get(LANGUAGE_COOKIE, ""), *wanted)
    return next((code for code in codes if code in LANGUAGES), ENGLISH.code)


def in_each_phones_language(pages: WSGIApplication) -> WSGIApplication:
    """Return WSGI middleware that makes each page in the language of its request."""

    def respond(environ: WSGIEnvironment, start: StartResponse) -> Iterable[bytes]:
        with in_language(language_of(environ)):
            return pages(environ, start)

    return respond
