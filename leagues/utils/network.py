"""The site's address, for links and QR codes that another device will open. Finding it sends nothing to the network."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import psutil
from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port

LISTENER = "whistlebook.listener"  # Its key in request.META.
# How the interfaces of containers, virtual machines and VPNs are named. A phone in the room is on none of them.
VIRTUAL = (
    *("docker", "br-", "bridge", "veth", "virbr", "lxc", "lxd", "cni", "podman", "vmnet", "vmware", "vbox", "virtual"),
    *("tun", "tap", "utun", "wg", "tailscale", "zt", "ppp"),
)


def parse_address(host: str) -> IPv4Address | IPv6Address | None:
    """Read a host as an IP address. Returns None if it is a name."""
    try:
        address = ip_address(host.removeprefix("[").removesuffix("]"))
    except ValueError:
        return None
    return getattr(address, "ipv4_mapped", None) or address


def is_loopback(host: str) -> bool:
    address = parse_address(host)
    return address.is_loopback if address else host == "localhost"


def network_addresses() -> list[IPv4Address]:
    """This machine's addresses, starting with the likeliest to be on the club's network."""
    working = {name for name, interface in psutil.net_if_stats().items() if interface.isup}
    found = [
        (name.lower().startswith(VIRTUAL), IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in working and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[0], pair[1].is_link_local, not pair[1].is_private))
    return [address for _is_virtual, address in found if not address.is_loopback]


@dataclass(frozen=True)
class Listener:
    """Where the server listens."""

    host: str
    port: int

    @property
    def is_on_every_interface(self) -> bool:
        return self.host in ("0.0.0.0", "::")

    def _url(self, host: str) -> str:
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def local_url(self) -> str:
        return self._url("127.0.0.1" if self.is_on_every_interface else self.host)

    def network_url(self) -> str | None:
        """Return its address on the network, if it has one. It is looked up each time: a laptop changes networks."""
        if self.is_on_every_interface:
            return next((self._url(str(address)) for address in network_addresses()), None)
        return None if is_loopback(self.host) else self._url(self.host)

    def attach(self, application: WSGIApplication) -> WSGIApplication:
        """The same application, whose requests know this listener."""

        def attached(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
            environ[LISTENER] = self
            return application(environ, start_response)

        return attached


def _works_only_here(request: HttpRequest) -> bool:
    """Whether it came from this very machine, by a name that a phone may not know.

    One that came to "localhost" from elsewhere went through a tunnel or a container's port, and our addresses are no
    better for it.
    """
    host, sender = split_domain_port(request.get_host())[0], request.META.get("REMOTE_ADDR", "")
    is_local_name = is_loopback(host) or host in ("0.0.0.0", "[::]", *settings.MACHINE_NAMES)
    return is_local_name and (is_loopback(sender) or parse_address(sender) in network_addresses())


def site_url(request: HttpRequest) -> str:
    """Return the site's address as another device would open it, with no slash at the end."""
    if settings.PUBLIC_URL:
        return str(settings.PUBLIC_URL)
    listener: Listener | None = request.META.get(LISTENER)
    network_url = listener.network_url() if listener and _works_only_here(request) else None
    return network_url or request.build_absolute_uri("/").rstrip("/")
