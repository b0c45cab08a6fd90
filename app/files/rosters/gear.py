"""What a model carries, and who in a squad gets what the squad was given."""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field

from app.files.rosters.names import how_many, is_plural, without_mode, words
from app.files.rosters.profiles import Figures, weapon_of
from app.files.rosters.tree import Selection
from rules.fields import MAX_WEAPONS
from rules.survivors.army_list import ListedWeapon

_BUNDLES = {"wargear", "gear", "equipment", "loadout", "kit", "armament"}


@dataclass(frozen=True)
class Item:
    """`number` of one thing. It is wargear if it has no `weapon`. `bulk` says that it may be a squad's."""

    name: str
    number: int
    bulk: bool
    weapon: ListedWeapon | None = None
    modes: Sequence[Figures] = ()


@dataclass
class Kit:
    """One model's things."""

    items: list[Item] = field(default_factory=list)
    points: float = 0

    def add(self, item: Item, count: int = 1) -> None:
        self.items += [item] * min(count if item.weapon else 1, MAX_WEAPONS + 1 - len(self.items))

    def has(self, item: Item) -> bool:
        return any(each.name == item.name for each in self.items)


def cost_of(selections: Sequence[Selection]) -> float:
    return sum(part.cost or 0 for each in selections for part in each.walk())


def items_of(owner: Selection, gear: Sequence[Selection], priced: bool) -> Iterator[Item]:
    """What is written on a model or a unit itself, and then what its `gear` holds."""
    for name, modes in _by_weapon(owner).items():
        weapon = weapon_of(name, (), modes, 0 if priced else None)
        yield Item(name, number=1, bulk=True, weapon=weapon, modes=modes)
    for each in gear:
        yield from _items(each, 0, priced)


def _items(node: Selection, paid: float, priced: bool) -> Iterator[Item]:
    """`paid` is the cost of an option that only wraps this one."""
    if not node.number:
        return
    paid += node.cost or 0
    bulk = not paid or is_plural(node.name)
    weapons = _by_weapon(node)
    if len(weapons) > 1 and not _is_a_bundle(node.name, weapons):
        weapons = {node.name: [mode for modes in weapons.values() for mode in modes]}
    for name, modes in weapons.items():
        also = [name, *(without_mode(mode.name) for mode in modes)]
        # A profile that is itself called "Two claws" is that of the pair.
        each, called = how_many(node.name) if len(weapons) == 1 == how_many(name)[0] else (1, node.name)
        if len(weapons) == 1 and words(name) != words(called):
            name = called
        number = node.number * max(1, each)
        price, paid = paid / number if priced else None, 0
        yield Item(name, number=number, bulk=bulk, weapon=weapon_of(name, also, modes, price), modes=modes)
    if not weapons and not node.children and node.name:
        yield Item(node.name, node.number, bulk)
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


def hand_out(item: Item, groups: Sequence[list[Kit]], *, shared: bool) -> int | None:
    """Hand an item out among groups of models alike. Gives how many got it, where that was a guess."""
    everyone = [kit for group in groups for kit in group]
    if item.number >= len(everyone) or (item.number == 1 and item.bulk):
        for kit in everyone:
            if not (shared and kit.has(item)):
                kit.add(item, max(1, item.number // len(everyone)))
        return None
    fitting = [group for group in groups if len(group) == item.number > 1]
    # Leaders come in ones, and a special weapon goes to the ranks.
    ranks = [kit for group in sorted(groups, key=len, reverse=True) for kit in group]
    chosen = sorted(ranks, key=lambda kit: sum(not each.bulk for each in kit.items))[: item.number]
    for kit in fitting[0] if fitting else chosen:
        kit.add(item)
    return None if fitting else item.number
