"""The Flask application: its routes, headers and error pages."""

import sys
from contextlib import suppress

from flask import Flask, Response, request
from werkzeug.exceptions import HTTPException

from mjcalc import FileError, MjcalcError
from mjcalc.api.hosting import Host, Secrets
from mjcalc.common.language import tr
from mjcalc.web import (
    dispute_pages,
    hand_pages,
    lesson_pages,
    new_match_pages,
    record_pages,
    settle_pages,
    table_pages,
)
from mjcalc.web.dialogue import fix_buttons
from mjcalc.web.gate import SECURITY_HEADERS
from mjcalc.web.language import in_each_phones_language
from mjcalc.web.visit import render, static_files, visit

_YEAR_SECONDS = 365 * 24 * 60 * 60


def create_app(host: Host, secrets: Secrets | None) -> Flask:
    """Return the pages. The offline app has no links to the table, and so no `secrets`."""
    app = Flask(__name__, static_folder=None)
    app.config.update(HOST=host, SECRETS=secrets)
    for module in (
        table_pages,
        record_pages,
        hand_pages,
        dispute_pages,
        lesson_pages,
        new_match_pages,
        settle_pages,
    ):
        app.register_blueprint(module.pages)
    app.add_url_rule(f"/static/<any({', '.join(map(repr, static_files()))}):name>", None, _static)
    app.wsgi_app = in_each_phones_language(app.wsgi_app)  # type: ignore[method-assign,assignment]
    app.before_request(_skip_if_unchanged)
    app.after_request(_add_headers)
    app.register_error_handler(MjcalcError, _show_refusal)
    app.register_error_handler(HTTPException, _show_http_error)
    app.register_error_handler(Exception, _show_fault)
    return app


def _static(name: str) -> Response:
    file = static_files()[name]
    response = Response(file.data, mimetype=file.mimetype)
    response.cache_control.max_age = _YEAR_SECONDS  # Its link changes when it does.
    return response


def _skip_if_unchanged() -> Response | None:
    """Answer with nothing if the phone already shows this version of the match."""
    shown = request.headers.get("Mjcalc-Version")
    with suppress(FileError):
        if shown and request.method == "GET" and shown == visit().version:
            return Response()  # Not a 204, after which Waitress closes the connection.
    return None


def _add_headers(response: Response) -> Response:
    response.headers.update(SECURITY_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response


def _show_refusal(error: MjcalcError) -> tuple[str, int]:
    page = render("problem.html", message=error.message, fixes=fix_buttons(error.fixes))
    return page, 409 if isinstance(error, FileError) else 400


def _show_http_error(error: HTTPException) -> tuple[str, int]:
    message = tr("There is no such page.") if error.code == 404 else error.description
    return render("problem.html", message=message), error.code or 400


def _show_fault(error: Exception) -> tuple[str, int]:
    """Log a bug and apologise. `request.path` does not include the link's secret."""
    print(f"A fault in mjcalc, at {request.path!a}: {error!a}", file=sys.stderr)
    message = tr("Sorry, that page could not be shown. The table shows what has been recorded.")
    return render("problem.html", message=message), 500
