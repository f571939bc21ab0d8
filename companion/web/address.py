"""Where a phone can reach this computer. It is read from the network interfaces; nothing is sent to find out."""

import socket
from ipaddress import IPv4Address

import ifaddr

from companion.web import EVERYWHERE

_HOTSPOT = "10.42.0.1"
_VIRTUAL = ("docker", "br-", "veth", "virbr", "tun", "tap", "vmnet", "tailscale")


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, the likeliest to reach a phone first."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for ip in adapter.ips:
            if isinstance(ip.ip, str):
                address, name = IPv4Address(ip.ip), adapter.nice_name
                unlikely = (address.is_loopback, address.is_link_local, name.startswith(_VIRTUAL))
                ranked.append((*unlikely, ip.ip != _HOTSPOT, not name.startswith("wl"), ip.ip))
    return [rank[-1] for rank in sorted(ranked)]


def for_phones(host: str) -> str | None:
    """The address to put in a link, or None without a network."""
    if host != EVERYWHERE:
        return host
    return next((address for address in own_addresses() if not IPv4Address(address).is_loopback), None)


def own_names(host: str) -> set[str]:
    """What a request's Host header may say. Any other name could be a stranger's site, pointed at this computer."""
    computer = socket.gethostname().lower()
    return {*own_addresses(), "localhost", computer, f"{computer}.local"} if host == EVERYWHERE else {host.lower()}
