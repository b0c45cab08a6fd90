import os
import signal
import socket
import sqlite3
from contextlib import ExitStack, closing

import pytest

from app.services import tokens
from app.services.tracker import Tracker
from tests.support.processes import Process, Server, environment, eventually, infestation

MAIN = "/campaigns/aerni/branches/main"


def test_a_first_start_shows_the_token_and_adds_the_demo_and_a_second_does_neither(db, tmp_path):
    with Server(db, "--demo", "--backups", tmp_path / "stick", token=None) as first:
        assert first.url.startswith("http://127.0.0.1:")
        first.token = first.prints(r"Owner's token: +(\S+)")[1]
        code = first.prints(r"Sign in: +\S+code=(\S+)")[1]
        eventually(lambda: first.api("GET", "/backups")["succeeded_at"])
        os.kill(first.pid, signal.SIGTERM)
        assert first.wait() == 0 or os.name == "nt"
        assert "Traceback" not in first.output
    assert len(list((tmp_path / "stick").glob("*.db"))) == 1

    with Server(db, "--demo", token=None) as second:
        second.token = first.token
        assert [each["id"] for each in second.api("GET", "/campaigns")["items"]] == ["demo"]
        assert "Owner's token" not in second.output
        assert second.prints(r"Sign in: +\S+code=(\S+)")[1] != code


def test_it_answers_past_a_hundred_open_connections(db):
    with Server(db) as server, ExitStack() as phones:
        for _ in range(130):
            phone = phones.enter_context(closing(server.connect()))
            phone.request("GET", "/healthz")
            assert phone.getresponse().read() == b'{"status":"ok"}'


@pytest.mark.parametrize("flags", [("--proxy", "127.0.0.1"), ()], ids=["named", "not named"])
def test_forwarded_headers_are_believed_only_from_a_named_proxy(db, flags):
    forwarded = {"X-Forwarded-Proto": "https", "X-Forwarded-Host": "club.example"}
    with Server(db, *flags) as server:
        server.api("POST", "/campaigns", {"id": "aerni", "name": "Aerni"})
        link = server.api("POST", "/campaigns/aerni/links", {"branch": "main"}, forwarded)
        assert link["url"].startswith("https://club.example/" if flags else server.url)


def test_wsgi_serves_and_runs_the_jobs(club, db):
    source = "import time, wsgi; print(wsgi.app.test_client().get('/healthz').status); time.sleep(600)"
    (script := db.with_name("host.py")).write_text(source, encoding="utf-8")
    with Process(script, env=environment(DB=db)) as process:
        assert process.prints(r"(\d{3} .+)\n")[1] == "200 OK"
        eventually(lambda: list((db.parent / "backups").glob("*.db")))


def test_a_busy_port_is_one_line_and_uses_up_no_token(db):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        [line] = infestation("serve", "--db", db, "--port", port, expect=1).splitlines()
    assert f"Port {port} is in use" in line
    assert not db.exists()


@pytest.mark.parametrize(
    "command", [("serve", "--port", 0), ("verify",), ("demo",)], ids=lambda each: each[0]
)
@pytest.mark.parametrize(
    ("sql", "told"),
    [
        (None, "is not a database"),
        ("CREATE TABLE recipes (name)", "another program's"),
        ("UPDATE _sqlite_migrations SET name = '999_future' WHERE name = '004_jobs'", "newer release"),
    ],
)
def test_a_database_that_cannot_be_used_is_one_line_and_is_left_alone(db, command, sql, told):
    if sql is None:
        db.write_text("Dear diary. " * 100, encoding="utf-8")
    else:
        if "future" in sql:
            Tracker(db).close()
        with closing(sqlite3.connect(db)) as connection, connection:
            connection.execute(sql)
    before = db.read_bytes()

    [line] = infestation(*command, "--db", db, expect=1).splitlines()
    assert told in line
    assert str(db) in line
    assert db.read_bytes() == before


@pytest.mark.parametrize("command", ["verify", "rebuild", "backup"])
def test_a_mistyped_path_makes_no_database(db, command):
    assert "There is no database" in infestation(command, "--db", db, expect=1)
    assert not db.exists()


def test_a_bad_setting_is_one_line(db):
    [line] = infestation("serve", "--db", db, "--allow-origin", "*", expect=1).splitlines()
    assert "* is not an origin" in line


def test_a_new_owners_token_ends_the_old_one(db, tracker, monkeypatch):
    monkeypatch.setenv("INFESTATION_DB", str(db))
    old, new = infestation("token").strip(), infestation("token").strip()
    assert tokens.caller_for(tracker, old) is None
    assert tokens.caller_for(tracker, new).role is tokens.Role.OWNER


@pytest.mark.skipif(os.name == "nt", reason="Windows ends a process without telling it.")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_the_last_of_an_evening_is_backed_up_when_the_server_is_stopped(club, db, how):
    if signal.getsignal(getattr(signal, how)) == signal.SIG_IGN:
        pytest.skip("A server inherits the order to ignore it.")
    with Server(db) as server:
        eventually(lambda: server.api("GET", "/backups")["succeeded_at"])
        server.api("POST", f"{MAIN}/actions", {"type": "note", "text": "Good night."})
        os.kill(server.pid, getattr(signal, how))
        backup = server.prints(r"Backed up to (.+)\.\n")[1]
    assert "Good night." in infestation("export", "chronicle", "--db", backup)
