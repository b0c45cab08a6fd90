"""Facts about the history itself."""

from typing import Any, Literal

from events.base import Event, event


@event("timeline.rewound")
class TimelineRewound(Event, frozen=True):
    """Everything after seq `to` stops standing. The redone events follow.

    Where it touches a secret, `openly` is what outsiders are told of its changes. A branch goes on
    `without` the secrets that whoever changed it could not see.
    """

    to: int
    reason: str = ""
    changes: tuple[dict[str, Any], ...] = ()
    adopted: str | None = None
    openly: tuple[dict[str, Any], ...] | None = None
    without: tuple[str, ...] = ()


@event("action.set_aside", bookkeeping=True)
class ActionSetAside(Event, frozen=True):
    """Holds the place and the dice of an action that is out of the story, until it is restored.

    With `retry`, every redo that passes over it tries it again. `openly` is `was` without its secrets.
    """

    why: Literal["dropped", "skipped"]
    was: str
    reason: str = ""
    retry: bool = False
    openly: str | None = None
