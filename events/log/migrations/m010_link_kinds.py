"""Whether a link opens a chronicle, as all did before, or the club's public page."""

from sqlite_utils import Database

from events.log.migrations import MIGRATIONS


@MIGRATIONS(name="010_link_kinds")
def add_link_kinds(db: Database) -> None:
    db.execute("ALTER TABLE links ADD COLUMN kind TEXT NOT NULL DEFAULT 'chronicle'")
