"""The figures in force and the campaign's locations, at the head or at any earlier event or minute."""

import msgspec

from app.api.call import ApiCall
from app.api.paging import PagedWhen, When, moment_of, slice_of
from app.api.route import B, route
from app.services.tokens import Role
from events.figures import Stage
from projections.views.world import PlaceView
from rules.campaign.house_rules.sources import Armoury, armoury_of
from rules.campaign.locations import mix_at


class LocationView(PlaceView, frozen=True, kw_only=True):
    """`mix_now` is what a stage is rolled on there at this minute."""

    mix_now: dict[Stage, int]


class LocationList(msgspec.Struct):
    items: list[LocationView]
    next: str | None


@route("GET", B + "/armoury", Role.VIEWER)
def get_armoury(call: ApiCall, query: When) -> Armoury:
    """Read every weapon, profile and chart in force. Each figure is published, our guess or the club's."""
    return armoury_of(moment_of(call, query).state)


@route("GET", B + "/locations", Role.VIEWER)
def list_locations(call: ApiCall, query: PagedWhen) -> LocationList:
    """List the locations, each with the mix of zombies that holds there now."""
    moment = moment_of(call, query)
    found, cursor = slice_of(list(moment.state.world.locations.values()), query, moment.seq)
    views = [
        LocationView(**msgspec.structs.asdict(each), mix_now=dict(mix_at(moment.state, each)))
        for each in found
    ]
    return LocationList(views, cursor)
