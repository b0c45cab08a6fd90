"""Facts about stashes and armour. With no `party`, a stash is that of those who are in none."""

from events.base import Event, Value, event
from events.figures import Weapon
from events.survivors import Gear


class Suit(Value, frozen=True):
    """Armour, with the gear that is part of it, such as power_armour."""

    save: int
    gear: tuple[Gear, ...] = ()


class Goods(Value, frozen=True):
    """`ammo` counts reloads by weapon type, and `items` anything else by name."""

    weapons: dict[str, Weapon] = {}
    ammo: dict[str, int] = {}
    armour: tuple[Suit, ...] = ()
    items: dict[str, int] = {}


@event("stash.added", about=("survivor",))
class Stashed(Event, frozen=True):
    """With no `survivor` to hand them in, the goods were found. `item` is the id of an item."""

    party: str | None
    goods: Goods
    survivor: str | None = None
    item: str | None = None


@event("stash.removed", about=("survivor",))
class Unstashed(Event, frozen=True):
    """With no `survivor` to take them, the goods were used up or lost. `item` is the id of an item."""

    party: str | None
    goods: Goods
    survivor: str | None = None
    item: str | None = None


@event("stash.emptied", about=("survivor",))
class StashedWeaponEmptied(Event, frozen=True):
    party: str | None
    weapon: str
    survivor: str


@event("armour.changed", about=("survivor",))
class ArmourChanged(Event, frozen=True):
    """`gear` is all that the survivor now has."""

    survivor: str
    save: int | None
    gear: tuple[Gear, ...] = ()


@event("weapon.stowed", about=("survivor",), bookkeeping=True)
class WeaponStowed(Event, frozen=True):
    survivor: str
    weapon: str


@event("weapon.drawn", about=("survivor",), bookkeeping=True)
class WeaponDrawn(Event, frozen=True):
    """A weapon from the stash, under its id in the survivor's hands."""

    survivor: str
    weapon: str
    state: Weapon
