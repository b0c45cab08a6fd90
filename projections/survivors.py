"""Survivors: joining, being hurt, falling and coming back."""

from events.infection import SurvivorTurned
from events.survivors import (
    GearChanged,
    KillsScored,
    ProfileChanged,
    RulingMade,
    SquadEquipped,
    SurvivorAdded,
    SurvivorDied,
    SurvivorDowned,
    SurvivorHealed,
    SurvivorRetired,
    SurvivorReturned,
    SurvivorUpdated,
    SurvivorWounded,
)
from projections.battles.scores import SIDES, change_hands
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.models import Survivor
from projections.story import Names, counted, listed, says, spoken, statline, tells


@folds(SurvivorAdded)
def _add(campaign: Campaign, event: SurvivorAdded) -> None:
    campaign.survivors[event.survivor] = Survivor(
        id=event.survivor,
        name=event.name,
        profile=event.profile,
        wounds=event.profile.w,
        weapons=event.weapons,
        party=event.party,
        player=event.player,
        notes=event.notes,
        gear=event.gear,
    )


@folds(SurvivorUpdated)
def _update(campaign: Campaign, event: SurvivorUpdated) -> None:
    for side in SIDES:
        if side in event.details:
            change_hands(campaign, campaign.survivors[event.survivor], side, event.details[side])
    campaign.change_survivor(event.survivor, **event.details)


@folds(ProfileChanged)
def _change_profile(campaign: Campaign, event: ProfileChanged) -> None:
    campaign.change_survivor(
        event.survivor, profile=event.profile, wounds=event.wounds, unmarked=event.unmarked
    )


@folds(GearChanged)
def _change_gear(campaign: Campaign, event: GearChanged) -> None:
    kept = (item for item in campaign.survivors[event.survivor].gear if item not in event.lost)
    campaign.change_survivor(event.survivor, gear=(*kept, *event.gained))


@folds(SurvivorRetired)
def _retire(campaign: Campaign, event: SurvivorRetired) -> None:
    campaign.change_survivor(event.survivor, status="retired", infection=None, battle=None)
    _leave_play(campaign, event.survivor)


@folds(SurvivorWounded, SurvivorHealed)
def _change_wounds(campaign: Campaign, event: SurvivorWounded | SurvivorHealed) -> None:
    campaign.change_survivor(event.survivor, wounds=event.left)


@folds(SurvivorDied)
def _die(campaign: Campaign, event: SurvivorDied) -> None:
    campaign.change_survivor(event.survivor, status="dead", wounds=0, infection=None)
    _leave_play(campaign, event.survivor)


@folds(SurvivorDowned)
def _go_down(campaign: Campaign, event: SurvivorDowned) -> None:
    campaign.change_survivor(event.survivor, status="out_of_action", wounds=0, conditions={}, combat=None)


@reacts_to(SurvivorTurned)
def _turn(campaign: Campaign, event: SurvivorTurned) -> None:
    _leave_play(campaign, event.survivor)


def _leave_play(campaign: Campaign, id: str) -> None:
    survivor = campaign.survivors[id]
    if survivor.aboard:
        others = tuple(each for each in campaign.vehicles[survivor.aboard].occupants if each != id)
        campaign.change_vehicle(survivor.aboard, occupants=others)
    if survivor.aboard or survivor.conditions or survivor.combat:
        campaign.change_survivor(id, conditions={}, combat=None, aboard=None)


@folds(SurvivorReturned)
def _return(campaign: Campaign, event: SurvivorReturned) -> None:
    survivor = campaign.survivors[event.survivor]
    status, bites = ("infected", survivor.bites) if survivor.infection else ("alive", 0)
    campaign.change_survivor(event.survivor, status=status, bites=bites, wounds=event.wounds)


@folds(KillsScored)
def _score(campaign: Campaign, event: KillsScored) -> None:
    campaign.change_survivor(event.survivor, kills=campaign.survivors[event.survivor].kills + event.kills)


says(SurvivorRetired, lambda event, names: f"{names[event.survivor]} retires.")
says(RulingMade, lambda event, names: f"The GM makes a ruling on {names[event.survivor]}: {event.reason}")


@tells(SurvivorAdded)
def _added(event: SurvivorAdded, _: Names) -> str:
    arms = listed([spoken(weapon.type) for weapon in event.weapons.values()])
    return f"{event.name} joins {event.party or 'the survivors'}, {f'with {arms}' if arms else 'unarmed'}."


@tells(SurvivorUpdated)
def _updated(event: SurvivorUpdated, names: Names) -> str:
    words = {
        "name": "is now called {}",
        "player": "is now played by {}",
        "party": "joins {}",
        "notes": "has new notes",
        "picture": "has a new picture",
    }
    changes = [
        words[detail].format(value) if value else f"now has no {detail}"
        for detail, value in event.details.items()
    ]
    return f"{names[event.survivor]} {listed(changes)}."


@tells(ProfileChanged)
def _profile_changed(event: ProfileChanged, names: Names) -> str:
    p = event.profile
    # Most survivors never differ in these two, so they are told only where a mark has moved them.
    move = f'Move {p.move}" ' if "move" in event.unmarked else ""
    saves = f"a {p.save}+ save" if p.save else "no save"
    if "invulnerable" in event.unmarked:
        saves += f" and {f'a {p.invulnerable}+' if p.invulnerable else 'no'} invulnerable save"
    return f"{names[event.survivor]} is now {move}{statline(p)}, with {saves}."


@tells(GearChanged)
def _gear_changed(event: GearChanged, names: Names) -> str:
    changes = (("gains", event.gained), ("loses", event.lost))
    told = [f"{verb} {listed([spoken(item) for item in gear])}" for verb, gear in changes if gear]
    return f"{names[event.survivor]} {', and '.join(told)}."


@tells(SquadEquipped)
def _equipped(event: SquadEquipped, names: Names) -> str:
    squad = listed([names[id] for id in event.survivors])
    return f"The stores have {'' if event.issued else 'no '}infra-vision for {squad}."


@tells(SurvivorWounded)
def _wounded(event: SurvivorWounded, names: Names) -> str:
    return f"{names[event.survivor]} takes {counted(event.lost, 'wound')}, with {event.left or 'none'} left."


@tells(SurvivorHealed)
def _healed(event: SurvivorHealed, names: Names) -> str:
    return f"{names[event.survivor]} is healed, and has {counted(event.left, 'wound')} left."


@tells(SurvivorDied)
def _died(event: SurvivorDied, names: Names) -> str:
    return f"{names[event.survivor]} {f'is killed by {names[event.by]}' if event.by else 'dies'}."


@tells(SurvivorDowned)
def _downed(event: SurvivorDowned, names: Names) -> str:
    return f"{names[event.survivor]} is {'stunned, and ' * event.stunned}out of action."


@tells(SurvivorReturned)
def _returned(event: SurvivorReturned, names: Names) -> str:
    back = {"out_of_action": "in action", "retired": "from retirement"}.get(event.was, "among the living")
    return f"{names[event.survivor]} is back {back}, with {counted(event.wounds, 'wound')}."


@tells(KillsScored)
def _scored(event: KillsScored, names: Names) -> str:
    verb = "scores" if event.kills > 0 else "loses the credit for"
    return f"{names[event.survivor]} {verb} {counted(abs(event.kills), 'kill')}."
