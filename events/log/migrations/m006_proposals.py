"""What players have asked a GM for. None of it is in the log until it is approved."""

from sqlite_utils import Database

from events.log.migrations import MIGRATIONS

_STATEMENTS = (
    """CREATE TABLE proposals (
        key INTEGER PRIMARY KEY, id TEXT NOT NULL UNIQUE, branch INTEGER NOT NULL REFERENCES branches,
        author TEXT NOT NULL, created_at TEXT NOT NULL, main_seq INTEGER NOT NULL,
        asked TEXT NOT NULL, text TEXT NOT NULL, status TEXT NOT NULL DEFAULT 'pending',
        edited_by TEXT, decided_by TEXT, decided_at TEXT, reason TEXT NOT NULL DEFAULT '',
        entered TEXT NOT NULL DEFAULT '[]')""",
    "CREATE INDEX proposals_by_status ON proposals (branch, status)",
)


@MIGRATIONS(name="006_proposals")
def create_proposals(db: Database) -> None:
    for statement in _STATEMENTS:
        db.execute(statement)
