"""Carrying out effects. None is ever refused: that would undo the dice that led to it, or tell a secret."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from events.ammo.supply import WeaponResupplied
from events.campaign.effects import GameEffect
from events.campaign.tables import SurvivorSidelined
from events.equipment.stash import Goods, Stashed
from events.equipment.weapons import WeaponAdded
from events.infection import InfectionTreated
from events.survivors import SurvivorDied, SurvivorHealed
from projections.state.counters import Keeper
from rules.action import Events
from rules.campaign.counters import change_counter
from rules.campaign.debts import keepers_for, owe
from rules.dice import read_expression
from rules.equipment.armoury import enter, next_weapon_id, type_id
from rules.equipment.packs import ItemFinder, give_items, stash_items
from rules.equipment.weapons import CANISTER_ROLLS, found, room_for
from rules.infection.bites import bite
from rules.mode import Rolls
from rules.refusals import Forbidden
from rules.survivors.marks import add_mark
from rules.table import Table

EFFECT_DIE = "effect"
EFFECT_ROLLS: Rolls = {EFFECT_DIE: None, **CANISTER_ROLLS}


def apply_effects(
    table: Table,
    effects: Iterable[GameEffect],
    *,
    survivor: str | None = None,
    party: str | None = None,
    reason: str,
    members: Sequence[str] | None = None,
    debt: str | None = None,
) -> Events:
    """A party's finds go to its stash. What only a survivor can have goes to `members`, or to all of it.

    A roll that they owe has the same cause as the `debt` that they come from, or else the battle.
    """
    keeper = Keeper(survivor, None if survivor else party)
    recipient = _Recipient(table, keeper, reason, members, debt or table.battle_id or ":effect")
    for effect in effects:
        yield from recipient.apply(effect)


def sides_rolled(effects: Iterable[GameEffect]) -> set[int]:
    """The kinds of die that effects may call for."""
    amounts = (amount for each in effects for amount in (each.by, each.count, each.heal))
    return {read_expression(each.lstrip(" +-"))[1] for each in amounts if isinstance(each, str)} - {0}


@dataclass(frozen=True)
class _Recipient:
    table: Table
    keeper: Keeper
    reason: str
    members: Sequence[str] | None
    debt: str

    def apply(self, effect: GameEffect) -> Events:
        """The order is that of an effect's fields."""
        table, campaign = self.table, self.table.campaign
        for id in self._living() if effect.mark else ():
            yield from add_mark(table, id, effect.mark or "", effect.profile)
        if effect.counter and (rule := campaign.house_rules.counters.get(effect.counter)):
            for keeper in keepers_for(campaign, self.keeper, rule.of, self.members):
                by = self._amount(effect.by or 0, f"for {rule.name}")
                yield from change_counter(table, keeper, effect.counter, by, self.reason)
        if effect.item:
            yield from self._find_item(effect.item, effect.count or 1)
        if effect.weapon and type_id(campaign, effect.weapon):
            yield from self._find_weapon(effect.weapon)
        for id in self._living():
            yield from self._befall(id, effect)
        if effect.table:
            yield from owe(
                table, self.keeper, effect.table, debt=self.debt, reason=self.reason, members=self.members
            )

    def _living(self) -> list[str]:
        keepers = keepers_for(self.table.campaign, self.keeper, "survivor", self.members)
        return [each.survivor for each in keepers if each.survivor]

    def _amount(self, amount: int | str, purpose: str) -> int:
        if isinstance(amount, int):
            return amount
        total = max(0, self.table.total(EFFECT_DIE, amount.lstrip(" +-"), purpose))
        return -total if amount.lstrip().startswith("-") else total

    def _find_item(self, name: str, count: int | str) -> Events:
        table, (survivor, party) = self.table, self.keeper
        if number := self._amount(count, f"for how many of {ItemFinder(table.campaign).called(name).name}"):
            if survivor:
                yield from give_items(table, survivor, name, number)
            else:
                yield from stash_items(table, party, name, number)

    def _find_weapon(self, name: str) -> Events:
        table, (survivor, party) = self.table, self.keeper
        figures = yield from enter(table, name)
        weapon = found(table, figures)
        if survivor:
            try:
                id = room_for(table, table.survivor(survivor), figures.id)
            except Forbidden:
                party = table.survivor(survivor).party
            else:
                yield WeaponAdded(survivor, id, weapon)
                return
        id = next_weapon_id(table.campaign.world.stash(party).weapons, figures.id)
        yield Stashed(party, Goods(weapons={id: weapon}))

    def _befall(self, id: str, effect: GameEffect) -> Events:
        survivor = self.table.campaign.survivors[id]
        if effect.resupply:
            lacking = [
                key
                for key, each in survivor.weapons.items()
                if each.status == "empty" or (each.status == "ready" and each.spent)
            ]
            for key in lacking if effect.resupply is True else lacking[: effect.resupply]:
                yield WeaponResupplied(id, key, None)
        if effect.heal and survivor.standing and (lost := survivor.profile.w - survivor.wounds) > 0:
            healed = lost if effect.heal is True else self._amount(effect.heal, f"to heal {survivor.name}")
            if healed:
                yield SurvivorHealed(id, survivor.wounds + min(lost, healed))
        if effect.treat:
            yield InfectionTreated(id, effect.treat, self.reason, regardless=True)
        for _ in range(effect.bite):
            yield bite(self.table, id)
        if effect.die:
            yield SurvivorDied(id)
        elif effect.miss:
            yield SurvivorSidelined(id, survivor.misses + effect.miss)
