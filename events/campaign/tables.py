"""Facts about a club's tables. They hold the words that they need, since a table may be edited or removed."""

from events.base import Event, event


@event("table.owed", about=("survivor",))
class RollOwed(Event, frozen=True):
    """`debt` stands for its cause, so that a redo can tell whether the same roll is still owed."""

    table: str
    name: str
    debt: str
    reason: str
    survivor: str | None = None
    party: str | None = None


@event("table.rolled", about=("survivor",))
class TableRolled(Event, frozen=True):
    """With no `debt`, the roll was not owed. The row's effects follow as events of their own."""

    table: str
    name: str
    result: int
    text: str
    debt: str | None = None
    survivor: str | None = None
    party: str | None = None


@event("table.waived", about=("survivor",))
class RollWaived(Event, frozen=True):
    table: str
    name: str
    debt: str
    survivor: str | None = None
    party: str | None = None


@event("survivor.sidelined", about=("survivor",))
class SurvivorSidelined(Event, frozen=True):
    """They have `games` to miss from now on. Where they have just sat one out, `missed` is its name."""

    survivor: str
    games: int
    missed: str | None = None
