"""Losing wounds and models, and keeping campaign survivors in step with their models (M3)."""

from collections.abc import Generator, Mapping, Sequence

from msgspec.structs import replace

from events.base import Event
from events.figures import Profile
from events.survivors import KillsScored, SurvivorHealed, SurvivorReturned
from modes.common.events import ModelBitten, ModelChanged, UnitHurt
from modes.common.forces import Member, Unit
from modes.common.hits import Cause, Loss, biteable
from modes.common.scene import Scene
from projections.story import counted, statline
from rules.action import Events
from rules.core.wounds import harm
from rules.infection.bites import bite, who_is_bitten
from rules.survivors.figures import moved_alike


def hurt(
    scene: Scene, id: str, wounds: dict[str, int], cause: Cause, *, pinning: bool = False
) -> Generator[Event, None, int]:
    """Bring some models of a unit down to these wounds. Gives how many were lost."""
    unit, table = scene.find(id), scene.table
    struck = [member for member in unit.standing if member.id in wounds]
    dead = [member for member in struck if not wounds[member.id]]
    lost, left = sum(member.wounds - wounds[member.id] for member in struck), unit.count - len(dead)
    hull = all(member.armour for member in struck)
    killer = table.campaign.survivors.get(cause.survivor or "")
    counts = bool(dead) and unit.side not in (None, scene.find(cause.unit or id).side)
    event = scene.about(unit, UnitHurt, wounds, lost, killed=len(dead), left=left, by=cause.unit, hull=hull)
    yield replace(event, unscored=counts and not killer)

    for member in struck:
        if survivor := table.campaign.survivors.get(member.survivor or ""):
            yield from harm(table, survivor, max(0, survivor.wounds - wounds[member.id]), killer)
    if killer and counts:
        yield KillsScored(killer.id, len(dead))

    loss = next(
        (each for each in scene.losses if (each.before.id, each.cause.unit) == (id, cause.unit)), None
    )
    if loss is None:
        scene.losses.append(loss := Loss(unit, cause))
    loss.hurt.update(wounds)
    loss.killed += len(dead)
    loss.wiped_out = not left
    loss.pinning |= pinning
    return lost


def wipe_out(scene: Scene, id: str, cause: Cause) -> Events:
    yield from hurt(scene, id, {member.id: 0 for member in scene.find(id).standing}, cause)


def restore_wound(scene: Scene, unit: Unit, member: Member) -> Events:
    """Give a model a wound back, even if it had none. Its survivor has it too, if they have room for it."""
    survivor = scene.table.campaign.survivors.get(member.survivor or "")
    spare = survivor is not None and survivor.wounds >= survivor.profile.w
    healed = replace(member, wounds=member.wounds + 1, spare=member.spare + spare)
    how = "healed" if member.wounds else "brought back"
    yield scene.about(unit, ModelChanged, healed, f"{how}, with {counted(healed.wounds, 'wound')}")
    if survivor and not survivor.standing:
        yield SurvivorReturned(survivor.id, survivor.status, 1)
    elif survivor and not spare:
        yield SurvivorHealed(survivor.id, survivor.wounds + 1)


def share_bites(scene: Scene, ids: Sequence[str], bites: int, *, secret: bool) -> Events:
    """I2: each bite goes at random to someone who came through the melee and can be bitten."""
    units = [unit for unit in map(scene.find, ids) if unit.on_table]
    exposed = [(unit, member) for unit in units for member in unit.standing if biteable(unit, member)]
    if not exposed or not bites:
        return
    names = [(member.name, member.survivor) for _, member in exposed]
    for unit, member in (exposed[place] for place in who_is_bitten(scene.table, bites, names, secret=secret)):
        if member.survivor:
            yield bite(scene.table, member.survivor, secret=secret)
        else:
            yield ModelBitten(scene.battle, unit.id, member.name, member.id)


def follow_survivors(scene: Scene) -> Events:
    """Make models match what an outcome-only action or a ruling has done to their survivors."""
    survivors = scene.table.campaign.survivors
    for unit in [unit for unit in scene.game.units.values() if unit.in_play and not unit.zombies]:
        fallen = {}
        for member in unit.members:
            if (survivor := survivors.get(member.survivor or "")) is None:
                continue
            here = survivor.standing and survivor.battle == scene.battle
            wounds = survivor.wounds + member.spare if here else 0
            if wounds and wounds != member.wounds:
                how = f"now on {counted(wounds, 'wound')} in the game"
                yield scene.about(unit, ModelChanged, replace(member, wounds=wounds), how)
            elif wounds != member.wounds:
                fallen[member.id] = 0
        if fallen:
            yield from hurt(scene, unit.id, fallen, Cause("other"))


def follow_figures(scene: Scene, before: Mapping[str, Profile]) -> Events:
    """Move a model's figures as its survivor's have just moved, keeping the game's own changes."""
    for unit in list(scene.game.units.values()):
        for member in unit.standing:
            if (was := before.get(member.survivor or "")) is None:
                continue
            now = scene.table.campaign.survivors[member.survivor or ""].profile
            if (profile := moved_alike(member.profile, was, now)) != member.profile:
                how = f"now {statline(profile)} in the game"
                yield scene.about(unit, ModelChanged, replace(member, profile=profile), how)
