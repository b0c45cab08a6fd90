"""Facts about jams, repairs, overheating and recharging."""

from events.base import Event, event


@event("weapon.jammed", about=("carrier",))
class WeaponJammed(Event, frozen=True):
    """It takes `jams` shooting phases to clear (A10) or, with none, an armourer (A8)."""

    carrier: str
    weapon: str
    jams: int = 0


@event("weapon.jam_cleared", about=("carrier",))
class JamCleared(Event, frozen=True):
    carrier: str
    weapon: str
    left: int = 0


@event("weapon.repair_begun", about=("carrier",))
class RepairBegun(Event, frozen=True):
    carrier: str
    weapon: str
    due: int


@event("weapon.repaired", about=("carrier",))
class WeaponRepaired(Event, frozen=True):
    carrier: str
    weapon: str
    at: int


@event("weapon.overheated", about=("carrier",))
class WeaponOverheated(Event, frozen=True):
    """It is destroyed. The wound of a firer who is `hurt` follows (A9)."""

    carrier: str
    weapon: str
    hurt: bool


@event("weapon.recharging", about=("carrier",))
class WeaponRecharging(Event, frozen=True):
    """It can fire again on turn `until` (A9)."""

    carrier: str
    weapon: str
    until: int


@event("weapon.recharged", about=("carrier",))
class WeaponRecharged(Event, frozen=True):
    carrier: str
    weapon: str
