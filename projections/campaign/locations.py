"""The campaign's locations, and where each battle is fought."""

from msgspec.structs import replace

from events.campaign.locations import BattleLocated, LocationAdded, LocationRemoved, LocationUpdated
from projections.core.world import change_scene, change_world, without
from projections.fold import folds
from projections.state.campaign import Campaign
from projections.story import says


@folds(LocationAdded, LocationUpdated)
def _set_location(campaign: Campaign, event: LocationAdded | LocationUpdated) -> None:
    place = event.location
    if was := campaign.world.locations.get(place.id):
        place = replace(place, gm_notes=was.gm_notes)
    change_world(campaign, locations=campaign.world.locations | {place.id: place})


@folds(LocationRemoved)
def _remove_location(campaign: Campaign, event: LocationRemoved) -> None:
    change_world(campaign, locations=without(campaign.world.locations, [event.location]))
    for battle, scene in campaign.world.scenes.items():
        if scene.location == event.location:
            change_scene(campaign, battle, location=None)


@folds(BattleLocated)
def _locate(campaign: Campaign, event: BattleLocated) -> None:
    change_scene(campaign, event.battle, location=event.location)


says(LocationAdded, lambda event, _: f"{event.location.name} goes on the map.")
says(LocationUpdated, lambda event, _: f"Things have changed at {event.location.name}.")
says(LocationRemoved, lambda event, _: f"{event.name} comes off the map.")
says(BattleLocated, lambda event, _: f"The battle is fought at {event.name}.")
