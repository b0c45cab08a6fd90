"""The least that a durable write over HTTP can be: a Flask route that commits one row."""

import socket
import sqlite3
import sys
import threading

from flask import Flask, request

from app.serving.server import HttpServer


def serve(path: str) -> None:
    app, lock = Flask(__name__), threading.Lock()
    db = sqlite3.connect(path, check_same_thread=False)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE log (data)")

    @app.post("/<path:_>")
    def write(_: str) -> tuple[dict[str, int | None], int]:
        with lock, db:
            return {"head": db.execute("INSERT INTO log VALUES (?)", (str(request.json),)).lastrowid}, 201

    listener = socket.create_server(("127.0.0.1", 0))
    print(f"Serving on http://127.0.0.1:{listener.getsockname()[1]}", flush=True)
    HttpServer(app, listener).run()


if __name__ == "__main__":
    serve(sys.argv[1])
