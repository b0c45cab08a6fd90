"""What each correction and adoption changed, read from the log on either side of its rewind."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from app.services.branch_reader import BranchReader
from events.log.stored import Logged
from events.past import TimelineRewound
from events.records import Entry, Fact
from projections.story import tell_all
from rules.past.by_id import ActionsById
from rules.past.changes import set_aside
from rules.past.consequences import Changed, Consequences, Skipped
from rules.past.timed import before_the_break, timing_of

MAX_COMPARED = 20_000
"""Redone events, after which a page of corrections ends early."""
DEEP = 2_000
"""Events between a rewind and where it goes back to, from which comparing its stories is heavy work."""

Comparing = Callable[[BranchReader, int], tuple[Consequences, int]]


@dataclass(frozen=True)
class PastCorrection:
    """`what` covers the whole correction or, in the trace that an action carries, only that action."""

    logged: Logged
    rewind: TimelineRewound
    what: Consequences

    @property
    def minute(self) -> int:
        """The campaign minute that it went back to or, if it only inserted at minutes, the first of them."""
        times = [change.get("time") for change in self.rewind.changes if change["op"] != "dice"]
        minutes = [time for time in times if isinstance(time, int)]
        return min(minutes) if minutes and minutes == times else self.logged.clock

    @property
    def lines(self) -> list[Changed | Skipped]:
        return [*self.what.dropped, *self.what.added, *self.what.changed, *self.what.skipped]


def corrections(
    reader: BranchReader,
    once: Callable[[Comparing, BranchReader, int], tuple[Consequences, int]],
    *,
    past: int = 0,
    backwards: bool = False,
    limit: int,
) -> tuple[list[PastCorrection], int | None]:
    """Those beyond the seq `past`, rewound over or not, and the `past` to go on from, if any.

    `once` has heavy work done apart from taps, and keeps its answer.
    """
    found: list[PastCorrection] = []
    compared = 0
    for logged, rewind in _rewinds(reader, past, backwards):
        if len(found) == limit or compared >= MAX_COMPARED:
            return found, found[-1].logged.seq
        asked = _while_newest(reader, logged), logged.seq
        what, events = once(_led_to, *asked) if logged.seq - rewind.to > DEEP else _led_to(*asked)
        compared += events
        found.append(PastCorrection(logged, rewind, what))
    return found, None


def _led_to(reader: BranchReader, seq: int) -> tuple[Consequences, int]:
    """What the rewind at `seq` changed, and how many events it redid."""
    old, new = both_stories(reader, *next(_rewinds(reader, seq - 1, backwards=False)))
    return _compared((old.get(id), entry) for id, entry in new.items()), new.events


def _while_newest(reader: BranchReader, rewind: Logged) -> BranchReader:
    """The branch up to the next rewind."""
    following = next(_rewinds(reader, rewind.seq, backwards=False), None)
    return reader.as_of(following[0].seq - 1 if following else reader.seq)


def taken_back(reader: BranchReader, since: int) -> dict[int, int]:
    """By the seq of a correction after `since`, that of the one which took it back and still holds."""
    found: dict[int, int] = {}
    for logged, rewind in reversed(list(_rewinds(reader, since, backwards=False))):
        if logged.seq not in found:
            found |= {each["correction"]: logged.seq for each in rewind.changes if each["op"] == "take_back"}
    return found


def traces(reader: BranchReader, entries: Sequence[Entry]) -> dict[str, list[PastCorrection]]:
    """By action, newest first: the corrections that began at it or named it.

    An action keeps its id and its place through every redo, so no later correction can hide these.
    """
    found: dict[str, list[PastCorrection]] = {entry.id: [] for entry in entries}
    firsts = (next(reader.versions(each.id)) if each.redo_of else each for each in entries)
    since = min((entry.first_seq for entry in firsts), default=reader.seq)
    for logged, rewind in _rewinds(reader, 0, backwards=True):
        for id in found.keys() & {
            _began_at(reader, logged),
            *(change.get("action") for change in rewind.changes),
        }:
            found[id].append(PastCorrection(logged, rewind, _trace(reader, logged.seq, id)))
        if logged.seq < since:
            # This one may have inserted the oldest of them. No earlier one can have met any.
            break
    return found


def _trace(reader: BranchReader, rewind: int, action: str) -> Consequences:
    """What one correction made of one action. An advance is read with the halves that were cut from it."""
    if (whole := next(reader.versions(action, after=rewind), None)) is None:
        return Consequences()
    timing, then = timing_of(whole), reader.as_of(rewind)
    halves = (next(reader.versions(id, after=rewind), None) for id in (timing.halves if timing else ()))
    parts = [*sorted(filter(None, halves), key=lambda each: each.first_seq), whole]
    what = _compared((next(then.versions(each.id, backwards=True), None), each) for each in parts)
    what.changed = [line for line in what.changed if line.action == action]
    return what


def _began_at(reader: BranchReader, rewind: Logged) -> str | None:
    """The first action after a rewind, but for the half of an advance that only makes room for it."""
    seq = rewind.seq + 1
    while seq <= reader.seq and (record := (envelope := reader.event(seq).envelope).record):
        if not (record.timing and record.timing.rest):
            return envelope.action
        seq += envelope.size
    return None


def _rewinds(reader: BranchReader, past: int, backwards: bool) -> Iterator[tuple[Logged, TimelineRewound]]:
    for logged in reader.log(past, types=[TimelineRewound.TYPE], backwards=backwards):
        assert isinstance(logged.event, TimelineRewound)
        yield logged, logged.event


def both_stories(
    reader: BranchReader, logged: Logged, rewind: TimelineRewound
) -> tuple[ActionsById, ActionsById]:
    """The actions that a rewind took away, and those that were written with it."""
    before, after = reader.as_of(logged.seq - 1).actions, _while_newest(reader, logged).actions
    old = ActionsById(before(rewind.to), before)
    return old, ActionsById(_rewritten(reader, logged, rewind, after(logged.seq), old), after)


def _rewritten(
    reader: BranchReader, logged: Logged, rewind: TimelineRewound, after: Iterable[Entry], old: Container[str]
) -> Iterator[Entry]:
    """The log does not mark where a rewind's actions end, and play goes on."""
    inserts = sum(change["op"] == "insert" for change in rewind.changes)
    for entry in after:
        if entry.id in old or entry.redo_of:
            yield entry
        elif rewind.adopted:
            # An archive leaves out a deleted branch, and then only the time can tell.
            if entry.recorded_at >= logged.envelope.recorded_at and not reader.is_on(rewind.adopted, entry):
                return
            yield entry
        elif inserts:
            inserts -= 1
            yield entry
        else:
            return


def _compared(versions: Iterable[tuple[Entry | None, Entry]]) -> Consequences:
    """From each action's old version, if any, and its new. To cut an advance or join it up is no change."""
    what = Consequences()
    halves: dict[str, tuple[tuple[Fact, ...], tuple[Fact, ...]]] = {}
    for old, new in versions:
        stood, aside = old if old and not set_aside(old) else None, set_aside(new)
        was, timing = timing_of(old), timing_of(new)
        advance = (timing and timing.rest) or new.id
        before, after = halves.pop(advance, ((), ()))
        before, after = before + (stood.facts if stood else ()), after + (() if aside else new.facts)
        if timing and timing.rest and (timing.holds != bool(was and was.holds) or (aside and not stood)):
            halves[advance] = before_the_break(before), before_the_break(after)
        elif aside is None:
            what.compare(new.id, stood and replace(stood, facts=before), after)
        elif stood and aside.why == "dropped":
            what.dropped.append(Changed(new.id, tell_all(stood.facts), ""))
        elif stood:
            what.skipped.append(Skipped(new.id, aside.reason, tell_all(stood.facts)))
    return what
