"""Facts about the zombies' turn: the wind, what they sense, and where they go (Z9 to Z14)."""

from typing import Literal

from events.base import Event, Value, event
from events.core.positions import Point

Compass = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
WindStrength = Literal["still", "moderate", "strong"]
Lure = Literal["gunfire", "explosion", "chain_weapon", "voices", "door", "fire", "flash"]
Sense = Literal["sight", "wind", "smell"]
Ground = Literal["open", "difficult", "very_difficult", "swamp", "ladder", "deep_water"]
Barrier = Literal["fire", "hole", "water", "fence", "glass", "door"]
Detour = Literal["stops", "skirts", "left", "right"]
Hold = Literal["fighting", "feeding", "webbed", "knocked_down", "fleeing"]


class Wind(Value, frozen=True):
    """The way that it blows, as of a turn. With `every_turn` it is rolled as each one starts."""

    towards: Compass
    strength: WindStrength
    turn: int
    every_turn: bool = False


class Noise(Value, frozen=True):
    """A sound or a light, which carries `reach` inches from a model or a point."""

    kind: Lure
    reach: float
    by: str | None = None
    at: Point | None = None


class Quarry(Value, frozen=True):
    """What draws a group, and how it knows. A noise may have no `model`, and prey in sight no `distance`."""

    sensed: Sense | Lure
    model: str | None = None
    distance: float | None = None


class Blocked(Value, frozen=True):
    """An obstacle that a group has come to, and what it does there with the inches it has `left`."""

    obstacle: Barrier
    detour: Detour
    left: float = 0
    head_on: bool = False


@event("wind.changed")
class WindChanged(Event, frozen=True):
    """`scent` is how far downwind it carries the smell of the living."""

    battle: str
    wind: Wind
    scent: float


@event("noise.made", about=("by",))
class NoiseMade(Event, frozen=True):
    battle: str
    kind: Lure
    by: str | None = None
    at: Point | None = None


@event("zombies.turn_began", about=("makers",))
class ZombiesTurnBegan(Event, frozen=True):
    """`noises` are those made since their last turn, and `makers` who made them."""

    battle: str
    turn: int
    noises: tuple[Noise, ...] = ()
    makers: tuple[str, ...] = ()


@event("zombies.merged", about=("groups",))
class ZombiesMerged(Event, frozen=True):
    """All the groups that now move as one."""

    groups: tuple[str, ...]


@event("zombies.parted", about=("groups",))
class ZombiesParted(Event, frozen=True):
    """Groups that leave those they moved with, and stay together."""

    groups: tuple[str, ...]


@event("zombies.held", about=("zombies",))
class ZombiesHeld(Event, frozen=True):
    """`some` is how many, where it is not the whole group."""

    zombies: str
    why: Hold
    some: int | None = None


@event("zombies.moved", about=("groups", "prey", "armed"))
class ZombiesMoved(Event, frozen=True):
    """With no `quarry` they wander. `to` holds new positions, and `armed` the groups that may shoot.

    `some` is how many are burning, where it is not the whole group.
    """

    groups: tuple[str, ...]
    inches: float
    ground: Ground = "open"
    quarry: Quarry | None = None
    prey: str | None = None
    heading: Compass | None = None
    burning: bool = False
    reaches: bool = False
    blocked: Blocked | None = None
    to: dict[str, Point] = {}
    armed: tuple[str, ...] = ()
    some: int | None = None


@event("zombies.task_tried", about=("zombies",))
class TaskTried(Event, frozen=True):
    zombies: str
    task: str
    roll: int
    passed: bool


@event("zombies.flamer_tried", about=("zombies",))
class FlamerTried(Event, frozen=True):
    zombies: str
    weapon: str
    roll: int | None
    ld: int
    passed: bool
