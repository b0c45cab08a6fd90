"""Paused battles. Whenever the clock moves without one, all that its models wait for is put off as long."""

from typing import TypeVar

from msgspec.structs import replace

from events.battles import BattlePaused, BattleResumed
from events.campaign.course import ClockAdvanced
from projections.fold import folds, reacts_to
from projections.state.battle import Battle
from projections.state.campaign import Campaign
from projections.state.models import Survivor, ZombieGroup
from projections.story import says

M = TypeVar("M", Survivor, ZombieGroup)


@folds(BattlePaused)
def _pause(campaign: Campaign, event: BattlePaused) -> None:
    campaign.change_battle(event.battle, waited_to=campaign.clock)


@folds(BattleResumed)
def _resume(campaign: Campaign, event: BattleResumed) -> None:
    campaign.change_battle(event.battle, waited_to=None)


@reacts_to(ClockAdvanced)
def _wait(campaign: Campaign, event: ClockAdvanced) -> None:
    for battle in list(campaign.battles.values()):
        if battle.waited_to is not None and event.to > battle.waited_to:
            _put_off(campaign, battle, event.to - battle.waited_to)
            campaign.change_battle(battle.id, waited_to=event.to)


def _put_off(campaign: Campaign, battle: Battle, minutes: int) -> None:
    for survivor in campaign.survivors_in(battle.id):
        campaign.survivors[survivor.id] = _survivor_later(survivor, minutes)
    for group in campaign.groups_in(battle.id):
        campaign.zombies[group.id] = _group_later(group, minutes)
    if before := battle.before:
        # Or an exhibition's end would give back dates that have gone by.
        survivors = {id: _survivor_later(each, minutes) for id, each in before.survivors.items()}
        zombies = {id: each and _group_later(each, minutes) for id, each in before.zombies.items()}
        campaign.change_battle(battle.id, before=replace(before, survivors=survivors, zombies=zombies))


def _survivor_later(survivor: Survivor, minutes: int) -> Survivor:
    if sick := survivor.infection:
        sick = replace(sick, next_test_at=sick.next_test_at + minutes, waited=sick.waited + minutes)
    return _repairs_later(replace(survivor, infection=sick), minutes)


def _group_later(group: ZombieGroup, minutes: int) -> ZombieGroup:
    if change := group.next_change:
        group = replace(group, **{f"{change[0]}_at": change[1] + minutes})
    elif group.stage == "necrotic":
        group = replace(group, waited=group.waited + minutes)
    return _repairs_later(group, minutes)


def _repairs_later(carrier: M, minutes: int) -> M:
    weapons = {
        id: weapon
        if weapon.repaired_at is None
        else replace(weapon, repaired_at=weapon.repaired_at + minutes)
        for id, weapon in carrier.weapons.items()
    }
    return replace(carrier, weapons=weapons)


says(BattlePaused, lambda event, _: f"{event.name} is paused.")
says(BattleResumed, lambda event, _: f"{event.name} goes on.")
