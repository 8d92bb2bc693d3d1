"""This machine's addresses, read from its own interfaces. Nothing is contacted to find them."""

import re
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address
from typing import NamedTuple, TypeAlias

import ifaddr

from mjcalc import UsageError
from mjcalc.api.fronts import Note, add, listed, quote

Address: TypeAlias = IPv4Address | IPv6Address

# Those of a home or a hotspot, the likeliest first.
_LOCAL = tuple(
    map(IPv4Network, ("192.168.0.0/16", "172.20.10.0/28", "10.0.0.0/8", "172.16.0.0/12"))
)
# Containers, virtual machines and tunnels, which no phone is on.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|lx[cd]br|vmnet|vboxnet|u?tun|tap|wg|zt|ppp)"
    r"|hyper-v|virtualbox|vmware|vpn|tailscale|wireguard",
    re.IGNORECASE,
)


class Place(NamedTuple):
    listen: Address
    shown: Address  # The one in the link.
    names: tuple[str, ...]  # All that a phone may call it.
    notes: tuple[str, ...] = ()


def in_a_link(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


def _interfaces() -> list[tuple[IPv4Address, str]]:
    return [
        (IPv4Address(found.ip), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
        if found.is_IPv4
    ]


def _local_addresses() -> list[IPv4Address]:
    real = [address for address, name in _interfaces() if not _VIRTUAL.search(name)]
    return [*dict.fromkeys(address for local in _LOCAL for address in real if address in local)]


def _best_address() -> tuple[IPv4Address, tuple[str, ...]]:
    if not (found := _local_addresses()):
        raise UsageError(
            "This computer is on no local network, so no phone could reach it. "
            "Join the Wi-Fi, or a phone's hotspot.",
            parameter="host",
            fixes=[add("To use it on this computer alone", "host", value="127.0.0.1")],
        )
    best, *others = found
    fix = add("If the phones are on that network", "host")
    also = Note(f"This computer is also at {listed(map(str, others))}.", fix)
    return best, (also,) if others else ()


def place_for(host: str | None) -> Place:
    if host is None:
        best, notes = _best_address()
        return Place(best, best, (str(best),), notes)
    try:
        address = ip_address("127.0.0.1" if host.lower() == "localhost" else host.strip("[]"))
    except ValueError:
        message = f"{quote(host)} is not an address, like 192.168.1.20."
        raise UsageError(message, parameter="host") from None
    if address.is_unspecified:
        names = (*(str(own) for own, _ in _interfaces()), "localhost")
        shown = next(iter(_local_addresses()), IPv4Address("127.0.0.1"))
        everywhere = "It listens on every network that this computer is on."
        return Place(IPv4Address(0), shown, names, (everywhere,))
    if address.is_loopback:
        return Place(address, address, (in_a_link(address), "localhost"))
    public = "That address is open to the internet, and the pages are not encrypted."
    return Place(address, address, (in_a_link(address),), (public,) if address.is_global else ())
