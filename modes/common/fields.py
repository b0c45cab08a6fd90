"""Field types for the actions of units."""

from typing import Annotated

import msgspec
from msgspec import Meta

from events.fields import Inches, Slug

MAX_UNITS = 200

UnitId = Annotated[Slug, Meta(extra={"refers": "unit"})]
NewUnitId = Annotated[Slug, Meta(extra={"makes": "unit"})]
MemberId = Annotated[Slug, Meta(extra={"refers": "unit_model"})]
ArmId = Annotated[Slug, Meta(extra={"refers": "unit_weapon"})]
Save = Annotated[int, Meta(ge=2, le=6)]
Cover = Annotated[Save | None, Meta(description="The target's cover save, if it has one.")]
Models = Annotated[int, Meta(ge=1, le=1000)]


class Gap(msgspec.Struct):
    """How far apart two units are."""

    unit: UnitId
    other: UnitId
    inches: Inches


Gaps = Annotated[
    list[Gap],
    Meta(max_length=MAX_UNITS, description="Distances between units, for rules that reach those nearby."),
]
