"""Battles: who is in which, and what each leaves in the standings."""

from msgspec.structs import replace

from events.battles import BattleEnded, BattleJoined, BattleStarted, TurnStarted
from projections.battles.results import winners_told
from projections.battles.scores import SIDES, credit, is_on_roster, sides_of
from projections.fold import folds
from projections.state.battle import Battle, BeforeExhibition
from projections.state.campaign import Campaign
from projections.state.models import Score
from projections.story import Names, counted, listed, says, tells


@folds(BattleStarted)
def _start(campaign: Campaign, event: BattleStarted) -> None:
    campaign.battles[event.battle] = Battle(
        id=event.battle,
        name=event.name,
        mode=event.mode,
        started_at=campaign.clock,
        survivors=event.survivors,
        scribes=event.scribes,
        stakes=event.stakes,
        options=event.options,
        players=event.players,
        before=BeforeExhibition({id: campaign.survivors[id] for id in event.survivors})
        if event.stakes == "exhibition"
        else None,
    )
    campaign.battle_ids = campaign.battle_ids.and_(event.battle)
    for id in event.survivors:
        campaign.change_survivor(id, battle=event.battle)


@folds(BattleJoined)
def _join(campaign: Campaign, event: BattleJoined) -> None:
    campaign.change_model(event.model, battle=event.battle)
    survivors = campaign.battles[event.battle].survivors
    if event.model in campaign.survivors and event.model not in (*campaign.zombies, *survivors):
        campaign.change_battle(event.battle, survivors=(*survivors, event.model))


@folds(TurnStarted)
def _next_turn(campaign: Campaign, event: TurnStarted) -> None:
    campaign.change_battle(event.battle, turn=event.turn)


@folds(BattleEnded)
def _end(campaign: Campaign, event: BattleEnded) -> None:
    battle = campaign.battles.pop(event.battle).id
    for model in [model for model in campaign.in_play() if model.battle == battle]:
        campaign.change_model(model.id, battle=None)
    _enter_in_standings(campaign, event)


def _enter_in_standings(campaign: Campaign, event: BattleEnded) -> None:
    points = event.points
    won = {f"player:{name}": name in event.victors for name in event.players}
    for id in event.survivors:
        survivor, winner = campaign.survivors[id], id in event.winners
        scored = points.get(survivor.party or "", 0)
        if survivor.player != survivor.party:
            scored += points.get(survivor.player or "", 0)
        campaign.survivors[id] = replace(
            survivor,
            battles=survivor.battles + 1,
            wins=survivor.wins + winner,
            points=survivor.points + scored,
        )
        for side in sides_of(survivor):
            won[side] = winner or won.get(side, False)
    for side, winner in won.items():
        credit(campaign, side, Score(points.get(side.partition(":")[2], 0), 1, int(winner)))
    for side, tally in event.credits.items():
        credit(campaign, side, Score(kills=tally.kills, bites_taken=tally.bites, models_lost=tally.losses))
    # Points may also go to a player or a party that took no part.
    for name in sorted(points):
        for side in SIDES:
            if points[name] and (key := f"{side}:{name}") not in won and is_on_roster(campaign, side, name):
                credit(campaign, key, Score(points=points[name]))


says(BattleJoined, lambda event, names: f"{names.does(event.model, 'joins')} the battle.")
says(TurnStarted, lambda event, _: f"Turn {event.turn} begins.")


@tells(BattleStarted)
def _started(event: BattleStarted, names: Names) -> str:
    who = listed([names[id] for id in event.survivors])
    stakes = " as an exhibition" if event.stakes == "exhibition" else ""
    return f"{event.name} begins{stakes}{f', with {who}' if who else ''}."


@tells(BattleEnded)
def _ended(event: BattleEnded, names: Names) -> str:
    result = f": {event.result.rstrip('.')}" if event.result else ""
    points = listed([f"{counted(points, 'point')} to {side}" for side, points in event.points.items()])
    won = winners_told(event.result, event.won_by or event.victors or [names[id] for id in event.winners])
    return " ".join(filter(None, [f"{event.name} ends{result}.", won, points and f"{points}."]))
