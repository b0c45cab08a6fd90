"""Who keeps a counter or owes a roll, and how a roll comes to be owed."""

from collections.abc import Sequence

from events.campaign.tables import RollOwed
from projections.campaign.tables import debts_of
from projections.state.campaign import Campaign
from projections.state.counters import Keeper
from rules.action import Events
from rules.table import Table

MAX_OWED = 100


def members_of(campaign: Campaign, party: str | None) -> list[str]:
    """Those who are living."""
    return [each.id for each in campaign.living() if each.party == party]


def keepers_for(
    campaign: Campaign, keeper: Keeper, kind: str, members: Sequence[str] | None = None
) -> list[Keeper]:
    """Who gets what is for a `kind` of keeper: a survivor's party, or those of a party who are living."""
    if kind == "party":
        party = campaign.survivors[keeper.survivor].party if keeper.survivor else keeper.party
        return [Keeper(party=party)] if party else []
    if keeper.survivor:
        members = [keeper.survivor]
    elif members is None:
        members = members_of(campaign, keeper.party)
    return [Keeper(id) for id in members if campaign.survivors[id].living]


def can_owe(campaign: Campaign, keeper: Keeper, table: str) -> bool:
    return len(debts_of(campaign, keeper, table)) < MAX_OWED


def owe(
    table: Table, keeper: Keeper, id: str, *, debt: str, reason: str, members: Sequence[str] | None = None
) -> Events:
    """A roll on the table `id`. `debt` must come out the same whenever a redo meets the same cause."""
    if rule := table.campaign.house_rules.tables.get(id):
        for each in keepers_for(table.campaign, keeper, rule.of, members):
            if can_owe(table.campaign, each, id):
                yield RollOwed(id, rule.name or id, debt, reason, *each)
