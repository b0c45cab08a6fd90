"""What survivors carry in their packs. `item` is an id, and `name` what it was called at the time."""

from events.base import Event, event


@event("item.added", about=("survivor",))
class ItemAdded(Event, frozen=True):
    survivor: str
    item: str
    name: str
    count: int


@event("item.removed", about=("survivor",))
class ItemRemoved(Event, frozen=True):
    survivor: str
    item: str
    name: str
    count: int


@event("item.given", about=("survivor", "to"))
class ItemGiven(Event, frozen=True):
    survivor: str
    item: str
    name: str
    count: int
    to: str
    from_body: bool = False


@event("item.used", about=("survivor", "on"))
class ItemUsed(Event, frozen=True):
    """One is used up. What it does follows."""

    survivor: str
    item: str
    name: str
    on: str | None = None
