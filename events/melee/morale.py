"""Facts about nerve: how a round of combat ended, Leadership tests, flight and pursuit."""

from typing import Literal

from events.base import Event, event

RoutCause = Literal["lost", "outnumbered"]
Trial = Literal["lost", "outnumbered", "fire", "charged", "charging", "rally", "stumm", "other"]


@event("combat.joined", about=("foes",), bookkeeping=True)
class CombatJoined(Event, frozen=True):
    """`foes` says whom each model is still fighting at the end of a round."""

    foes: dict[str, tuple[str, ...]]
    turn: int


@event("combat.left", about=("model",), bookkeeping=True)
class CombatLeft(Event, frozen=True):
    model: str


@event("morale.due", about=("models",))
class MoraleDue(Event, frozen=True):
    """`dealt` and `taken` are their side's wounds in the round, bites included."""

    models: tuple[str, ...]
    cause: RoutCause
    dealt: int
    taken: int


@event("leadership.tested", about=("model",))
class LeadershipTested(Event, frozen=True):
    """`roll` is null for zombies, who pass without one (Z7), and for an `ld` that leaves no doubt."""

    model: str
    trial: Trial
    ld: int
    roll: int | None
    passed: bool


@event("model.fell_back", about=("model",))
class FellBack(Event, frozen=True):
    model: str
    inches: float


@event("model.pursued", about=("model", "caught", "escaped"))
class Pursued(Event, frozen=True):
    model: str
    inches: float
    caught: tuple[str, ...] = ()
    escaped: tuple[str, ...] = ()


@event("morale.lapsed", about=("models",))
class MoraleLapsed(Event, frozen=True):
    """The turn ended without the test that they owed."""

    models: tuple[str, ...]


@event("fear.untested", about=("model", "enemy"))
class FearUntested(Event, frozen=True):
    """A charge between these two was fought with no test logged for it (F1)."""

    model: str
    enemy: str
