"""Finding a weapon's figures: the game's own, then the common ones, then the campaign's armoury."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from events.figures import WeaponType
from modes.common.forces import Arm, ArmKind, ArmRule
from modes.common.roster import RosterWeapon
from projections.state.campaign import Campaign
from rules.equipment.armoury import WEAPONS, type_id
from rules.fields import slug
from rules.refusals import Unknown
from rules.shooting.hits import wounds

_rows = tomllib.loads(files("modes.common").joinpath("arms.toml").read_text(encoding="utf-8"))
ARMS = {id: msgspec.convert(row | {"id": id}, Arm) for id, row in _rows.items()}
_CARRIED_OVER: tuple[ArmRule, ...] = ("power", "two_handed", "template")


def from_armoury(figures: WeaponType) -> Arm | None:
    """An Infestation weapon without its modifiers and its ammo. One that does no plain harm has no use."""
    usual = figures.rounds[0] if figures.rounds else None
    s, ap = (usual and usual.s) or figures.s, (usual and usual.ap) or figures.ap
    rules = tuple(rule for rule in _CARRIED_OVER if rule in figures.traits)
    if "melee" in figures.traits or not figures.shoots:
        harmless = {"accessory", "shield"} & set(figures.traits)
        return None if harmless else Arm(figures.id, s=s, ap=ap, rules=rules)
    # What is thrown strikes at its user's Strength, unless all that it holds is smoke, gas or light.
    if s is None and not ("thrown" in figures.traits and wounds(figures)):
        return None
    if figures.radius or "blast" in figures.traits or (usual and usual.radius):
        rules += ("blast",)
    kind: ArmKind = "assault"
    if "pistol" in figures.traits:
        kind = "pistol"
    elif figures.shots_moving is not None and figures.shots_moving < figures.shots:
        kind = "rapid_fire" if figures.shots_moving else "heavy"
    shots = 1 if kind in ("pistol", "rapid_fire") else figures.shots
    return Arm(figures.id, kind, range=figures.long or 0, s=s, ap=ap, shots=shots, rules=rules)


def known_arm(campaign: Campaign, name: str, own: Mapping[str, Arm]) -> Arm | None:
    if arm := own.get(slug(name)) or ARMS.get(slug(name)):
        return arm
    id = type_id(campaign, name) or ""
    figures = campaign.armoury.get(id) or WEAPONS.get(id)
    return own.get(id) or ARMS.get(id) or (from_armoury(figures) if figures else None)


def arm_from(campaign: Campaign, weapon: RosterWeapon, own: Mapping[str, Arm]) -> Arm:
    arm = known_arm(campaign, weapon.name, own)
    reaches = weapon.range or weapon.type == "melee" or "template" in (weapon.rules or ())
    if arm is None and not (weapon.type and reaches):
        raise Unknown(weapon.name, f"There are no figures for {weapon.name}. Give its type, range and s.")
    rules = None if weapon.rules is None else tuple(weapon.rules)
    given = {"kind": weapon.type, "range": weapon.range, "s": weapon.s, "ap": weapon.ap}
    changes = given | {"shots": weapon.shots, "rules": rules}
    base = arm or Arm(slug(weapon.name) or "weapon")
    return replace(base, **{name: value for name, value in changes.items() if value is not None})
