"""Vehicles: entering play, who is aboard, and what damage and webs do to them."""

from events.battles import BattleEnded, BattleJoined, BattleStarted
from events.vehicles import (
    CrewRecovered,
    Damage,
    VehicleAdded,
    VehicleAttacked,
    VehicleBoarded,
    VehicleChanged,
    VehicleDamaged,
    VehicleLeft,
    VehicleParked,
    VehicleRemoved,
    VehicleStruck,
    VehicleWebShot,
    VehicleWebTested,
)
from projections.fold import folds, reacts_to
from projections.state.campaign import Campaign
from projections.state.vehicles import Vehicle
from projections.story import Names, counted, listed, says, spoken, tells

AT_REST = {"speed": 0.0, "reversing": False}


@folds(VehicleAdded)
def _add(campaign: Campaign, e: VehicleAdded) -> None:
    campaign.vehicles[e.vehicle] = Vehicle(
        e.vehicle, e.name, e.kind, e.seats, e.av, e.top_speed, e.closed, e.mesh, e.tracked
    )


@folds(VehicleChanged)
def _change(campaign: Campaign, event: VehicleChanged) -> None:
    freed = {"blocked_by": ()} if "status" in event.details else {}
    campaign.change_vehicle(event.vehicle, **event.details, **freed)


@folds(VehicleRemoved)
def _remove(campaign: Campaign, event: VehicleRemoved) -> None:
    del campaign.vehicles[event.vehicle]


@folds(VehicleBoarded)
def _board(campaign: Campaign, event: VehicleBoarded) -> None:
    occupants = campaign.vehicles[event.vehicle].occupants
    campaign.change_vehicle(event.vehicle, occupants=(*occupants, *event.survivors))
    for id in event.survivors:
        campaign.change_survivor(id, aboard=event.vehicle)


@folds(VehicleLeft)
def _leave(campaign: Campaign, event: VehicleLeft) -> None:
    staying = tuple(id for id in campaign.vehicles[event.vehicle].occupants if id not in event.survivors)
    campaign.change_vehicle(event.vehicle, occupants=staying)
    for id in event.survivors:
        campaign.change_survivor(id, aboard=None)


@reacts_to(BattleStarted)
def _bring_along(campaign: Campaign, event: BattleStarted) -> None:
    for vehicle in list(campaign.vehicles.values()):
        if vehicle.battle is None and any(id in event.survivors for id in vehicle.occupants):
            _enter(campaign, vehicle, event.battle)


@reacts_to(BattleJoined)
def _join(campaign: Campaign, event: BattleJoined) -> None:
    if vehicle := campaign.vehicles.get(event.model):
        _enter(campaign, vehicle, event.battle)


def _enter(campaign: Campaign, vehicle: Vehicle, id: str) -> None:
    """Riders who have no part in the battle stay behind."""
    battle = campaign.battles[id]
    lent_as = vehicle.status if battle.stakes == "exhibition" else None
    campaign.change_vehicle(vehicle.id, battle=id, lent_as=lent_as)
    _leave(campaign, VehicleLeft(vehicle.id, tuple(set(vehicle.occupants).difference(battle.survivors))))


@reacts_to(BattleEnded)
def _release(campaign: Campaign, event: BattleEnded) -> None:
    for vehicle in list(campaign.vehicles.values()):
        if vehicle.battle == event.battle:
            campaign.change_vehicle(vehicle.id, battle=None)


@folds(VehicleParked)
def _park(campaign: Campaign, event: VehicleParked) -> None:
    campaign.vehicles[event.vehicle] = campaign.vehicles[event.vehicle].parked()


@folds(VehicleStruck)
def _strike(campaign: Campaign, event: VehicleStruck) -> None:
    due = campaign.vehicles[event.vehicle].damage_due + event.rolls
    campaign.change_vehicle(event.vehicle, damage_due=due)


@folds(VehicleDamaged)
def _damage(campaign: Campaign, event: VehicleDamaged) -> None:
    id, result = event.vehicle, event.result
    due = 0 if result == "destroyed" else max(0, campaign.vehicles[id].damage_due - 1)
    campaign.change_vehicle(id, damage_due=due)
    if result in ("shaken", "stunned"):
        campaign.change_vehicle(id, shaken_until=event.until)
    if result == "stunned":
        campaign.change_vehicle(id, stunned_until=event.until, **AT_REST)
    if result in ("immobilised", "destroyed"):
        campaign.change_vehicle(id, status=result, blocked_by=(), **AT_REST)
    if result == "destroyed":
        campaign.change_vehicle(id, web=None, shaken_until=None, stunned_until=None)


@folds(CrewRecovered)
def _recover(campaign: Campaign, event: CrewRecovered) -> None:
    campaign.change_vehicle(event.vehicle, **{f"{event.effect}_until": None})


@folds(VehicleWebShot)
def _web(campaign: Campaign, event: VehicleWebShot) -> None:
    if event.caught:
        campaign.change_vehicle(event.vehicle, web="held", **AT_REST)


@folds(VehicleWebTested)
def _test_web(campaign: Campaign, event: VehicleWebTested) -> None:
    campaign.change_vehicle(event.vehicle, web=event.web)


says(VehicleRemoved, lambda event, names: f"{names[event.vehicle]} is gone.")
says(VehicleParked, lambda event, names: f"{names[event.vehicle]} is parked.")
says(VehicleDamaged, lambda event, names: f"{names[event.vehicle]} {_DAMAGE[event.result]}.")


@tells(VehicleAdded)
def _added(event: VehicleAdded, _: Names) -> str:
    return f"{event.name} is at hand, with {counted(event.seats, 'seat')} and AV {event.av}."


@tells(VehicleChanged)
def _changed(event: VehicleChanged, names: Names) -> str:
    changes = [_state(detail, value) for detail, value in event.details.items() if detail != "reversing"]
    return f"{names[event.vehicle]} is now {listed(changes)}."


def _state(detail: str, value: object) -> str:
    match detail:
        case "name":
            return f"called {value}"
        case "mesh":
            return "screened with mesh" if value else "without mesh"
        case "speed":
            return f"at speed {value:g}" if value else "at rest"
        case "web":
            return "webbed shut" if value == "held" else "loosely webbed" if value else "free of webs"
    return str(value)


@tells(VehicleBoarded)
def _boarded(event: VehicleBoarded, names: Names) -> str:
    return f"{names.all_do(event.survivors, 'gets')} into {names[event.vehicle]}."


@tells(VehicleLeft)
def _left(event: VehicleLeft, names: Names) -> str:
    return f"{names.all_do(event.survivors, 'gets')} out of {names[event.vehicle]}."


@tells(VehicleAttacked)
def _attacked(event: VehicleAttacked, names: Names) -> str:
    weapon = f" with the {spoken(event.weapon)}" if event.weapon else ""
    need = f"needing {event.need}+" if event.need > 1 else "and cannot miss"
    attacks = names.does(event.attacker, f"makes {counted(event.attacks, 'attack')}")
    return f"{attacks} on {names[event.vehicle]}{weapon}, {need}{'' if event.hits else ': no hits'}."


@tells(VehicleStruck)
def _struck(event: VehicleStruck, names: Names) -> str:
    start = f"{names[event.vehicle]} takes {counted(event.hits, 'hit')} at S{event.strength}"
    if not event.rolls:
        return f"{start}, and its armour holds."
    kinds = ((event.glancing, "glancing"), (event.penetrating, "penetrating"))
    through = listed([f"{count} {kind}" for count, kind in kinds if count])
    modifier = f" at {event.modifier:+}" if event.modifier else ""
    return f"{start}: {through}. The GM makes {counted(event.rolls, 'damage roll')}{modifier}."


_DAMAGE: dict[Damage, str] = {
    "none": "is only scratched",
    "shaken": "is shaken: nobody fires from it until the end of the next turn",
    "stunned": "is stunned: it stops, and nobody drives or fires from it until the end of the next turn",
    "weapon_destroyed": "loses a mounted weapon",
    "immobilised": "is immobilised",
    "destroyed": "is destroyed. The GM rules on any harm to those in or near it",
}


@tells(CrewRecovered)
def _recovered(event: CrewRecovered, names: Names) -> str:
    return f"The crew of {names[event.vehicle]} can {'fire' if event.effect == 'shaken' else 'drive'} again."


@tells(VehicleWebShot)
def _web_shot(event: VehicleWebShot, names: Names) -> str:
    if event.caught:
        return f"{names[event.vehicle]} is webbed to a stop. Nobody aboard can get out or fire."
    return f"The web slides off {names[event.vehicle]}."


@tells(VehicleWebTested)
def _web_tested(event: VehicleWebTested, names: Names) -> str:
    fates = {
        "held": "is still held by",
        "loosened": "can now be left, but is still held by",
        None: "tears free of",
    }
    return f"{names[event.vehicle]} {fates[event.web]} the web."
