"""Keeping snapshots up: one that can be read in each run of seqs, and none from other code."""

import json
from collections.abc import Iterator
from typing import Any

from app.services.states import PROJECTIONS, States
from app.services.tracker import Tracker
from events.log.branches import branch_at
from events.log.history import History

DROPPED_AT_ONCE = 200


def every_states(tracker: Tracker) -> list[States[Any]]:
    return [tracker.states_of(projection) for projection in PROJECTIONS]


def drop_all_but(tracker: Tracker, kinds: list[str]) -> Iterator[None]:
    """Delete the snapshots of every other kind, and of deleted branches, a few at each step."""
    sql = (
        "SELECT rowid FROM snapshots WHERE kind NOT IN (SELECT value FROM json_each(?))"
        " OR branch IN (SELECT key FROM branches WHERE hidden) LIMIT ?"
    )
    while rows := tracker.db.rows(sql, (json.dumps(kinds), DROPPED_AT_ONCE)):
        with tracker.db.write():
            tracker.db.execute_many("DELETE FROM snapshots WHERE rowid = ?", rows)
        yield


def mend(states: States[Any], history: History, after: int = 0) -> Iterator[int]:
    """See to the runs that start after a seq, one at each step, and give each run's first seq."""
    db, key, every = history.db, history.branch.key, states.projection.every
    where = "FROM snapshots WHERE branch = ? AND kind = ? AND seq BETWEEN ? AND ?"
    # A run that starts before the fork has its snapshot on the parent.
    for start in range(max(after, history.branch.forked_at) // every * every, history.head + 1, every):
        if start <= after and after:
            continue
        held = db.rows(
            f"SELECT seq, CAST(state AS BLOB) {where}", (key, states.kind, start, start + every - 1)
        )
        damaged = [seq for seq, snapshot in held if states.opened(key, snapshot) is None]
        wanted = len(damaged) == len(held) and start > history.branch.forked_at
        if damaged or wanted:
            # Folded before the write begins, so that play waits only for the row.
            snapshot = states.snapshot_of(key, start, states.at(history, start)) if wanted else None
            with db.write():
                if branch_at(db, key).hidden:
                    return
                db.execute_many(f"DELETE {where}", [(key, states.kind, seq, seq) for seq in damaged])
                if snapshot is not None:
                    states.save(key, start, snapshot)
        yield start


class Audit:
    """Holds a projection's snapshots against a plain fold. Give it each branch after its parent.

    To stay linear, the fold goes on from a snapshot that it has itself already matched.
    """

    def __init__(self, states: States[Any]) -> None:
        self._states = states
        self._matched: dict[int, list[int]] = {}

    def wrong(self, history: History) -> Iterator[int]:
        """The seqs of the branch's snapshots that are damaged or differ."""
        key, projection = history.branch.key, self._states.projection
        sql = "SELECT seq FROM snapshots WHERE branch = ? AND kind = ? AND seq <= ? ORDER BY seq"
        for (seq,) in history.db.rows(sql, (key, self._states.kind, history.head)):
            if (snapshot := self._stored(history, key, seq)) is None:
                continue
            state, held = self._folded(history, seq), self._states.opened(key, snapshot)
            if held is not None and (held == state or snapshot == projection.freeze(state)):
                self._matched.setdefault(key, []).append(seq)
            else:
                yield seq

    def _stored(self, history: History, key: int, seq: int) -> bytes | None:
        sql = "SELECT CAST(state AS BLOB) FROM snapshots WHERE branch = ? AND kind = ? AND seq = ?"
        row = history.db.row(sql, (key, self._states.kind, seq))
        return row[0] if row else None

    def _folded(self, history: History, seq: int) -> Any:
        after, state = next(self._starts(history, seq), (0, self._states.projection.initial()))
        for span in history.spans(after, seq):
            self._states.projection.advance(state, history, span)
        return state

    def _starts(self, history: History, seq: int) -> Iterator[tuple[int, Any]]:
        for span in history.spans_back(seq):
            for key, first, last in reversed(history.pieces(*span)):
                near = next((at for at in reversed(self._matched.get(key, [])) if at <= last), 0)
                if near >= first and (snapshot := self._stored(history, key, near)):
                    yield near, self._states.opened(key, snapshot)
