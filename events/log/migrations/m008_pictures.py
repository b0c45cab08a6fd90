"""Pictures. Their bytes are in a table apart, since SQLite writes a whole row again to change any of it."""

from sqlite_utils import Database

from events.log.migrations import MIGRATIONS

_STATEMENTS = (
    """CREATE TABLE pictures (
        key INTEGER PRIMARY KEY, campaign INTEGER NOT NULL REFERENCES campaigns, id TEXT NOT NULL,
        width INTEGER NOT NULL, height INTEGER NOT NULL, size INTEGER NOT NULL,
        sender TEXT NOT NULL, since INTEGER NOT NULL, created_at TEXT NOT NULL, UNIQUE (campaign, id))""",
    """CREATE TABLE picture_files (
        picture INTEGER PRIMARY KEY REFERENCES pictures ON DELETE CASCADE,
        thumbnail BLOB NOT NULL, content BLOB NOT NULL)""",
)


@MIGRATIONS(name="008_pictures")
def add_pictures(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
