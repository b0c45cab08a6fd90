"""Facts that only Left 40K Dead has."""

from events.base import event
from modes.common.events import GameEvent, Scatter, UnitEvent


@event("left-40k-dead.stocked")
class TableStocked(GameEvent, frozen=True):
    loot: int
    reserves: int
    safe_room: bool = False


@event("left-40k-dead.alerted")
class HordeAlerted(GameEvent, frozen=True):
    cause: str
    squads: tuple[str, ...]


@event("left-40k-dead.squad_returned")
class SquadReturned(GameEvent, frozen=True):
    pass


@event("left-40k-dead.reserves_rolled")
class ReservesRolled(GameEvent, frozen=True):
    """`ready` of the advanced infected may be deployed this turn."""

    ready: int


@event("left-40k-dead.reserve_deployed", bookkeeping=True)
class ReserveDeployed(GameEvent, frozen=True):
    pass


@event("left-40k-dead.dragged")
class SurvivorDragged(UnitEvent, frozen=True):
    smoker: str
    smoker_name: str
    inches: int


@event("left-40k-dead.let_go")
class SmokerLetGo(UnitEvent, frozen=True):
    pass


@event("left-40k-dead.searched")
class LootSearched(UnitEvent, frozen=True):
    found: str | None = None


@event("left-40k-dead.find_settled", bookkeeping=True)
class FindSettled(UnitEvent, frozen=True):
    """What this survivor found has been taken, or left."""


@event("left-40k-dead.bomb_thrown")
class PipeBombThrown(UnitEvent, frozen=True):
    scatter: Scatter


@event("left-40k-dead.bombs_drew")
class PipeBombsDrew(GameEvent, frozen=True):
    """The antagonist's turn is over, and the bombs that were beeping go off."""

    bombs: int


@event("left-40k-dead.tank_placed")
class PropanePlaced(UnitEvent, frozen=True):
    """With no `scatter` it was put down, and not thrown."""

    scatter: Scatter | None = None


@event("left-40k-dead.tank_hit")
class PropaneHit(GameEvent, frozen=True):
    pass


@event("left-40k-dead.objective_reached")
class ObjectiveReached(UnitEvent, frozen=True):
    pass
