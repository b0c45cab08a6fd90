"""A webhook's receiver, on loopback."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple


class Received(NamedTuple):
    path: str
    headers: dict
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Receiver:
    """`answers` go in turn, then 204s. Each is a status, headers and body, or a function of the socket.

    A body that holds the bytes `refuses` gets a 400.
    """

    def __init__(self, tls=None):
        self.received, self.answers, self.refuses = [], [], None
        receiver = self

        class Handler(BaseHTTPRequestHandler):
            protocol_version = "HTTP/1.1"

            def do_POST(self):
                body = self.rfile.read(int(self.headers["Content-Length"]))
                receiver.received.append(Received(self.path, dict(self.headers), body))
                usual = 400 if receiver.refuses and receiver.refuses in body else 204
                answer = receiver.answers.pop(0) if receiver.answers else (usual, {}, b"")
                if callable(answer):
                    self.close_connection = True
                    return answer(self.connection)
                status, headers, said = answer
                self.send_response(status)
                for name, value in (headers | {"Content-Length": len(said)}).items():
                    self.send_header(name, value)
                self.end_headers()
                return self.wfile.write(said)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.port = self._server.server_port
        self.url = f"{'https' if tls else 'http'}://bot.example:{self.port}/hook"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def answer(self, status, headers=None, body=b"", times=1):
        self.answers += [(status, headers or {}, body)] * times

    def close(self):
        self._server.shutdown()
        self._server.server_close()
