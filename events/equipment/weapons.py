"""Facts about who carries what. A `carrier` is a survivor or a zombie group."""

from typing import Literal

from events.base import Event, event
from events.equipment.traits import Trait
from events.figures import Weapon, WeaponType


@event("armoury.recorded", bookkeeping=True)
class FiguresRecorded(Event, frozen=True):
    """A weapon type's figures enter the campaign, which never looks them up again."""

    figures: WeaponType


Need = Literal["range", "melee", "ignites", "use"]


@event("armoury.traits_idle")
class TraitsIdle(Event, frozen=True):
    """A house rule left a weapon `type` with `traits` that count for nothing, for what it `lacks`."""

    type: str
    lacks: Need
    traits: tuple[Trait, ...] = ()


@event("weapon.added", about=("carrier",))
class WeaponAdded(Event, frozen=True):
    carrier: str
    weapon: str
    state: Weapon


@event("weapon.removed", about=("carrier",))
class WeaponRemoved(Event, frozen=True):
    carrier: str
    weapon: str


@event("weapon.given", about=("carrier", "to"))
class WeaponGiven(Event, frozen=True):
    """`becomes` is the weapon's id in its new hands."""

    carrier: str
    weapon: str
    to: str
    becomes: str


@event("weapon.made", about=("carrier",))
class WeaponMade(Event, frozen=True):
    carrier: str
    weapon: str
    type: str


@event("weapon.used_up", about=("carrier",), bookkeeping=True)
class WeaponUsedUp(Event, frozen=True):
    carrier: str
    weapon: str
