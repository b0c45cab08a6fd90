"""Facts about survivors."""

from typing import Any, Literal

from events.base import Event, event
from events.figures import Profile, SurvivorStatus, Weapon

Gear = Literal[
    "respirator",
    "photon_visor",
    "autosenses",
    "infra_vision",
    "targeter",
    "scanner",
    "solvent",
    "power_armour",
    "terminator_armour",
    "ogryn",
    "mounted",
    "flying",
    "frenzy",
    "slug_practice",
]


@event("survivor.added", about=("survivor",))
class SurvivorAdded(Event, frozen=True):
    survivor: str
    name: str
    profile: Profile
    weapons: dict[str, Weapon] = {}
    party: str | None = None
    player: str | None = None
    notes: str = ""
    gear: tuple[Gear, ...] = ()


@event("survivor.updated", about=("survivor",))
class SurvivorUpdated(Event, frozen=True):
    """`details` holds the new name, player, party, notes or picture."""

    survivor: str
    details: dict[str, Any]


@event("survivor.profile_changed", about=("survivor",))
class ProfileChanged(Event, frozen=True):
    """The figures in force. `unmarked` holds those that would differ without the survivor's marks."""

    survivor: str
    profile: Profile
    wounds: int
    unmarked: dict[str, int | None] = {}


@event("survivor.gear_changed", about=("survivor",))
class GearChanged(Event, frozen=True):
    survivor: str
    gained: tuple[Gear, ...] = ()
    lost: tuple[Gear, ...] = ()


@event("squad.equipped", about=("survivors",))
class SquadEquipped(Event, frozen=True):
    """The roll for a PDF squad's infra-vision (W15). Any gear follows in events of its own."""

    survivors: tuple[str, ...]
    issued: bool


@event("survivor.retired", about=("survivor",))
class SurvivorRetired(Event, frozen=True):
    survivor: str


@event("survivor.wounded", about=("survivor", "by"))
class SurvivorWounded(Event, frozen=True):
    survivor: str
    lost: int
    left: int
    by: str | None = None


@event("survivor.healed", about=("survivor",))
class SurvivorHealed(Event, frozen=True):
    survivor: str
    left: int


@event("survivor.died", about=("survivor", "by"))
class SurvivorDied(Event, frozen=True):
    survivor: str
    by: str | None = None


@event("survivor.downed", about=("survivor", "by"))
class SurvivorDowned(Event, frozen=True):
    survivor: str
    by: str | None = None
    stunned: bool = False


@event("survivor.returned", about=("survivor",))
class SurvivorReturned(Event, frozen=True):
    """Back on their feet: from out of action or, by a ruling, from anything else."""

    survivor: str
    was: SurvivorStatus
    wounds: int


@event("survivor.scored", about=("survivor",))
class KillsScored(Event, frozen=True):
    """Kills that name no zombie group, as on a results sheet. A ruling may make them negative."""

    survivor: str
    kills: int


@event("survivor.ruled", about=("survivor",))
class RulingMade(Event, frozen=True):
    """The events that follow it carry the ruling out."""

    survivor: str
    reason: str
    secret: bool = False
