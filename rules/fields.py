"""Field types for actions. `refers` tells the engine and the forms what kind of thing an id names."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Callable
from typing import Annotated, Any

from msgspec import Meta

from events.campaign.house_rules import HouseRules
from events.fields import SLUG, Name, Slug, Text

MAX_DICE = 10_000
MAX_LISTED = 500
MAX_WEAPONS = 50
_TRIED_IN_TURN = 100

SurvivorId = Annotated[Slug, Meta(extra={"refers": "survivor"})]
ZombiesId = Annotated[Slug, Meta(extra={"refers": "zombies"})]
ModelId = Annotated[Slug, Meta(extra={"refers": "model"})]
BattleId = Annotated[Slug, Meta(extra={"refers": "battle"})]
ModeId = Annotated[Slug, Meta(examples=["infestation"], extra={"refers": "mode"})]
# `makes` marks the id of something new, which a redo may have to change.
NewModelId = Annotated[Slug, Meta(extra={"makes": "model"})]
NewBattleId = Annotated[Slug, Meta(extra={"makes": "battle"})]
NewLocationId = Annotated[Slug, Meta(extra={"makes": "location"})]
NewCloudId = Annotated[Slug, Meta(extra={"makes": "cloud"})]
WeaponId = Annotated[str, Meta(min_length=1, max_length=80, examples=["autogun"], extra={"refers": "weapon"})]
WeaponName = Annotated[
    str, Meta(min_length=1, max_length=80, examples=["autogun"], extra={"refers": "weapon_type"})
]
WeaponNames = Annotated[list[WeaponName], Meta(max_length=MAX_WEAPONS)]
# `names` has a name read as the spelling that the campaign knows. It lists what may be named, in order.
ActionId = Annotated[str, Meta(pattern="^[0-9a-z]{1,40}$", examples=["19c3f0a7b2e4d8c1f5a90"])]
SecretBites = Annotated[
    bool | None,
    Meta(description="Only the GMs and the bitten survivor's player know. Left out, the house rule says."),
]
GmNotes = Annotated[Text, Meta(description="Known only to the GMs.")]
PlayerName = Annotated[Name, Meta(extra={"names": ("player",)})]
PartyName = Annotated[Name, Meta(extra={"names": ("party",)})]
PartyOrPlayer = Annotated[Name, Meta(extra={"names": ("party", "player")})]
ItemName = Annotated[Name, Meta(extra={"names": ("item",)})]

RollName = Annotated[
    str, Meta(pattern=f"^[a-z_]{{1,32}}(:{SLUG})?$", extra={"hint": "Name a roll, such as to_hit:vex."})
]
GivenDice = Annotated[
    dict[RollName, Annotated[list[Annotated[int, Meta(ge=1, le=1000)]], Meta(max_length=MAX_DICE)]],
    Meta(max_length=2000, description="Faces rolled on the table, in order, by the name of the roll."),
]

# `shape` has a dict checked as that struct, while it keeps only the keys that were given.
HouseRuleChanges = Annotated[dict[str, Any], Meta(extra={"shape": HouseRules})]


def slug(name: str) -> str:
    """A name as an id. It is empty where the name has no Latin letter or digit."""
    plain = unicodedata.normalize("NFKD", name.casefold()).encode("ascii", "ignore").decode()
    return re.sub(r"[^a-z0-9]+", "-", plain.replace("'", ""))[:56].strip("-")


def free_id(stem: str, is_taken: Callable[[str], bool]) -> str:
    """The stem itself, or the first of stem-2, stem-3… that is free. Past 100, gaps may be passed over."""
    for number in range(1, _TRIED_IN_TURN + 1):
        if not is_taken(id := f"{stem}-{number}" if number > 1 else stem):
            return id
    while is_taken(f"{stem}-{number * 2}"):
        number *= 2
    number = bisect_left(range(number * 2), True, lo=number, key=lambda each: not is_taken(f"{stem}-{each}"))
    return f"{stem}-{number}"
