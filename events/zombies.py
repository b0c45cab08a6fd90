"""Facts about zombie groups."""

from typing import ClassVar

from events.base import Event, event
from events.figures import Profile, Stage, Weapon


@event("zombies.appeared", about=("zombies",))
class ZombiesAppeared(Event, frozen=True):
    """`armour` is what they wear, `was` the survivor who turned, and `origins` the infection's bites."""

    zombies: str
    name: str
    stage: Stage
    count: int
    profile: Profile
    infected_at: int
    origins: tuple[str, ...]
    armour: int | None = None
    weapons: dict[str, Weapon] = {}
    was: str | None = None
    location: str | None = None


@event("zombies.wounded", about=("zombies", "by"))
class ZombiesWounded(Event, frozen=True):
    """The front model has `left` wounds."""

    zombies: str
    left: int
    by: str | None = None


@event("zombies.destroyed", about=("zombies", "by"))
class ZombiesDestroyed(Event, frozen=True):
    """`scored` says that the kills go to the survivor `by`."""

    zombies: str
    count: int
    left: int
    by: str | None = None
    scored: bool = False


@event("zombies.removed", about=("zombies",))
class ZombiesRemoved(Event, frozen=True):
    zombies: str
    left: ClassVar[int] = 0


@event("zombies.relocated", about=("zombies",))
class ZombiesRelocated(Event, frozen=True):
    """`name` is the location's. With none, the group roams."""

    zombies: str
    location: str | None
    name: str | None


@event("zombies.split", about=("zombies", "into"))
class ZombiesSplit(Event, frozen=True):
    """`count` models become the group `into`, alike in all else. The front model stays."""

    zombies: str
    into: str
    name: str
    count: int
