"""A WSGI application on aiohttp's low-level server. No thread ever waits for a client."""

import asyncio
import io
import logging
import socket
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from tempfile import SpooledTemporaryFile
from typing import IO, Any, TypeVar
from wsgiref.types import WSGIApplication

from aiohttp import HttpVersion11, web

from app.api.heavy import HAS_LEFT
from app.files.limits import no_room
from app.serving.connections import PATIENCE, Connections
from app.serving.wsgi_call import PIECE, AbsentBody, BodyWanted, WsgiCall, environ_of

T = TypeVar("T")

log = logging.getLogger(__name__)

THREADS = 48
GRACE = 5.0
SWEEP_EVERY = 0.5

_SETTINGS: dict[str, Any] = {
    "access_log": None,
    # It would log every malformed request, with any secret in its address.
    "logger": logging.Logger("aiohttp", logging.CRITICAL),
    "auto_decompress": False,
    # An import's query may list thousands of ids.
    "max_line_size": 256 * 1024,
    "max_field_size": 32 * 1024,
    "max_headers": 64,
    "read_bufsize": PIECE,
    # Closing on a client that is still sending would lose it the refusal.
    "lingering_time": PATIENCE,
}


class HttpServer:
    """`on_write` is called as soon as a request arrives that is no GET."""

    def __init__(
        self,
        app: WSGIApplication,
        listener: socket.socket,
        connections: int = 1000,
        on_write: Callable[[], None] = lambda: None,
    ) -> None:
        self._app, self._listener, self._on_write = app, listener, on_write
        self._address = listener.getsockname()[:2]
        self._connections = Connections(connections)
        self._threads = ThreadPoolExecutor(THREADS, "request")
        self._stopping = threading.Event()

    def run(self) -> None:
        try:
            asyncio.run(self._serve())
        finally:
            self._threads.shutdown(wait=False, cancel_futures=True)

    def stop(self) -> None:
        """From any thread, or a signal's handler. Requests in hand get a few seconds to finish."""
        self._stopping.set()

    async def _serve(self) -> None:
        accepting = asyncio.create_task(self._accept(web.Server(self._handle, **_SETTINGS)))
        while not await asyncio.to_thread(self._stopping.wait, SWEEP_EVERY):
            self._connections.sweep()
        accepting.cancel()
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE):
                while self._connections.working:
                    await asyncio.sleep(0.05)
        self._connections.drop_all()

    async def _accept(self, server: web.Server) -> None:
        loop = asyncio.get_running_loop()
        self._listener.setblocking(False)
        while True:
            try:
                client, _ = await loop.sock_accept(self._listener)
                transport, _ = await loop.connect_accepted_socket(server, client)
            except OSError:
                # The client has gone already, or the system has no file to spare.
                await asyncio.sleep(0.01)
            else:
                self._connections.opened(transport)

    async def _handle(self, request: web.BaseRequest) -> web.StreamResponse:
        if (transport := request.transport) is None:
            raise web.HTTPRequestTimeout
        if request.method != "GET":
            self._on_write()
        self._connections.moved(transport)
        try:
            with ExitStack() as files:
                call = await self._call(request, transport, files)
                files.callback(call.close)
                return await self._reply(request, transport, call)
        except Exception as error:
            if not isinstance(error, ConnectionError | web.RequestPayloadError):
                log.exception("Unexpected failure in a reply")
            # Half a reply must not pass for a whole one.
            transport.abort()
            raise
        finally:
            self._connections.moved(transport)

    async def _call(
        self, request: web.BaseRequest, transport: asyncio.Transport, files: ExitStack
    ) -> WsgiCall:
        environ = environ_of(request, self._address)
        environ[HAS_LEFT] = lambda: self._stopping.is_set() or transport.is_closing()

        async def called(body: object, **more: str) -> WsgiCall:
            return await self._work(transport, WsgiCall, self._app, environ | {"wsgi.input": body} | more)

        length = request.content_length if request.body_exists else 0
        asks_first = request.version == HttpVersion11 and "Expect" in request.headers
        if length is not None and length <= PIECE and not asks_first:
            return await called(io.BytesIO(await request.content.read()))
        try:
            # Whatever the application would refuse without the body, it refuses now.
            return await called(AbsentBody())
        except BodyWanted as wanted:
            limit = wanted.limit
        if asks_first:
            transport.write(b"HTTP/1.1 100 Continue\r\n\r\n")
        # It has no name on disk, so not even a killed server leaves it behind.
        body = SpooledTemporaryFile(PIECE)  # noqa: SIM115
        files.callback(_discard, body)
        size = 0
        while size <= limit and (piece := await _next_piece(request, min(PIECE, limit + 1 - size))):
            size += len(piece)
            self._connections.moved(transport, spooled=size)
            try:
                await asyncio.to_thread(_store, body, piece)
            except OSError as error:
                return await called(AbsentBody(no_room(error)))
        body.seek(0)
        return await called(body, CONTENT_LENGTH=str(size))

    async def _reply(
        self, request: web.BaseRequest, transport: asyncio.Transport, call: WsgiCall
    ) -> web.StreamResponse:
        response = web.StreamResponse(status=call.status, headers=call.headers)
        if call.is_over and len(call.piece) <= PIECE:
            # This kind is sent with its headers, in one write.
            response = web.Response(status=call.status, headers=call.headers, body=call.piece)
        if self._stopping.is_set() or not request.content.is_eof():
            response.force_close()
        if isinstance(response, web.Response):
            return response
        await response.prepare(request)
        while True:
            for start in range(0, len(call.piece), PIECE):
                self._connections.moved(transport, unsent=call.piece)
                await response.write(call.piece[start : start + PIECE])
            if call.is_over:
                return response
            await self._work(transport, call.advance)

    async def _work(self, transport: asyncio.Transport, work: Callable[..., T], *args: Any) -> T:
        with self._connections.worked_for(transport):
            return await asyncio.get_running_loop().run_in_executor(self._threads, work, *args)


async def _next_piece(request: web.BaseRequest, size: int) -> bytes:
    """Only a whole piece counts as progress, so a trickle keeps no connection open."""
    try:
        return await request.content.readexactly(size)
    except asyncio.IncompleteReadError as end:
        return end.partial


def _store(file: IO[bytes], piece: bytes) -> None:
    file.write(piece)
    file.flush()


def _discard(file: IO[bytes]) -> None:
    # Closing tries once more to write what a full disk has refused.
    with suppress(OSError):
        file.close()
