"""The SQLite file: any number of readers, and one durable writer at a time."""

import sqlite3
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import Any

import sqlite_utils
from sqlite_utils.db import Table

from events.base import NewerRelease
from events.log.errors import StorageError, explained
from events.log.lock import WriteLock
from events.log.migrations import MIGRATIONS

Row = tuple[Any, ...]
Params = Sequence[object]

PATIENCE = 30.0


class _MigratedTable(Table):
    def exists(self) -> bool:
        """Or sqlite-utils would list the tables at every call, and make one for a misspelt name."""
        return True


class Database:
    """Inside `write`, a thread's reads see its own uncommitted rows.

    One that is `read_only` has no writer and takes no lock. It lasts as long as its process.
    """

    def __init__(self, path: Path, *, read_only: bool = False) -> None:
        self.path = path
        self._writing: int | None = None
        self._on_commit: list[Callable[[], None]] = []
        self._readers: list[sqlite3.Connection] = []
        if read_only:
            return
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise StorageError("database_unavailable", f"Its folder cannot be made ({error}).") from error
        with ExitStack() as opened:
            self._turn = opened.enter_context(closing(WriteLock(Path(f"{path}.lock"), PATIENCE)))
            with self._turn:
                self._writer = opened.enter_context(closing(self._connect()))
                self._migrate()
            opened.pop_all()

    def rows(self, sql: str, params: Params = ()) -> list[Row]:
        try:
            if self.writing:
                return self._writer.execute(sql, params).fetchall()
            reader = self._reader()
            try:
                return reader.execute(sql, params).fetchall()
            finally:
                self._readers.append(reader)
        except sqlite3.Error as error:
            raise explained(error) from error

    def row(self, sql: str, params: Params = ()) -> Row | None:
        return next(iter(self.rows(sql, params)), None)

    @contextmanager
    def write(self) -> Iterator[None]:
        """One transaction, on disk by the time that it ends. A nested one joins it."""
        if self.writing:
            yield
            return
        with self._turn:
            # sqlite-utils' atomic() begins deferred, and so fails under contention once it has read.
            self._writer.execute("BEGIN IMMEDIATE")
            self._writing, self._on_commit = threading.get_ident(), []
            try:
                yield
                self._writer.execute("COMMIT")
            finally:
                self._writing = None
                if self._writer.in_transaction:
                    self._writer.execute("ROLLBACK")
            for callback in self._on_commit:
                callback()

    def execute(self, sql: str, params: Params = ()) -> sqlite3.Cursor:
        assert self.writing, "only inside write()"
        return self._writer.execute(sql, params)

    def execute_many(self, sql: str, rows: Iterable[Params]) -> None:
        assert self.writing, "only inside write()"
        self._writer.executemany(sql, rows)

    def table(self, name: str) -> Table:
        """sqlite-utils makes each change a savepoint of the transaction, and so commits nothing."""
        assert self.writing, "only inside write()"
        db = sqlite_utils.Database(self._writer, execute_plugins=False, recursive_triggers=False)
        return _MigratedTable(db, name)

    @property
    def writing(self) -> bool:
        """Whether this thread is inside `write`."""
        return self._writing == threading.get_ident()

    def on_commit(self, callback: Callable[[], None]) -> None:
        """Run this once what the thread can see is durable: a cache must hold nothing that rolled back."""
        if self.writing:
            self._on_commit.append(callback)
        else:
            callback()

    def close(self) -> None:
        if self._turn.closed:
            return
        with closing(self._turn), self._turn:
            while self._readers:
                self._readers.pop().close()
            self._writer.close()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None, check_same_thread=False)

    def _reader(self) -> sqlite3.Connection:
        try:
            return self._readers.pop()
        except IndexError:
            reader = self._connect()
            reader.execute("PRAGMA query_only = ON")
            return reader

    def _migrate(self) -> None:
        db = sqlite_utils.Database(self._writer, execute_plugins=False)
        applied = {migration.name for migration in MIGRATIONS.applied(db)}
        if not applied and set(db.table_names()) - {MIGRATIONS.migrations_table}:
            raise StorageError("database_foreign", "It is another program's database.")
        # A database that has applied nothing has every known migration pending.
        known = {each.name for each in MIGRATIONS.pending(sqlite_utils.Database(memory=True))}
        if applied - known:
            raise NewerRelease("The database was written by a newer release. Upgrade to open it.")
        db.enable_wal()
        db.execute("PRAGMA synchronous = FULL")
        # macOS only reaches the disk itself with this; elsewhere it does nothing.
        db.execute("PRAGMA fullfsync = ON")
        db.execute("PRAGMA foreign_keys = ON")
        if known - applied:
            # All or none, so that a failed upgrade leaves a file that the old release still opens.
            db.execute("BEGIN IMMEDIATE")
            MIGRATIONS.apply(db)
            db.commit()
