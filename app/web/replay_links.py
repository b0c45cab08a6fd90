"""Where a link to a moment leads, once corrections have written the story out again."""

from dataclasses import dataclass
from itertools import takewhile

from app.services.branch_reader import BranchReader
from app.web.passages import is_story
from app.web.secrets import told_plainly
from events.log.stored import Logged
from events.records import Fact
from rules.past.changes import set_aside


@dataclass(frozen=True)
class LinkedMoment:
    """`was` is how the moment read, if it no longer does. One that is `gone` leads to where it stood."""

    seq: int
    was: str = ""
    gone: bool = False


def follow_link(reader: BranchReader, seq: int) -> LinkedMoment:
    """An action keeps its id through every correction, and its events are found again within it."""
    if reader.seqs(after=seq - 1, until=seq):
        return LinkedMoment(seq)
    old = reader.event(seq)
    was = told_plainly(old.fact) if is_story(old) else ""
    entry = reader.action(old.envelope.action)
    if entry is None or set_aside(entry):
        place = entry.first_seq if entry else reader.at_minute(old.clock).seq
        return LinkedMoment(place, was, gone=True)
    backwards = reader.as_of(seq).events(backwards=True)
    index = sum(1 for _ in takewhile(lambda each: not each.envelope.size, backwards))

    def distance(place: int) -> tuple[int, ...]:
        fact = entry.facts[place]
        return fact.event != old.event, not _alike(fact, old), abs(fact.clock - old.clock), abs(place - index)

    place = min(range(len(entry.facts)), key=distance)
    fact = entry.facts[place]
    if fact.event != old.event and (moved := _in_another_advance(reader, old)):
        return LinkedMoment(moved)
    return LinkedMoment(
        entry.first_seq + place, "" if told_plainly(fact) == was else was, gone=not _alike(fact, old)
    )


def _alike(fact: Fact, old: Logged) -> bool:
    return type(fact.event) is type(old.event) and fact.names.keys() == old.envelope.names.keys()


def _in_another_advance(reader: BranchReader, old: Logged) -> int | None:
    """What falls due keeps its minute when the advance that passed it is split or shortened."""
    if old.envelope.battle or not old.envelope.names:
        return None
    after = reader.at_minute(old.clock - 1).seq if old.clock else 0
    due = reader.events(type(old.event), after=after, until=reader.at_minute(old.clock).seq)
    return next((each.seq for each in due if each.event == old.event), None)
