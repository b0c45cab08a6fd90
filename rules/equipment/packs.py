"""Finding an item by whatever it is called, in the house rules, a pack or a stash."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from typing import Annotated, NamedTuple

from msgspec import Meta

from events.campaign.effects import Effects
from events.equipment.items import ItemAdded
from events.equipment.stash import Goods, Stashed, Unstashed
from events.fields import Count
from projections.equipment.stash import stash_of
from projections.names import name_key
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from rules.action import Events
from rules.fields import ItemName
from rules.refusals import Forbidden
from rules.table import Table

MAX_KINDS = 200

ItemCounts = Annotated[dict[ItemName, Count], Meta(max_length=MAX_KINDS)]
PackedItem = Annotated[ItemName, Meta(extra={"offers": "packed_item"})]


class KnownItem(NamedTuple):
    id: str
    name: str


def _id_of(name: str) -> str:
    key = name_key(name)
    return re.sub(r"[\W_]+", "-", key.replace("'", "")).strip("-") or key


class ItemFinder:
    """An item is one of the house rules', by id or by name, or else has an id made from its name.

    A pack or a stash may hold one from before it was put in the house rules, or renamed there.
    """

    def __init__(self, campaign: Campaign) -> None:
        self._campaign = campaign
        self._by_id = {
            id: KnownItem(id, rule.name or id) for id, rule in campaign.house_rules.items.items() if rule
        }
        self._defined = {_id_of(id): item for id, item in self._by_id.items()}
        self._defined |= {_id_of(item.name): item for item in self._by_id.values()}

    def called(self, name: str) -> KnownItem:
        id = _id_of(name)
        return self._by_id.get(name) or self._defined.get(id) or KnownItem(id, name)

    def is_defined(self, name: str) -> bool:
        return self.called(name).id in self._by_id

    def slip_for(self, name: str) -> KnownItem | None:
        """The one of the house rules' that a name is very like, without being it."""
        if self.is_defined(name):
            return None
        near = get_close_matches(_id_of(name), self._defined, n=1, cutoff=0.85)
        return self._defined[near[0]] if near else None

    def doubt_about(self, name: str) -> str | None:
        meant = self.slip_for(name)
        return meant and f"{name} is none of the club's items, and so has no use. Did you mean {meant.name}?"

    def use_of(self, item: KnownItem) -> Effects:
        rule = self._campaign.house_rules.items.get(item.id)
        return rule.use if rule else ()

    def pack(self, survivor: Survivor) -> dict[str, KnownItem]:
        """What each id in a pack stands for today."""
        return {id: self._by_id.get(id) or self.called(each.name) for id, each in survivor.items.items()}

    def in_pack(self, survivor: Survivor, name: str) -> KnownItem | None:
        """Under the id that it has there."""
        meant = self.called(name).id
        held = (
            KnownItem(id, item.name) for id, item in self.pack(survivor).items() if meant in (id, item.id)
        )
        return next(held, None)

    def for_pack(self, survivor: Survivor, name: str) -> KnownItem:
        return self.in_pack(survivor, name) or self.called(name)

    def in_stash(self, party: str | None, name: str) -> str | None:
        """The name that it has there."""
        held, meant = self._campaign.world.stash(party).items, self.called(name).id
        return name if name in held else next((each for each in held if self.called(each).id == meant), None)


def give_items(table: Table, survivor: str, name: str, count: int = 1) -> Events:
    finder = ItemFinder(table.campaign)
    yield ItemAdded(survivor, *finder.for_pack(table.survivor(survivor), name), count)


def give_all(table: Table, survivor: str, items: Mapping[str, int]) -> Events:
    for name, count in items.items():
        yield from give_items(table, survivor, name, count)
        require_room(table, survivor)


def require_room(table: Table, id: str) -> None:
    if len((survivor := table.survivor(id)).items) > MAX_KINDS:
        raise Forbidden(None, f"{survivor.name} cannot carry more than {MAX_KINDS} kinds of item.")


def from_pack(table: Table, survivor: Survivor, name: str, count: int) -> tuple[KnownItem, int]:
    """An item that a survivor is to part with, and how many of it."""
    finder = ItemFinder(table.campaign)
    if (item := finder.in_pack(survivor, name)) is None:
        raise Forbidden(None, f"{survivor.name} has no {finder.called(name).name}.")
    return item, _at_most(table, count, survivor.items[item.id].count, f"{item.name}: {survivor.name}")


def from_stash(table: Table, party: str | None, name: str, count: int) -> Goods:
    finder = ItemFinder(table.campaign)
    if (kept_as := finder.in_stash(party, name)) is None:
        raise Forbidden(None, f"There is no {finder.called(name).name} in {stash_of(party)}.")
    there = table.campaign.world.stash(party).items[kept_as]
    return Goods(items={kept_as: _at_most(table, count, there, f"{kept_as}: {stash_of(party)}")})


def _at_most(table: Table, count: int, there: int, holder: str) -> int:
    return table.cap(count, there, None, f"{holder} has only {there}.")


def for_stash(table: Table, party: str | None, name: str, count: int) -> Goods:
    finder = ItemFinder(table.campaign)
    return Goods(items={finder.in_stash(party, name) or finder.called(name).name: count})


def stash_items(table: Table, party: str | None, name: str, count: int = 1) -> Events:
    yield Stashed(party, for_stash(table, party, name, count))


def take_items(table: Table, survivor: Survivor, name: str, count: int) -> Events:
    """From their party's stash into their pack."""
    item = ItemFinder(table.campaign).for_pack(survivor, name)
    yield Unstashed(survivor.party, from_stash(table, survivor.party, name, count), survivor.id, item.id)
