"""Zombie groups: appearing, splitting and being destroyed."""

from msgspec.structs import replace

from events.zombies import (
    ZombiesAppeared,
    ZombiesDestroyed,
    ZombiesRelocated,
    ZombiesRemoved,
    ZombiesSplit,
    ZombiesWounded,
)
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.state.models import ZombieGroup
from projections.story import Names, counted, says, tells


@folds(ZombiesAppeared)
def _appear(campaign: Campaign, event: ZombiesAppeared) -> None:
    campaign.zombies[event.zombies] = ZombieGroup(
        id=event.zombies,
        name=event.name,
        stage=event.stage,
        count=event.count,
        profile=event.profile,
        wounds=event.profile.w,
        weapons=event.weapons,
        infected_at=event.infected_at,
        origins=event.origins,
        armour=event.armour,
        was=event.was,
        battle=campaign.survivors[event.was].battle if event.was else None,
        necrotic_at=campaign.clock if event.stage == "necrotic" else None,
        location=campaign.survivors[event.was].fought_at if event.was else event.location,
    )


@folds(ZombiesRelocated)
def _relocate(campaign: Campaign, event: ZombiesRelocated) -> None:
    campaign.change_zombies(event.zombies, location=event.location)


@folds(ZombiesWounded)
def _wound(campaign: Campaign, event: ZombiesWounded) -> None:
    campaign.change_zombies(event.zombies, wounds=event.left)


@folds(ZombiesDestroyed)
def _destroy(campaign: Campaign, event: ZombiesDestroyed) -> None:
    if event.by and event.scored:
        campaign.change_survivor(event.by, kills=campaign.survivors[event.by].kills + event.count)
    if event.left:
        campaign.change_zombies(
            event.zombies, count=event.left, wounds=campaign.zombies[event.zombies].profile.w
        )
    else:
        del campaign.zombies[event.zombies]


@folds(ZombiesRemoved)
def _remove(campaign: Campaign, event: ZombiesRemoved) -> None:
    del campaign.zombies[event.zombies]


@folds(ZombiesSplit)
def _split(campaign: Campaign, event: ZombiesSplit) -> None:
    group = campaign.zombies[event.zombies]
    campaign.zombies[event.into] = replace(
        group, id=event.into, name=event.name, count=event.count, wounds=group.profile.w
    )
    campaign.change_zombies(group.id, count=group.count - event.count)
    if (battle := campaign.battles.get(group.battle or "")) and (before := battle.before):
        # An exhibition's end makes the group whole again, so the part must not outlast it.
        campaign.change_battle(battle.id, before=replace(before, zombies={event.into: None} | before.zombies))


says(ZombiesRemoved, lambda event, names: f"{names.does(event.zombies, 'is')} gone.")


@tells(ZombiesAppeared)
def _appeared(event: ZombiesAppeared, _: Names) -> str:
    if event.was:
        return f"{event.name} rises, {event.stage}."
    verb = "appears" if event.count == 1 else "appear"
    return f"{counted(event.count, f'{event.stage} zombie')} {verb}: {event.name}."


@tells(ZombiesRelocated)
def _relocated(event: ZombiesRelocated, names: Names) -> str:
    return f"{names.does(event.zombies, 'shambles')} off{f' to {event.name}' if event.name else ''}."


@tells(ZombiesWounded)
def _wounded(event: ZombiesWounded, names: Names) -> str:
    return f"The front zombie of {names[event.zombies]} is down to {counted(event.left, 'wound')}."


@tells(ZombiesDestroyed)
def _destroyed(event: ZombiesDestroyed, names: Names) -> str:
    group = names[event.zombies]
    fallen = group if event.count == 1 and not event.left else f"{event.count} of {group}"
    rest = "" if fallen == group else f", leaving {event.left or 'none'}"
    if event.by:
        return f"{names.does(event.by, 'destroys')} {fallen}{rest}."
    plural = names.plural(event.zombies) if fallen == group else event.count > 1
    return f"{fallen} {'are' if plural else 'is'} destroyed{rest}."


@tells(ZombiesSplit)
def _was_split(event: ZombiesSplit, names: Names) -> str:
    verb = "splits" if event.count == 1 else "split"
    return f"{event.count} of {names[event.zombies]} {verb} off, as {event.name}."
