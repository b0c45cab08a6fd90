"""Taking a correction back: what it chose is put as it was, and the redo brings back all that followed."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec.structs import replace

from events.records import ActionRecord, Die, Entry, Pool, Request
from rules.past.by_id import ActionsById
from rules.past.changes import Step, set_aside
from rules.past.timed import as_asked, timing_of


class Reversal:
    """Made from the actions on either side of a rewind. `actions` are those that it puts back.

    What has been played or changed since is kept, unless it is the very thing that is put back.
    """

    def __init__(self, before: ActionsById, after: ActionsById) -> None:
        self._before, self._after = before, after
        old, new = (set(_infection_dice(each.with_infection_dice)) for each in (before, after))
        self._lost = {_identity(die) for die in old} - {_identity(die) for die in new}
        places = {each[:-1] for each in self._lost}
        gained = {_identity(die) for die in new} - {_identity(die) for die in old}
        self._overruling = {each for each in gained if each[:-1] in places}
        self.actions = [id for id, entry in self._after.items() if self._differs(before.get(id), entry)]

    def apply(self, steps: Mapping[str, Step]) -> None:
        # An infection's dice move between advances, so one that overruled another may be anywhere by now.
        for step in steps.values() if self._overruling else ():
            record = _record(step.played)
            _set(
                step, dice=self._without_overruling(record.dice), spare=self._without_overruling(record.spare)
            )
        for step in (steps[id] for id in self.actions if id in steps):
            was, became = self._before.get(step.id), self._after[step.id]
            if _moved(was, became):
                then = Step.of(was) if was else Step("", {}, out="dropped")
                step.out, step.retry = then.out, then.retry
            if was:
                self._put_back(step, was, became)

    def _differs(self, was: Entry | None, became: Entry) -> bool:
        if was is None or _moved(was, became):
            return _moved(was, became)
        old, new = _record(was), _record(became)
        return _asked(old) != _asked(new) or old.forced != new.forced or bool(self._dice_lost(old, new))

    def _put_back(self, step: Step, was: Entry, became: Entry) -> None:
        old, new = _record(was), _record(became)
        if _asked(old) != _asked(new):
            # It is read as a redo reads it, not as a new request: it may have stood with a count cut down.
            step.request, now = old.request, _record(step.played)
            step.played = replace(was, record=replace(old, dice=now.dice, spare=now.spare))
        if old.forced != new.forced:
            _set(step, forced=old.forced)
        for name, lost in self._dice_lost(old, new).items():
            now = _record(step.played)
            held = _held(now).get(name, ())
            own = [die for die in held if not die.thread][sum(not die.thread for die in lost) :]
            kept = (*(die for die in held if die.thread), *own)
            _set(step, dice=now.dice | {name: lost}, spare=now.spare | {name: kept})

    def _dice_lost(self, old: ActionRecord, new: ActionRecord) -> Pool:
        """By roll, the dice of an action that the correction overruled or forgot."""
        lost, held = {}, _held(new)
        for name, dice in _held(old).items():
            own, now = ([die for die in each if not die.thread] for each in (dice, held.get(name, ())))
            same = [(die.face, die.by) for die in own] == [(die.face, die.by) for die in now[: len(own)]]
            along = [die for die in dice if die.thread and _identity(die) in self._lost]
            if along or not same:
                lost[name] = (*along, *(() if same else own))
        return lost

    def _without_overruling(self, pool: Pool) -> Pool:
        left = {
            name: tuple(die for die in dice if not (die.thread and _identity(die) in self._overruling))
            for name, dice in pool.items()
        }
        return {name: dice for name, dice in left.items() if dice}


def _moved(was: Entry | None, became: Entry) -> bool:
    """Whether it was put in or taken out by choice. The halves of an advance only follow their inserts."""
    old, new = timing_of(was), timing_of(became)
    if new and new.rest and (old is None or old.holds != new.holds):
        return False
    return _is_in(was) != _is_in(became)


def _is_in(entry: Entry | None) -> bool:
    """Whether it stands, or will as soon as it can."""
    return entry is not None and ((aside := set_aside(entry)) is None or aside.retry)


def _asked(record: ActionRecord) -> Request:
    held = record.timing and record.timing.holds
    return as_asked(record.request, record.timing) if held else record.given or record.request


def _record(entry: Entry | None) -> ActionRecord:
    assert entry and entry.record
    return entry.record


def _set(step: Step, **fields: object) -> None:
    assert step.played
    step.played = replace(step.played, record=replace(_record(step.played), **fields))


def _held(record: ActionRecord) -> Pool:
    used, spare = record.dice, record.spare
    return {name: (*used.get(name, ()), *spare.get(name, ())) for name in used | spare}


def _infection_dice(entries: Iterable[Entry]) -> Iterator[Die]:
    return (die for each in entries for dice in _held(_record(each)).values() for die in dice if die.thread)


def _identity(die: Die) -> tuple[object, ...]:
    """Its place in its infection, and last what it shows."""
    assert die.thread
    return die.thread.kind, die.thread.subject, die.thread.origins[:1], die.thread.n, (die.face, die.by)
