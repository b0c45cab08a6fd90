"""Driving: speed, turns and the ground (V2)."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from events.melee.morale import CombatLeft
from events.vehicles import VehicleDriven, VehicleStopped
from projections.state.models import Survivor
from projections.state.vehicles import Vehicle
from rules.action import Events, Who, action
from rules.conditions.holding import held, turn_of
from rules.fields import SurvivorId
from rules.mode import INFESTATION
from rules.refusals import Forbidden
from rules.table import Table
from rules.vehicles.fleet import Speed, VehicleAction

IN_TOWN = 12
OFF_ROAD = 4
PER_TURN = 2


class DriverAction(VehicleAction, kw_only=True):
    """An action by whoever is at the wheel. Any occupant's player may take it, or else the named driver's."""

    driver: Annotated[SurvivorId | None, Meta(description="Left out, the first aboard who can drive.")] = None

    UNHARMED = ("vehicle",)

    def actors(self) -> Sequence[str]:
        return ()

    def players(self, table: Table) -> Sequence[str]:
        crew = map(table.survivor, table.vehicle(self.vehicle).occupants)
        return [each.player for each in crew if each.player and self.driver in (None, each.id)]

    def at_the_wheel(self, table: Table) -> tuple[Vehicle, Survivor | None]:
        """Check that it can move. There is no driver only where that was forced."""
        vehicle = self.intact(table)
        table.require(vehicle.status != "immobilised", "V1", f"{vehicle.name} is immobilised.")
        table.require(vehicle.stunned_until is None, "V1", f"The crew of {vehicle.name} is stunned.")
        table.require(not vehicle.web, "W7", f"{vehicle.name} is webbed.")
        crew = [table.survivor(id) for id in ([self.driver] if self.driver else vehicle.occupants)]
        fit = [each for each in crew if each.id in vehicle.occupants and _can_drive(each)]
        who = f"{crew[0].name} is not" if self.driver else "Nobody is"
        table.require(fit, "V2", f"{who} aboard {vehicle.name} and fit to drive.")
        return vehicle, fit[0] if fit else None


def _can_drive(survivor: Survivor) -> bool:
    return survivor.standing and not held(survivor, "webbed", "burning", "blinded", "gassed")


def require_unmoved(table: Table, vehicle: Vehicle) -> None:
    moved = turn_of(table) and vehicle.drove_in == turn_of(table)
    table.require(not moved, "V2", f"{vehicle.name} has already moved this turn.")


def blockers(table: Table, vehicle: Vehicle) -> list[str]:
    """The groups that halted it and are still there."""
    groups = map(table.campaign.zombies.get, vehicle.blocked_by)
    return [group.id for group in groups if group and group.battle == vehicle.battle]


def pull_away(table: Table, vehicle: Vehicle) -> Events:
    """Any fight through the windows is left behind."""
    yield from (CombatLeft(id) for id in vehicle.occupants if table.campaign[id].combat)


@action(
    "vehicle.drive",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls={"accelerate": 6, "stuck": 6},
    example={"vehicle": "van", "turns": 1},
)
class Drive(DriverAction):
    """Make a vehicle's move for the turn. It gains D6" of speed, and may slow down freely (V2)."""

    speed: Annotated[Speed | None, Meta(description="The most that is wanted. Left out, flat out.")] = None
    turns: Annotated[int, Meta(ge=0, le=8, description='Turns of 45 degrees, at 2" each.')] = 0
    reverse: bool = False
    ground: Annotated[
        Literal["street", "open_road", "difficult", "obstacle", "woods"],
        Meta(description='A street allows 12", and an open road its top speed.'),
    ] = "street"

    def decide(self, table: Table) -> Events:
        vehicle, _ = self.at_the_wheel(table)
        turn, rough = turn_of(table), self.ground in ("difficult", "obstacle", "woods")
        require_unmoved(table, vehicle)
        if not self.reverse:
            detail = f"Zombies block the way of {vehicle.name}. Use “Restart”, or reverse."
            table.require(not blockers(table, vehicle), "V4", detail)
        table.require(vehicle.tracked or self.ground != "woods", "V2", f"{vehicle.name} cannot enter woods.")
        wanted = self._wanted(table, vehicle)
        if self.ground == "obstacle" and not vehicle.tracked:
            yield VehicleStopped(vehicle.id, "collision", turn)
            return
        if wanted and (rough or vehicle.status == "stuck"):
            [face] = table.roll("stuck", 1, f"for {vehicle.name} not to be stuck", need=2)
            if face == 1:
                yield VehicleStopped(vehicle.id, "stuck", turn)
                return
        if not wanted and vehicle.status != "running":
            return
        speed = self._reached(table, vehicle, wanted)
        turns = min(self.turns, int(speed // PER_TURN))
        inches = (speed - PER_TURN * turns) / (2 if self.reverse else 1)
        if speed:
            yield from pull_away(table, vehicle)
        yield VehicleDriven(vehicle.id, turn, speed, inches, self.reverse and speed > 0, turns)

    def _wanted(self, table: Table, vehicle: Vehicle) -> float:
        limit = vehicle.top_speed if self.ground == "open_road" else min(IN_TOWN, vehicle.top_speed)
        if not vehicle.tracked and (self.ground == "difficult" or vehicle.status == "stuck"):
            limit = min(OFF_ROAD, limit)
        wanted = limit if self.speed is None else self.speed
        table.require(wanted <= limit, "V2", f'{vehicle.name} can do at most {limit}" here.')
        if PER_TURN * self.turns > wanted:
            raise Forbidden("V2", f'Each turn costs {PER_TURN}", and {vehicle.name} has only {wanted:g}".')
        return float(wanted)

    def _reached(self, table: Table, vehicle: Vehicle, wanted: float) -> float:
        carried = vehicle.speed if vehicle.reversing == self.reverse else 0
        per_pip = 0.5 if self.reverse else 1
        if vehicle.tracked or wanted <= carried + per_pip:
            return wanted
        [face] = table.roll("accelerate", 1, f"for {vehicle.name} to gather speed")
        return float(min(wanted, carried + face * per_pip))


def coast(table: Table) -> Events:
    for vehicle in list(table.campaign.vehicles.values()):
        if vehicle.battle == table.battle_id and vehicle.speed and vehicle.drove_in != turn_of(table):
            yield VehicleStopped(vehicle.id, "idle")
