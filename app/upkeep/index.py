"""The tags and rewinds of a branch, held against its events."""

import json
from array import array
from collections.abc import Iterator

from app.upkeep.chains import Progress, unwatched
from events.log.branches import CHUNK, Branch, branch_at, note_rewinds
from events.log.database import Database
from events.log.history import History
from events.log.index import BLOCK, open_block, seal
from events.log.tags import tags_of
from events.past import TimelineRewound


def misindexed(history: History, done: Progress = unwatched) -> list[int]:
    """The seqs at which a branch's own index is not what its events give."""
    db, key = history.db, history.branch.key
    sealed = _sealed(history.branch)
    # Each tag goes into its seq's sum twice, once from either side, and cancels itself out.
    sums, rewinds = array("q", bytes(8 * len(sealed))), set()
    for row in history.stored(history.branch.forked_at + 1, history.head):
        for tag in tags_of(row.type, row.meta.encode()) if row.seq in sealed else ():
            sums[row.seq - sealed.start] ^= hash(tag)
        if isinstance(event := row.read().event, TimelineRewound):
            rewinds.add((row.seq, event.to))
        done(1)
    stray_tags = set()
    for tag, seq in _indexed(db, key):
        if seq in sealed:
            sums[seq - sealed.start] ^= hash(tag)
        else:
            stray_tags.add(seq)
    rewinds ^= set(db.rows("SELECT seq, target FROM rewinds WHERE branch = ?", (key,)))
    # Play may have gone on meanwhile.
    now = branch_at(db, key)
    return sorted(
        {seq for seq, rest in zip(sealed, sums, strict=True) if rest}
        | {seq for seq in stray_tags if seq not in _sealed(now)}
        | {seq for seq, _ in rewinds if not history.head < seq <= now.head}
    )


def repair(history: History, done: Progress = unwatched) -> None:
    """Index anew each event whose entries are wrong, in one transaction."""
    db, key = history.db, history.branch.key
    if wrong := misindexed(history, done):
        blocks = sorted({seq // BLOCK for seq in wrong})
        among = "IN (SELECT value FROM json_each(?))"
        with db.write():
            now = History(db, branch_at(db, key))
            db.execute(f"DELETE FROM tags WHERE branch = ? AND block {among}", (key, json.dumps(blocks)))
            seal(db, key, (block for block in blocks if block < open_block(now.head)))
            db.execute(f"DELETE FROM rewinds WHERE branch = ? AND seq {among}", (key, json.dumps(wrong)))
            note_rewinds(db, key, (now.at(seq) for seq in wrong if now.branch.forked_at < seq <= now.head))


def _sealed(branch: Branch) -> range:
    """The seqs of a branch's own events that are in full blocks."""
    return range(branch.forked_at + 1, open_block(branch.head) * BLOCK)


def _indexed(db: Database, branch: int) -> Iterator[tuple[str, int]]:
    sql = (
        "SELECT tag, block, CAST(places AS BLOB) FROM tags WHERE branch = ? AND (tag, block) > (?, ?)"
        " ORDER BY tag, block LIMIT ?"
    )
    after = ("", 0)
    while rows := db.rows(sql, (branch, *after, CHUNK)):
        yield from ((tag, block * BLOCK + place) for tag, block, places in rows for place in places)
        after = rows[-1][:2]
