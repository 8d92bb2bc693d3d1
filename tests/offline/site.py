"""The built site on a static server, and a phone's browser that can be closed and opened again."""

import os
import shutil
import signal
import threading
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import Error

from tests.web.browser import CHROMIUM, PHONE, Browser

SUB_PATH = "our club/mahjong"


class _Handler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.requested.append(self.path)


@contextmanager
def static_server(site, folder):
    """Serve a copy of the site under a sub-path. The server has its `url` and its `site`."""
    copy = shutil.copytree(site, Path(folder, SUB_PATH))
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_Handler, directory=folder)) as server:
        server.site, server.requested = copy, []
        server.url = f"http://127.0.0.1:{server.server_port}/{SUB_PATH.replace(' ', '%20')}/"
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


class App(Browser):
    """The app in one tab. `faults` has its script errors, and any request that left the site."""

    def __init__(self, context, url, path=""):
        self.context, self.root, self.faults = context, url, []
        self.page = context.new_page()
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", lambda line: line.type == "error" and self.faults.append(line.text))
        self.page.on("request", self._note_request)
        self.open(path)

    def _note_request(self, request):
        if not request.url.startswith((self.root, "blob:")):
            self.faults.append(request.url)

    def open(self, path=""):
        self.page.goto(self.root + path)
        return self.started()

    def started(self):
        self.page.wait_for_selector("script[src$='phone.js']", state="attached", timeout=120_000)
        return self.wait_until("window.go")

    def wait_until(self, condition):
        """The page's security policy forbids the `eval` that Playwright's own wait would use."""
        self.page.evaluate(f"""async () => {{
          for (let tries = 0; !({condition}); tries++) {{
            if (tries > 3000) throw new Error("It never came true.");
            await new Promise((resolve) => setTimeout(resolve, 10));
          }}
        }}""")
        return self

    def open_file(self, file):
        self.visit("files")
        self.page.set_input_files("[type=file]", file)
        self.page.wait_for_selector("[type=file]", state="detached")
        self.settled()
        return self

    def save(self, words="Save the match file"):
        """Tap a link that saves a file, and return the name and the bytes that it saves."""
        with self.page.expect_download() as download:
            self.tap(words)
        return download.value.suggested_filename, Path(download.value.path()).read_bytes()


def launch(playwright, profile, program=CHROMIUM, **settings):
    """Return a Chromium whose storage is in the folder `profile`, and so outlives it."""
    context = playwright.chromium.launch_persistent_context(
        profile, executable_path=program, **PHONE, **settings
    )
    context.set_default_timeout(30_000)
    return context


def process_ids(context, kind):
    """Return the ids of this browser's processes of one kind: "browser" or "renderer"."""
    found = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    return [process["id"] for process in found["processInfo"] if process["type"] == kind]


def kill_browser(context):
    """Kill every process of the browser at once. Playwright gives it a process group."""
    (browser,) = process_ids(context, "browser")
    assert os.getpgid(browser) != os.getpgrp()
    os.killpg(os.getpgid(browser), signal.SIGKILL)
    with suppress(Error):
        context.close()
