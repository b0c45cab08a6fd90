"""From a list of changes to the steps of a redo: how far back it goes, and what is decided again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from app.problems import Problem, invalid
from app.services.branch_reader import BranchReader
from app.services.reversal import reversal_of
from events.log.history import History
from events.records import Entry
from projections.story import when
from rules.pace import paced
from rules.past import timed
from rules.past.changes import AnyChange, Insert, Step, TakeBack, insert_ids, plan
from rules.past.reversal import Reversal

MAX_REDONE_EVENTS = 400_000
MAX_TIMED = 500
MAX_TAKEN_BACK = 20


@dataclass(frozen=True)
class Plan:
    """`steps` are to follow the seq `to`. `timed` holds the ids of inserts that are to move no later game."""

    to: int
    steps: list[Step]
    timed: list[str]


def plan_changes(history: History, reader: BranchReader, changes: Sequence[AnyChange]) -> Plan:
    inserted = insert_ids(changes, lambda id: history.place_of(id) is not None)
    minutes = _minutes(history, changes)
    reversals = _reversals(reader, changes)
    places = [
        *_places(history, changes, inserted),
        *(_place_at(history, minute) for minute in set(minutes.values())),
        *(_first_place(history, reversal.actions) for reversal in reversals.values()),
    ]
    to, entries = _with_whole_advances(history, min(places, default=history.head + 1) - 1)
    placed = list(changes)
    # The latest first: an earlier minute then cuts the first half, and leaves this insert in its place.
    for index in paced(sorted(minutes, key=minutes.__getitem__, reverse=True)):
        change = changes[index]
        assert isinstance(change, Insert)
        before = timed.make_room(entries, history.at(to).clock, minutes[index], inserted[index])
        placed[index] = Insert(change.request, before)
    placed_before = {
        inserted[index]: change.before
        for index, change in enumerate(changes)
        if isinstance(change, Insert) and change.keep_times and index not in minutes
    }
    entries = timed.keep_ends_after(entries, placed_before)
    keeping = dict.fromkeys([*(inserted[index] for index in minutes), *placed_before])
    steps = plan(entries, placed, inserted, {index: each.apply for index, each in reversals.items()})
    timed.settle(steps)
    for step in steps if keeping else ():
        step.timed |= step.id in keeping
    return Plan(to, steps, list(keeping))


def entries_after(history: History, seq: int) -> Iterator[Entry]:
    size = sum(last - first + 1 for first, last in history.spans(seq))
    if size > MAX_REDONE_EVENTS:
        detail = (
            f"That would redo {size:,} events, and the limit is {MAX_REDONE_EVENTS:,}. "
            "Make a ruling with “Set survivor” instead."
        )
        raise Problem(413, "too_far_back", detail)
    return paced(history.entries(seq))


def _with_whole_advances(history: History, to: int) -> tuple[int, list[Entry]]:
    """A redo never begins between the halves of an advance, which it may have to join or cut again."""
    while True:
        entries = list(entries_after(history, to))
        halves = {id for entry in entries if (timing := timed.timing_of(entry)) for id in timing.halves}
        if (first := _first_place(history, list(halves - {entry.id for entry in entries}))) > to:
            return to, entries
        to = first - 1


def _minutes(history: History, changes: Sequence[AnyChange]) -> dict[int, int]:
    minutes, now = {}, history.at(history.head).clock
    for index, change in enumerate(changes):
        if isinstance(change, Insert) and isinstance(change.time, int):
            if change.before is not None:
                raise invalid(f"changes.{index}.time", "Give a time or an action to go before, not both.")
            if change.time > now:
                detail = f"That is still to come: it is now {when(now)} (minute {now})."
                raise invalid(f"changes.{index}.time", detail)
            minutes[index] = change.time
    if len(minutes) > MAX_TIMED:
        raise invalid("changes", f"One correction inserts at most {MAX_TIMED} actions by their time.")
    return minutes


def _reversals(reader: BranchReader, changes: Sequence[AnyChange]) -> dict[int, Reversal]:
    seqs = {index: each.correction for index, each in enumerate(changes) if isinstance(each, TakeBack)}
    if len(seqs) > MAX_TAKEN_BACK:
        raise invalid("changes", f"One correction takes back at most {MAX_TAKEN_BACK} others.")
    return {index: reversal_of(reader, seq, f"changes.{index}.correction") for index, seq in seqs.items()}


def _places(history: History, changes: Sequence[AnyChange], inserted: dict[int, str]) -> Iterator[int]:
    """The first seq of each recorded action that the changes name."""
    new: set[str] = set()
    for index, change in enumerate(changes):
        if isinstance(change, TakeBack):
            continue
        name, id = ("before", change.before) if isinstance(change, Insert) else ("action", change.action)
        if id is not None and id not in new:
            if (place := history.place_of(id)) is None:
                raise invalid(
                    f"changes.{index}.{name}", f"The branch {history.branch.id} has no action {id}."
                )
            yield place
        if index in inserted:
            new |= {inserted[index], timed.first_half_id(inserted[index])}


def _place_at(history: History, minute: int) -> int:
    """The first seq of the action that takes the clock past a minute."""
    later = history.spans(history.seq_at_minute(minute, history.head))
    return _first_place(history, [history.at(span.first).envelope.action for span in later[:1]])


def _first_place(history: History, actions: Sequence[str]) -> int:
    """With no action, it is the end of the story."""
    return min(filter(None, map(history.place_of, actions)), default=history.head + 1)
