"""The addresses at which people reach the server."""

import ipaddress
import socket

import psutil

_VIRTUAL = (
    *("docker", "br-", "veth", "virbr", "vbox", "virtualbox", "vmnet", "vmware", "hyper-v", "bridge"),
    *("utun", "tun", "wg", "tailscale"),
)


def url_of(host: str, port: int) -> str:
    """The address to open on this computer."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def lan_urls(host: str, port: int) -> list[str]:
    """Where phones reach it just now, likeliest first. The adapters are asked, so nothing is sent."""
    # An adapter that is down can keep the address of the last network that it was on.
    up = {name for name, adapter in psutil.net_if_stats().items() if adapter.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), ipaddress.ip_address(each.address))
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if name in up and each.family == socket.AF_INET and host in ("0.0.0.0", each.address)
    ]
    found.sort(key=lambda each: (each[0], not each[1].is_private))
    return [url_of(str(ip), port) for _, ip in found if not (ip.is_loopback or ip.is_link_local)]
