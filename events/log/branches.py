"""Campaigns and their branches. A fork is one row that points into its parent."""

from collections.abc import Iterable, Sequence
from itertools import islice

import msgspec

from events.log import index
from events.log.database import Database
from events.log.stored import NO_HASH, Logged, Stored, chain
from events.log.tables import PlainTable, TableRow
from events.past import TimelineRewound
from events.records import Entry

MAIN = "main"
CHUNK = 1000


class CampaignRow(TableRow, frozen=True):
    key: int
    id: str
    name: str
    created_at: str
    hidden: bool
    imported_at: str | None = None


class Branch(TableRow, frozen=True, kw_only=True):
    """`hash` is that of the event at `head`.

    `owner` names the player who made it, if one did, as they were called at the seq `owner_since` of main.
    """

    campaign: int
    id: str
    created_at: str
    key: int = 0
    parent: int | None = None
    forked_at: int = 0
    base: int = 0
    head: int = 0
    hash: str = NO_HASH
    owner: str | None = None
    owner_since: int = 0
    adopted: bool = False
    hidden: bool = False


CAMPAIGNS = PlainTable("campaigns", CampaignRow)
BRANCHES = PlainTable("branches", Branch)
# These list hidden ones too, and a branch after its parent.
campaigns, branches = CAMPAIGNS.where, BRANCHES.where


def branch_at(db: Database, key: int) -> Branch:
    """A branch as it is now."""
    return branches(db, "key = ?", key)[0]


def add_branch(db: Database, branch: Branch) -> Branch:
    """Inside a write: one with no events yet. Its `hash` is that of the parent's event at `forked_at`."""
    row = msgspec.structs.asdict(branch) | {"key": None, "head": branch.forked_at}
    # In SQL, since sqlite-utils would add half to the time that a fork takes.
    sql = f"INSERT INTO branches ({', '.join(row)}) VALUES ({', '.join('?' * len(row))})"
    return branch_at(db, db.execute(sql, list(row.values())).lastrowid or 0)


def append(db: Database, branch: Branch, entries: Iterable[Entry]) -> list[Logged]:
    """Add entries after the head, inside a write that has read `branch`."""
    return append_chained(db, branch, chain(entries, branch.head, branch.hash))


def append_chained(db: Database, branch: Branch, chained: Iterable[tuple[Stored, Logged]]) -> list[Logged]:
    added: list[Logged] = []
    chained = iter(chained)
    while chunk := list(islice(chained, CHUNK)):
        rows, events = zip(*chunk, strict=True)
        append_rows(db, branch.key, rows, events)
        added += events
    return added


def append_stored(db: Database, branch: Branch, parts: Iterable[Sequence[Stored]]) -> int:
    """Gives the new head. Outside a write, each part is a transaction of its own."""
    head = branch.head
    for part in parts:
        rewinds = [row.read() for row in part if row.type == TimelineRewound.TYPE]
        with db.write():
            append_rows(db, branch.key, part, rewinds)
        head = part[-1].seq
    return head


def append_rows(db: Database, branch: int, rows: Sequence[Stored], events: Sequence[Logged]) -> None:
    """Add events that are already chained, and move the head. In SQL, since every action waits for it."""
    db.execute_many(
        "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        [(branch, *msgspec.structs.astuple(row)) for row in rows],
    )
    index.seal(db, branch, range(index.open_block(rows[0].seq - 1), index.open_block(rows[-1].seq)))
    note_rewinds(db, branch, events)
    db.execute("UPDATE branches SET head = ?, hash = ? WHERE key = ?", (rows[-1].seq, rows[-1].hash, branch))


def note_rewinds(db: Database, branch: int, events: Iterable[Logged]) -> None:
    """These are indexed at once, since every read of a state asks for them."""
    for each in events:
        if isinstance(each.event, TimelineRewound):
            db.execute("INSERT INTO rewinds VALUES (?, ?, ?)", (branch, each.seq, each.event.to))
