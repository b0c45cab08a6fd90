"""Players' own accounts of a battle. They change no state, and are read from the battle's events."""

from events.base import Event, event


@event("battle.written_up")
class BattleWrittenUp(Event, frozen=True):
    """`write_up` is the action that first wrote it, and that action's actor is its author.

    `name` is the battle's, unless that was too long ago for the state to have it.
    """

    battle: str
    write_up: str
    text: str
    pictures: tuple[str, ...] = ()
    name: str | None = None


@event("write_up.mended")
class WriteUpMended(Event, frozen=True):
    battle: str
    write_up: str
    text: str
    pictures: tuple[str, ...] = ()
    name: str | None = None


@event("write_up.withdrawn")
class WriteUpWithdrawn(Event, frozen=True):
    battle: str
    write_up: str
    name: str | None = None


WRITE_UP_EVENTS = (BattleWrittenUp, WriteUpMended, WriteUpWithdrawn)
