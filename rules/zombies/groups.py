"""Zombie groups arriving, leaving and being destroyed (Z8)."""

from collections.abc import Mapping, Sequence
from typing import Annotated, get_args

from msgspec import Meta

from events.battles import BattleJoined
from events.core.positions import ModelPlaced, Point
from events.fields import Count, Name
from events.figures import Stage
from events.survivors import KillsScored
from events.zombies import ZombiesAppeared, ZombiesRelocated, ZombiesRemoved
from projections.state.campaign import Campaign
from projections.story import counted, spoken
from rules.action import Action, Events, Who, action
from rules.campaign.clock import MAX_CLOCK
from rules.campaign.locations import LocationId, location_named, mix_at
from rules.core.wording import does
from rules.core.wounds import destroy
from rules.decay.stages import start_decay, zombie_profile
from rules.equipment.armoury import issue
from rules.fields import NewModelId, SurvivorId, WeaponNames, ZombiesId
from rules.refusals import Invalid
from rules.survivors.roster import claim_id, new_model_id
from rules.table import Table


def roll_stage(table: Table, mix: Mapping[Stage, int]) -> Stage:
    """Z8: one die, with a face for each share of the mix."""
    faces: list[Stage] = [stage for stage in get_args(Stage) for _ in range(mix.get(stage, 0))]
    if len(set(faces)) == 1:
        return faces[0]
    chart = ", ".join(
        f"up to {face} {stage}" for stage, face in {s: n for n, s in enumerate(faces, 1)}.items()
    )
    [face] = table.roll("stage", 1, f"for the zombies' stage ({chart})", sides=len(faces))
    return faces[face - 1]


@action(
    "zombies.add",
    who=Who.TABLE,
    rolls={"stage": None, "decay:": None},
    example={"id": "shamble", "stage": "necrotic", "count": 5},
)
class AddZombies(Action):
    """Place a group of zombies. Left out, their stage is rolled (Z8)."""

    id: NewModelId | None = None
    name: Name | None = None
    stage: Stage | None = None
    count: Count = 1
    infected_at: Annotated[
        Annotated[int, Meta(ge=-MAX_CLOCK, le=MAX_CLOCK, extra={"moment": True})] | None,
        Meta(description="The minute from which decay counts (I6). Left out, it is now."),
    ] = None
    weapons: WeaponNames = []
    armour: Annotated[
        Annotated[int, Meta(ge=2, le=6)] | None, Meta(description="The save of any armour worn (Z2).")
    ] = None
    location: Annotated[
        LocationId | None,
        Meta(description="Where they are, whose mix holds. Left out, the battle's."),
    ] = None
    at: Annotated[Point | None, Meta(description="Where it stands, if positions are kept.")] = None

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        return {} if self.id else {"id": new_model_id(campaign, self.name or "", "zombies")}

    def decide(self, table: Table) -> Events:
        campaign = table.campaign
        id = claim_id(campaign, self.id)
        infected_at = campaign.clock if self.infected_at is None else self.infected_at
        if infected_at > campaign.clock:
            detail = f"That is in the future: the clock is at minute {campaign.clock}."
            table.refuse_live(Invalid("infected_at", detail))
        weapons = yield from issue(table, self.weapons)
        place = self.location or campaign.world.scene(table.battle_id).location
        location = location_named(campaign, place) if place else None
        stage = self.stage or roll_stage(table, mix_at(campaign, location))
        yield ZombiesAppeared(
            zombies=id,
            name=self.name or spoken(id).capitalize(),
            stage=stage,
            count=self.count,
            profile=zombie_profile(campaign, stage, self.armour),
            infected_at=min(infected_at, campaign.clock),
            origins=(table.origin,),
            armour=self.armour,
            weapons=weapons,
            location=None if table.battle_id else self.location,
        )
        if table.battle_id:
            yield BattleJoined(table.battle_id, id)
        if self.at:
            yield ModelPlaced(id, self.at)
        yield from start_decay(table, id)


@action("zombies.remove", who=Who.TABLE, example={"zombies": "mob"})
class RemoveZombies(Action):
    """A group wanders off. Nobody scores."""

    zombies: ZombiesId

    TAKING_PART = ("zombies",)

    def decide(self, table: Table) -> Events:
        yield ZombiesRemoved(table.zombies(self.zombies).id)


@action("zombies.relocate", who=Who.GM, example={"zombies": "mob", "location": "hab-block"})
class RelocateZombies(Action):
    """Move a group to another place on the map, between battles."""

    zombies: ZombiesId
    location: Annotated[LocationId | None, Meta(description="With none, it roams.")] = None

    def decide(self, table: Table) -> Events:
        group = table.zombies(self.zombies)
        place = location_named(table.campaign, self.location) if self.location else None
        if battle := table.campaign.battles.get(group.battle or ""):
            table.require(False, None, f"{does(group, 'is')} in {battle.name}. End that first.")
        yield ZombiesRelocated(group.id, self.location, place.name if place else None)


@action("zombies.destroy", who=Who.OWN | Who.TABLE, example={"zombies": "mob", "count": 2, "by": "vex"})
class DestroyZombies(Action):
    """Record kills without their dice."""

    zombies: Annotated[
        ZombiesId | None, Meta(description="Left out, `by` scores kills on zombies that were never placed.")
    ] = None
    count: Count = 1
    by: SurvivorId | None = None

    TAKING_PART = ("zombies", "by")

    def actors(self) -> Sequence[str]:
        return [self.by] if self.by else []

    def decide(self, table: Table) -> Events:
        if self.zombies is None:
            if self.by is None:
                raise Invalid("zombies", "Name the group, or whom the kills were by.")
            yield KillsScored(table.active(self.by, "survivor").id, self.count)
            return
        group = table.zombies(self.zombies)
        killer = table.active(self.by, "survivor") if self.by else None
        detail = f"{does(group, 'has')} only {counted(group.count, 'zombie')} left."
        yield destroy(group, table.cap(self.count, group.count, None, detail), killer)
