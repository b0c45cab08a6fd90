"""Inserting at a minute: the advance that spans it is cut in two, and no later game moves.

`make_room` ties advances to a new insert as if it were dropped. `settle` then makes every tied advance
agree with its inserts, so inserting, dropping and restoring all take the same path.
"""

from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from events.campaign.course import ClockAdvanced
from events.past import ActionSetAside
from events.records import ActionRecord, Entry, Fact, Request, Timing
from rules.campaign.clock import Advance
from rules.past.changes import Step, set_aside

BREAK = "A break in an advance of the clock."


def first_half_id(insert: str) -> str:
    return f"{insert}a"


def timing_of(entry: Entry | None) -> Timing | None:
    return entry.record.timing if entry and entry.record else None


def is_half(entry: Entry) -> bool:
    """Whether it is the first half of an advance, there only to make room for an insert."""
    return bool((timing := timing_of(entry)) and timing.rest)


def before_the_break(facts: Sequence[Fact]) -> tuple[Fact, ...]:
    return tuple(fact for fact in facts if not isinstance(fact.event, ClockAdvanced))


def make_room(entries: list[Entry], clock: int, minute: int, insert: str) -> str | None:
    """Prepare entries that begin at `clock` for an insert. Gives the action that it is to go before."""
    place, last = len(entries), None
    for index, entry in enumerate(entries):
        if (end := _end(entry)) is not None and end > clock:
            if end > minute:
                place = index
                break
            clock, last = end, index
    spanning = place
    # A half that has been joined up again may come back, and must then find this insert before it.
    for index in range(spanning - 1, -1, -1):
        if not set_aside(entries[index]):
            break
        if (timing := timing_of(entries[index])) and timing.rest and timing.to > minute:
            place = index
    before = entries[place].id if place < len(entries) else None
    half = None
    if clock < minute and is_advance(entries[spanning]):
        entries.insert(half := place, _first_half(entries[spanning], clock, minute, insert))
    elif last is not None and (timing := timing_of(entries[last])) and timing.rest:
        half = last
    if half is not None:
        _tie_halves(entries, half, insert)
    entries[place:] = keep_ends(entries[place:], {insert: False})
    return before


def keep_ends(entries: Iterable[Entry], inserts: dict[str, bool]) -> list[Entry]:
    """Tie each `until` advance to inserts that come before it, which could make it stop elsewhere."""
    return [_tied(each, inserts) if inserts and _waits(each) else each for each in entries]


def keep_ends_after(entries: Iterable[Entry], places: Mapping[str, str | None]) -> list[Entry]:
    """As `keep_ends`, for new inserts, each with the action that it goes before."""
    at: dict[str | None, dict[str, bool]] = {}
    for insert, before in places.items():
        at.setdefault(before, {})[insert] = False
    tied: list[Entry] = []
    earlier: dict[str, bool] = {}
    for entry in entries:
        earlier.update(at.get(entry.id, ()))
        tied += keep_ends([entry], earlier)
    return tied


def settle(steps: Sequence[Step]) -> None:
    """A tied advance ends at its minute while one of its inserts stands, and is as it was once none does."""
    stands = {step.id: step.out != "dropped" for step in steps}
    next_part: dict[str, str] = {}
    for step in reversed(steps):
        if not (step.played and (old := timing_of(step.played))):
            continue
        timing = replace(old, inserts={id: stands.get(id, stood) for id, stood in old.inserts.items()})
        step.played = _with(step.played, timing)
        if timing.rest:
            if not timing.holds:
                step.out = "dropped"
            elif not old.holds:
                step.out = None
            # One that comes with an adopted branch is cut now, for all that this history knows.
            if timing.holds != (old.holds and step.entry is not None):
                step.part_of = next_part.get(timing.rest)
        elif timing.holds and step.request == timing.asked:
            step.request = _ending_at(step.request, timing.to)
        elif old.holds and not timing.holds:
            step.request = as_asked(step.request, timing)
        if not (step.out or step.part_of):
            next_part[timing.rest or step.id] = step.id


def as_asked(request: Request, timing: Timing | None) -> Request:
    """An advance's request as it was given, before any insert fixed its end."""
    fixed = timing and timing.asked and request == _ending_at(timing.asked, timing.to)
    return timing.asked if timing and timing.asked and fixed else request


def _end(entry: Entry) -> int | None:
    """The minute at which it ends, if it stands or is a half that this correction has just cut."""
    if not (aside := set_aside(entry)):
        return entry.facts[-1].clock
    timing = timing_of(entry)
    return timing.to if timing and not aside.was else None


def is_advance(entry: Entry) -> bool:
    return bool(entry.record and entry.record.request["type"] == Advance.DECLARED.type)


def _waits(entry: Entry) -> bool:
    if not (entry.record and is_advance(entry)) or set_aside(entry):
        return False
    return bool(as_asked(entry.record.request, entry.record.timing).get("until"))


def _first_half(whole: Entry, clock: int, minute: int, insert: str) -> Entry:
    assert whole.record
    rest = (whole.record.timing and whole.record.timing.rest) or whole.id
    request, timing = _ending_at(whole.record.request, minute), Timing(minute, {}, rest=rest)
    record = ActionRecord(whole.record.version, request, forced=whole.record.forced, timing=timing)
    facts = (Fact(ActionSetAside("dropped", ""), clock),)
    return replace(whole, id=first_half_id(insert), facts=facts, record=record)


def _tie_halves(entries: list[Entry], half: int, insert: str) -> None:
    first = entries[half]
    timing = timing_of(first)
    assert timing
    entries[half] = _with(first, replace(timing, inserts=timing.inserts | {insert: False}))
    for index in range(half + 1, len(entries)):
        if entries[index].id == timing.rest:
            entries[index] = _tied(entries[index], {insert: False}, (first.id,))
            break


def _tied(entry: Entry, inserts: dict[str, bool], halves: tuple[str, ...] = ()) -> Entry:
    assert entry.record
    old = entry.record.timing or Timing(0, {})
    request = entry.record.request
    asked = as_asked(request, old) if old.holds else request
    timing = Timing(
        to=old.to if set_aside(entry) or asked != request else entry.facts[-1].clock,
        inserts=old.inserts | inserts,
        asked=asked,
        halves=tuple(dict.fromkeys((*old.halves, *halves))),
    )
    return _with(entry, timing)


def _with(entry: Entry, timing: Timing) -> Entry:
    assert entry.record
    return replace(entry, record=replace(entry.record, timing=timing))


def _ending_at(request: Request, minute: int) -> Request:
    lengths = ("minutes", "hours", "days", "until")
    return {field: value for field, value in request.items() if field not in lengths} | {"to": minute}
