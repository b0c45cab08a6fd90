"""Traits that a club's weapon cannot use as it stands. They are allowed, and the GM is told."""

from typing import get_args

from events.equipment.traits import Trait
from events.equipment.weapons import Need, TraitsIdle
from events.figures import WeaponType
from rules.action import Events
from rules.shooting.rounds import loaded

_IN_HAND: frozenset[Trait] = frozenset(("melee", "pistol", "shield", "accessory"))
_OF_BLOWS: frozenset[Trait] = frozenset(("two_handed", "unwieldy", "spear", "stun"))
_OF_SHOTS = (
    frozenset(get_args(Trait)) - _IN_HAND - _OF_BLOWS - {"power", "poison", "noisy", "makeshift", "silent"}
)


def idle_traits(weapon: WeaponType) -> Events:
    forms = [loaded(weapon, round.id) for round in weapon.rounds] or [weapon]
    traits = tuple(dict.fromkeys(trait for form in forms for trait in form.traits))
    if not weapon.shoots and _IN_HAND.isdisjoint(weapon.traits):
        yield TraitsIdle(weapon.id, "use")
        return
    idle: dict[Need, tuple[Trait, ...]] = {}
    if not weapon.shoots:
        idle["range"] = tuple(trait for trait in traits if trait in _OF_SHOTS)
    elif any("fire_only" in form.traits and not form.ignites for form in forms):
        idle["ignites"] = ("fire_only",)
    if "melee" not in weapon.traits:
        idle["melee"] = tuple(trait for trait in traits if trait in _OF_BLOWS)
    yield from (TraitsIdle(weapon.id, need, which) for need, which in idle.items() if which)
