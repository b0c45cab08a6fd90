"""What can go wrong with the file, each said in one line."""

import sqlite3


class StorageError(Exception):
    """The database could not do what was asked. Nothing was written."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code


class DamagedEvent(StorageError):
    def __init__(self, seq: int, why: object) -> None:
        super().__init__("damaged_event", f"Event {seq} is damaged ({why}). Run “infestation verify”.")
        self.seq = seq


def busy() -> StorageError:
    return StorageError("database_busy", "Another program is holding the database. Try again in a moment.")


def still_writing() -> StorageError:
    return StorageError("database_busy", "The tracker is still storing a long change. Try again in a moment.")


def explained(error: sqlite3.Error) -> StorageError:
    code = getattr(error, "sqlite_errorcode", 0)
    # The second is how a full disk shows when the file is opened: its shared memory cannot grow.
    if code in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE):
        return StorageError("disk_full", "The disk is full. Free some space and try again.")
    match code & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return busy()
        case sqlite3.SQLITE_NOTADB | sqlite3.SQLITE_CORRUPT:
            return StorageError("database_damaged", f"The file is damaged or is not a database ({error}).")
    hint = " Is its disk full, or unplugged?" if code & 0xFF == sqlite3.SQLITE_IOERR else ""
    return StorageError("database_unavailable", f"The database cannot be used ({error}).{hint}")
