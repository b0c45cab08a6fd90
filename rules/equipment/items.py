"""Items: finding them, handing them over and using them up."""

from typing import Annotated

from msgspec import Meta

from events.campaign.effects import Effects, GameEffect
from events.equipment.items import ItemGiven, ItemRemoved, ItemUsed
from events.fields import Count
from projections.state.models import Survivor
from rules.action import IN_HARMS_WAY, Action, Events, Who, action
from rules.campaign.effects import EFFECT_ROLLS, apply_effects
from rules.equipment.armour import require_searchable
from rules.equipment.packs import ItemFinder, PackedItem, from_pack, give_all, require_room, take_items
from rules.fields import ItemName, SurvivorId
from rules.refusals import Invalid
from rules.survivors.roster import SurvivorAction
from rules.table import Table

_EXAMPLE = {"survivor": "vex", "item": "Lab key"}


@action("item.add", who=Who.OWN | Who.TABLE, example=_EXAMPLE)
class AddItem(SurvivorAction):
    """Put something in a survivor's pack. One of the house rules' items needs a GM or a scribe."""

    item: ItemName
    count: Count = 1

    def beyond_owner(self, table: Table) -> str | None:
        finder = ItemFinder(table.campaign)
        if finder.is_defined(self.item):
            return f"{finder.called(self.item).name} is in the house rules, so it needs a GM or a scribe."
        return None

    def decide(self, table: Table) -> Events:
        if doubt := ItemFinder(table.campaign).doubt_about(self.item):
            table.warn(doubt)
        yield from give_all(table, table.living(self.survivor).id, {self.item: self.count})


@action("item.remove", who=Who.OWN | Who.TABLE, example=_EXAMPLE)
class RemoveItem(SurvivorAction):
    """Drop, trade or lose something from a pack."""

    item: PackedItem
    count: Count = 1

    def decide(self, table: Table) -> Events:
        item, count = from_pack(table, table.survivor(self.survivor), self.item, self.count)
        yield ItemRemoved(self.survivor, *item, count)


@action("item.give", who=Who.OWN | Who.TABLE, example=_EXAMPLE | {"to": "orla"})
class GiveItem(Action):
    """Hand something over, or take it from the body of one who has died, or turned and been destroyed."""

    survivor: SurvivorId
    item: PackedItem
    to: SurvivorId
    count: Count = 1

    TAKING_PART = ("survivor", "to")
    UNHARMED = ("to",)

    def decide(self, table: Table) -> Events:
        if self.to == self.survivor:
            raise Invalid("to", "Give the item to someone else.")
        giver, taker = table.survivor(self.survivor), table.living(self.to)
        item, count = from_pack(table, giver, self.item, self.count)
        require_searchable(table, giver)
        yield ItemGiven(giver.id, *item, count=count, to=taker.id, from_body=giver.lost)
        require_room(table, taker.id)


@action("item.use", who=Who.OWN | Who.TABLE, rolls=EFFECT_ROLLS, example=_EXAMPLE | {"item": "medkit"})
class UseItem(Action):
    """Use one up, from their own pack or, between battles, from their party's stash."""

    survivor: SurvivorId
    item: Annotated[ItemName, Meta(extra={"offers": "item_at_hand"})]
    on: Annotated[SurvivorId | None, Meta(description="Left out, they use it on themselves.")] = None

    TAKING_PART = ("survivor", "on")
    UNHARMED = ("on",)

    def beyond_owner(self, table: Table) -> str | None:
        user, patient = table.survivor(self.survivor), table.survivor(self.on or self.survivor)
        if patient.party != user.party:
            return f"{patient.name} is of another party, so only a GM or a scribe may use an item on them."
        harms = any(each.bite or each.die for each in self._effects(table, user))
        if harms and patient.player != user.player and not table.battle_id:
            return IN_HARMS_WAY
        return None

    def _effects(self, table: Table, user: Survivor) -> Effects:
        finder = ItemFinder(table.campaign)
        held = finder.in_pack(user, self.item)
        return finder.use_of(finder.pack(user)[held.id] if held else finder.called(self.item))

    def decide(self, table: Table) -> Events:
        table.active(self.survivor, "survivor")
        user, patient = table.survivor(self.survivor), table.living(self.on or self.survivor)
        finder, effects = ItemFinder(table.campaign), self._effects(table, user)
        if not (user.battle or finder.in_pack(user, self.item)) and finder.in_stash(user.party, self.item):
            yield from take_items(table, user, self.item, 1)
        item, _ = from_pack(table, table.survivor(user.id), self.item, 1)
        yield ItemUsed(user.id, *item, on=None if patient.id == user.id else patient.id)
        if table.battle_id and table.battle.stakes == "exhibition":
            # The item comes back when it ends, so it does only what that end undoes.
            effects = tuple(
                GameEffect(resupply=each.resupply, heal=each.heal, bite=each.bite, die=each.die)
                for each in effects
            )
        needless = bool(effects)
        for event in apply_effects(table, effects, survivor=patient.id, reason=item.name):
            needless = False
            yield event
        if needless:
            table.warn(f"{item.name} does nothing for {patient.name} just now, and is used up all the same.")
