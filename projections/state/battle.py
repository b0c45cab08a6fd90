"""A battle that is being played. Past ones are read from the log."""

from typing import Any

from events.base import Value
from events.battles import Stakes
from projections.state.models import Survivor, ZombieGroup
from projections.state.parts import Part


class BeforeExhibition(Value, frozen=True):
    """An exhibition's models as they joined it. A group that was placed for it is None.

    `lost` pairs a survivor with each weapon that they have dropped or used up since.
    """

    survivors: dict[str, Survivor] = {}
    zombies: dict[str, ZombieGroup | None] = {}
    lost: tuple[tuple[str, str], ...] = ()


class Fortune(Value, frozen=True):
    """A survivor's `kills` and `wounds` as they joined a battle, and what has befallen them since."""

    kills: int
    wounds: int
    wounded: bool = False
    downed: bool = False


class Battle(Value, frozen=True):
    """`survivors` are all who have taken part, fallen or not. `game` is the mode's own state.

    `players` are in the standings for it whether or not a survivor of theirs takes part. While it is paused,
    `waited_to` is the minute up to which its models' dates have been put off.
    """

    id: str
    name: str
    mode: str
    started_at: int
    survivors: tuple[str, ...]
    scribes: tuple[str, ...] = ()
    turn: int = 1
    game: Part | None = None
    stakes: Stakes = "campaign"
    options: dict[str, Any] = {}
    players: tuple[str, ...] = ()
    before: BeforeExhibition | None = None
    waited_to: int | None = None
    fortunes: dict[str, Fortune] = {}

    @property
    def paused(self) -> bool:
        return self.waited_to is not None
