"""Vehicles entering and leaving play, and survivors getting in and out (V1)."""

from collections.abc import Sequence
from typing import Annotated, Any, ClassVar, Literal, NamedTuple

from msgspec import UNSET, Meta, UnsetType

from events.battles import BattleJoined
from events.fields import Name, Slug
from events.melee.morale import CombatLeft
from events.vehicles import (
    VehicleAdded,
    VehicleBoarded,
    VehicleChanged,
    VehicleKind,
    VehicleLeft,
    VehicleRemoved,
    Web,
)
from projections.state.campaign import Campaign
from projections.state.vehicles import Vehicle
from projections.story import counted, spoken
from rules.action import Action, Events, Who, action
from rules.conditions.holding import is_fighting, require_free_of
from rules.fields import MAX_LISTED, NewModelId, SurvivorId
from rules.mode import INFESTATION
from rules.refusals import Forbidden, Invalid
from rules.survivors.roster import claim_id, new_model_id
from rules.table import Table

CIVILIAN_AV = 9
ARMOURED_AV = 11
MAX_SEATS = 200

VehicleId = Annotated[Slug, Meta(extra={"refers": "vehicle"})]
Speed = Annotated[float, Meta(ge=0, le=100)]
Riders = Annotated[list[SurvivorId], Meta(min_length=1, max_length=MAX_LISTED)]


class Build(NamedTuple):
    """The fewest, usual and most seats of a kind of vehicle, and its speed on an open road."""

    fewest: int
    seats: int
    most: int
    top_speed: int


BUILDS: dict[VehicleKind, Build] = {
    "car": Build(4, 5, 6, 24),
    "van": Build(8, 10, 13, 24),
    "bus": Build(10, 30, MAX_SEATS, 18),
    "military": Build(1, 10, MAX_SEATS, 12),
}


class VehicleAction(Action):
    """An action about one vehicle."""

    vehicle: VehicleId

    TAKING_PART: ClassVar[tuple[str, ...]] = ("vehicle",)

    def intact(self, table: Table) -> Vehicle:
        if (vehicle := table.vehicle(self.vehicle)).status == "destroyed":
            raise Forbidden("V1", f"{vehicle.name} is a wreck.")
        return vehicle


def empty(vehicle: Vehicle) -> Events:
    if vehicle.occupants:
        yield VehicleLeft(vehicle.id, vehicle.occupants)


@action("vehicle.add", who=Who.TABLE, modes=INFESTATION, example={"name": "The van", "kind": "van"})
class AddVehicle(Action):
    """Put a vehicle in play (V1). It lasts from battle to battle."""

    name: Name | None = None
    kind: VehicleKind = "car"
    id: Annotated[NewModelId | None, Meta(description="Left out, it is made from the name.")] = None
    seats: Annotated[int, Meta(ge=1, le=MAX_SEATS)] | None = None
    armoured: Annotated[bool, Meta(description="Closed, with AV 11. A military vehicle always is.")] = False
    mesh: Annotated[bool, Meta(description="Screens over the windows.")] = False
    av: Annotated[int, Meta(ge=1, le=14)] | None = None
    tracked: Annotated[bool | None, Meta(description="Left out, only a military vehicle is.")] = None
    top_speed: Annotated[Annotated[int, Meta(ge=1, le=100)] | None, Meta(description="Out of town.")] = None

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        return {} if self.id else {"id": new_model_id(campaign, self.name or "", self.kind)}

    def decide(self, table: Table) -> Events:
        id, build, military = claim_id(table.campaign, self.id), BUILDS[self.kind], self.kind == "military"
        seats, closed = self.seats or build.seats, self.armoured or military
        av = self.av or (ARMOURED_AV if closed else CIVILIAN_AV)
        most = f"to {build.most}" if build.most < MAX_SEATS else "or more"
        table.require(
            build.fewest <= seats <= build.most, "V1", f"A {self.kind} seats {build.fewest} {most}."
        )
        table.require(military or av <= ARMOURED_AV, "V1", f"A road vehicle has AV {ARMOURED_AV} at most.")
        name = self.name or spoken(id).capitalize()
        tracked = military if self.tracked is None else self.tracked
        top_speed = self.top_speed or build.top_speed
        yield VehicleAdded(id, name, self.kind, seats, av, top_speed, closed, self.mesh, tracked)
        if table.battle_id:
            yield BattleJoined(table.battle_id, id)


@action("vehicle.set", who=Who.TABLE, modes=INFESTATION, example={"vehicle": "van", "mesh": True})
class SetVehicle(VehicleAction):
    """Rule on a vehicle: a repair, mesh fitted, or a speed or web that was settled at the table."""

    name: Name | UnsetType = UNSET
    mesh: bool | UnsetType = UNSET
    status: Literal["running", "stuck", "immobilised"] | UnsetType = UNSET
    speed: Speed | UnsetType = UNSET
    web: Web | UnsetType | None = UNSET

    def decide(self, table: Table) -> Events:
        vehicle = table.vehicle(self.vehicle)
        fields = ("name", "mesh", "status", "speed", "web")
        details: dict[str, Any] = {key: value for key in fields if (value := getattr(self, key)) is not UNSET}
        if not details:
            raise Invalid("vehicle", "Give at least one of name, mesh, status, speed and web.")
        if details.get("status", vehicle.status) != "running" or details.get("web", vehicle.web):
            if self.speed:
                raise Forbidden("V2", f"{vehicle.name} cannot move, so it has no speed.")
            if vehicle.speed:
                details |= {"speed": 0.0, "reversing": False}
        yield VehicleChanged(vehicle.id, details)


@action("vehicle.remove", who=Who.TABLE, modes=INFESTATION, example={"vehicle": "van"})
class RemoveVehicle(VehicleAction):
    """Take a vehicle out of play. Anyone aboard gets out."""

    def decide(self, table: Table) -> Events:
        yield from empty(table.vehicle(self.vehicle))
        yield VehicleRemoved(self.vehicle)


class RidersAction(VehicleAction):
    """An action about some survivors and a vehicle."""

    survivors: Riders

    TAKING_PART = ("survivors", "vehicle")
    UNHARMED = ("vehicle",)

    def actors(self) -> Sequence[str]:
        return self.survivors


@action(
    "vehicle.board",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    example={"vehicle": "van", "survivors": ["vex"]},
)
class Board(RidersAction):
    """Get into a vehicle, as far as its seats allow (V1)."""

    def decide(self, table: Table) -> Events:
        vehicle = self.intact(table)
        table.require(vehicle.web != "held", "W7", f"The web holds the doors of {vehicle.name} shut.")
        riders = []
        for id in table.remaining(self.survivors, "survivor"):
            table.active(id, "survivor")
            survivor = table.survivor(id)
            if aboard := survivor.aboard:
                raise Forbidden("V1", f"{survivor.name} is already in {table.vehicle(aboard).name}.")
            require_free_of(table, survivor, "move", webbed="W7")
            table.require(not is_fighting(table.campaign, survivor), "C6", f"{survivor.name} is in combat.")
            if survivor.living:
                riders.append(survivor)
        free = max(0, vehicle.seats - len(vehicle.occupants))
        table.require(len(riders) <= free, "V1", f"{vehicle.name} has {counted(free, 'seat')} free.")
        yield from (CombatLeft(rider.id) for rider in riders if rider.combat)
        if riders:
            yield VehicleBoarded(vehicle.id, tuple(rider.id for rider in riders))


@action(
    "vehicle.leave",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    example={"vehicle": "van", "survivors": ["vex"]},
)
class Leave(RidersAction):
    """Get out of a vehicle, unless a web holds it shut (W7)."""

    def decide(self, table: Table) -> Events:
        vehicle = table.vehicle(self.vehicle)
        table.require(vehicle.web != "held", "W7", f"The web holds the doors of {vehicle.name} shut.")
        for id in self.survivors if table.live else ():
            table.require(
                id in vehicle.occupants, "V1", f"{table.survivor(id).name} is not in {vehicle.name}."
            )
        if leaving := tuple(id for id in vehicle.occupants if id in self.survivors):
            yield VehicleLeft(vehicle.id, leaving)
