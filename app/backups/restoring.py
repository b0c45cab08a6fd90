"""Putting a backup in the database's place."""

import shutil
import sqlite3
from contextlib import ExitStack, closing
from itertools import count
from pathlib import Path

import filelock

from app.backups import copying
from app.backups.copying import beside
from app.jobs.scheduler import jobs_lock
from events.log.database import PATIENCE, Database
from events.log.errors import StorageError
from events.log.lock import WriteLock


def restore(backup: Path, db: Path) -> Path | None:
    """Gives the file in which the replaced database is kept, if there was one."""
    if db.exists() and db.samefile(backup):
        raise StorageError("restore_refused", "That is the database itself. Name a backup.")
    db.parent.mkdir(parents=True, exist_ok=True)
    with ExitStack() as held:
        try:
            held.enter_context(jobs_lock(db).acquire(timeout=0))
        except filelock.Timeout:
            raise _in_use() from None
        # With the writers' lock, nothing can open the database until this is over.
        writers = held.enter_context(closing(WriteLock(beside(db, ".lock"), PATIENCE)))
        held.enter_context(writers)
        if db.exists() and _is_open_elsewhere(db):
            raise _in_use()
        partial = held.enter_context(copying.partial_copy(backup, db))
        if fault := copying.first_fault(partial):
            raise StorageError("restore_refused", fault)
        _require_openable(partial)
        kept = _keep(db) if db.exists() else None
        # A WAL file that stayed would be played into the restored database.
        for ending in copying.SIDE_FILES:
            beside(db, ending).unlink(missing_ok=True)
        copying.put_in_place(partial, db)
    return kept


def _in_use() -> StorageError:
    return StorageError("database_busy", "A server or another program has the database open. Stop it first.")


def _is_open_elsewhere(db: Path) -> bool:
    """Every connection to a WAL database holds a shared lock for as long as it is open."""
    try:
        with closing(sqlite3.connect(db, timeout=0, isolation_level=None)) as probe:
            probe.execute("PRAGMA locking_mode = EXCLUSIVE")
            probe.execute("BEGIN EXCLUSIVE")
    except sqlite3.Error as error:
        # Any other failure is the damage that it is being restored for.
        return error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED)
    return False


def _require_openable(copy: Path) -> None:
    """One from a newer release is refused, and one from an older is brought up to date."""
    try:
        Database(copy).close()
    finally:
        beside(copy, ".lock").unlink(missing_ok=True)


def _keep(db: Path) -> Path:
    """Byte for byte, since SQLite may no longer be able to read it."""
    names = (db.with_name(f"{db.stem}-replaced-{number}{db.suffix}") for number in count(1))
    kept = next(name for name in names if not name.exists())
    for ending in ("", "-wal"):
        if beside(db, ending).exists():
            copying.flush(Path(shutil.copy(beside(db, ending), beside(kept, ending))))
    return kept
