"""APScheduler, set up to go on through sleep and a jump of the wall clock, and never to hold up an exit."""

import logging
import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

import filelock
from apscheduler.executors.debug import DebugExecutor
from apscheduler.jobstores.memory import MemoryJobStore
from apscheduler.schedulers.background import BackgroundScheduler


def jobs_lock(db: Path) -> filelock.BaseFileLock:
    """Every process has a scheduler, and this picks the one that runs the jobs. It is freed if that dies."""
    return filelock.FileLock(f"{db}.jobs.lock", thread_local=False)


class _NeverFarOff(MemoryJobStore):  # type: ignore[misc]
    """Or the scheduler would list every tick that a sleep has missed, and wait out a jump back."""

    def get_due_jobs(self, now: datetime) -> Any:
        for job in self.get_all_jobs():
            if abs(job.next_run_time - now) > timedelta(seconds=2):
                job.next_run_time = now
                self.update_job(job)
        return super().get_due_jobs(now)


class DaemonPool(DebugExecutor):  # type: ignore[misc]
    """Python joins a ThreadPoolExecutor's threads before it exits, even one that a dead receiver holds."""

    def _do_submit_job(self, job: Any, run_times: list[datetime]) -> None:
        threading.Thread(target=super()._do_submit_job, args=(job, run_times), daemon=True).start()

    def is_busy(self) -> bool:
        return bool(self._instances)


def started_scheduler(pool: DaemonPool) -> BackgroundScheduler:
    # It would warn of each tick at which a long job is still running, and is not started again.
    logging.getLogger("apscheduler").setLevel(logging.ERROR)
    stores, executors = {"default": _NeverFarOff()}, {"default": pool, "inline": DebugExecutor()}
    scheduler = BackgroundScheduler(
        jobstores=stores, executors=executors, job_defaults={"misfire_grace_time": None}, timezone=UTC
    )
    scheduler.start()
    return scheduler
