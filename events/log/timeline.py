"""Where a branch's events are kept, and which of them stand. No event is read to find that out."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from events.log.branches import Branch
from events.log.database import Database

# `shared` is the last seq that comes down from an ancestor. One that was forked no earlier gives nothing.
_ANCESTORS = """
    WITH RECURSIVE line(key, parent, forked_at, shared) AS (
        SELECT key, parent, forked_at, ?2 FROM branches WHERE key = ?1
        UNION ALL
        SELECT up.key, up.parent, up.forked_at, min(line.shared, line.forked_at)
        FROM branches AS up JOIN line ON up.key = line.parent
    ) SELECT key, forked_at FROM line WHERE forked_at < shared ORDER BY forked_at"""


class Span(NamedTuple):
    """Seqs from `first` to `last`, both included."""

    first: int
    last: int


class Timeline:
    """A branch up to the head that it had when its row was read. Nothing here can go stale."""

    def __init__(self, db: Database, branch: Branch) -> None:
        self.db = db
        self.branch = branch
        self.head = branch.head
        self._rewinds: dict[tuple[int, int], list[tuple[int, int]]] = {}

    @cached_property
    def _lineage(self) -> list[tuple[int, int]]:
        """Each ancestor's key and the seq after which its own events begin, oldest first."""
        branch = self.branch
        ancestors = self.db.rows(_ANCESTORS, (branch.parent, branch.forked_at)) if branch.parent else []
        return [*ancestors, (branch.key, branch.forked_at)]

    def pieces(self, first: int, last: int) -> list[tuple[int, int, int]]:
        """Where a run of seqs is kept, as a branch's key, first and last."""
        if first > self.branch.forked_at:
            return [(self.branch.key, first, last)] if first <= last else []
        ends = [*(after for _, after in self._lineage[1:]), last]
        cuts = zip(self._lineage, ends, strict=True)
        clipped = ((key, max(first, after + 1), min(last, end)) for (key, after), end in cuts)
        return [piece for piece in clipped if piece[1] <= piece[2]]

    def spans_back(self, at: int) -> Iterator[Span]:
        """The runs of events that stood at a seq, newest first. All but the oldest begin with a rewind."""
        batch = 1
        while at > 0:
            rewinds = self._rewinds_up_to(at, batch)
            for seq, target in rewinds:
                if seq <= at:
                    yield Span(seq, at)
                    at = target
            if len(rewinds) < batch:
                yield Span(1, at)
                return
            batch *= 8

    def _rewinds_up_to(self, at: int, limit: int) -> list[tuple[int, int]]:
        sql = (
            "SELECT seq, target FROM rewinds WHERE branch = ? AND seq BETWEEN ? AND ?"
            " ORDER BY seq DESC LIMIT ?"
        )
        if (at, limit) not in self._rewinds:
            found: list[tuple[int, int]] = []
            for piece in reversed(self.pieces(1, at)):
                if len(found) < limit:
                    found += self.db.rows(sql, (*piece, limit - len(found)))
            self._rewinds[at, limit] = found
        return self._rewinds[at, limit]

    def spans(self, after: int = 0, at: int | None = None) -> list[Span]:
        """The runs of events after one seq that stood at another, oldest first."""
        spans = []
        for first, last in self.spans_back(self.head if at is None else at):
            if last > after:
                spans.append(Span(max(first, after + 1), last))
            if first <= after + 1:
                break
        return spans[::-1]

    def stands(self, seq: int) -> bool:
        return any(span.first == seq for span in self.spans(seq - 1)[:1])

    def last_shared(self, other: "Timeline") -> int:
        """The last event that stands both here and on another branch of the campaign: where they part."""
        theirs = {key: last for key, _, last in other.pieces(1, other.head)}
        stored_once = max(
            min(last, theirs[key]) for key, _, last in self.pieces(1, self.head) if key in theirs
        )
        ours, others = self.spans_back(self.head), other.spans_back(other.head)
        a, b = next(ours), next(others)
        while (last := min(a.last, b.last, stored_once)) < max(a.first, b.first):
            if a.first >= b.first:
                a = next(ours)
            else:
                b = next(others)
        return last

    def rewound_since(self, seq: int) -> bool:
        return any(rewind > seq for rewind, _ in self._rewinds_up_to(self.head, 1))
