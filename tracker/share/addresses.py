"""Where to listen. Addresses come from the adapters or from the GM, and no name is ever looked up."""

import errno
import socket
from ipaddress import IPv4Address

import ifaddr
from attrs import frozen

from rules.core.errors import NotUnderstood, Refusal
from rules.core.language.kinds import read_whole
from rules.core.text import shorten

USUAL_PORT = 8417
_EVERY_ADAPTER = "0.0.0.0"


@frozen
class Address:
    # What the link names, which is also what is listened on unless `everywhere`.
    host: str
    port: int
    adapter: str = ""
    everywhere: bool = False


def candidates(typed: str) -> list[Address]:
    """What `HOST:PORT` could mean, likeliest first. Either half may be left out."""
    host, _, digits = typed.rpartition(":") if ":" in typed or typed.isdecimal() else (typed, "", "")
    port = read_whole(digits, 0, 65535) if digits else USUAL_PORT
    if host not in ("", _EVERY_ADAPTER):
        try:
            return [Address(str(IPv4Address("127.0.0.1" if host.lower() == "localhost" else host)), port)]
        except ValueError:
            raise NotUnderstood(f'"{shorten(host)}" is not an address such as 192.168.1.20') from None
    found = [
        Address(each.ip, port, adapter.nice_name, everywhere=bool(host))
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not (IPv4Address(each.ip).is_loopback or IPv4Address(each.ip).is_link_local)
    ]
    if not found:
        raise Refusal("This computer is on no network. Join the players' Wi-Fi or a phone's hotspot, and share again")
    # Home routers and hotspots use this range, while containers and VPNs mostly do not.
    return sorted(found, key=lambda address: not address.host.startswith("192.168."))


def listen(address: Address) -> socket.socket:
    try:
        return socket.create_server((_EVERY_ADAPTER if address.everywhere else address.host, address.port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise Refusal(f"Port {address.port} is in use. Share on another, such as :{address.port + 1}") from None
        why = "it is not this computer's address" if error.errno == errno.EADDRNOTAVAIL else error.strerror
        raise Refusal(f"Cannot share on {address.host}:{address.port}: {why}") from None
