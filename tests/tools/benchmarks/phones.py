"""`mjcalc serve` on loopback.

Each phone connects from a loopback address of its own, as Linux allows, so that the limit on one
phone's requests is left on.
"""

import http.client
import os
import random
import re
import statistics
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import chdir, suppress
from itertools import cycle
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch
from urllib.parse import urlencode, urlsplit

from werkzeug.wrappers import Response

import mjcalc
from tests.tools.benchmarks.commands import SCORE, match_text, milliseconds
from tests.web.hosting import hosted
from tests.web.phone import Phone

PHONES = 8
TILES = ("1 characters", "4 dots", "7 bamboo", "Pong", "Red dragon", "5 dots", "cat")
ERRANDS = (
    ("Win", "Ben", "Cai", "3 tai", "Record"),
    ("Bite", "Ann", "Record", "Undo", "Record"),
    ("Kong", "Dev", "Concealed", "Record"),
    ("Hand", *TILES, "Score it", "Cai", "Zi Mo", "Enter this win", "other tables", "Record"),
    ("Every hand", "Ben wins 3", "Correct it", "Change: 3 tai", "4 tai", "Record"),
    ("Disputes", "after a chi", "just ended", "5 dots", "6 dots 7 dots", "8 dots"),
    ("Rules", "Settle", "Table"),
)


class Remote(Phone):
    """On a real connection. `waits` has each tap's milliseconds, with its redirect."""

    def __init__(self, url, number=0):
        parts, own = urlsplit(url), (f"127.0.0.{number + 1}", 0)
        self.connection = http.client.HTTPConnection(parts.netloc, timeout=60, source_address=own)
        self.root, self.waits, self.headers = parts.path, [], {}
        self.open()
        self.waits.clear()
        self.headers = {"Mjcalc-Part": "page"}  # As the script asks, once it has loaded.

    def send(self, url, method="GET", data=None, **headers):
        if data:
            headers["Content-Type"] = "application/x-www-form-urlencoded"
        self.connection.request(method, url, data and urlencode(data), self.headers | headers)
        reply = self.connection.getresponse()
        return Response(reply.read(), reply.status, reply.getheaders())

    def fetch(self, url, method, data=None):
        began = time.perf_counter()
        response = self.send(url, method, data)
        while response.status_code == 303:
            response = self.send(url := response.location)
        self.waits.append(1000 * (time.perf_counter() - began))
        response.text = response.get_data(as_text=True)
        assert response.status_code in (200, 409), response.text
        return url, response

    def follow(self):
        response = self.send(self.root, **{"Mjcalc-Version": self.version})
        assert response.status_code in (200, 204)
        if response.status_code == 200:
            response.text, self.response = response.get_data(as_text=True), response


def first_visit(url):
    phone = Remote(url)
    files = re.findall(r'(?:href|src)="([^"]*/static/[^"]*)"', phone.response.text)
    replies = [phone.response, *map(phone.send, files)]
    size = sum(len(reply.data) + len(str(reply.headers)) for reply in replies)
    return f"a first visit: {size / 1000:.0f} kB in {len(replies)} requests"


def taps(url, rounds):
    """Eight phones follow the table, and a ninth taps as fast as a quick thumb."""
    done, tapper = threading.Event(), Remote(url, PHONES)

    def keep_following(number):
        phone = Remote(url, number)
        while not done.wait(1):
            phone.follow()

    with ThreadPoolExecutor(PHONES) as pool:
        followers = [pool.submit(keep_following, number) for number in range(PHONES)]
        try:
            for words in (words for errand in ERRANDS * rounds for words in errand):
                tapper.tap(words)
                time.sleep(0.1)
        finally:
            done.set()
        for follower in followers:
            follower.result()
    (score,) = milliseconds([SCORE], 4 * rounds + 1)
    slow = statistics.quantiles(tapper.waits, n=20)[-1]
    return (
        f"{len(tapper.waits)} taps with {PHONES} phones following: median "
        f"{statistics.median(tapper.waits):.0f} ms, 95% within {slow:.0f} ms, "
        f"against {score:.0f} ms for score"
    )


def memory(host, requests):
    """Each request for a page has another hand or another entry in it, so a cache would show."""
    phones, dice = [Remote(host.url, number) for number in range(4 * PHONES)], random.Random(1)
    sizes, made = [], 0

    def one(phone):
        runs = [f"{n}{n + 1}{n + 2}{dice.choice('mps')}" for n in dice.sample(range(1, 8), 4)]
        hand = urlencode({"tiles": " ".join([*runs, "55z"]), "player": "Ann", "how": "zimo"})
        pages = ["", f"entry/{dice.randint(1, 10)}", f"hand?{hand}", f"hand?{hand}&picked=yes"]
        pages += [f"record/win?player=Ben&how=zimo&tai={dice.randint(1, 5)}", *[None] * 5]
        if (page := dice.choice(pages)) is None:
            phone.follow()
        else:
            assert phone.fetch(phone.root + page, "GET")[1].status_code == 200

    for until in (requests // 10, requests // 2, requests):
        for _, phone in zip(range(made, until), cycle(phones)):
            one(phone)
        kilobytes = subprocess.check_output(["ps", "-o", "rss=", "-p", str(host.process.pid)])
        sizes.append(f"{int(kilobytes) / 1024:.1f} MB after {(made := until):,}")
    return f"memory over requests: {', '.join(sizes)}"


def kills(times):
    """A phone records numbered debts until the host is killed. It then sends its last one again."""
    file, dice = Path("killed.toml"), random.Random(1)
    mjcalc.Match.new("Ann,Ben,Cai,Dev", file=file)
    confirmed, unanswered, cut_off, landed = 0, None, 0, 0

    def notes():
        return [int(record.entry.note) for record in mjcalc.Match.open(file).replay().records]

    for round_ in range(times + 1):
        with hosted("--file", str(file)) as host:
            phone = Remote(host.url)
            if unanswered:
                was_kept = len(notes()) > confirmed
                assert ("Already recorded" if was_kept else "Recorded") in phone.press(
                    unanswered
                ).text
                confirmed, unanswered = confirmed + 1, None
                cut_off, landed = cut_off + 1, landed + was_kept
            killer = threading.Timer(dice.uniform(0, 0.04), host.kill)
            with suppress(OSError, http.client.HTTPException):
                while round_ < times:
                    debt = {"payer": "Ann", "payee": "Ben", "amount": 1, "note": confirmed + 1}
                    unanswered = phone.open("record/transfer", **debt).find("Record")
                    assert "Recorded" in phone.press(unanswered).text
                    confirmed, unanswered = confirmed + 1, None
                    if killer.ident is None:
                        killer.start()
            if killer.ident:
                killer.join()
        kept = notes()
        assert kept == list(range(1, len(kept) + 1)) and len(kept) >= confirmed
    assert len(kept) == confirmed
    return (
        f"{times} kills: all {confirmed} confirmed entries kept once. {cut_off} were cut off and "
        f"sent again, and {landed} of those had been written"
    )


def report(quick):
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        patch.dict(
            os.environ, XDG_STATE_HOME=folder, PYTHONPATH=str(Path(mjcalc.__path__[0]).parent)
        ),
    ):
        Path("match.toml").write_text(match_text(10 if quick else 1_000), "utf-8")
        with hosted() as host:
            yield first_visit(host.url)
            yield taps(host.url, 1 if quick else 5)
            yield memory(host, 20 if quick else 10_000)
        yield kills(2 if quick else 200)
