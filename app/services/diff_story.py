"""The difference between two branches as a story: where they part, and whose fate differs."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import zip_longest

import msgspec

from app.services.branch_reader import BranchReader
from events.base import Event
from events.figures import SurvivorStatus
from events.infection import SurvivorTurned
from events.records import Entry, Fact
from events.survivors import SurvivorDied, SurvivorRetired
from projections.story import day_of, tell_all, when

MAX_TOLD = 3

_ENDS: dict[str, type[Event]] = {"dead": SurvivorDied, "turned": SurvivorTurned, "retired": SurvivorRetired}
_LIVES = {"alive": "lives", "infected": "is infected", "out_of_action": "is out of action"}


class Parting(msgspec.Struct):
    """`seq` is the last event that the branches share. `a` and `b` tell the first thing that differs.

    One is "" where nothing more happens on that branch.
    """

    seq: int
    clock: int
    a: str
    b: str


class Fate(msgspec.Struct):
    """A survivor's status on each branch, or null where they never joined."""

    survivor: str
    a: SurvivorStatus | None
    b: SurvivorStatus | None
    text: str


@dataclass(frozen=True)
class DiffStory:
    parted: Parting | None
    fates: list[Fate]
    sentences: list[str]


def diff_story(a: BranchReader, b: BranchReader) -> DiffStory:
    parted, fates = _parting(a, b), list(_fates(a, b))
    if parted is None:
        return DiffStory(None, fates, [f"The same things happen on {a.branch.id} and on {b.branch.id}."])
    sentences = [f"The branches part on {when(parted.clock)}."]
    for reader, told in ((a, parted.a), (b, parted.b)):
        sentences.append(f"On {reader.branch.id}: {told or 'Nothing more happens.'}")
    return DiffStory(parted, fates, sentences + ([fate.text for fate in fates] or ["Nobody's fate differs."]))


def _parting(a: BranchReader, b: BranchReader) -> Parting | None:
    """Past the shared events, a redo may still have come to the same things, so those are read past too."""
    shared = a.last_shared(b)
    for pair in zip_longest(*(_told(reader.actions(shared)) for reader in (a, b)), fillvalue=[]):
        events = [[fact.event for fact in facts] for facts in pair]
        if events[0] != events[1]:
            same = next(index for index, (one, other) in enumerate(zip_longest(*events)) if one != other)
            # Where one only adds to the other, the last thing that they agree on is kept for both.
            same -= bool(same) and same == min(map(len, events))
            clock = min(facts[same].clock for facts in pair if facts)
            return Parting(shared, clock, *(tell_all(facts[same : same + MAX_TOLD]) for facts in pair))
    return None


def _told(entries: Iterator[Entry]) -> Iterator[list[Fact]]:
    return filter(None, ([fact for fact in entry.facts if not fact.event.BOOKKEEPING] for entry in entries))


def _fates(a: BranchReader, b: BranchReader) -> Iterator[Fate]:
    in_a, in_b = a.state, b.state
    for id in in_a.survivors | in_b.survivors:
        ours, theirs = _fate(a, id), _fate(b, id)
        if ours != theirs:
            one, other = in_a.survivors.get(id), in_b.survivors.get(id)
            name = (in_a if one else in_b).survivors[id].name
            text = f"On {a.branch.id}, {name} {ours}; on {b.branch.id}, {name} {theirs}."
            yield Fate(id, one.status if one else None, other.status if other else None, text)


def _fate(reader: BranchReader, id: str) -> str:
    if (survivor := reader.state.survivors.get(id)) is None:
        return "never joined"
    if survivor.living:
        return _LIVES[survivor.status]
    ends = reader.events(_ENDS[survivor.status], about=id, backwards=True)
    # A death is also about the killer.
    end = next((each for each in ends if getattr(each.event, "survivor", None) == id), None)
    if end is None:
        return f"is {survivor.status}"
    verb = "died" if survivor.status == "dead" else survivor.status
    return f"{verb} on day {day_of(end.clock)}"
