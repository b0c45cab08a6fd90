"""The queue for heavy work and its kept answers, and then the processes of a real server."""

import json
import os
import signal
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import psutil
import pytest

from app.context import context_of
from app.files.chronicle import story
from app.heavy import queue
from app.services.tracker import Tracker
from events.log.errors import StorageError
from tests.support.club import Club
from tests.support.processes import PATIENCE, Server, eventually

MAIN = "/campaigns/aerni/branches/main"
FORECAST = {"actions": [{"type": "clock.advance", "hours": 1}], "trials": 1}
SHOT = {"type": "shoot", "shooter": "vex", "weapon": "autogun", "target": "mob", "range": 20}


class Gate:
    """It counts the chronicles that are begun, and holds them up until it is opened."""

    def __init__(self, app, threads):
        self.begun, self.opened = 0, threading.Event()
        self._app, self._threads, self._tell = app, threads, story.of_campaign

    def __call__(self, *args):
        self.begun += 1
        assert self.opened.wait(PATIENCE)
        return self._tell(*args)

    def waiting(self):
        return sum(len(work.waiting) for work in context_of(self._app).heavy._wanted)

    def ask(self, club, **query):
        """A reply to come, once its request is in the queue."""
        before, own = self.waiting(), Club(self._app.test_client(), club.token)
        reply = self._threads.submit(own.send, "GET", "chronicle", query=query)
        eventually(lambda: self.waiting() > before)
        return reply


@pytest.fixture
def gate(app, club, monkeypatch):
    club.act("survivor.add", id="vex", name="Vex", weapons=["autogun"])
    club.act("zombies.add", id="mob", stage="necrotic")
    with ThreadPoolExecutor(8) as threads:
        monkeypatch.setattr(story, "of_campaign", gate := Gate(app, threads))
        yield gate
        gate.opened.set()


def test_a_chronicle_is_made_once_for_each_change_however_many_ask(club, gate):
    replies = [gate.ask(asker) for asker in (club, club, club.as_("gm"))]
    gate.opened.set()
    assert {reply.result().text for reply in replies} == {club.send("GET", "chronicle").text}
    assert gate.begun == 1

    club.act("note", text="Rain.")
    assert "Rain." in club.send("GET", "chronicle").text
    assert gate.begun == 2


def test_two_minutes_with_no_event_between_them_have_answers_of_their_own(club):
    club.act("clock.advance", hours=48)
    first, second = (club.send("GET", "chronicle", query={"time": each}).text for each in (1, 1441))
    assert "Days 1 to 2" in second
    assert "Days 1 to 2" not in first


def test_the_answer_least_lately_used_makes_room(club, gate, monkeypatch):
    monkeypatch.setattr(queue, "MAX_KEPT", 5000)
    gate.opened.set()
    for at, begun in ((1, 1), (2, 2), (1, 2), (3, 3), (1, 3), (2, 4)):
        club.send("GET", "chronicle", query={"at": at})
        assert gate.begun == begun


def test_one_token_has_one_worker_and_its_share_of_the_queue(club, gate):
    other = club.as_("viewer")
    club.post(f"{club.c}/tokens", {"role": "player", "name": "Ann"})
    replies = [gate.ask(club, at=at) for at in (1, 2, 3)]

    refusal = club.send("POST", "forecasts", FORECAST, query={"as": "Ann"})
    assert (refusal.status_code, refusal.json["code"]) == (429, "too_many_requests")
    assert refusal.headers["Retry-After"] == "3"
    other.post("forecasts", FORECAST, expect=200)
    gate.opened.set()
    assert [reply.result().status_code for reply in replies] == [200] * 3


def test_a_full_queue_puts_off_heavy_work_and_neither_taps_nor_a_shots_odds(club, gate, monkeypatch):
    monkeypatch.setattr(queue, "MAX_QUESTIONS", 2)
    link = club.post(f"{club.c}/links", {})["url"]
    for at in (1, 2):
        gate.ask(club.as_("viewer", f"Guest {at}"), at=at)

    assert club.post("forecasts", FORECAST, expect=503)["code"] == "busy"
    download = club.send("GET", "exports/events.csv", headers={"Accept": "text/html,*/*;q=0.8"})
    for page in (download, club.client.get(link)):
        assert (page.status_code, page.headers["Retry-After"], page.headers["Refresh"]) == (503, "3", "3")
        assert page.mimetype.startswith("text/")
        assert "Try again in a moment." in page.text
    assert club.post("odds", SHOT, expect=200)["kills"]
    club.post("actions", SHOT)


def test_work_that_waits_is_dropped_when_its_asker_hangs_up(club, gate):
    first = gate.ask(club, at=1)
    club.send("GET", "chronicle", environ_overrides={"waitress.client_disconnected": lambda: True})
    gate.opened.set()
    first.result()
    club.post("forecasts", FORECAST, expect=200)
    assert gate.begun == 1


def test_costly_odds_are_heavy_work(club, monkeypatch):
    club.act("survivor.add", id="vex", name="Vex")
    club.act("zombies.add", id="mob", stage="necrotic", count=60)
    swarm = {"type": "fight", "attacks": [{"attacker": "mob", "target": "vex", "models": 60}], "force": True}
    with monkeypatch.context() as patch:
        patch.setattr(queue, "MAX_QUESTIONS", 0)
        club.post("odds", swarm, expect=503)
    assert club.post("odds", swarm, expect=200)["losses"]["vex"]


def test_a_workers_tracker_reads_during_a_write_and_has_no_writer(club, tracker):
    with tracker.db.write():
        db = Tracker(tracker.db.path, read_only=True).db
        assert db.rows("SELECT id FROM campaigns") == [("aerni",)]
    with pytest.raises(StorageError, match="readonly"):
        db.rows("DELETE FROM settings")


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@pytest.mark.skipif(os.name == "nt", reason="There, an environment's python is two processes.")
def test_a_worker_is_stopped_for_a_hang_up_replaced_if_killed_and_ends_with_the_server(club, tracker):
    club.act("survivor.add", id="vex", name="Vex")
    long = json.dumps({"actions": FORECAST["actions"] * 5, "trials": 100_000})

    def begin():
        connection = server.connect()
        connection.request(
            "POST", f"/api/v1{MAIN}/forecasts", long, {"Authorization": f"Bearer {club.token}"}
        )
        [worker] = eventually(psutil.Process(server.pid).children)
        return connection, worker

    with Server(tracker.db.path) as server:
        connection, worker = begin()
        eventually(lambda: worker.nice() > psutil.Process(server.pid).nice())
        connection.close()
        eventually(lambda: not worker.is_running())

        connection, worker = begin()
        with closing(connection):
            worker.send_signal(signal.SIGKILL)
            assert connection.getresponse().status == 503

        answer = server.api("POST", f"{MAIN}/forecasts", FORECAST, expect=200)
        assert answer == club.post("forecasts", FORECAST, expect=200)
        connection, worker = begin()
        with closing(connection):
            server.kill()
            eventually(lambda: has_ended(worker))
