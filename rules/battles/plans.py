"""Planning a game, and calling it off."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from events.fields import Markdown, Name, RealMoment, Slug
from events.plans import BattleCancelled, BattlePlan, BattlePlanned, Objective
from events.secrets import GmNotesSet
from projections.names import names_in
from projections.state.campaign import Campaign
from rules.action import Action, Events, Who, action
from rules.campaign.house_rules.checks import check_effects
from rules.campaign.locations import LocationId, location_named
from rules.fields import GmNotes, ModeId, NewBattleId, PartyName, free_id, slug
from rules.mode import mode_named
from rules.refusals import Forbidden, Invalid, Unknown
from rules.table import Table

MAX_PLANS = 100
MAX_OBJECTIVES = 20
_PUBLIC = ("name", "scheduled_for", "location", "mode", "parties", "briefing", "objectives")


class PlanAction(Action):
    """Its `battle` is one that is still to come, so it is taken outside any."""


@action(
    "battle.plan",
    who=Who.GM,
    example={
        "battle": "crane",
        "name": "The crane",
        "scheduled_for": "2026-03-05T19:00:00+01:00",
        "objectives": [{"id": "cab", "text": "Hold the cab", "points": 2}],
    },
)
class PlanBattle(PlanAction, kw_only=True):
    """Plan a game. Planning it again changes what is given, and keeps the rest."""

    battle: Annotated[NewBattleId | None, Meta(description="Its id, or made from its name.")] = None
    name: Name | UnsetType = UNSET
    scheduled_for: RealMoment | UnsetType | None = UNSET
    location: LocationId | UnsetType | None = UNSET
    mode: ModeId | UnsetType | None = UNSET
    parties: Annotated[list[PartyName], Meta(max_length=50)] | UnsetType = UNSET
    briefing: Markdown | UnsetType = UNSET
    gm_notes: GmNotes | UnsetType = UNSET
    objectives: Annotated[list[Objective], Meta(max_length=MAX_OBJECTIVES)] | UnsetType = UNSET

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        stem = slug(self.name or "") or "battle"
        return {} if self.battle else {"battle": free_id(stem, campaign.knows_battle)}

    def decide(self, table: Table) -> Events:
        assert self.battle, "made_up fills it in"
        campaign = table.campaign
        _require_unplayed(campaign, self.battle)
        if was := campaign.plans.get(self.battle):
            plan = self._over(table, replace(was, revision=0, gm_notes=UNSET))
        elif not self.name:
            raise Invalid("name", "Give the game a name.")
        elif len(campaign.plans) >= MAX_PLANS:
            raise Forbidden(None, f"At most {MAX_PLANS} games can be planned. Play or cancel one first.")
        else:
            plan = self._over(table, BattlePlan(self.battle, self.name))
        changed = tuple(key for key in _PUBLIC if was and getattr(was, key) != getattr(plan, key))
        if changed or not was:
            place = location_named(campaign, plan.location).name if plan.location else None
            yield BattlePlanned(plan, place, changed)
        if self.gm_notes is not UNSET and (was or self.gm_notes):
            yield GmNotesSet(plan.name, self.gm_notes, plan=plan.id)

    def _over(self, table: Table, plan: BattlePlan) -> BattlePlan:
        given = {key: value for key in _PUBLIC if (value := getattr(self, key)) is not UNSET}
        if self.mode:
            mode_named(self.mode)
        if self.location and not table.live and self.location not in table.campaign.world.locations:
            given["location"] = None
        if self.parties is not UNSET:
            given["parties"] = tuple(dict.fromkeys(self.parties))
            for name in sorted(set(self.parties) - set(names_in(table.campaign, "party"))):
                table.warn(f"There is no party called {name} yet.")
        if self.objectives is not UNSET:
            given["objectives"] = _checked(table, self.objectives)
        return replace(plan, **given)


def _checked(table: Table, objectives: list[Objective]) -> tuple[Objective, ...]:
    """Each with an id of its own."""
    typed, found = {each.id for each in objectives}, dict[str, Objective]()
    for index, each in enumerate(objectives):
        if each.id in found:
            raise Invalid(f"objectives.{index}.id", f"Two objectives are called {each.id}.")
        if table.live:
            check_effects(table.campaign, each.effects, f"objectives.{index}.effects")
        id = each.id or free_id(slug(each.text) or "objective", lambda id: id in typed or id in found)
        found[id] = replace(each, id=id)
    return tuple(found.values())


def _require_unplayed(campaign: Campaign, id: str) -> None:
    if battle := campaign.battles.get(id):
        raise Forbidden(None, f"{battle.name} has already begun.", code="id_taken")
    if campaign.has_had_battle(id):
        raise Forbidden(None, f"The battle {id} has already been played.", code="id_taken")


@action("battle.cancel", who=Who.GM, example={"battle": "crane"})
class CancelBattle(PlanAction, kw_only=True):
    """Call off a game that was planned."""

    battle: Annotated[Slug, Meta(extra={"refers": "battle", "offers": "plan"})]

    def decide(self, table: Table) -> Events:
        _require_unplayed(table.campaign, self.battle)
        if (plan := table.campaign.plans.get(self.battle)) is None:
            raise Unknown(self.battle, f"No game called {self.battle} is planned.")
        yield BattleCancelled(plan.id, plan.name)
