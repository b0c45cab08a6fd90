"""One POST, to an address that the guard has passed. It follows no redirect and uses no proxy."""

import http.client
import socket
import ssl
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache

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


def post(url: str, headers: dict[str, str], body: bytes, *, allow_private: bool) -> Response:
    try:
        target = guard.target_of(url)
        return _exchange(
            target, _connect(guard.addresses_of(target, allow_private), target.port), headers, body
        )
    except guard.Refused as error:
        raise Unreachable(str(error)) from None
    except socket.gaierror:
        raise Unreachable("The host was not found. Is this computer online?") from None
    except TimeoutError:
        raise Unreachable("The receiver did not answer in time.") from None
    except ssl.SSLCertVerificationError as error:
        raise Unreachable(f"The receiver's certificate is not trusted ({error.verify_message}).") from None
    except OSError as error:
        raise Unreachable(f"The connection failed ({error.strerror or 'it was closed'}).") from None
    except http.client.HTTPException:
        raise Unreachable("The receiver's answer was not HTTP.") from None


def _connect(addresses: list[str], port: int) -> socket.socket:
    # IPv4 first: a home network often hands out IPv6 addresses that lead nowhere.
    *others, last = sorted(addresses, key=lambda address: ":" in address)[:MOST_ADDRESSES]
    for address in others:
        with suppress(OSError):
            return socket.create_connection((address, port), CONNECT_TIMEOUT)
    return socket.create_connection((last, port), CONNECT_TIMEOUT)


def _exchange(target: guard.Target, link: socket.socket, headers: dict[str, str], body: bytes) -> Response:
    connection = http.client.HTTPConnection(target.host, target.port)
    # Only so that the Host header leaves out the scheme's usual port.
    connection.default_port = guard.PORTS["https" if target.secure else "http"]
    with link, closing(connection), _deadline(link):
        link.settimeout(TIMEOUT)
        connection.sock = _tls().wrap_socket(link, server_hostname=target.host) if target.secure else link
        connection.request("POST", target.path, body, headers | {"User-Agent": "InfestationTracker/1"})
        with connection.getresponse() as response:
            said = b""
            # The status is what counts.
            with suppress(OSError, ValueError, http.client.HTTPException):
                said = response.read(MOST_READ)
            return Response(response.status, response.headers, said)


@contextmanager
def _deadline(link: socket.socket) -> Iterator[None]:
    """A socket's own timeout starts afresh with each byte, so a slow trickle would never meet it."""
    late = threading.Event()

    def cut() -> None:
        late.set()
        with suppress(OSError):
            twin.shutdown(socket.SHUT_RDWR)

    # TLS takes the socket over, and leaves `link` empty.
    with link.dup() as twin:
        timer = threading.Timer(TIMEOUT, cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        except (OSError, http.client.HTTPException):
            if late.is_set():
                raise TimeoutError from None
            raise
        finally:
            timer.cancel()


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # Python from python.org comes to a Mac with no certificates at all.
    context.load_verify_locations(certifi.where())
    return context
