"""This machine's IP addresses, read from its network interfaces."""

import socket
from ipaddress import ip_address, ip_network

import ifaddr

EVERYWHERE = ("0.0.0.0", "::")
_HOME = ip_network("192.168.0.0/16")
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun")


def lan_addresses() -> list[str]:
    """IPv4 addresses. The one that a phone on the same Wi-Fi most likely reaches is first."""
    found = [
        (adapter.name.startswith(_VIRTUAL), address not in _HOME, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ip_address(ip.ip) for ip in adapter.ips if isinstance(ip.ip, str))
        if not address.is_loopback and not address.is_link_local
    ]
    return [address for *_, address in sorted(found)]


def hosts_for(listening_on: str) -> list[str]:
    """The host names by which browsers can reach a server that listens on `host`, best first."""
    if listening_on not in EVERYWHERE:
        return [f"[{listening_on}]" if ":" in listening_on else listening_on]
    name = socket.gethostname()
    names = [*lan_addresses(), "127.0.0.1", "0.0.0.0", name, f"{name.removesuffix('.local')}.local"]
    if listening_on == "::":
        every = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        names += ["[::]", *(f"[{ip[0]}]" for ip in every if isinstance(ip, tuple))]
    return names
