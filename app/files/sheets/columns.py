"""What each column of a table holds: as the user says, or else as its heading and its cells suggest."""

from collections.abc import Mapping
from itertools import pairwise
from typing import NamedTuple

from app.files.sheets.grid import Grid
from app.files.sheets.header import KINDS, field_of, fields_of, stats_in
from app.files.stats import LABELS, SKILLS, key_of
from app.files.text import one_line

UNREAD = "none"
ROLL = "-roll"
COUNTER = "counter:"
_REPEATABLE = ("weapons", "notes", "items", "marks", "gear")
_EXPERIENCE = ("xp", "exp", "experience")


class Heading(NamedTuple):
    """`name` is what a layout calls the column. `place` is its letter, or its row if models run across."""

    name: str
    place: str
    field: str | None
    is_chosen: bool


def fields_on_offer(counters: Mapping[str, str]) -> dict[str, str]:
    """All that a column may hold, each with its label."""
    plain = (
        "count",
        "weapons",
        "gear",
        "items",
        "marks",
        "player",
        "party",
        "notes",
        "profile",
        "status",
        "id",
    )
    return (
        {UNREAD: "Not read", "name": "Name", "kind": "Name, where that is empty"}
        | {stat: label[0].upper() + label[1:] for stat, label in LABELS.items()}
        | {stat + ROLL: f"{LABELS[stat]}, as a roll" for stat in SKILLS}
        | {"invulnerable": "Invulnerable save", "move": "Move"}
        | {field: field.capitalize() for field in plain}
        | {"figures": "Weapon figures, as exported"}
        | {COUNTER + id: name for id, name in counters.items()}
    )


def headings_of(grid: Grid, chosen: Mapping[str, str], counters: Mapping[str, str]) -> list[Heading]:
    texts = [one_line(cell)[:130] for cell in grid.headings] + [""] * (grid.width - len(grid.headings))
    places = [str(grid.sheet.place(1, grid.left + at)[not grid.sheet.across]) for at in range(grid.width)]
    line = "row" if grid.sheet.across else "column"
    names = [
        text if text and text not in texts[:at] else f"{line} {place}"
        for at, (text, place) in enumerate(zip(texts, places, strict=True))
    ]
    said = {at: chosen[name.casefold()] for at, name in enumerate(names) if name.casefold() in chosen}
    guessed = _guessed(grid, texts, counters)
    taken = {field.removesuffix(ROLL) for field in said.values()}
    headings = []
    for at, (name, place) in enumerate(zip(names, places, strict=True)):
        field = said.get(at) or (
            guessed[at] if guessed[at] in _REPEATABLE or guessed[at] not in taken else None
        )
        taken.add(field or "")
        headings.append(
            Heading(name, "" if grid.is_card else place, None if field == UNREAD else field, at in said)
        )
    return headings


def _has_unnamed(grid: Grid, name: int, kind: int) -> bool:
    return any(any(cells[kind : kind + 1]) and not any(cells[name : name + 1]) for _, cells in grid.rows)


def _starts_with_names(grid: Grid, texts: list[str]) -> bool:
    """Names often stand under an empty corner. Sections such as "Heroes" repeat there, or leave gaps."""
    cells = grid.column(0)
    differ = len(set(cells)) == len(cells) > max(1, len(grid.rows) / 2)
    return not texts[0] and differ and all(cell[0].isalpha() for cell in cells)


def _guessed(grid: Grid, texts: list[str], counters: Mapping[str, str]) -> list[str | None]:
    fields, keys = fields_of(texts), [key_of(text) for text in texts]
    if "name" in fields and keys[kind := fields.index("name")] in KINDS and _starts_with_names(grid, texts):
        fields[0], fields[kind] = "name", None
    for id, name in counters.items():
        called = {key_of(id), key_of(name)} - {""}
        called |= set(_EXPERIENCE) if called.intersection(_EXPERIENCE) else set()
        exact = [at for at, text in enumerate(texts) if text.casefold().replace(" ", "") == COUNTER + id]
        for at in exact or [at for at, key in enumerate(keys) if key in called and not fields[at]]:
            fields[at] = COUNTER + id
    for at, key in enumerate(keys):
        if not fields[at] and key in KINDS and "name" in fields:
            fields[at] = "kind" if _has_unnamed(grid, fields.index("name"), at) else None
        elif not fields[at] and (key in ("number", "no") or texts[at] == "#"):
            # Figures that only ever rise are the rows' own numbers.
            figures = [int(cell) for cell in grid.column(at) if cell.isdecimal() and len(cell) < 5]
            if any(one >= next for one, next in pairwise(figures)) or (grid.is_card and key == "number"):
                fields[at] = "count"
    if "name" not in fields and stats_in(texts) > 1:
        for at, text in enumerate(texts):
            cells = grid.column(at)
            if not field_of(text) and sum(cell[0].isalpha() for cell in cells) > len(cells) / 2:
                fields[at] = "name"
                break
    return fields
