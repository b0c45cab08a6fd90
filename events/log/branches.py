"""Campaigns and their branches. A fork is one row that points into its parent."""

from collections.abc import Iterable, Sequence
from itertools import islice

import msgspec

from events.log import index
from events.log.database import Database
from events.log.stored import NO_HASH, Logged, Stored, chain
from events.past import TimelineRewound
from events.records import Entry

MAIN = "main"
CHUNK = 1000


class CampaignRow(msgspec.Struct, frozen=True, array_like=True):
    key: int
    id: str
    name: str
    created_at: str
    hidden: bool


class Branch(msgspec.Struct, frozen=True, array_like=True):
    """`hash` is that of the event at `head`. `owner` names the player who made it, if one did."""

    key: int
    campaign: int
    id: str
    parent: int | None
    forked_at: int
    base: int
    head: int
    hash: str
    owner: str | None
    created_at: str
    adopted: bool
    hidden: bool


_BRANCH_COLUMNS = ", ".join(Branch.__struct_fields__)


def campaigns(db: Database, where: str = "1", *params: object) -> list[CampaignRow]:
    """Hidden ones too, oldest first."""
    rows = db.rows(
        f"SELECT key, id, name, created_at, hidden FROM campaigns WHERE {where} ORDER BY key", params
    )
    return [msgspec.convert(row, CampaignRow, strict=False) for row in rows]


def branches(db: Database, where: str = "1", *params: object) -> list[Branch]:
    """Hidden ones too, each after its parent."""
    rows = db.rows(f"SELECT {_BRANCH_COLUMNS} FROM branches WHERE {where} ORDER BY key", params)
    return [msgspec.convert(row, Branch, strict=False) for row in rows]


def branch_at(db: Database, key: int) -> Branch:
    """A branch as it is now."""
    return branches(db, "key = ?", key)[0]


def add_branch(
    db: Database,
    campaign: int,
    id: str,
    created_at: str,
    *,
    parent: int | None = None,
    forked_at: int = 0,
    base: int = 0,
    hash: str = NO_HASH,
    owner: str | None = None,
) -> Branch:
    """`hash` is that of the parent's event at `forked_at`."""
    row = {"campaign": campaign, "id": id, "parent": parent, "forked_at": forked_at, "base": base}
    return branch_at(
        db, db.insert("branches", **row, head=forked_at, hash=hash, owner=owner, created_at=created_at)
    )


def append(db: Database, branch: Branch, entries: Iterable[Entry]) -> list[Logged]:
    """Add entries after the head, inside a write that has read `branch`."""
    added: list[Logged] = []
    chained = chain(entries, branch.head, branch.hash)
    while chunk := list(islice(chained, CHUNK)):
        rows, events = zip(*chunk, strict=True)
        append_rows(db, branch.key, rows, events)
        added += events
    return added


def append_rows(db: Database, branch: int, rows: Sequence[Stored], events: Sequence[Logged]) -> None:
    """Add events that are already chained, and move the head to the last."""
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
            db.insert("rewinds", branch=branch, seq=each.seq, target=each.event.to)
