"""Things that fall due in campaign time. Each rule that has any registers a timer."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from projections.state.campaign import Campaign
from rules.action import Events
from rules.table import Table


class Due(NamedTuple):
    """`happen` is given the minute. Its first event moves the clock there, and must end this due."""

    minute: int
    subject: str
    happen: Callable[[Table, int], Events]


Timer = Callable[[Campaign], Iterator[Due]]
_timers: list[tuple[int, Timer]] = []


def timer(*, order: int) -> Callable[[Timer], Timer]:
    """Within a minute, lower orders go first, and then subjects by id."""

    def register(find: Timer) -> Timer:
        _timers.append((order, find))
        return find

    return register


def next_due(campaign: Campaign) -> list[Due]:
    """All that falls due in the earliest minute that has anything."""
    dues = [(due, order) for order, find in _timers for due in find(campaign)]
    first = min((due.minute for due, _ in dues), default=None)
    soonest = [each for each in dues if each[0].minute == first]
    return [due for due, _ in sorted(soonest, key=lambda each: (each[1], each[0].subject))]
