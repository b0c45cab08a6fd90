"""The roster, and what befalls a survivor when only the outcome is logged."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from events.battles import BattleJoined
from events.campaign.overrides import Statline as Statline
from events.fields import Name, PictureId, Text
from events.figures import Profile, Weapon
from events.secrets import GmNotesSet
from events.survivors import (
    Gear,
    GearChanged,
    SurvivorAdded,
    SurvivorDied,
    SurvivorHealed,
    SurvivorRetired,
    SurvivorUpdated,
)
from projections.state.campaign import Campaign
from rules.action import Action, Events, Who, action
from rules.core.wounds import harm
from rules.equipment.armoury import DEFAULT_PROFILE, issue, profile_named
from rules.equipment.packs import ItemCounts, give_all
from rules.fields import GmNotes, NewModelId, PartyName, PlayerName, SurvivorId, WeaponNames, free_id, slug
from rules.refusals import Invalid, taken
from rules.survivors.figures import rewritten
from rules.table import Table

# What a player may change of their own survivor.
OWN_DETAILS = ("name", "notes", "picture")

Kit = Annotated[list[Gear], Meta(max_length=50, description="All their equipment, build and training.")]
ProfileChoice = Annotated[Name, Meta(extra={"refers": "profile"})] | Statline


def profile_from(campaign: Campaign, choice: str | Statline, over: Profile | None = None) -> Profile:
    if isinstance(choice, str):
        return profile_named(campaign, choice)
    return replace(over or profile_named(campaign, DEFAULT_PROFILE), **msgspec.to_builtins(choice))


def new_model_id(campaign: Campaign, name: str, fallback: str) -> str:
    return free_id(slug(name) or fallback, lambda id: campaign.piece(id) is not None)


def claim_id(campaign: Campaign, id: str | None) -> str:
    assert id is not None, "made_up fills it in"
    if campaign.piece(id):
        raise taken("model", id)
    return id


class SurvivorAction(Action):
    """An action about one survivor."""

    survivor: SurvivorId

    TAKING_PART = ("survivor",)


@action(
    "survivor.add",
    who=Who.GM,
    example={"id": "kell", "name": "Kell", "profile": "trooper", "weapons": ["lasgun"], "party": "Dockers"},
)
class AddSurvivor(Action):
    """Add a survivor to the roster. With `battle`, they join it at once."""

    name: Name
    id: Annotated[NewModelId | None, Meta(description="Left out, it is made from the name.")] = None
    profile: Annotated[ProfileChoice, Meta(description="A named one, or figures over the default.")] = (
        DEFAULT_PROFILE
    )
    weapons: WeaponNames = []
    party: PartyName | None = None
    player: PlayerName | None = None
    notes: Text = ""
    gear: Kit | None = None
    gm_notes: GmNotes = ""
    items: ItemCounts = {}

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        return {} if self.id else {"id": new_model_id(campaign, self.name, "survivor")}

    def decide(self, table: Table) -> Events:
        id = claim_id(table.campaign, self.id)
        profile = profile_from(table.campaign, self.profile)
        weapons = yield from issue(table, self.weapons)
        gear = tuple(dict.fromkeys(self._usual_gear(table, weapons) if self.gear is None else self.gear))
        yield SurvivorAdded(id, self.name, profile, weapons, self.party, self.player, self.notes, gear)
        yield from give_all(table, id, self.items)
        if self.gm_notes:
            yield GmNotesSet(self.name, self.gm_notes, survivor=id)
        if table.battle_id:
            yield BattleJoined(table.battle_id, id)

    def _usual_gear(self, table: Table, weapons: dict[str, Weapon]) -> Iterator[Gear]:
        """Arbites see through smoke (W15), and a webber is issued with solvent (W7)."""
        if isinstance(self.profile, str) and slug(self.profile) == "arbites":
            yield "infra_vision"
        if any("web" in table.campaign.armoury[weapon.type].traits for weapon in weapons.values()):
            yield "solvent"


@action("survivor.update", who=Who.OWN, while_paused=True, example={"survivor": "vex", "profile": {"bs": 4}})
class UpdateSurvivor(SurvivorAction):
    """Change a survivor's details. Figures in `profile` go over those that they have."""

    name: Name | UnsetType = UNSET
    player: PlayerName | UnsetType | None = UNSET
    party: PartyName | UnsetType | None = UNSET
    profile: ProfileChoice | UnsetType = UNSET
    notes: Text | UnsetType = UNSET
    gear: Kit | UnsetType = UNSET
    gm_notes: GmNotes | UnsetType = UNSET
    picture: PictureId | UnsetType | None = UNSET

    def reserved(self) -> Sequence[str]:
        fields = (each.name for each in msgspec.structs.fields(UpdateSurvivor) if each.default is UNSET)
        return [name for name in fields if name not in OWN_DETAILS and getattr(self, name) is not UNSET]

    def decide(self, table: Table) -> Events:
        survivor = table.survivor(self.survivor)
        given: dict[str, Any] = {
            key: getattr(self, key) for key in ("name", "player", "party", "notes", "picture")
        }
        details = {key: value for key, value in given.items() if value is not UNSET}
        if not details and self.profile is UNSET and self.gear is UNSET and self.gm_notes is UNSET:
            raise Invalid(
                "survivor", "Give at least one of name, player, party, profile, notes, picture and gear."
            )
        if details:
            yield SurvivorUpdated(survivor.id, details)
        if self.gm_notes is not UNSET:
            yield GmNotesSet(details.get("name", survivor.name), self.gm_notes, survivor=survivor.id)
        if self.profile is not UNSET:
            yield rewritten(survivor, profile_from(table.campaign, self.profile, survivor.profile))
        if self.gear is not UNSET and set(self.gear) != set(survivor.gear):
            gained = tuple(item for item in dict.fromkeys(self.gear) if item not in survivor.gear)
            yield GearChanged(
                survivor.id, gained, tuple(item for item in survivor.gear if item not in self.gear)
            )


@action("survivor.retire", who=Who.GM, example={"survivor": "orla"})
class Retire(SurvivorAction):
    """Take a survivor out of the campaign. They stay on the roster, and roll no more."""

    def decide(self, table: Table) -> Events:
        yield SurvivorRetired(table.living(self.survivor).id)


@action("survivor.wound", who=Who.OWN | Who.TABLE, example={"survivor": "vex"})
class Wound(SurvivorAction):
    """Record an unsaved wound (C8)."""

    def decide(self, table: Table) -> Events:
        yield from harm(table, table.active(self.survivor, "survivor"), 1)


@action("survivor.heal", who=Who.OWN | Who.TABLE, example={"survivor": "vex"})
class Heal(SurvivorAction):
    """Give a survivor one wound back."""

    def decide(self, table: Table) -> Events:
        table.active(self.survivor, "survivor")
        survivor = table.survivor(self.survivor)
        table.require(survivor.wounds < survivor.profile.w, "C8", f"{survivor.name} has no wound to heal.")
        if survivor.standing:
            yield SurvivorHealed(survivor.id, min(survivor.profile.w, survivor.wounds + 1))


@action("survivor.kill", who=Who.OWN | Who.TABLE, example={"survivor": "orla"})
class Kill(SurvivorAction):
    """Record a survivor's death, whatever their wounds and the house rule for casualties."""

    def decide(self, table: Table) -> Events:
        if table.living(self.survivor).living:
            yield SurvivorDied(self.survivor)
