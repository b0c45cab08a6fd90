"""Facts about conditions, and about the hits that no attacker rolls for.

`count` is how many models a fact is about, and `of` how many the group has; a survivor is 1 of 1.
"""

from typing import Literal

from events.base import Event, event

ConditionName = Literal[
    "burning",
    "webbed",
    "knocked_down",
    "dazzled",
    "blinded",
    "confused",
    "gassed",
    "afraid",
    "cowed",
    "fleeing",
]
Hazard = Literal["fire", "fall", "web", "gas"]


@event("condition.gained", about=("model", "by"))
class ConditionGained(Event, frozen=True):
    """`total` is how many have it now. `turn` is 0 outside a battle, and `strength` is a fire's."""

    model: str
    condition: ConditionName
    turn: int
    count: int = 1
    total: int = 1
    of: int = 1
    strength: int | None = None
    by: str | None = None


@event("condition.avoided", about=("model",))
class ConditionAvoided(Event, frozen=True):
    model: str
    condition: ConditionName
    count: int = 1
    of: int = 1


@event("condition.persisted", about=("model",))
class ConditionPersisted(Event, frozen=True):
    """A roll to end it failed, in this `turn`."""

    model: str
    condition: ConditionName
    turn: int
    count: int = 1
    of: int = 1


@event("condition.ended", about=("model", "by"))
class ConditionEnded(Event, frozen=True):
    """`left` is how many still have it, and `by` who helped."""

    model: str
    condition: ConditionName
    count: int = 1
    left: int = 0
    of: int = 1
    by: str | None = None


@event("condition.recounted", about=("model",), bookkeeping=True)
class ConditionRecounted(Event, frozen=True):
    """It has destroyed some of those that had it, and `left` still have it."""

    model: str
    condition: ConditionName
    left: int = 0


@event("conditions.lifted", about=("models",))
class ConditionsLifted(Event, frozen=True):
    """The battle is over or, outside one, time has passed."""

    models: tuple[str, ...]


@event("fire.beaten", about=("model", "helpers"))
class FireBeaten(Event, frozen=True):
    model: str
    helpers: tuple[str, ...]


@event("hazard.suffered", about=("model",))
class HazardSuffered(Event, frozen=True):
    """A web has no `strength`: it wounds without a roll."""

    model: str
    hazard: Hazard
    strength: int | None
    hits: int
    wounds: int = 0
    saved: int = 0
    ignored: int = 0


@event("model.knocked_back", about=("model",))
class KnockedBack(Event, frozen=True):
    model: str
    inches: int
    count: int = 1
    of: int = 1


@event("edge.tested", about=("model",))
class EdgeTested(Event, frozen=True):
    """`fell` of the `count` who were hit go over, and drop `height` inches."""

    model: str
    height: float
    fell: int
    count: int = 1
    of: int = 1
