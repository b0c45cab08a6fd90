"""Copying a checked archive from its scratch database into the club's.

A long one would hold the write lock for many seconds, so it is copied ahead in short transactions, into a
hidden campaign whose contents one last write hands over. Events are never deleted: what an interrupted
import has copied stays hidden, and the next import of the same file goes on from there.
"""

import shutil
import time
from dataclasses import dataclass

from msgspec.structs import asdict, replace

from app.files.archives.lines import Header
from app.files.limits import MIB
from app.services.campaigns import add_campaign, is_taken
from app.services.pictures import PICTURES
from app.services.tracker import Tracker
from events.log.branches import BRANCHES, CAMPAIGNS, Branch, CampaignRow, add_branch, append_rows, branch_at
from events.log.database import Database
from events.log.errors import StorageError
from events.log.history import History
from events.log.stored import NO_HASH
from events.past import TimelineRewound

EVENTS_A_WRITE = 2000
PICTURES_A_WRITE = 10
ROOM_TO_PLAY = 32 * MIB


@dataclass(frozen=True, kw_only=True)
class CheckedArchive:
    """An archive that has been read to its end and found sound. `digest` is that of the file."""

    header: Header
    digest: bytes
    branches: list[Branch]
    scratch: Database

    @property
    def events(self) -> int:
        return _events_of(self.branches)

    def copy_ahead(self, tracker: Tracker, id: str | None = None) -> None:
        """Outside any write, before `install`. A short archive needs none of this."""
        if (
            self.events + len(self.branches) <= EVENTS_A_WRITE
            and len(PICTURES.where(self.scratch)) <= PICTURES_A_WRITE
        ):
            return
        db, id = tracker.db, id or self.header.id
        self._require_room(db)
        while True:
            with db.write():
                started = time.monotonic()
                if is_taken(tracker, id) or not self._copy_more(db, self._hidden_campaign(db)):
                    return
            # The lock is not fair: a writer that asks again at once keeps it.
            time.sleep(time.monotonic() - started)

    def install(self, tracker: Tracker, id: str | None = None) -> CampaignRow:
        """Make it a campaign, under its old id unless another is given. A taken id is refused."""
        db = tracker.db
        with db.write():
            campaign = add_campaign(tracker, id or self.header.id, self.header.name, self.header.created_at)
            CAMPAIGNS.update(db, campaign.key, imported_at=tracker.now())
            for hidden in CAMPAIGNS.where(db, "id = ?", self._hidden_id):
                # sqlite-utils updates only one row at a time.
                for table in ("branches", "pictures"):
                    db.execute(
                        f"UPDATE {table} SET campaign = ? WHERE campaign = ?", (campaign.key, hidden.key)
                    )
                CAMPAIGNS.delete(db, "key = ?", hidden.key)
            while self._copy_more(db, campaign.key):
                pass
        return campaign

    @property
    def _hidden_id(self) -> str:
        """With its colon, it can be no campaign's own."""
        return f"import:{self.digest.hex()}"

    def _hidden_campaign(self, db: Database) -> int:
        row = {"id": self._hidden_id, "name": self.header.name, "created_at": self.header.created_at}
        return (CAMPAIGNS.first(db, "id = ?", self._hidden_id) or CAMPAIGNS.add(db, **row, hidden=True)).key

    def _require_room(self, db: Database) -> None:
        """A copy that filled the disk could not give the room back."""
        [(size,)] = self.scratch.rows(
            "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        )
        copied = BRANCHES.where(db, "campaign = (SELECT key FROM campaigns WHERE id = ?)", self._hidden_id)
        needed = size * (1 - _events_of(copied) / self.events) + ROOM_TO_PLAY
        if shutil.disk_usage(db.path).free < needed:
            detail = (
                f"The archive needs {needed / MIB:,.0f} MiB free on the database's disk. Free some space."
            )
            raise StorageError("disk_full", detail)

    def _copy_more(self, db: Database, campaign: int) -> bool:
        """The next run of events, branch by branch, or else of pictures. False once none is left."""
        [(begun, latest)] = db.rows("SELECT count(*), max(key) FROM branches WHERE campaign = ?", (campaign,))
        if begun and (copy := branch_at(db, latest)).head < self.branches[begun - 1].head:
            self._copy_run(db, self.branches[begun - 1], copy)
        elif begun < len(self.branches):
            self._copy_run(db, self.branches[begun], self._begin(db, campaign, self.branches[begun]))
        else:
            return self._copy_pictures(db, campaign)
        return True

    def _copy_pictures(self, db: Database, campaign: int) -> bool:
        copied = len(PICTURES.where(db, "campaign = ?", campaign))
        run = PICTURES.where(self.scratch)[copied : copied + PICTURES_A_WRITE]
        for picture in run:
            key = PICTURES.add(db, **asdict(picture) | {"key": None, "campaign": campaign}).key
            sql = "SELECT ?, thumbnail, content FROM picture_files WHERE picture = ?"
            db.execute_many(
                "INSERT INTO picture_files VALUES (?, ?, ?)", self.scratch.rows(sql, (key, picture.key))
            )
        return bool(run)

    def _begin(self, db: Database, campaign: int, source: Branch) -> Branch:
        parent, hash = None, NO_HASH
        if source.parent is not None:
            parent_id = branch_at(self.scratch, source.parent).id
            parent = BRANCHES.where(db, "campaign = ? AND id = ?", campaign, parent_id)[0].key
            hash = History(self.scratch, source).at(source.forked_at).hash
        return add_branch(db, replace(source, campaign=campaign, parent=parent, hash=hash))

    def _copy_run(self, db: Database, source: Branch, copy: Branch) -> None:
        first, last = copy.head + 1, min(source.head, copy.head + EVENTS_A_WRITE)
        if rows := list(History(self.scratch, source).stored(first, last)):
            append_rows(db, copy.key, rows, [row.read() for row in rows if row.type == TimelineRewound.TYPE])
        sql = "SELECT ?, kind, seq, state FROM snapshots WHERE branch = ? AND seq BETWEEN ? AND ?"
        snapshots = self.scratch.rows(sql, (copy.key, source.key, first, last))
        db.execute_many("INSERT INTO snapshots VALUES (?, ?, ?, ?)", snapshots)


def _events_of(found: list[Branch]) -> int:
    return sum(each.head - each.forked_at for each in found)
