"""Blows at a vehicle, the damage that the GM enters, and getting over damage and webs (V1, V3, W7)."""

from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta

from events.fields import Count
from events.vehicles import CrewRecovered, Damage, VehicleAttacked, VehicleDamaged, VehicleWebTested, Web
from projections.state.vehicles import Vehicle
from projections.story import counted
from rules.action import Events, Who, action
from rules.conditions.holding import require_free_of, turn_of
from rules.core.charts import AUTOMATIC
from rules.core.wording import does
from rules.fields import MAX_DICE, ModelId, WeaponId
from rules.melee.arms import arms_of
from rules.melee.engagement import unfit
from rules.mode import INFESTATION
from rules.refusals import Invalid
from rules.table import Table
from rules.vehicles.armour import strike_vehicle, to_strike_vehicle
from rules.vehicles.fleet import VehicleAction, empty


@action(
    "vehicle.attack",
    who=Who.OWN | Who.TABLE,
    modes=INFESTATION,
    rolls={"to_hit": 6, "penetrate": 6},
    example={"vehicle": "van", "attacker": "mob"},
)
class AttackVehicle(VehicleAction):
    """Strike at a vehicle in close combat: the faster it goes, the harder it is to hit (V3)."""

    attacker: ModelId
    models: Annotated[Count | None, Meta(description="How many of a group strike. Left out, all.")] = None
    weapon: Annotated[WeaponId | None, Meta(description="Left out, the strongest that is carried.")] = None
    charging: bool = False

    TAKING_PART = ("attacker", "vehicle")

    def decide(self, table: Table) -> Events:
        vehicle, attacker = self.intact(table), table.active(self.attacker)
        able = require_free_of(table, attacker, "fight", **unfit(table.campaign, attacker))
        detail = f"{does(attacker, 'has')} only {counted(able, 'model')} to strike with."
        models = table.cap(self.models or able, able, "V3", detail)
        arms = arms_of(table, attacker, self.weapon, lambda arms: arms.s)
        hits = attacks = models * (attacker.profile.a + self.charging + arms.extra_attacks)
        if attacks > MAX_DICE:
            raise Invalid("models", f"One fight takes at most {MAX_DICE} attacks.")
        if (need := to_strike_vehicle(vehicle)) != AUTOMATIC:
            faces = table.roll("to_hit", attacks, f"to hit {vehicle.name}", who=attacker.id, need=need)
            hits = sum(face >= need for face in faces)
        yield VehicleAttacked(attacker.id, vehicle.id, attacks, need, hits, arms.weapon, arms.noisy)
        yield from strike_vehicle(table, vehicle, arms.s, hits, shot=False)


@action("vehicle.damage", who=Who.TABLE, modes=INFESTATION, example={"vehicle": "van", "result": "shaken"})
class DamageVehicle(VehicleAction):
    """Enter the result of one damage roll, made on whichever chart the club uses (V1)."""

    result: Damage

    def decide(self, table: Table) -> Events:
        vehicle = self.intact(table)
        until = turn_of(table) + 1 if self.result in ("shaken", "stunned") else None
        yield VehicleDamaged(vehicle.id, self.result, until)
        if self.result == "destroyed":
            yield from empty(vehicle)


def _in_battle(table: Table) -> Iterator[Vehicle]:
    return (each for each in list(table.campaign.vehicles.values()) if each.battle == table.battle_id)


def recover_from_stun(table: Table) -> Events:
    for vehicle in _in_battle(table):
        if vehicle.stunned_until is not None and vehicle.stunned_until <= turn_of(table):
            yield CrewRecovered(vehicle.id, "stunned")
        if vehicle.shaken_until is not None and vehicle.shaken_until <= turn_of(table):
            yield CrewRecovered(vehicle.id, "shaken")


def strain_at_the_web(table: Table) -> Events:
    for vehicle in _in_battle(table):
        if vehicle.web:
            [face] = table.roll(f"escape:{vehicle.id}", 1, f"for {vehicle.name} to escape the web")
            fates: dict[str, Web | None] = {"held": vehicle.web, "crew_out": "loosened", "free": None}
            yield VehicleWebTested(
                vehicle.id, fates[table.campaign.house_rules.webbed_vehicle_chart[face - 1]]
            )
