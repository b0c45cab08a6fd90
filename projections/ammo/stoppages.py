"""Jams, repairs, overheating and recharging."""

from events.ammo.stoppages import (
    JamCleared,
    RepairBegun,
    WeaponJammed,
    WeaponOverheated,
    WeaponRecharged,
    WeaponRecharging,
    WeaponRepaired,
)
from events.battles import ExhibitionEnded
from events.survivors import SurvivorRetired
from events.zombies import ZombiesSplit
from projections.equipment.weapons import change_weapon, note_waiting
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.story import Names, counted, says, spoken, tells, when


@folds(WeaponJammed)
def _jam(campaign: Campaign, event: WeaponJammed) -> None:
    change_weapon(campaign, event.carrier, event.weapon, status="jammed", jams=event.jams)


@folds(JamCleared)
def _clear(campaign: Campaign, event: JamCleared) -> None:
    status = "jammed" if event.left else "ready"
    change_weapon(campaign, event.carrier, event.weapon, status=status, jams=event.left)


@folds(RepairBegun)
def _begin_repair(campaign: Campaign, event: RepairBegun) -> None:
    change_weapon(campaign, event.carrier, event.weapon, repaired_at=event.due)


@folds(WeaponRepaired)
def _repair(campaign: Campaign, event: WeaponRepaired) -> None:
    campaign.clock = event.at
    change_weapon(campaign, event.carrier, event.weapon, status="ready", repaired_at=None)


@folds(WeaponOverheated)
def _overheat(campaign: Campaign, event: WeaponOverheated) -> None:
    change_weapon(campaign, event.carrier, event.weapon, status="destroyed", jams=0)


@folds(WeaponRecharging)
def _rest(campaign: Campaign, event: WeaponRecharging) -> None:
    change_weapon(campaign, event.carrier, event.weapon, rests_until=event.until)


@folds(WeaponRecharged)
def _recharge(campaign: Campaign, event: WeaponRecharged) -> None:
    change_weapon(campaign, event.carrier, event.weapon, rests_until=None)


@reacts_to(ZombiesSplit)
def _split(campaign: Campaign, event: ZombiesSplit) -> None:
    if waiting := campaign.stoppages.get(event.zombies):
        campaign.stoppages[event.into] = waiting


@reacts_to(SurvivorRetired)
def _retire(campaign: Campaign, event: SurvivorRetired) -> None:
    """They have left their battle, whose end would have seen to these."""
    for id, weapon in campaign.survivors[event.survivor].weapons.items():
        if weapon.jams or weapon.rests_until:
            status = "ready" if weapon.jams else weapon.status
            change_weapon(campaign, event.survivor, id, status=status, jams=0, rests_until=None)


@reacts_to(ExhibitionEnded)
def _recount(campaign: Campaign, event: ExhibitionEnded) -> None:
    """A weapon that an exhibition gives back may be one that an armourer is working on."""
    if before := campaign.battles[event.battle].before:
        for id in before.survivors:
            note_waiting(campaign, id)


def _whose(names: Names, carrier: str, weapon: str) -> str:
    return f"{names.whose(carrier)} {spoken(weapon)}"


says(WeaponRepaired, lambda event, names: f"{_whose(names, event.carrier, event.weapon)} is repaired.")
says(WeaponRecharged, lambda event, names: f"{_whose(names, event.carrier, event.weapon)} has recharged.")


@tells(WeaponJammed)
def _jammed(event: WeaponJammed, names: Names) -> str:
    cure = (
        f"will take {counted(event.jams, 'shooting phase')} to clear" if event.jams else "needs an armourer"
    )
    return f"{_whose(names, event.carrier, event.weapon)} jams, and {cure}."


@tells(JamCleared)
def _cleared(event: JamCleared, names: Names) -> str:
    state = f"has {counted(event.left, 'jam')} still to clear" if event.left else "is clear again"
    return f"{_whose(names, event.carrier, event.weapon)} {state}."


@tells(RepairBegun)
def _repair_begun(event: RepairBegun, names: Names) -> str:
    return f"An armourer takes on {_whose(names, event.carrier, event.weapon)}, until {when(event.due)}."


@tells(WeaponOverheated)
def _overheated(event: WeaponOverheated, names: Names) -> str:
    firer = names.does(event.carrier, "is burnt" if event.hurt else "is unhurt")
    return f"{_whose(names, event.carrier, event.weapon)} overheats and is destroyed. {firer}."


@tells(WeaponRecharging)
def _recharging(event: WeaponRecharging, names: Names) -> str:
    return f"{_whose(names, event.carrier, event.weapon)} recharges until turn {event.until}."
