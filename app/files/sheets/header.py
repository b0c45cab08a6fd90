"""Finding the row that names the columns."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice

from app.files.stats import key_of
from rules.survivors.army_list import STATS

Row = tuple[int, list[str]]
"""A row's number, as a spreadsheet shows it, and its cells."""

MAX_ROWS_ABOVE = 50

_HEADINGS = {
    "name": ("name", "names", "survivorname", "modelname", "charactername", "fullname", "fightername"),
    "survivor": (
        "survivor",
        "survivors",
        "model",
        "character",
        "fighter",
        "operative",
        "warrior",
        "wizard",
        "apprentice",
    ),
    "count": ("count", "qty", "quantity", "numberofmodels", "noofmodels", "groupsize"),
    "items": ("items", "pack", "inventory"),
    "marks": ("marks", "injuries", "lastinginjuries", "scars", "skills"),
    "weapons": (
        "weapons",
        "weapon",
        "wargear",
        "equipment",
        "weaponslistedbelow",
        "arms",
        "gun",
        "guns",
        "sidearm",
        "rangedweapon",
        "rangedweapons",
        "meleeweapon",
        "meleeweapons",
        "closecombatweapon",
        "closecombatweapons",
    ),
    "player": ("player", "playername", "owner"),
    "party": ("party", "partyname", "team", "gang", "warband"),
    "notes": ("notes", "note", "comments", "comment"),
    "profile": ("profile",),
    "id": ("id",),
    "gear": ("gear",),
    "figures": ("weaponfigures",),
    "status": ("status",),
    "invulnerable": ("invulnerable", "invulnerablesave", "inv", "invuln", "invsv", "invsave"),
    "move": ("move", "movement", "m", "mv"),
} | {stat: (stat,) for stat in STATS}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings}
_AS_IT_STANDS = ("left", "lost", "taken", "current", "remaining", "now")
KINDS = (
    "type",
    "unit",
    "unitname",
    "unittype",
    "modeltype",
    "fightertype",
    "role",
    "class",
    "hero",
    "soldier",
)
GOODS = {"item", "items", "weapon", "weapons", "equipment", "wargear", "armour", "skill", "spell"}
PRICES = {"cost", "price", "points", "pts", "credits", "gc", "rarity", "effect"}
WEAPON_FIGURES = {"range", "rng", "ap", "d", "dmg", "damage", "am", "ammo"}


def fields_of(cells: Sequence[str]) -> list[str | None]:
    """What each column holds, if these cells are the header."""
    fields = [field_of(cell) for cell in cells]
    keys = [key_of(cell[:60]) for cell in cells]
    # Frostgrave's S, A and W are Shoot, Armour and Will.
    if {"f", "h"} <= set(keys) or "fight" in keys:
        fields = [None if field in ("s", "a", "w") else field for field in fields]
    for at, field in enumerate(fields):
        # In "Range, S, AP" the Strength is a weapon's.
        if field == "s" and set(keys[max(0, at - 1) : at + 2]) & {"range", "ap"}:
            fields[at] = None
    # A column called Model is the name only where none is called Name.
    stand_in = None if "name" in fields else "name"
    fields = [stand_in if field == "survivor" else field for field in fields]
    kinds = [at for at, key in enumerate(keys) if key in KINDS]
    if kinds and "name" not in fields and any(fields):
        fields[kinds[0]] = "name"
    return fields


def field_of(heading: str) -> str | None:
    return _field(heading) if len(heading) < 60 and not heading.isdigit() else None


def is_a_heading(cell: str) -> bool:
    return 0 < len(cell) < 60 and _is_a_heading(cell)


@lru_cache(maxsize=1024)
def _is_a_heading(cell: str) -> bool:
    return bool(_field(cell)) or key_of(cell) in (
        *KINDS,
        *GOODS,
        *PRICES,
        *WEAPON_FIGURES,
        "xp",
        "experience",
    )


def stats_in(cells: Iterable[str]) -> int:
    """How many of a statline's figures these are the headings of."""
    return len({field_of(cell) for cell in cells} & {*STATS, "move"})


def is_of_goods(cells: Sequence[str]) -> bool:
    """Whether these head a price list or weapons' figures, and not models."""
    keys, fields = {key_of(cell[:60]) for cell in cells}, set(map(field_of, cells))
    if fields & {"t", "w", "ld", "move", "player", "party"}:
        return False
    if "name" in fields_of(cells) and next(filter(None, map(field_of, cells)), None) != "weapons":
        return bool(keys & WEAPON_FIGURES) and "weapons" not in fields
    return bool(keys & GOODS and keys & (PRICES | WEAPON_FIGURES))


@lru_cache(maxsize=1024)
def _field(heading: str) -> str | None:
    if ":" in heading.rstrip(": "):
        return None
    if (whole := key_of(heading)) in _FIELDS or re.fullmatch(r"weapons?[0-9]+", whole):
        return _FIELDS.get(whole, "weapons")
    head, _, rest = heading.replace("[", "(").partition("(")
    field, remark = _FIELDS.get(key_of(head)), key_of(rest)
    other = _FIELDS.get(remark) if len(remark) > 1 else None
    # A remark may make it another column altogether, as in "Name (player)" or "Wounds (left)".
    if (field, other) in (("name", "player"), ("name", "party"), ("save", "invulnerable")):
        return other
    return None if field in STATS and (other not in (None, field) or remark in _AS_IT_STANDS) else field


def _has_a_name_heading(cells: Sequence[str]) -> bool:
    return any(field_of(cell) == "name" for cell in cells)


def heads_a_table(cells: Sequence[str]) -> bool:
    """Whether a row is surely a header, and neither a survivor nor a title."""
    filled = [cell.strip() for cell in cells if cell.strip()]
    if not _has_a_name_heading(filled) or any(cell.isdigit() or cell.endswith(":") for cell in filled):
        return False
    return len(set(fields_of(filled)) - {None}) > max(1, len(filled) / 2)


def header_in(rows: Iterable[Row]) -> tuple[int, Row] | None:
    """The first table's header, and the most known columns that any of the first rows has."""
    found = []
    for row in islice(rows, MAX_ROWS_ABOVE):
        if "name" in (known := set(fields_of(row[1])) - {None}):
            # A title such as "Survivors" yields to a column called Name.
            found.append(((len(known), _has_a_name_heading(row[1])), row))
    if not found:
        return None
    (most, _), best = max(found, key=lambda each: each[0])
    return most, next(row for _, row in found if row is best or heads_a_table(row[1]))
