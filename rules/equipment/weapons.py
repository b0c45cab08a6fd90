"""Weapons changing hands."""

from typing import Annotated

from msgspec import Meta

from events.equipment.weapons import WeaponAdded, WeaponGiven, WeaponMade, WeaponRemoved
from events.figures import Weapon, WeaponType
from projections.state.models import Survivor
from projections.story import spoken
from rules.action import Action, Events, Who, action
from rules.ammo.rolls import require_ready, run_out
from rules.conditions.holding import has_moved
from rules.equipment.armour import require_searchable
from rules.equipment.armoury import carried, enter, next_weapon_id
from rules.fields import MAX_WEAPONS, SurvivorId, WeaponId, WeaponName
from rules.melee.hands import HANDS, TO_A_HAND, makeshift_weapons
from rules.mode import Rolls
from rules.refusals import Forbidden, Invalid
from rules.shooting.phase import require_unhindered, spend
from rules.shooting.rounds import RoundId, choose_round, loaded
from rules.survivors.roster import SurvivorAction
from rules.table import Table

MAX_CANISTERS = 6
CANISTER_ROLLS: Rolls = {"canisters": 6}

_EXAMPLE = {"survivor": "vex", "weapon": "autogun"}


def room_for(table: Table, survivor: Survivor, type: str) -> str:
    """The id that one more weapon will have in a survivor's hands, if they can hold it."""
    if len(survivor.weapons) >= MAX_WEAPONS:
        raise Forbidden(None, f"{survivor.name} already carries {MAX_WEAPONS} weapons, which is the limit.")
    if "makeshift" in table.campaign.armoury[type].traits:
        room = makeshift_weapons(table.campaign, survivor) < HANDS * TO_A_HAND
        table.require(room, "W16", f"{survivor.name} already holds {TO_A_HAND} in each hand.")
    return next_weapon_id(survivor.weapons, type)


def found(table: Table, figures: WeaponType) -> Weapon:
    """A weapon as it is come upon. A hand flamer has D6 canisters with it (A7)."""
    if "canister" not in figures.traits:
        return Weapon(figures.id)
    [canisters] = table.roll("canisters", 1, f"for the canisters found with the {spoken(figures.id)}")
    return Weapon(figures.id, canisters=canisters)


def pick_up(table: Table, survivor: str, name: str, canisters: int | None = None) -> Events:
    figures = yield from enter(table, name)
    id = room_for(table, table.survivor(survivor), figures.id)
    if canisters is None:
        yield WeaponAdded(survivor, id, found(table, figures))
        return
    if "canister" not in figures.traits:
        raise Invalid("canisters", f"The {spoken(figures.id)} takes no canisters.")
    yield WeaponAdded(survivor, id, Weapon(figures.id, canisters=canisters))


@action(
    "weapon.add",
    who=Who.OWN | Who.TABLE,
    rolls=CANISTER_ROLLS,
    example={"survivor": "vex", "weapon": "laspistol"},
)
class AddWeapon(SurvivorAction):
    """Give a survivor a weapon from the armoury."""

    weapon: WeaponName
    canisters: Annotated[
        Annotated[int, Meta(ge=0, le=MAX_CANISTERS)] | None,
        Meta(description="A hand flamer's spares. Left out, D6 of them (A7)."),
    ] = None

    def decide(self, table: Table) -> Events:
        yield from pick_up(table, table.living(self.survivor).id, self.weapon, self.canisters)


@action("weapon.make", who=Who.OWN | Who.TABLE, example={"survivor": "vex"})
class MakeWeapon(SurvivorAction):
    """Make a molotov, in a turn with no moving, shooting or fighting (W16)."""

    weapon: WeaponName = "molotov"

    def decide(self, table: Table) -> Events:
        table.active(self.survivor, "survivor")
        maker = table.survivor(self.survivor)
        figures = yield from enter(table, self.weapon)
        what = f"a {spoken(figures.id)}"
        table.require("makeshift" in figures.traits, "W16", f"Nobody can make {what} on the spot.")
        require_unhindered(table, maker, f"make {what}", "W16")
        table.require(not has_moved(table.campaign, maker), "W16", f"{maker.name} has moved this turn.")
        id = room_for(table, maker, figures.id)
        yield from spend(table, maker, f"making {what}", "W16")
        yield WeaponMade(maker.id, id, figures.id)


@action("weapon.remove", who=Who.OWN | Who.TABLE, example=_EXAMPLE)
class RemoveWeapon(SurvivorAction):
    """Drop, break or lose a weapon."""

    weapon: WeaponId

    def decide(self, table: Table) -> Events:
        yield WeaponRemoved(self.survivor, carried(table, table.survivor(self.survivor), self.weapon))


@action("weapon.give", who=Who.OWN | Who.TABLE, example=_EXAMPLE | {"to": "orla"})
class GiveWeapon(Action):
    """Hand a weapon over as it is, loaded or not. The fallen may be searched for theirs."""

    survivor: SurvivorId
    weapon: WeaponId
    to: SurvivorId

    TAKING_PART = ("survivor", "to")
    UNHARMED = ("to",)

    def decide(self, table: Table) -> Events:
        if self.to == self.survivor:
            raise Invalid("to", "Give the weapon to someone else.")
        giver, taker = table.survivor(self.survivor), table.living(self.to)
        weapon = carried(table, giver, self.weapon)
        require_searchable(table, giver)
        yield WeaponGiven(giver.id, weapon, taker.id, room_for(table, taker, giver.weapons[weapon].type))


@action("weapon.run_out", who=Who.OWN | Who.TABLE, example=_EXAMPLE)
class RunOut(SurvivorAction):
    """Record a failed ammo roll, or the last grenade, without its dice (A2, A4)."""

    weapon: WeaponId
    round: Annotated[RoundId | None, Meta(description="For a launcher with other rounds left.")] = None

    def decide(self, table: Table) -> Events:
        survivor = table.living(self.survivor)
        weapon = carried(table, survivor, self.weapon)
        figures = table.campaign.armoury[survivor.weapons[weapon].type]
        round = choose_round(figures, self.round) if self.round else None
        # A gun's shells all go together. Only a launcher runs out type by type.
        only = round if "grenade" in loaded(figures, round).traits else None
        require_ready(table, survivor, weapon, only)
        yield from run_out(table, survivor, weapon, only)
