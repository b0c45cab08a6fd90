"""Getting a weapon to fire again: resupply, restocking and canisters (A2, A4, A7)."""

from collections.abc import Sequence
from typing import Annotated

import msgspec
from msgspec import Meta

from events.ammo.supply import CanisterFitted, CanistersChanged, WeaponRestocked, WeaponResupplied
from events.figures import Weapon
from projections.state.campaign import Campaign
from projections.state.models import Model, Survivor
from projections.story import counted, spoken
from rules.action import Action, Events, Who, action
from rules.core.wording import whose
from rules.equipment.armoury import carried
from rules.equipment.weapons import MAX_CANISTERS
from rules.fields import ModelId, SurvivorId, WeaponId
from rules.refusals import Forbidden, Invalid
from rules.shooting.phase import require_unhindered, spend
from rules.table import Table
from rules.zombies.wits import manages


def _stocks(campaign: Campaign, weapon: Weapon) -> dict[str, str]:
    """By round, the name under which it is shared. A weapon that has no rounds is its own stock."""
    rounds = campaign.armoury[weapon.type].rounds
    return {round.id: round.stock or f"{weapon.type}:{round.id}" for round in rounds} or {"": weapon.type}


def _lacking(campaign: Campaign, weapon: Weapon) -> tuple[str, ...]:
    return tuple(_stocks(campaign, weapon)) if weapon.status == "empty" else weapon.spent


def _in_stock(campaign: Campaign, donor: Survivor) -> set[str]:
    return {
        stock
        for weapon in donor.weapons.values()
        if weapon.status != "destroyed"
        for round, stock in _stocks(campaign, weapon).items()
        if round not in _lacking(campaign, weapon)
    }


def _restock(campaign: Campaign, survivor: str, id: str, donor: Survivor) -> WeaponRestocked | None:
    """A4: all that a donor can make good of what one weapon lacks."""
    weapon = campaign.survivors[survivor].weapons[id]
    stocks, lacking = _stocks(campaign, weapon), _lacking(campaign, weapon)
    has = _in_stock(campaign, donor) if lacking else set()
    if not (given := [round for round in lacking if stocks.get(round) in has]):
        return None
    still = tuple(round for round in lacking if round not in given)
    return WeaponRestocked(survivor, id, donor.id, tuple(filter(None, given)), still)


def _rule_for(campaign: Campaign, weapon: Weapon) -> str:
    """Grenades and rounds run out by type, and all else by the weapon."""
    return "A4" if weapon.spent or "grenade" in campaign.armoury[weapon.type].traits else "A2"


def share_grenades(table: Table) -> Events:
    """A4. A survivor's own hand grenades count too, now that there is time to load them."""
    campaign = table.campaign
    team = [each for each in map(campaign.survivors.__getitem__, table.battle.survivors) if each.living]
    for survivor in team:
        for id, weapon in survivor.weapons.items():
            if (weapon.status == "empty" or weapon.spent) and _rule_for(campaign, weapon) == "A4":
                comrades = [survivor, *(each for each in team if each.party == survivor.party)]
                yield from filter(None, (_restock(campaign, survivor.id, id, donor) for donor in comrades))


def _require_usable(table: Table, carrier: Model, id: str, rule: str) -> None:
    failed = carrier.weapons[id].failed_in in table.campaign.battles
    table.require(not failed, rule, f"{whose(carrier)} {spoken(id)} is out until the battle ends.")


@action("weapon.resupply", who=Who.OWN, example={"survivor": "vex", "weapon": "autogun", "from": "orla"})
class Resupply(Action):
    """Refill an empty weapon, with a comrade's ammo or what was found in another like it (A2, A4, A7)."""

    survivor: SurvivorId
    weapon: WeaponId
    donor: Annotated[SurvivorId | None, Meta(description="A comrade with the same type.")] = msgspec.field(
        default=None, name="from"
    )
    found: bool = False
    canisters: Annotated[
        Annotated[int, Meta(ge=1, le=MAX_CANISTERS)] | None,
        Meta(description="Take this many spares for a hand flamer, rather than refill it."),
    ] = None

    TAKING_PART = ("survivor", "donor")
    UNHARMED = TAKING_PART

    def actors(self) -> Sequence[str]:
        """Sharing ammo costs a comrade nothing, but canisters are theirs to give."""
        return [self.donor] if self.donor and self.canisters else [self.survivor]

    def decide(self, table: Table) -> Events:
        if bool(self.donor) == self.found:
            raise Invalid("from", "Say either which survivor the ammo is from, or that it was found.")
        survivor = table.living(self.survivor)
        id = carried(table, survivor, self.weapon)
        donor = table.survivor(self.donor) if self.donor else None
        rule = _rule_for(table.campaign, survivor.weapons[id])
        if donor:
            table.require(donor.living, rule, f"{donor.name} is in no state to share ammo.")
            comrade = donor.party == survivor.party
            table.require(comrade, rule, f"{donor.name} is not in {survivor.name}'s party.")
        if self.canisters:
            yield from _take_canisters(table, survivor, id, donor, self.canisters)
        else:
            yield _refill(table, survivor, id, donor, rule)


def require_refillable(table: Table, survivor: Survivor, id: str) -> None:
    """Refuse a weapon that lacks nothing, or that cannot be refilled until its battle is over."""
    weapon, named = survivor.weapons[id], f"{whose(survivor)} {spoken(id)}"
    rule = _rule_for(table.campaign, weapon)
    _require_usable(table, survivor, id, rule)
    wanting = weapon.status == "empty" or (weapon.status == "ready" and weapon.spent)
    table.require(wanting, rule, f"{named} is {weapon.status}, not empty.")
    if survivor.battle and "canister" in table.campaign.armoury[weapon.type].traits:
        table.require(False, "A7", f"In a battle {named} must be reloaded. Take canisters for it.")


def _refill(
    table: Table, survivor: Survivor, id: str, donor: Survivor | None, rule: str
) -> WeaponResupplied | WeaponRestocked:
    require_refillable(table, survivor, id)
    weapon = survivor.weapons[id]
    if donor and rule == "A4" and (share := _restock(table.campaign, survivor.id, id, donor)):
        return share
    if donor:
        alike = [each for each in donor.weapons.values() if each.type == weapon.type]
        has = rule == "A2" and any(each.status in ("ready", "jammed") for each in alike)
        table.require(has, rule, f"{donor.name} has no loaded {spoken(weapon.type)} to share from.")
    return WeaponResupplied(survivor.id, id, donor.id if donor else None)


def _take_canisters(table: Table, survivor: Survivor, id: str, donor: Survivor | None, count: int) -> Events:
    _require_canisters(table, survivor, id)
    _require_usable(table, survivor, id, "A2")
    had = survivor.weapons[id].canisters
    limit = f"{survivor.name} can carry {MAX_CANISTERS} spare canisters at most."
    count = table.cap(count, MAX_CANISTERS - had, "A7", limit)
    if donor:
        others = [key for key in donor.weapons if (donor.id, key) != (survivor.id, id)]
        there, source = max(((donor.weapons[key].canisters, key) for key in others), default=(0, ""))
        if count := table.cap(count, there, "A7", f"{donor.name} has {counted(there, 'canister')} to spare."):
            yield CanistersChanged(donor.id, source, there - count)
    if count:
        yield CanistersChanged(survivor.id, id, had + count)


def _require_canisters(table: Table, carrier: Model, id: str) -> None:
    if "canister" not in table.campaign.armoury[carrier.weapons[id].type].traits:
        raise Forbidden("A7", f"The {spoken(id)} takes no canisters.")


@action(
    "weapon.reload",
    who=Who.OWN | Who.TABLE,
    rolls={"task": 6},
    example={"model": "vex", "weapon": "hand-flamer"},
)
class Reload(Action):
    """Spend a shooting phase fitting a spare canister (A7). A fresh zombie may not manage it (Z14)."""

    model: ModelId
    weapon: WeaponId

    TAKING_PART = ("model",)

    def decide(self, table: Table) -> Events:
        carrier = table.active(self.model)
        id = carried(table, carrier, self.weapon)
        weapon, flamer = carrier.weapons[id], f"{whose(carrier)} {spoken(id)}"
        _require_canisters(table, carrier, id)
        _require_usable(table, carrier, id, "A2")
        table.require(weapon.status == "empty", "A7", f"{flamer} is {weapon.status}, not empty.")
        table.require(weapon.canisters, "A7", f"{flamer} has no spare canister.")
        require_unhindered(table, carrier, "reload", "A7")
        yield from spend(table, carrier, "reloading", "A7")
        if (yield from manages(table, carrier, "change a canister")):
            yield CanisterFitted(carrier.id, id, max(0, weapon.canisters - 1))
