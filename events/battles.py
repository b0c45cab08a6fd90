"""Facts about battles."""

from typing import Any, Literal

from events.base import Event, Value, event

Stakes = Literal["campaign", "exhibition"]


@event("battle.started", about=("survivors",))
class BattleStarted(Event, frozen=True):
    """`options` are the mode's, with their defaults filled in. `players` bring one-off teams.

    One that was `planned` takes up the plan of its id.
    """

    battle: str
    name: str
    mode: str
    survivors: tuple[str, ...]
    scribes: tuple[str, ...] = ()
    stakes: Stakes = "campaign"
    options: dict[str, Any] = {}
    players: tuple[str, ...] = ()
    planned: bool = False


@event("battle.joined", about=("model",))
class BattleJoined(Event, frozen=True):
    """A `prop` was placed for an exhibition, and leaves with it."""

    battle: str
    model: str
    prop: bool = False


@event("turn.started")
class TurnStarted(Event, frozen=True):
    battle: str
    turn: int


@event("battle.paused")
class BattlePaused(Event, frozen=True):
    """Until it is resumed, its models' infection rolls, decay and repairs are put off as the clock moves."""

    battle: str
    name: str


@event("battle.resumed")
class BattleResumed(Event, frozen=True):
    battle: str
    name: str


class Tally(Value, frozen=True):
    """Kills that no campaign survivor scored, and the bites and losses of one-off models."""

    kills: int = 0
    bites: int = 0
    losses: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(self.kills + other.kills, self.bites + other.bites, self.losses + other.losses)


class TeamRecord(Value, frozen=True):
    """One side of a further game. Of its `kills` and `losses`, `extra` are in no survivor's figures."""

    name: str
    players: tuple[str, ...]
    zombies: bool
    kills: int
    losses: int
    extra: Tally


@event("battle.ended", about=("survivors",))
class BattleEnded(Event, frozen=True):
    """`points` is by party or player; `winners` are survivors, and `victors` are among the `players`.

    `won_by` names the parties or players who won. `credits` go to the standings, by "player:NAME" or
    "party:NAME".
    """

    battle: str
    name: str
    survivors: tuple[str, ...]
    result: str | None = None
    winners: tuple[str, ...] = ()
    points: dict[str, int] = {}
    report: str = ""
    played_on: str | None = None
    players: tuple[str, ...] = ()
    victors: tuple[str, ...] = ()
    won_by: tuple[str, ...] = ()
    teams: tuple[TeamRecord, ...] = ()
    credits: dict[str, Tally] = {}


@event("exhibition.noted", about=("survivor",))
class ExhibitionNoted(Event, frozen=True):
    """Kills or a bite that count in this battle's record, and nowhere else."""

    survivor: str
    kills: int = 0
    bites: int = 0


@event("exhibition.ended", about=("survivors",))
class ExhibitionEnded(Event, frozen=True):
    """Its models are as they were when they joined it."""

    battle: str
    survivors: tuple[str, ...]
