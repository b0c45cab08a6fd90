"""The campaign's locations: who holds each, where each battle is fought, and who is left there."""

from typing import Any

from msgspec.structs import replace

from events.battles import BattleJoined, BattleStarted
from events.campaign.locations import (
    BattleLocated,
    LocationAdded,
    LocationClaimed,
    LocationMoved,
    LocationRemoved,
    LocationUpdated,
    MapSet,
)
from events.campaign.people import PartyRenamed
from projections.core.world import change_scene, change_world, without
from projections.fold import folds, reacts_to
from projections.names import renamed
from projections.state.campaign import Campaign
from projections.state.world import GamesFought
from projections.story import Names, listed, says, tells

LATEST_GAMES = 3


def _change(campaign: Campaign, id: str, **changes: Any) -> None:
    places = campaign.world.locations
    change_world(campaign, locations=places | {id: replace(places[id], **changes)})


@folds(LocationAdded, LocationUpdated)
def _set_location(campaign: Campaign, event: LocationAdded | LocationUpdated) -> None:
    place = event.location
    if was := campaign.world.locations.get(place.id):
        place = replace(place, gm_notes=was.gm_notes)
    change_world(campaign, locations=campaign.world.locations | {place.id: place})


@folds(LocationMoved)
def _move(campaign: Campaign, event: LocationMoved) -> None:
    _change(campaign, event.location, x=event.x, y=event.y)


@folds(LocationClaimed)
def _claim(campaign: Campaign, event: LocationClaimed) -> None:
    _change(campaign, event.location, held_by=event.party)
    if event.party and event.party not in campaign.world.holders:
        change_world(campaign, holders=(*campaign.world.holders, event.party))


@reacts_to(PartyRenamed)
def _rename_holder(campaign: Campaign, event: PartyRenamed) -> None:
    change_world(campaign, holders=renamed(campaign.world.holders, event.party, event.to))
    for place in campaign.world.locations.values():
        if place.held_by == event.party:
            _change(campaign, place.id, held_by=event.to)


@folds(LocationRemoved)
def _remove_location(campaign: Campaign, event: LocationRemoved) -> None:
    """Nothing is left pointing at it, since a new location may take its id."""
    id, world = event.location, campaign.world
    change_world(campaign, locations=without(world.locations, [id]), games=without(world.games, [id]))
    for battle in campaign.battles.values():
        if world.scene(battle.id).location == id:
            change_scene(campaign, battle.id, location=None)
        if before := battle.before:
            there = (each for each in before.zombies.values() if each and each.location == id)
            roaming = {each.id: replace(each, location=None) for each in there}
            campaign.change_battle(battle.id, before=replace(before, zombies=before.zombies | roaming))
    for group in [each for each in campaign.zombies.values() if each.location == id]:
        campaign.change_zombies(group.id, location=None)
    for survivor in [each for each in campaign.survivors.values() if each.fought_at == id]:
        campaign.change_survivor(survivor.id, fought_at=None)


@folds(MapSet)
def _set_map(campaign: Campaign, event: MapSet) -> None:
    change_world(campaign, map_picture=event.picture)


@folds(BattleLocated)
def _locate(campaign: Campaign, event: BattleLocated) -> None:
    battle, games = campaign.battles[event.battle], dict(campaign.world.games)
    if was := campaign.world.scene(battle.id).location:
        others = tuple(each for each in games[was].latest if each[0] != battle.id)
        games[was] = GamesFought(games[was].count - 1, others)
    here = games.get(event.location, GamesFought())
    games[event.location] = GamesFought(
        here.count + 1, ((battle.id, battle.name), *here.latest)[:LATEST_GAMES]
    )
    change_world(campaign, games=games)
    change_scene(campaign, battle.id, location=event.location)
    groups = [each.id for each in campaign.groups_in(battle.id)]
    _bring(campaign, battle.id, *battle.survivors, *groups)


@reacts_to(BattleStarted)
def _set_out(campaign: Campaign, event: BattleStarted) -> None:
    _bring(campaign, event.battle, *event.survivors)


@reacts_to(BattleJoined)
def _arrive(campaign: Campaign, event: BattleJoined) -> None:
    _bring(campaign, event.battle, event.model)


def _bring(campaign: Campaign, battle: str, *ids: str) -> None:
    """Models are where their battle is. An exhibition moves nobody, and a battle with no place no group."""
    if not campaign.world.locations or campaign.battles[battle].stakes == "exhibition":
        return
    place = campaign.world.scene(battle).location
    for id in ids:
        if id in campaign.survivors:
            campaign.change_survivor(id, fought_at=place)
        if place and id in campaign.zombies:
            campaign.change_zombies(id, location=place)


says(LocationAdded, lambda event, _: f"{event.location.name} goes on the map.")
says(LocationMoved, lambda event, _: f"{event.name} has a new spot on the map.")
says(LocationRemoved, lambda event, _: f"{event.name} comes off the map.")
says(
    MapSet, lambda event, _: "The city has a new map." if event.picture else "The map's picture is put away."
)
says(BattleLocated, lambda event, _: f"The battle is fought at {event.name}.")


@tells(LocationUpdated)
def _updated(event: LocationUpdated, _: Names) -> str:
    """The first release did not note what had changed."""
    place = event.location
    paid = listed([f"{place.yields[id]} {name}" for id, name in event.counters.items() if place.yields[id]])
    mix = "has a new mix of zombies"
    words = {
        "name": f"is now called {place.name}",
        "mix": mix,
        "shifts": mix,
        "outbreak_at": "has a new date for its outbreak",
        "notes": "has new notes" if place.notes else "loses its notes",
        "yields": f"now yields {paid} a day" if paid else "no longer yields anything",
        "picture": "has a new picture" if place.picture else "loses its picture",
    }
    told = listed(list(dict.fromkeys(words[each] for each in event.changed)))
    return f"{event.renamed_from or place.name} {told}." if told else f"Things have changed at {place.name}."


@tells(LocationClaimed)
def _claimed(event: LocationClaimed, _: Names) -> str:
    if event.party is None:
        return f"{event.name} is no longer held by {event.was}."
    return f"{event.name} passes {f'from {event.was} ' if event.was else ''}to {event.party}."
