"""Facts about bites and what comes of them.

`origin` is the id of the action that gave a bite, by which an infection's dice find it in a redo.
"""

from typing import Literal

from events.base import Event, event

Verdict = Literal["holds", "recovers", "turns"]


@event("survivor.bitten", about=("survivor", "by"))
class SurvivorBitten(Event, frozen=True):
    """`infects` marks the bite that starts an infection."""

    survivor: str
    next_test_at: int
    origin: str
    by: str | None = None
    infects: bool = False
    secret: bool = False


@event("infection.bites_set", about=("survivor",))
class BitesSet(Event, frozen=True):
    survivor: str
    bites: int


@event("infection.treated", about=("survivor",))
class InfectionTreated(Event, frozen=True):
    """One that is given `regardless` of whether there is an infection tells nothing, and so is no secret."""

    survivor: str
    modifier: int
    note: str = ""
    regardless: bool = False


@event("infection.tested", about=("survivor",))
class InfectionTested(Event, frozen=True):
    survivor: str
    at: int
    roll: int
    modifier: int
    verdict: Verdict
    next_test_at: int | None = None


@event("survivor.recovered", about=("survivor",))
class SurvivorRecovered(Event, frozen=True):
    survivor: str


@event("survivor.turned", about=("survivor",))
class SurvivorTurned(Event, frozen=True):
    survivor: str
