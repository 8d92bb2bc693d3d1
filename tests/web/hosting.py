"""`mjcalc serve` as a real process, on this computer alone."""

import json
import subprocess
from contextlib import contextmanager
from typing import NamedTuple
from urllib.parse import urlsplit

from tests.processes import MJCALC


class Hosted(NamedTuple):
    process: subprocess.Popen
    url: str
    watch_url: str

    @property
    def port(self):
        return urlsplit(self.url).port

    def kill(self):
        self.process.kill()
        self.process.wait()


@contextmanager
def hosted(*options, port=0, **settings):
    command = [*MJCALC, "serve", "--host", "127.0.0.1", "--port", str(port), "--json", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, **settings) as process:
        try:
            links = json.loads(process.stdout.readline())
            yield Hosted(process, links["url"], links["watch_url"])
        finally:
            process.kill()
