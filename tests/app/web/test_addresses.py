"""The address in an invitation, on a laptop that moves between networks."""

import socket
from types import SimpleNamespace

import psutil
import pytest

from app.addresses import lan_urls
from tests.support.pages import html_of, invitation


@pytest.fixture
def adapters(monkeypatch):
    def have(down=(), **found):
        addresses = {name: [SimpleNamespace(family=socket.AF_INET, address=ip)] for name, ip in found.items()}
        stats = {name: SimpleNamespace(isup=name not in down) for name in found}
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
        monkeypatch.setattr(psutil, "net_if_stats", lambda: stats)

    return have


def test_phones_are_shown_the_real_network_first(adapters):
    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.4", wlan0="192.168.1.20")
    assert lan_urls("0.0.0.0", 80) == ["http://192.168.1.20:80", "http://172.17.0.1:80"]
    assert lan_urls("192.168.1.20", 80) == ["http://192.168.1.20:80"]
    assert lan_urls("127.0.0.1", 80) == []


def test_an_invitation_follows_the_laptop_from_home_to_the_club(app, club, adapters):
    path = f"{club.c}/tokens/{invitation(club)[0]}/invitations"

    def address():
        made = club.post(path)
        return made["url"].partition("/join#")[0], made["local_only"]

    adapters(eth0="192.168.1.20")
    assert address() == ("http://localhost", True)
    app.config["LISTENS_ON"] = ("0.0.0.0", 8000)
    assert address() == ("http://192.168.1.20:8000", False)
    adapters(eth0="192.168.1.20", down=["eth0"])
    assert address() == ("http://localhost", True)
    adapters(eth0="192.168.1.20", wlan0="10.0.0.7", down=["eth0"])
    assert address() == ("http://10.0.0.7:8000", False)
    assert club.post(f"{club.c}/links", {})["url"].startswith("http://10.0.0.7:8000/")


def test_the_replays_link_works_for_others_when_it_is_copied_on_the_laptop(app, gm, adapters):
    adapters(eth0="192.168.1.20")
    app.config["LISTENS_ON"] = ("0.0.0.0", 8000)
    replay = html_of(gm, "/c/aerni/main/replay")
    assert 'data-link="http://192.168.1.20:8000/c/aerni/main/replay?at=1"' in replay
