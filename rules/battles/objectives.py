"""What a battle was fought for: its plan's objectives, and the place itself."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta

from events.fields import Slug
from events.plans import Objective, ObjectiveAchieved
from projections.names import names_in
from rules.action import Events
from rules.battles.plans import MAX_OBJECTIVES
from rules.battles.result import is_a_side, sides_in
from rules.campaign.effects import apply_effects
from rules.campaign.locations import claim
from rules.fields import PartyName, PartyOrPlayer
from rules.refusals import Invalid
from rules.table import Table

Achieved = Annotated[
    dict[Annotated[Slug, Meta(extra={"refers": "objective"})], PartyOrPlayer],
    Meta(
        max_length=MAX_OBJECTIVES,
        description="For each of its plan's objectives, the party or player who achieved it.",
        examples=[{"cab": "Dockers"}],
    ),
]
ClaimedBy = Annotated[PartyName | None, Meta(description="The party that now holds the battle's location.")]


def achievements(table: Table, achieved: Mapping[str, str]) -> list[tuple[Objective, str]]:
    """Each objective with who achieved it, in the plan's order. A redo goes on without any that are gone."""
    if not achieved:
        return []
    battle, campaign = table.battle, table.campaign
    plan = campaign.plans.get(battle.id)
    objectives = {each.id: each for each in plan.objectives} if plan else {}
    known = {name for name in achieved.values() if is_a_side(campaign, battle, name)}
    for id, name in achieved.items():
        if id not in objectives:
            table.refuse_live(Invalid(f"objectives.{id}", f"{battle.name} has no objective called {id}."))
        elif name not in known:
            table.refuse_live(Invalid(f"objectives.{id}", f"There is no party or player called {name}."))
        else:
            _warn_if_absent(table, name)
    return [(each, achieved[id]) for id, each in objectives.items() if achieved.get(id) in known]


def reward(table: Table, objective: Objective, by: str) -> Events:
    """An exhibition's points count, as its result does, but it has no effects."""
    yield ObjectiveAchieved(objective.id, objective.text, by, objective.points)
    if not objective.effects or table.battle.stakes == "exhibition":
        return
    team = [table.campaign.survivors[id] for id in table.battle.survivors]
    party: str | None = by
    theirs = [each.id for each in team if each.party == by]
    if by not in names_in(table.campaign, "party"):
        if not (theirs := [each.id for each in team if each.player == by]):
            table.warn(f"No survivor of {by}'s took part, so the objective gives only its points.")
            return
        party = table.campaign.survivors[theirs[0]].party
    yield from apply_effects(
        table, objective.effects, party=party, members=theirs or None, reason=objective.text
    )


def claim_place(table: Table, party: str) -> Events:
    battle, world = table.battle, table.campaign.world
    if party not in names_in(table.campaign, "party"):
        table.refuse_live(Invalid("claimed_by", f"There is no party called {party}."))
    elif (place := world.locations.get(world.scene(battle.id).location or "")) is None:
        table.refuse_live(Invalid("claimed_by", f"{battle.name} has no location to claim. Say where it was."))
    elif battle.stakes == "exhibition":
        table.warn(f"{battle.name} was an exhibition, so {place.name} does not change hands.")
    else:
        _warn_if_absent(table, party)
        yield from claim(table, place.id, party)


def _warn_if_absent(table: Table, name: str) -> None:
    if name not in sides_in(table.campaign, table.battle):
        table.warn(f"{name} took no part in {table.battle.name}.")
