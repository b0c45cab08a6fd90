"""Snapshots for new runs of seqs as they come, and a sweep of them all at each start and each hour."""

import logging
from collections.abc import Iterator
from typing import Any

from app.jobs import due
from app.services.states import States
from app.services.tracker import Tracker
from app.upkeep import snapshots
from app.upkeep.checks import UNREADABLE
from events.log.branches import BRANCHES, branch_at
from events.log.errors import DamagedEvent, StorageError
from events.log.history import History

log = logging.getLogger(__name__)

JOB = "snapshots"
SWEEP_EVERY = 3600


class Snapshots:
    def __init__(self, tracker: Tracker) -> None:
        self._tracker = tracker
        self._swept = False
        # By kind and branch, the head up to which this sweep has looked.
        self._seen: dict[tuple[str, int], int] = {}

    def is_due(self) -> bool:
        return self._needs_sweep() or any(self._behind())

    def run(self) -> Iterator[object]:
        tracker = self._tracker
        if self._needs_sweep():
            self._seen = {}
            kinds = [each.kind for each in snapshots.every_states(tracker)]
            yield from snapshots.drop_all_but(tracker, kinds)
            due.put_off(tracker, JOB, SWEEP_EVERY)
            self._swept = True
        for states, key in self._behind():
            history = History(tracker.db, branch_at(tracker.db, key))
            try:
                yield from snapshots.mend(states, history, self._seen.get((states.kind, key), 0))
            except UNREADABLE as error:
                if isinstance(error, StorageError) and not isinstance(error, DamagedEvent):
                    raise
                log.error("The branch %s gets no snapshots: %s", history.branch.id, error)
            self._seen[states.kind, key] = history.head

    def _needs_sweep(self) -> bool:
        return not self._swept or due.is_due(self._tracker, JOB, SWEEP_EVERY)

    def _behind(self) -> Iterator[tuple[States[Any], int]]:
        shown = BRANCHES.where(
            self._tracker.db, "NOT hidden AND campaign IN (SELECT key FROM campaigns WHERE NOT hidden)"
        )
        for states in snapshots.every_states(self._tracker):
            every = states.projection.every
            for branch in shown:
                if branch.head // every > self._seen.get((states.kind, branch.key), -1) // every:
                    yield states, branch.key
