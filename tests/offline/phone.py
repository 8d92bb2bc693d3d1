"""The offline app's Python host, run here with no browser."""

from pathlib import Path
from tempfile import mkdtemp
from urllib.parse import urlencode, urljoin

from werkzeug.wrappers import Response

from mjcalc.offline.host import BrowserHost
from tests.web.phone import Phone

ROOT = "https://example.test/club/"


class OfflinePhone(Phone):
    """`stored` has the files that the browser would have stored."""

    def __init__(self, stored=None):
        self.root, self.stored, self.cookies = ROOT, dict(stored or {}), {}
        self.host = BrowserHost(ROOT, mkdtemp(dir=Path.cwd()))
        self.host.load(self.stored)
        self.open()

    def fetch(self, url, method, data=b""):
        headers = {"Accept": "text/html", "Cookie": "; ".join(self.cookies.values())}
        if isinstance(data, dict):
            headers["Content-Type"] = "application/x-www-form-urlencoded"
            data = urlencode(data).encode()
        request = {"url": urljoin(ROOT, url), "method": method, "headers": headers, "body": data}
        reply = self.host.respond(request)
        self.cookies |= {cookie.partition("=")[0]: cookie for cookie in reply["cookies"]}
        self.stored = {
            name: data for name, data in (self.stored | reply["changes"]).items() if data
        }
        response = Response(reply["body"], reply["status"], reply["headers"])
        response.text = response.get_data().decode(errors="replace")
        return reply["url"], response

    def open_file(self, data):
        return self.request(f"{ROOT}files", "POST", data=data)

    @property
    def shared_text(self):
        """The link or the text that the page offers to send."""
        html = self.response.text.partition("readonly>")[2].partition("</textarea>")[0]
        return html.replace("&#10;", "\n")
