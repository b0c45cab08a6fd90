"""Facts about how far the living can go. Where they go stays on the table."""

from events.base import Event, event
from events.horde import Compass


@event("survivor.moved", about=("survivor",))
class MoveAllowed(Event, frozen=True):
    """With a direction, the move is at random."""

    survivor: str
    inches: float
    towards: Compass | None = None


@event("charge.made", about=("charger", "targets"))
class ChargeMade(Event, frozen=True):
    """`reach` is null for zombies, whose own turn says how far they go."""

    charger: str
    targets: tuple[str, ...]
    reach: float | None = None
    falls_short: bool = False
