"""How a real server takes a body: only once its route has let it in, and only up to that route's limit."""

import json
from contextlib import closing

import pytest

from app.api.reading import MAX_BODY
from app.files.archives.reading import MAX_ARCHIVE
from app.files.limits import MAX_FILE
from app.files.pictures.reading import MAX_PICTURE
from tests.support.processes import Server

MAIN = "/campaigns/aerni/branches/main"
NOTE = b'{"type": "note", "text": "Rain."}'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("uploads") / "club.db") as server:
        server.api("POST", "/campaigns", {"id": "aerni", "name": "Aerni"})
        yield server


def begin(server, path, headers):
    """A request of which only the headers have been sent."""
    connection = server.connect()
    connection.putrequest("POST", f"/api/v1{path}")
    for name, value in ({"Authorization": f"Bearer {server.token}"} | headers).items():
        connection.putheader(name, value)
    connection.endheaders()
    return closing(connection)


def refusal(connection):
    response = connection.getresponse()
    assert (response.status, response.headers["Connection"]) == (413, "close")
    return json.load(response)["detail"]


@pytest.mark.parametrize("asks", [{}, {"Expect": "100-continue"}], ids=["plain", "expecting"])
@pytest.mark.parametrize(
    ("path", "limit"),
    [
        ("/campaigns/aerni/pictures", MAX_PICTURE),
        (f"{MAIN}/actions", MAX_BODY),
        (f"{MAIN}/imports/roster", MAX_FILE),
        ("/archives", MAX_ARCHIVE),
    ],
)
def test_a_length_over_the_routes_limit_is_refused_before_any_of_the_body(server, path, limit, asks):
    with begin(server, path, {"Content-Length": limit + 1} | asks) as connection:
        assert f"{limit:,} bytes" in refusal(connection)


@pytest.mark.parametrize("asks", [{}, {"Expect": "100-continue"}], ids=["plain", "expecting"])
def test_an_upload_with_no_right_to_it_is_refused_before_any_of_the_body(server, asks):
    viewer = server.api("POST", "/campaigns/aerni/tokens", {"role": "viewer", "name": "Guest"})["token"]
    for token, status, code in (("", 401, "no_token"), (viewer, 403, "not_allowed")):
        headers = {"Content-Length": MAX_ARCHIVE, "Authorization": f"Bearer {token}"} | asks
        with begin(server, "/archives", headers) as connection:
            response = connection.getresponse()
            assert (response.status, json.load(response)["code"]) == (status, code)


def test_a_client_that_asks_first_is_told_to_go_on_and_its_write_lands_once(server):
    head = server.api("GET", MAIN)["head"]
    with begin(
        server, f"{MAIN}/actions", {"Content-Length": len(NOTE), "Expect": "100-continue"}
    ) as connection:
        assert connection.sock.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.send(NOTE)
        assert json.load(connection.getresponse())["head"] == head + 1


def test_a_body_of_no_stated_length_is_refused_once_it_passes_the_limit(server):
    with begin(server, f"{MAIN}/actions", {"Transfer-Encoding": "chunked"}) as connection:
        connection.send(b"%x\r\n" % (2 * MAX_BODY) + NOTE.ljust(MAX_BODY + 1))
        assert f"{MAX_BODY:,} bytes" in refusal(connection)


def test_a_client_that_sends_it_all_before_it_listens_still_gets_the_refusal(server):
    assert server.api("POST", f"{MAIN}/actions", NOTE.ljust(8 * MAX_BODY), expect=413)["code"] == "too_large"


def test_a_body_within_its_routes_limit_is_read_whole(server):
    server.api("POST", f"{MAIN}/actions", NOTE.ljust(MAX_BODY))
    server.api("POST", f"{MAIN}/actions", iter([NOTE[:9], NOTE[9:]]))
    roster = b"Name\n" + (b" " * 999 + b"\n") * (MAX_BODY // 999) + b"Kell"
    assert server.api("POST", f"{MAIN}/imports/roster", roster)["survivors"][0]["name"] == "Kell"
