"""Sides, units, models and weapons, as they are recorded on entering a game."""

from collections.abc import Iterable
from typing import Literal

from msgspec.structs import force_setattr, replace

from events.base import Value
from events.figures import Profile
from projections.grammar import agreed, sounds_plural
from rules.fields import free_id, slug

ArmKind = Literal["melee", "pistol", "assault", "rapid_fire", "heavy", "salvo", "ordnance"]
ArmRule = Literal[
    "rending",
    "sniper",
    "pinning",
    "blast",
    "template",
    "power",  # allows no armour save and no Feel No Pain
    "fist",  # doubles Strength, and strikes last
    "two_handed",
    "auto_wound",
    "no_save",
    "no_cover",
    "no_pain",  # allows no Feel No Pain
]
Place = Literal["table", "reserve", "destroyed", "fled", "escaped", "withdrawn"]
Armour = tuple[int, int, int]


class Arm(Value, frozen=True):
    """A weapon. With no `s` it strikes at its user's, and `hits_on` takes the place of WS or BS."""

    id: str
    kind: ArmKind = "melee"
    range: float = 0.0
    s: int | None = None
    ap: int | None = None
    shots: int = 1
    rules: tuple[ArmRule, ...] = ()
    hits_on: int | None = None

    def __post_init__(self) -> None:
        # As it will be when read back, so that a state is the same from memory as from the log.
        force_setattr(self, "range", float(self.range))


class Member(Value, frozen=True):
    """One model of a unit.

    `survivor` is who it is in the campaign, and `spare` counts the wounds that it has beyond theirs.
    A vehicle has `armour` (front, side, rear), and its wounds are hull points. `aura` holds the rules
    that its wargear gives to others.
    """

    id: str
    name: str
    profile: Profile
    wounds: int
    arms: tuple[Arm, ...] = ()
    rules: tuple[str, ...] = ()
    armour: Armour | None = None
    survivor: str | None = None
    spare: int = 0
    extra_shots: int = 0
    aura: tuple[str, ...] = ()
    places: int = 1


class Rank(Value, frozen=True):
    """Models that are alike, so that a horde is stored once and not twenty times."""

    model: Member
    count: int = 1


def line_up(ranks: Iterable[Rank], beside: Iterable[Member] = ()) -> tuple[Member, ...]:
    """Each model of some ranks with an id of its own, after those that are there already."""
    members = {member.id: member for member in beside}
    for rank in ranks:
        for _ in range(rank.count):
            id = free_id(rank.model.id, members.__contains__)
            members[id] = replace(rank.model, id=id)
    return tuple(members.values())


class Side(Value, frozen=True):
    """Whoever takes a turn. Any player may move the models of an `automatic` one."""

    id: str
    name: str
    player: str | None = None
    zombies: bool = False
    automatic: bool = False


class Unit(Value, frozen=True):
    """Models that move and fight together. `kind` is the game's own word for it.

    `marks` maps each passing condition to the last beat that it lasts, or to None. `foes` are the units
    that it is locked with, and `fielded` is how a player's unit began.
    """

    id: str
    name: str
    side: str | None
    kind: str
    members: tuple[Member, ...]
    player: str | None = None
    zombies: bool = False
    place: Place = "table"
    marks: dict[str, int | None] = {}
    items: tuple[str, ...] = ()
    foes: tuple[str, ...] = ()
    inside: str | None = None
    shot_by: tuple[str, ...] = ()
    fielded: tuple[Rank, ...] = ()

    @property
    def standing(self) -> list[Member]:
        return [member for member in self.members if member.wounds]

    @property
    def count(self) -> int:
        return len(self.standing)

    @property
    def on_table(self) -> bool:
        return self.place == "table"

    @property
    def in_play(self) -> bool:
        return self.place in ("table", "reserve")

    @property
    def leadership(self) -> int:
        return max((member.profile.ld for member in self.standing), default=0)

    @property
    def lone_survivor(self) -> str | None:
        """The campaign survivor who must have done whatever the unit did, being all that there is of it."""
        models = self.standing or self.members
        return models[0].survivor if len(models) == 1 else None

    @property
    def fearless(self) -> bool:
        return self.has("fearless") or all(member.armour for member in self.standing)

    @property
    def rerolls(self) -> bool:
        return "rerolling" in self.marks

    @property
    def haste(self) -> int:
        """What it adds to its moves and its Initiative."""
        return int("hasted" in self.marks)

    def does(self, phrase: str) -> str:
        """Its name and a verb that agrees. A lone model has its unit's name, and Hicks is not plural."""
        lone = [member.name for member in self.members] == [self.name]
        return f"{self.name} {agreed(phrase, plural=not lone and sounds_plural(self.name))}"

    def has(self, rule: str) -> bool:
        """Whether every model that is left has a special rule."""
        return all(rule in member.rules for member in self.standing)

    def with_wounds(self, wounds: dict[str, int]) -> "Unit":
        """As it is once these models have these wounds left. Spare wounds go first."""
        members = tuple(
            replace(each, wounds=left, spare=max(0, each.spare - (each.wounds - left)))
            if (left := wounds.get(each.id)) is not None
            else each
            for each in self.members
        )
        return replace(self, members=members)


def majority(values: Iterable[int]) -> int:
    """The commonest figure in a unit, or the highest of those that tie."""
    listed = list(values)
    return max(set(listed), key=lambda value: (listed.count(value), value))


def mob(name: str, profile: Profile, count: int, *rules: str, arms: tuple[Arm, ...] = ()) -> Rank:
    """Models that a game itself provides."""
    return Rank(Member(slug(name), name, profile, wounds=profile.w, arms=arms, rules=rules), count)
