"""Events and actions without the secrets that someone may not know."""

from collections.abc import Collection, Iterator

from msgspec.structs import replace

from app.services.sight import Sight
from events.log.history import History
from events.log.stored import Envelope, Logged, entries_of
from events.past import ActionSetAside, TimelineRewound
from events.records import Entry, Secret
from events.secrets import Withheld
from rules.secrets import BITE_DIE, without_secrets

WITHHELD = Withheld()


def masked(logged: Logged, hidden: Collection[Secret]) -> Logged:
    """An event of one of the secrets becomes `Withheld`, and keeps only its place in its action."""
    if not hidden:
        return logged
    event, envelope = logged.event, logged.envelope
    envelope = replace(
        envelope,
        record=envelope.record and without_secrets(envelope.record, hidden),
        rolls=tuple(roll for roll in envelope.rolls if roll.name != BITE_DIE),
        secrets=tuple(each for each in envelope.secrets if each not in hidden),
    )
    if envelope.secret in hidden:
        event, envelope = WITHHELD, replace(envelope, secret=None, names={}, rolls=(), groups=())
    elif isinstance(event, TimelineRewound):
        event = replace(event, reason="", changes=event.openly or ())
    elif isinstance(event, ActionSetAside):
        event = replace(event, was=event.openly or "", reason=event.reason and "A GM can say why.")
    return replace(logged, event=event, envelope=envelope)


def blank(logged: Logged, clock: int = 0) -> Logged:
    """A withheld event on its own, which does not even say what action it is part of."""
    return Logged(logged.seq, clock, WITHHELD, Envelope("", "", "", size=logged.envelope.size), "")


def entry_of(events: list[Logged]) -> Entry | None:
    """One action from its masked events, if any shows. What is withheld takes the minute of what follows."""
    clock = next((each.clock for each in reversed(events) if each.event is not WITHHELD), None)
    if clock is None:
        return None
    timed = []
    for each in reversed(events):
        clock = clock if each.event is WITHHELD else each.clock
        timed.append(replace(each, clock=clock))
    return next(entries_of(reversed(timed)))


def gapless(entry: Entry) -> Entry:
    """For deciding it again. Its facts then no longer run seq by seq."""
    return replace(entry, facts=tuple(fact for fact in entry.facts if fact.event is not WITHHELD))


class SeenHistory(History):
    """A history for a redo to work from: its actions as one caller knows them."""

    def __init__(self, sight: Sight) -> None:
        super().__init__(sight.history.db, sight.history.branch)
        self.sight = sight

    def entries(self, after: int = 0, at: int | None = None) -> Iterator[Entry]:
        return filter(None, map(self.seen, super().entries(after, at)))

    def place_of(self, action: str) -> int | None:
        place = super().place_of(action)
        if place is None or self.sight.sees_all or not (first := self.at(place)).envelope.secrets:
            return place
        return place if self.seen(self.entry_from(first)) else None

    def seen(self, entry: Entry) -> Entry | None:
        if not entry.secrets or self.sight.sees_all:
            return entry
        events = list(self.logged(entry.first_seq, entry.last_seq))
        hidden = self.sight.hidden(events[0])
        found = entry_of([masked(each, hidden) for each in events])
        return found and gapless(found)
