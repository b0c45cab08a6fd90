"""Plans. One is kept until its battle ends, since its briefing and objectives are wanted at the table."""

from msgspec.structs import replace

from events.battles import BattleEnded
from events.campaign.locations import LocationRemoved
from events.campaign.people import PartyRenamed
from events.plans import BattleCancelled, BattlePlan, BattlePlanned, ObjectiveAchieved
from projections.fold import folds, reacts_to
from projections.names import renamed
from projections.state.campaign import Campaign
from projections.story import Names, listed, says, tells

_IN_WORDS = {"scheduled_for": "date", "location": "place", "mode": "game"}


def _revise(campaign: Campaign, plan: BattlePlan) -> None:
    if was := campaign.plans.get(plan.id):
        plan = replace(plan, revision=was.revision + 1, gm_notes=was.gm_notes)
    campaign.plans[plan.id] = plan


@folds(BattlePlanned)
def _plan(campaign: Campaign, event: BattlePlanned) -> None:
    _revise(campaign, event.plan)


@folds(BattleCancelled)
def _cancel(campaign: Campaign, event: BattleCancelled) -> None:
    del campaign.plans[event.battle]


@reacts_to(BattleEnded)
def _played(campaign: Campaign, event: BattleEnded) -> None:
    campaign.plans.pop(event.battle, None)


@reacts_to(PartyRenamed)
def _follow_party(campaign: Campaign, event: PartyRenamed) -> None:
    for plan in [each for each in campaign.plans.values() if event.party in each.parties]:
        _revise(campaign, replace(plan, parties=renamed(plan.parties, event.party, event.to)))


@reacts_to(LocationRemoved)
def _lose_place(campaign: Campaign, event: LocationRemoved) -> None:
    for plan in [each for each in campaign.plans.values() if each.location == event.location]:
        _revise(campaign, replace(plan, location=None))


says(BattleCancelled, lambda event, _: f"{event.name} is called off.")
says(ObjectiveAchieved, lambda event, _: f"An objective goes to {event.by}: {event.text.rstrip('.')}.")


@tells(BattlePlanned)
def _planned(event: BattlePlanned, _: Names) -> str:
    plan = event.plan
    date = f" for {_dated(plan.scheduled_for)}" if plan.scheduled_for else ""
    place = f" at {event.place}" if event.place else ""
    if not event.changed:
        return f"{plan.name} is planned{date}{place}."
    what = listed([_IN_WORDS.get(each, each) for each in event.changed])
    moved = (date or place) and {"scheduled_for", "location"} & set(event.changed)
    return f"The plan for {plan.name} changes its {what}." + (
        f" It is now set{date}{place}." if moved else ""
    )


def _dated(stamp: str) -> str:
    """In the zone that it was given in, since a sentence is the same for every reader."""
    zone = "" if stamp.endswith(("Z", "00:00")) else stamp[-6:]
    return f"{stamp[:10]}, {stamp[11:16]} (UTC{zone})"
