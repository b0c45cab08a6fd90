"""Facts about sides and units. A unit is no campaign model, so each event carries its name."""

from events.base import Event, Value, event
from modes.common.forces import ArmRule, Member, Place, Rank, Side


class GameEvent(Event, frozen=True):
    battle: str


class UnitEvent(GameEvent, frozen=True):
    unit: str
    name: str


class Scatter(Value, frozen=True):
    """How far something strayed, and towards which hour of a clock face."""

    inches: int = 0
    hour: int = 0


class Blast(Value, frozen=True):
    """An explosion that waits for the table to say who is caught. With no `radius` it is a small marker.

    `by` is the unit that set it off, and `survivor` is who in that unit scores its kills.
    """

    name: str
    s: int
    ap: int | None = None
    by: str | None = None
    radius: int | None = None
    rules: tuple[ArmRule, ...] = ()
    survivor: str | None = None


@event("game.opened", bookkeeping=True)
class GameOpened(GameEvent, frozen=True):
    pass


@event("game.began")
class GameBegan(GameEvent, frozen=True):
    order: tuple[str, ...]
    names: tuple[str, ...]


@event("game.won")
class GameWon(GameEvent, frozen=True):
    """A draw has no `sides`. `points` is by player."""

    result: str
    sides: tuple[str, ...] = ()
    players: tuple[str, ...] = ()
    survivors: tuple[str, ...] = ()
    points: dict[str, int] = {}


@event("side.joined")
class SideJoined(GameEvent, frozen=True):
    """`unchecked` lists the rules that its roster said too little to be held to."""

    side: Side
    unchecked: tuple[str, ...] = ()


@event("side.turn_started")
class SideTurnStarted(GameEvent, frozen=True):
    """`beat` numbers every side's turn from 1."""

    side: str
    name: str
    beat: int


@event("unit.fielded")
class UnitFielded(UnitEvent, frozen=True):
    """A new unit, or one that starts afresh. `where` tells the table where to put it."""

    side: str | None
    kind: str
    ranks: tuple[Rank, ...]
    player: str | None = None
    place: Place = "table"
    where: str = ""


@event("unit.placed")
class UnitPlaced(UnitEvent, frozen=True):
    """It arrives, waits in reserve, or leaves the table alive."""

    place: Place
    where: str = ""


@event("unit.reinforced")
class UnitReinforced(UnitEvent, frozen=True):
    rank: Rank


@event("unit.model_changed")
class ModelChanged(UnitEvent, frozen=True):
    """`how` says what the model now is, with no verb that would have to agree with its name."""

    model: Member
    how: str


@event("unit.marked")
class UnitMarked(UnitEvent, frozen=True):
    """It lasts to the end of the beat `until`, or until it is lifted."""

    mark: str
    until: int | None = None


@event("unit.unmarked")
class UnitUnmarked(UnitEvent, frozen=True):
    mark: str


@event("unit.item_gained")
class ItemGained(UnitEvent, frozen=True):
    item: str


@event("unit.item_spent")
class ItemSpent(UnitEvent, frozen=True):
    item: str


@event("unit.embarked")
class UnitEmbarked(UnitEvent, frozen=True):
    """It goes inside something or, with no `into`, comes out."""

    into: str | None = None
    into_name: str = ""


@event("unit.moved")
class UnitMoved(UnitEvent, frozen=True):
    """`marks` are what the move counts as for the rest of the turn."""

    how: str
    inches: int
    marks: tuple[str, ...] = ()


@event("unit.tested")
class UnitTested(UnitEvent, frozen=True):
    """A roll that had to be `need` or under. `marks` are for the rest of the turn."""

    test: str
    need: int
    roll: int
    passed: bool
    marks: tuple[str, ...] = ()


@event("unit.attacked")
class UnitAttacked(UnitEvent, frozen=True):
    """The dice to hit of one weapon. With no `need` they hit by themselves, and no `target` is scenery."""

    target: str | None
    target_name: str
    weapon: str | None
    dice: int
    need: int | None
    hits: int
    marks: tuple[str, ...] = ()
    melee: bool = False


@event("unit.struck")
class UnitStruck(UnitEvent, frozen=True):
    """`why` accounts for hits that no attack has announced."""

    hits: int
    wounds: int
    saved: int = 0
    ignored: int = 0
    bites: int = 0
    why: str = ""


@event("unit.hurt")
class UnitHurt(UnitEvent, frozen=True):
    """`wounds` is what each model that was hurt has left. `by` is a unit. A vehicle loses `hull` points.

    Kills that are `unscored` went to no campaign survivor, and count for whoever commands `by`.
    """

    wounds: dict[str, int]
    lost: int
    killed: int
    left: int
    by: str | None = None
    hull: bool = False
    unscored: bool = False


@event("unit.model_bitten")
class ModelBitten(UnitEvent, frozen=True):
    """A bite on a one-off model, which leaves the campaign before anything can come of it."""

    model: str


@event("unit.charged")
class UnitCharged(UnitEvent, frozen=True):
    """One that falls `short` locks nobody."""

    target: str
    target_name: str
    reach: int | None = None
    short: bool = False
    counter: bool = False


@event("unit.broke")
class UnitBroke(UnitEvent, frozen=True):
    """It tries to leave a melee that it lost. `chase` and `flight` are each a die plus Initiative."""

    pursuer_name: str
    chase: int
    flight: int
    caught: bool


@event("melee.decided")
class MeleeDecided(GameEvent, frozen=True):
    """`scores` is by side. `winners` names the sides on top, unless all tie."""

    units: tuple[str, ...]
    scores: dict[str, int]
    winners: tuple[str, ...] = ()


@event("pool.changed")
class PoolChanged(GameEvent, frozen=True):
    """The dead zombies that wait to return."""

    by: int
    pool: int


@event("blast.landed")
class BlastLanded(GameEvent, frozen=True):
    blast: Blast
    scatter: Scatter | None = None


@event("blast.resolved")
class BlastResolved(GameEvent, frozen=True):
    """The oldest waiting blast is dealt with."""

    name: str
    caught: int = 0
