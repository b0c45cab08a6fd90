"""Many survivors in one action, so that an import is one step to undo and needs no file to redo."""

from typing import Annotated

import msgspec
from msgspec import Meta

from events.campaign.overrides import WeaponOverride
from events.fields import Name, Slug, Text
from rules.action import Action, Events, Who, action
from rules.campaign.course import SetHouseRules
from rules.equipment.armoury import DEFAULT_PROFILE, type_id
from rules.equipment.packs import ItemCounts
from rules.fields import NewModelId, PartyName, PlayerName, WeaponNames
from rules.survivors.army_list import MAX_MODELS
from rules.survivors.roster import AddSurvivor, Kit, ProfileChoice
from rules.table import Table

MAX_WEAPON_TYPES = 500


class Recruit(msgspec.Struct):
    """A survivor, as `survivor.add` takes one."""

    id: NewModelId
    name: Name
    profile: ProfileChoice = DEFAULT_PROFILE
    weapons: WeaponNames = []
    party: PartyName | None = None
    player: PlayerName | None = None
    notes: Text = ""
    gear: Kit | None = None
    items: ItemCounts = {}


@action(
    "roster.import",
    who=Who.GM,
    example={
        "survivors": [{"id": "sable", "name": "Sable", "weapons": ["needle-rifle", "knife"]}],
        "weapon_types": {"needle-rifle": {"short": 12, "long": 24, "s": 3, "ammo": 4}},
    },
)
class ImportRoster(Action):
    """Add many survivors at once. This is what importing a roster or a sheet records."""

    survivors: Annotated[list[Recruit], Meta(min_length=1, max_length=MAX_MODELS)]
    weapon_types: Annotated[
        dict[Slug, WeaponOverride],
        Meta(
            max_length=MAX_WEAPON_TYPES,
            description="Figures for their weapons. Each becomes the club's own, unless the armoury has it.",
        ),
    ] = {}

    def decide(self, table: Table) -> Events:
        new = {id: figures for id, figures in self.weapon_types.items() if not type_id(table.campaign, id)}
        if new:
            weapons = msgspec.json.decode(msgspec.json.encode(new))
            yield from SetHouseRules({"weapons": weapons}).decide(table)
        for recruit in self.survivors:
            yield from AddSurvivor(**msgspec.structs.asdict(recruit)).decide(table)
