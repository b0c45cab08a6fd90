"""A projection at any seq: from the nearest state in memory or on disk, and a short fold."""

import hashlib
import threading
from collections import OrderedDict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, Generic, TypeVar

from events.log.database import Database
from events.log.history import History
from events.log.timeline import Span
from projections import luck
from projections.fold import evolve
from projections.snapshot import freeze, thaw
from projections.state.campaign import Campaign

T = TypeVar("T")

REMEMBERED = 48


@dataclass(frozen=True)
class Projection(Generic[T]):
    """`advance` folds a span into a draft. Each run of `every` seqs is meant to have a snapshot."""

    name: str
    initial: Callable[[], T]
    draft: Callable[[T], T]
    advance: Callable[[T, History, Span], object]
    freeze: Callable[[T], bytes]
    thaw: Callable[[bytes], T | None]
    every: int = 100


CAMPAIGN = Projection(
    name="campaign",
    initial=Campaign,
    draft=Campaign.draft,
    advance=lambda draft, history, span: evolve(draft, history.events(*span)),
    freeze=freeze,
    thaw=thaw,
)

LUCK = Projection(
    name="luck",
    initial=luck.Luck,
    draft=luck.Luck.draft,
    advance=lambda draft, history, span: luck.count_dice(
        draft, (each.fact for each in history.logged(*span))
    ),
    freeze=luck.freeze,
    thaw=luck.thaw,
    every=1000,
)

PROJECTIONS: list[Projection[Any]] = [CAMPAIGN, LUCK]
"""Every projection that has snapshots. The jobs keep them all up, and `verify` checks them all."""


@cache
def code_identity() -> str:
    """A digest of all the code that a fold can reach. Snapshots made by other code are never read."""
    digest = hashlib.sha256()
    for package in ("events", "projections", "modes"):
        for source in sorted(Path(str(files(package))).rglob("*.py")):
            digest.update(source.read_bytes())
    return digest.hexdigest()[:16]


class States(Generic[T]):
    """The state at a seq never changes, so nothing cached can go stale, whoever else writes.

    What it hands out is shared: take a draft before changing it.
    """

    def __init__(self, db: Database, projection: Projection[T]) -> None:
        self._db = db
        self.projection = projection
        self.kind = f"{projection.name}:{code_identity()}"
        self._memory: OrderedDict[tuple[int, int], T] = OrderedDict()
        self._lock = threading.Lock()

    def at(self, history: History, seq: int | None = None) -> T:
        seq = history.head if seq is None else seq
        if not seq:
            return self.projection.initial()
        [(key, _, _)] = history.pieces(seq, seq)
        if (state := self._memory.get((key, seq))) is None:
            state = self._folded(history, seq)
            self.remember(key, seq, state)
        return state

    def plain(self, history: History, seq: int) -> T:
        """A fold from event 1, with no cache: the oracle for every faster path."""
        state = self.projection.initial()
        for span in history.spans(0, seq):
            self.projection.advance(state, history, span)
        return state

    def remember(self, branch: int, seq: int, state: T) -> None:
        def keep() -> None:
            with self._lock:
                self._memory[branch, seq] = state
                if len(self._memory) > REMEMBERED:
                    self._memory.popitem(last=False)

        self._db.on_commit(keep)

    def forget(self) -> None:
        with self._lock:
            self._memory.clear()

    def moved_on(self, branch: int, old_head: int, head: int, state: T) -> None:
        """Inside a write: keep the new head's state, on disk too where it starts a new run of seqs."""
        self.remember(branch, head, state)
        if head // self.projection.every > old_head // self.projection.every:
            self.save(branch, head, self.projection.freeze(state))

    def save(self, branch: int, seq: int, snapshot: bytes) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", (branch, self.kind, seq, snapshot)
        )

    def _folded(self, history: History, seq: int) -> T:
        state, tail = None, []
        for span in history.spans_back(seq):
            if start := next(self._starts(history, span), None):
                state = start[1]
                tail.append(Span(start[0] + 1, span.last))
                break
            tail.append(span)
        state = self.projection.initial() if state is None else state
        for span in reversed(tail):
            self.projection.advance(state, history, span)
        return state

    def _starts(self, history: History, span: Span) -> Iterator[tuple[int, T]]:
        """Drafts to fold on from within a span, nearest to its end first."""
        for key, first, last in reversed(history.pieces(*span)):
            with self._lock:
                held = [(at[1], state) for at, state in self._memory.items() if at[0] == key]
            near = max(
                (each for each in held if first <= each[0] <= last), key=lambda each: each[0], default=None
            )
            # Folding a few more events is cheaper than reading a snapshot.
            if near is None or last - near[0] > self.projection.every // 2:
                yield from self._snapshots(key, near[0] + 1 if near else first, last)
            if near:
                yield near[0], self.projection.draft(near[1])

    def _snapshots(self, key: int, first: int, last: int) -> Iterator[tuple[int, T]]:
        sql = (
            "SELECT seq, state FROM snapshots WHERE branch = ? AND kind = ? AND seq BETWEEN ? AND ?"
            " ORDER BY seq DESC LIMIT 1"
        )
        while row := self._db.row(sql, (key, self.kind, first, last)):
            if (state := self.projection.thaw(row[1])) is not None:
                yield row[0], state
            last = row[0] - 1
