"""Choosing the address to listen at. It reads this computer's interfaces, and contacts nothing."""

import ctypes
import re
import struct
import sys
from ipaddress import IPv4Address, IPv4Network, IPv6Address, ip_address
from typing import NamedTuple, TypeAlias

import ifaddr

from mjcalc import UsageError
from mjcalc.common.errors import Note, add
from mjcalc.common.language import tr
from mjcalc.common.text import quote, say_list

Address: TypeAlias = IPv4Address | IPv6Address

_CARRIER_NAT = IPv4Network("100.64.0.0/10")  # Some Wi-Fi hands these out (RFC 6598).
# The ranges of a home or a hotspot, the likeliest first.
_LOCAL_NETWORKS = (
    *map(IPv4Network, ("192.168.0.0/16", "172.20.10.0/28", "10.0.0.0/8", "172.16.0.0/12")),
    _CARRIER_NAT,
)
# On a network with only IPv6, a computer gives itself one of these, which no other can reach.
_IPV6_ONLY_MARKER = IPv4Network("192.0.0.0/29")  # RFC 7335.
_WSL_DNS = IPv4Address("10.255.255.254")  # WSL 2 puts this on its loopback interface.
# Loopbacks, containers, virtual machines and tunnels, which no phone is on.
_VIRTUAL_NAME = re.compile(
    r"^(lo\d*(:|$)|docker|br-|veth|virbr|lx[cd]br|vmnet|vboxnet|u?tun|tap|wg|zt|ppp)"
    r"|loopback|hyper-v|virtualbox|vmware|vpn|tailscale|wireguard",
    re.IGNORECASE,
)
# A Mac's bridge is usually for virtual machines. With Internet Sharing, phones may be on it.
_MAC_BRIDGE = re.compile(r"bridge1\d\d")
_DISCONNECTED = 0x0008  # MIB_IPADDR_DISCONNECTED, in Windows's table of addresses.


class ListenAddress(NamedTuple):
    """Where the server listens, and how phones reach it."""

    listen: Address
    in_link: Address
    names: tuple[str, ...]  # The host names that a request may use.
    notes: tuple[str, ...] = ()


def format_for_url(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


def _interfaces() -> list[tuple[Address, str]]:
    """Return each address of this computer, with the name of its interface."""
    return [
        (ip_address(found.ip if isinstance(found.ip, str) else found.ip[0]), adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for found in adapter.ips
    ]


def _is_connected(address: Address) -> bool:
    """Return False for an unplugged Windows adapter, which ifaddr lists like any other."""
    if sys.platform != "win32" or address.version == 6:
        return True
    # A count, and then a MIB_IPADDRROW for each address. Its last field is the state.
    table = ctypes.create_string_buffer(64 * 1024)
    size = ctypes.c_ulong(len(table))
    if ctypes.windll.iphlpapi.GetIpAddrTable(table, ctypes.byref(size), False):
        return True
    (count,) = struct.unpack_from("<I", table)
    rows = struct.iter_unpack("<4s18xH", table.raw[4 : 4 + 24 * count])
    return any(own == address.packed and not state & _DISCONNECTED for own, state in rows)


def _network_interfaces() -> list[tuple[Address, str]]:
    """Return those of `_interfaces` that are connected to a real network."""
    return [
        (address, name)
        for address, name in _interfaces()
        if not (_VIRTUAL_NAME.search(name) or address.is_link_local) and _is_connected(address)
    ]


def _local_addresses() -> list[Address]:
    """Return the addresses that a phone might reach, the likeliest first."""
    interfaces = _network_interfaces()
    found = [
        (address, name)
        for local in _LOCAL_NETWORKS
        for address, name in interfaces
        if address in local
    ]
    found.sort(key=lambda interface: bool(_MAC_BRIDGE.fullmatch(interface[1])))
    # On a hotspot that has only IPv6, phones are on the Wi-Fi and never on a bridge.
    if any(address in _IPV6_ONLY_MARKER for address, _ in interfaces):
        found = [(address, name) for address, name in found if not _MAC_BRIDGE.fullmatch(name)]
    return [*dict.fromkeys(address for address, _ in found)]


def _no_address_error() -> UsageError:
    """Return the error. It suggests an address that may be public, but never uses one."""
    interfaces = _network_interfaces()
    ipv6_only = {name for address, name in interfaces if address in _IPV6_ONLY_MARKER}
    ipv6 = [address for address, name in interfaces if name in ipv6_only and address.version == 6]
    if ipv6:
        return UsageError(
            tr("This Wi-Fi or hotspot has only IPv6 addresses, which may be open to the internet."),
            parameter="host",
            fixes=[add(tr("Serve the phones on it anyway"), "host", value=str(ipv6[0]))],
        )
    return UsageError(
        tr(
            "This computer is not on a local network, so phones cannot reach it. Join the Wi-Fi, "
            "or a phone's hotspot."
        ),
        parameter="host",
        fixes=[
            add(tr("Give its address on the phones' network"), "host"),
            add(tr("Use it on this computer alone"), "host", value="127.0.0.1"),
        ],
    )


def _best_address() -> tuple[Address, tuple[str, ...]]:
    """Return the address for the link, and notes on what to try if no phone can reach it."""
    if not (found := _local_addresses()):
        raise _no_address_error()
    best, *others = found
    names = dict(_interfaces())
    notes: list[str] = []
    if _WSL_DNS in names:
        notes.append(tr("Phones can reach WSL only if its networking mode is mirrored."))
    if _MAC_BRIDGE.fullmatch(names[best]):
        notes.append(tr("Phones can reach that address only through this Mac's Internet Sharing."))
    if best in _CARRIER_NAT:
        notes.append(tr("Strangers may share this network. A phone's hotspot is more private."))
    if others:
        fix = add(
            tr("Try another address if the phones cannot connect"), "host", value=str(others[0])
        )
        notes.append(
            Note(tr("This computer is also at {others}.", others=say_list(map(str, others))), fix)
        )
    return best, tuple(notes)


def listen_address(host: str | None) -> ListenAddress:
    """Return where to listen: at `host`, or else at the best address on the local network."""
    if host is None:
        best, notes = _best_address()
        return ListenAddress(best, best, (str(best),), notes)
    try:
        address = ip_address("127.0.0.1" if host.lower() == "localhost" else host.strip("[]"))
    except ValueError:
        message = tr(
            "{host} is not an address. An address looks like 192.168.1.20.", host=quote(host)
        )
        raise UsageError(message, parameter="host") from None
    if address.is_unspecified:
        names = (*(str(own) for own, _ in _interfaces() if own.version == 4), "localhost")
        in_link = next(iter(_local_addresses()), IPv4Address("127.0.0.1"))
        everywhere = tr("mjcalc is listening on every network that this computer is on.")
        return ListenAddress(IPv4Address(0), in_link, names, (everywhere,))
    if address.is_loopback:
        return ListenAddress(address, address, (format_for_url(address), "localhost"))
    public = tr("That address is open to the internet, and the pages are not encrypted.")
    return ListenAddress(
        address, address, (format_for_url(address),), (public,) if address.is_global else ()
    )
