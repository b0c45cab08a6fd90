"""Clouds of smoke and gas, and what they do to those inside (W15, W6, Z7)."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from msgspec import Meta

from events.conditions.clouds import (
    CloudCovered,
    CloudDispersed,
    CloudDrifted,
    CloudFormed,
    CloudKind,
    CloudStayed,
)
from events.conditions.holding import ConditionAvoided
from events.fields import Slug
from projections.state.campaign import Campaign
from projections.state.conditions import Cloud
from projections.state.models import Model, Survivor
from rules.action import Action, Events, Who, action
from rules.conditions.hazards import hazard_rolls, suffer
from rules.conditions.holding import afflict, afflicted, as_now, clouds_over, has, held, relieve, ride_of
from rules.conditions.nerve import take_test
from rules.core.charts import blow
from rules.fields import MAX_LISTED, ModelId, NewCloudId, free_id
from rules.mode import INFESTATION
from rules.refusals import Unknown, taken
from rules.table import Table

FLOORS_ON = 3
GAS_STRENGTH = 3
_ROLLS = {"gas:": 6} | hazard_rolls("gas", "wound")
TURN_ROLLS = {"cloud": 6, "drift": 6, "gas:": 6, "leadership:": 6}

CloudId = Annotated[Slug, Meta(extra={"refers": "cloud"})]
Covered = Annotated[list[ModelId], Meta(max_length=MAX_LISTED, description="All who are in it, even partly.")]


def breathes_gas(campaign: Campaign, model: Model) -> bool:
    """Zombies (Z7), the masked and those in a closed vehicle do not."""
    ride = ride_of(campaign, model)
    sealed = has(campaign, model, "respirator") or (ride is not None and ride.closed)
    return isinstance(model, Survivor) and not sealed


def place_cloud(table: Table, kind: CloudKind, covered: Sequence[Model], id: str | None = None) -> Events:
    """Put a cloud over some models. A gas shell's own hits are part of its shot."""
    id = id or free_id(kind, table.campaign.clouds.__contains__)
    yield CloudFormed(id, kind, table.battle_id, tuple(dict.fromkeys(model.id for model in covered)))
    if kind != "gas":
        yield from _expose(table, kind, table.campaign.clouds[id].inside)


def _expose(table: Table, kind: CloudKind, ids: Sequence[str]) -> Events:
    for model in filter(None, map(table.campaign.model, ids)):
        if not as_now(table, model) or not breathes_gas(table.campaign, model):
            continue
        if kind == "stumm" and not held(model, "confused"):
            yield from afflict(table, model, "confused")
        elif kind == "knockdown" and not held(model, "gassed"):
            [face] = table.roll(f"gas:{model.id}", 1, f"for the gas to floor {model.name}", need=FLOORS_ON)
            if face >= FLOORS_ON:
                yield from afflict(table, model, "gassed")
            else:
                yield ConditionAvoided(model.id, "gassed")
        elif kind == "gas":
            hit = blow(model, GAS_STRENGTH, None)._replace(save=None)
            yield from suffer(table, model, "gas", GAS_STRENGTH, hits=1, blow=hit)


def _in_battle(table: Table) -> Iterator[Cloud]:
    return (cloud for cloud in list(table.campaign.clouds.values()) if cloud.battle == table.battle_id)


def _is_in(table: Table, model: Model, kind: CloudKind) -> bool:
    return any(cloud.kind == kind for cloud in clouds_over(table.campaign, model))


def disperse_gas(table: Table) -> Events:
    for cloud in _in_battle(table):
        if cloud.kind == "gas":
            yield CloudDispersed(cloud.id, cloud.kind)
    for model in afflicted(table, "gassed"):
        if not _is_in(table, model, "knockdown"):
            yield from relieve(table, model, "gassed")


def roll_for_clouds(table: Table) -> Events:
    for cloud in _in_battle(table):
        [face] = table.roll("cloud", 1, f"for the cloud {cloud.id} to disperse, stay or drift")
        fate = table.campaign.house_rules.gas_cloud_chart[face - 1]
        if fate == "disperses":
            yield CloudDispersed(cloud.id, cloud.kind)
        elif fate == "stays":
            yield CloudStayed(cloud.id, cloud.kind)
            yield from _expose(table, cloud.kind, cloud.inside)
        else:
            [inches] = table.roll("drift", 1, f"for how far the cloud {cloud.id} drifts")
            yield CloudDrifted(cloud.id, cloud.kind, inches)
    for model in afflicted(table, "confused"):
        if not _is_in(table, model, "stumm") and (yield from take_test(table, model, "stumm")):
            yield from relieve(table, model, "confused")


@action(
    "cloud.add",
    who=Who.TABLE,
    modes=INFESTATION,
    rolls=_ROLLS,
    example={"id": "haze", "kind": "smoke", "covered": ["vex"]},
)
class AddCloud(Action):
    """Place a cloud without the shot that made it (W15)."""

    kind: CloudKind
    id: NewCloudId | None = None
    covered: Covered = []

    TAKING_PART = ("covered",)

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        return {} if self.id else {"id": free_id(self.kind, campaign.clouds.__contains__)}

    def decide(self, table: Table) -> Events:
        if self.id in table.campaign.clouds:
            raise taken("cloud", self.id)
        covered = [table.model(id) for id in table.remaining(self.covered)]
        yield from place_cloud(table, self.kind, covered, self.id)
        if self.kind == "gas":
            yield from _expose(table, self.kind, [model.id for model in covered])


class CloudAction(Action):
    """An action about one cloud."""

    cloud: CloudId

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        cloud = campaign.clouds.get(self.cloud)
        return {"battle": cloud.battle} if cloud and cloud.battle and not self.battle else {}

    def found(self, table: Table) -> Cloud:
        if (cloud := table.campaign.clouds.get(self.cloud)) is None:
            there = ", ".join(table.campaign.clouds) or "none"
            raise Unknown(self.cloud, f"There is no cloud called {self.cloud}. On the table: {there}.")
        table.require(cloud.battle == table.battle_id, None, f"The cloud {cloud.id} is somewhere else.")
        return cloud


@action(
    "cloud.cover",
    who=Who.TABLE,
    modes=INFESTATION,
    rolls=_ROLLS,
    example={"cloud": "smoke", "covered": ["orla", "mob"]},
)
class CoverWithCloud(CloudAction):
    """Say who is in a cloud now. Its gas takes effect on newcomers, and on those who pass through (W15)."""

    covered: Covered = []
    passing: Annotated[Covered, Meta(description="Those who go through it and come out.")] = []

    TAKING_PART = ("covered", "passing")

    def decide(self, table: Table) -> Events:
        cloud = self.found(table)
        met = [table.model(id).id for id in table.remaining(self.participants())]
        yield CloudCovered(cloud.id, cloud.kind, tuple(id for id in met if id in self.covered))
        yield from _expose(table, cloud.kind, [id for id in met if id not in cloud.inside])


@action("cloud.remove", who=Who.TABLE, modes=INFESTATION, example={"cloud": "smoke"})
class RemoveCloud(CloudAction):
    """Take a cloud off the table."""

    def decide(self, table: Table) -> Events:
        cloud = self.found(table)
        yield CloudDispersed(cloud.id, cloud.kind)
