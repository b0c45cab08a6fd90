"""Scars and skills. What one does to a survivor's figures follows it, in an event of its own."""

from events.base import Event, Value, event
from events.campaign.effects import ProfileChanges


class Mark(Value, frozen=True):
    """A scar or a skill, with what it adds to the survivor's figures."""

    name: str
    profile: ProfileChanges


@event("mark.added", about=("survivor",))
class MarkAdded(Event, frozen=True):
    survivor: str
    mark: Mark


@event("mark.removed", about=("survivor",))
class MarkRemoved(Event, frozen=True):
    """Of several that are alike, the latest goes."""

    survivor: str
    mark: Mark
