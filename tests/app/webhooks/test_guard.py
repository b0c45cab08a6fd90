"""Names are made up and connections only recorded: see `Network`."""

import ssl

import pytest
import trustme

from app.webhooks import guard, transport

PUBLIC = "93.184.215.14"
PRIVATE = [
    *("127.0.0.1", "127.8.9.1", "0.0.0.0", "10.1.2.3", "172.16.0.9", "192.168.1.1", "100.64.0.1"),
    *("169.254.7.7", "192.0.0.20", "224.0.0.1", "255.255.255.255"),
    *("::1", "::", "fe80::1%eth0", "fd00::1", "fec0::1", "ff02::1"),
    *("::ffff:10.0.0.1", "::10.0.0.1", "64:ff9b::a00:1", "2002:a00:1::"),
]


def test_a_name_with_any_private_address_is_refused(guarded, network):
    for address in PRIVATE:
        network.names["inside.example"] = [PUBLIC, address]
        refusal = guarded.hook("https://inside.example/", expect=422)
        assert "--allow-private-webhooks" in refusal["errors"]["url"][0], address
    assert network.dialled == []


def test_a_private_address_in_the_url_is_refused_without_a_look_up(guarded, network):
    for url in ("http://10.0.0.1/", "http://[::1]:8000/", "http://[::ffff:192.168.0.1]/"):
        guarded.hook(url, expect=422)
    assert network.lookups == network.dialled == []


@pytest.mark.parametrize("address", [PUBLIC, "2606:2800:21f::1", "64:ff9b::5db8:d70e"])
def test_the_address_that_was_checked_is_the_one_dialled(guarded, network, address):
    network.names["outside.example"] = [address]
    hook = guarded.hook("https://outside.example/")
    network.lookups.clear()
    guarded.send_test(hook)
    assert (network.lookups, network.dialled) == (["outside.example"], [(address, 443)])


def test_a_name_that_turns_private_later_is_not_connected_to(guarded, network, receiver):
    network.names["bot.example"] = [PUBLIC]
    hook = guarded.hook(receiver.url)
    network.names["bot.example"] = ["127.0.0.1"]
    guarded.take_notes(1)
    guarded.tick()

    assert "private" in guarded.look(hook)["last_result"]["detail"]
    assert not guarded.send_test(hook)["ok"]
    assert network.dialled == receiver.received == []


def test_a_connection_that_is_opened_again_is_checked_again(guarded, network, receiver, monkeypatch):
    def answer_and_move(link):
        network.names["bot.example"] = ["10.1.2.3"]
        link.sendall(b"HTTP/1.1 204 Then gone\r\n\r\n")

    monkeypatch.setattr(guard, "is_public", lambda address: address.is_loopback)
    hook = guarded.hook(receiver.url)
    receiver.answers.append(answer_and_move)
    guarded.take_notes(2)
    guarded.tick()
    assert "private" in guarded.look(hook)["last_result"]["detail"]
    assert (network.dialled, guarded.look(hook)["behind"]) == ([("127.0.0.1", receiver.port)], 1)


def test_a_new_url_is_checked_as_the_first_was(guarded):
    path = f"{guarded.club.c}/webhooks/{guarded.hook('https://outside.example/')['id']}"
    assert guarded.club.send("PATCH", path, {"url": "http://bot.example/"}).status_code == 422


def test_a_url_that_cannot_be_used_is_refused(laptop):
    hosts = ("", "a.example:99999", "a.example:0", "[::1", "a..example", "ann:pw@a.example", "é.example")
    for url in (
        "file:///tmp/x",
        "a.example/x",
        "https://a.example/\r\nX: y",
        *(f"https://{h}/" for h in hosts),
    ):
        assert "url" in laptop.hook(url, expect=422)["errors"], url


def test_a_redirect_is_a_failure_and_is_not_followed(laptop, network, receiver):
    elsewhere = network.receiver()
    receiver.answer(307, {"Location": elsewhere.url})
    result = laptop.send_test(laptop.hook(receiver.url))
    assert (result["ok"], result["status"], elsewhere.received) == (False, 307, [])


def test_a_proxy_in_the_environment_is_not_used(laptop, network, receiver, monkeypatch):
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy"):
        monkeypatch.setenv(name, f"http://127.0.0.1:{network.receiver().port}")
    assert laptop.send_test(laptop.hook(receiver.url))["ok"]
    assert network.dialled == [("127.0.0.1", receiver.port)]


def test_the_next_address_is_tried_when_one_is_down(laptop, network, receiver):
    network.names["bot.example"] = [PUBLIC, "127.0.0.1"]
    assert laptop.send_test(laptop.hook(receiver.url))["ok"]


@pytest.mark.parametrize(
    ("name", "trusted", "ok"),
    [("bot.example", True, True), ("other.example", True, False), ("bot.example", False, False)],
)
def test_https_needs_a_trusted_certificate_for_the_name(laptop, network, request, name, trusted, ok):
    authority, served = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert(name).configure_cert(served)
    request.addfinalizer(transport._tls.cache_clear)
    if trusted:
        authority.configure_trust(transport._tls())
    receiver = network.receiver(served)

    result = laptop.send_test(laptop.hook(receiver.url))
    assert (result["ok"], "certificate" in result["detail"]) == (ok, not ok)
    assert [each.headers["Host"] for each in receiver.received] == [f"bot.example:{receiver.port}"] * ok
