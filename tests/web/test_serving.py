"""The command: where it listens, what it prints, and what it refuses."""

import http.client
import signal
import socket
import subprocess
import sys
from pathlib import Path
from urllib.parse import urlsplit

import ifaddr
import pytest
import segno

from mjcalc.web import server
from mjcalc.web.addresses import place_for
from tests.command import ROOT, ask, refusal, run
from tests.tools.benchmarks import phones
from tests.web.hosting import hosted


@pytest.fixture
def interfaces(monkeypatch):
    """Those that this machine is to seem to have. It still listens on its loopback alone."""
    adapters, listener = [], server._listener
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.setattr(server, "_listener", lambda *_: listener(place_for("localhost").listen, 0))
    monkeypatch.setattr(server.Server, "run", lambda self: self._waitress.close())

    def having(**addresses):
        for name, address in {"lo": "127.0.0.1", **addresses}.items():
            adapters.append(ifaddr.Adapter(name, name, [ifaddr.IP(address, 24, name)]))

    return having


def status(url, method="GET", body=None, **headers):
    parts = urlsplit(url)
    connection = http.client.HTTPConnection(parts.netloc, timeout=20)
    connection.request(method, parts.path, body, headers)
    try:
        return connection.getresponse().status
    finally:
        connection.close()


@pytest.mark.parametrize(
    ("addresses", "chosen"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "10.0.0.7"}, "10.0.0.7"),
        ({"utun3": "10.8.0.2", "en0": "172.20.10.3"}, "172.20.10.3"),
        ({"vEthernet (WSL)": "192.168.80.1", "Wi-Fi": "192.168.1.20"}, "192.168.1.20"),
        ({"eth0": "10.1.2.3", "wlan0": "192.168.1.20"}, "192.168.1.20"),
    ],
)
def test_the_address_is_that_of_the_local_network(interfaces, addresses, chosen):
    interfaces(**addresses)
    links = ask("serve")
    assert urlsplit(links["url"]).hostname == chosen == str(place_for(None).listen)
    assert ("also at 10.1.2.3" in str(links.get("notes"))) == ("eth0" in addresses)


def test_with_no_local_network_it_says_so(interfaces):
    interfaces(eth0="203.0.113.9", wlan0="169.254.3.4", docker0="172.17.0.1")
    assert "on no local network" in refusal("serve")
    assert "--host 127.0.0.1" in refusal("serve")
    assert "is not an address" in refusal("serve --host kitchen")


def test_a_damaged_match_or_a_missing_folder_stops_it(interfaces):
    Path("match.toml").write_text("players = [")
    assert "match.toml" in refusal("serve --host 127.0.0.1", code="file")
    assert "folder does not exist" in refusal(
        "serve --host 127.0.0.1 --file no/m.toml", code="file"
    )


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        message = refusal(f"serve --host 127.0.0.1 --port {port}")
    assert f"Port {port} is in use" in message and "--port" in message


def test_the_code_on_screen_is_the_link_and_fits_40_columns(interfaces, monkeypatch):
    interfaces(wlan0="192.168.100.100")
    monkeypatch.setenv("COLUMNS", "40")
    lines = run("serve").out.splitlines()
    url = next(line.strip() for line in lines if "http://" in line)
    drawn = [line for line in lines if line.startswith("█")]
    dark = [[mark not in light for mark in line] for line in drawn for light in ("█▀", "█▄")]
    wanted = [list(map(bool, row)) for row in segno.make_qr(url, error="L").matrix_iter(border=2)]
    assert dark[: len(wanted)] == wanted
    assert max(len(line) for line in lines if "http://" not in line) <= 40


def test_the_commands_in_the_help_and_the_manual_run(interfaces):
    interfaces(wlan0="192.168.1.20")
    shown = run("serve --help").out + (ROOT / "docs/phones.md").read_text("utf-8")
    lines = [line.strip() for line in shown.splitlines() if line.strip().startswith("mjcalc serve")]
    assert len(lines) >= 3
    for line in lines:
        assert "Scan this" in run(line.removeprefix("mjcalc ")).out


@pytest.mark.usefixtures("started")
def test_links_outlast_a_restart_until_new_ones_are_asked_for():
    with hosted() as first:
        assert (status(first.url), status(first.watch_url)) == (200, 200)
    with hosted(port=first.port) as second:
        assert (second.url, second.watch_url) == (first.url, first.watch_url)
    with hosted("--new-links", port=first.port) as third:
        assert [status(url) for url in (first.url, first.watch_url, third.url)] == [403, 403, 200]


@pytest.mark.usefixtures("started")
def test_oversized_requests_are_refused_and_nothing_is_logged():
    with hosted(stderr=subprocess.PIPE) as host:
        draw = f"{host.url}record/draw"
        assert status(draw, "POST", **{"Content-Length": str(10**9)}) == 413
        assert status(host.url, Cookie="x" * 33_000) == 431
        assert status(host.url, Cookie="x" * 31_000) == 200
        assert status(host.url, Host="elsewhere.example") == 421
        host.process.send_signal(signal.SIGTERM if sys.platform == "win32" else signal.SIGINT)
        assert host.process.communicate(timeout=20) == (b"", b"")


def test_no_other_command_loads_the_server():
    script = (
        "import sys; from mjcalc.cli.app import run; run(['--help']); run(['payout', '3']);"
        "sys.exit(bool({'flask', 'jinja2', 'waitress', 'segno', 'ifaddr'} & sys.modules.keys()))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).returncode == 0


@pytest.mark.usefixtures("started")
def test_a_first_visit_is_under_250_kb():
    with hosted() as host:
        assert 10 < int(phones.first_visit(host.url).split()[3]) < 250
