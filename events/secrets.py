"""Facts that only some may know, and their coming out."""

from typing import Any

from events.base import Event, event
from events.records import Secret

GM_ONLY = Secret("gm")
"""What a GM's notes belong to. It is never revealed."""

UNSEEN = Secret("unseen")
"""What is shown to nobody: the event with which a branch leaves out what its maker cannot see."""


def infection_secret(origin: str, survivor: str) -> Secret:
    """Of the infection that began with a bite in the action `origin`."""
    return Secret(f"{origin}:{survivor}", survivor)


@event("gm_notes.set")
class GmNotesSet(Event, frozen=True):
    """On a survivor, a location or a plan, which was called `name`."""

    name: str
    text: str
    survivor: str | None = None
    location: str | None = None
    plan: str | None = None


@event("secret.revealed", about=("survivor",))
class SecretRevealed(Event, frozen=True):
    """An infection that began at the minute `since`, or else the note `action`, is public from now on.

    `events` are those that were withheld, and `note` is a note's text. Both are filled in when it is read.
    """

    secret: Secret
    survivor: str | None = None
    since: int | None = None
    hidden_for: int | None = None
    action: str | None = None
    note: str = ""
    events: tuple[dict[str, Any], ...] = ()


@event("withheld", bookkeeping=True)
class Withheld(Event, frozen=True):
    """Holds the seq of an event that the reader may not see. It is never stored."""
