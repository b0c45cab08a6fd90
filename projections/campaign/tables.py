"""Rolls that are owed on a club's tables, and games that must be missed."""

from msgspec.structs import replace

from events.campaign.course import HouseRulesChanged
from events.campaign.people import PartyRenamed
from events.campaign.tables import RollOwed, RollWaived, SurvivorSidelined, TableRolled
from events.infection import SurvivorTurned
from events.survivors import SurvivorDied, SurvivorRetired
from projections.campaign.counters import keeper_does
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.counters import Keeper
from projections.story import Names, counted, tells


def debts_of(campaign: Campaign, keeper: Keeper, table: str | None = None) -> list[RollOwed]:
    """Oldest first."""
    return [
        each
        for each in campaign.owed
        if (each.survivor, each.party) == keeper and table in (None, each.table)
    ]


@folds(RollOwed)
def _owe(campaign: Campaign, event: RollOwed) -> None:
    campaign.owed += (event,)


@folds(TableRolled, RollWaived)
def _settle(campaign: Campaign, event: TableRolled | RollWaived) -> None:
    debts = debts_of(campaign, Keeper(event.survivor, event.party), event.table)
    if settled := next((each for each in debts if each.debt == event.debt), None):
        place = campaign.owed.index(settled)
        campaign.owed = campaign.owed[:place] + campaign.owed[place + 1 :]


@reacts_to(SurvivorDied, SurvivorTurned, SurvivorRetired)
def _leave(campaign: Campaign, event: SurvivorDied | SurvivorTurned | SurvivorRetired) -> None:
    if campaign.owed:
        campaign.owed = tuple(each for each in campaign.owed if each.survivor != event.survivor)


@reacts_to(HouseRulesChanged)
def _follow_tables(campaign: Campaign, event: HouseRulesChanged) -> None:
    """A debt goes with its table, or when that is no longer for such as its keeper."""
    tables = campaign.house_rules.tables
    campaign.owed = tuple(
        replace(each, name=rule.name)
        for each in campaign.owed
        if (rule := tables.get(each.table)) and rule.of == Keeper(each.survivor, each.party).kind
    )


@reacts_to(PartyRenamed)
def _rename(campaign: Campaign, event: PartyRenamed) -> None:
    campaign.owed = tuple(
        replace(each, party=event.to) if each.party == event.party else each for each in campaign.owed
    )


@folds(SurvivorSidelined)
def _sideline(campaign: Campaign, event: SurvivorSidelined) -> None:
    campaign.change_survivor(event.survivor, misses=event.games)


@tells(RollOwed)
def _owed(event: RollOwed, names: Names) -> str:
    return f"{keeper_does(event.survivor, event.party, names, 'has')} a roll to make on {event.name}."


@tells(TableRolled)
def _rolled(event: TableRolled, names: Names) -> str:
    rolls = f"{keeper_does(event.survivor, event.party, names, 'rolls')} {event.result} on {event.name}"
    told = f"{rolls}: {event.text.strip()}" if event.text.strip() else rolls
    return told if told.endswith((".", "!", "?")) else f"{told}."


@tells(RollWaived)
def _waived(event: RollWaived, names: Names) -> str:
    return f"{keeper_does(event.survivor, event.party, names, 'is')} let off a roll on {event.name}."


@tells(SurvivorSidelined)
def _sidelined(event: SurvivorSidelined, names: Names) -> str:
    who, games = names[event.survivor], counted(event.games, "game")
    if event.missed is None:
        return f"{who} must miss {games}."
    now = f"has {games} still to miss" if event.games else "is fit again"
    return f"{who} sat out {event.missed}, and {now}."
