"""What a selection's wargear comes to, as options that each go to a model whole."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from math import gcd

from app.files.rosters.names import how_many, is_armed, is_plural, parts_of, without_mode, words
from app.files.rosters.profiles import Figures
from app.files.rosters.tree import Selection
from app.files.rosters.weapons import class_of, weapon_of
from rules.survivors.army_list import ListedWeapon

MAX_LENT = 10
"""The most profiles that one name stands for, so that lending cannot swell a file."""

_BUNDLES = {"wargear", "gear", "equipment", "loadout", "kit", "armament"}


@dataclass(frozen=True, eq=False)
class Item:
    """`number` of one thing. It is wargear if it has no `weapon`."""

    name: str
    number: int
    weapon: ListedWeapon | None = None
    modes: Sequence[Figures] = ()

    @cached_property
    def kind(self) -> str:
        return class_of(self.modes) if self.modes else "wargear"

    @cached_property
    def _names(self) -> set[frozenset[str]]:
        return {words(self.name), *(words(without_mode(each.name)) for each in self.modes[:1])} - {
            frozenset()
        }

    def is_like(self, other: "Item") -> bool:
        """Whether they have one name but for a plural, or one profile."""
        return self.name == other.name or not self._names.isdisjoint(other._names)


@dataclass(frozen=True, eq=False)
class Loadout:
    """Things that go together, such as a sword and its shield, and the `abilities` that come with them.

    One that is not `counted` is only a profile written on a model or a unit.
    """

    name: str
    items: Sequence[Item]
    abilities: Sequence[Figures] = ()
    paid: float = 0
    counted: bool = True

    @cached_property
    def number(self) -> int:
        return gcd(*(item.number for item in self.items)) or 1

    @cached_property
    def weapons(self) -> list[Item]:
        return [item for item in self.items if item.weapon]

    @property
    def is_plural(self) -> bool:
        """Whether its name says that it is a whole squad's, as "Lasguns" does."""
        return is_plural(self.name) or (bool(self.items) and all(is_plural(each.name) for each in self.items))


def cost_of(selections: Sequence[Selection]) -> float:
    return sum(part.cost or 0 for each in selections for part in each.walk())


def lend_profiles(units: Sequence[Selection]) -> None:
    """A catalogue may write a weapon's profile once, and only name it elsewhere. A squad's own come first."""
    known = [_profiles_in(unit) for unit in units]
    anywhere = {name: modes for each in known for name, modes in each.items()}
    for unit, own in zip(units, known, strict=True):
        _lend(unit, own, anywhere)


_Profiles = dict[frozenset[str], list[Figures]]


def _profiles_in(unit: Selection) -> _Profiles:
    known: _Profiles = {}
    for part in unit.walk():
        weapons = _by_weapon(part)
        for name, modes in weapons.items():
            known.setdefault(words(name), modes)
            if (
                len(weapons) == 1
                and part.type == "upgrade"
                and not (is_armed(part.name) or words(part.name) & _BUNDLES)
            ):
                known.setdefault(words(part.name), modes)
    known.pop(frozenset(), None)
    return known


def _lend(node: Selection, own: _Profiles, anywhere: _Profiles) -> bool:
    """Gives whether there is a weapon at or under the selection."""
    armed = [_lend(child, own, anywhere) for child in node.children]
    parts = parts_of(node.name)
    # A model's name is its own, even if it is a weapon's too. Only what it comes "with" is lent.
    is_model = node.type != "upgrade" or any(each.kind not in ("other", "weapon") for each in node.profiles)
    readings = [parts[1:] * is_armed(node.name)] if is_model else [[node.name], parts]
    if has_one := any(armed) or bool(_by_weapon(node)):
        is_a_list = is_model or not (node.children or is_armed(node.name))
        readings = [_lacking(node, readings[-1])] * is_a_list
    for names in readings:
        keys = dict.fromkeys(words(how_many(name)[1]) for name in names)
        if lent := [mode for key in keys for mode in own.get(key) or anywhere.get(key) or []]:
            node.profiles = [*node.profiles, *lent[:MAX_LENT]]
            return True
    return has_one


def _lacking(node: Selection, names: Sequence[str]) -> list[str]:
    """The rifle of a "Rifle and axe" that has only the axe's profile."""
    if len(names) < 2:
        return []
    held = {words(name) for part in node.walk() for name in _by_weapon(part)}
    if held.isdisjoint(map(words, names)):
        return []
    held |= {words(part.name) for child in node.children for part in child.walk()}
    return [name for name in names if not any(words(name) <= each for each in held)]


def options_of(owner: Selection, gear: Sequence[Selection], priced: bool) -> Iterator[Loadout]:
    """What is written on a model or a unit itself, and then what its `gear` holds."""
    for name, modes in _by_weapon(owner).items():
        weapon = weapon_of(name, (), modes, 0 if priced else None)
        yield Loadout(name, [Item(name, 1, weapon, modes)], modes, counted=False)
    for each in gear:
        yield from _options(each, priced)


def _options(node: Selection, priced: bool) -> Iterator[Loadout]:
    if not node.number:
        return
    if len(node.children) > 1 and not _by_weapon(node) and len(parts_of(node.name)) == 1:
        # A heading, such as "Special weapons".
        yield Loadout(node.name, (), node.profiles)
        for child in node.children:
            yield from _options(child, priced)
    else:
        abilities = [each for part in node.walk() if part.number for each in part.profiles]
        yield Loadout(node.name, list(_items(node, 0, priced)), abilities, cost_of([node]))


def _items(node: Selection, paid: float, priced: bool) -> Iterator[Item]:
    """`paid` is the cost of an option that only wraps this one."""
    if not node.number:
        return
    paid += node.cost or 0
    weapons = _by_weapon(node)
    if len(weapons) > 1 and not _is_a_bundle(node.name, weapons):
        weapons = {node.name: [mode for modes in weapons.values() for mode in modes]}
    for name, modes in weapons.items():
        also = [name, *(without_mode(mode.name) for mode in modes)]
        # A profile that is itself called "Two claws" is that of the pair.
        each, called = how_many(node.name) if len(weapons) == 1 == how_many(name)[0] else (1, node.name)
        parts = parts_of(called)
        if len(weapons) == 1 and len(parts) > 1 and words(name) in map(words, parts):
            # "Sword and shield", with the sword's profile alone.
            yield from (Item(part, node.number) for part in parts if words(part) != words(name))
        elif len(weapons) == 1 and words(name) != words(called):
            name = called
        number = node.number * max(1, each)
        price, paid = paid / number if priced else None, 0
        yield Item(name, number, weapon_of(name, also, modes, price), modes)
    if not weapons and not node.children and node.name:
        yield Item(node.name, node.number)
    for child in node.children:
        yield from _items(child, paid if len(node.children) == 1 else 0, priced)


def _is_a_bundle(name: str, weapons: Collection[str]) -> bool:
    """Whether a selection's profiles are several weapons, and not the ways of using one."""
    ours = words(name)
    if ours & _BUNDLES or all(words(each) & ours for each in weapons):
        return True
    return bool(re.search(" (and|&) ", name)) and any(words(each) <= ours for each in weapons)


def _by_weapon(node: Selection) -> dict[str, list[Figures]]:
    weapons: dict[str, list[Figures]] = {}
    for each in node.profiles:
        if each.kind == "weapon":
            weapons.setdefault(without_mode(each.name) or node.name or "Weapon", []).append(each)
    return weapons
