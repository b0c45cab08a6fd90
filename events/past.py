"""Facts about the history itself. No fold reads them."""

from typing import Any, Literal

from events.base import Event, event


@event("timeline.rewound")
class TimelineRewound(Event, frozen=True):
    """Everything after seq `to` stops standing. The redone events follow."""

    to: int
    reason: str = ""
    changes: tuple[dict[str, Any], ...] = ()
    adopted: str | None = None


@event("action.set_aside", bookkeeping=True)
class ActionSetAside(Event, frozen=True):
    """Holds the place and the dice of an action that is out of the story, until it is restored.

    With `retry`, every redo that passes over it tries it again.
    """

    why: Literal["dropped", "skipped"]
    was: str
    reason: str = ""
    retry: bool = False
