"""The pages' host inside the browser. `site/worker.js` passes it requests and stores its files."""

import gc
from collections.abc import Mapping
from pathlib import Path
from typing import NotRequired, TypedDict
from urllib.parse import unquote, urldefrag, urljoin, urlsplit

from jinja2 import ModuleLoader
from werkzeug.test import EnvironBuilder
from werkzeug.wrappers import Response

from mjcalc import load_rules
from mjcalc.api.hosting import Host
from mjcalc.offline import pages
from mjcalc.views.html.environment import environment
from mjcalc.web.app import create_app
from mjcalc.web.gate import MAY_WRITE
from mjcalc.web.visit import FRAGMENT, TEMPLATES

COMPILED_TEMPLATES = "compiled_templates"  # A folder in the zip of bytecode.


class PageRequest(TypedDict):
    """A request from the browser. Its `url` keeps its #fragment, which a server never gets."""

    url: str
    method: str
    headers: dict[str, str]
    body: NotRequired[bytes | memoryview]


class PageReply(TypedDict):
    """The response after any redirects, and what the browser must store before showing it."""

    url: str
    status: int
    headers: dict[str, str]
    body: bytes
    cookies: list[str]  # Each as name=value.
    changes: dict[str, bytes | None]  # Each changed file's contents, or None if it has gone.


class BrowserHost:
    """Answers requests from a `folder` in memory, which is a copy of the browser's stored files.

    `root` is the site's address, ending in a slash.
    """

    def __init__(self, root: str, folder: str) -> None:
        self._root, self._folder = root, Path(folder)
        self._folder.mkdir(exist_ok=True)
        self._files: dict[str, bytes] = {}
        self._app = create_app(self._new_host(), None)
        self._app.register_blueprint(pages.pages)

    def _new_host(self) -> Host:
        return Host(self._folder / "match.toml", load_rules())

    def load(self, files: Mapping[str, bytes | memoryview]) -> None:
        """Start again from these files: at first, and when another tab wrote or storing failed."""
        for file in self._folder.iterdir():
            file.unlink()
        # Made while the folder is empty, since a host refuses to start on a damaged match.
        host = self._app.config["HOST"] = self._new_host()
        self._files = {name: bytes(data) for name, data in files.items()}
        for name, data in self._files.items():
            (self._folder / name).write_bytes(data)
        host.rules = pages.stored_rules(self._folder)

    def respond(self, request: PageRequest) -> PageReply:
        """Return the page for a request. Only a POST changes any file."""
        url, response = request["url"], self._call(request)
        cookies = _cookies_set_by(response)
        while response.location:
            url = urljoin(self._root, response.location)
            # Of two cookies with one name, Werkzeug reads the first.
            newest_first = [*reversed(cookies), request["headers"].get("Cookie", "")]
            headers = {**request["headers"], "Cookie": "; ".join(newest_first)}
            response = self._call({"url": url, "method": "GET", "headers": headers})
            cookies += _cookies_set_by(response)
        return {
            "url": url,
            "status": response.status_code,
            "headers": dict(response.headers),
            "body": response.get_data(),
            "cookies": cookies,
            "changes": self._changes() if request["method"] == "POST" else {},
        }

    def _call(self, request: PageRequest) -> Response:
        address, fragment = urldefrag(request["url"])
        parts = urlsplit(address)
        path = unquote(parts.path).removeprefix(unquote(urlsplit(self._root).path))
        path = "" if path == "index.html" else path
        builder = EnvironBuilder(
            base_url=self._root,
            query_string=parts.query,
            method=request["method"],
            headers=list(request["headers"].items()),
            data=bytes(request.get("body", b"")),
            environ_overrides={MAY_WRITE: True, FRAGMENT: fragment},
        )
        # A shared link leads to the top of the site, since a static server has no other page.
        builder.path = "/received" if fragment and not path else f"/{path}"
        return Response.from_app(self._app, builder.get_environ(), buffered=True)

    def _changes(self) -> dict[str, bytes | None]:
        before = self._files
        self._files = {file.name: file.read_bytes() for file in pages.stored_files(self._folder)}
        names = before.keys() | self._files.keys()
        return {n: self._files.get(n) for n in names if before.get(n) != self._files.get(n)}


def _cookies_set_by(response: Response) -> list[str]:
    return [cookie.partition(";")[0] for cookie in response.headers.getlist("Set-Cookie")]


def start(root: str) -> BrowserHost:
    """Return the host for a built site, whose templates are already compiled."""
    bundle = Path(__file__).parents[2]
    TEMPLATES.loader = environment().loader = ModuleLoader(bundle / COMPILED_TEMPLATES)
    host = BrowserHost(root, "/matches")
    gc.freeze()  # The collector would pause a tap to walk all that has been imported.
    return host
