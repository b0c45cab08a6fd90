"""An army list from a file, as a roster. What the file does not say stays unsaid."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any, TypeVar, get_args

from msgspec.structs import asdict

from events.campaign.overrides import Statline
from modes.common.forces import ArmKind, ArmRule
from modes.common.roster import RosterWeapon, Slot, TeamModel, UnitType, rule_id
from rules.equipment.armoury import PROFILES
from rules.fields import slug
from rules.survivors.army_list import NO_SAVE, ArmyList, ListedModel, ListedUnit, ListedWeapon

W = TypeVar("W", bound=str)

# The first that a text holds is meant: "Vehicle (Walker)" is a walker, and "Jump Infantry" jumps.
_TYPES: tuple[UnitType, ...] = (
    "walker", "monstrous", "vehicle", "jetbike", "bike", "jet_pack", "jump", "artillery", "cavalry", "beast",
    "infantry",
)  # fmt: skip
_SLOTS: tuple[Slot, ...] = ("transport", "hq", "elites", "troops", "fast_attack", "heavy_support")
_KINDS: tuple[ArmKind, ...] = ("ordnance", "salvo", "heavy", "rapid_fire", "assault", "pistol", "melee")
_BARRED = ("lord_of_war", "lords_of_war", "fortification", "flyer")


def _first(words: Sequence[W], *texts: str | None) -> W | None:
    said = "_".join(rule_id(text) for text in texts if text)
    return next(
        (word for word in words if re.search(f"(^|_){word.removesuffix('s')}(s|r|rs)?(_|$)", said)), None
    )


def _usual_weapons(unit: ListedUnit) -> set[str]:
    carriers = Counter(name for model in unit.models for name in {each.name for each in model.weapons})
    return {name for name, count in carriers.items() if count * 2 > len(unit.models)}


def _is_upgrade(weapon: ListedWeapon, usual: Collection[str]) -> bool | None:
    """Some upgrades are free, so a weapon that cost nothing is basic only if it is `usual` in its unit."""
    if weapon.points is not None and weapon.points > 0:
        return True
    return False if weapon.points is not None and weapon.name in usual else None


def _weapon(weapon: ListedWeapon, upgrade: bool | None) -> RosterWeapon:
    rules: list[ArmRule] = [rule for rule in get_args(ArmRule) if _first([rule], weapon.type)]
    return RosterWeapon(
        name=weapon.name,
        upgrade=upgrade,
        type=_first(_KINDS, weapon.type) or ("melee" if weapon.range == 0 else None),
        range=weapon.range,
        s=weapon.s,
        ap=weapon.ap,
        shots=weapon.shots,
        rules=rules or None,
    )


def unusable_figures(army: ArmyList) -> list[str]:
    """These games have no Strength that goes by its bearer's, and no rolled shots."""
    names = {
        weapon.name: None
        for model in army.models
        for weapon in model.weapons
        for each in weapon.conversions[:1]
        if each.figures.get("s") != weapon.s or "random_shots" in each.figures.get("traits", ())
    }
    why = "its Strength or shots are no plain figure, so the game's own or the default stands in"
    return [f"{name}: {why}." for name in names]


def figures_of(model: ListedModel) -> Statline:
    """Those that the file gives, over those of any standard profile that it names."""
    named = PROFILES.get(slug(model.profile or ""))
    stats: dict[str, Any] = (asdict(named) if named else {}) | model.stats
    if stats.get("save") == NO_SAVE:
        stats["save"] = None
    if model.invulnerable is not None:
        stats["invulnerable"] = None if model.invulnerable == NO_SAVE else model.invulnerable
    return Statline(**stats)


def _promotion(model: ListedModel, unit: ListedUnit) -> Statline | None:
    """K9: the figures of its unit's sergeant or the like. A unit that lists none is taken to have none."""
    if model.character is not False:
        return None
    sergeant = next((each for each in unit.models if each.character and not each.unique), None)
    return figures_of(sergeant) if sergeant else Statline()


def _model(
    model: ListedModel, unit: ListedUnit, entry: str | None, leads: bool, usual: Collection[str]
) -> TeamModel:
    kind = _first(_TYPES, model.unit_type) or _first(_TYPES, *model.keywords)
    if kind is None and "monster" in map(rule_id, model.keywords):
        kind = "monstrous"
    return TeamModel(
        name=re.sub(r" \d+$", "", model.name),
        profile=figures_of(model) if model.stats or model.invulnerable else model.profile,
        weapons=[_weapon(weapon, _is_upgrade(weapon, usual)) for weapon in model.weapons] or None,
        points=model.points,
        leader=leads,
        promotion=_promotion(model, unit) if leads else None,
        armour=list(model.armour) if model.armour else None,
        entry=entry,
        slot=_first(_SLOTS, unit.category) or ("other" if _first(_BARRED, unit.category) else None),
        type=kind or ("vehicle" if model.vehicle else None),
        character=model.character,
        unique=model.unique,
    )


def team_models(army: ArmyList, only: Collection[str] | None, leader: str | None) -> list[TeamModel]:
    """`only` and `leader` hold ids from the file. Models that are alike share an entry."""
    models: list[TeamModel] = []
    counts: list[int] = []
    seen: Counter[str | None] = Counter()
    # Where all wargear is free, as in later editions, a weapon's price does not tell an upgrade.
    priced = any(weapon.points for model in army.models for weapon in model.weapons)
    for unit in army.units:
        seen[unit.name] += 1
        entry = f"{unit.name} {seen[unit.name]}" if unit.name and seen[unit.name] > 1 else unit.name
        usual = _usual_weapons(unit) if priced else set()
        for listed in unit.models:
            if only is None or listed.id in only:
                model = _model(listed, unit, entry, listed.id == leader, usual)
                if models[-1:] == [model]:
                    counts[-1] += 1
                else:
                    models.append(model)
                    counts.append(1)
    for model, count in zip(models, counts, strict=True):
        model.count = count
    return models
