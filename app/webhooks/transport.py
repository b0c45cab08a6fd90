"""POSTs to one URL, at an address that the guard has passed. They follow no redirect and use no proxy."""

import http.client
import io
import socket
import ssl
import time
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

import certifi

from app.webhooks import guard

TIMEOUT = 15.0
CONNECT_TIMEOUT = 4.0
MOST_ADDRESSES = 4
MOST_READ = 16 * 1024


class Unreachable(Exception):
    """Its text never holds the URL, or anything that the receiver said."""


@dataclass(frozen=True)
class Response:
    status: int
    headers: http.client.HTTPMessage
    body: bytes


class _Deadline(io.RawIOBase):
    """A socket's own timeout starts afresh with each byte, so a slow trickle would never meet it."""

    def __init__(self, link: socket.socket, stream: io.RawIOBase) -> None:
        self._link, self._stream, self._until = link, stream, time.monotonic() + TIMEOUT

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int | None:
        if (left := self._until - time.monotonic()) <= 0:
            raise TimeoutError
        self._link.settimeout(left)
        return self._stream.readinto(buffer)

    def close(self) -> None:
        self._stream.close()
        super().close()


class _TimedResponse(http.client.HTTPResponse):
    def __init__(self, sock: socket.socket, method: str) -> None:
        super().__init__(sock, method=method)
        self.fp = io.BufferedReader(_Deadline(sock, self.fp.detach()))
        # A receiver that writes its head and its body apart would wait 40 ms for the head to be acknowledged.
        if quick_ack := getattr(socket, "TCP_QUICKACK", None):
            sock.setsockopt(socket.IPPROTO_TCP, quick_ack, 1)


class Connection(http.client.HTTPConnection):
    """It stays open for as long as the receiver lets it. Each time that it opens, the guard is asked."""

    response_class = _TimedResponse

    def __init__(self, url: str, *, allow_private: bool) -> None:
        self._target, self._allow_private = guard.target_of(url), allow_private
        super().__init__(self._target.host, self._target.port)
        # Only so that the Host header leaves out the scheme's usual port.
        self.default_port = guard.PORTS["https" if self._target.secure else "http"]

    def connect(self) -> None:
        self.sock = _dial(guard.addresses_of(self._target, self._allow_private), self.port)
        self.sock.settimeout(TIMEOUT)
        self.sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self._target.secure:
            self.sock = _tls().wrap_socket(self.sock, server_hostname=self.host)

    def post(self, headers: dict[str, str], body: bytes) -> Response:
        try:
            if self.sock:
                self.sock.settimeout(TIMEOUT)
                # A receiver may close a connection between two requests, and say nothing.
                with suppress(ConnectionError, ssl.SSLError, http.client.HTTPException):
                    return self._exchange(headers, body)
            return self._exchange(headers, body)
        except guard.Refused as error:
            raise Unreachable(str(error)) from None
        except socket.gaierror:
            raise Unreachable("The host was not found. Is this computer online?") from None
        except TimeoutError:
            raise Unreachable("The receiver did not answer in time.") from None
        except ssl.SSLCertVerificationError as error:
            why = error.verify_message
            raise Unreachable(f"The receiver's certificate is not trusted ({why}).") from None
        except OSError as error:
            raise Unreachable(f"The connection failed ({error.strerror or 'it was closed'}).") from None
        except http.client.HTTPException:
            raise Unreachable("The receiver's answer was not HTTP.") from None

    def _exchange(self, headers: dict[str, str], body: bytes) -> Response:
        said, read_whole = b"", False
        try:
            self.request("POST", self._target.path, body, headers)
            with self.getresponse() as response:
                # The status is what counts.
                with suppress(OSError, ValueError, http.client.HTTPException):
                    said = response.read(MOST_READ)
                    read_whole = response.isclosed()
                return Response(response.status, response.headers, said)
        finally:
            # What is left of one answer must not be taken for the next.
            if not read_whole:
                self.close()


def _dial(addresses: list[str], port: int) -> socket.socket:
    # IPv4 first: a home network often hands out IPv6 addresses that lead nowhere.
    *others, last = sorted(addresses, key=lambda address: ":" in address)[:MOST_ADDRESSES]
    for address in others:
        with suppress(OSError):
            return socket.create_connection((address, port), CONNECT_TIMEOUT)
    return socket.create_connection((last, port), CONNECT_TIMEOUT)


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # Python from python.org comes to a Mac with no certificates at all.
    context.load_verify_locations(certifi.where())
    return context
