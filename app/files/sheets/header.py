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
    "name": ("name", "names", "survivorname", "modelname", "charactername", "fullname"),
    "survivor": ("survivor", "survivors", "model", "character", "fighter"),
    "weapons": (
        "weapons",
        "weapon",
        "wargear",
        "equipment",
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
    "invulnerable": ("invulnerable", "invulnerablesave", "inv", "invuln"),
    "move": ("move", "movement", "m"),
} | {stat: (stat,) for stat in STATS}
_FIELDS = {heading: field for field, headings in _HEADINGS.items() for heading in headings}
_AS_IT_STANDS = ("left", "lost", "taken", "current", "remaining", "now")


def fields_of(cells: Sequence[str]) -> list[str | None]:
    """What each column holds, if these cells are the header."""
    fields = [_field(cell) if len(cell) < 60 else None for cell in cells]
    for at, field in enumerate(fields):
        # In "Range, S, AP" the Strength is a weapon's.
        if field == "s" and {key_of(cell[:60]) for cell in cells[max(0, at - 1) : at + 2]} & {"range", "ap"}:
            fields[at] = None
    # A column called Model is the name only where none is called Name.
    stand_in = None if "name" in fields else "name"
    return [stand_in if field == "survivor" else field for field in fields]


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
    return any(len(cell) < 60 and _field(cell) == "name" for cell in cells)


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
