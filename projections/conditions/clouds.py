"""Clouds forming, drifting and dispersing."""

from msgspec.structs import replace

from events.battles import BattleJoined, BattleStarted
from events.conditions.clouds import (
    CloudCovered,
    CloudDispersed,
    CloudDrifted,
    CloudFormed,
    CloudKind,
    CloudStayed,
)
from events.survivors import SurvivorRetired
from events.zombies import ZombiesDestroyed, ZombiesRemoved, ZombiesSplit
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.conditions import Cloud
from projections.story import Names, listed, says, tells


@folds(CloudFormed)
def _form(campaign: Campaign, event: CloudFormed) -> None:
    campaign.clouds[event.cloud] = Cloud(event.cloud, event.kind, event.battle, event.inside)


@folds(CloudCovered)
def _cover(campaign: Campaign, event: CloudCovered) -> None:
    campaign.clouds[event.cloud] = replace(campaign.clouds[event.cloud], inside=event.inside)


@folds(CloudDrifted)
def _drift(campaign: Campaign, event: CloudDrifted) -> None:
    campaign.clouds[event.cloud] = replace(campaign.clouds[event.cloud], inside=())


@folds(CloudDispersed)
def _disperse(campaign: Campaign, event: CloudDispersed) -> None:
    del campaign.clouds[event.cloud]


def _swap(campaign: Campaign, id: str, others: tuple[str, ...]) -> None:
    for cloud in list(campaign.clouds.values()):
        if id in cloud.inside:
            inside = (*(each for each in cloud.inside if each != id), *others)
            campaign.clouds[cloud.id] = replace(cloud, inside=inside)


@reacts_to(ZombiesDestroyed, ZombiesRemoved)
def _lose_group(campaign: Campaign, event: ZombiesDestroyed | ZombiesRemoved) -> None:
    # Its id may be used again, by a group that stands elsewhere.
    if campaign.clouds and not event.left:
        _swap(campaign, event.zombies, ())


@reacts_to(ZombiesSplit)
def _split(campaign: Campaign, event: ZombiesSplit) -> None:
    _swap(campaign, event.zombies, (event.zombies, event.into))


@reacts_to(BattleStarted)
def _set_out(campaign: Campaign, event: BattleStarted) -> None:
    for id in event.survivors if campaign.clouds else ():
        _swap(campaign, id, ())


@reacts_to(BattleJoined)
def _arrive(campaign: Campaign, event: BattleJoined) -> None:
    _swap(campaign, event.model, ())


@reacts_to(SurvivorRetired)
def _retire(campaign: Campaign, event: SurvivorRetired) -> None:
    _swap(campaign, event.survivor, ())


def _cloud(id: str, kind: CloudKind) -> str:
    return f"{kind} cloud" if id == kind else f"{kind} cloud ({id})"


says(CloudStayed, lambda event, _: f"The {_cloud(event.cloud, event.kind)} hangs where it is.")
says(CloudDispersed, lambda event, _: f"The {_cloud(event.cloud, event.kind)} disperses.")


@tells(CloudFormed)
def _formed(event: CloudFormed, names: Names) -> str:
    over = f" over {listed([names[id] for id in event.inside])}" if event.inside else ""
    blocks = ", and blocks sight" if event.kind in ("smoke", "blind") else ""
    return f"A {_cloud(event.cloud, event.kind)} spreads{over}{blocks}."


@tells(CloudCovered)
def _covered(event: CloudCovered, names: Names) -> str:
    who = listed([names[id] for id in event.inside]) or "nobody"
    return f"The {_cloud(event.cloud, event.kind)} now covers {who}."


@tells(CloudDrifted)
def _drifted(event: CloudDrifted, _: Names) -> str:
    cloud = _cloud(event.cloud, event.kind)
    return f'The {cloud} drifts {event.inches}" with the wind: move it, and record whom it covers now.'
