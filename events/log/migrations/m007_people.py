"""When a stored name was written, so that later renames apply to it, and when a campaign was imported."""

from sqlite_utils import Database

from events.log.migrations import MIGRATIONS

_STATEMENTS = (
    "ALTER TABLE tokens ADD COLUMN since INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE branches ADD COLUMN owner_since INTEGER NOT NULL DEFAULT 0",
    "ALTER TABLE campaigns ADD COLUMN imported_at TEXT",
)


@MIGRATIONS(name="007_people")
def add_people(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
