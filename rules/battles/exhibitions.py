"""What lasts from a battle (M3).

In an exhibition nobody dies, is infected or scores, so the roster, the standings and the infections never
need putting right. Wounds and weapons do change while it is played, and its end restores them.
"""

from msgspec.structs import replace

from events.base import Event
from events.battles import BattleJoined, ExhibitionEnded, ExhibitionNoted
from events.campaign.tables import TableRolled
from events.infection import SurvivorBitten
from events.survivors import KillsScored, RulingMade, SurvivorDied, SurvivorDowned
from events.zombies import ZombiesDestroyed, ZombiesRemoved
from rules.action import Events
from rules.table import Table


def at_stake(table: Table, events: Events) -> Events:
    """An action's events, less what its battle's stakes leave out. Rulings and tables always stand."""
    ruled = False
    for event in events:
        ruled |= isinstance(event, RulingMade | TableRolled)
        battle = table.campaign.battles.get(table.battle_id or "")
        if battle and battle.stakes == "exhibition" and not ruled:
            yield from _without_stakes(event)
        else:
            yield event


def end_exhibition(table: Table) -> Events:
    """Groups that were placed or split off for it leave with it. One who has turned stays."""
    battle = table.battle
    if battle.before is None:
        return
    for group in table.campaign.groups_in(battle.id):
        if not group.was and not battle.before.zombies.get(group.id):
            yield ZombiesRemoved(group.id)
    yield ExhibitionEnded(battle.id, battle.survivors)


def _without_stakes(event: Event) -> list[Event]:
    match event:
        case SurvivorDied():
            return [SurvivorDowned(event.survivor, event.by)]
        case SurvivorBitten():
            return [ExhibitionNoted(event.survivor, bites=1)]
        case KillsScored():
            return [ExhibitionNoted(event.survivor, kills=event.kills)]
        case ZombiesDestroyed(by=str(killer), scored=True):
            return [replace(event, scored=False), ExhibitionNoted(killer, kills=event.count)]
        case BattleJoined():
            # What was in the campaign already joins on contact, before the action is decided.
            return [replace(event, prop=True)]
    return [event]
