"""The tick. It only looks at what is due; each piece is then a job of its own, and holds up no other."""

import logging
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from functools import partial

import filelock

from app.context import Context
from app.jobs import backups
from app.jobs.scheduler import DaemonPool, jobs_lock, started_scheduler
from app.jobs.snapshots import Snapshots
from app.problems import EXPLAINED
from app.services import live_clock
from app.services.steady_time import Uptime, system_uptime
from app.webhooks import delivery, hooks

log = logging.getLogger(__name__)

Work = Callable[[], Iterable[object] | None]
"""Long work comes in steps, each safe to stop after and to do again."""

TICK = 1.0
SLICE = 0.02
REST = 0.04
GRACE = 3.0


class Jobs:
    def __init__(self, context: Context, uptime: Callable[[], Uptime] = system_uptime) -> None:
        self._context = context
        self._uptime = uptime
        self._lock = jobs_lock(context.tracker.db.path)
        self._snapshots = Snapshots(context.tracker)
        self._troubles: dict[str, str] = {}
        self._stopping = threading.Event()
        self._pool = DaemonPool()
        self._scheduler = started_scheduler(self._pool)

    def start(self) -> None:
        now = datetime.now(UTC)
        self._scheduler.add_job(self.tick, "interval", seconds=TICK, next_run_time=now, executor="inline")

    def stop(self) -> None:
        self._stopping.set()
        if self._scheduler.running:
            # First, since APScheduler raises if it is shut down while it hands out a job that runs once.
            self._scheduler.pause()
            self._scheduler.remove_all_jobs()
            self._scheduler.shutdown()
        self.wait(GRACE)
        self._lock.release(force=True)

    def tick(self) -> None:
        """Catch up with all that is due and not yet running, unless another process runs the jobs."""
        with self._reported("jobs"), suppress(filelock.Timeout):
            self._lock.acquire(timeout=0)
            for name, work in self._due():
                self._scheduler.add_job(self._run, args=(name, work), id=name, replace_existing=True)

    def wait(self, timeout: float) -> None:
        """Until no job is waiting or running."""
        deadline = time.monotonic() + timeout
        while (self._scheduler.get_jobs() or self._pool.is_busy()) and time.monotonic() < deadline:
            time.sleep(0.002)

    def _due(self) -> Iterator[tuple[str, Work]]:
        tracker = self._context.tracker
        if backups.is_due(tracker):
            yield "backup", partial(backups.run, self._context)
        for campaign in live_clock.running(tracker):
            catch_up = partial(live_clock.catch_up, tracker, campaign, self._uptime)
            yield f"live clock of {campaign.id}", catch_up
        for hook in hooks.behind(tracker):
            if delivery.is_due(tracker, hook):
                yield f"webhook {hook.id}", partial(delivery.deliver, self._context, hook.key)
        if self._snapshots.is_due():
            yield "snapshots", self._snapshots.run

    def _run(self, name: str, work: Work) -> None:
        with self._reported(name):
            rested, used = time.monotonic(), time.thread_time()
            for _ in work() or ():
                if self._stopping.is_set():
                    return
                # Play needs its turn at the write lock, and at the interpreter.
                if time.monotonic() - rested > SLICE:
                    self._stopping.wait(REST * max(1, (time.thread_time() - used) / SLICE))
                    rested, used = time.monotonic(), time.thread_time()

    @contextmanager
    def _reported(self, name: str) -> Iterator[None]:
        """A failure is logged once, though the work is tried again for as long as it is due."""
        try:
            yield
        except Exception as error:
            if self._troubles.get(name) != repr(error) and not self._stopping.is_set():
                foreseen = isinstance(error, (*EXPLAINED, OSError))
                log.error("The job '%s' failed: %s", name, error, exc_info=not foreseen)
            self._troubles[name] = repr(error)
        else:
            self._troubles.pop(name, None)
