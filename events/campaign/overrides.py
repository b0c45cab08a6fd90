"""A club's own figures for weapons and profiles. Only those that are given take effect."""

from typing import Annotated

import msgspec
from msgspec import UNSET, Meta, UnsetType

from events.equipment.traits import Trait
from events.fields import Inches, Modifier, Name, Slug

MAX_ROUNDS = 20

Skill = Annotated[int, Meta(ge=0, le=10)]
Stat = Annotated[int, Meta(ge=1, le=20)]
Wounds = Annotated[int, Meta(ge=1, le=100)]
Save = Annotated[int, Meta(ge=2, le=6)]
Face = Annotated[int, Meta(ge=1, le=6)]
Radius = Annotated[float, Meta(ge=0, le=12)]
Traits = Annotated[tuple[Trait, ...], Meta(max_length=50)]
Reset = Annotated[
    tuple[Slug, ...], Meta(max_length=50, description="Figures whose overrides are taken back.")
]


class Statline(msgspec.Struct, frozen=True):
    """Any part of a profile. `save` is a number, or null for none."""

    ws: Skill | UnsetType = UNSET
    bs: Skill | UnsetType = UNSET
    s: Stat | UnsetType = UNSET
    t: Stat | UnsetType = UNSET
    w: Wounds | UnsetType = UNSET
    i: Stat | UnsetType = UNSET
    a: Stat | UnsetType = UNSET
    ld: Annotated[int, Meta(ge=0, le=12)] | UnsetType = UNSET
    save: Save | UnsetType | None = UNSET
    move: Annotated[int, Meta(ge=0, le=48)] | UnsetType = UNSET
    invulnerable: Save | UnsetType | None = UNSET


class ProfileOverride(Statline, frozen=True):
    """Figures for a named profile. A new one starts from `like`, or from the survivor's."""

    like: Annotated[Name, Meta(extra={"refers": "profile"})] | UnsetType = UNSET
    reset: Reset | UnsetType = UNSET


class RoundOverride(msgspec.Struct, frozen=True):
    """Figures for one of a weapon's rounds, new or not. Where one is null, the weapon's holds."""

    id: Slug
    long: Inches | UnsetType | None = UNSET
    to_hit_short: Modifier | UnsetType | None = UNSET
    to_hit_long: Modifier | UnsetType | None = UNSET
    s: Stat | UnsetType | None = UNSET
    ap: Face | UnsetType | None = UNSET
    radius: Radius | UnsetType | None = UNSET
    ignites: Face | UnsetType | None = UNSET
    traits: Traits | UnsetType = UNSET
    without: Traits | UnsetType = UNSET
    stock: Slug | UnsetType | None = UNSET
    remove: Annotated[bool, Meta(description="The weapon does not have this round.")] | UnsetType = UNSET


class WeaponOverride(msgspec.Struct, frozen=True):
    """Figures for a weapon type. A new one starts from `like`, or from nothing."""

    short: Inches | UnsetType | None = UNSET
    long: Inches | UnsetType | None = UNSET
    to_hit_short: Modifier | UnsetType = UNSET
    to_hit_long: Modifier | UnsetType = UNSET
    s: Stat | UnsetType | None = UNSET
    ap: Face | UnsetType | None = UNSET
    ammo: Face | UnsetType | None = UNSET
    shots: Stat | UnsetType = UNSET
    shots_moving: Annotated[int, Meta(ge=0, le=20)] | UnsetType | None = UNSET
    sustained: Annotated[int, Meta(ge=0, le=6)] | UnsetType = UNSET
    radius: Radius | UnsetType | None = UNSET
    ignites: Face | UnsetType | None = UNSET
    traits: Traits | UnsetType = UNSET
    rounds: Annotated[tuple[RoundOverride, ...], Meta(max_length=MAX_ROUNDS)] | UnsetType = UNSET
    like: Annotated[Name, Meta(extra={"refers": "weapon_type"})] | UnsetType = UNSET
    reset: Reset | UnsetType = UNSET
