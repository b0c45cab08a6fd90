"""Midnight: what places yield, what the living use, and what comes of running out."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from events.campaign.counters import CounterChanged, MidnightPassed
from events.campaign.tables import RollOwed
from projections.campaign.counters import account_of
from projections.state.campaign import Campaign
from projections.state.counters import Keeper
from projections.story import DAY, counted, day_of
from rules.action import Events
from rules.campaign.counters import change_of, milestones
from rules.campaign.debts import keepers_for
from rules.campaign.due import Due
from rules.table import Table


class Nightly(NamedTuple):
    """What is added to a counter at each midnight. `eaters` are the survivors whose upkeep it is."""

    keeper: Keeper
    counter: str
    by: int
    reason: str
    eaters: tuple[str, ...] = ()


def nightly(campaign: Campaign) -> Iterator[Nightly]:
    """Yields come first, so that they can be eaten the same night."""
    counters = campaign.house_rules.counters
    for place in campaign.world.locations.values():
        for id, by in place.yields.items() if place.held_by else ():
            if by and (rule := counters.get(id)) and rule.of == "party":
                yield Nightly(Keeper(party=place.held_by), id, by, place.name)
    daily = {id: rule for id, rule in counters.items() if rule and rule.daily_per_survivor}
    eaters = [each for each in campaign.living() if not campaign.is_paused(each.id)] if daily else []
    parties: dict[str, tuple[str, ...]] = defaultdict(tuple)
    for each in eaters:
        if each.party:
            parties[each.party] += (each.id,)
    for id, rule in daily.items():
        if rule.of == "survivor":
            yield from (
                Nightly(Keeper(each.id), id, rule.daily_per_survivor, "Upkeep", (each.id,)) for each in eaters
            )
            continue
        for party, members in parties.items():
            reason = f"Upkeep for {counted(len(members), 'survivor')}"
            yield Nightly(Keeper(party=party), id, rule.daily_per_survivor * len(members), reason, members)


class Outlook(NamedTuple):
    """`days` is how many more midnights can be paid in full, or None where it is not running down."""

    balance: int
    daily: int
    days: int | None


def outlooks(campaign: Campaign) -> dict[tuple[Keeper, str], Outlook]:
    """By keeper and counter, for all that a midnight changes, if nothing else does."""
    daily: dict[tuple[Keeper, str], int] = defaultdict(int)
    for each in nightly(campaign):
        daily[each.keeper, each.counter] += each.by
    found = {}
    for (keeper, id), by in daily.items():
        balance = account_of(campaign, keeper).counters.get(id, 0)
        found[keeper, id] = Outlook(balance, by, balance // -by if by < 0 else None)
    return found


def _reckon(campaign: Campaign, minute: int) -> tuple[list[CounterChanged], list[RollOwed]]:
    rules, changes, debts = campaign.house_rules, [], []
    latest: dict[tuple[Keeper, str], CounterChanged] = {}
    owing = {(each.survivor, each.party, each.table, each.debt) for each in campaign.owed}
    for keeper, id, by, reason, eaters in nightly(campaign):
        change = latest[keeper, id] = change_of(campaign, keeper, id, by, reason, latest.get((keeper, id)))
        if change.by:
            changes.append(change)
        on = (counter := rules.counters[id]) and counter.when_out
        if change.short and eaters and on and (table := rules.tables.get(on)):
            # The debt does not name the night, so a roll for hunger outlives a change in when it began.
            debt, why = f"{id}:out", f"Out of {change.name} on day {day_of(minute)}"
            debts += [
                RollOwed(on, table.name or on, debt, why, *each)
                for each in keepers_for(campaign, keeper, table.of, eaters)
                if (*each, on, debt) not in owing
            ]
            owing.update((each.survivor, each.party, each.table, each.debt) for each in debts)
    return changes, debts


def _midnight(table: Table, minute: int) -> Events:
    changes, debts = _reckon(table.campaign, minute)
    survivors = dict.fromkeys(each.survivor for each in changes if each.survivor)
    yield MidnightPassed(minute, tuple(changes), tuple(survivors))
    for change in changes:
        yield from milestones(table, change)
    yield from debts


def midnights(campaign: Campaign) -> Iterator[Due]:
    """One at which nothing would happen is no event."""
    minute = day_of(campaign.clock) * DAY
    if campaign.house_rules.counters and any(_reckon(campaign, minute)):
        yield Due(minute, "", _midnight)
