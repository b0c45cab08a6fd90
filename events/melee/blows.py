"""Facts about close combat. What a blow did to its target follows in events of its own."""

from events.base import Event, event


@event("blows.struck", about=("attacker", "target"))
class BlowsStruck(Event, frozen=True):
    """`bites` counts the unsaved wounds that were bites (I1). A `need` of 1 cannot miss.

    A shield `repels` its chargers before any blow is struck (W9).
    """

    attacker: str
    target: str
    attacks: int
    need: int
    hits: int
    wounds: int = 0
    saved: int = 0
    ignored: int = 0
    bites: int = 0
    weapon: str | None = None
    noisy: bool = False
    repels: bool = False


@event("foe.sought", about=("model",))
class FoeSought(Event, frozen=True):
    """A fighter in smoke tries to find someone to strike at (W15)."""

    model: str
    found: bool
