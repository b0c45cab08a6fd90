"""Zombie groups merging and splitting (Z10, Z13).

A merge only links groups, so each keeps its stage, its dates and its name.
"""

from collections.abc import Generator, Iterable
from typing import Annotated

from msgspec import Meta

from events.base import Event
from events.fields import Count, Name
from events.horde import ZombiesMerged, ZombiesParted
from events.zombies import ZombiesSplit
from projections.state.campaign import Campaign
from projections.state.models import Model, ZombieGroup
from projections.story import counted, spoken
from rules.action import Action, Events, Who, action
from rules.conditions.holding import is_fighting
from rules.core.wording import does
from rules.fields import MAX_LISTED, NewModelId, ZombiesId, free_id
from rules.refusals import Forbidden, Invalid, taken
from rules.table import Table


def _next_id(campaign: Campaign, id: str) -> str:
    stem, _, number = id.rpartition("-")
    # A part of mob-2 is mob-3, not mob-2-2.
    if not (number.isdigit() and stem in campaign.zombies):
        stem = id
    return free_id(stem[:56], lambda each: each == stem[:56] or campaign.piece(each) is not None)


def _next_name(group: ZombieGroup, id: str) -> str:
    stem, number = id.rpartition("-")[::2]
    name = group.name if group.id == stem else group.name.removesuffix(f" {group.id.rpartition('-')[2]}")
    return f"{name[:110]} {number}"


def split_off(table: Table, id: str, count: int) -> Generator[Event, None, str]:
    """Make some of a group's models a group of their own, and give its id."""
    group = table.campaign.zombies[id]
    into = _next_id(table.campaign, id)
    yield ZombiesSplit(id, into, _next_name(group, into), count)
    return into


def merge(table: Table, ids: Iterable[str]) -> Events:
    """Link groups, and all that each already moves with."""
    world = table.campaign.world
    groups = tuple(dict.fromkeys(mate for id in ids for mate in world.shamble_of(id)))
    if len(groups) > len(world.shamble_of(groups[0])):
        yield ZombiesMerged(groups)


def single_out(table: Table, model: Model, count: int) -> Generator[Event, None, Model]:
    """Those of a group whose guns have fared differently from the rest's, with whom they still move."""
    group = table.campaign.zombies.get(model.id) if isinstance(model, ZombieGroup) else None
    if group is None or count >= group.count:
        return model
    id = yield from split_off(table, group.id, count)
    yield from merge(table, (group.id, id))
    return table.campaign.zombies[id]


@action("zombies.merge", who=Who.TABLE, example={"groups": ["mob", "stragglers"]})
class Merge(Action):
    """Have groups move as one from now on. Each keeps its stage, its dates and its name (Z13)."""

    groups: Annotated[list[ZombiesId], Meta(min_length=2, max_length=MAX_LISTED)]

    TAKING_PART = ("groups",)

    def decide(self, table: Table) -> Events:
        if len(set(self.groups)) < len(self.groups):
            raise Invalid("groups", "Name each group once.")
        groups = [table.zombies(id) for id in table.remaining(self.groups, "zombies")]
        if len(groups) < 2:
            raise Forbidden("Z13", "Too few of those groups are left to merge.")
        for group in groups:
            fighting = is_fighting(table.campaign, group)
            table.require(not fighting, "Z13", f"{does(group, 'is')} fighting, and cannot merge.")
        yield from merge(table, (group.id for group in groups))


@action("zombies.split", who=Who.TABLE, example={"zombies": "mob", "count": 1})
class Split(Action):
    """Split some models off as a group of their own, or part a whole group from those it moves with (Z13)."""

    zombies: ZombiesId
    count: Annotated[Count | None, Meta(description="Left out, the whole group parts from the rest.")] = None
    id: Annotated[NewModelId | None, Meta(description="The new group's id.")] = None
    name: Name | None = None

    TAKING_PART = ("zombies",)

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        return {"id": _next_id(campaign, self.zombies)} if self.count and not self.id else {}

    def decide(self, table: Table) -> Events:
        group, campaign = table.zombies(self.zombies), table.campaign
        if self.count is None:
            if self.id or self.name:
                raise Invalid("count", "Say how many models make up the new group.")
            if len(campaign.world.shamble_of(group.id)) == 1:
                raise Forbidden(
                    "Z13", f"{does(group, 'has')} merged with nobody. Give a count to split the group."
                )
            yield ZombiesParted((group.id,))
            return
        assert self.id, "made_up fills it in"
        if campaign.piece(self.id):
            raise taken("model", self.id)
        detail = f"{does(group, 'has')} {counted(group.count, 'zombie')}, and at least one must stay."
        if not (count := table.cap(self.count, group.count - 1, "Z13", detail)):
            raise Forbidden("Z13", detail)
        numbered = self.id == _next_id(campaign, group.id)
        name = self.name or (_next_name(group, self.id) if numbered else spoken(self.id).capitalize())
        yield ZombiesSplit(group.id, self.id, name, count)
