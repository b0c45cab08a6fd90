"""Survivors' packs."""

from events.equipment.items import ItemAdded, ItemGiven, ItemRemoved, ItemUsed
from events.equipment.stash import Stashed, Unstashed
from projections.core.world import without
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.models import Packed
from projections.story import Names, says, tells


def _pack(campaign: Campaign, survivor: str, item: str, name: str, by: int) -> None:
    items = campaign.survivors[survivor].items
    count = by + (items[item].count if item in items else 0)
    items = items | {item: Packed(name, count)} if count else without(items, [item])
    campaign.change_survivor(survivor, items=items)


@folds(ItemAdded)
def _add(campaign: Campaign, event: ItemAdded) -> None:
    _pack(campaign, event.survivor, event.item, event.name, event.count)


@folds(ItemRemoved)
def _remove(campaign: Campaign, event: ItemRemoved) -> None:
    _pack(campaign, event.survivor, event.item, event.name, -event.count)


@folds(ItemGiven)
def _give(campaign: Campaign, event: ItemGiven) -> None:
    _pack(campaign, event.survivor, event.item, event.name, -event.count)
    _pack(campaign, event.to, event.item, event.name, event.count)


@folds(ItemUsed)
def _use(campaign: Campaign, event: ItemUsed) -> None:
    _pack(campaign, event.survivor, event.item, event.name, -1)


@reacts_to(Stashed, Unstashed)
def _move(campaign: Campaign, event: Stashed | Unstashed) -> None:
    if event.survivor and event.item:
        [(name, count)] = event.goods.items.items()
        _pack(campaign, event.survivor, event.item, name, -count if isinstance(event, Stashed) else count)


def item_in_words(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ({count})"


says(
    ItemAdded, lambda event, names: f"{names[event.survivor]} gains {item_in_words(event.name, event.count)}."
)
says(
    ItemRemoved,
    lambda event, names: f"{names[event.survivor]} loses {item_in_words(event.name, event.count)}.",
)


@tells(ItemGiven)
def _given(event: ItemGiven, names: Names) -> str:
    what = item_in_words(event.name, event.count)
    if event.from_body:
        return f"{names[event.to]} takes {what} from {names.whose(event.survivor)} body."
    return f"{names[event.survivor]} gives {what} to {names[event.to]}."


@tells(ItemUsed)
def _used(event: ItemUsed, names: Names) -> str:
    return f"{names[event.survivor]} uses {event.name}{f' on {names[event.on]}' if event.on else ''}."
