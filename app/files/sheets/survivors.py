"""A sheet's rows as an army list."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import islice, pairwise
from typing import TypeVar

from msgspec.structs import replace

from app.files.formulas import FAILED, as_typed
from app.files.limits import shown, unreadable
from app.files.listing import doubts_told, identified, too_many_models
from app.files.sheets.columns import COUNTER, ROLL, Heading
from app.files.sheets.figures import FIGURES, figure_in, may_be_rolls
from app.files.sheets.gains import items_in, marks_in
from app.files.sheets.grid import Grid
from app.files.sheets.header import field_of
from app.files.sheets.rows import A_HEADING, GONE, model_rows
from app.files.sheets.weapons import NOTHING, figures_in, is_a_weapon, weapons_in
from app.files.stats import LABELS, labelled
from app.files.text import one_line
from app.problems import Problem
from events.campaign.effects import MAX_CHANGE
from events.campaign.overrides import WeaponOverride
from events.fields import MAX_NAME, MAX_TEXT, SLUG
from rules.fields import MAX_WEAPONS
from rules.survivors.army_list import MAX_MODELS, STATS, ArmyList, LeftOut, ListedModel, ListedUnit

T = TypeVar("T")

_NOBODY = ("-", "\u2013", "\u2014", "n/a")
_UNHURT = ("alive", "ok", "healthy", "active")
_WHOLE = re.compile(r"[x\xd7]? ?([0-9]{1,9})(?:[.,](?:0{1,2}|0+e\+?0+))? ?(?:x|xp)?", re.IGNORECASE)
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,3}) ?(?:[xX] |\xd7 ?)(?P<name>\S.*)")
_COUNT_LAST = re.compile(r"(?P<name>.+) (\()?[x\xd7] ?(?P<count>[0-9]{1,3})(?(2)\))")
_IN_BRACKETS = re.compile(r"[(\[][0-9]{1,2}[)\]]$")
_MAY_BE_A_ROLL = "was read as it stands, but its column may be a roll"
_BOTH_SAVES = re.compile(r"([2-6]\+?|-) ?[/(,] ?([2-6])\+\+\)?")
_QUOTE_IT = "Put quotes round a cell with a separator in it"


def listed_in(tables: list[tuple[Grid, list[Heading]]], *, is_exact: bool) -> ArmyList:
    """`is_exact` says that the user named these very cells, so no row is taken for a subheading."""
    if sum(len(grid.rows) for grid, _ in tables) > MAX_MODELS:
        raise too_many_models()
    sheet = _Sheet()
    for grid, headings in tables:
        sheet.read(grid, headings, is_exact)
    if not sheet.models:
        why = "".join(f" {each.reason}" for each in sheet.skipped[:3])
        header = tables[0][0].sheet.row_name(tables[0][0].top).lower()
        raise unreadable(f"The sheet has a header in {header}, and no survivors under it.{why}")
    return ArmyList(
        tuple(identified([ListedUnit(None, tuple(sheet.models))])),
        skipped=tuple(sheet.skipped),
        warnings=tuple(sheet.all_warnings()),
        weapon_types=sheet.weapon_types,
    )


class _Sheet:
    def __init__(self) -> None:
        self._warnings: dict[str, None] = {}
        self._unread: dict[str, None] = {}
        self._ids: set[str] = set()
        self.models: list[ListedModel] = []
        self.skipped: list[LeftOut] = []
        self.weapon_types: dict[str, WeaponOverride] = {}

    def read(self, grid: Grid, headings: list[Heading], is_exact: bool) -> None:
        self._grid, self._headings = grid, headings
        self._rolls = may_be_rolls(grid, headings)
        self._columns: dict[str, list[int]] = {}
        for at, each in enumerate(headings):
            if each.field:
                self._columns.setdefault(each.field.removesuffix(ROLL), []).append(at)
            elif grid.column(at):
                self._unread[self._column(at)] = None
            if each.field == "name" and not each.is_chosen and not field_of(each.name):
                line = "" if grid.is_card else "row " if grid.sheet.across else "column "
                self._warnings[f"The names were taken from {line}{self._column(at)}."] = None
        self._gone = next(filter(GONE.fullmatch, (grid.caption, grid.sheet.title)), None)
        for row in model_rows(grid, headings, is_exact):
            if isinstance(row, LeftOut):
                self.skipped.append(row)
                if A_HEADING in row.reason:
                    self._gone = row.name if GONE.fullmatch(row.name) else None
            else:
                self._row = row[0]
                self._add(row[1])

    def all_warnings(self) -> Iterator[str]:
        if self._unread:
            lines = "rows" if self._grid.sheet.across else "columns"
            yield f"These {lines} were not read: {', '.join(self._unread)}."
        yield from self._warnings
        yield from (told := doubts_told(self.models))
        if any(_MAY_BE_A_ROLL in each for each in told):
            yield 'Where a 3 means 3+, choose the table\'s columns, and say that one is "as a roll".'

    def _add(self, row: list[str]) -> None:
        self._doubts: list[str] = []
        self._doubted: dict[str, list[str]] = {}
        self._notes: list[str] = []
        self._typed = [self._as_typed(at, cell) for at, cell in enumerate(row)]
        if self._grid.sheet.commas and not self._grid.is_card:
            self._check_fit(self._typed)
        name = self._name("name") or self._name("kind") or "Survivor"
        count = next(self._numbers("count", MAX_MODELS), None)
        if count is None:
            name, count = self._count_in(name)
        if self._gone:
            self._doubts.append(f"the heading above says {shown(self._gone)}, but everyone arrives alive")
        model = self._model(name)
        if len(self.models) + count > MAX_MODELS:
            raise too_many_models()
        if count == 0:
            self.skipped.append(
                LeftOut(model.name, f"{self._grid.sheet.row_name(self._row)} has a count of 0.")
            )
        elif count == 1:
            self.models.append(model)
        else:
            stem = model.name[: MAX_NAME - 6]
            self.models += (replace(model, id="", name=f"{stem} {at + 1}") for at in range(count))

    def _count_in(self, name: str) -> tuple[str, int]:
        """A row with an id is one survivor. A number in brackets may as well be a cost or a level."""
        if self._cells("id"):
            return name, 1
        if found := _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name):
            self._doubts.append(f"{shown(name)} was taken for a count and a name")
            return found["name"], int(found["count"])
        if _IN_BRACKETS.search(name):
            self._doubts.append('the number in brackets was not taken for a count, as "3x" before a name is')
        return name, 1

    def _model(self, name: str) -> ListedModel:
        profile = self._name("profile")
        stats = self._stats(profile)
        if any(cell.casefold() not in _UNHURT for _, cell in self._cells("status")):
            self._doubts.append("everyone arrives alive and unhurt, whatever the sheet's status says")
        self.weapon_types.update(self._each("figures", lambda cell: figures_in(cell).items()))
        weapons = self._each("weapons", lambda cell: islice(weapons_in(cell), MAX_WEAPONS + 1))
        if len(weapons) > MAX_WEAPONS:
            raise self._fault(
                self._columns["weapons"][0], f"a survivor carries at most {MAX_WEAPONS} weapons"
            )
        items: Counter[str] = Counter()
        for item, count in self._each("items", lambda cell: items_in(cell).items()):
            items[item] += count
        marks = self._each("marks", marks_in)
        if len(notes := "\n".join(cell for _, cell in self._cells("notes"))) > MAX_TEXT:
            raise self._fault(self._columns["notes"][0], f"notes have at most {MAX_TEXT:,} characters")
        gear = (
            one_line(part)[:MAX_NAME] for _, cell in self._cells("gear") for part in re.split("[,;\n]", cell)
        )
        counters = (field for field in self._columns if field.startswith(COUNTER))
        return ListedModel(
            id=self._id(),
            name=name,
            stats=stats,
            profile=profile,
            weapons=tuple(weapons),
            wargear=tuple(name for name in gear if name.casefold() not in NOTHING),
            invulnerable=stats.pop("invulnerable", None),
            player=self._name("player"),
            party=self._name("party"),
            notes=re.sub(r"\r\n?", "\n", "\n".join(filter(None, [notes, *self._notes])))[:MAX_TEXT],
            counters={
                field.removeprefix(COUNTER): number
                for field in counters
                for number in self._numbers(field, MAX_CHANGE)
            },
            items=dict(items),
            marks=tuple(marks),
            doubts=tuple(dict.fromkeys(self._doubts)),
            doubted=self._doubted,
        )

    def _as_typed(self, at: int, cell: str) -> str:
        heading = self._headings[at]
        if heading.field not in (None, "notes") and FAILED.fullmatch(cell):
            self._doubts.append(f"{heading.name} is {cell}, a formula that went wrong, and was not read")
            return ""
        if heading.field in ("player", "party", "profile") and cell.casefold() in _NOBODY:
            return ""
        return as_typed(cell)

    def _check_fit(self, cells: list[str]) -> None:
        """A comma in a cell without quotes moves every cell after it one column on."""
        width = len(self._grid.headings)
        too_long = 0 < width < len(cells) and not self._headings[width].is_chosen
        for at in range(width, len(cells)) if too_long else ():
            if cells[at]:
                raise self._fault(at, f"{shown(cells[at])} is past the last heading. {_QUOTE_IT}")
        for at, (before, heading) in enumerate(pairwise(self._headings[: len(cells)]), 1):
            cell, last = cells[at], cells[at - 1]
            if too_long and before.field in STATS and last.isdigit() and cell in ("0", "00"):
                raise self._fault(
                    at, f"the row is too long, and {last},{cell} may be one figure. {_QUOTE_IT}"
                )
            is_text = heading.field in ("player", "party", "notes")
            if before.field == "weapons" and is_text and last and is_a_weapon(cell):
                fault = self._fault(at, f"{shown(cell)} looks like one of the weapons. {_QUOTE_IT}")
                if too_long:
                    raise fault
                self._warnings[fault.detail] = None

    def _cells(self, field: str) -> list[tuple[int, str]]:
        cells = self._typed
        return [(at, cells[at]) for at in self._columns.get(field, ()) if at < len(cells) and cells[at]]

    def _each(self, field: str, read: Callable[[str], Iterable[T]]) -> list[T]:
        found: list[T] = []
        for at, cell in self._cells(field):
            try:
                found += list(read(cell))
            except ValueError as error:
                self._doubts.append(f"{self._headings[at].name} went into the notes, since {error}")
                self._notes.append(cell)
        return found

    def _numbers(self, field: str, most: int) -> Iterator[int]:
        for at, cell in self._cells(field):
            found = _WHOLE.fullmatch(cell)
            if found and int(found[1]) <= most:
                yield int(found[1])
            elif cell.casefold() not in _NOBODY:
                what = f"{self._headings[at].name} {shown(one_line(cell))}"
                self._doubts.append(f"{what} is not a whole number from 0 to {most:,}, and was not read")

    def _name(self, field: str) -> str | None:
        for at, cell in self._cells(field):
            if len(text := one_line(cell)) > MAX_NAME:
                raise self._fault(at, f"{shown(text)} is longer than {MAX_NAME} characters")
            return text or None
        return None

    def _id(self) -> str:
        for at, id in self._cells("id"):
            if id in self._ids:
                self._doubts.append(f"an earlier row has the id {shown(id)} too, so this has another")
            elif re.fullmatch(SLUG, id):
                self._ids.add(id)
                return id
            else:
                self._unread[self._column(at)] = None
        return ""

    def _stats(self, profile: str | None) -> dict[str, int]:
        stats, told = {}, set()
        for stat in FIGURES:
            for at, cell in self._cells(stat):
                if both := _BOTH_SAVES.fullmatch(cell.strip()) if stat == "save" else None:
                    stats["invulnerable"] = int(both[2])
                figure, doubt = figure_in(self._headings[at], both[1] if both else cell)
                if figure is not None:
                    stats[stat] = figure
                    if stat in self._rolls and cell.isdigit() and figure > 1:
                        doubt = f"{LABELS[stat]} {_MAY_BE_A_ROLL}"
                if doubt:
                    self._doubt(doubt, [stat])
                    told.add(stat)
        # The default has no save, which is what an empty cell means anyway.
        if not profile and (missing := [stat for stat in STATS[:-1] if stat not in {*stats, *told}]):
            what = labelled(missing) if stats or told else "statline"
            self._doubt(f"the sheet gives no {what}, so the default stands in", missing)
        return stats

    def _doubt(self, doubt: str, figures: list[str]) -> None:
        self._doubts.append(doubt)
        self._doubted[doubt] = figures

    def _column(self, at: int) -> str:
        name, place = self._headings[at][:2]
        if not place:
            return name[:40]
        return f"{place} ({one_line(''.join(self._grid.headings[at : at + 1]))[:40] or 'no heading'})"

    def _fault(self, at: int, cause: str) -> Problem:
        row, column = self._grid.sheet.place(self._row, self._grid.left + at)
        heading = one_line("".join(self._grid.headings[at : at + 1]))[:40]
        where = f"Row {row}, column {column}" + (f" ({heading})" if heading else "")
        return unreadable(f"{where}: {cause}.", row=row, column=column)
