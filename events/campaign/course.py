"""Facts about the campaign as a whole."""

from typing import Any

from msgspec import UNSET, UnsetType

from events.base import Event, event
from events.campaign.house_rules import HouseRules
from events.figures import WeaponType


@event("campaign.started")
class CampaignStarted(Event, frozen=True):
    name: str
    house_rules: HouseRules


@event("rules.changed")
class HouseRulesChanged(Event, frozen=True):
    """Each weapon or profile that it names comes with all the club's figures for it, or null for none.

    `imported` says that they are the new weapons of a roster or a sheet. `called` has, by rule and id, the
    names of the counters, items and tables that it removes, and of the tables that it rolls after a battle.
    """

    house_rules: dict[str, Any]
    imported: bool = False
    called: dict[str, dict[str, str]] = {}


@event("armoury.overridden", bookkeeping=True)
class WeaponOverridden(Event, frozen=True):
    """A weapon type's figures from now on, or null where it is struck off. They go over any `default`."""

    weapon: str
    figures: WeaponType | None
    default: WeaponType | None = None


@event("clock.advanced")
class ClockAdvanced(Event, frozen=True):
    to: int


@event("note.added", about=("survivor",))
class NoteAdded(Event, frozen=True):
    """A secret one has the players that it is passed `to`, who may be none."""

    text: str
    survivor: str | UnsetType = UNSET
    to: tuple[str, ...] | UnsetType = UNSET
    origin: str | None = None


@event("dice.rolled", about=("survivor",))
class DiceRolled(Event, frozen=True):
    label: str
    expression: str
    faces: tuple[int, ...]
    total: int
    survivor: str | None = None


@event("action.passed")
class NothingHappened(Event, frozen=True):
    """An action with nothing left to do. It still needs an event to hold its place in the log."""
