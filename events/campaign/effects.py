"""The one vocabulary of what a table's row, an item or an objective does."""

from typing import Annotated, Literal

from msgspec import Meta

from events.base import Value
from events.fields import DICE, Count, Modifier, Name, Slug

MAX_CHANGE = 1_000_000
MAX_EFFECTS = 20

Figure = Literal["ws", "bs", "s", "t", "w", "i", "a", "ld", "save", "move", "invulnerable"]
ProfileChanges = Annotated[
    dict[Figure, Modifier], Meta(description="What is added to each figure.", examples=[{"bs": -1}])
]
CounterId = Annotated[Slug, Meta(examples=["food"], extra={"refers": "counter"})]
TableId = Annotated[Slug, Meta(examples=["injury"], extra={"refers": "table"})]
Change = Annotated[int, Meta(ge=-MAX_CHANGE, le=MAX_CHANGE)]
_HINT = {"hint": "Give a number or up to 20 dice of 2 to 100 sides, such as 2, D3 or 2D6-1."}
Dice = Annotated[str, Meta(pattern=f"^ *({DICE}) *$", examples=["D3"], extra=_HINT)]
SignedDice = Annotated[str, Meta(pattern=f"^ *[+-]? *({DICE}) *$", examples=["-D3"], extra=_HINT)]

# Each kind of effect, and the field that may go with it.
KINDS = {
    "mark": "profile",
    "counter": "by",
    "item": "count",
    **dict.fromkeys(("weapon", "resupply", "heal", "treat", "bite", "die", "miss", "table")),
}


class GameEffect(Value, frozen=True):
    """One thing that happens to a survivor or a party. Where several are given, they happen in this order."""

    mark: Annotated[Name | None, Meta(description="A scar or a skill.")] = None
    profile: ProfileChanges = {}
    counter: CounterId | None = None
    by: Annotated[Change | SignedDice | None, Meta(description="A minus takes away the whole roll.")] = None
    item: Annotated[Name | None, Meta(description="One of the house rules' items is found.")] = None
    count: Count | Dice | None = None
    weapon: Annotated[Name | None, Meta(extra={"refers": "weapon_type"})] = None
    resupply: Annotated[bool | Count, Meta(description="How many empty guns are reloaded, or all.")] = False
    heal: Annotated[bool | Count | Dice, Meta(description="How many wounds come back, or all.")] = False
    treat: Annotated[Modifier | None, Meta(description="Added to the rolls of any infection.")] = None
    bite: bool | Annotated[int, Meta(ge=1, le=50)] = False
    die: bool = False
    miss: Annotated[Count | None, Meta(description="How many of the party's games are missed.")] = None
    table: Annotated[TableId | None, Meta(description="A roll on it is owed.")] = None

    @property
    def kinds(self) -> list[str]:
        return [kind for kind in KINDS if getattr(self, kind)]


Effects = Annotated[tuple[GameEffect, ...], Meta(max_length=MAX_EFFECTS, extra={"effects": True})]
