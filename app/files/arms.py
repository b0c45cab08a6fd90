"""Matching a file's weapons to a campaign's armoury, and keeping those that it does not have."""

import re
import zlib
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

import msgspec

from app.files.limits import too_large
from app.files.rosters.names import singular, unadorned
from projections.state.campaign import Campaign
from rules.equipment.armoury import WEAPONS, type_id
from rules.fields import slug
from rules.survivors.army_list import ArmyList, ListedWeapon
from rules.survivors.recruiting import MAX_WEAPON_TYPES

USUAL_AMMO = 4
USUAL_STRENGTH = 3

# What army lists call a plain blade.
_HAND_WEAPONS = ("close-combat-weapon", "combat-blade", "combat-knife", "ccw")


class WeaponMatcher:
    """`types` holds figures for each weapon that is not a standard one, as house rules give them."""

    def __init__(self, campaign: Campaign, army: ArmyList) -> None:
        self._campaign = campaign
        self._exported = army.weapon_types
        self._known: dict[str, str | None] = {}
        # From the whole list, so that a few of its models get just what the preview showed.
        self._first: dict[str, ListedWeapon] = {}
        for model in army.models:
            for weapon in model.weapons:
                self._first.setdefault(_spelling(weapon.name), weapon)
        self.types: dict[str, dict[str, Any]] = {}
        self.warnings: dict[str, None] = {}

    def known(self, name: str) -> str | None:
        """The type that a name means in the campaign, however it is spelt."""
        if name not in self._known:
            ids = (type_id(self._campaign, each) for each in _spellings(name))
            self._known[name] = next(filter(None, ids), None)
        return self._known[name]

    def is_weapon(self, name: str) -> bool:
        return name in self._exported or any(map(self.known, (name, *_parts(name))))

    def type_of(self, weapon: ListedWeapon) -> str:
        first = self._first.get(_spelling(weapon.name), weapon)
        if weapon.name in self._exported:
            id = self._exported_type(weapon.name)
        else:
            id = self.known(weapon.name) or self._partial_match(weapon) or self._new_type(first)
        # Even for one that the club has: the import that brought it may be undone.
        if id not in WEAPONS and id not in self.types:
            self.types[id] = (
                msgspec.to_builtins(self._exported[id]) if id in self._exported else _figures(first)
            )
            if len(self.types) > MAX_WEAPON_TYPES:
                raise too_large(f"The file has more than the limit of {MAX_WEAPON_TYPES} unknown weapons.")
        return id

    def _exported_type(self, id: str) -> str:
        if (ours := type_id(self._campaign, id)) is None:
            self.warnings[f"{id} is not in the armoury. It is kept, with the sheet's figures."] = None
        elif ours != id:
            self.warnings[f"{id} is taken to be the armoury's {ours}."] = None
        return ours or id

    def _partial_match(self, weapon: ListedWeapon) -> str | None:
        """The type that a part of its name, or one of its profiles, means. The rest of it is lost."""
        names = (each for name in (weapon.name, *weapon.also) for each in (name, *_parts(name)))
        if id := next(filter(None, map(self.known, names)), None):
            self.warnings[f"{weapon.name} is taken to be the armoury's {id}."] = None
        return id

    def _new_type(self, weapon: ListedWeapon) -> str:
        id = _id_of(weapon.name)
        self.warnings[f"{weapon.name} is not in the armoury. It is kept as {id}, {_in_words(weapon)}."] = None
        return id


@lru_cache(maxsize=4096)
def _spelling(name: str) -> str:
    return singular(_id_of(name)).replace("-", "")


def _id_of(name: str) -> str:
    if re.search("[a-z]", id := slug(name)):
        return id
    return f"weapon-{zlib.crc32(name.casefold().encode()):08x}"


def _spellings(name: str) -> Iterator[str]:
    id = _id_of(name)
    yield from (id, singular(id), f"{id}s")
    if singular(id) in _HAND_WEAPONS:
        yield "hand-weapon"


def _parts(name: str) -> list[str]:
    """The name without any remark, then each side of a choice such as "Sword/Axe"."""
    plain = unadorned(name)
    return [plain, *re.split("/| or ", plain)]


def _figures(weapon: ListedWeapon) -> dict[str, Any]:
    kind = (weapon.type or "").casefold()
    figures: dict[str, Any] = {"s": weapon.s, "ap": weapon.ap, "traits": ["melee"]}
    if weapon.range or "template" in kind:
        traits = [trait for trait in ("pistol", "template", "blast") if trait in kind]
        figures |= {
            "s": weapon.s or USUAL_STRENGTH,
            "ammo": USUAL_AMMO,
            "shots": weapon.shots,
            "traits": traits,
        }
        if weapon.range and "template" not in kind:
            figures |= {"short": weapon.range / 2, "long": weapon.range}
    return {name: figure for name, figure in figures.items() if figure}


def _in_words(weapon: ListedWeapon) -> str:
    figures = _figures(weapon)
    if "ammo" in figures:
        guess = "" if weapon.s else f" and a Strength of {USUAL_STRENGTH}"
        return f"with the list's figures, and an ammo roll of {USUAL_AMMO}+{guess} as a guess"
    if weapon.range == 0:
        return "a close combat weapon " + (
            "with the list's Strength" if weapon.s else "at its user's Strength"
        )
    return "a plain close combat weapon until a house rule gives it figures"
