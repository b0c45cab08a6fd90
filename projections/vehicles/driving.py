"""Vehicles on the move, and the mobs that they meet."""

from events.vehicles import (
    BrokeThrough,
    RankRammed,
    VehicleDriven,
    VehicleHalted,
    VehicleMobbed,
    VehicleStopped,
)
from events.zombies import ZombiesDestroyed, ZombiesRemoved, ZombiesSplit
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.story import Names, attack_result, counted, listed, tells
from projections.vehicles.fleet import AT_REST


@folds(VehicleDriven)
def _drive(campaign: Campaign, event: VehicleDriven) -> None:
    moving = {"speed": event.speed, "reversing": event.reversing, "drove_in": event.turn}
    campaign.change_vehicle(event.vehicle, status="running", blocked_by=(), **moving)


@folds(VehicleStopped)
def _stop(campaign: Campaign, event: VehicleStopped) -> None:
    campaign.change_vehicle(event.vehicle, drove_in=event.turn, **AT_REST)
    if event.cause == "stuck":
        campaign.change_vehicle(event.vehicle, status="stuck", blocked_by=())


@folds(VehicleHalted)
def _halt(campaign: Campaign, event: VehicleHalted) -> None:
    campaign.change_vehicle(event.vehicle, status="halted", blocked_by=event.groups, **AT_REST)


def _swap_blocker(campaign: Campaign, id: str, others: tuple[str, ...]) -> None:
    for vehicle in list(campaign.vehicles.values()):
        if id in vehicle.blocked_by:
            rest = (each for each in vehicle.blocked_by if each != id)
            campaign.change_vehicle(vehicle.id, blocked_by=(*rest, *others))


@reacts_to(ZombiesDestroyed, ZombiesRemoved)
def _lose_group(campaign: Campaign, event: ZombiesDestroyed | ZombiesRemoved) -> None:
    if not event.left:
        _swap_blocker(campaign, event.zombies, ())


@reacts_to(ZombiesSplit)
def _split(campaign: Campaign, event: ZombiesSplit) -> None:
    _swap_blocker(campaign, event.zombies, (event.zombies, event.into))


@tells(VehicleDriven)
def _driven(event: VehicleDriven, names: Names) -> str:
    name = names[event.vehicle]
    if not event.speed:
        return f"{name} pulls up."
    if event.restarting:
        return f"{name} lurches forward at speed {event.speed:g}."
    turning = f", turning {45 * event.turns} degrees" if event.turns else ""
    speed = f" at speed {event.speed:g}" if event.speed != event.inches else ""
    return f'{name} {"reverses" if event.reversing else "drives"} {event.inches:g}"{speed}{turning}.'


@tells(VehicleStopped)
def _stopped(event: VehicleStopped, names: Names) -> str:
    causes = {
        "stuck": "is stuck in the rough ground",
        "collision": "hits the obstacle and stops. The GM rules on any damage",
        "idle": "was not driven this turn, and rolls to a stop",
    }
    return f"{names[event.vehicle]} {causes[event.cause]}."


@tells(VehicleMobbed)
def _mobbed(event: VehicleMobbed, names: Names) -> str:
    name = names[event.vehicle]
    reach = f'Zombies up to {event.reach}" away can reach the path of {name}. ' if event.reach else ""
    if not event.count:
        return f"{reach}None gets in its way." if reach else f"No zombie gets in the way of {name}."
    mob = f"{event.count} of {listed([names[id] for id in event.groups])}"
    ploughs = f"{names[event.driver]} drives {name}" if event.driver else f"{name} ploughs"
    return f"{reach}{ploughs} into {mob}, in {counted(event.ranks, 'rank')}, at S{event.strength}."


@tells(RankRammed)
def _rammed(event: RankRammed, names: Names) -> str:
    result = attack_result(event.hits, event.wounds, event.saved, event.ignored)
    firm = event.hits - event.wounds
    stand = f" {firm} {'stands' if firm == 1 else 'stand'} firm." if firm else ""
    return f"In rank {event.rank}, {names.does(event.zombies, 'takes')} {result}.{stand}"


@tells(VehicleHalted)
def _halted(event: VehicleHalted, names: Names) -> str:
    return (
        f"The press of bodies halts {names[event.vehicle]}, and blows at it cannot miss. "
        "The zombies spread round it, and others that see it and no nearer prey close in."
    )


@tells(BrokeThrough)
def _broke_through(event: BrokeThrough, names: Names) -> str:
    return f"{names[event.vehicle]} breaks through. Zombies that were knocked aside get up behind it."
