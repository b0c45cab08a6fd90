"""Counters, items and marks as the columns of a sheet of survivors."""

import json
import re
from collections.abc import Callable, Collection
from functools import partial

from app.files.rosters.names import how_many
from app.files.sheets.header import KINDS, fields_of
from app.files.sheets.weapons import NOTHING
from app.files.stats import key_of
from projections.marks import mark_in_words
from projections.names import name_key
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from rules.equipment.packs import ItemFinder

Column = Callable[[Survivor], str | int]

_AMBIGUOUS = re.compile(r'[;,"(]|\b[xX]\d+$|\)$')


def _quoted(name: str, *, is_counted: bool = False) -> str:
    is_ambiguous = is_counted or _AMBIGUOUS.search(name) or name.casefold() in NOTHING
    return json.dumps(name, ensure_ascii=False) if is_ambiguous else name


def _counter(id: str, survivor: Survivor) -> int:
    return survivor.counters.get(id, 0)


def _items(finder: ItemFinder, survivor: Survivor) -> str:
    counts = ((item.name, survivor.items[id].count) for id, item in finder.pack(survivor).items())
    return "; ".join(
        _quoted(name, is_counted=how_many(name)[1] != name) + f" x{count}" * (count > 1)
        for name, count in counts
    )


def _marks(survivor: Survivor) -> str:
    return "; ".join(
        _quoted(each.name) + mark_in_words(each).removeprefix(each.name) for each in survivor.marks
    )


def survivor_counters(campaign: Campaign) -> dict[str, str]:
    """The name of each, by id."""
    counters = campaign.house_rules.counters.items()
    return {id: rule.name or id for id, rule in counters if rule and rule.of == "survivor"}


def gained_columns(campaign: Campaign, others: Collection[str]) -> dict[str, Column]:
    """By heading, those that the campaign uses. A counter is never headed like one of the `others`."""
    columns: dict[str, Column] = {}
    for id, name in survivor_counters(campaign).items():
        taken = map(name_key, (*others, *columns, "items", "marks"))
        is_free = name_key(name) not in taken and fields_of([name]) == [None] and key_of(name) not in KINDS
        columns[name if is_free else f"counter: {id}"] = partial(_counter, id)
    if any(each.items for each in campaign.survivors.values()):
        columns["items"] = partial(_items, ItemFinder(campaign))
    if any(each.marks for each in campaign.survivors.values()):
        columns["marks"] = _marks
    return columns
