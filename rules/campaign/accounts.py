"""The actions on a survivor's or a party's counters and tables."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Meta

from events.campaign.between_games import TableRule
from events.campaign.effects import Change, CounterId, TableId
from events.campaign.tables import RollOwed, RollWaived, TableRolled
from events.fields import Text
from projections.campaign.counters import account_of
from projections.campaign.tables import debts_of
from projections.names import names_in, spelling
from projections.state.campaign import Campaign
from projections.state.counters import Keeper
from rules.action import Action, Events, Who, action
from rules.campaign.counters import change_counter
from rules.campaign.debts import members_of
from rules.campaign.effects import EFFECT_DIE, EFFECT_ROLLS, apply_effects, sides_rolled
from rules.campaign.house_rules.checks import require_counter, require_table
from rules.campaign.house_rules.results import dice_of, result_of
from rules.fields import PartyName, SurvivorId
from rules.refusals import Forbidden, Invalid, Unknown
from rules.table import Table

TABLE_DIE = "table"

# A battle's debts go by its id, which a redo may have to change. Any other has a colon, and so is left alone.
Debt = Annotated[str, Meta(min_length=1, max_length=100, extra={"refers": "battle", "offers": "debt"})]


class KeeperAction(Action, kw_only=True):
    """An action for a survivor or a party. It is no part of a battle that they may be in."""

    survivor: SurvivorId | None = None
    party: Annotated[PartyName, Meta(extra={"known": True})] | None = None

    def actors(self) -> Sequence[str]:
        return [self.survivor] if self.survivor else []

    def actor_groups(self, table: Table) -> Sequence[Sequence[str]]:
        keeper = self.keeper(table)
        return [[keeper.survivor] if keeper.survivor else members_of(table.campaign, keeper.party)]

    def keeper(self, table: Table) -> Keeper:
        if bool(self.survivor) == bool(self.party):
            raise Invalid("survivor", "Name either a survivor or a party.")
        if self.survivor:
            return Keeper(table.survivor(self.survivor).id)
        if self.party not in table.campaign.parties and self.party not in names_in(table.campaign, "party"):
            raise Unknown(self.party or "", f"There is no party called {self.party}.")
        return Keeper(party=self.party)

    def called(self, table: Table) -> str:
        return table.survivor(self.survivor).name if self.survivor else self.party or ""


@action(
    "counter.change",
    who=Who.OWN,
    while_paused=True,
    example={"counter": "food", "party": "Dockers", "by": -2, "reason": "Traded for shells"},
)
class ChangeCounter(KeeperAction, kw_only=True):
    """Add to a counter, or spend from it. A player may only spend."""

    counter: CounterId
    by: Annotated[Change, Meta(description="Less than 0 to spend.")]
    reason: Annotated[Text, Meta(min_length=1, description="For the ledger.")]

    def beyond_owner(self, table: Table) -> str | None:
        return "Only a GM may add to a counter. A player may spend their own." if self.by > 0 else None

    def decide(self, table: Table) -> Events:
        keeper = self.keeper(table)
        rule = require_counter(table.campaign, self.counter, "counter", of=keeper.kind)
        if not self.by:
            raise Invalid("by", f"Say by how much {rule.name} changes.")
        if keeper.survivor:
            table.living(keeper.survivor)
        there = account_of(table.campaign, keeper).counters.get(self.counter, 0)
        detail = f"There is only {there} {rule.name} for {self.called(table)} to spend, not {-self.by}."
        table.require(there + self.by >= 0, None, detail)
        yield from change_counter(table, keeper, self.counter, self.by, self.reason)


class DebtAction(KeeperAction, kw_only=True):
    table: TableId
    debt: Annotated[
        Debt | None,
        Meta(description="Which of the rolls that are owed. Left out, the oldest."),
    ] = None

    def made_up(self, campaign: Campaign) -> dict[str, str]:
        party = self.party and spelling(self.party, names_in(campaign, "party"))
        debts = debts_of(campaign, Keeper(self.survivor, party), self.table)
        return {"debt": debts[0].debt} if debts and not self.debt else {}

    def owed(self, table: Table) -> RollOwed | None:
        debts = debts_of(table.campaign, self.keeper(table), self.table)
        return next((each for each in debts if each.debt == self.debt), None)

    def rule(self, table: Table) -> TableRule:
        return require_table(table.campaign, self.table, "table", of=self.keeper(table).kind)

    def not_owed(self, table: Table) -> str:
        name, who = self.rule(table).name, self.called(table)
        if self.debt:
            return f"That roll on {name} is no longer owed for {who}."
        return f"No roll on {name} is owed for {who}."


@action(
    "table.roll",
    who=Who.OWN,
    while_paused=True,
    rolls={TABLE_DIE: None, **EFFECT_ROLLS},
    example={"table": "injury", "survivor": "vex", "dice": {"table": [3, 4]}},
)
class RollOnTable(DebtAction, kw_only=True):
    """Roll on one of the club's tables, and apply the row. A player may only make a roll that is owed."""

    def beyond_owner(self, table: Table) -> str | None:
        return None if self.owed(table) else f"{self.not_owed(table)} Only a GM may roll without that."

    def decide(self, table: Table) -> Events:
        keeper, rule, owed = self.keeper(table), self.rule(table), self.owed(table)
        if keeper.survivor:
            table.living(keeper.survivor)
        table.require(owed or not self.debt, None, self.not_owed(table))
        count, sides = dice_of(rule.dice)
        if len(self.dice.get(TABLE_DIE, ())) < count:
            self._check_effect_dice(rule)
        faces = table.roll(TABLE_DIE, count, f"on {rule.name} for {self.called(table)}", sides=sides)
        result, name = result_of(rule.dice, faces), rule.name or self.table
        row = next(row for row in rule.rows if row.low <= result <= row.high)
        yield TableRolled(self.table, name, result, row.text, self.debt if owed else None, *keeper)
        reason = f"{name}: {row.text}" if row.text else name
        yield from apply_effects(
            table, row.effects, survivor=self.survivor, party=self.party, reason=reason, debt=self.debt
        )

    def _check_effect_dice(self, rule: TableRule) -> None:
        """A face that only some rows refuse would have the server roll until another came up."""
        least = min(sides_rolled(each for row in rule.rows for each in row.effects), default=None)
        if least and (face := max(self.dice.get(EFFECT_DIE, ()), default=0)) > least:
            detail = (
                f"A row may call for a D{least}, which cannot show {face}. Give the table's own dice too."
            )
            raise Invalid(f"dice.{EFFECT_DIE}", detail)


@action("table.waive", who=Who.GM, while_paused=True, example={"table": "injury", "survivor": "vex"})
class WaiveRoll(DebtAction, kw_only=True):
    """Let a survivor or a party off a roll that is owed."""

    def decide(self, table: Table) -> Events:
        if (owed := self.owed(table)) is None:
            raise Forbidden(None, self.not_owed(table))
        yield RollWaived(owed.table, owed.name, owed.debt, owed.survivor, owed.party)
