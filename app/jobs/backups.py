"""A rotating backup in each hour in which anything has happened."""

import time
from collections.abc import Iterator

from app.backups import rotation
from app.context import Context
from app.jobs import due
from app.services.tracker import Tracker
from events.log.branches import CAMPAIGNS

JOB = "backup"
EVERY = 3600
RETRY = 300
PAUSE = 0.005


def is_due(tracker: Tracker) -> bool:
    # One that was asked for may have failed early in the hour.
    longest = RETRY if rotation.last_backup(tracker).failed_at else EVERY
    return due.is_due(tracker, JOB, longest) and CAMPAIGNS.first(tracker.db) is not None


def run(context: Context) -> Iterator[None]:
    tracker, folder = context.tracker, context.settings.backup_folder
    # Set first, so that it also covers a failure and a kill.
    due.put_off(tracker, JOB, RETRY)
    yield
    rotation.catch_up(tracker, folder, lambda _: time.sleep(PAUSE))
    due.put_off(tracker, JOB, EVERY)
