"""Counters, and the parties that keep them. A removed counter keeps its balances, in case it comes back."""

from typing import Any

from msgspec.structs import replace

from events.campaign.counters import CounterChanged, MidnightPassed
from events.campaign.course import HouseRulesChanged
from events.campaign.people import PartyRenamed
from events.survivors import SurvivorAdded, SurvivorUpdated
from projections.battles.scores import is_on_roster
from projections.fold import folds, reacts_to
from projections.grammar import agreed, sounds_plural
from projections.state.campaign import Campaign
from projections.state.counters import Keeper, Party
from projections.state.models import Survivor
from projections.story import Names, day_of, listed, tells


def _starts(campaign: Campaign, kind: str) -> dict[str, int]:
    return {id: rule.start for id, rule in campaign.house_rules.counters.items() if rule and rule.of == kind}


def account_of(campaign: Campaign, keeper: Keeper) -> Survivor | Party:
    if keeper.survivor:
        return campaign.survivors[keeper.survivor]
    return campaign.parties.get(keeper.party or "") or Party(_starts(campaign, "party"))


@folds(CounterChanged)
def _change(campaign: Campaign, event: CounterChanged) -> None:
    held = account_of(campaign, Keeper(event.survivor, event.party))
    counters = held.counters | {event.counter: event.balance}
    gained = held.gained | {event.counter: event.gained}
    if event.survivor:
        campaign.change_survivor(event.survivor, counters=counters, gained=gained)
    elif event.party:
        campaign.parties[event.party] = Party(counters, gained)


@folds(MidnightPassed)
def _pass(campaign: Campaign, event: MidnightPassed) -> None:
    campaign.clock = event.at
    for change in event.changes:
        _change(campaign, change)


@reacts_to(HouseRulesChanged)
def _open_new_counters(campaign: Campaign, event: HouseRulesChanged) -> None:
    if "counters" not in event.house_rules:
        return
    for kind, accounts in (("survivor", campaign.survivors), ("party", campaign.parties)):
        _open(accounts, _starts(campaign, kind))


def _open(accounts: dict[str, Any], starts: dict[str, int]) -> None:
    for key, held in list(accounts.items()):
        accounts[key] = replace(held, counters=starts | held.counters)


@reacts_to(SurvivorAdded)
def _recruit(campaign: Campaign, event: SurvivorAdded) -> None:
    if campaign.house_rules.counters:
        campaign.change_survivor(event.survivor, counters=_starts(campaign, "survivor"))
    _found(campaign, event.party)


@reacts_to(SurvivorUpdated)
def _change_party(campaign: Campaign, event: SurvivorUpdated) -> None:
    if "party" not in event.details:
        return
    _found(campaign, event.details["party"])
    # A party that was only a slip of the pen goes with its last member.
    owing = {each.party for each in campaign.owed}
    for name, party in list(campaign.parties.items()):
        if not (party.gained or name in owing or is_on_roster(campaign, "party", name)):
            del campaign.parties[name]


def _found(campaign: Campaign, party: str | None) -> None:
    if party and party not in campaign.parties:
        campaign.parties[party] = Party(_starts(campaign, "party"))


@reacts_to(PartyRenamed)
def _rename(campaign: Campaign, event: PartyRenamed) -> None:
    """Where two are merged, the stores have been moved over already."""
    if moved := campaign.parties.pop(event.party, None):
        campaign.parties.setdefault(event.to, moved)


def keeper_does(survivor: str | None, party: str | None, names: Names, phrase: str) -> str:
    if survivor:
        return f"{names[survivor]} {phrase}"
    return f"{party} {agreed(phrase, plural=sounds_plural(party or ''))}"


def _in_words(event: CounterChanged, names: Names, spends: str, short: str) -> str:
    deed = f"{'gains' if event.by > 0 else spends} {abs(event.by) or 'no'} {event.name}"
    return keeper_does(event.survivor, event.party, names, f"{deed}{short}" if event.short else deed)


# The balance is left to the ledger, or one change to the past would reword every later sentence.
@tells(CounterChanged)
def _changed(event: CounterChanged, names: Names) -> str:
    return f"{_in_words(event, names, 'gives up', ', all that was left')} ({event.reason.rstrip('.')})."


@tells(MidnightPassed)
def _passed(event: MidnightPassed, names: Names) -> str:
    changes = listed([_in_words(each, names, "uses", f" ({each.short} short)") for each in event.changes])
    return f"Day {day_of(event.at)} begins{f': {changes}' if changes else ''}."
