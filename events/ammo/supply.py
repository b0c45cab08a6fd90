"""Facts about what is left to fire. A `carrier` is a survivor or a zombie group."""

from events.base import Event, event


@event("ammo.rolled", about=("carrier",))
class AmmoRolled(Event, frozen=True):
    """`roll` is null where no face could have passed (A3)."""

    carrier: str
    weapon: str
    need: int
    roll: int | None
    passed: bool


@event("weapon.ran_out", about=("carrier",))
class WeaponRanOut(Event, frozen=True):
    carrier: str
    weapon: str


@event("weapon.resupplied", about=("carrier", "donor"))
class WeaponResupplied(Event, frozen=True):
    """With no `donor`, the ammunition was found."""

    carrier: str
    weapon: str
    donor: str | None = None


@event("weapon.round_spent", about=("carrier",))
class RoundSpent(Event, frozen=True):
    """A launcher has fired the last of one type of round (A4)."""

    carrier: str
    weapon: str
    round: str


@event("weapon.restocked", about=("carrier", "donor"))
class WeaponRestocked(Event, frozen=True):
    """A launcher gets `rounds` back, and still lacks those that are `spent`. With none, it is a grenade."""

    carrier: str
    weapon: str
    donor: str
    rounds: tuple[str, ...] = ()
    spent: tuple[str, ...] = ()


@event("weapon.round_changed", about=("carrier",))
class RoundChanged(Event, frozen=True):
    """A zombie has managed to load another round (Z14)."""

    carrier: str
    weapon: str
    round: str


@event("weapon.drained", about=("carrier",))
class CanisterDrained(Event, frozen=True):
    carrier: str
    weapon: str


@event("weapon.reloaded", about=("carrier",))
class CanisterFitted(Event, frozen=True):
    """`canisters` is how many spares are left."""

    carrier: str
    weapon: str
    canisters: int


@event("weapon.canisters_changed", about=("carrier",))
class CanistersChanged(Event, frozen=True):
    carrier: str
    weapon: str
    canisters: int
