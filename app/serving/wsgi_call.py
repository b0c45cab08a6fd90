"""One call of a WSGI application, made a step at a time by whichever thread is free."""

import io
import sys
from collections.abc import Iterator
from typing import Any
from urllib.parse import unquote
from wsgiref.types import WSGIApplication, WSGIEnvironment

from aiohttp import web
from flask import request as flask_request

from app.api.reading import MAX_BODY

PIECE = 64 * 1024


def environ_of(request: web.BaseRequest, address: tuple[str, int]) -> WSGIEnvironment:
    environ: WSGIEnvironment = {
        "REQUEST_METHOD": request.method,
        "REQUEST_URI": request.raw_path,
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote(_latin(request.rel_url.raw_path), "latin-1"),
        "QUERY_STRING": _latin(request.rel_url.raw_query_string),
        "SERVER_NAME": address[0],
        "SERVER_PORT": str(address[1]),
        "SERVER_PROTOCOL": "HTTP/{}.{}".format(*request.version),
        "REMOTE_ADDR": request.remote or "",
        "wsgi.version": (1, 0),
        "wsgi.url_scheme": "http",
        "wsgi.errors": sys.stderr,
        "wsgi.multithread": True,
        "wsgi.multiprocess": False,
        "wsgi.run_once": False,
        "wsgi.input_terminated": True,
    }
    for raw, value in request.raw_headers:
        # With an underscore, a header could pass for one that a proxy has set. Chunks are already joined.
        if b"_" in raw or (name := raw.decode("latin-1").upper().replace("-", "_")) == "TRANSFER_ENCODING":
            continue
        key = name if name in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{name}"
        text = value.decode("latin-1").strip(" \t")
        environ[key] = f"{environ[key]}, {text}" if key in environ else text
    return environ


def _latin(text: str) -> str:
    """WSGI gives bytes as the letters of the same numbers."""
    return text.encode("utf-8", "surrogateescape").decode("latin-1")


class BodyWanted(BaseException):
    """The application has let a request in as far as its body. As no `Exception`, it passes every handler."""

    def __init__(self) -> None:
        self.limit = flask_request.max_content_length or MAX_BODY


class AbsentBody(io.RawIOBase):
    """Reading it raises the reason that it is absent, or else `BodyWanted`."""

    def __init__(self, why: Exception | None = None) -> None:
        self._why = why

    def readinto(self, _buffer: Any) -> int:
        raise self._why or BodyWanted()


class WsgiCall:
    """Making one runs the application as far as the first `piece` of its reply, which is often all of it."""

    def __init__(self, app: WSGIApplication, environ: WSGIEnvironment) -> None:
        self.is_over = False
        self._reply = app(environ, self._start)
        self._rest: Iterator[bytes] = iter(self._reply)
        self.advance()

    def advance(self) -> None:
        parts, size = [], 0
        for part in self._rest:
            parts.append(part)
            if (size := size + len(part)) >= PIECE and size != self._length:
                break
        else:
            self.close()
        self.piece = b"".join(parts)

    def close(self) -> None:
        if not self.is_over:
            self.is_over = True
            getattr(self._reply, "close", lambda: None)()

    def _start(self, status: str, headers: list[tuple[str, str]], _exc_info: Any = None) -> Any:
        self.status, self.headers = int(status[:3]), headers
        self._length = next((int(value) for name, value in headers if name == "Content-Length"), None)
