"""Vehicles as the API shows them."""

import msgspec

from events.vehicles import VehicleKind, VehicleStatus, Web
from projections.state.vehicles import Vehicle


class VehicleView(msgspec.Struct):
    """`speed` is its last move in inches, and `damage_due` counts the results that the GM has yet to enter.

    A `web` that is loosened lets the crew out. A `shaken` crew cannot fire, and a `stunned` one cannot drive.
    """

    id: str
    name: str
    kind: VehicleKind
    status: VehicleStatus
    seats: int
    occupants: tuple[str, ...]
    av: int
    closed: bool
    mesh: bool
    tracked: bool
    top_speed: int
    speed: float
    reversing: bool
    web: Web | None
    blocked_by: tuple[str, ...]
    damage_due: int
    shaken: bool
    stunned: bool
    battle: str | None


def vehicle_view(vehicle: Vehicle) -> VehicleView:
    return VehicleView(
        id=vehicle.id,
        name=vehicle.name,
        kind=vehicle.kind,
        status=vehicle.status,
        seats=vehicle.seats,
        occupants=vehicle.occupants,
        av=vehicle.av,
        closed=vehicle.closed,
        mesh=vehicle.mesh,
        tracked=vehicle.tracked,
        top_speed=vehicle.top_speed,
        speed=vehicle.speed,
        reversing=vehicle.reversing,
        web=vehicle.web,
        blocked_by=vehicle.blocked_by,
        damage_due=vehicle.damage_due,
        shaken=vehicle.shaken_until is not None,
        stunned=vehicle.stunned_until is not None,
        battle=vehicle.battle,
    )
