"""Changing what there is besides the models. The world is frozen, so each change replaces it."""

from collections.abc import Collection, Mapping
from typing import Any, TypeVar

from msgspec.structs import replace

from projections.state.campaign import Campaign

T = TypeVar("T")


def change_world(campaign: Campaign, **changes: Any) -> None:
    campaign.world = replace(campaign.world, **changes)


def change_scene(campaign: Campaign, battle: str, **changes: Any) -> None:
    world = campaign.world
    campaign.world = replace(world, scenes=world.scenes | {battle: replace(world.scene(battle), **changes)})


def without(held: Mapping[str, T], keys: Collection[str]) -> dict[str, T]:
    return {key: value for key, value in held.items() if key not in keys}


def unlink(campaign: Campaign, groups: Collection[str]) -> None:
    """Take groups out of the shambles that they move with."""
    rest = (tuple(id for id in shamble if id not in groups) for shamble in campaign.world.shambles)
    change_world(campaign, shambles=tuple(shamble for shamble in rest if len(shamble) > 1))
