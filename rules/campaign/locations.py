"""The map of the city, and its locations: who holds each, and its own mix of zombies (Z8)."""

from collections.abc import Iterable, Mapping
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from events.campaign.effects import CounterId
from events.campaign.house_rules import EncounterMix
from events.campaign.locations import (
    BattleLocated,
    Location,
    LocationAdded,
    LocationClaimed,
    LocationMoved,
    LocationRemoved,
    LocationUpdated,
    MapSet,
    MixShift,
)
from events.fields import Amount, Name, PictureId, Slug, Text
from events.figures import Stage
from events.secrets import GmNotesSet
from projections.names import names_in
from projections.state.campaign import Campaign
from projections.story import DAY
from rules.action import Action, Events, Who, action
from rules.campaign.clock import MAX_CLOCK
from rules.campaign.house_rules.checks import require_counter
from rules.fields import MAX_LISTED, BattleId, GmNotes, NewLocationId, PartyName, free_id, slug
from rules.refusals import Forbidden, Invalid, Unknown, taken
from rules.table import Table

LocationId = Annotated[Slug, Meta(examples=["hab-block"], extra={"refers": "location"})]
Shifts = Annotated[list[MixShift], Meta(max_length=50, description="Later mixes, as the outbreak ages.")]
Outbreak = Annotated[
    int,
    Meta(
        ge=-MAX_CLOCK,
        le=MAX_CLOCK,
        description="The minute at which the outbreak began here.",
        extra={"moment": True},
    ),
]
Across = Annotated[float, Meta(ge=0, le=100, description="From 0 at the map's left edge to 100.")]
Down = Annotated[float, Meta(ge=0, le=100, description="From 0 at the map's top edge to 100.")]
Yields = Annotated[
    dict[Annotated[CounterId, Meta(extra={"offers": "party_counter"})], Amount],
    Meta(max_length=50, description="What its holder gains at each midnight."),
]


def location_named(campaign: Campaign, id: str) -> Location:
    if location := campaign.world.locations.get(id):
        return location
    raise Unknown(id, f"There is no location called {id}.")


def mix_at(campaign: Campaign, location: Location | None) -> Mapping[Stage, int]:
    """Z8: the latest shift that the outbreak's age has reached, or the location's mix, or the campaign's."""
    if location is None:
        return campaign.house_rules.encounter_mix
    age = campaign.clock - location.outbreak_at
    reached = [shift.mix for shift in location.shifts if shift.after_days * DAY <= age]
    return reached[-1] if reached else location.mix or campaign.house_rules.encounter_mix


def locate(table: Table, id: str) -> BattleLocated:
    location = location_named(table.campaign, id)
    return BattleLocated(table.battle.id, location.id, location.name)


def claim(table: Table, id: str, party: str | None) -> Events:
    """A party, or nobody, holds a location from now on."""
    place = location_named(table.campaign, id)
    if party != place.held_by:
        if party and party not in names_in(table.campaign, "party"):
            table.warn(f"Nobody is in a party called {party}.")
        yield LocationClaimed(id, place.name, party, place.held_by)


def _require_both(x: float | None, y: float | None) -> None:
    if (x is None) != (y is None):
        raise Invalid("x" if x is None else "y", "A spot on the map needs both figures: across and down.")


def _require_counters(campaign: Campaign, yields: Iterable[str]) -> dict[str, str]:
    """Each must be a party's. Gives their names."""
    return {id: require_counter(campaign, id, f"yields.{id}", of="party").name or id for id in yields}


def _in_order(shifts: list[MixShift]) -> tuple[MixShift, ...]:
    if len({shift.after_days for shift in shifts}) < len(shifts):
        raise Invalid("shifts", "Two shifts fall on the same day.")
    return tuple(sorted(shifts, key=lambda shift: shift.after_days))


@action(
    "location.add",
    who=Who.GM,
    example={
        "name": "The lab",
        "mix": {"fresh": 3, "necrotic": 1},
        "shifts": [{"after_days": 14, "mix": {"necrotic": 1, "putrid": 1}}],
    },
)
class AddLocation(Action):
    """Put a place on the map. It can have its own mix of zombies, which may shift with time (Z8)."""

    name: Name
    id: Annotated[NewLocationId | None, Meta(description="Left out, it is made from the name.")] = None
    mix: Annotated[EncounterMix | None, Meta(description="Left out, the campaign's encounter_mix.")] = None
    shifts: Shifts = []
    outbreak_at: Outbreak = 0
    notes: Text = ""
    gm_notes: GmNotes = ""
    x: Across | None = None
    y: Down | None = None
    held_by: PartyName | None = None
    yields: Yields = {}
    picture: PictureId | None = None

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        stem = slug(self.name) or "location"
        return {} if self.id else {"id": free_id(stem, campaign.world.locations.__contains__)}

    def decide(self, table: Table) -> Events:
        assert self.id, "made_up fills it in"
        locations = table.campaign.world.locations
        if self.id in locations:
            raise taken("location", self.id)
        if len(locations) >= MAX_LISTED:
            raise Forbidden(None, f"A campaign has at most {MAX_LISTED} locations. Remove one first.")
        shifts = _in_order(self.shifts)
        _require_both(self.x, self.y)
        _require_counters(table.campaign, self.yields)
        place = Location(self.id, self.name, self.mix, shifts, self.outbreak_at, self.notes)
        yield LocationAdded(replace(place, x=self.x, y=self.y, yields=self.yields, picture=self.picture))
        yield from claim(table, self.id, self.held_by)
        if self.gm_notes:
            yield GmNotesSet(self.name, self.gm_notes, location=self.id)


@action("location.update", who=Who.GM, example={"location": "hab-block", "mix": {"putrid": 1}})
class UpdateLocation(Action):
    """Change a location. Zombies that are already placed keep their stages."""

    location: LocationId
    name: Name | UnsetType = UNSET
    mix: EncounterMix | UnsetType | None = UNSET
    shifts: Shifts | UnsetType = UNSET
    outbreak_at: Outbreak | UnsetType = UNSET
    notes: Text | UnsetType = UNSET
    gm_notes: GmNotes | UnsetType = UNSET
    x: Across | UnsetType | None = UNSET
    y: Down | UnsetType | None = UNSET
    held_by: PartyName | UnsetType | None = UNSET
    yields: Yields | UnsetType = UNSET
    picture: PictureId | UnsetType | None = UNSET

    def decide(self, table: Table) -> Events:
        details = ("name", "mix", "shifts", "outbreak_at", "notes", "yields", "picture")
        changes = {key: value for key in details if (value := getattr(self, key)) is not UNSET}
        if not changes and all(each is UNSET for each in (self.gm_notes, self.x, self.y, self.held_by)):
            raise Invalid("location", "Change something about it, such as its name, holder or notes.")
        if self.shifts is not UNSET:
            changes["shifts"] = _in_order(self.shifts)
        was = location_named(table.campaign, self.location)
        # A yield outlasts its counter, in case that comes back.
        lapsed = was.yields.keys() - table.campaign.house_rules.counters.keys()
        counters = _require_counters(
            table.campaign, (id for id in changes.get("yields", ()) if id not in lapsed)
        )
        place = replace(was, **changes, gm_notes=UNSET)
        if changed := tuple(key for key in changes if getattr(place, key) != getattr(was, key)):
            renamed_from = was.name if "name" in changed else None
            yield LocationUpdated(place, changed, renamed_from, counters if "yields" in changed else {})
        x, y = place.x if self.x is UNSET else self.x, place.y if self.y is UNSET else self.y
        _require_both(x, y)
        if (x, y) != (was.x, was.y):
            yield LocationMoved(place.id, place.name, x, y)
        if self.held_by is not UNSET:
            yield from claim(table, place.id, self.held_by)
        if self.gm_notes is not UNSET:
            yield GmNotesSet(place.name, self.gm_notes, location=place.id)


@action("location.remove", who=Who.GM, example={"location": "hab-block"})
class RemoveLocation(Action):
    """Take a location off the map."""

    location: LocationId

    def decide(self, table: Table) -> Events:
        yield LocationRemoved(self.location, location_named(table.campaign, self.location).name)


@action("map.set", who=Who.GM, example={"picture": None})
class SetMap(Action):
    """Lay a picture of your own under the map's places. With none, a city is drawn."""

    picture: PictureId | None = None

    def decide(self, table: Table) -> Events:
        yield MapSet(self.picture)


@action("battle.locate", who=Who.TABLE, example={"battle": "docks", "location": "hab-block"})
class Locate(Action, kw_only=True):
    """Say where a battle is fought. Zombies that are added to it then come from that place's mix (Z8)."""

    battle: BattleId
    location: LocationId

    def decide(self, table: Table) -> Events:
        yield locate(table, self.location)
