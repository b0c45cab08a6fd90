"""Many survivors in one action, so that an import is one step to undo and needs no file to redo."""

from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from events.campaign.course import HouseRulesChanged
from events.campaign.effects import MAX_CHANGE, CounterId, ProfileChanges
from events.campaign.overrides import WeaponOverride
from events.fields import Name, Slug, Text
from projections.state.counters import Keeper
from rules.action import Action, Events, Who, action
from rules.campaign.counters import change_of
from rules.campaign.course import SetHouseRules
from rules.campaign.house_rules.checks import require_counter
from rules.equipment.armoury import DEFAULT_PROFILE, type_id
from rules.equipment.packs import ItemCounts
from rules.fields import NewModelId, PartyName, PlayerName, WeaponNames
from rules.survivors.army_list import MAX_MODELS
from rules.survivors.figures import rewritten
from rules.survivors.marks import MAX_MARKS, add_mark
from rules.survivors.roster import AddSurvivor, Kit, ProfileChoice, profile_from
from rules.table import Table

MAX_WEAPON_TYPES = 500


class RecruitMark(msgspec.Struct):
    name: Name
    profile: ProfileChanges = {}


class Recruit(msgspec.Struct):
    """A survivor, as `survivor.add` takes one, with what they have gained.

    Figures in `profile` have the marks in them already. `counters` are balances, and earn no rolls.
    """

    id: NewModelId
    name: Name
    profile: ProfileChoice = DEFAULT_PROFILE
    weapons: WeaponNames = []
    party: PartyName | None = None
    player: PlayerName | None = None
    notes: Text = ""
    gear: Kit | None = None
    items: ItemCounts = {}
    counters: dict[CounterId, Annotated[int, Meta(ge=0, le=MAX_CHANGE)]] = {}
    marks: Annotated[list[RecruitMark], Meta(max_length=MAX_MARKS)] = []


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
            for event in SetHouseRules({"weapons": weapons}).decide(table):
                yield replace(event, imported=True) if isinstance(event, HouseRulesChanged) else event
        for at, recruit in enumerate(self.survivors):
            details = msgspec.structs.asdict(recruit)
            del details["counters"], details["marks"]
            yield from AddSurvivor(**details).decide(table)
            yield from _marks(table, recruit)
            for id, balance in recruit.counters.items():
                start = require_counter(table.campaign, id, f"survivors.{at}.counters", of="survivor").start
                if balance != start:
                    yield change_of(table.campaign, Keeper(recruit.id), id, balance - start, "Imported")


def _marks(table: Table, recruit: Recruit) -> Events:
    for mark in recruit.marks:
        yield from add_mark(table, recruit.id, mark.name, mark.profile)
    if recruit.marks and not isinstance(recruit.profile, str):
        marked = table.survivor(recruit.id)
        if (written := profile_from(table.campaign, recruit.profile, marked.profile)) != marked.profile:
            yield rewritten(marked, written)
