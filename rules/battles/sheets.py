"""A whole game, entered from its results sheet."""

from collections import Counter
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from events.fields import Amount, Text
from events.survivors import KillsScored, SurvivorDied, SurvivorDowned, SurvivorWounded
from projections.story import counted, listed
from rules.action import Events, Who, action
from rules.ammo.rolls import run_out
from rules.battles.course import BattleOpening, EndBattle, Leftovers, PlayedOn, Points, Result, Winners
from rules.battles.objectives import Achieved, ClaimedBy
from rules.campaign.effects import EFFECT_ROLLS
from rules.core.wounds import fall
from rules.equipment.armoury import carried
from rules.equipment.packs import ItemCounts, give_all
from rules.equipment.weapons import CANISTER_ROLLS, pick_up
from rules.fields import MAX_LISTED, MAX_WEAPONS, ItemName, SecretBites, SurvivorId, WeaponId, WeaponNames
from rules.infection.bites import bite, is_secret, require_biteable
from rules.mode import WithModeRolls
from rules.refusals import Invalid
from rules.table import Table


class ReportRow(msgspec.Struct):
    """One survivor's line on the sheet. Left out, `fate` follows from the wounds taken (C8)."""

    survivor: SurvivorId
    kills: Amount = 0
    wounds_taken: Amount = 0
    bites: Annotated[int, Meta(ge=0, le=50)] = 0
    fate: Literal["survived", "dead", "out_of_action"] | None = None
    ran_out: Annotated[list[WeaponId], Meta(max_length=MAX_WEAPONS)] = []
    found: WeaponNames = []
    secret: SecretBites = None
    items: Annotated[
        ItemCounts | Annotated[list[ItemName], Meta(max_length=MAX_LISTED)],
        Meta(description="What they found, as counts by name or as a list."),
    ] = {}


@action(
    "battle.report",
    who=Who.GM,
    opens_battle=True,
    rolls=WithModeRolls(CANISTER_ROLLS | EFFECT_ROLLS, "end"),
    example={
        "name": "The hab block",
        "result": "victory",
        "rows": [{"survivor": "vex", "kills": 3, "ran_out": ["autogun"]}, {"survivor": "orla", "bites": 1}],
    },
)
class Report(BattleOpening, kw_only=True):
    """Enter a game that was played on paper. Anyone with a row took part.

    So did the `party`, the `survivors` or the plan's parties or, with none of those, all who were free.
    `"survivors": []` keeps it to the rows.
    """

    rows: Annotated[list[ReportRow], Meta(max_length=MAX_LISTED)] = []
    result: Result = None
    winners: Winners = []
    points: Points = {}
    report: Text = ""
    played_on: PlayedOn = None
    zombies: Leftovers = "keep"
    objectives: Achieved = {}
    claimed_by: ClaimedBy = None

    def decide(self, table: Table) -> Events:
        named = [row.survivor for row in self.rows]
        for index, id in enumerate(named):
            if id in named[:index]:
                raise Invalid(f"rows.{index}.survivor", f"{id} has two rows.")
        yield from self.open(table, named)
        self._warn_of_bystanders(table)
        for row in self.rows:
            if row.survivor in table.battle.survivors:
                yield from _enter(table, row)
        yield from msgspec.convert(self, EndBattle, from_attributes=True).decide(table)

    def _warn_of_bystanders(self, table: Table) -> None:
        """A sheet that names nobody calls up everyone, and a party that stayed at home would be paid."""
        plan = table.campaign.plans.get(table.battle.id)
        if self.survivors is not None or self.party or (plan and plan.parties):
            return
        party_of = {id: table.campaign.survivors[id].party for id in table.battle.survivors}
        parties, with_rows = (
            dict.fromkeys(party_of.values()),
            {party_of.get(row.survivor) for row in self.rows},
        )
        if len(parties) > 1 and (others := [each for each in parties if each and each not in with_rows]):
            table.warn(
                f"No party or survivors are named, so all who were free took part, {listed(others)} included."
            )


def _enter(table: Table, row: ReportRow) -> Events:
    if row.kills:
        yield KillsScored(row.survivor, row.kills)
    for name in row.found:
        yield from pick_up(table, row.survivor, name)
    yield from give_all(table, row.survivor, Counter(row.items))
    for name in row.ran_out:
        survivor = table.survivor(row.survivor)
        weapon = carried(table, survivor, name)
        if survivor.weapons[weapon].status == "ready":
            yield from run_out(table, survivor, weapon)
    if row.bites:
        require_biteable(table, table.survivor(row.survivor))
    for _ in range(row.bites):
        yield bite(table, row.survivor, secret=is_secret(table, row.secret))
    if table.survivor(row.survivor).standing:
        yield from _meet_fate(table, row)


def _meet_fate(table: Table, row: ReportRow) -> Events:
    survivor = table.survivor(row.survivor)
    lost = min(row.wounds_taken, survivor.wounds)
    if row.fate == "survived":
        detail = (
            f"{survivor.name} had {counted(survivor.wounds, 'wound')} left, and cannot lose all and survive."
        )
        lost = table.cap(lost, survivor.wounds - 1, "C8", detail)
    if lost:
        yield SurvivorWounded(survivor.id, lost, survivor.wounds - lost)
    if row.fate == "dead":
        yield SurvivorDied(survivor.id)
    elif row.fate == "out_of_action":
        yield SurvivorDowned(survivor.id)
    elif lost == survivor.wounds:
        yield fall(table, survivor)
