"""The vehicles in play."""

import msgspec

from app.api.call import ApiCall
from app.api.paging import PagedWhen, moment_of, slice_of
from app.api.route import B, route
from app.services.tokens import Role
from projections.views.vehicles import VehicleView, vehicle_view


class VehicleList(msgspec.Struct):
    items: list[VehicleView]
    next: str | None


@route("GET", B + "/vehicles", Role.VIEWER)
def list_vehicles(call: ApiCall, query: PagedWhen) -> VehicleList:
    """List the vehicles, wrecks included, each with its speed and those aboard."""
    moment = moment_of(call, query)
    found, cursor = slice_of(list(moment.state.vehicles.values()), query, moment.seq)
    return VehicleList([vehicle_view(vehicle) for vehicle in found], cursor)
