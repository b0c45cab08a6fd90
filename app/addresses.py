"""The addresses at which people reach the server."""

import ipaddress
import socket
from urllib.parse import urlsplit

import psutil
from flask import Request, current_app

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


def is_local(url: str) -> bool:
    """To other people, these names mean their own phones."""
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def address_for_others(request: Request) -> str:
    """Worked out each time, since a laptop is carried from one network to another while it serves."""
    listens_on = current_app.config.get("LISTENS_ON")
    lan = lan_urls(*listens_on) if listens_on and is_local(request.url_root) else []
    return (lan[0] if lan else request.url_root).rstrip("/")
