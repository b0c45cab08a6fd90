"""Survivors and zombie groups. They share one namespace of ids, with vehicles too."""

from typing import ClassVar

from msgspec.structs import replace

from events.base import Value
from events.figures import Profile, Stage, SurvivorStatus, Weapon
from events.marks import Mark
from events.survivors import Gear
from projections.state.conditions import Combat, Conditions


class Score(Value, frozen=True, array_like=True):
    """A line in the standings."""

    points: int = 0
    battles: int = 0
    wins: int = 0
    kills: int = 0
    bites_taken: int = 0
    survivors_lost: int = 0
    models_lost: int = 0


class Infection(Value, frozen=True, array_like=True):
    """An open infection. `origins` are the actions that gave its bites. It has `waited` in paused battles."""

    since: int
    next_test_at: int
    origins: tuple[str, ...]
    tests: int = 0
    treatment: int = 0
    waited: int = 0
    secret: bool = False


class Packed(Value, frozen=True, array_like=True):
    """So many of one item, in a pack."""

    name: str
    count: int


class Survivor(Value, frozen=True, array_like=True):
    """`profile` holds the figures in force, and `unmarked` those of them that differ without their marks."""

    KIND: ClassVar[str] = "survivor"

    id: str
    name: str
    profile: Profile
    wounds: int
    weapons: dict[str, Weapon]
    party: str | None = None
    player: str | None = None
    notes: str = ""
    status: SurvivorStatus = "alive"
    battle: str | None = None
    infection: Infection | None = None
    bites: int = 0
    kills: int = 0
    bites_taken: int = 0
    points: int = 0
    battles: int = 0
    wins: int = 0
    gear: tuple[Gear, ...] = ()
    conditions: Conditions = {}
    combat: Combat | None = None
    aboard: str | None = None
    # The battle and turn of their last logged move.
    moved: tuple[str, int] | None = None
    gm_notes: str = ""
    # The location of their last battle, where they rise if they turn.
    fought_at: str | None = None
    counters: dict[str, int] = {}
    # By counter, all that was ever gained.
    gained: dict[str, int] = {}
    # How many games they must sit out.
    misses: int = 0
    items: dict[str, Packed] = {}
    marks: tuple[Mark, ...] = ()
    unmarked: dict[str, int | None] = {}
    picture: str | None = None

    @property
    def base_profile(self) -> Profile:
        return replace(self.profile, **self.unmarked)

    @property
    def standing(self) -> bool:
        """On their feet, and able to act."""
        return self.status in ("alive", "infected")

    @property
    def living(self) -> bool:
        return self.status in ("alive", "infected", "out_of_action")

    @property
    def lost(self) -> bool:
        return self.status in ("dead", "turned")

    @property
    def in_play(self) -> bool:
        """Whether a turn, a battle's end or the clock can still have anything to do with them."""
        return bool(self.living or self.battle or self.conditions or self.combat or self.infection)


class ZombieGroup(Value, frozen=True, array_like=True):
    """Zombies of one stage, decay date and profile. `wounds` is what the front model has left."""

    KIND: ClassVar[str] = "zombies"

    id: str
    name: str
    stage: Stage
    count: int
    profile: Profile
    wounds: int
    weapons: dict[str, Weapon]
    infected_at: int
    origins: tuple[str, ...]
    armour: int | None = None
    was: str | None = None
    battle: str | None = None
    necrotic_at: int | None = None
    putrid_at: int | None = None
    conditions: Conditions = {}
    combat: Combat | None = None
    # Minutes in paused battles while it was necrotic, with no day set for going putrid.
    waited: int = 0
    location: str | None = None

    @property
    def in_play(self) -> bool:
        """Whether a turn or a battle's end can have anything to do with it. Any other only rots."""
        return bool(self.battle or self.conditions or self.combat)

    @property
    def next_change(self) -> tuple[Stage, int] | None:
        """The next stage, and the minute at which it is due."""
        if self.stage == "fresh" and self.necrotic_at is not None:
            return "necrotic", self.necrotic_at
        if self.stage == "necrotic" and self.putrid_at is not None:
            return "putrid", self.putrid_at
        return None


Model = Survivor | ZombieGroup
