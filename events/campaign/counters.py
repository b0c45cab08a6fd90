"""Facts about counters. Each is a survivor's or a party's."""

from events.base import Event, event


@event("counter.changed", about=("survivor",))
class CounterChanged(Event, frozen=True):
    """`by` is what really changed, and `short` what could not be paid. `gained` is all that ever was."""

    counter: str
    name: str
    by: int
    balance: int
    gained: int
    reason: str
    survivor: str | None = None
    party: str | None = None
    short: int = 0


@event("midnight.passed", about=("survivors",))
class MidnightPassed(Event, frozen=True):
    """A night's yields and upkeep are one event, so that years can pass in one action."""

    at: int
    changes: tuple[CounterChanged, ...] = ()
    survivors: tuple[str, ...] = ()
