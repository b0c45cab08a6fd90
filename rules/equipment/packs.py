"""Finding an item by whatever it is called, and putting it in a pack or a stash."""

import re
from itertools import chain
from typing import NamedTuple

from events.equipment.items import ItemAdded
from events.equipment.stash import Goods, Stashed
from projections.names import name_key, spelling
from projections.state.campaign import Campaign
from rules.action import Events
from rules.table import Table


class KnownItem(NamedTuple):
    id: str
    name: str


def _id_of(name: str) -> str:
    key = name_key(name)
    return re.sub(r"[\W_]+", "-", key.replace("'", "")).strip("-") or key


def item_called(campaign: Campaign, name: str) -> KnownItem:
    """The house rules' item with this id or name, or else one whose id is made from the name."""
    items = campaign.house_rules.items
    defined = [KnownItem(id, rule.name or id) for id, rule in items.items() if rule]
    meant = _id_of(name)
    return next(
        chain(
            (each for each in defined if each.id == name),
            (each for each in defined if name_key(each.name) == name_key(name)),
            (each for each in defined if meant in (_id_of(each.id), _id_of(each.name))),
        ),
        KnownItem(meant, name),
    )


def give_items(table: Table, survivor: str, name: str, count: int = 1) -> Events:
    yield ItemAdded(survivor, *item_called(table.campaign, name), count)


def stash_items(table: Table, party: str | None, name: str, count: int = 1) -> Events:
    name = item_called(table.campaign, name).name
    yield Stashed(
        party, Goods(items={spelling(name, table.campaign.world.stash(party).items) or name: count})
    )
