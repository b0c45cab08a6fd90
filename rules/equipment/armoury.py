"""Looking up weapons and profiles: in the campaign's own record first, then in the data file."""

import difflib
import tomllib
from collections.abc import Generator, Iterable, Mapping
from importlib.resources import files

import msgspec
from msgspec.structs import replace

from events.base import Event
from events.equipment.weapons import FiguresRecorded
from events.figures import Profile, Weapon, WeaponType
from projections.state.campaign import Campaign
from projections.state.models import Model
from projections.story import spoken
from rules.core.wording import does, verb
from rules.fields import free_id, slug
from rules.refusals import Unknown
from rules.table import Table

DEFAULT_PROFILE = "survivor"

DATA = tomllib.loads(files("rules.equipment").joinpath("armoury.toml").read_text(encoding="utf-8"))
WEAPONS = {id: msgspec.convert(row | {"id": id}, WeaponType) for id, row in DATA["weapons"].items()}
PROFILES = {id: msgspec.convert({"save": None} | row, Profile) for id, row in DATA["profiles"].items()}


def _squashed(name: str) -> str:
    return slug(name).replace("-", "")


_ALIASES = {_squashed(name): id for id, row in DATA["weapons"].items() for name in (id, *row.get("also", ()))}


def type_id(campaign: Campaign, name: str) -> str | None:
    """The weapon type that a name means, however it is spaced or capitalised."""
    if name in campaign.armoury:
        return name
    wanted = _squashed(name)
    return next((id for id in campaign.house_rules.weapons if _squashed(id) == wanted), _ALIASES.get(wanted))


def weapons_in_force(campaign: Campaign) -> dict[str, WeaponType]:
    return WEAPONS | campaign.armoury


def as_thrown(campaign: Campaign, figures: WeaponType, name: str) -> WeaponType:
    """W12: a hand weapon that is called an axe flies as one. Any other is as it was."""
    id = DATA["weapons"].get(figures.id, {}).get("thrown_as", {}).get(slug(name))
    return weapons_in_force(campaign)[id] if id else figures


def hint(campaign: Campaign, name: str) -> str:
    """A sentence to follow a refusal, where a weapon's name looks like a slip."""
    near = type_id(campaign, name) or next(
        iter(difflib.get_close_matches(slug(name), weapons_in_force(campaign), n=1)), None
    )
    return f" Did you mean {near}?" if near else ""


def _profile(campaign: Campaign, id: str) -> Profile | None:
    if (club := campaign.house_rules.profiles.get(id)) is None:
        return PROFILES.get(id)
    return replace(PROFILES.get(id) or PROFILES[DEFAULT_PROFILE], **msgspec.to_builtins(club))


def profiles_in_force(campaign: Campaign) -> dict[str, Profile]:
    return {id: profile_named(campaign, id) for id in (*PROFILES, *campaign.house_rules.profiles)}


def profile_named(campaign: Campaign, name: str) -> Profile:
    if profile := _profile(campaign, name) or _profile(campaign, slug(name)):
        return profile
    known = ", ".join(profiles_in_force(campaign))
    raise Unknown(name, f"There is no profile called {name}. Choose from {known}.")


def enter(table: Table, name: str) -> Generator[Event, None, WeaponType]:
    """A weapon type's figures, recorded if this is their first use in the campaign."""
    if (id := type_id(table.campaign, name)) is None:
        raise Unknown(name, f"The armoury has no weapon called {name}.{hint(table.campaign, name)}")
    if id not in table.campaign.armoury:
        yield FiguresRecorded((table.redo and table.redo.armoury.get(id)) or WEAPONS[id])
    return table.campaign.armoury[id]


def issue(table: Table, names: Iterable[str]) -> Generator[Event, None, dict[str, Weapon]]:
    """New weapons for a model that enters play."""
    weapons: dict[str, Weapon] = {}
    for name in names:
        figures = yield from enter(table, name)
        weapons[next_weapon_id(weapons, figures.id)] = Weapon(figures.id)
    return weapons


def next_weapon_id(weapons: Mapping[str, Weapon], type: str) -> str:
    return free_id(type, weapons.__contains__)


def carried(table: Table, model: Model, name: str) -> str:
    """The id of the weapon that a model carries under this id, or under another name for its type."""
    if name in model.weapons:
        return name
    wanted = type_id(table.campaign, name)
    for id, weapon in model.weapons.items():
        if weapon.type == wanted:
            return id
    has = ", ".join(model.weapons) or "nothing"
    raise Unknown(name, f"{does(model, 'has')} no {spoken(name)}, and {verb(model, 'carries')} {has}.")
