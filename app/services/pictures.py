"""A campaign's pictures. They are outside the log, so that one can be erased.

An id is random, and only a GM and its sender are given a list, so nobody finds a picture but through
something that they may see.
"""

import base64
import secrets
import sqlite3
from contextlib import closing, suppress

from app.files.limits import MIB, too_large
from app.files.pictures.shrinking import Shrunk
from app.services.name_book import NameBook
from app.services.tokens import Caller, Role
from events.log.database import Database
from events.log.tables import PlainTable, TableRow

MEDIA_TYPE = "image/webp"
MAX_TOTAL = 256 * MIB


class Picture(TableRow, frozen=True):
    """`sender` is as they were called at the seq `since` of main. `size` counts its thumbnail too."""

    key: int
    id: str
    width: int
    height: int
    size: int
    sender: str
    since: int
    created_at: str

    def may_be_deleted_by(self, caller: Caller, names: NameBook) -> bool:
        if caller.role is Role.PLAYER:
            return names.now(self.sender, self.since) == caller.name
        return caller.role >= Role.GM


PICTURES = PlainTable("pictures", Picture)


class Pictures:
    def __init__(self, db: Database, campaign: int) -> None:
        self._db, self._campaign = db, campaign

    def get(self, id: str | None) -> Picture | None:
        """An event may name one that has been deleted since."""
        return PICTURES.first(self._db, "campaign = ? AND id = ?", self._campaign, id) if id else None

    def all(self) -> list[Picture]:
        return PICTURES.where(self._db, "campaign = ?", self._campaign)

    def content(self, id: str | None, *, thumbnail: bool = False) -> bytes | None:
        sql = f"SELECT {'thumbnail' if thumbnail else 'content'} FROM pictures JOIN picture_files"
        row = self._db.row(f"{sql} ON picture = key WHERE campaign = ? AND id = ?", (self._campaign, id))
        return row[0] if row else None

    def data_url(self, id: str | None, *, thumbnail: bool = True) -> str | None:
        """For a page that is one file."""
        content = self.content(id, thumbnail=thumbnail)
        return f"data:{MEDIA_TYPE};base64,{base64.b64encode(content).decode()}" if content else None

    def cache_key(self) -> int:
        """It changes when one is added or erased, which no event shows."""
        return hash(
            self._db.row("SELECT group_concat(id) FROM pictures WHERE campaign = ?", (self._campaign,))
        )

    def total(self) -> int:
        return int(
            self._db.rows("SELECT total(size) FROM pictures WHERE campaign = ?", (self._campaign,))[0][0]
        )

    def require_room(self, size: int = 1) -> None:
        if self.total() + size > MAX_TOTAL:
            limit = f"A campaign's pictures may take up {MAX_TOTAL // MIB} MiB"
            raise too_large(f"{limit}, and there is no room for this one. Delete some first.")

    def add(self, shrunk: Shrunk, *, sender: str, since: int, created_at: str, id: str = "") -> Picture:
        size = len(shrunk.content) + len(shrunk.thumbnail)
        with self._db.write():
            self.require_room(size)
            picture = PICTURES.add(
                self._db,
                campaign=self._campaign,
                id=id or secrets.token_hex(16),
                width=shrunk.width,
                height=shrunk.height,
                size=size,
                sender=sender,
                since=since,
                created_at=created_at,
            )
            files = {"picture": picture.key, "thumbnail": shrunk.thumbnail, "content": shrunk.content}
            self._db.table("picture_files").insert(files)
        return picture

    def erase(self, id: str | None = None) -> None:
        """One of them or, with None, all."""
        with self._db.write():
            self._db.execute("PRAGMA secure_delete = ON")
            PICTURES.delete(self._db, "campaign = ? AND id = coalesce(?, id)", self._campaign, id)
            self._db.on_commit(self._empty_wal)

    def _empty_wal(self) -> None:
        """It still holds what was deleted. A long read, such as a backup, leaves that to later writes."""
        with suppress(sqlite3.OperationalError), closing(sqlite3.connect(self._db.path, timeout=1)) as db:
            db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
