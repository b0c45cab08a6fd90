"""What has befallen each survivor in an open battle, for what its end pays and owes."""

from msgspec.structs import replace

from events.battles import BattleJoined, BattleStarted
from events.survivors import SurvivorDowned, SurvivorWounded
from projections.fold import reacts_to
from projections.state.battle import Fortune
from projections.state.campaign import Campaign


@reacts_to(BattleStarted, BattleJoined)
def _enter(campaign: Campaign, event: BattleStarted | BattleJoined) -> None:
    battle = campaign.battles[event.battle]
    if new := [campaign.survivors[id] for id in battle.survivors if id not in battle.fortunes]:
        fortunes = battle.fortunes | {each.id: Fortune(each.kills, each.wounds) for each in new}
        campaign.change_battle(battle.id, fortunes=fortunes)


@reacts_to(SurvivorWounded, SurvivorDowned)
def _hurt(campaign: Campaign, event: SurvivorWounded | SurvivorDowned) -> None:
    if not campaign.house_rules.after_battle:
        return
    battle = campaign.battles.get(campaign.survivors[event.survivor].battle or "")
    if battle and (was := battle.fortunes.get(event.survivor)):
        now = replace(was, wounded=True, downed=was.downed or isinstance(event, SurvivorDowned))
        campaign.change_battle(battle.id, fortunes=battle.fortunes | {event.survivor: now})
