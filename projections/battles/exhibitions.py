"""Exhibitions: models are remembered as they join, and are put back at the end."""

from msgspec.structs import replace

from events.battles import BattleJoined, ExhibitionEnded, ExhibitionNoted
from events.equipment.weapons import WeaponRemoved, WeaponUsedUp
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.models import ZombieGroup
from projections.story import Names, counted, says, tells


@reacts_to(BattleJoined)
def _remember(campaign: Campaign, event: BattleJoined) -> None:
    if (before := campaign.battles[event.battle].before) is None:
        return
    if group := campaign.zombies.get(event.model):
        before = replace(before, zombies={group.id: None if event.prop else group} | before.zombies)
    # One who has turned is remembered for their pack.
    if (survivor := campaign.survivors.get(event.model)) and (survivor.items or not group):
        before = replace(before, survivors={survivor.id: survivor} | before.survivors)
    campaign.change_battle(event.battle, before=before)


@reacts_to(WeaponRemoved, WeaponUsedUp)
def _note_loss(campaign: Campaign, event: WeaponRemoved | WeaponUsedUp) -> None:
    survivor = campaign.survivors.get(event.carrier)
    battle = campaign.battles.get(survivor.battle or "") if survivor else None
    if battle and battle.before:
        lost = (*battle.before.lost, (event.carrier, event.weapon))
        campaign.change_battle(battle.id, before=replace(battle.before, lost=lost))


@folds(ExhibitionEnded)
def _restore(campaign: Campaign, event: ExhibitionEnded) -> None:
    if (before := campaign.battles[event.battle].before) is None:
        return
    for id, was in before.survivors.items():
        campaign.change_survivor(id, items=was.items)
        if (now := campaign.survivors[id]).living and was.standing:
            status = "infected" if now.infection else "alive"
            wounds = min(was.wounds, now.profile.w)
            gear = tuple(dict.fromkeys((*was.gear, *now.gear)))
            # A weapon that has changed hands stays where it went, or the stash would lose or double it.
            kept = {
                key: old
                for key, old in was.weapons.items()
                if (now.weapons[key].type == old.type if key in now.weapons else (id, key) in before.lost)
            }
            campaign.change_survivor(id, status=status, wounds=wounds, weapons=now.weapons | kept, gear=gear)
    for id, group in before.zombies.items():
        if group and _is_its_own(campaign, group, event.battle):
            campaign.zombies[id] = group


def _is_its_own(campaign: Campaign, group: ZombieGroup, battle: str) -> bool:
    """Whether a group's id has not gone to another while it was destroyed, or back to a cured survivor."""
    if now := campaign.zombies.get(group.id):
        return now.battle == battle
    if group.was:
        return campaign.survivors[group.was].status == "turned"
    return campaign.piece(group.id) is None


says(ExhibitionEnded, lambda event, _: "It was an exhibition, so everyone is as they were before it.")


@tells(ExhibitionNoted)
def _noted(event: ExhibitionNoted, names: Names) -> str:
    deed = "is bitten" if event.bites else f"scores {counted(event.kills, 'kill')}"
    return f"{names[event.survivor]} {deed}, for this battle only."
