"""An army list or a sheet, as it was read. Whatever the file does not say is None, or has no key."""

from typing import Any

import msgspec

from events.campaign.overrides import WeaponOverride
from events.marks import Mark

STATS = ("ws", "bs", "s", "t", "w", "i", "a", "ld", "save")
NO_SAVE = 7
MAX_MODELS = 10_000
USUAL_STRENGTH = 3


class Conversion(msgspec.Struct, frozen=True):
    """A weapon's `figures` as house rules give them. `notes` say what was guessed or left out."""

    figures: dict[str, Any]
    notes: tuple[str, ...] = ()


class ListedWeapon(msgspec.Struct, frozen=True):
    """`type` is the file's own text, such as "Heavy 3, Pinning", and `also` holds its other names there.

    `range` is in inches, and 0 for close combat. `ap` is the best save that it beats. `points` is what
    was paid for it: 0 for a weapon that comes with its model. `conversions` serve an armoury that lacks it.
    """

    name: str
    also: tuple[str, ...] = ()
    type: str | None = None
    range: float | None = None
    s: int | None = None
    ap: int | None = None
    shots: int | None = None
    points: float | None = None
    conversions: tuple[Conversion, ...] = ()


class ListedModel(msgspec.Struct, frozen=True):
    """One miniature. `id` is unique in its file.

    `stats` has those of `STATS` that the file gives, on this game's scale; a `save` or an `invulnerable`
    of `NO_SAVE` says that there is none. `profile` names a profile for them to go over. `points` takes in
    the model's wargear and a share of what its unit paid as a whole. `keywords` are its own
    categories and its unit's. `armour` is front, side and rear. A model that is not `on_foot` has
    armour in place of a Toughness, and cannot be a survivor. `doubts` are the warnings that are about it,
    and `doubted` has the figures that some of those concern.
    """

    id: str
    name: str
    stats: dict[str, int] = {}
    profile: str | None = None
    weapons: tuple[ListedWeapon, ...] = ()
    wargear: tuple[str, ...] = ()
    points: float | None = None
    unit_type: str | None = None
    keywords: tuple[str, ...] = ()
    invulnerable: int | None = None
    character: bool | None = None
    unique: bool | None = None
    vehicle: bool | None = None
    armour: tuple[int, int, int] | None = None
    on_foot: bool = True
    player: str | None = None
    party: str | None = None
    notes: str = ""
    counters: dict[str, int] = {}
    items: dict[str, int] = {}
    marks: tuple[Mark, ...] = ()
    doubts: tuple[str, ...] = ()
    doubted: dict[str, list[str]] = {}


class ListedUnit(msgspec.Struct, frozen=True):
    """`category` is its force-organisation slot, such as Troops. `points` takes in any transport.

    A sheet is one unit with no name.
    """

    name: str | None
    models: tuple[ListedModel, ...]
    category: str | None = None
    points: float | None = None


class LeftOut(msgspec.Struct, frozen=True):
    """Something in the file that does not become a survivor."""

    name: str
    reason: str


class SheetTable(msgspec.Struct, frozen=True):
    """A worksheet, or some cells of one, that a layout may name. `cells` are its first few."""

    id: str
    hidden: bool
    cells: list[list[str]]


class SheetColumn(msgspec.Struct, frozen=True):
    """`field` is what it was read as, and `cells` are its first few."""

    name: str
    field: str
    cells: list[str]


class SheetReading(msgspec.Struct, frozen=True):
    """How a sheet was read, and what a layout may choose instead. `fields` has a label for each."""

    table: str
    across: bool
    headed: bool
    tables: list[SheetTable]
    columns: list[SheetColumn]
    fields: dict[str, str]


class ArmyList(msgspec.Struct, frozen=True):
    """`system` names the game that it was written for. `warnings` say what had to be assumed.

    `weapon_types` has the figures of a club's own weapons, from a roster that the tracker exported.
    """

    units: tuple[ListedUnit, ...]
    name: str | None = None
    system: str | None = None
    points: float | None = None
    skipped: tuple[LeftOut, ...] = ()
    warnings: tuple[str, ...] = ()
    weapon_types: dict[str, WeaponOverride] = {}
    sheet: SheetReading | None = None

    @property
    def models(self) -> list[ListedModel]:
        return [model for unit in self.units for model in unit.models]
