"""A party's stash, and armour changing hands."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from events.campaign.between_games import ItemRule
from events.equipment.stash import (
    ArmourChanged,
    Goods,
    Stashed,
    StashedWeaponEmptied,
    Unstashed,
    WeaponDrawn,
    WeaponStowed,
)
from projections.core.world import change_world, without
from projections.equipment.weapons import put_weapon, take_weapon
from projections.fold import folds
from projections.names import renamed_key, spelling
from projections.state.campaign import Campaign
from projections.state.world import NO_PARTY
from projections.story import Names, counted, listed, says, spoken, tells


def _keep(campaign: Campaign, party: str | None, goods: Goods) -> None:
    stashes, key = campaign.world.stashes, party or NO_PARTY
    change_world(campaign, stashes=without(stashes, [key]) if goods == Goods() else stashes | {key: goods})


@folds(Stashed)
def _stash(campaign: Campaign, event: Stashed) -> None:
    held, new = campaign.world.stash(event.party), event.goods
    goods = Goods(
        held.weapons | new.weapons,
        dict(Counter(held.ammo) + Counter(new.ammo)),
        (*held.armour, *new.armour),
        dict(Counter(held.items) + Counter(new.items)),
    )
    _keep(campaign, event.party, goods)


@folds(Unstashed)
def _unstash(campaign: Campaign, event: Unstashed) -> None:
    held, gone = campaign.world.stash(event.party), event.goods
    goods = Goods(
        without(held.weapons, gone.weapons),
        dict(Counter(held.ammo) - Counter(gone.ammo)),
        tuple((Counter(held.armour) - Counter(gone.armour)).elements()),
        dict(Counter(held.items) - Counter(gone.items)),
    )
    _keep(campaign, event.party, goods)


@folds(StashedWeaponEmptied)
def _empty(campaign: Campaign, event: StashedWeaponEmptied) -> None:
    held = campaign.world.stash(event.party)
    empty = replace(held.weapons[event.weapon], status="empty")
    _keep(campaign, event.party, replace(held, weapons=held.weapons | {event.weapon: empty}))


@folds(WeaponStowed)
def _stow(campaign: Campaign, event: WeaponStowed) -> None:
    take_weapon(campaign, event.survivor, event.weapon)


@folds(WeaponDrawn)
def _draw(campaign: Campaign, event: WeaponDrawn) -> None:
    put_weapon(campaign, event.survivor, event.weapon, event.state)


@folds(ArmourChanged)
def _dress(campaign: Campaign, event: ArmourChanged) -> None:
    was = campaign.survivors[event.survivor]
    profile, unmarked = replace(was.profile, save=event.save), without(was.unmarked, ["save"])
    campaign.change_survivor(was.id, profile=profile, gear=event.gear, unmarked=unmarked)


def rename_stashed(campaign: Campaign, items: Mapping[str, ItemRule]) -> None:
    """A stash keeps items by name, so they follow the names that the house rules are about to give them."""
    for id, was in campaign.house_rules.items.items():
        if not (was and was.name and id in items and (name := items[id].name)) or name == was.name:
            continue
        for party, held in campaign.world.stashes.items():
            if old := spelling(was.name, held.items):
                _keep(campaign, party, replace(held, items=renamed_key(held.items, old, name)))


def stash_of(party: str | None) -> str:
    return f"the stash of {party}" if party else "the stash"


def _in_words(goods: Goods) -> str:
    weapons = Counter(spoken(weapon.type) for weapon in goods.weapons.values())
    suits = Counter(suit.save for suit in goods.armour)
    return listed(
        [
            *(counted(count, name) for name, count in weapons.items()),
            *(counted(count, f"{spoken(type)} reload") for type, count in goods.ammo.items()),
            *(f"{counted(count, 'suit')} of {save}+ armour" for save, count in suits.items()),
            *(f"{name} ({count})" for name, count in goods.items.items()),
        ]
    )


says(WeaponDrawn, lambda event, names: f"{names[event.survivor]} now carries the {spoken(event.weapon)}.")


@tells(Stashed)
def _stashed(event: Stashed, names: Names) -> str:
    if event.survivor:
        return f"From {names[event.survivor]} into {stash_of(event.party)}: {_in_words(event.goods)}."
    return f"Found, and put in {stash_of(event.party)}: {_in_words(event.goods)}."


@tells(Unstashed)
def _unstashed(event: Unstashed, names: Names) -> str:
    if event.survivor:
        return f"{names[event.survivor]} takes {_in_words(event.goods)} from {stash_of(event.party)}."
    return f"Gone from {stash_of(event.party)}: {_in_words(event.goods)}."


@tells(StashedWeaponEmptied)
def _emptied(event: StashedWeaponEmptied, names: Names) -> str:
    return f"{names[event.survivor]} unloads the {spoken(event.weapon)} in {stash_of(event.party)}."


@tells(ArmourChanged)
def _dressed(event: ArmourChanged, names: Names) -> str:
    return f"{names[event.survivor]} now has {f'{event.save}+' if event.save else 'no'} armour."


@tells(WeaponStowed)
def _stowed(event: WeaponStowed, names: Names) -> str:
    return f"{names[event.survivor]} no longer carries the {spoken(event.weapon)}."
