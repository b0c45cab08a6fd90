"""Labels that keep clear of the pins, of one another and of the map's edges."""

import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from math import dist
from typing import NamedTuple

from app.web.city.ground import WIDTH, Spot

PADDING = 5
LINE_HEIGHT = 1.14
# A map has room for no more, and looking for it is slow.
MOST_LABELS = 64
# Below, above, beside, and then at the corners.
_SIDES = ((0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1))


class Lettering(NamedTuple):
    """Sizes in the map's units, as css/city.css has them. `pin` is the reach of a pin and its badge."""

    name: int
    detail: int
    pin: int


NARROW, WIDE = Lettering(32, 28, 29), Lettering(21, 17, 22)

# Its class, which is "name" for the first, and its text.
Line = tuple[str, str]


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def meets(self, other: "Box") -> bool:
        across = self.x < other.x + other.width + 2 and other.x < self.x + self.width + 2
        return across and self.y < other.y + other.height + 2 and other.y < self.y + self.height + 2


class Label(NamedTuple):
    """Each line comes with its baseline, and the width that it is held to whatever font a device has."""

    box: Box
    lines: list[tuple[Line, int, int]]


@lru_cache(maxsize=64)
def labels_for(
    places: tuple[tuple[Spot, str, tuple[Line, ...]], ...], size: Lettering, height: int
) -> list[Label | None]:
    """For each spot, name and details. Every name gets its turn, shortened if need be, before any detail."""
    pins = [
        Box(round(x) - size.pin, round(y) - size.pin, 2 * size.pin, 2 * size.pin) for (x, y), _, _ in places
    ]
    labels: list[Label | None] = [None] * len(places)

    def fit(index: int, lines: list[Line]) -> bool:
        boxes = pins + [each.box for at, each in enumerate(labels) if each and at != index]
        # The nearest are the likeliest to be in the way.
        taken = sorted(boxes, key=lambda box: dist(box[:2], places[index][0]))
        # Only a place that would go unnamed has its label further off, on a longer line.
        reaches = (size.pin + 3,) if labels[index] else (size.pin + 3, 2 * size.pin, 3 * size.pin + 6)
        tried = _positions(places[index][0], lines, size, height=height, reaches=reaches)
        label = next((each for each in tried if not any(map(each.box.meets, taken))), None)
        labels[index] = label or labels[index]
        return label is not None

    for most in (6, 11, 18, 34):
        for index, (_, name, _) in enumerate(places[:MOST_LABELS]):
            short = name.removeprefix("The ") if len(name) > most else name
            fit(index, [("name", _cut(short[:1].upper() + short[1:] if short != name else name, most))])
    for index, (_, _, details) in enumerate(places):
        for kind, text in details:
            if (label := labels[index]) is None or not fit(
                index, [*(each[0] for each in label.lines), (kind, _cut(text, 32))]
            ):
                break
    return labels


def _cut(text: str, most: int) -> str:
    return text if len(text) <= most + 1 else text[:most].rstrip() + "…"


def _positions(
    spot: Spot, lines: list[Line], size: Lettering, *, height: int, reaches: tuple[int, ...]
) -> Iterator[Label]:
    set_out, tall = [], 0
    for line in lines:
        points = size.name if line[0] == "name" else size.detail
        set_out.append((line, tall + round(points * 0.92), round(points * sum(map(_advance, line[1])))))
        tall += round(points * LINE_HEIGHT)
    wide, tall = max(width for _, _, width in set_out) + 2 * PADDING, tall + 2
    for reach, (across, down) in product(reaches, _SIDES):
        x = round(spot[0] + across * (reach * (0.3 if down else 1) + wide / 2) - wide / 2)
        y = round(spot[1] + down * (reach + tall / 2) - tall / 2)
        box = Box(min(max(x, 4), WIDTH - wide - 4), min(max(y, 4), height - tall - 4), wide, tall)
        if min(box.x, box.y) >= 0:
            yield Label(box, set_out)


def _advance(letter: str) -> float:
    """Roughly how wide a letter is in a condensed face, in ems."""
    if letter == "…" or unicodedata.east_asian_width(letter) in "WF":
        return 0.9
    if letter in "fijlrtI.,:;'! ":
        return 0.26
    return 0.72 if letter in "mwMW" else 0.57 if letter.isupper() else 0.47
