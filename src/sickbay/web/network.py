"""This machine's own names and addresses, read from its interfaces and never by connecting outward."""

import socket
from ipaddress import ip_address

import ifaddr

LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
_LOCAL_DOMAINS = ("", ".local", ".lan", ".home", ".home.arpa", ".localdomain")


def lan_addresses() -> list[str]:
    """The likeliest to be the Wi-Fi first: 172.x is often a container's or a VPN's."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = (
        text for text in found if not ip_address(text).is_loopback and not ip_address(text).is_link_local
    )
    return sorted(
        usable, key=lambda text: (not text.startswith("192.168."), not text.startswith("10."), text)
    )


def is_ours(host: str, *, lan: bool) -> bool:
    if host in LOOPBACK or not lan:
        return host in LOOPBACK
    name = socket.gethostname().lower()
    names = {name, *(name.partition(".")[0] + domain for domain in _LOCAL_DOMAINS)}
    return host in names or host in lan_addresses()
