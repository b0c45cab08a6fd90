"""A real server whose files may not grow, which is as near to a full disk as a test can come unprivileged."""

import errno
import json
import os
import sys
import tempfile
from contextlib import contextmanager

import pytest

from app.backups import copying, rotation
from events.log.errors import StorageError
from tests.support.background import refusing_writes
from tests.support.processes import Server, eventually, infestation

MAIN = "/campaigns/aerni/branches/main"
NOTE = {"type": "note", "text": "Rain."}
# Large enough to be kept in a temporary file on its way in.
LONG = 1_200_000


def form(size):
    part = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="a.csv"\r\n\r\n'
    body = part + b"Name\nKell\n" + b"\n".join([b" " * 1000] * (size // 1000)) + b"\r\n--cut--\r\n"
    return body, {"Content-Type": "multipart/form-data; boundary=cut"}


@contextmanager
def no_room_for(server):
    import resource

    usual = resource.prlimit(server.pid, resource.RLIMIT_FSIZE)
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, (0, usual[1]))
    yield
    resource.prlimit(server.pid, resource.RLIMIT_FSIZE, usual)


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux can set another process's limits.")
def test_writes_are_refused_and_reads_go_on_until_there_is_room(club, tracker):
    archive = club.send("GET", f"{club.c}/archive").data
    club.post("batches", {"actions": [{"type": "note", "text": "x" * 10_000}] * (LONG // 20_000)})
    writes = [
        (f"{MAIN}/actions", NOTE),
        (f"{MAIN}/actions", json.dumps(NOTE).encode().ljust(LONG)),
        (f"{MAIN}/corrections", {"changes": [{"op": "insert", "with": NOTE}]}),
        (f"{MAIN}/imports/roster", b"Name\nKell\n"),
        (f"{MAIN}/imports/roster", *form(515_000)),
        ("/archives?id=copy", archive),
    ]
    reads = [f"{MAIN}/state", f"{MAIN}/events?limit=100", f"{club.c}/archive"]
    with Server(tracker.db.path) as server:
        eventually(lambda: server.api("GET", "/backups")["succeeded_at"])
        server.api("POST", f"{MAIN}/actions", NOTE)
        before = [server.send("GET", path) for path in reads]
        with no_room_for(server):
            for write in [*writes, ("/backups",)]:
                problem = server.api("POST", *write, expect=(503, 507))
                assert "disk" in problem["detail"] or "Free some space" in problem["detail"]
            assert server.api("GET", "/imports/template?format=xlsx", expect=507)["code"] == "disk_full"
            assert [server.send("GET", path) for path in reads] == before
        for write in writes:
            server.api("POST", *write)
        assert server.api("POST", "/backups", expect=200)["up_to_date"]
    assert [path.suffix for path in tracker.db.path.parent.glob("backups/*")] == [".db", ".db"]
    infestation("verify", "--db", tracker.db.path)


def test_an_archive_that_has_no_room_to_be_checked_is_refused(club, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    archive = club.send("GET", f"{club.c}/archive").data
    monkeypatch.setattr(tempfile, "mkdtemp", full)
    assert club.post("/archives?id=copy", expect=507, data=archive)["code"] == "disk_full"


def test_a_backup_to_another_disk_is_taken_and_said_to_be_good(club, tracker, tmp_path):
    rotation.take(tracker, tmp_path / "stick")
    club.act("note", text="Rain.")
    with (
        refusing_writes(tracker, "INSERT ON settings"),
        pytest.raises(StorageError, match="is a good backup"),
    ):
        rotation.take(tracker, tmp_path / "stick")
    assert [copying.first_fault(path) for path in (tmp_path / "stick").iterdir()] == [None, None]
