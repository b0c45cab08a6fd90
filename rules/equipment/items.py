"""Items: finding them, handing them over and using them up."""

from events.equipment.items import ItemGiven, ItemRemoved
from events.fields import Count
from rules.action import Events, Who, action
from rules.equipment.armour import require_searchable
from rules.equipment.packs import ItemFinder, PackedItem, from_pack, give_all, require_room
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
class GiveItem(SurvivorAction):
    """Hand something over, or take it from the body of one who has died, or turned and been destroyed."""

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
