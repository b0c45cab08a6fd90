"""Positions, and forgetting what belonged to a model or a battle that is gone."""

from events.battles import BattleEnded
from events.core.positions import ModelPlaced
from events.survivors import SurvivorRetired
from events.vehicles import VehicleBoarded, VehicleLeft, VehicleRemoved
from events.zombies import ZombiesDestroyed, ZombiesRemoved, ZombiesSplit
from projections.core.world import change_world, unlink, without
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.story import Names, tells

_BY_MODEL = ("positions", "baffled", "flamers_tried")


def forget(campaign: Campaign, id: str) -> None:
    """An id may be used again, and must then start with nothing."""
    for field in _BY_MODEL:
        if id in (held := getattr(campaign.world, field)):
            change_world(campaign, **{field: without(held, [id])})
    if campaign.world.shambles:
        unlink(campaign, [id])


@folds(ModelPlaced)
def _place(campaign: Campaign, event: ModelPlaced) -> None:
    positions = campaign.world.positions
    change_world(
        campaign,
        positions=positions | {event.model: event.at} if event.at else without(positions, [event.model]),
    )


@reacts_to(ZombiesSplit)
def _split(campaign: Campaign, event: ZombiesSplit) -> None:
    for field in _BY_MODEL:
        if event.zombies in (held := getattr(campaign.world, field)):
            change_world(campaign, **{field: held | {event.into: held[event.zombies]}})


@reacts_to(ZombiesDestroyed, ZombiesRemoved)
def _lose_group(campaign: Campaign, event: ZombiesDestroyed | ZombiesRemoved) -> None:
    if not event.left:
        forget(campaign, event.zombies)


@reacts_to(SurvivorRetired)
def _retire(campaign: Campaign, event: SurvivorRetired) -> None:
    forget(campaign, event.survivor)


@reacts_to(VehicleRemoved)
def _remove_vehicle(campaign: Campaign, event: VehicleRemoved) -> None:
    forget(campaign, event.vehicle)


@reacts_to(VehicleBoarded)
def _board(campaign: Campaign, event: VehicleBoarded) -> None:
    for id in event.survivors:
        forget(campaign, id)


@reacts_to(VehicleLeft)
def _step_out(campaign: Campaign, event: VehicleLeft) -> None:
    positions = campaign.world.positions
    if at := positions.get(event.vehicle):
        change_world(campaign, positions=positions | dict.fromkeys(event.survivors, at))


@reacts_to(BattleEnded)
def _clear_the_table(campaign: Campaign, event: BattleEnded) -> None:
    world = campaign.world
    # The end of an exhibition takes away the groups that were made for it.
    for id in [*world.flamers_tried, *(id for groups in world.shambles for id in groups)]:
        if id not in campaign.zombies:
            forget(campaign, id)
    if not (world.scenes or world.winds or world.positions or world.baffled):
        return
    models = {id: campaign.piece(id) for id in (*world.positions, *world.baffled)}
    off = {id for id, model in models.items() if not model or model.battle is None}
    change_world(
        campaign,
        scenes=without(world.scenes, [event.battle]),
        winds=without(world.winds, [event.battle]),
        positions=without(world.positions, off),
        baffled=without(world.baffled, off),
    )


@tells(ModelPlaced)
def _placed(event: ModelPlaced, names: Names) -> str:
    if event.at:
        return f"{names.does(event.model, 'is')} at ({event.at.x:g}, {event.at.y:g})."
    return f"{names.does(event.model, 'is')} off the map."
