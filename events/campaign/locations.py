"""Facts about the campaign's locations (Z8)."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from events.base import Event, Value, event
from events.campaign.house_rules import EncounterMix


class MixShift(Value, frozen=True):
    """The mix that holds once the outbreak is this many days old."""

    after_days: Annotated[int, Meta(ge=0, le=100_000)]
    mix: EncounterMix


class Location(Value, frozen=True):
    """With no `mix`, the campaign's holds until the first shift. Shifts count from `outbreak_at`.

    `gm_notes` are only ever in a state: they have an event of their own. `x` and `y` run from 0 to 100,
    from the map's top left. `yields` are paid, by counter, to the party that holds it at each midnight.
    """

    id: str
    name: str
    mix: EncounterMix | None
    shifts: tuple[MixShift, ...]
    outbreak_at: int
    notes: str
    gm_notes: str | UnsetType = UNSET
    x: float | None = None
    y: float | None = None
    held_by: str | None = None
    picture: str | None = None
    yields: dict[str, int] = {}


@event("location.added")
class LocationAdded(Event, frozen=True):
    location: Location


@event("location.updated")
class LocationUpdated(Event, frozen=True):
    """`changed` are the fields that differ. If its name is one, it was `renamed_from` another.

    If its yields are, `counters` has the name of each.
    """

    location: Location
    changed: tuple[str, ...] = ()
    renamed_from: str | None = None
    counters: dict[str, str] = {}


@event("location.moved")
class LocationMoved(Event, frozen=True):
    location: str
    name: str
    x: float | None
    y: float | None


@event("location.claimed")
class LocationClaimed(Event, frozen=True):
    """It passes from the party `was` to `party`. Either may be nobody."""

    location: str
    name: str
    party: str | None
    was: str | None


@event("location.removed")
class LocationRemoved(Event, frozen=True):
    location: str
    name: str


@event("map.set")
class MapSet(Event, frozen=True):
    picture: str | None


@event("battle.located")
class BattleLocated(Event, frozen=True):
    battle: str
    location: str
    name: str
