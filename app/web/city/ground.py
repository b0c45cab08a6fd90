"""The ruined city that lies under the places when a campaign has no picture of its own."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from math import cos, dist, radians, sin
from random import Random

WIDTH, HEIGHT = 1000, 800
STREET = 9
BANK = 46

Spot = tuple[float, float]
Lot = tuple[int, int, int, int]


@dataclass(frozen=True)
class River:
    middle: float
    slope: float
    bend: float
    phase: float

    def at(self, x: float) -> float:
        return self.middle + self.slope * (x - WIDTH / 2) + self.bend * sin(x / 170 + self.phase)


@dataclass(frozen=True)
class District:
    """One bank's grid, turned by `angle` about the map's middle. `paths` are SVG's, by their class."""

    angle: int
    paths: dict[str, str]


@dataclass(frozen=True)
class Ground:
    river: River
    water: str
    bridges: str
    districts: list[District]
    craters: list[tuple[int, int, int]]


@lru_cache(maxsize=16)
def ground_of(campaign: str) -> Ground:
    """It follows from the name alone, so it stays put through a replay and on every branch."""
    rng = Random(campaign)
    between = rng.uniform
    river = River(between(330, 470), between(-0.3, 0.3), between(45, 75), between(0, 6.3))
    craters = []
    for third, bank in enumerate((-1, 1, -1)):
        x = round(between(70, 260)) + 333 * third
        craters.append((x, round(river.at(x) + bank * between(150, 260)), round(between(17, 30))))
    water = "M" + " ".join(f"{x} {river.at(x):.0f}" for x in range(-40, WIDTH + 41, 20))
    whole, fallen, other = (round(between(90, 240)) + 333 * third for third in range(3))
    bridges = "".join(f"M{x} {river.at(x) - 40:.0f}v80" for x in (whole, other))
    bridges += f"M{fallen} {river.at(fallen) - 40:.0f}v27m3 26v27"
    districts = [_district(rng, river, craters, bank) for bank in (-1, 1)]
    return Ground(river, water, bridges, districts, craters)


def _district(rng: Random, river: River, craters: list[tuple[int, int, int]], bank: int) -> District:
    angle = round(bank * rng.uniform(6, 22))
    c, s = cos(radians(angle)), sin(radians(angle))

    def turned(lot: Lot) -> Spot:
        x, y = lot[0] + lot[2] / 2 - WIDTH / 2, lot[1] + lot[3] / 2 - HEIGHT / 2
        return WIDTH / 2 + x * c - y * s, HEIGHT / 2 + x * s + y * c

    paths = dict.fromkeys(("parks", "houses", "towers", "ruins", "rubble"), "")
    rows, columns = list(_spans(rng, HEIGHT, 48, 76)), list(_spans(rng, WIDTH, 60, 110))
    for block in ((x, y, w, h) for y, h in rows for x, w in columns):
        is_park = rng.random() < 0.06
        for lot in [block] if is_park else _lots(rng, block):
            x, y = at = turned(lot)
            if -30 < x < WIDTH + 30 and -30 < y < HEIGHT + 30 and bank * (y - river.at(x)) > BANK:
                blast = min(dist(at, crater[:2]) / crater[2] for crater in craters)
                kind, path = ("parks", _outline(lot)) if is_park else _building(rng, lot, blast)
                paths[kind] += path
    return District(angle, paths)


def _spans(rng: Random, length: int, least: int, most: int) -> Iterator[tuple[int, int]]:
    """Blocks along one side, reaching past its ends so that the grid can be turned."""
    start = -200
    while start < length + 200:
        yield start, (span := round(rng.uniform(least, most)))
        start += span + STREET + STREET * (rng.random() < 0.2)


def _lots(rng: Random, lot: Lot) -> list[Lot]:
    x, y, w, h = lot
    if max(w, h) < rng.uniform(34, 62):
        return [lot]
    cut = round(max(w, h) * rng.uniform(0.38, 0.62))
    if w > h:
        return _lots(rng, (x, y, cut - 2, h)) + _lots(rng, (x + cut, y, w - cut, h))
    return _lots(rng, (x, y, w, cut - 2)) + _lots(rng, (x, y + cut, w, h - cut))


def _outline(lot: Lot) -> str:
    x, y, w, h = lot
    return f"M{x} {y}h{w}v{h}h-{w}z"


def _building(rng: Random, lot: Lot, blast: float) -> tuple[str, str]:
    """`blast` is how far off the nearest crater is, in its radii. The nearer, the less is standing."""
    x, y, w, h = lot
    standing = rng.random() * min(1, blast / 5) ** 2
    if standing < 0.09:
        return "rubble", "".join(
            f"M{x + w * rng.random():.0f} {y + h * rng.random():.0f}l2 1" for _ in range(4)
        )
    if standing < 0.24:
        return (
            "ruins",
            f"M{x + 1} {y + h * 2 // 3}V{y + 1}h{w * 2 // 3}M{x + w - 1} {y + h // 2}V{y + h - 1}h-{w // 2}",
        )
    if standing < 0.36:
        return "houses", f"M{x} {y}h{w}v{h // 3}l-{w // 3} 3 -2 {h // 3}L{x + w // 3} {y + h}H{x}z"
    return "towers" if standing > 0.85 else "houses", _outline(lot)
