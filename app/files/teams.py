"""A file's list with its mends made, for a team, whose weapons hold their own figures."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import replace

from app.files.limits import shown
from app.files.mends import Mends, ModelMend, WeaponMend, settled, unsettled
from app.problems import invalid
from modes.common.arms import ARMS
from rules.equipment.armoury import WEAPONS
from rules.fields import slug
from rules.survivors.army_list import NO_SAVE, ArmyList, ListedModel, ListedWeapon

_FIGURES = {"long": "range", "s": "s", "ap": "ap", "shots": "shots"}


def mended_team(army: ArmyList, mends: Mends) -> ArmyList:
    """A weapon goes by its name in the file, as an id."""
    if stranger := next(iter(mends.models.keys() - {each.id for each in army.models}), None):
        raise invalid("mends", f"The file has no model called {stranger}.")
    listed = {slug(weapon.name): weapon for model in army.models for weapon in model.weapons}
    if stranger := next(iter(mends.weapons.keys() - listed.keys()), None):
        raise invalid(f"mends.weapons.{stranger}", f"The file has no weapon {shown(stranger)}.")

    def mended(model: ListedModel) -> ListedModel:
        if mend := mends.models.get(model.id):
            model = _model(model, mend, listed)
        weapons = (_weapon(each, mends.weapons.get(slug(each.name))) for each in model.weapons)
        return replace(model, weapons=tuple(weapons))

    after = replace(army, units=tuple(replace(u, models=tuple(map(mended, u.models))) for u in army.units))
    return replace(after, warnings=tuple(unsettled(army, after.models)))


def _model(model: ListedModel, mend: ModelMend, listed: Mapping[str, ListedWeapon]) -> ListedModel:
    given = msgspec.to_builtins(mend.profile)
    stats = model.stats | {key: NO_SAVE if each is None else each for key, each in given.items()}
    invulnerable, weapons = stats.pop("invulnerable", model.invulnerable), model.weapons
    if mend.weapons is not None:
        # Its own come first, since another model may have paid otherwise for the same weapon.
        own = {slug(each.name): each for each in weapons}
        weapons = tuple(
            own.get(slug(name)) or listed.get(slug(name)) or ListedWeapon(name) for name in mend.weapons
        )
    return replace(settled(model, mend), stats=stats, invulnerable=invulnerable, weapons=weapons)


def _weapon(weapon: ListedWeapon, mend: WeaponMend | None) -> ListedWeapon:
    if mend is None:
        return weapon
    figures = msgspec.to_builtins(mend.figures)
    if other := next((key for key in figures if key not in _FIGURES), None):
        field = f"mends.weapons.{slug(weapon.name)}.figures.{other}"
        raise invalid(field, f"A team's weapon has no {other}. It has {', '.join(_FIGURES)}.")
    if mend.name and (slug(mend.name) in ARMS or slug(mend.name) in WEAPONS):
        weapon = ListedWeapon(mend.name, points=weapon.points)
    changed = {_FIGURES[key]: each for key, each in figures.items()}
    return replace(weapon, name=mend.name or weapon.name, conversions=(), **changed)
