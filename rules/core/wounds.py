"""What unsaved wounds do (C8)."""

from events.conditions.clouds import CloudDispersed
from events.conditions.holding import ConditionsLifted
from events.melee.morale import CombatLeft
from events.survivors import SurvivorDied, SurvivorDowned, SurvivorReturned, SurvivorWounded
from events.vehicles import VehicleLeft, VehicleParked
from events.zombies import ZombiesDestroyed, ZombiesWounded
from projections.state.models import Model, Survivor, ZombieGroup
from rules.action import Events
from rules.table import Table


def harm(
    table: Table,
    target: Model,
    wounds: int,
    by: Model | None = None,
    *,
    slays: bool = False,
    stuns: bool = False,
) -> Events:
    """Deal wounds to a model as it is now. Those beyond what it has are lost.

    A blow that `stuns` leaves the living out of action, whatever the house rule (W10).
    """
    now = table.find(target.id, target.KIND)
    if not wounds or now is None:
        return
    if isinstance(now, ZombieGroup):
        yield from _harm_zombies(now, wounds, by, slays)
    elif now.standing:
        lost = now.wounds if slays else min(wounds, now.wounds)
        yield SurvivorWounded(now.id, lost, now.wounds - lost, by.id if by else None)
        if lost == now.wounds:
            yield SurvivorDowned(now.id, by.id if by else None, True) if stuns else fall(table, now, by)


def fall(table: Table, survivor: Survivor, by: Model | None = None) -> SurvivorDied | SurvivorDowned:
    fate = SurvivorDied if table.campaign.house_rules.casualties == "dead" else SurvivorDowned
    return fate(survivor.id, by.id if by else None)


def destroy(group: ZombieGroup, count: int, by: Model | None) -> ZombiesDestroyed:
    return ZombiesDestroyed(
        group.id, count, group.count - count, by.id if by else None, scored=isinstance(by, Survivor)
    )


def get_up(table: Table, battle: str | None) -> Events:
    """End all that lasts only for this battle or, with None, that happened outside any.

    Those who were out of action come back, conditions, combats and clouds are over, and vehicles are parked.
    """
    models = [each for each in table.campaign.models() if (each.conditions or each.combat)]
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
    for survivor in list(table.campaign.survivors.values()):
        if survivor.status == "out_of_action" and survivor.battle == battle:
            yield SurvivorReturned(survivor.id, survivor.status, wounds=1)


def _harm_zombies(group: ZombieGroup, wounds: int, by: Model | None, slays: bool) -> Events:
    each = group.profile.w
    killed, carried = (wounds, 0) if slays else divmod(wounds + each - group.wounds, each)
    if killed:
        yield destroy(group, min(killed, group.count), by)
    if carried and killed < group.count:
        yield ZombiesWounded(group.id, each - carried, by.id if by else None)
