"""A GM's word on a survivor, in force from now."""

from typing import Annotated

from msgspec import Meta

from events.fields import Amount, Text
from events.figures import SurvivorStatus
from events.infection import BitesSet, SurvivorRecovered
from events.survivors import (
    KillsScored,
    RulingMade,
    SurvivorDied,
    SurvivorDowned,
    SurvivorHealed,
    SurvivorRetired,
    SurvivorReturned,
    SurvivorWounded,
)
from events.zombies import ZombiesRemoved
from projections.secrets import hidden_infection
from projections.state.models import Survivor
from projections.story import counted, spoken
from rules.action import Events, Who, action
from rules.infection.bites import bite, turn
from rules.refusals import Forbidden, Invalid
from rules.survivors.roster import SurvivorAction
from rules.table import Table

_STANDING = ("alive", "infected")
_ENDS = {"dead": SurvivorDied, "out_of_action": SurvivorDowned, "retired": SurvivorRetired}


@action(
    "survivor.set",
    who=Who.GM,
    rolls={"decay:": None},
    example={"survivor": "vex", "status": "alive", "reason": "The antidote from the lab works."},
)
class SetSurvivor(SurvivorAction):
    """Rule on a survivor: a cure, a turning, a revival, or a count that was wrong."""

    reason: Annotated[Text, Meta(min_length=1)]
    status: SurvivorStatus | None = None
    wounds: Amount | None = None
    bites: Amount | None = None
    kills: Annotated[int, Meta(ge=0, le=1_000_000)] | None = None

    def decide(self, table: Table) -> Events:
        before = table.survivor(self.survivor)
        status = self.status or self._implied_status(table, before)
        self._check(before, status)
        # One that speaks of a hidden infection is part of that secret.
        of_bites = bool(self.bites) or self.status == "infected"
        yield RulingMade(
            before.id, self.reason, of_bites and bool(hidden_infection(table.campaign, before.id))
        )
        if self.kills is not None and self.kills != before.kills:
            yield KillsScored(before.id, self.kills - before.kills)
        if status != "turned" and before.id in table.campaign.zombies:
            yield ZombiesRemoved(before.id)
        if (status in _STANDING and not before.standing) or (status == "out_of_action" and not before.living):
            yield SurvivorReturned(before.id, before.status, max(1, before.wounds))
        yield from self._set_bites(table, status)
        if status in _STANDING:
            yield from self._set_wounds(table)
        elif status != before.status:
            yield from turn(table, before.id) if status == "turned" else [_ENDS[status](before.id)]

    def _implied_status(self, table: Table, survivor: Survivor) -> SurvivorStatus:
        if survivor.standing and self.wounds == 0:
            return table.campaign.house_rules.casualties
        if survivor.standing or (survivor.living and self.wounds):
            return "infected" if (survivor.bites if self.bites is None else self.bites) else "alive"
        return survivor.status

    def _check(self, survivor: Survivor, status: SurvivorStatus) -> None:
        if (self.status, self.wounds, self.bites, self.kills) == (None, None, None, None):
            raise Invalid("status", "Give at least one of status, wounds, bites and kills.")
        if status in _STANDING and self.bites is not None and bool(self.bites) != (status == "infected"):
            raise Invalid("bites", "The infected have at least one bite, and the healthy have none.")
        if status in _STANDING and self.wounds == 0:
            raise Invalid("wounds", f"Someone who is {status} has at least 1 wound left.")
        if status in ("dead", "out_of_action") and self.wounds:
            raise Forbidden("C8", f"Someone who is {spoken(status)} has no wounds. Set the status too.")

    def _set_bites(self, table: Table, status: SurvivorStatus) -> Events:
        survivor = table.survivor(self.survivor)
        implied = {"alive": 0, "infected": max(1, survivor.bites)}.get(status, survivor.bites)
        bites = implied if self.bites is None else self.bites
        if survivor.infection and not bites:
            yield SurvivorRecovered(survivor.id)
        elif survivor.living and bites and not survivor.infection:
            yield bite(table, survivor.id)
        if bites != table.survivor(self.survivor).bites:
            yield BitesSet(survivor.id, bites)

    def _set_wounds(self, table: Table) -> Events:
        survivor = table.survivor(self.survivor)
        if self.wounds is None or self.wounds == survivor.wounds:
            return
        detail = f"{survivor.name} has at most {counted(survivor.profile.w, 'wound')}. Change the profile."
        wounds = table.cap(self.wounds, survivor.profile.w, None, detail)
        if wounds < survivor.wounds:
            yield SurvivorWounded(survivor.id, survivor.wounds - wounds, wounds)
        else:
            yield SurvivorHealed(survivor.id, wounds)
