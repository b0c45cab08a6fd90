"""Any player's account of a battle, during it or at any time after."""

from typing import Annotated

from msgspec import Meta

from events.fields import Markdown, PictureId
from events.write_ups import BattleWrittenUp, WriteUpMended, WriteUpWithdrawn
from projections.write_ups import battle_name
from rules.action import Action, Events, Who, action
from rules.fields import ActionId, BattleId
from rules.refusals import Invalid
from rules.table import Table

MAX_PICTURES = 12


class WriteUpAction(Action, kw_only=True):
    """`write_up` names an earlier one. Only the log knows whose that is, so the permissions check it."""

    battle: BattleId
    write_up: Annotated[ActionId | None, Meta(description="An earlier one of yours, to replace.")] = None


@action(
    "battle.write_up",
    who=Who.ANY_PLAYER,
    while_paused=True,
    after_battle=True,
    example={"battle": "docks", "text": "## The crane\n\nWe held it for **six turns**."},
)
class WriteUpBattle(WriteUpAction, kw_only=True):
    """Tell a battle in your own words, with pictures if you have any."""

    text: Markdown = ""
    pictures: Annotated[list[PictureId], Meta(max_length=MAX_PICTURES)] = []

    def decide(self, table: Table) -> Events:
        if not (self.text.strip() or self.pictures):
            raise Invalid("text", "Write something, or add a picture.")
        kind = WriteUpMended if self.write_up else BattleWrittenUp
        pictures, name = tuple(dict.fromkeys(self.pictures)), battle_name(table.campaign, self.battle)
        yield kind(self.battle, self.write_up or table.origin, self.text, pictures, name)


@action(
    "write_up.withdraw",
    who=Who.ANY_PLAYER,
    while_paused=True,
    after_battle=True,
    example={"battle": "docks", "write_up": "19c3f0a7b2e4d8c1f5a90"},
)
class WithdrawWriteUp(WriteUpAction, kw_only=True):
    """Take a write-up of yours off its battle's page and out of the chronicle."""

    write_up: ActionId

    def decide(self, table: Table) -> Events:
        yield WriteUpWithdrawn(self.battle, self.write_up, battle_name(table.campaign, self.battle))
