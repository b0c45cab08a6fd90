"""Jams, repairs and recharging (A8, A9, A10). Outside a battle, what lasts for turns is over at once."""

from collections.abc import Iterator
from functools import partial

from events.ammo.stoppages import (
    JamCleared,
    RepairBegun,
    WeaponJammed,
    WeaponRecharged,
    WeaponRecharging,
    WeaponRepaired,
)
from projections.shooting.phase import phase_of
from projections.state.campaign import Campaign
from projections.state.models import Model
from projections.story import HOUR, spoken, when
from rules.action import Events, Who, action
from rules.ammo.rolls import require_ready
from rules.campaign.due import Due
from rules.conditions.holding import held, is_fighting, size
from rules.core.wording import whose
from rules.equipment.armoury import carried
from rules.fields import WeaponId
from rules.survivors.roster import SurvivorAction
from rules.table import Table

_EXAMPLE = {"survivor": "vex", "weapon": "assault-cannon"}
# The turn of the shot, and the one after it.
_RECHARGE = 2


def jam(carrier: Model, weapon: str, jams: int) -> Events:
    """A10: each jam costs a shooting phase."""
    yield WeaponJammed(carrier.id, weapon, jams)
    if not carrier.battle:
        yield JamCleared(carrier.id, weapon)


def recharge(table: Table, carrier: Model, weapon: str) -> Events:
    """A9: in a battle, a capacitor weapon that has fired sits out the next turn."""
    if battle := table.campaign.battles.get(carrier.battle or ""):
        yield WeaponRecharging(carrier.id, weapon, battle.turn + _RECHARGE)


def _is_recharging(campaign: Campaign, carrier: Model, weapon: str) -> bool:
    until, battle = carrier.weapons[weapon].rests_until, campaign.battles.get(carrier.battle or "")
    # A weapon that was put away while recharging may still show a turn of an earlier battle.
    return bool(until and battle and battle.turn < until <= battle.turn + _RECHARGE)


def require_charged(table: Table, carrier: Model, weapon: str) -> None:
    if (until := carrier.weapons[weapon].rests_until) and _is_recharging(table.campaign, carrier, weapon):
        table.require(False, "A9", f"{whose(carrier)} {spoken(weapon)} is recharging until turn {until}.")


def _waiting(campaign: Campaign) -> Iterator[Model]:
    return filter(None, map(campaign.model, sorted(campaign.stoppages)))


def _stopped(table: Table) -> list[tuple[Model, str]]:
    """The weapons in this battle that are waiting for a turn to pass."""
    return [
        (carrier, id)
        for carrier in _waiting(table.campaign)
        if carrier.battle == table.battle_id
        for id, weapon in carrier.weapons.items()
        if weapon.jams or weapon.rests_until
    ]


def _has_time(campaign: Campaign, carrier: Model) -> bool:
    phase = phase_of(campaign, carrier.id)
    able = size(carrier) > held(carrier, "fleeing", "burning", "webbed", "gassed")
    return able and not (phase.shots or phase.busy or is_fighting(campaign, carrier))


# Early, so that it sees the turn as it was played, before any condition ends.
def clear_jams(table: Table) -> Events:
    """A10: a shooting phase that went on nothing else clears one jam."""
    cleared = set()
    for carrier, id in _stopped(table):
        jams = carrier.weapons[id].jams
        if jams and carrier.id not in cleared and _has_time(table.campaign, carrier):
            cleared.add(carrier.id)
            yield JamCleared(carrier.id, id, jams - 1)


def finish_recharging(table: Table) -> Events:
    for carrier, id in _stopped(table):
        if carrier.weapons[id].rests_until and not _is_recharging(table.campaign, carrier, id):
            yield WeaponRecharged(carrier.id, id)


def clear_all(table: Table) -> Events:
    for carrier, id in _stopped(table):
        if carrier.weapons[id].jams:
            yield JamCleared(carrier.id, id)
        if carrier.weapons[id].rests_until:
            yield WeaponRecharged(carrier.id, id)


@action("weapon.jam", who=Who.OWN | Who.TABLE, example=_EXAMPLE)
class JamWeapon(SurvivorAction):
    """Record an assault cannon's three 1s without their dice (A8)."""

    weapon: WeaponId

    def decide(self, table: Table) -> Events:
        survivor = table.living(self.survivor)
        id = carried(table, survivor, self.weapon)
        seizes = "seizes" in table.campaign.armoury[survivor.weapons[id].type].traits
        table.require(seizes, "A8", f"The {spoken(id)} never jams for good.")
        require_ready(table, survivor, id)
        yield WeaponJammed(survivor.id, id)


@action("weapon.repair", who=Who.OWN, rolls={"repair": 3}, example=_EXAMPLE | {"dice": {"repair": [2]}})
class RepairWeapon(SurvivorAction):
    """Hand a jammed assault cannon to an armourer. It is ready once the clock has gone on D3 hours (A8)."""

    weapon: WeaponId

    def decide(self, table: Table) -> Events:
        survivor = table.living(self.survivor)
        id = carried(table, survivor, self.weapon)
        weapon, named = survivor.weapons[id], f"{whose(survivor)} {spoken(id)}"
        table.require(weapon.status == "jammed" and not weapon.jams, "A8", f"{named} needs no armourer.")
        table.require(not survivor.battle, "A8", "An armourer needs hours, so wait for the battle to end.")
        if (due := weapon.repaired_at) is not None:
            table.require(False, "A8", f"{named} is already with an armourer, until {when(due)}.")
        [hours] = table.roll("repair", 1, "for the hours that the repair takes", sides=3)
        yield RepairBegun(survivor.id, id, table.campaign.clock + hours * HOUR)


def _finish_repair(carrier: str, weapon: str, _table: Table, minute: int) -> Events:
    yield WeaponRepaired(carrier, weapon, minute)


def repairs_due(campaign: Campaign) -> Iterator[Due]:
    for carrier in _waiting(campaign):
        for id, weapon in carrier.weapons.items():
            if weapon.repaired_at is not None:
                yield Due(weapon.repaired_at, carrier.id, partial(_finish_repair, carrier.id, id))
