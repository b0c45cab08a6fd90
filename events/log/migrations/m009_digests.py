"""Whether a webhook is sent a digest, and the newest proposal that it has been told of."""

from sqlite_utils import Database

from events.log.migrations import MIGRATIONS


@MIGRATIONS(name="009_digests")
def add_digests(db: Database) -> None:
    for column in ("digest", "last_proposal"):
        db.execute(f"ALTER TABLE webhooks ADD COLUMN {column} INTEGER NOT NULL DEFAULT 0")
