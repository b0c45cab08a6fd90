"""Bites, treatment, hourly tests, recovery and turning."""

from msgspec.structs import replace

from events.infection import (
    BitesSet,
    InfectionTested,
    InfectionTreated,
    SurvivorBitten,
    SurvivorRecovered,
    SurvivorTurned,
)
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.state.models import Infection
from projections.story import Names, counted, says, tells


@folds(SurvivorBitten)
def _bite(campaign: Campaign, event: SurvivorBitten) -> None:
    survivor = campaign.survivors[event.survivor]
    infection = survivor.infection or Infection(campaign.clock, event.next_test_at, (), secret=event.secret)
    if event.origin not in infection.origins:
        infection = replace(infection, origins=(*infection.origins, event.origin))
    campaign.change_survivor(
        survivor.id,
        status="infected" if survivor.status == "alive" else survivor.status,
        infection=infection if survivor.living else None,
        bites=survivor.bites + 1,
        bites_taken=survivor.bites_taken + 1,
    )


@folds(BitesSet)
def _set_bites(campaign: Campaign, event: BitesSet) -> None:
    survivor = campaign.survivors[event.survivor]
    taken = survivor.bites_taken + event.bites - survivor.bites
    campaign.change_survivor(survivor.id, bites=event.bites, bites_taken=taken)


@folds(InfectionTreated)
def _treat(campaign: Campaign, event: InfectionTreated) -> None:
    if infection := campaign.survivors[event.survivor].infection:
        treated = replace(infection, treatment=infection.treatment + event.modifier)
        campaign.change_survivor(event.survivor, infection=treated)


@folds(InfectionTested)
def _test(campaign: Campaign, event: InfectionTested) -> None:
    campaign.clock = event.at
    if (infection := campaign.survivors[event.survivor].infection) and event.next_test_at is not None:
        tested = replace(infection, tests=infection.tests + 1, next_test_at=event.next_test_at)
        campaign.change_survivor(event.survivor, infection=tested)


@folds(SurvivorRecovered)
def _recover(campaign: Campaign, event: SurvivorRecovered) -> None:
    status = campaign.survivors[event.survivor].status
    campaign.change_survivor(
        event.survivor, status="alive" if status == "infected" else status, infection=None, bites=0
    )


@folds(SurvivorTurned)
def _turn(campaign: Campaign, event: SurvivorTurned) -> None:
    campaign.change_survivor(event.survivor, status="turned", infection=None)


says(SurvivorBitten, lambda event, names: f"{names[event.survivor]} is bitten.")
says(BitesSet, lambda event, names: f"{names[event.survivor]} now has {counted(event.bites, 'bite')}.")
says(SurvivorRecovered, lambda event, names: f"{names[event.survivor]} has recovered.")
says(SurvivorTurned, lambda event, names: f"{names[event.survivor]} has turned.")


@tells(InfectionTreated)
def _treated(event: InfectionTreated, names: Names) -> str:
    note = f" ({event.note})" if event.note else ""
    rolls = "infection rolls, if infected" if event.regardless else "infection rolls"
    return f"{names[event.survivor]} is treated{note}: {event.modifier:+} on {rolls}."


@tells(InfectionTested)
def _tested(event: InfectionTested, names: Names) -> str:
    roll = f"{event.roll} ({event.modifier:+})" if event.modifier else event.roll
    verdict = {"holds": "no change", "recovers": "the fever breaks", "turns": "it takes hold"}[event.verdict]
    return f"{names[event.survivor]} rolls {roll} against the infection: {verdict}."
