"""A table that is left set up, while the campaign goes on without it."""

from events.battles import BattlePaused, BattleResumed
from projections.story import listed
from rules.action import Action, Events, Who, action
from rules.fields import BattleId
from rules.refusals import Remedy
from rules.table import Table


@action("battle.pause", who=Who.TABLE, while_paused=True, example={"battle": "docks"})
class PauseBattle(Action, kw_only=True):
    """Leave a battle as it stands, and let time pass. Those in it stand outside time until it is resumed."""

    battle: BattleId

    def decide(self, table: Table) -> Events:
        table.require_live(not table.battle.paused, None, f"{table.battle.name} is already paused.")
        if not table.battle.paused:
            yield BattlePaused(table.battle.id, table.battle.name)


@action("battle.resume", who=Who.TABLE, while_paused=True, example={"battle": "docks"})
class ResumeBattle(Action, kw_only=True):
    """Go on with a paused battle. The clock stands still again."""

    battle: BattleId

    def decide(self, table: Table) -> Events:
        table.require_live(table.battle.paused, None, f"{table.battle.name} is not paused.")
        if table.battle.paused:
            yield BattleResumed(table.battle.id, table.battle.name)


def require_unpaused(table: Table, action: Action) -> None:
    battle = table.campaign.battles.get(table.battle_id or "")
    if battle and battle.paused and not action.DECLARED.while_paused:
        table.require(False, None, f"{battle.name} is paused. A GM or its scribe can resume it.")


def require_free_clock(table: Table) -> None:
    if battles := table.campaign.under_way():
        names = listed([each.name for each in battles])
        pauses = [{"type": PauseBattle.DECLARED.type, "battle": each.id} for each in battles]
        detail = f"The clock stands still until the end of {names}, or a pause."
        table.require(False, None, detail, Remedy(f"Pause {names}, and go on", pauses))
