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

import msgspec

from events.log.database import Database
from events.log.history import History
from events.log.timeline import Span
from projections import luck
from projections.fold import evolve
from projections.patches import apply_patch, read_patch, write_patch
from projections.snapshot import freeze, thaw
from projections.state.campaign import Campaign

T = TypeVar("T", bound=msgspec.Struct)

REMEMBERED = 48
BASES_REMEMBERED = 24
# A snapshot is whole unless a patch would be this many times smaller.
PATCH_GAIN = 6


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
        # Apart from the rest, which a few minutes of play would push out.
        self._bases: OrderedDict[tuple[int, int], T] = OrderedDict()
        self._lock = threading.Lock()

    def at(self, history: History, seq: int | None = None) -> T:
        seq = history.head if seq is None else seq
        if not seq:
            return self.projection.initial()
        [(key, _, _)] = history.pieces(seq, seq)
        if (state := self._memory.get((key, seq))) is None:
            state = self._folded(history, seq)
            if seq == history.head:
                # It will be drafted many times, and a draft of a draft only copies its indexes.
                state = self.projection.draft(state)
            self.remember(key, seq, state)
        return state

    def plain(self, history: History, seq: int) -> T:
        """A fold from event 1, with no cache: the oracle for every faster path."""
        state = self.projection.initial()
        for span in history.spans(0, seq):
            self.projection.advance(state, history, span)
        return state

    def remember(self, branch: int, seq: int, state: T) -> None:
        self._keep(self._memory, REMEMBERED, (branch, seq), state)

    def forget(self) -> None:
        with self._lock:
            self._memory.clear()
            self._bases.clear()

    def moved_on(self, branch: int, old_head: int, head: int, state: T) -> None:
        """Inside a write: keep the new head's state, on disk too where it starts a new run of seqs."""
        self.remember(branch, head, state)
        if head // self.projection.every > old_head // self.projection.every:
            self.save(branch, head, self.snapshot_of(branch, head, state))

    def save(self, branch: int, seq: int, snapshot: bytes) -> None:
        self._db.execute(
            "INSERT OR REPLACE INTO snapshots VALUES (?, ?, ?, ?)", (branch, self.kind, seq, snapshot)
        )

    def snapshot_of(self, branch: int, seq: int, state: T) -> bytes:
        """A patch on the branch's last whole snapshot, or else a whole one. `state` must not change again."""
        if last := self._last(branch, 0, seq - 1):
            base_seq = patch.base if (patch := read_patch(last[1])) else last[0]
            if (base := self._base(branch, base_seq)) is not None:
                snapshot = write_patch(state, base, base_seq)
                if len(snapshot) * PATCH_GAIN <= self._size(branch, base_seq):
                    return snapshot
        self._keep(self._bases, BASES_REMEMBERED, (branch, seq), state)
        return self.projection.freeze(state)

    def opened(self, branch: int, snapshot: bytes) -> T | None:
        """A snapshot as a draft, or None where it or its base is damaged."""
        if (patch := read_patch(snapshot)) is None:
            return self.projection.thaw(snapshot)
        base = self._base(branch, patch.base)
        return None if base is None else apply_patch(self.projection.draft(base), patch)

    def _base(self, branch: int, seq: int) -> T | None:
        # It must be on disk even if it is in memory, or no other process could read its patches.
        if not self._size(branch, seq):
            return None
        if (base := self._bases.get((branch, seq))) is None:
            row = self._last(branch, seq, seq)
            if not row or (whole := self.projection.thaw(row[1])) is None:
                return None
            # A draft has its indexes, which each draft of it then only copies.
            base = self.projection.draft(whole)
        self._keep(self._bases, BASES_REMEMBERED, (branch, seq), base)
        return base

    def _keep(self, held: OrderedDict[tuple[int, int], T], most: int, at: tuple[int, int], state: T) -> None:
        def keep() -> None:
            with self._lock:
                held[at] = state
                held.move_to_end(at)
                if len(held) > most:
                    held.popitem(last=False)

        self._db.on_commit(keep)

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
        while row := self._last(key, first, last):
            if (state := self.opened(key, row[1])) is not None:
                yield row[0], state
            last = row[0] - 1

    def _last(self, branch: int, first: int, last: int) -> tuple[int, bytes] | None:
        """The newest snapshot in a run of seqs, after its seq."""
        sql = (
            "SELECT seq, CAST(state AS BLOB) FROM snapshots"
            " WHERE branch = ? AND kind = ? AND seq BETWEEN ? AND ? ORDER BY seq DESC LIMIT 1"
        )
        return self._db.row(sql, (branch, self.kind, first, last))

    def _size(self, branch: int, seq: int) -> int:
        """Of a snapshot, in bytes, or 0 where there is none."""
        sql = "SELECT length(state) FROM snapshots WHERE branch = ? AND kind = ? AND seq = ?"
        return row[0] if (row := self._db.row(sql, (branch, self.kind, seq))) else 0
