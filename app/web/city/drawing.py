"""All that the map's template needs, from a state."""

from collections.abc import Sequence
from dataclasses import dataclass

from app.web.city.ground import HEIGHT, WIDTH, Ground, ground_of
from app.web.city.labels import NARROW, WIDE, Label, labels_for
from app.web.city.sites import Site, sites_in
from app.web.city.spots import roads_between, spots_of
from projections.state.campaign import Campaign


@dataclass(frozen=True)
class CityPin:
    """`labels` are by the width of map that they suit. One is None where there is no room."""

    site: Site
    x: int
    y: int
    labels: dict[str, Label | None]


@dataclass(frozen=True)
class CityDrawing:
    height: int
    ground: Ground
    roads: str
    pins: list[CityPin]


def draw_city(state: Campaign, shape: Sequence[int] | None = None) -> CityDrawing:
    """`shape` is the width and height of a picture that covers the drawn ground."""
    height = max(HEIGHT // 4, round(WIDTH * shape[1] / shape[0])) if shape else HEIGHT
    ground = ground_of(state.name)
    sites = list(sites_in(state).values())
    given = tuple((each.place.id, each.place.x, each.place.y) for each in sites)
    spots = spots_of(given, height, None if shape else ground.river)
    labels = {}
    # Details share a number of lines, so that a crowded map is not all labels.
    for name, size, lines in (("narrow", NARROW, 10), ("wide", WIDE, 40)):
        places = tuple(
            (spot, site.place.name, tuple(site.details.items())[: lines // len(sites)])
            for spot, site in zip(spots, sites, strict=True)
        )
        labels[name] = labels_for(places, size, height)
    pins = [
        CityPin(site, round(x), round(y), {name: each[index] for name, each in labels.items()})
        for index, (site, (x, y)) in enumerate(zip(sites, spots, strict=True))
    ]
    return CityDrawing(height, ground, "" if shape else roads_between(tuple(spots)), pins)
