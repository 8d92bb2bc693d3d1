"""The built site in Chromium, at a phone's size."""

import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from mjcalc.offline.build import write_site
from tests.command import ask
from tests.offline.site import App, kill_browser, launch, static_server
from tests.tools.benchmarks import offline
from tests.web.browser import CHROMIUM, HEADLESS_SHELL

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed.")

BEN_WINS = ("Win", "Ben", "Cai", "3 tai")
# Records what the app asks of the browser, which has no screen here to keep awake.
SPIES = """
window.asked = [];
addEventListener("click", () => (window.wasTapped = true), true);
if (window.isSecureContext) {
  navigator.storage.persist = async () => !asked.push("persist");
  navigator.wakeLock.request = async () => {
    if (!window.wasTapped) throw new DOMException("Tap first.", "NotAllowedError");
    asked.push("wake");
    return { release: () => asked.push("sleep") };
  };
  navigator.share = async ({ text, files }) => (window.shared = text ?? await files[0].text());
}
"""
# Follows links from the table, a few to each kind of page, and returns each address's status.
CRAWL = """async (root) => {
  const [queue, statuses, visits] = [[root], {}, {}];
  for (const url of queue) {
    const kind = new URL(url).pathname;
    if (url in statuses || (visits[kind] = (visits[kind] ?? 0) + 1) > 3) continue;
    const response = await fetch(url, { headers: { "Mjcalc-Part": "page" } });
    statuses[url] = response.status;
    if (response.headers.has("Content-Disposition")) continue;
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const links = page.querySelectorAll("#page a[href]:not([target], [lang])");
    queue.push(...[...links].map((link) => link.href));
  }
  return statuses;
}"""


@pytest.fixture
def server(site, tmp_path):
    with static_server(site, tmp_path / "www") as running:
        yield running


@pytest.fixture
def start_browser(server, tmp_path):
    """Return a function that starts this phone's browser, and opens the app in it."""
    apps = []

    def start(program=HEADLESS_SHELL, **settings):
        context = launch(playwright, tmp_path / "profile", program, **settings)
        context.add_init_script(SPIES)
        apps.append(App(context, server.url))
        return apps[-1]

    with sync_playwright() as playwright:
        yield start
    assert not [fault for app in apps for fault in app.faults]


def start_match(app):
    app.tap("Start a match").type(east="Ann", south="Ben", west="Cai", north="Dev")
    return app.tap("Everyone agrees")


def stored_entries(app):
    """Return the kind of each entry in the match file that the app saves."""
    app.visit("files")
    entries = tomllib.loads(app.save()[1].decode()).get("entries", [])
    app.tap("Table")
    return [entry["kind"] for entry in entries]


def comparable(status):
    """The date is left out, since a phone in Singapore may be a day ahead of this computer."""
    return {key: value for key, value in status.items() if key not in ("file", "version", "date")}


def test_an_evening_with_no_network(server, start_browser):
    app = start_browser(CHROMIUM)  # Only the whole browser can say whether it would install it.
    expect(app.page.get_by_text("Ready to work offline")).to_be_visible()
    session = app.context.new_cdp_session(app.page)
    assert session.send("Page.getAppManifest")["errors"] == []
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    app.context.close()
    server.shutdown()
    server.server_close()

    app = start_match(start_browser(CHROMIUM, timezone_id="Asia/Singapore"))
    app.tap(*BEN_WINS, "Record it", "Bite", "Ann", "Record it", "Win", "Dev", "Zi Mo", "2 tai")
    app.page.reload()
    app.started().tap("Record it", "Every hand", "Ben wins 3", "Correct it", "Change: 3 tai")
    app.tap("4 tai", "Record", "Settle", "Send it")
    assert "Cai pays Ben" in app.page.evaluate("shared")
    app.tap("Finish the match", "Finish it").shows("Save a copy")
    name, data = app.save()
    app.tap("Send the file").wait_until("shared.includes('entries') && asked.includes('sleep')")
    assert app.page.evaluate("shared") == data.decode()
    assert {"persist", "wake"} < set(app.page.evaluate("asked"))

    Path(name).write_bytes(data)
    ask("match new --players Ann,Ben,Cai,Dev")
    ask("match win Ben --tai 3 --from Cai")
    ask("match collect Ann bite")
    ask("match win Dev --tai 2 --zimo")
    ask("match fix 1 --tai 4 --yes")
    from_phone = ask("match status --file", name)
    assert comparable(from_phone) == comparable(ask("match status"))
    # Ben's win is 16, 32 and 16; Ann's bite is 2 each; and Dev's Zi Mo is 8 each.
    assert list(from_phone["balances"].values()) == ["-18", "54", "-42", "6"]
    started = tomllib.loads(data.decode())["started"]
    assert (started[:10], started[-6:]) == (from_phone["date"], "+08:00")


def test_a_killed_browser_keeps_what_it_confirmed_and_no_half_entry(start_browser):
    app = start_match(start_browser()).tap(*BEN_WINS, "Record it").shows("Recorded")
    kill_browser(app.context)

    app = start_browser().tap("Bite", "Ann")
    # The worker stops for ever once it has written the file, and before it commits.
    app.page.workers[0].evaluate("""() => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...values) {
        put.apply(this, values).onsuccess = () => { console.log("written"); for (;;); };
      };
    }""")
    with app.page.expect_console_message(lambda line: line.text == "written"):
        app.page.get_by_role("button", name="Record it").dispatch_event("click")
    assert "Recorded" not in app.page.inner_text("main")
    kill_browser(app.context)

    app = start_browser()
    assert stored_entries(app) == ["win"]
    assert stored_entries(app.tap("Bite", "Ann", "Record it")) == ["win", "collect"]


def test_two_tabs_cannot_overwrite_each_other(start_browser):
    one = start_match(start_browser())
    other = App(one.context, one.root)
    tabs = [one.tap("Bite", "Ann"), other.tap("Bite", "Dev")]
    for tab in tabs:
        tab.page.evaluate("""() => {
          window.channel = new BroadcastChannel("tap");
          window.tapped = new Promise((resolve) => (channel.onmessage = resolve))
            .then(() => document.querySelector("form[method=post] button").click());
        }""")
    one.page.evaluate("new BroadcastChannel('tap').postMessage('both at once')")
    for tab in tabs:
        tab.page.evaluate("tapped")
        tab.settled()
    (late,) = [tab for tab in tabs if "Recorded" not in tab.page.inner_text("main")]
    late.shows("Since you began").tap("Record this too")
    assert stored_entries(one) == stored_entries(other) == ["collect", "collect"]


def test_an_entry_that_cannot_be_stored_is_not_shown_as_made(server, start_browser):
    app = start_match(start_browser())
    app.context.close()  # Chromium remembers for a while that there was room.
    app = start_browser()
    session = app.context.new_cdp_session(app.page)
    origin = f"http://127.0.0.1:{server.server_port}"
    session.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    app.tap(*BEN_WINS, "Record it").shows("storage is full")
    app.tap("Table").shows("Hand 1", "h1")
    assert stored_entries(app) == []

    session.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    worker = app.tap(*BEN_WINS).page.workers[0]
    worker.evaluate("""() => {
      self.transaction = IDBDatabase.prototype.transaction;
      IDBDatabase.prototype.transaction = () => { throw new DOMException("", "SecurityError"); };
    }""")
    app.tap("Record it").shows("refused to store")
    expect(app.page.get_by_text("refusing to open")).to_be_visible()
    worker.evaluate("() => { IDBDatabase.prototype.transaction = self.transaction; }")
    app.tap("Try again", "Record it").shows("Recorded")
    assert stored_entries(app) == ["win"]


def test_an_update_is_used_whole_at_the_next_start(server, start_browser):
    def is_new(app):
        return app.page.evaluate("getComputedStyle(document.body).getPropertyValue('--new')") != ""

    app = start_match(start_browser()).tap(*BEN_WINS, "Record it")
    files = {file.name: file.read_bytes() for file in server.site.glob("[!.]*")}
    files["service-worker.js"] = files["service-worker.js"].partition(b"\n")[2]
    files["phone.css"] += b"body { --new: 1; }"
    write_site(server.site, files)
    update = """async () => {
      const next = (await (await navigator.serviceWorker.ready).update()).installing;
      while (next?.state === "installing") await new Promise((r) => (next.onstatechange = r));
      return next?.state;
    }"""
    (server.site / "python.zip").write_bytes(files["python.zip"][:-1])
    assert app.page.evaluate(update) == "redundant"
    (server.site / "python.zip").write_bytes(files["python.zip"])
    assert app.page.evaluate(update) == "installed"
    expect(app.page.get_by_text("A new version is ready")).to_be_visible()
    assert not is_new(app.open())
    app.context.close()
    server.shutdown()
    server.server_close()

    app = start_browser()
    assert is_new(app)
    assert stored_entries(app) == ["win"]
    assert len(app.page.evaluate("caches.keys()")) == 1


def test_a_match_from_a_computer_has_every_page_and_travels_by_link(server, start_browser, started):
    ask("match win Ben '222555m 8899m pong:R +8m cat' --from Cai")
    Path("photo.jpg").write_bytes(bytes(range(256)) * 30_000)
    app = start_browser().open_file("photo.jpg").shows("too large")
    app.open_file("match.toml").tap("Play on with it").shows("Hand 2", "h1")
    statuses = app.page.evaluate(CRAWL, server.url)
    assert len(statuses) > 50
    assert not {url: status for url, status in statuses.items() if status not in (200, 400)}

    link = app.tap("Cai", "Share").page.input_value(".share-text")
    other = App(app.context, server.url, link.removeprefix(server.url))
    other.shows("already has this match").shows("Ben wins 5 tai")
    expect(other.tap("Table").page.locator(".seat[aria-current]")).to_contain_text("Cai")

    app.visit("#" + link.partition("#")[2])
    app.shows("already has this match").tap("中文").shows("已有这个牌局")
    assert app.page.get_attribute("html", "lang") == "zh"
    app.page.reload(wait_until="domcontentloaded")
    app.shows("正在启动").started().shows("已有这个牌局")
    assert not [path for path in server.requested if "match." in path]


def test_the_benchmark_runs(site, pyodide, tmp_path):
    assert "on a slow phone" in " ".join(offline.report(tmp_path, True, site, pyodide))
