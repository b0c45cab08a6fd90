"""Facts about where models stand. Positions are optional, and last until the battle ends."""

from typing import Annotated

from msgspec import Meta

from events.base import Event, Value, event

MAX_COORDINATE = 10_000

Coordinate = Annotated[float, Meta(ge=-MAX_COORDINATE, le=MAX_COORDINATE)]


class Point(Value, frozen=True):
    """Inches from any fixed point of the table: `x` to the east, and `y` to the north."""

    x: Coordinate
    y: Coordinate


@event("model.placed", about=("model",))
class ModelPlaced(Event, frozen=True):
    """With no `at`, the model's position is no longer tracked."""

    model: str
    at: Point | None = None
