"""Merging a change into a club's counters, items and tables."""

import msgspec

from projections.story import spoken
from rules.campaign.house_rules.figures import Figures
from rules.refusals import Invalid
from rules.table import Table


def merged(rule: str, table: Table, id: str, change: Figures | None) -> Figures | None:
    """The whole of a counter, item or table once a change is made, or None where it is removed."""
    held = getattr(table.campaign.house_rules, rule).get(id)
    if change is None:
        if held is None:
            table.refuse_live(Invalid(f"house_rules.{rule}.{id}", f"There is no {rule[:-1]} called {id}."))
        elif rule == "tables" and any(each.table == id for each in table.campaign.owed):
            table.warn(f"The rolls that were still owed on {held.name} are no longer owed.")
        return None
    whole: Figures = msgspec.to_builtins(held or {}) | change
    return whole | {"name": whole.get("name") or spoken(id).capitalize()}
