"""Where the server listens, and the link by which a browser finds it."""

from __future__ import annotations

import errno
import ipaddress
import socket

import psutil

from puzzlelens_solver.errors import UsageError

# Containers, virtual machines and tunnels: interfaces that a phone on the same network cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vbox", "vmnet", "vethernet", "bridge", "tun", "utun", "tap", "wg")


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        return socket.create_server(address, family=family, dualstack_ipv6=both)
    except (socket.gaierror, UnicodeError):
        raise UsageError(f"{host!r} is not an address of this machine; try 127.0.0.1 or 0.0.0.0.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise UsageError(f"Port {port} is in use; choose another with --port.") from None
        raise UsageError(f"The server cannot listen on {host}, port {port}: {error.strerror}.") from None


def links(address: str, port: int, token: str | None) -> list[str]:
    """The links to a server that listens on the IP `address`, the likeliest to work from a phone first."""
    hosts = [*own_addresses(), "127.0.0.1"] if ipaddress.ip_address(address).is_unspecified else [address]
    query = f"?token={token}" if token else ""
    return [f"http://{f'[{host}]' if ':' in host else host}:{port}/{query}" for host in hosts]


def own_addresses() -> list[str]:
    """This machine's IPv4 addresses, from its list of interfaces: nothing is sent to find them."""
    running = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in running and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda item: (item[0], item[1].is_link_local, not item[1].is_private))
    return [str(address) for _, address in found if not address.is_loopback]
