"""Where each place lies on the map, and the roads between them."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, sqrt
from random import Random

from app.web.city.ground import BANK, WIDTH, River, Spot

# A pin at the very edge is drawn this far in, so that all of it shows.
EDGE = 36


@lru_cache(maxsize=64)
def spots_of(
    given: tuple[tuple[str, float | None, float | None], ...], height: int, river: River | None
) -> list[Spot]:
    """For each id, x and y. One that was never put anywhere stays where it is while others are dragged."""
    put = {
        id: (_inside(x / 100 * WIDTH, WIDTH), _inside(y / 100 * height, height))
        for id, x, y in given
        if x is not None and y is not None
    }
    homes: list[Spot] = []
    for id, _, _ in given:
        homes.append(_clear_of(homes, id, height, river))
    spots = [put.get(id, home) for (id, _, _), home in zip(given, homes, strict=True)]
    for index, (id, _, _) in enumerate(given):
        if id not in put and any(dist(spots[index], each) < 2 * EDGE for each in put.values()):
            spots[index] = _clear_of(spots, id, height, river)
    return spots


def _inside(value: float, length: int) -> float:
    return min(max(value, EDGE), length - EDGE)


def _clear_of(others: Sequence[Spot], id: str, height: int, river: River | None) -> Spot:
    """The first spot of an id's own series that is dry and has room. Each miss settles for less room."""
    rng, room = Random(id), 1.05 * sqrt(WIDTH * height / (len(others) + 4))
    margin = max(0.07, 0.3 / sqrt(len(others) + 1))
    while True:
        x, y = (length * rng.uniform(margin, 1 - margin) for length in (WIDTH, height))
        if (river is None or abs(y - river.at(x)) > BANK) and all(
            dist((x, y), each) > room for each in others
        ):
            return x, y
        room *= 0.992


@lru_cache(maxsize=64)
def roads_between(spots: tuple[Spot, ...]) -> str:
    """The shortest network that joins them all, as an SVG path. Each road runs straight, then slants."""
    if not spots:
        return ""
    nearest, path = dict.fromkeys(spots[1:], spots[0]), ""
    while nearest:
        x, y = end = min(nearest, key=lambda spot: dist(spot, nearest[spot]))
        a, b = nearest.pop(end)
        slant = min(abs(x - a), abs(y - b))
        bend = x - slant * (1 if x > a else -1), y - slant * (1 if y > b else -1)
        path += f"M{a:.0f} {b:.0f} {bend[0]:.0f} {bend[1]:.0f} {x:.0f} {y:.0f}"
        nearest |= {spot: end for spot, was in nearest.items() if dist(spot, end) < dist(spot, was)}
    return path
