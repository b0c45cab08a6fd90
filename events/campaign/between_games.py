"""A club's counters, items and tables, as its house rules hold them. The published rules have none."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from events.base import Value
from events.campaign.effects import MAX_CHANGE, Change, Effects, TableId
from events.fields import DiceExpression, Name

MAX_ROWS = 200
MAX_ROW_TEXT = 1000

Holder = Literal["survivor", "party"]
Deed = Literal["battle", "kill", "win"]
Total = Annotated[int, Meta(ge=-1000, le=10_000)]


class Milestone(Value, frozen=True):
    """A roll is owed each time that all that was ever gained passes a multiple of `gained`."""

    gained: Annotated[int, Meta(ge=1, le=MAX_CHANGE)]
    table: TableId


class CounterRule(msgspec.Struct, frozen=True):
    """A number that each survivor or each party keeps. It never goes below 0."""

    name: Name | None = None
    of: Holder = "survivor"
    start: Annotated[int, Meta(ge=0, le=MAX_CHANGE)] = 0
    gain: Annotated[
        dict[Deed, Change], Meta(description="Paid as a battle ends: for playing, for each kill, for a win.")
    ] = {}
    every: Milestone | None = None
    daily_per_survivor: Annotated[
        int, Meta(ge=-1000, le=1000, description="Added at each midnight for each living survivor.")
    ] = 0
    when_out: Annotated[TableId | None, Meta(description="Owed when upkeep cannot be paid in full.")] = None


class ItemRule(msgspec.Struct, frozen=True):
    """Something that can be carried. Using it uses it up."""

    name: Name | None = None
    use: Effects = ()


class ResultRow(Value, frozen=True):
    """The results `from` one `to` another. With no `to` it is for one result."""

    low: Total = msgspec.field(name="from")
    to: Total | None = None
    text: Annotated[str, Meta(max_length=MAX_ROW_TEXT)] = ""
    effects: Effects = ()

    @property
    def high(self) -> int:
        return self.low if self.to is None else self.to


class TableRule(msgspec.Struct, frozen=True):
    """A table to roll on. Its rows cover every result once. `D66` reads two dice as tens and units."""

    name: Name | None = None
    of: Holder = "survivor"
    dice: DiceExpression = "D6"
    rows: Annotated[tuple[ResultRow, ...], Meta(max_length=MAX_ROWS)] = ()


class AfterBattle(Value, frozen=True):
    """A roll that is owed when a battle ends."""

    table: TableId
    whom: Literal["survivor", "wounded", "downed", "party", "winner"] = msgspec.field(name="for")
