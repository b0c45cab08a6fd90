"""The sentences of write-ups, and the names that those need of battles that have left the state."""

from events.battles import BattleEnded
from events.write_ups import BattleWrittenUp, WriteUpMended, WriteUpWithdrawn
from projections.core.world import change_world
from projections.fold import reacts_to
from projections.state.campaign import Campaign
from projections.story import says, spoken

NAMES_KEPT = 50


@reacts_to(BattleEnded)
def _keep_name(campaign: Campaign, event: BattleEnded) -> None:
    names = (*campaign.world.battle_names, (event.battle, event.name))
    change_world(campaign, battle_names=names[-NAMES_KEPT:])


def battle_name(campaign: Campaign, id: str) -> str | None:
    battle = campaign.battles.get(id)
    return battle.name if battle else dict(campaign.world.battle_names).get(id)


def _of(event: BattleWrittenUp | WriteUpMended | WriteUpWithdrawn, done: str) -> str:
    return f"A write-up of “{event.name or spoken(event.battle).capitalize()}” is {done}."


says(BattleWrittenUp, lambda event, _: _of(event, "added"))
says(WriteUpMended, lambda event, _: _of(event, "edited"))
says(WriteUpWithdrawn, lambda event, _: _of(event, "withdrawn"))
