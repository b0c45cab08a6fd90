"""Matching a file's weapons to a campaign's armoury, and keeping those that it does not have."""

import re
import zlib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import msgspec

from app.files.limits import shown, too_large
from app.files.mends import WeaponMend
from app.files.rosters.names import singular, unadorned
from app.problems import invalid
from projections.state.campaign import Campaign
from projections.story import spoken
from rules.campaign.house_rules.weapons import applied
from rules.equipment.armoury import WEAPONS, hint, type_id
from rules.fields import slug
from rules.survivors.army_list import ArmyList, Conversion, ListedWeapon
from rules.survivors.recruiting import MAX_WEAPON_TYPES

# What army lists call a plain blade.
_HAND_WEAPONS = ("close-combat-weapon", "combat-blade", "combat-knife", "ccw")
_PLAIN = Conversion({"traits": ["melee"]})


@dataclass(frozen=True)
class _Match:
    """A type that a file's weapon is, and what has to be said of that."""

    id: str
    warning: str | None = None


class WeaponMatcher:
    """`types` holds figures for each weapon in use that is not a standard one, as house rules give them.

    `new` has those that the armoury lacks, each with the id that it has once it is mended.
    """

    def __init__(self, campaign: Campaign, army: ArmyList, mends: Mapping[str, WeaponMend]) -> None:
        self._campaign = campaign
        self._exported = army.weapon_types
        self._mends = mends
        self._known: dict[str, str | None] = {}
        self._first: dict[str, ListedWeapon] = {}
        self._matches: dict[tuple[str, tuple[Any, ...]], list[_Match]] = {}
        self._figures: dict[str, dict[str, Any]] = {}
        self._said: dict[str, dict[str, None]] = {}
        self.types: dict[str, dict[str, Any]] = {}
        self.new: dict[str, str] = {}
        self.warnings: dict[str, None] = {}
        # From the whole list, so that a few of its models get just what the preview showed.
        for model in army.models:
            for weapon in model.weapons:
                self._matched(weapon)
        for id in mends:
            self._check_mend(id)

    def known(self, name: str) -> str | None:
        """The type that a name means in the campaign, however it is spelt."""
        if name not in self._known:
            ids = (type_id(self._campaign, each) for each in _spellings(name))
            self._known[name] = next(filter(None, ids), None)
        return self._known[name]

    def is_weapon(self, name: str) -> bool:
        return name in self._exported or any(map(self.known, (name, *_parts(name))))

    def types_of(self, weapon: ListedWeapon) -> list[str]:
        """One type, or two for a gun that has other figures in a fight."""
        matches = self._matched(weapon)
        self.warnings |= {each.warning: None for each in matches if each.warning}
        return [each.id for each in matches]

    def named(self, name: str, field: str) -> str:
        """The type that a user means: one of the file's, or of the armoury's."""
        if id := slug(name) if slug(name) in self._figures else self.known(name):
            return id
        detail = f"Neither the file nor the armoury has a weapon called {shown(name)}."
        raise invalid(field, detail + hint(self._campaign, name))

    def use(self, listed: str) -> str:
        """Note that someone carries a type. Gives its id as it is mended."""
        if listed not in self._figures:
            return listed
        id = self._renamed(listed)
        if not type_id(self._campaign, listed):
            self.new[listed] = id
            if listed not in self._mends:
                self.warnings |= self._said.get(listed, {})
        # Even for one that the club has: the import that brought it may be undone.
        if id not in WEAPONS and id not in self.types:
            self.types[id] = self._figures[listed] | self._mended(listed)
            if len(self.types) > MAX_WEAPON_TYPES:
                raise too_large(f"The file has more than the limit of {MAX_WEAPON_TYPES} unknown weapons.")
        return id

    def _renamed(self, listed: str) -> str:
        name = listed in self._mends and self._mends[listed].name
        return (self.known(name) or _id_of(name)) if name else listed

    def _mended(self, listed: str) -> dict[str, Any]:
        return dict(msgspec.to_builtins(self._mends[listed].figures)) if listed in self._mends else {}

    def _check_mend(self, listed: str) -> None:
        field, id = f"mends.weapons.{listed}", self._renamed(listed)
        if listed not in self._figures:
            raise invalid(field, f"The preview has no new weapon {shown(spoken(listed))}.")
        if id != listed and id in self._figures and not self.known(id):
            raise invalid(field, f"The file has a {spoken(id)} already. Give that to its bearers instead.")
        # An earlier share of the same list may have brought it in, mended just so.
        held = self._campaign.armoury.get(id) or WEAPONS.get(id)
        if held and applied(held, self._mended(listed)) != held:
            self.warnings[f"The armoury's {spoken(id)} keeps its figures. A house rule can change them."] = (
                None
            )

    def _matched(self, weapon: ListedWeapon) -> list[_Match]:
        key = weapon.name, tuple(each.figures.get("s") for each in weapon.conversions)
        if key not in self._matches:
            exported = weapon.name in self._exported
            self._matches[key] = (
                [self._exported_type(weapon.name)] if exported else self._listed_types(weapon)
            )
        return self._matches[key]

    def _exported_type(self, id: str) -> _Match:
        ours = type_id(self._campaign, id) or id
        self._keep(ours, msgspec.to_builtins(self._exported[id]))
        self._said[id] = {f"{id} is not in the armoury. It is kept, with the sheet's figures.": None}
        return _Match(ours, f"{id} is taken to be the armoury's {ours}." if ours != id else None)

    def _listed_types(self, weapon: ListedWeapon) -> list[_Match]:
        known = self.known(weapon.name)
        names = (each for name in (weapon.name, *weapon.also) for each in (name, *_parts(name)))
        if not known and (id := next(filter(None, map(self.known, names)), None)):
            # A part of its name, or one of its profiles, is known. The rest of it is lost.
            return [_Match(id, f"{weapon.name} is taken to be the armoury's {id}.")]
        if known and known in WEAPONS:
            return [_Match(known)]
        first = self._first.setdefault(_spelling(weapon.name), weapon)
        stem, matches = known or _id_of(first.name), []
        for at, each in enumerate(weapon.conversions or first.conversions or (_PLAIN,)):
            id, s = f"{stem[:54]}-melee" if at else stem, each.figures.get("s")
            # A type has one Strength, and a fist's goes by its bearer's.
            if s and self._figures.get(id, each.figures).get("s") != s:
                id = f"{id[:60]}-s{s}"
            if id not in self._figures:
                self._said[id] = {_kept_as(weapon.name, id, each, again=bool(at)): None}
            self._keep(id, each.figures)
            held = self._campaign.armoury.get(id)
            differs = f"{weapon.name} has the Strength of the armoury's {id}, and not the list's {s}."
            matches.append(_Match(id, differs if s and held and held.s != s else None))
        return matches

    def _keep(self, id: str, figures: dict[str, Any]) -> None:
        if id not in WEAPONS:
            self._figures.setdefault(id, figures)


def _kept_as(name: str, id: str, conversion: Conversion, *, again: bool) -> str:
    how = "with the list's figures"
    if conversion is _PLAIN:
        how = "a plain close combat weapon until it is given figures"
    start = (
        f"{name} has other figures in a fight, so it is also"
        if again
        else f"{name} is not in the armoury. It is"
    )
    return " ".join((f"{start} kept as {id}, {how}.", *conversion.notes))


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
