"""The log as a page tells it: a bounded stretch, newest first, gathered by action and minute."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, islice

from app.web.secrets import told_plainly
from events.log.stored import Logged
from events.past import TimelineRewound
from events.records import Fact

TAGGED_A_PAGE = 72


def is_story(logged: Logged) -> bool:
    return not (logged.event.BOOKKEEPING or isinstance(logged.event, TimelineRewound))


@dataclass(frozen=True)
class Passage:
    """Events of one action in one minute, in order: all of them, or as many as the stretch held."""

    events: list[Logged]

    @property
    def first(self) -> Logged:
        return self.events[0]

    @property
    def last(self) -> Logged:
        return self.events[-1]

    @property
    def action(self) -> str:
        return self.first.envelope.action

    @property
    def type(self) -> str | None:
        record = self.first.envelope.record
        return record.request["type"] if record else None

    @property
    def facts(self) -> list[Fact]:
        return [each.fact for each in self.events]

    @property
    def text(self) -> str:
        return " ".join(told_plainly(each.fact) for each in self.events if not each.event.BOOKKEEPING)

    @property
    def is_story(self) -> bool:
        return any(map(is_story, self.events))

    def is_about(self, model: str) -> bool:
        return any(model in each.envelope.names for each in self.events)


def passages(backwards: Iterable[Logged], most: int) -> tuple[list[Passage], int | None]:
    """Up to `most` events as passages, and the seq from which to read on, where there are more."""
    events = list(islice(backwards, most + 1))
    # An advance spans hours, and a turning belongs under its own.
    runs = groupby(events, lambda each: (each.envelope.action, each.clock))
    found = [Passage(list(same)[::-1]) for _, same in runs]
    if len(events) <= most:
        return found, None
    if len(found) == 1:
        return [Passage(found[0].events[1:])], events[-1].seq
    return found[:-1], found[-1].last.seq
