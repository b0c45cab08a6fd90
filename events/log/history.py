"""Reading one branch's events, its own and those that it shares: in runs, or by their tags."""

import heapq
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice, starmap

import msgspec

from events.base import Event, decode_all, encode
from events.log import tags
from events.log.branches import CHUNK, Branch
from events.log.database import Database, Row
from events.log.errors import DamagedEvent
from events.log.index import BLOCK, Index
from events.log.stored import START, Logged, Stored, entries_of
from events.log.timeline import Span, Timeline
from events.records import Entry

_COLUMNS = ", ".join(Stored.__struct_fields__)


class History(Timeline):
    """A timeline with its events."""

    def __init__(self, db: Database, branch: Branch) -> None:
        super().__init__(db, branch)
        self._indexes: dict[int, Index] = {}

    def events(self, first: int, last: int) -> Iterator[Event]:
        """Bare events, for a fold."""
        return chain.from_iterable(starmap(self._bare, self._chunks(first, last)))

    def _bare(self, key: int, first: int, last: int) -> list[Event]:
        # Joined by SQLite, rows cost half as much. They come in the order of the table or of its one
        # index, and both are the order of their seqs.
        [(count, kinds, data)] = self.db.rows(
            "SELECT count(*), group_concat(type || '/' || version), CAST(group_concat(data, '\n') AS BLOB)"
            " FROM events WHERE branch = ? AND seq BETWEEN ? AND ?",
            (key, first, last),
        )
        if count == last - first + 1:
            kinds, data = kinds.split(","), data.split(b"\n")
            if len(kinds) == len(data) == count:
                with suppress(msgspec.DecodeError, UnicodeDecodeError):
                    return decode_all(kinds, data)
        # Reading them in full names the one at fault.
        return [each.event for each in self.logged(first, last)]

    def stored(self, first: int, last: int) -> Iterator[Stored]:
        sql = f"SELECT {_COLUMNS} FROM events WHERE branch = ? AND seq BETWEEN ? AND ? ORDER BY seq"
        for key, start, stop in self._chunks(first, last):
            rows = self.db.rows(sql, (key, start, stop))
            if len(rows) <= stop - start:
                missing = set(range(start, stop + 1)).difference(row[0] for row in rows)
                raise DamagedEvent(min(missing), "it is missing")
            yield from starmap(Stored, rows)

    def logged(self, first: int, last: int) -> Iterator[Logged]:
        return map(Stored.read, self.stored(first, last))

    def at(self, seq: int) -> Logged:
        return next(self.logged(seq, seq))

    def _chunks(self, first: int, last: int) -> Iterator[tuple[int, int, int]]:
        """As `pieces`, cut to a size that starts small for the reader who wants only a few."""
        for key, start, end in self.pieces(first, last):
            size = CHUNK // 8
            while start <= end:
                yield key, start, min(end, start + size - 1)
                start, size = start + size, min(CHUNK, size * 2)

    def entries(self, after: int = 0, at: int | None = None) -> Iterator[Entry]:
        """The actions after the end of one that stood at a seq, those set aside included."""
        for span in self.spans(after, at):
            yield from (entry for entry in entries_of(self.logged(*span)) if entry.record)

    def entry_from(self, first: Logged) -> Entry:
        return next(entries_of(self.logged(first.seq, first.seq + first.envelope.size - 1)))

    def place_of(self, action: str) -> int | None:
        """The first seq of an action in today's history, whether it stands or is set aside."""
        newest = next(self.tagged([tags.opening(action)], after=START, backwards=True), None)
        return newest.seq if newest and self.stands(newest.seq) else None

    def ends_action(self, seq: int) -> bool:
        return seq == self.head or self.at(seq + 1).envelope.size > 0

    def seq_at_minute(self, minute: int, at: int) -> int:
        """The last event by the end of a minute, of those that stood at a seq."""
        spans = self.spans(0, at)
        first, last = spans[bisect_right(spans, minute, key=lambda span: self._clock(span.first)) - 1]
        return first + bisect_right(range(first, last + 1), minute, key=self._clock) - 1

    def _clock(self, seq: int) -> int:
        [(key, _, _)] = self.pieces(seq, seq)
        if row := self.db.row("SELECT clock FROM events WHERE branch = ? AND seq = ?", (key, seq)):
            return int(row[0])
        raise DamagedEvent(seq, "it is missing")

    def tagged(
        self,
        any_of: Iterable[str],
        all_of: Sequence[str] = (),
        *,
        after: int = 0,
        at: int | None = None,
        backwards: bool = False,
    ) -> Iterator[Logged]:
        """Events with one of some tags and all of some others, standing or not, read lazily."""
        span = Span(after + 1, self.head if at is None else at)
        return self._picked(self._with_tags(list(any_of), all_of, span, backwards))

    def standing(
        self,
        any_of: Iterable[str],
        all_of: Sequence[str] = (),
        *,
        after: int = 0,
        at: int | None = None,
        backwards: bool = False,
    ) -> Iterator[Logged]:
        """As `tagged`, without what had been rewound by `at`."""
        return self._picked(self._standing(list(any_of), all_of, self.spans(after, at), backwards))

    def _standing(
        self, any_of: Sequence[str], all_of: Sequence[str], spans: list[Span], backwards: bool
    ) -> Iterator[int]:
        while spans:
            for seq in self._with_tags(any_of, all_of, Span(spans[0].first, spans[-1].last), backwards):
                place = bisect_right(spans, seq, key=lambda span: span.first)
                if seq <= spans[place - 1].last:
                    yield seq
                elif spans[place].first - spans[place - 1].last > BLOCK:
                    # Each deep correction leaves a whole copy of the story behind: seek past it.
                    spans = spans[:place] if backwards else spans[place:]
                    break
            else:
                return

    def _with_tags(
        self, any_of: Sequence[str], all_of: Sequence[str], span: Span, backwards: bool
    ) -> Iterator[int]:
        pieces = self.pieces(*span)
        for key, first, last in reversed(pieces) if backwards else pieces:
            streams = [self._index(key).seqs([tag, *all_of], first, last, backwards) for tag in any_of]
            yield from heapq.merge(*streams, reverse=backwards)

    def _index(self, key: int) -> Index:
        if key not in self._indexes:
            shared = {each: last for each, _, last in self.pieces(1, self.head)}
            self._indexes[key] = Index(self.db, key, shared[key])
        return self._indexes[key]

    def _picked(self, seqs: Iterator[int]) -> Iterator[Logged]:
        """The events at these seqs. Few are read at first, since many a caller wants only one."""
        sql = f"SELECT {_COLUMNS} FROM events WHERE branch = ? AND seq IN (SELECT value FROM json_each(?))"
        size = 1
        while wanted := list(islice(seqs, size)):
            found: dict[int, Row] = {}
            for key, first, last in self.pieces(min(wanted), max(wanted)):
                there = encode([seq for seq in wanted if first <= seq <= last])
                found |= {row[0]: row for row in self.db.rows(sql, (key, there))}
            for seq in wanted:
                if seq not in found:
                    raise DamagedEvent(seq, "it is missing")
                yield Stored(*found[seq]).read()
            size = min(CHUNK, size * 2)
