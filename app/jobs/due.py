"""When a job is next due. It is kept in the database, so that neither sleep nor a restart loses it."""

from app.services.tracker import Tracker
from events.log.tables import PlainTable, TableRow


class JobRow(TableRow, frozen=True):
    due_at: float


JOBS = PlainTable("jobs", JobRow)


def has_come(due_at: float, now: float, longest: float) -> bool:
    """A time further off than the `longest` wait was set before the wall clock jumped back."""
    return not now < due_at <= now + longest


def is_due(tracker: Tracker, job: str, longest: float) -> bool:
    row = JOBS.first(tracker.db, "name = ?", job)
    return row is None or has_come(row.due_at, tracker.clock().timestamp(), longest)


def put_off(tracker: Tracker, job: str, seconds: float) -> None:
    JOBS.put(tracker.db, name=job, due_at=tracker.clock().timestamp() + seconds)
