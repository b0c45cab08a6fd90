"""What unsaved wounds do (C8)."""

from events.survivors import SurvivorDied, SurvivorDowned, SurvivorWounded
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


def _harm_zombies(group: ZombieGroup, wounds: int, by: Model | None, slays: bool) -> Events:
    each = group.profile.w
    killed, carried = (wounds, 0) if slays else divmod(wounds + each - group.wounds, each)
    if killed:
        yield destroy(group, min(killed, group.count), by)
    if carried and killed < group.count:
        yield ZombiesWounded(group.id, each - carried, by.id if by else None)
