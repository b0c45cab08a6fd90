"""One writer at a time, across threads and processes.

SQLite's own lock ends before the checkpoint that follows a commit, and versions before 3.51.3 can
corrupt a WAL file when another connection writes just then. This lock covers both. It is an
exclusive transaction on an empty database beside the real one: that works on every system, is
released when a process dies, and costs a tenth of what the filelock package does.
"""

import sqlite3
import threading
from pathlib import Path
from types import TracebackType

from events.log.errors import explained, still_writing


class WriteLock:
    """Any SQLite error inside it comes out as a `StorageError`."""

    def __init__(self, path: Path, patience: float) -> None:
        self._patience = patience
        self._threads = threading.Lock()
        self.closed = False
        try:
            self._file = sqlite3.connect(
                path, timeout=patience, isolation_level=None, check_same_thread=False
            )
            self._file.execute("PRAGMA journal_mode = MEMORY")
        except sqlite3.Error as error:
            raise explained(error) from error

    def __enter__(self) -> None:
        if not self._threads.acquire(timeout=self._patience):
            raise still_writing()
        try:
            self._file.execute("BEGIN EXCLUSIVE")
        except BaseException as error:
            self._release(error)
            raise

    def __exit__(self, _: type | None, error: BaseException | None, __: TracebackType | None) -> None:
        try:
            self._file.execute("ROLLBACK")
        finally:
            self._release(error)

    def _release(self, error: BaseException | None) -> None:
        self._threads.release()
        if isinstance(error, sqlite3.Error):
            raise explained(error) from error

    def close(self) -> None:
        self.closed = True
        self._file.close()
