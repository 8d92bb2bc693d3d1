"""The offline app in Chromium, on Linux: its size, its start, its taps and its memory."""

import gzip
import statistics
from contextlib import suppress
from itertools import cycle, islice
from pathlib import Path

from playwright.sync_api import sync_playwright

from mjcalc.offline import build
from tests.offline.site import App, launch, process_ids, static_server
from tests.tools.benchmarks.commands import match_text
from tests.tools.benchmarks.phones import ERRANDS

SLOW_PHONE = 4  # CPU time is counted this many times.
TAPS = [words for errand in ERRANDS for words in errand]
# Finds the control that says just these words, or else the first that has them.
FIND = r"""(words) => {
  const nameOf = (control) => [control, ...control.querySelectorAll("[aria-label]")]
    .map((part) => part.getAttribute("aria-label") ?? part.textContent).join(" ")
    .replace(/[^ -~]/g, "").replace(/\s+/g, " ").trim();
  const found = controls().filter((control) => nameOf(control).includes(words));
  window.target = found.find((each) => nameOf(each) === words)
    ?? found.find((each) => !/^(Change:|Take out)/.test(nameOf(each))) ?? found[0];
  if (!target) throw new Error(`${words} is not on: ${page().innerText}`);
}"""
# Returns the milliseconds from the click until the next page has been laid out.
TAP = """async () => {
  const began = performance.now();
  await new Promise((resolve) => {
    const watcher = new MutationObserver(() => isBusy || resolve(watcher.disconnect()));
    watcher.observe(document.body, { childList: true, attributes: true, subtree: true });
    target.click();
  });
  document.body.offsetHeight;
  return performance.now() - began;
}"""
# A site that only starts Pyodide in a worker, from the same kind of cache as the app.
PYODIDE_ALONE = {
    "index.html": b'<script type="module" src="./start.js"></script>',
    "start.js": b"""
        await navigator.serviceWorker.register("service-worker.js");
        await navigator.serviceWorker.ready;
        new Worker("worker.js", { type: "module" }).onmessage = () => console.log("started");
    """,
    "worker.js": b"""
        import { loadPyodide } from "./pyodide.mjs";
        loadPyodide().then((pyodide) => postMessage(pyodide.runPython("1")));
    """,
}


def cpu_milliseconds(renderers, name):
    """Return the CPU time used so far by the threads whose names start with `name`."""
    total = 0
    for task in (task for pid in renderers for task in Path(f"/proc/{pid}/task").glob("*")):
        with suppress(FileNotFoundError, ProcessLookupError):  # A pool's threads come and go.
            if (task / "comm").read_text().startswith(name):
                total += int((task / "schedstat").read_text().split()[0])
    return total / 1e6


def starts(app, server, pyodide, runs):
    """Pyodide alone is timed as it is published, and with the app's precompiled library too."""
    shared = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "pyodide-lock.json")
    files = PYODIDE_ALONE | {name: (server.site / name).read_bytes() for name in shared}
    files["service-worker.js"] = Path(build.__file__).with_name("site") / "service-worker.js"
    files["service-worker.js"] = files["service-worker.js"].read_bytes()
    libraries = {"published": pyodide / "python_stdlib.zip", "compiled": server.site / "python.zip"}
    times = {name: [] for name in ("app", *libraries)}
    for name, file in libraries.items():
        build.write_site(
            server.site.parent / name, files | {"python_stdlib.zip": file.read_bytes()}
        )
    for _ in range(runs + 1):  # The first run fills the caches.
        for name in libraries:
            with app.page.expect_console_message(lambda line: line.text == "started"):
                app.page.goto(f"{server.url}../{name}/")
            times[name].append(app.page.evaluate("performance.now()"))
        times["app"].append(app.open().page.evaluate("performance.now()"))
    own, published, compiled = (statistics.median(each[1:]) for each in times.values())
    return (
        f"start from the cache: {own:.0f} ms, which is {own / published:.2f} times Pyodide alone "
        f"({published:.0f} ms), and {own / compiled:.2f} times it with a precompiled library "
        f"({compiled:.0f} ms)"
    )


def taps(app, count):
    """A tap's CPU time is that of Python's worker, and of the page's script, layout and paint."""
    renderers, rows = process_ids(app.context, "renderer"), []

    def cpu():
        return [cpu_milliseconds(renderers, name) for name in ("DedicatedWorker", "chromium")]

    for words in islice(cycle(TAPS), count):
        app.page.evaluate(FIND, words)
        before, waited = cpu(), app.page.evaluate(TAP)
        python, page = (now - then for now, then in zip(cpu(), before, strict=True))
        rows.append((waited, SLOW_PHONE * python, SLOW_PHONE * (python + page)))
        app.page.wait_for_timeout(50)
    titles = ("by the clock", "on a slow phone, Python alone", "on a slow phone, with the page")
    for title, column in zip(titles, zip(*rows, strict=True), strict=True):
        yield (
            f"{count} taps {title}: median {statistics.median(column):.0f} ms, "
            f"95% within {statistics.quantiles(column, n=20)[-1]:.0f} ms, "
            f"{sum(time <= 100 for time in column) / count:.0%} within 100 ms"
        )


def memory(app, count):
    """The taps go on adding entries, so the match grows as it would in play."""
    session, sizes = app.context.new_cdp_session(app.page), []
    for number, words in enumerate(islice(cycle(TAPS), count), 1):
        app.page.evaluate(FIND, words)
        app.page.evaluate(TAP)
        if number % (count // 4) == 0:
            session.send("HeapProfiler.collectGarbage")
            pages = (
                int(Path(f"/proc/{pid}/statm").read_text().split()[1])
                for pid in process_ids(app.context, "renderer")
            )
            sizes.append(f"{max(pages) / 256:.0f} MB after {number:,}")
    return f"the tab's memory over taps: {', '.join(sizes)}"


def report(folder, quick, site=None, pyodide=None):
    pyodide = pyodide or build.download_pyodide(folder)
    site = (
        site or build.build_site(folder / "site", pyodide=pyodide, force=False, report=str).folder
    )
    size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in site.iterdir())
    yield f"the app: {size / 1e6:.2f} MB compressed"
    (folder / "match.toml").write_text(match_text(100), "utf-8")
    with sync_playwright() as playwright, static_server(site, folder / "www") as server:
        app = App(launch(playwright, folder / "profile"), server.url)
        app.open_file(folder / "match.toml").tap("Play on with it")
        if not quick:
            yield starts(app, server, pyodide, 7)
        yield from taps(app, len(TAPS) * (1 if quick else 6))
        yield memory(app, 4 if quick else 2_000)
