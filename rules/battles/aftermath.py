"""What is over when a battle ends, or when the clock moves on."""

from events.conditions.clouds import CloudDispersed
from events.conditions.holding import ConditionsLifted
from events.melee.morale import CombatLeft
from events.survivors import SurvivorReturned
from events.vehicles import VehicleLeft, VehicleParked
from rules.action import Events
from rules.table import Table


def clear_up(table: Table, battle: str | None) -> Events:
    """End all that lasts only for this battle or, with None, that happened outside any.

    Those who were out of action come back, conditions, combats and clouds are over, and vehicles are parked.
    """
    models = [each for each in table.campaign.in_play() if (each.conditions or each.combat)]
    models = [each for each in models if each.battle == battle]
    yield from (CombatLeft(each.id) for each in models if each.combat)
    if ailing := tuple(each.id for each in models if each.conditions):
        yield ConditionsLifted(ailing)
    for cloud in list(table.campaign.clouds.values()):
        if cloud.battle == battle:
            yield CloudDispersed(cloud.id, cloud.kind)
    for vehicle in list(table.campaign.vehicles.values()):
        if vehicle.battle == battle and vehicle != vehicle.parked():
            if vehicle.occupants:
                yield VehicleLeft(vehicle.id, vehicle.occupants)
            yield VehicleParked(vehicle.id)
    for survivor in table.campaign.living():
        if survivor.status == "out_of_action" and survivor.battle == battle:
            yield SurvivorReturned(survivor.id, survivor.status, wounds=1)
