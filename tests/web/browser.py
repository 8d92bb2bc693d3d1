"""Phones in Debian's Chromium."""

import re
import shutil

from playwright.sync_api import expect

from tests.command import ROOT
from tests.web.phone import TABS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
# The same engine without the browser's own windows, which take half of a test's CPU time.
HEADLESS_SHELL = shutil.which("chromium-headless-shell") or CHROMIUM
AXE = ROOT / ".ci/node_modules/axe-core/axe.min.js"
PHONE = {"viewport": {"width": 360, "height": 680}, "is_mobile": True, "has_touch": True}


class Browser:
    """`faults` has whatever the browser complained of, and whatever it fetched from elsewhere."""

    def __init__(self, chromium, url, **settings):
        self.context, self.root, self.faults = chromium.new_context(**PHONE, **settings), url, []
        self.context.set_default_timeout(15_000)
        self.page = self.context.new_page()
        self.page.on("pageerror", self.faults.append)
        self.page.on("console", self._note_policy)
        self.page.on("request", lambda r: r.url.startswith(url) or self.faults.append(r.url))
        self.open()

    def _note_policy(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def open(self, path=""):
        self.page.goto(self.root + path)
        return self

    def visit(self, path):
        """As a link would, so that what was loaded into the page stays."""
        self.page.evaluate("(url) => go(url, 'push')", self.root + path)

    def control(self, words):
        """The first whose name has these words. One in a trail has to be asked for as such."""
        if words in TABS:
            return self.page.locator("nav").get_by_role("link", name=words)
        start = "" if words.startswith(("Change:", "Take out")) else "(?!Change:|Take out )"
        name = re.compile(rf"^{start}.*{re.escape(words).replace('/', '.')}")
        roles = [self.page.get_by_role(role, name=name) for role in ("link", "button")]
        return roles[0].or_(roles[1]).first

    def tap(self, *labels):
        for words in labels:
            control = self.control(words)
            control.wait_for()
            # A script taps faster than any thumb, and could be taken for a double tap.
            self.page.evaluate("lastTap = {}")
            control.tap()
            self.settled()
        return self

    def tap_twice(self, words, apart, across=0.5):
        """On one spot. The page's clock is held, so a slow machine makes the gap no longer."""
        control = self.control(words)
        control.scroll_into_view_if_needed()
        box = control.bounding_box()
        self.page.evaluate("lastTap = {}")
        for now in (0, apart):
            self.page.evaluate(f"() => {{ performance.now = () => {now}; }}")
            self.page.touchscreen.tap(
                box["x"] + box["width"] * across, box["y"] + box["height"] / 2
            )
            self.settled()
        return self

    def settled(self):
        self.page.wait_for_selector("#page:not([aria-busy])", state="attached")

    def type(self, **texts):
        for name, text in texts.items():
            self.page.fill(f"[name={name}]", text)
        self.page.keyboard.press("Enter")
        self.settled()
        return self

    def shows(self, text, where="main"):
        expect(self.page.locator(where)).to_contain_text(text, timeout=15_000)
        return self

    def lacks(self, text):
        expect(self.page.locator("#page")).not_to_contain_text(text)
        return self


RED_PONG = ("Run", "1 characters", "4 dots", "7 bamboo", "Pong", "Red dragon")
