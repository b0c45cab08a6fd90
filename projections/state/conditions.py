"""What ails a model for a while, whom it is fighting, and the clouds on the table."""

from msgspec.structs import replace

from events.base import Value
from events.conditions.clouds import CloudKind
from events.conditions.holding import ConditionName
from events.melee.morale import RoutCause


class Condition(Value, frozen=True, array_like=True):
    """`count` of a group's models have it, since `turn`. `tried` is the turn of the last roll to end it.

    A fire has a `strength`, was lit `by` someone, and may have `helpers` beating at it.
    """

    count: int
    turn: int
    strength: int | None = None
    by: str | None = None
    helpers: tuple[str, ...] = ()
    tried: int | None = None


Conditions = dict[ConditionName, Condition]


def capped(conditions: Conditions, size: int) -> Conditions:
    """The conditions of a group cut down to `size`. Those who have none are the first to go."""
    return {name: replace(each, count=min(each.count, size)) for name, each in conditions.items() if size}


class Combat(Value, frozen=True, array_like=True):
    """A model's last round of close combat, and the rout test that it still owes for it."""

    foes: tuple[str, ...]
    turn: int
    test_due: RoutCause | None = None


class Cloud(Value, frozen=True):
    id: str
    kind: CloudKind
    battle: str | None
    inside: tuple[str, ...]
