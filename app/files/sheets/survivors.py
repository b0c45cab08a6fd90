"""A sheet's rows as an army list."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice, pairwise

from openpyxl.utils import get_column_letter

from app.files.formulas import FAILED, as_typed
from app.files.limits import shown, unreadable
from app.files.listing import identified, some_of, too_many_models
from app.files.sheets.header import Row, fields_of, header_in, heads_a_table
from app.files.sheets.weapons import NOTHING, figures_in, is_a_weapon, weapons_in
from app.files.stats import LABELS, is_roll, key_of, read_stat
from app.files.text import one_line
from app.problems import Problem
from events.campaign.overrides import WeaponOverride
from events.fields import MAX_NAME, MAX_TEXT, SLUG
from projections.story import listed
from rules.fields import MAX_WEAPONS
from rules.survivors.army_list import (
    MAX_MODELS,
    STATS,
    ArmyList,
    LeftOut,
    ListedModel,
    ListedUnit,
    ListedWeapon,
)

_UNSAID = ("", "n/a", "na", "null")
_TOTAL = re.compile(
    r"(?:(?:sub|grand )?totals?|sum|average)(?:(?: points| pts| survivors)?| ?[:(].*)", re.IGNORECASE
)
_NOBODY = ("-", "\u2013", "\u2014", "n/a")
_UNHURT = ("alive", "ok", "healthy", "active")


def listed_in(rows: Sequence[Row], warnings: Sequence[str] = ()) -> ArmyList:
    if (found := header_in(rows)) is None:
        raise unreadable(
            "The file is not a roster, or a sheet with a header. A sheet needs a row that names its "
            "columns, one of them Name, with commas, semicolons or tabs between them."
        )
    sheet = _Sheet(found[1], list(warnings))
    below = [row for row in rows if row[0] > found[1][0]]
    if len(below) > MAX_MODELS:
        raise too_many_models()
    if not (models := tuple(model for row in below if (model := sheet.model(row)))):
        raise unreadable(f"The sheet has a header in row {found[1][0]}, and no survivors under it.")
    if {"ws", "bs"} <= {key_of(model.name) for model in models}:
        raise unreadable("The sheet has a column for each survivor. Turn it so that each has a row.")
    return ArmyList(
        tuple(identified([ListedUnit(None, models)])),
        skipped=tuple(sheet.skipped),
        warnings=tuple(sheet.all_warnings()),
        weapon_types=sheet.weapon_types,
    )


class _Sheet:
    def __init__(self, header: Row, warnings: list[str]) -> None:
        self._warnings = warnings
        self._assumed: dict[str, list[str]] = {}
        self._unread: dict[str, None] = {}
        self._ids: set[str] = set()
        self.skipped: list[LeftOut] = []
        self.weapon_types: dict[str, WeaponOverride] = {}
        self._take_header(header)

    def _take_header(self, header: Row) -> None:
        self._row = header[0]
        self._headings = [one_line(cell) for cell in header[1]]
        self._fields = fields_of(self._headings)
        self._name_heading = key_of(self._headings[self._fields.index("name")])
        self._columns: dict[str | None, list[int]] = {}
        for column, field in enumerate(self._fields):
            self._columns.setdefault(field, []).append(column)
            if field not in (None, "weapons", "notes") and (first := self._fields.index(field)) < column:
                raise self._fault(column, f"it says the same as column {get_column_letter(first + 1)}")

    def model(self, row: Row) -> ListedModel | None:
        if heads_a_table(row[1]):
            # Another party's table, whose columns may be in another order.
            self._take_header(row)
            return None
        self._row = row[0]
        cells = self._typed(row[1])
        name = self._name("name", cells)
        if self._is_no_survivor(name, cells):
            return None
        self._check_fit(cells)
        if name is None:
            raise self._fault(self._fields.index("name"), "the row has figures but no name")
        if len(notes := "\n".join(cell for _, cell in self._cells("notes", cells))) > MAX_TEXT:
            raise self._fault(self._fields.index("notes"), f"notes have at most {MAX_TEXT:,} characters")
        profile = self._name("profile", cells)
        stats = self._stats(cells, name, profile)
        if any(cell.casefold() not in _UNHURT for _, cell in self._cells("status", cells)):
            self._assume(name, "everyone arrives alive and unhurt, whatever the sheet's status says")
        gear = ",".join(cell for _, cell in self._cells("gear", cells)).replace(";", ",")
        return ListedModel(
            id=self._id(cells),
            name=name,
            stats=stats,
            profile=profile,
            weapons=tuple(self._weapons(cells)),
            wargear=tuple(
                name
                for part in gear.split(",")
                if (name := one_line(part)[:MAX_NAME]).casefold() not in NOTHING
            ),
            invulnerable=stats.pop("invulnerable", None),
            player=self._name("player", cells),
            party=self._name("party", cells),
            notes=re.sub(r"\r\n?", "\n", notes),
        )

    def all_warnings(self) -> Iterator[str]:
        yield from self._warnings
        if self._unread:
            yield f"These columns were not read: {', '.join(self._unread)}."
        for what, names in self._assumed.items():
            yield f"{some_of(names)}: {what}."

    def _typed(self, row: list[str]) -> list[str]:
        cells = [cell.strip() for cell in row]
        for column, (field, cell) in enumerate(zip(self._fields, cells, strict=False)):
            if field not in (None, "notes") and FAILED.fullmatch(cell):
                raise self._fault(column, f"{cell} is a formula that went wrong")
            if field in ("player", "party", "profile") and cell.casefold() in _NOBODY:
                cells[column] = ""
        return [as_typed(cell) for cell in cells]

    def _check_fit(self, cells: list[str]) -> None:
        """A separator in a cell without quotes moves every cell after it one column on."""
        advice = "Put quotes round a cell with a separator in it"
        for column, cell in enumerate(cells):
            if cell and column >= len(self._fields):
                raise self._fault(column, f"{shown(cell)} is past the last heading. {advice}")
            if cell and not self._fields[column]:
                self._unread[self._column(column)] = None
        too_long = len(cells) > len(self._fields)
        for column, (before, field) in enumerate(pairwise(self._fields[: len(cells)]), 1):
            cell, last = cells[column], cells[column - 1]
            if too_long and before in STATS and last.isdigit() and cell in ("0", "00"):
                raise self._fault(
                    column, f"the row is too long, and {last},{cell} may be one figure. {advice}"
                )
            if before == "weapons" and field in ("player", "party", "notes") and last and is_a_weapon(cell):
                cause = f"{shown(cell)} looks like one of the weapons. {advice}"
                if too_long:
                    raise self._fault(column, cause)
                self._warnings.append(self._fault(column, cause).detail)

    def _is_no_survivor(self, name: str | None, cells: list[str]) -> bool:
        filled = [cell for cell in cells if cell]
        is_a_divider = not (name or "").strip(":-") and not any(map(str.isalnum, "".join(filled)))
        if is_a_divider or (key_of(name or "") == self._name_heading and fields_of(cells) == self._fields):
            return True
        if _TOTAL.fullmatch(filled[0]) and not any(cell[0].isalpha() for cell in filled[1:]):
            reason = f"Row {self._row} is a total."
        elif len(filled) == 1 < len(self._fields) and filled[0].startswith(("# ", "// ")):
            reason = f"Row {self._row} is a comment."
        elif name is None and not any(self._cells(field, cells) for field in (*STATS, "weapons")):
            reason = f"Row {self._row} has no name."
        else:
            return False
        self.skipped.append(LeftOut(one_line(filled[0])[:MAX_NAME], reason))
        return True

    def _cells(self, field: str, cells: list[str]) -> list[tuple[int, str]]:
        return [(at, cells[at]) for at in self._columns.get(field, ()) if at < len(cells) and cells[at]]

    def _name(self, field: str, cells: list[str]) -> str | None:
        for column, cell in self._cells(field, cells):
            if len(text := one_line(cell)) > MAX_NAME:
                raise self._fault(column, f"{shown(text)} is longer than {MAX_NAME} characters")
            return text or None
        return None

    def _id(self, cells: list[str]) -> str:
        for column, id in self._cells("id", cells):
            if id in self._ids:
                raise self._fault(column, f"an earlier row has the id {shown(id)} too")
            if re.fullmatch(SLUG, id):
                self._ids.add(id)
                return id
            self._unread[self._column(column)] = None
        return ""

    def _stats(self, cells: list[str], name: str, profile: str | None) -> dict[str, int]:
        stats = {}
        for stat in (*STATS, "invulnerable", "move"):
            for column, cell in self._cells(stat, cells):
                if (text := one_line(cell).removeprefix("'")).casefold() in _UNSAID:
                    continue
                try:
                    stats[stat] = read_stat(stat, text)
                except ValueError as error:
                    raise self._fault(column, f"{shown(cell)} is not {error}") from None
                if is_roll(stat, text):
                    self._assume(name, f"{LABELS[stat]} {text} is a roll, and was read as {stats[stat]}")
        # The default has no save, which is what an empty cell means anyway.
        if not profile and (missing := [LABELS[stat] for stat in STATS[:-1] if stat not in stats]):
            what = listed(missing) if stats else "statline"
            self._assume(name, f"the sheet gives no {what}, so the default stands in")
        return stats

    def _weapons(self, cells: list[str]) -> list[ListedWeapon]:
        weapons: list[ListedWeapon] = []
        try:
            for column, cell in self._cells("figures", cells):  # noqa: B007
                self.weapon_types |= figures_in(cell)
            for column, cell in self._cells("weapons", cells):
                weapons += islice(weapons_in(cell), MAX_WEAPONS + 1)
                if len(weapons) > MAX_WEAPONS:
                    raise self._fault(column, f"a survivor carries at most {MAX_WEAPONS} weapons")
        except ValueError as error:
            raise self._fault(column, str(error)) from None
        return weapons

    def _assume(self, name: str, what: str) -> None:
        self._assumed.setdefault(what, []).append(name)

    def _column(self, column: int) -> str:
        heading = "".join(self._headings[column : column + 1])[:40]
        return get_column_letter(column + 1) + (f" ({heading})" if heading else "")

    def _fault(self, column: int, cause: str) -> Problem:
        detail = f"Row {self._row}, column {self._column(column)}: {cause}."
        return unreadable(detail, row=self._row, column=get_column_letter(column + 1))
