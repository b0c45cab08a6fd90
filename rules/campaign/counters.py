"""Changing a counter, and the rolls that gaining it earns."""

from events.campaign.counters import CounterChanged
from events.campaign.people import PartyRenamed
from projections.campaign.counters import account_of
from projections.state.campaign import Campaign
from projections.state.counters import Keeper
from projections.story import spoken
from rules.action import Events
from rules.campaign.debts import MAX_OWED, owe
from rules.table import Table


def counter_name(campaign: Campaign, id: str) -> str:
    rule = campaign.house_rules.counters.get(id)
    return (rule and rule.name) or spoken(id).capitalize()


def change_of(
    campaign: Campaign, keeper: Keeper, id: str, by: int, reason: str, after: CounterChanged | None = None
) -> CounterChanged:
    """What adding `by` comes to: now, or `after` a change that is not yet folded in."""
    held = account_of(campaign, keeper)
    balance, gained = (
        (after.balance, after.gained) if after else (held.counters.get(id, 0), held.gained.get(id, 0))
    )
    real = max(by, -balance)
    name = counter_name(campaign, id)
    return CounterChanged(id, name, real, balance + real, gained + max(0, by), reason, *keeper, real - by)


def change_counter(table: Table, keeper: Keeper, id: str, by: int, reason: str) -> Events:
    """It stops at 0, and refuses nothing."""
    if (change := change_of(table.campaign, keeper, id, by, reason)).by:
        yield change
        yield from milestones(table, change)


def milestones(table: Table, change: CounterChanged) -> Events:
    rule = table.campaign.house_rules.counters[change.counter]
    if not (rule and (every := rule.every)) or change.by < 0:
        return
    first = ((change.gained - change.by) // every.gained + 1) * every.gained
    keeper = Keeper(change.survivor, change.party)
    for total in range(first, change.gained + 1, every.gained)[:MAX_OWED]:
        debt, reason = f"{change.counter}:{total}", f"{total} {change.name} gained"
        yield from owe(table, keeper, every.table, debt=debt, reason=reason)


def pool_stores(campaign: Campaign, merge: PartyRenamed) -> Events:
    """Move one party's counters to the other, so that both statements add up. It earns no roll."""
    if not (merge.to in campaign.parties and (moved := campaign.parties.get(merge.party))):
        return
    for id, balance in moved.counters.items():
        if balance or moved.gained.get(id):
            held, name = campaign.parties[merge.to], counter_name(campaign, id)
            gained = held.gained.get(id, 0) + moved.gained.get(id, 0)
            total = held.counters.get(id, 0) + balance
            yield CounterChanged(id, name, -balance, 0, 0, f"Merged into {merge.to}", party=merge.party)
            yield CounterChanged(
                id, name, balance, total, gained, f"Brought by {merge.party}", party=merge.to
            )
