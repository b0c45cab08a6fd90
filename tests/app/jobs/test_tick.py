import subprocess
import sys
import threading
from datetime import datetime, timedelta

import apscheduler.schedulers.base
import pytest

from app.context import Context
from app.jobs import runner
from app.jobs.runner import Jobs
from app.upkeep import checks
from tests.support.background import tamper
from tests.support.processes import eventually


def snapshot_seqs(laptop, branch=1):
    sql = "SELECT seq FROM snapshots WHERE branch = ? AND kind = ? ORDER BY seq"
    return [seq for (seq,) in laptop.tracker.db.rows(sql, (branch, laptop.tracker.states.kind))]


def test_each_run_of_seqs_gets_one_snapshot_as_play_goes_on(laptop):
    laptop.tick()
    laptop.take_notes(349)
    laptop.take_notes(200, laptop.club.fork("side"))
    laptop.tick(seconds=1)
    laptop.tick(seconds=1)

    # A write leaves one at its own head.
    assert (snapshot_seqs(laptop), snapshot_seqs(laptop, 2)) == ([100, 200, 350], [400, 550])
    assert checks.verify(laptop.tracker) == []


def test_a_sweep_replaces_damaged_snapshots_and_drops_those_of_other_code(laptop):
    laptop.take_notes(249)
    laptop.tick()
    tamper(laptop.tracker, "UPDATE snapshots SET state = 'torn' WHERE seq = 250")
    tamper(laptop.tracker, "INSERT INTO snapshots VALUES (1, 'campaign:older', 100, x'00')")
    laptop.tick(hours=1)

    assert snapshot_seqs(laptop) == [100, 200]
    assert not laptop.tracker.db.rows("SELECT 1 FROM snapshots WHERE kind = 'campaign:older'")
    assert checks.verify(laptop.tracker) == []


def test_a_damaged_campaign_does_not_cost_another_its_snapshots(laptop, caplog):
    laptop.take_notes(249)
    laptop.take_notes(249, laptop.club.new_campaign("other"))
    tamper(laptop.tracker, "UPDATE events SET data = '{' WHERE branch = 1 AND seq = 7")
    laptop.tick()
    assert snapshot_seqs(laptop, 2) == [100, 250]
    assert "Event 7 is damaged" in caplog.text


def test_only_the_holder_of_the_lock_runs_the_jobs_and_another_takes_over(laptop):
    first = Jobs(Context(laptop.settings, laptop.tracker))
    first.tick()
    first.wait(60)
    laptop.take_notes(249)
    laptop.tick()
    assert snapshot_seqs(laptop) == [250]

    first.stop()
    laptop.tick()
    assert snapshot_seqs(laptop) == [100, 250]


@pytest.mark.parametrize("days", [-400, 400])
def test_the_scheduler_ticks_on_after_the_wall_clock_jumps(laptop, monkeypatch, days):
    jump, ticks = [timedelta()], threading.Semaphore(0)

    class Jumped(datetime):
        @classmethod
        def now(cls, tz=None):
            return datetime.now(tz) + jump[0]

    class JumpWhileWaiting(threading.Event):
        def wait(self, timeout=None):
            if timeout and timeout < 1:
                jump[0] = timedelta(days=days)
            return super().wait(timeout)

    monkeypatch.setattr(apscheduler.schedulers.base, "datetime", Jumped)
    monkeypatch.setattr("apscheduler.schedulers.background.Event", JumpWhileWaiting)
    monkeypatch.setattr(runner, "TICK", 0.02)
    jobs = Jobs(Context(laptop.settings, laptop.tracker))
    jobs._due = lambda: [("count", ticks.release)] if jump[0] else []
    jobs.start()
    try:
        assert all(ticks.acquire(timeout=30) for _ in range(3))
    finally:
        jobs.stop()


def test_a_job_that_is_still_running_is_not_started_again(laptop, caplog):
    started, release, other = [], threading.Event(), threading.Semaphore(0)

    def slow():
        started.append(True)
        release.wait(60)

    laptop.jobs._due = lambda: [("slow", slow), ("other", other.release)]
    for _ in range(3):
        eventually(lambda: laptop.jobs.tick() or other.acquire(timeout=0.05))
    eventually(lambda: started and not laptop.jobs._scheduler.get_jobs())
    release.set()
    laptop.jobs.wait(60)
    assert (started, caplog.text) == ([True], "")


def test_a_job_that_hangs_does_not_keep_the_process_from_ending():
    program = """
import threading
from app.jobs.scheduler import DaemonPool, started_scheduler
began = threading.Event()
started_scheduler(DaemonPool()).add_job(lambda: began.set() or threading.Event().wait())
began.wait()
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=60).returncode == 0
