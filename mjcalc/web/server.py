"""The HTTP server that phones connect to."""

import errno
import logging
import socket
from collections import Counter
from typing import Any, cast

from waitress.channel import HTTPChannel
from waitress.server import BaseWSGIServer, create_server

from mjcalc import UsageError
from mjcalc.api.hosting import Host
from mjcalc.common.errors import OmitParameter, add
from mjcalc.common.language import N_, tr
from mjcalc.web.addresses import Address, format_for_url, listen_address
from mjcalc.web.app import create_app
from mjcalc.web.gate import MAX_BYTES, Gate

_IDLE_SECONDS = 30  # An open page asks for news every second.
_MAX_CONNECTIONS = 100  # A browser keeps up to six. macOS allows a process 256 open files.
_PORT_ERRORS: dict[int | None, str] = {
    errno.EADDRINUSE: N_("Port {port} is in use, perhaps by an mjcalc that is serving already."),
    errno.EACCES: N_("This user may not listen on port {port}."),
}


class _Connection(HTTPChannel):
    """A connection that makes room for itself, by closing an idle one, when the server is full.

    Waitress would stop accepting connections until some had timed out.
    """

    def __init__(self, *args: Any, **keywords: Any) -> None:
        super().__init__(*args, **keywords)
        # Waitress's stubs give this dict the type of its values.
        connections = [*cast(dict[int, HTTPChannel], self.server.active_channels).values()]
        if len(connections) > _MAX_CONNECTIONS:
            # Close the longest-idle connection of the device that has the most.
            per_device = Counter(each.addr[0] for each in connections)
            idle = (each for each in connections if not each.requests)
            spare = min(idle, key=lambda each: (-per_device[each.addr[0]], each.last_activity))
            spare.handle_close()


class Server:
    """Serves a match's pages. It listens once it is created, or raises `UsageError`."""

    def __init__(self, host: Host, address: str | None, port: int, *, new_links: bool) -> None:
        where = listen_address(address)
        listener = _listen(where.listen, port)
        port, secrets = listener.getsockname()[1], host.secrets(afresh=new_links)
        self.url, self.watch_url = (
            f"http://{format_for_url(where.in_link)}:{port}/{secret}/" for secret in secrets
        )
        self.notes, self.reaches_phones = where.notes, not where.in_link.is_loopback
        # Waitress logs the paths that it has trouble with, and each has a secret in it.
        logging.getLogger("waitress").setLevel(logging.CRITICAL + 1)
        self._waitress = create_server(
            Gate(create_app(host, secrets), secrets, where.names, port),
            sockets=[listener],
            max_request_header_size=MAX_BYTES,
            max_request_body_size=MAX_BYTES,
            connection_limit=2 * _MAX_CONNECTIONS,  # So that it is never reached.
            channel_timeout=_IDLE_SECONDS,
            cleanup_interval=_IDLE_SECONDS // 3,
            ident="mjcalc",
        )
        cast(BaseWSGIServer, self._waitress).channel_class = _Connection

    def run(self) -> None:
        """Serve until Ctrl-C."""
        self._waitress.run()


def _listen(address: Address, port: int) -> socket.socket:
    family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
    try:
        return socket.create_server((str(address), port), family=family)
    except OSError as error:
        if message := _PORT_ERRORS.get(error.errno):
            fixes = [add(tr("Use another port"), "port")]
            raise UsageError(tr(message, port=port), parameter="port", fixes=fixes) from None
        raise UsageError(
            tr("This computer does not have the address {address}.", address=address),
            parameter="host",
            fixes=[OmitParameter(tr("Let mjcalc find the address"), "host")],
        ) from None
