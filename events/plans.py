"""Facts about games that are planned, and about what was at stake in them."""

from typing import Annotated

from msgspec import UNSET, Meta, UnsetType

from events.base import Event, Value, event
from events.campaign.effects import Change, Effects
from events.fields import Slug


class Objective(Value, frozen=True, kw_only=True):
    """Something to play for. Whoever achieves it gets its points and its effects."""

    id: Annotated[Slug, Meta(description="Left out, it is made from the text.")] = ""
    text: Annotated[
        str, Meta(max_length=500, pattern=r"^[^\n]*\S[^\n]*$", extra={"hint": "Say what to do, on one line."})
    ]
    points: Change = 0
    effects: Effects = ()


class BattlePlan(Value, frozen=True):
    """`revision` counts its changes. It and `gm_notes`, which have their own event, are only in a state."""

    id: str
    name: str
    scheduled_for: str | None = None
    location: str | None = None
    mode: str | None = None
    parties: tuple[str, ...] = ()
    briefing: str = ""
    objectives: tuple[Objective, ...] = ()
    revision: int = 0
    gm_notes: str | UnsetType = UNSET


@event("battle.planned")
class BattlePlanned(Event, frozen=True):
    """`place` is its location's name. Where it was planned before, `changed` names the fields that differ."""

    plan: BattlePlan
    place: str | None = None
    changed: tuple[str, ...] = ()


@event("battle.cancelled")
class BattleCancelled(Event, frozen=True):
    battle: str
    name: str


@event("objective.achieved")
class ObjectiveAchieved(Event, frozen=True):
    """`by` is a party or a player. Its `points` are among those of the battle's ending."""

    objective: str
    text: str
    by: str
    points: int = 0
