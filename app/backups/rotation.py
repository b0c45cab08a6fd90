"""The rotating backups: when one is needed, which are kept, and how the last one went."""

import glob
import hashlib
import re
import secrets
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import filelock
import msgspec

from app.backups import copying
from app.jobs import due
from app.services.tracker import Tracker
from app.upkeep.chains import Progress, unwatched
from events.base import encode
from events.log.branches import CAMPAIGNS
from events.log.errors import StorageError

KEPT_LATEST = 6
KEPT_DAYS = 14
KEPT_MONTHS = 12

# The job runs hourly, so this much without a good run means that it is not running, or never finishes.
OVERDUE_AFTER = 2 * 3600
_OVERDUE = "backup overdue"

# The number orders them, since the wall clock may have jumped.
_NUMBER_AND_DAY = re.compile(r"-(\d{5,})-(\d{4}-\d\d-\d\d)\.db$")

# It changes with any write that a club would miss.
_CONTENTS = """SELECT
    (SELECT count(*) || '.' || total(head) || '.' || total(hidden) FROM branches),
    (SELECT total(hidden) FROM campaigns),
    (SELECT count(*) || '.' || total(revoked) FROM tokens),
    (SELECT count(*) || '.' || total(revoked) FROM links),
    (SELECT group_concat(key || url || digest) FROM webhooks),
    (SELECT max(key) FROM proposals),
    (SELECT group_concat(key || asked || text) FROM proposals WHERE status = 'pending'),
    (SELECT count(*) || '.' || total(size) FROM pictures),
    (SELECT total(enabled * (rate + 0.1 * stop_at_rolls)) FROM live_clocks)"""


class LastBackup(msgspec.Struct):
    """`error` tells of a failure since the last success. `contents` is what the database then held."""

    succeeded_at: str | None = None
    file: str | None = None
    contents: str = ""
    failed_at: str | None = None
    error: str | None = None


def last_backup(tracker: Tracker) -> LastBackup:
    return msgspec.json.decode(tracker.setting("last_backup") or "{}", type=LastBackup)


def is_up_to_date(tracker: Tracker, folder: Path) -> bool:
    """Whether the folder has a backup since which nothing has happened."""
    last = last_backup(tracker)
    return last.contents == _contents(tracker) and is_there(last, folder)


def _contents(tracker: Tracker) -> str:
    return hashlib.sha256(str(tracker.db.row(_CONTENTS)).encode()).hexdigest()


def is_there(last: LastBackup, folder: Path) -> bool:
    with suppress(OSError):
        return (folder / Path(last.file or "").name).is_file()
    return False


def is_overdue(tracker: Tracker, folder: Path) -> bool:
    """Whether play has gone without a backup for longer than it should, with or without a known failure."""
    if is_up_to_date(tracker, folder) or not due.is_due(tracker, _OVERDUE, OVERDUE_AFTER):
        return False
    first = CAMPAIGNS.first(tracker.db)
    age = (tracker.clock() - datetime.fromisoformat(first.created_at)).total_seconds() if first else 0
    return age > OVERDUE_AFTER


def is_needed(tracker: Tracker, folder: Path) -> bool:
    """After a failure one always is: only a success shows that the folder works again."""
    if CAMPAIGNS.first(tracker.db) is None:
        return False
    return last_backup(tracker).failed_at is not None or not is_up_to_date(tracker, folder)


def catch_up(tracker: Tracker, folder: Path, done: Progress = unwatched) -> Path | None:
    """Take a backup if one is needed."""
    if is_needed(tracker, folder):
        return take(tracker, folder, done)
    due.put_off(tracker, _OVERDUE, OVERDUE_AFTER)
    return None


def take(tracker: Tracker, folder: Path, done: Progress = unwatched) -> Path:
    """Add a backup to the folder, thin out the older ones, and record how that went."""
    contents = _contents(tracker)
    try:
        with filelock.FileLock(f"{tracker.db.path}.backup.lock"):
            target = _add(tracker, folder, done)
    except (OSError, StorageError) as error:
        failed = msgspec.structs.replace(last_backup(tracker), failed_at=tracker.now(), error=_cause(error))
        # The database's own disk may be the full one.
        with suppress(StorageError):
            tracker.set_setting("last_backup", encode(failed))
        raise
    try:
        with tracker.db.write():
            tracker.set_setting("last_backup", encode(LastBackup(tracker.now(), str(target), contents)))
            due.put_off(tracker, _OVERDUE, OVERDUE_AFTER)
    except StorageError as error:
        detail = f"{target.name} is a good backup, but the database could not note that. {error}"
        raise StorageError(error.code, detail) from error
    return target


def _cause(error: Exception) -> str:
    """Without the "[Errno 17]" that Python puts first."""
    if isinstance(error, OSError) and error.strerror and error.filename:
        return f"Cannot write {error.filename}: {error.strerror}."
    return str(error)


def _add(tracker: Tracker, folder: Path, done: Progress) -> Path:
    stem = _stem(tracker)
    ours = sorted(folder.glob(f"{glob.escape(stem)}-*"))
    for leftover in (path for path in ours if copying.PARTIAL in path.name.removeprefix(stem)):
        leftover.unlink(missing_ok=True)
    older = sorted(
        (int(found[1]), found[2], path)
        for path in ours
        if (found := _NUMBER_AND_DAY.fullmatch(path.name.removeprefix(stem)))
    )
    number, day = older[-1][0] + 1 if older else 1, tracker.now()[:10]
    target = folder / f"{stem}-{number:05}-{day}.db"
    copying.back_up(tracker.db.path, target, done, if_damaged=folder / f"{stem}-damaged.db")
    kept = worth_keeping([*(each[1] for each in older), day])
    for place, (_, _, path) in enumerate(older):
        if place not in kept:
            # One that another program has open goes next time.
            with suppress(OSError):
                path.unlink()
    return target


def worth_keeping(days: Sequence[str]) -> set[int]:
    """Of backups taken in order on these days: the latest few, and the last of each recent day and month."""
    kept = set(range(len(days))[-KEPT_LATEST:])
    for length, count in ((len("2026-03-01"), KEPT_DAYS), (len("2026-03"), KEPT_MONTHS)):
        last_of = {day[:length]: place for place, day in enumerate(days)}
        kept.update(sorted(last_of.values())[-count:])
    return kept


def _stem(tracker: Tracker) -> str:
    """Each database has a mark of its own, so that a new one never thins out the backups of a lost one."""
    with tracker.db.write():
        if (mark := tracker.setting("backup_mark")) is None:
            tracker.set_setting("backup_mark", mark := secrets.token_hex(3))
    return f"{tracker.db.path.stem}-{mark}"
