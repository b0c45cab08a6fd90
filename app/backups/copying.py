"""One verified copy. It has its name only once it is whole, checked and on disk."""

import os
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from app.upkeep.chains import Progress, chain_faults, unwatched
from events.log.database import PATIENCE, Params, Row
from events.log.errors import StorageError, explained

PARTIAL = ".partial"
SIDE_FILES = ("-wal", "-shm", "-journal")


def beside(path: Path, ending: str) -> Path:
    return path.with_name(path.name + ending)


def remove(path: Path) -> None:
    """A database, with the files that SQLite keeps beside it."""
    for ending in ("", *SIDE_FILES):
        beside(path, ending).unlink(missing_ok=True)


@contextmanager
def partial_copy(source: Path, target: Path) -> Iterator[Path]:
    """A copy of one moment, beside `target`. It is removed afterwards unless it has been given a name."""
    partial = beside(target, PARTIAL)
    target.parent.mkdir(parents=True, exist_ok=True)
    remove(partial)
    try:
        # It holds the webhooks' secrets.
        partial.touch(0o600)
        _copy(source, partial)
        yield partial
    finally:
        remove(partial)


def _copy(source: Path, target: Path) -> None:
    # Read-only, since a second connection that could checkpoint is what corrupts a WAL file.
    # The authority is left empty so that a Windows share, //host/folder, is read as a path.
    uri = "file://" + source.absolute().as_uri().removeprefix("file:").replace("///", "/", 1) + "?mode=ro"
    try:
        with (
            closing(sqlite3.connect(uri, timeout=PATIENCE, uri=True)) as original,
            closing(sqlite3.connect(target)) as copy,
        ):
            # In one step it reads one moment and holds no writer up; in several, each write restarts it.
            original.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")
    except sqlite3.Error as error:
        raise explained(error) from error


def first_fault(copy: Path, done: Progress = unwatched) -> str | None:
    """What is wrong with a copy's pages or its hash chains, if anything."""
    with closing(sqlite3.connect(copy)) as connection:

        def rows(sql: str, params: Params = ()) -> list[Row]:
            return connection.execute(sql, params).fetchall()

        try:
            if (found := rows("PRAGMA integrity_check(1)")[0][0]) != "ok":
                return f"The file is damaged ({' '.join(found.split())})."
            if len(rows("SELECT 1 FROM sqlite_master WHERE name IN ('campaigns', 'branches', 'events')")) < 3:
                return "It is not a database of this tracker."
            sql = "SELECT b.key, c.id, b.id FROM branches b JOIN campaigns c ON c.key = b.campaign"
            for key, campaign, branch in rows(sql):
                if fault := next(chain_faults(rows, key, done), None):
                    return f"{campaign}/{branch}: {fault}"
        except sqlite3.Error as error:
            return str(explained(error))
    return None


def put_in_place(partial: Path, target: Path) -> None:
    flush(partial)
    partial.replace(target)
    if sys.platform != "win32":
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            # Some network folders cannot be flushed.
            with suppress(OSError):
                os.fsync(folder)
        finally:
            os.close(folder)


def flush(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def back_up(db: Path, target: Path, done: Progress = unwatched, *, if_damaged: Path | None = None) -> None:
    """A copy that fails its check is kept as `if_damaged`: the other campaigns in it are still whole."""
    with partial_copy(db, target) as partial:
        if fault := first_fault(partial, done):
            kept = ""
            if if_damaged:
                put_in_place(partial, if_damaged)
                kept = f" The copy is kept as {if_damaged.name}."
            raise StorageError("database_damaged", f"{fault} Run “infestation verify”.{kept}")
        put_in_place(partial, target)
