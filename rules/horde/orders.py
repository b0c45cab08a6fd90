"""What the table tells the tracker about a group, for the zombies' turn."""

from typing import Annotated

import msgspec
from msgspec import Meta

from events.fields import Inches
from events.horde import Barrier, Ground, Lure
from rules.core.positions import PieceId
from rules.fields import ZombiesId

MAX_NEARBY = 100


class Prey(msgspec.Struct):
    """A survivor or a vehicle, as it stands to one group."""

    model: PieceId
    distance: Annotated[Inches | None, Meta(description="Left out, it follows from positions.")] = None
    in_sight: Annotated[bool | None, Meta(description="Left out, it is in sight unless `hidden`.")] = None
    downwind: Annotated[
        bool | None, Meta(description="The group is downwind of it. Left out, it follows from positions.")
    ] = None


class Sign(msgspec.Struct):
    """A noise or a light, and how far it is from the group."""

    kind: Lure
    distance: Inches


class Obstacle(msgspec.Struct):
    """What lies in the group's way."""

    kind: Barrier
    distance: Annotated[Inches, Meta(description="A shorter shamble does not come to it.")] = 0
    head_on: bool = False


class Surroundings(msgspec.Struct):
    """What there is around one group. It holds for all the groups that move with it."""

    zombies: ZombiesId
    prey: Annotated[list[Prey], Meta(max_length=MAX_NEARBY)] = []
    signs: Annotated[list[Sign], Meta(max_length=MAX_NEARBY)] = []
    ground: Ground = "open"
    obstacle: Obstacle | None = None
    near: Annotated[
        list[ZombiesId], Meta(max_length=MAX_NEARBY, description='Groups within 6", with which it merges.')
    ] = []
    feeding: bool = False
    fighting: Annotated[
        bool | None, Meta(description="Left out, it follows from the fights that were logged.")
    ] = None
