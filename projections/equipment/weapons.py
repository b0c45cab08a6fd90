"""Who carries what."""

from typing import Any

from msgspec.structs import replace

from events.equipment.weapons import (
    FiguresRecorded,
    TraitsIdle,
    WeaponAdded,
    WeaponGiven,
    WeaponMade,
    WeaponRemoved,
    WeaponUsedUp,
)
from events.figures import Weapon
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.story import Names, counted, listed, says, spoken, tells


def put_weapon(campaign: Campaign, carrier: str, id: str, weapon: Weapon) -> None:
    campaign.change_model(carrier, weapons=campaign[carrier].weapons | {id: weapon})
    if weapon.waiting or carrier in campaign.stoppages:
        note_waiting(campaign, carrier)


def change_weapon(campaign: Campaign, carrier: str, id: str, **changes: Any) -> None:
    put_weapon(campaign, carrier, id, replace(campaign[carrier].weapons[id], **changes))


def note_waiting(campaign: Campaign, carrier: str) -> None:
    """Count the weapons that wait on a turn or on the clock, so that neither searches everyone's."""
    weapons = campaign[carrier].weapons.values()
    if waiting := sum(weapon.waiting for weapon in weapons):
        campaign.stoppages[carrier] = waiting
    else:
        campaign.stoppages.pop(carrier, None)


def take_weapon(campaign: Campaign, carrier: str, id: str) -> Weapon:
    weapons = dict(campaign[carrier].weapons)
    taken = weapons.pop(id)
    campaign.change_model(carrier, weapons=weapons)
    return taken


@folds(FiguresRecorded)
def _record(campaign: Campaign, event: FiguresRecorded) -> None:
    campaign.armoury[event.figures.id] = event.figures


@folds(WeaponAdded)
def _add(campaign: Campaign, event: WeaponAdded) -> None:
    put_weapon(campaign, event.carrier, event.weapon, event.state)


@folds(WeaponRemoved, WeaponUsedUp)
def _remove(campaign: Campaign, event: WeaponRemoved | WeaponUsedUp) -> None:
    take_weapon(campaign, event.carrier, event.weapon)


@folds(WeaponGiven)
def _give(campaign: Campaign, event: WeaponGiven) -> None:
    put_weapon(campaign, event.to, event.becomes, take_weapon(campaign, event.carrier, event.weapon))


@folds(WeaponMade)
def _make(campaign: Campaign, event: WeaponMade) -> None:
    put_weapon(campaign, event.carrier, event.weapon, Weapon(event.type))


says(
    FiguresRecorded, lambda event, _: f"The {spoken(event.figures.id)} is entered in the campaign's armoury."
)
says(WeaponRemoved, lambda event, names: f"{names.does(event.carrier, 'loses')} the {spoken(event.weapon)}.")
says(WeaponMade, lambda event, names: f"{names.does(event.carrier, 'makes')} a {spoken(event.type)}.")
says(WeaponUsedUp, lambda event, names: f"{names.whose(event.carrier)} {spoken(event.weapon)} is used up.")


@tells(TraitsIdle)
def _idle(event: TraitsIdle, _: Names) -> str:
    weapon = f"The {spoken(event.type)}"
    if event.lacks == "use":
        return f"{weapon} neither shoots nor fights: give it a range, or the trait melee."
    lacks = {"range": "a range", "melee": "the trait melee", "ignites": "a figure for ignites"}[event.lacks]
    traits = listed([spoken(trait) for trait in event.traits])
    return f"{weapon} gets nothing from {traits} until it has {lacks}."


@tells(WeaponAdded)
def _added(event: WeaponAdded, names: Names) -> str:
    spares = f", with {counted(event.state.canisters, 'spare canister')}" if event.state.canisters else ""
    return f"{names.does(event.carrier, 'picks up')} the {spoken(event.state.type)}{spares}."


@tells(WeaponGiven)
def _given(event: WeaponGiven, names: Names) -> str:
    return f"The {spoken(event.weapon)} passes from {names[event.carrier]} to {names[event.to]}."
