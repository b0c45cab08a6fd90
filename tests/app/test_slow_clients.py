"""Clients that stop sending or reading, at a real server with a single thread for requests."""

import socket
import tempfile
import threading
from contextlib import ExitStack, closing, suppress
from http.client import HTTPConnection, IncompleteRead

import pytest
from flask import Flask, Response, request

from app.files.limits import MIB
from app.serving import connections
from app.serving import server as serving
from tests.support.processes import PATIENCE, eventually

# More than any system's socket buffers take.
LONG = 24 * MIB
KEPT = bytes(LONG)


class Site:
    def __init__(self, stack):
        self._stack, self.streams_open = stack, 0
        app = Flask(__name__)
        app.config["MAX_CONTENT_LENGTH"] = LONG
        app.add_url_rule("/tap", "tap", lambda: str(len(request.data)), methods=["POST"])
        app.add_url_rule("/fresh", "fresh", lambda: bytes(LONG))
        app.add_url_rule("/kept", "kept", lambda: KEPT)
        app.add_url_rule("/page", "page", lambda: bytes(60_000))
        app.add_url_rule("/endless", "endless", lambda: Response(self._endless()))
        app.add_url_rule("/broken", "broken", lambda: Response(bytes(MIB // n) for n in (1, 0)))
        listener = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
        self._address = listener.getsockname()
        server = serving.HttpServer(app, listener, connections=12)
        (thread := threading.Thread(target=server.run)).start()
        stack.callback(thread.join)
        stack.callback(server.stop)

    def _endless(self):
        self.streams_open += 1
        try:
            while True:
                yield bytes(MIB)
        finally:
            self.streams_open -= 1

    def ask(self, method, path, body=None):
        """A reply of which only the headers have been read."""
        connection = self._stack.enter_context(closing(HTTPConnection(*self._address, timeout=PATIENCE)))
        connection.request(method, path, body)
        return connection.getresponse()

    def stall(self, sent):
        client = self._stack.enter_context(socket.create_connection(self._address, PATIENCE))
        client.sendall(sent)
        return client


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setattr(serving, "THREADS", 1)
    with ExitStack() as stack:
        yield Site(stack)


@pytest.fixture
def spools(monkeypatch):
    """The temporary files that bodies have been put in."""
    made, make = [], tempfile.TemporaryFile
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda **how: made.append(make(**how)) or made[-1])
    return made


def upload(length, sent):
    return b"POST /tap HTTP/1.1\r\nHost: club\r\nContent-Length: %d\r\n\r\n" % length + bytes(sent)


def read_until_dropped(client):
    size = 0
    with suppress(ConnectionError):
        while piece := client.recv(MIB):
            size += len(piece)
    return size


def is_whole(response):
    with suppress(IncompleteRead, ConnectionError):
        return len(response.read()) == LONG
    return False


def test_stalled_clients_hold_no_thread_and_are_dropped_in_time(site, spools, monkeypatch):
    pipelined = site.stall(b"GET /page HTTP/1.1\r\nHost: club\r\n\r\n" * 500)
    senders = [site.stall(each) for each in (b"", b"POST /tap HT", upload(100, 50), upload(LONG, MIB))]
    download = site.ask("GET", "/fresh")
    site.ask("GET", "/endless")
    [spool] = eventually(lambda: spools)

    assert site.ask("POST", "/tap", b"shot").read() == b"4"
    assert (site.streams_open, spool.closed) == (1, False)

    monkeypatch.setattr(connections, "PATIENCE", 0)
    eventually(lambda: spool.closed and not site.streams_open)
    assert [read_until_dropped(each) for each in senders] == [0] * 4
    assert read_until_dropped(pipelined) < 500 * 60_000
    assert not is_whole(download)


def test_an_abandoned_upload_leaves_nothing(site, spools):
    client = site.stall(upload(LONG, MIB))
    [spool] = eventually(lambda: spools)
    client.close()
    eventually(lambda: spool.closed)


@pytest.mark.parametrize(("path", "wholes"), [("/fresh", [False, True]), ("/kept", [True, True])])
def test_unread_replies_are_bounded_and_one_that_is_shared_counts_once(site, monkeypatch, path, wholes):
    monkeypatch.setattr(connections, "MAX_UNSENT", LONG + MIB)
    responses = [site.ask("GET", path) for _ in wholes]
    site.ask("POST", "/tap")
    assert list(map(is_whole, responses)) == wholes


def test_a_stalled_upload_gives_way_to_one_that_is_coming_in(site, spools, monkeypatch):
    monkeypatch.setattr(connections, "MAX_SPOOLED", 2 * MIB)
    stalled = site.stall(upload(LONG, MIB // 4))
    eventually(lambda: spools)
    assert site.ask("POST", "/tap", bytes(2 * MIB)).read() == b"%d" % (2 * MIB)
    assert read_until_dropped(stalled) == 0


def test_idle_connections_give_way_to_a_new_one(site):
    first, *_ = [site.stall(b"") for _ in range(12)]
    assert site.ask("POST", "/tap", b"shot").read() == b"4"
    assert read_until_dropped(first) == 0


def test_a_download_that_fails_half_way_does_not_pass_for_a_whole_one(site):
    with pytest.raises((IncompleteRead, ConnectionError)):
        site.ask("GET", "/broken").read()
