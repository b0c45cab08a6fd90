"""Distances, where positions were given. Nobody has to give any: the table is the truth about space."""

import math
from typing import Annotated, get_args

from msgspec import Meta

from events.core.positions import MAX_COORDINATE, ModelPlaced, Point
from events.fields import Slug
from events.horde import Compass
from projections.state.campaign import Campaign
from projections.state.models import Model, Survivor
from projections.state.positions import position
from projections.state.vehicles import Vehicle
from rules.action import Action, Events, Who, action
from rules.refusals import Forbidden
from rules.table import Table

COMPASS: tuple[Compass, ...] = get_args(Compass)
ONE_POINT = 360 // len(COMPASS)
# Positions are the centres of bases, so models in contact are about this far apart.
CONTACT = 1


PieceId = Annotated[Slug, Meta(extra={"refers": "target"})]


def piece_named(table: Table, id: str) -> Model | Vehicle:
    return table.campaign.vehicles.get(id) or table.model(id)


def between(a: Point, b: Point) -> float:
    # Rounded, so that a model which is 12" away on the tape is not out of range by a float's error.
    return round(math.hypot(a.x - b.x, a.y - b.y), 2)


def distance(campaign: Campaign, a: str, b: str) -> float | None:
    """The inches between two models, or None unless both have positions."""
    start, end = position(campaign, a), position(campaign, b)
    return between(start, end) if start and end else None


def bearing(start: Point, end: Point) -> float:
    """Degrees clockwise from north."""
    return round(math.degrees(math.atan2(end.x - start.x, end.y - start.y)), 6)


def degrees_of(point: Compass) -> float:
    return COMPASS.index(point) * ONE_POINT


def stepped(start: Point, degrees: float, inches: float) -> Point:
    angle = math.radians(degrees)
    x, y = start.x + inches * math.sin(angle), start.y + inches * math.cos(angle)
    # Adding 0.0 turns a negative zero into a plain one.
    return Point(*(max(-MAX_COORDINATE, min(MAX_COORDINATE, round(each, 2))) + 0.0 for each in (x, y)))


@action("model.place", who=Who.OWN | Who.TABLE, example={"model": "vex", "at": {"x": 12, "y": 30.5}})
class Place(Action):
    """Say where a model stands, so that ranges and what zombies sense follow. It holds for one battle."""

    model: PieceId
    at: Annotated[Point | None, Meta(description="Null takes it off the map.")]

    TAKING_PART = ("model",)

    def decide(self, table: Table) -> Events:
        piece = piece_named(table, self.model)
        if isinstance(piece, Survivor) and piece.aboard:
            raise Forbidden("V1", f"{piece.name} is aboard a vehicle. Place {piece.aboard} instead.")
        yield ModelPlaced(piece.id, self.at)
