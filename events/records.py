"""What is kept around an event: its dice, and the action that it came from."""

from typing import Any, Literal

from events.base import Event, Value

Roller = Literal["table", "server"]
Request = dict[str, Any]

REQUEST_VERSION = 1


class Thread(Value, frozen=True, array_like=True):
    """Where a die belongs when it follows an infection through time rather than staying with an action.

    `origins` are the actions that gave the bites, and `n` counts this kind of die from 0.
    """

    kind: str
    subject: str
    origins: tuple[str, ...]
    n: int


class Die(Value, frozen=True, array_like=True):
    """One die. `sides` is 0 until a roll has used it."""

    face: int
    sides: int = 0
    by: Roller = "table"
    thread: Thread | None = None


Pool = dict[str, tuple[Die, ...]]


class Roll(Value, frozen=True):
    """Dice that were rolled together. `who` is the model whose luck it was; `need` or more succeeded."""

    name: str
    sides: int
    faces: tuple[int, ...]
    by: Roller
    who: str | None = None
    need: int | None = None


class Secret(Value, frozen=True):
    """What only some may know: the infection of a `survivor`, or a note that is passed `to` some."""

    id: str
    survivor: str | None = None
    to: tuple[str, ...] | None = None


class Fact(Value, frozen=True):
    """An event with its minute, the dice that led to it, and what its models were called at the time.

    `groups` are the models whose name is a group's and not one person's, and so may be plural.
    """

    event: Event
    clock: int
    names: dict[str, str] = {}
    rolls: tuple[Roll, ...] = ()
    groups: tuple[str, ...] = ()
    secret: Secret | None = None


class Timing(Value, frozen=True):
    """An advance of the clock that ends at the minute `to` for as long as one of some `inserts` stands.

    It is either a first half, cut from the advance `rest`, or one that had `asked` for another end.
    """

    to: int
    inserts: dict[str, bool]
    rest: str | None = None
    asked: Request | None = None
    halves: tuple[str, ...] = ()

    @property
    def holds(self) -> bool:
        return any(self.inserts.values())


class ActionRecord(Value, frozen=True):
    """All that is needed to decide an action again.

    `kinds` says what each model was (survivor, zombies or vehicle). `waived` lists the refusals
    that force set aside, and `forced` is set where a correction did the forcing. `given` is the
    request as it was given, where a redo has since changed ids in it.
    `came_back` is set once a redo has skipped it and another has found it possible again.
    `timed` is set on an insert that is to move no later game.
    With `bites_withheld`, it was copied without its secret bites, and a redo deals none in their place.
    """

    version: int
    request: Request
    dice: Pool = {}
    spare: Pool = {}
    kinds: dict[str, str] = {}
    waived: tuple[str, ...] = ()
    forced: bool = False
    given: Request | None = None
    timing: Timing | None = None
    came_back: bool = False
    timed: bool = False
    bites_withheld: bool = False


class Entry(Value, frozen=True):
    """An action with its facts: the unit in which the log grows.

    `redo_of` gives, fact by fact, the seq of the event that each one redoes. A rewind is an entry
    with no record. `first_seq` is 0 until the entry is stored.
    `approved_by` is set where its actor had to ask. `secrets` are all that it touches: those of its
    facts, which need not be given, and any that its record would hint at.
    """

    id: str
    actor: str
    recorded_at: str
    facts: tuple[Fact, ...]
    record: ActionRecord | None = None
    battle: str | None = None
    redo_of: tuple[int, ...] = ()
    first_seq: int = 0
    approved_by: str | None = None
    secrets: tuple[Secret, ...] = ()

    @property
    def last_seq(self) -> int:
        return self.first_seq + len(self.facts) - 1


def faces_of(*pools: Pool) -> dict[str, list[int]]:
    """Dice as a request gives them: faces by the name of the roll."""
    faces: dict[str, list[int]] = {}
    for pool in pools:
        for name, dice in pool.items():
            faces.setdefault(name, []).extend(die.face for die in dice)
    return faces


def secrets_of(*entries: Entry | None) -> tuple[Secret, ...]:
    found: dict[Secret, None] = {}
    for entry in filter(None, entries):
        for secret in entry.secrets:
            found[secret] = None
        for fact in entry.facts:
            if fact.secret:
                found[fact.secret] = None
    return tuple(found)
