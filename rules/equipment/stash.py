"""A party's stash: finds, what survivors leave there, and resupply from it (A2, A7)."""

from collections.abc import Generator, Sequence
from typing import Annotated

from msgspec import Meta

from events.ammo.supply import WeaponResupplied
from events.base import Event
from events.campaign.overrides import Save
from events.equipment.stash import (
    Goods,
    Stashed,
    StashedWeaponEmptied,
    Suit,
    Unstashed,
    WeaponDrawn,
    WeaponStowed,
)
from events.fields import Count
from projections.battles.scores import is_on_roster
from projections.equipment.stash import stash_of
from projections.state.models import Survivor
from projections.story import spoken
from rules.action import Action, Events, Who, action
from rules.ammo.supply import require_refillable
from rules.equipment.armour import dress, require_searchable, suit_of, suit_to_give
from rules.equipment.armoury import carried, enter, next_weapon_id, type_id
from rules.equipment.packs import PackedItem, for_stash, from_pack, from_stash, require_room, take_items
from rules.equipment.weapons import CANISTER_ROLLS, found, room_for
from rules.fields import ItemName, PartyName, WeaponId, WeaponName
from rules.refusals import Forbidden, Invalid, Unknown
from rules.survivors.roster import SurvivorAction
from rules.table import Table

MAX_KEPT = 1000

StashedId = Annotated[
    WeaponName, Meta(description="Its id in the stash, or its type.", extra={"offers": "stashed_weapon"})
]
Armour = Annotated[Save | None, Meta(description="The save of a suit of armour.")]
ItemCount = Annotated[Count, Meta(description="How many of the item.")]


def _one_of(request: Action, *fields: str) -> None:
    if sum(bool(getattr(request, field)) for field in fields) != 1:
        raise Invalid(fields[0], f"Give exactly one of {', '.join(fields)}.")


def _one_kind(request: "PutInStash | TakeFromStash") -> None:
    _one_of(request, "weapon", "armour", "item")
    if request.count > 1 and not request.item:
        raise Invalid("count", "Weapons and armour are moved one at a time.")


def _keep(table: Table, stashed: Stashed) -> Events:
    yield stashed
    held = table.campaign.world.stash(stashed.party)
    if max(len(held.weapons), len(held.ammo), len(held.armour), len(held.items)) > MAX_KEPT:
        raise Forbidden(None, f"A stash holds at most {MAX_KEPT} weapons, suits of armour or kinds of thing.")


def _lacks(party: str | None, what: str) -> Forbidden:
    return Forbidden(None, f"There is no {what} in {stash_of(party)}.")


def _weapons_meant(table: Table, party: str | None, name: str) -> list[str]:
    """The stashed weapons that a name may mean, loaded ones first."""
    weapons, type = table.campaign.world.stash(party).weapons, type_id(table.campaign, name)
    ids = [id for id, weapon in weapons.items() if id == name or weapon.type == type]
    if not ids:
        raise _lacks(party, spoken(name))
    return sorted(ids, key=lambda id: weapons[id].status != "ready")


def _suits_meant(table: Table, party: str | None, save: int) -> list[Suit]:
    if suits := [suit for suit in table.campaign.world.stash(party).armour if suit.save == save]:
        return suits
    raise _lacks(party, f"{save}+ armour")


def _require_at_home(table: Table, survivor: Survivor, rule: str | None = None) -> None:
    table.require(
        not survivor.battle, rule, f"{survivor.name} cannot get at the stash until the battle ends."
    )


class StashEntry(Action):
    """Goods of one kind, in one party's stash."""

    party: Annotated[
        PartyName | None,
        Meta(description="Left out, the only party there is, or else those who are in none."),
    ] = None
    weapon: WeaponName | None = None
    ammo: Annotated[WeaponName | None, Meta(description="Reloads for this type of weapon.")] = None
    armour: Armour = None
    item: Annotated[ItemName | None, Meta(description="Anything else, such as food.")] = None
    count: Count = 1

    def outsiders(self, table: Table) -> Sequence[str | None]:
        parties = {table.campaign.survivors[id].party for id in table.battle.survivors}
        return () if self.owner(table) in parties else [None]

    def owner(self, table: Table) -> str | None:
        _one_of(self, "weapon", "ammo", "armour", "item")
        campaign = table.campaign
        if self.party:
            known = self.party in campaign.world.stashes
            if not known and not is_on_roster(campaign, "party", self.party):
                table.refuse_live(Unknown(self.party, f"Nobody is in a party called {self.party}."))
            return self.party
        parties = {each.party for each in campaign.living()} or {None}
        if None not in parties and len(parties) > 1:
            raise Invalid("party", "There is more than one party. Say whose stash it is.")
        return None if None in parties else parties.pop()


@action("stash.add", who=Who.TABLE, rolls=CANISTER_ROLLS, example={"ammo": "autogun", "count": 2})
class AddToStash(StashEntry):
    """Put a find in a party's stash. A found hand flamer has D6 canisters (A2, A7)."""

    def decide(self, table: Table) -> Events:
        party = self.owner(table)
        yield from _keep(table, Stashed(party, (yield from self._goods(table, party))))

    def _goods(self, table: Table, party: str | None) -> Generator[Event, None, Goods]:
        if self.weapon:
            figures = yield from enter(table, self.weapon)
            held = table.campaign.world.stash(party).weapons
            weapons = dict(held)
            for _ in range(self.count):
                weapons[next_weapon_id(weapons, figures.id)] = found(table, figures)
            return Goods(weapons={id: weapon for id, weapon in weapons.items() if id not in held})
        if self.ammo:
            figures = yield from enter(table, self.ammo)
            table.require(figures.shoots, "A1", f"The {spoken(figures.id)} takes no ammo.")
            return Goods(ammo={figures.id: self.count})
        if self.armour:
            return Goods(armour=(Suit(self.armour),) * self.count)
        return for_stash(table, party, str(self.item), self.count)


@action("stash.remove", who=Who.TABLE, example={"item": "Tinned food", "count": 1})
class RemoveFromStash(StashEntry):
    """Strike off what is used up, traded or lost. Of several weapons of a type, the unloaded go first."""

    weapon: Annotated[WeaponName, Meta(extra={"offers": "stashed_weapon"})] | None = None
    ammo: Annotated[
        Annotated[WeaponName, Meta(extra={"offers": "stashed_ammo"})] | None,
        Meta(description="Reloads for this type of weapon."),
    ] = None

    def decide(self, table: Table) -> Events:
        party = self.owner(table)
        held = table.campaign.world.stash(party)

        def some(there: int, what: str) -> int:
            if not there:
                raise _lacks(party, what)
            return table.cap(self.count, there, None, f"There are only {there} in {stash_of(party)}.")

        if self.weapon:
            ids = _weapons_meant(table, party, self.weapon)
            goods = Goods(weapons={id: held.weapons[id] for id in ids[-some(len(ids), self.weapon) :]})
        elif self.ammo:
            type = type_id(table.campaign, self.ammo) or self.ammo
            goods = Goods(ammo={type: some(held.ammo.get(type, 0), f"{spoken(type)} ammo")})
        elif self.armour:
            suits = _suits_meant(table, party, self.armour)
            goods = Goods(armour=tuple(suits[: some(len(suits), "armour")]))
        else:
            goods = from_stash(table, party, str(self.item), self.count)
        yield Unstashed(party, goods)


@action("stash.put", who=Who.OWN, example={"survivor": "vex", "weapon": "autogun"})
class PutInStash(SurvivorAction):
    """Leave a weapon as it is, armour or items in the party's stash. The fallen may be stripped."""

    weapon: WeaponId | None = None
    armour: bool = False
    item: PackedItem | None = None
    count: ItemCount = 1

    def decide(self, table: Table) -> Events:
        _one_kind(self)
        survivor = table.survivor(self.survivor)
        party = survivor.party
        _require_at_home(table, survivor)
        if self.armour:
            yield from _keep(
                table, Stashed(party, Goods(armour=(suit_to_give(table, survivor),)), survivor.id)
            )
            yield from dress(table, survivor, None)
            return
        require_searchable(table, survivor)
        if self.weapon:
            id = carried(table, survivor, self.weapon)
            weapon = survivor.weapons[id]
            kept_as = next_weapon_id(table.campaign.world.stash(party).weapons, weapon.type)
            yield from _keep(table, Stashed(party, Goods(weapons={kept_as: weapon}), survivor.id))
            yield WeaponStowed(survivor.id, id)
        elif self.item:
            item, count = from_pack(table, survivor, self.item, self.count)
            goods = for_stash(table, party, item.name, count)
            yield from _keep(table, Stashed(party, goods, survivor.id, item.id))


@action("stash.take", who=Who.OWN, example={"survivor": "vex", "weapon": "autogun"})
class TakeFromStash(SurvivorAction):
    """Take a weapon, armour or items from the party's stash. Any armour that was worn goes in its place."""

    weapon: StashedId | None = None
    armour: Armour = None
    item: Annotated[ItemName, Meta(extra={"offers": "stashed_item"})] | None = None
    count: ItemCount = 1

    def decide(self, table: Table) -> Events:
        _one_kind(self)
        survivor = table.living(self.survivor)
        party = survivor.party
        _require_at_home(table, survivor)
        if self.weapon:
            id = _weapons_meant(table, party, self.weapon)[0]
            weapon = table.campaign.world.stash(party).weapons[id]
            becomes = room_for(table, survivor, weapon.type)
            yield Unstashed(party, Goods(weapons={id: weapon}), survivor.id)
            yield WeaponDrawn(survivor.id, becomes, weapon)
        elif self.armour:
            suit = _suits_meant(table, party, self.armour)[0]
            yield Unstashed(party, Goods(armour=(suit,)), survivor.id)
            if worn := suit_of(survivor):
                yield Stashed(party, Goods(armour=(worn,)), survivor.id)
            yield from dress(table, survivor, suit)
        elif self.item:
            yield from take_items(table, survivor, self.item, self.count)
            require_room(table, survivor.id)


@action("stash.resupply", who=Who.OWN, example={"survivor": "vex", "weapon": "autogun"})
class ResupplyFromStash(SurvivorAction):
    """Refill an empty weapon with a reload from the stash, or else by unloading one of its type (A2)."""

    weapon: WeaponId

    def decide(self, table: Table) -> Events:
        survivor = table.living(self.survivor)
        id = carried(table, survivor, self.weapon)
        _require_at_home(table, survivor, "A2")
        require_refillable(table, survivor, id)
        type = survivor.weapons[id].type
        held = table.campaign.world.stash(survivor.party)
        loaded = [id for id, each in held.weapons.items() if each.type == type and each.status == "ready"]
        if type in held.ammo:
            yield Unstashed(survivor.party, Goods(ammo={type: 1}), survivor.id)
        elif loaded:
            yield StashedWeaponEmptied(survivor.party, loaded[0], survivor.id)
        else:
            table.require(False, "A2", f"There is no {spoken(type)} ammo in {stash_of(survivor.party)}.")
        yield WeaponResupplied(survivor.id, id)
