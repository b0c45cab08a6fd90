"""From a list of changes to the steps of a redo: how far back it goes, and what is decided again."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from app.problems import Problem, invalid
from app.services.branch_reader import BranchReader
from app.services.reversal import reversal_of
from events.log.history import History
from events.records import Entry
from projections.story import when
from rules.pace import paced
from rules.past import timed
from rules.past.changes import AnyChange, Insert, Step, TakeBack, insert_ids, plan, set_aside
from rules.past.recorded_dice import has_infection_dice
from rules.past.reversal import Reversal

MAX_REDONE_EVENTS = 400_000
MAX_TIMED = 500
MAX_TAKEN_BACK = 20


@dataclass(frozen=True)
class Plan:
    """The steps that are to follow the seq `to`. Each time that they are gone through, the log is read anew.

    `planned` holds, in order, only the steps that a change may bear on, which take in the actions `picked`.
    `timed` holds the ids of inserts that are to move no later game.
    """

    history: History
    to: int
    planned: list[Step]
    picked: set[str]
    timed: list[str]

    def __iter__(self) -> Iterator[Step]:
        planned = iter(self.planned)
        for entry in paced(self.history.entries(self.to)):
            if entry.id not in self.picked:
                yield Step.of(entry)
                continue
            # What is inserted before it comes first.
            for step in planned:
                yield step
                if step.id == entry.id:
                    break
        yield from planned


def plan_changes(history: History, reader: BranchReader, changes: Sequence[AnyChange]) -> Plan:
    inserted = insert_ids(changes, lambda id: history.place_of(id) is not None)
    minutes = _minutes(history, changes)
    reversals = _reversals(reader, changes)
    places = [
        *_places(history, changes, inserted),
        *(_place_at(history, minute) for minute in set(minutes.values())),
        *(_first_place(history, reversal.actions) for reversal in reversals.values()),
    ]
    bears_on = _bearing(changes, minutes=bool(minutes), reversals=list(reversals.values()))
    to, entries = _with_whole_advances(history, min(places, default=history.head + 1) - 1, bears_on)
    picked = {entry.id for entry in entries}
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
    return Plan(history, to, steps, picked, list(keeping))


def entries_after(history: History, seq: int) -> Iterator[Entry]:
    size = sum(last - first + 1 for first, last in history.spans(seq))
    if size > MAX_REDONE_EVENTS:
        detail = (
            f"That would redo {size:,} events, and the limit is {MAX_REDONE_EVENTS:,}. "
            "Make a ruling with “Set survivor” instead."
        )
        raise Problem(413, "too_far_back", detail)
    return paced(history.entries(seq))


def _bearing(
    changes: Sequence[AnyChange], *, minutes: bool, reversals: Sequence[Reversal]
) -> Callable[[Entry, Entry], bool]:
    """Whether planning these changes needs an entry, which is given after the one before it."""
    named = {id for reversal in reversals for id in reversal.actions} | {
        change.before if isinstance(change, Insert) else change.action
        for change in changes
        if not isinstance(change, TakeBack)
    }
    keeps_times = minutes or any(isinstance(change, Insert) and change.keep_times for change in changes)

    def bears_on(previous: Entry, entry: Entry) -> bool:
        assert entry.record
        if entry.id in named or entry.record.timing or entry.record.timed:
            return True
        if reversals and has_infection_dice(entry):
            return True
        if not keeps_times:
            return False
        moves_clock = previous is entry or previous.facts[-1].clock != entry.facts[-1].clock
        return bool(moves_clock or timed.is_advance(entry) or set_aside(entry) or set_aside(previous))

    return bears_on


def _with_whole_advances(
    history: History, to: int, bears_on: Callable[[Entry, Entry], bool]
) -> tuple[int, list[Entry]]:
    """A redo never begins between the halves of an advance, which it may have to join or cut again."""
    while True:
        entries, previous = [], None
        for entry in entries_after(history, to):
            if bears_on(previous or entry, entry):
                entries.append(entry)
            previous = entry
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
