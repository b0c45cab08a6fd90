"""Locations, each with its own mix of zombies (Z8)."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from events.campaign.house_rules import EncounterMix
from events.campaign.locations import (
    BattleLocated,
    Location,
    LocationAdded,
    LocationRemoved,
    LocationUpdated,
    MixShift,
)
from events.fields import Name, Slug, Text
from events.figures import Stage
from events.secrets import GmNotesSet
from projections.state.campaign import Campaign
from projections.story import DAY
from rules.action import Action, Events, Who, action
from rules.campaign.clock import MAX_CLOCK
from rules.fields import MAX_LISTED, BattleId, GmNotes, NewLocationId, free_id, slug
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
    """Add a place with its own mix of zombies, which may shift as the outbreak ages (Z8)."""

    name: Name
    id: Annotated[NewLocationId | None, Meta(description="Left out, it is made from the name.")] = None
    mix: Annotated[EncounterMix | None, Meta(description="Left out, the campaign's encounter_mix.")] = None
    shifts: Shifts = []
    outbreak_at: Outbreak = 0
    notes: Text = ""
    gm_notes: GmNotes = ""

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
        yield LocationAdded(Location(self.id, self.name, self.mix, shifts, self.outbreak_at, self.notes))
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

    def decide(self, table: Table) -> Events:
        given = {key: getattr(self, key) for key in ("name", "mix", "shifts", "outbreak_at", "notes")}
        changes = {key: value for key, value in given.items() if value is not UNSET}
        if not changes and self.gm_notes is UNSET:
            raise Invalid("location", "Change its name, mix, shifts, outbreak or notes.")
        if self.shifts is not UNSET:
            changes["shifts"] = _in_order(self.shifts)
        place = replace(location_named(table.campaign, self.location), **changes, gm_notes=UNSET)
        if changes:
            yield LocationUpdated(place)
        if self.gm_notes is not UNSET:
            yield GmNotesSet(place.name, self.gm_notes, location=place.id)


@action("location.remove", who=Who.GM, example={"location": "hab-block"})
class RemoveLocation(Action):
    """Take a location off the map."""

    location: LocationId

    def decide(self, table: Table) -> Events:
        yield LocationRemoved(self.location, location_named(table.campaign, self.location).name)


@action("battle.locate", who=Who.TABLE, example={"battle": "docks", "location": "hab-block"})
class Locate(Action, kw_only=True):
    """Say where a battle is fought. Zombies that are added to it then come from that place's mix (Z8)."""

    battle: BattleId
    location: LocationId

    def decide(self, table: Table) -> Events:
        yield locate(table, self.location)
