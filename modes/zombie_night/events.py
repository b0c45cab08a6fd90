"""Facts that only Zombie Night has."""

from events.base import event
from modes.common.events import GameEvent, UnitEvent


@event("zombie-night.course_set")
class CourseSet(GameEvent, frozen=True):
    """The table is to be `inches` long, from the start to the helicopters."""

    inches: float


@event("zombie-night.helicopters_landed")
class HelicoptersLanded(GameEvent, frozen=True):
    """`bosses` holds each one's guard. Every squad starts `inches` away."""

    bosses: tuple[str, ...]
    inches: float


@event("zombie-night.squad_placed")
class SquadPlaced(UnitEvent, frozen=True):
    """How far it is from its nearest helicopter."""

    inches: float
    helicopter: int = 1


@event("zombie-night.pick_due")
class PickDue(UnitEvent, frozen=True):
    """A squad's player picks where these zombies return."""

    squad: str
    squad_name: str


@event("zombie-night.edge_used", bookkeeping=True)
class EdgeUsed(GameEvent, frozen=True):
    """Zombies return by this edge, so the next to do so this turn line up with another squad."""

    edge: str


@event("zombie-night.shambled")
class ZombiesShambled(GameEvent, frozen=True):
    """`only` and `ignored` are the names of squads."""

    inches: int
    only: tuple[str, ...] = ()
    ignored: tuple[str, ...] = ()


@event("zombie-night.power_up_rolled")
class PowerUpRolled(UnitEvent, frozen=True):
    """The squad may add 1 if it is `open`, take the Blue Shell with `shell` (H9), and roll `again` (H8)."""

    roll: int
    power_up: str
    open: bool = False
    shell: bool = False
    again: bool = False

    @property
    def waits(self) -> bool:
        return self.open or self.again


@event("zombie-night.power_up_chosen")
class PowerUpChosen(UnitEvent, frozen=True):
    power_up: str
