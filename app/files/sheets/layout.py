"""Choosing a file's table and its columns, and saying what else could have been chosen."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated

import msgspec
from msgspec import Meta
from msgspec.structs import replace
from openpyxl.utils import column_index_from_string

from app.files.limits import MAX_COLUMNS, shown, unreadable
from app.files.listing import some_of
from app.files.sheets.columns import UNREAD, Heading, fields_on_offer, headings_of
from app.files.sheets.finding import Found, tables_on
from app.files.sheets.grid import Grid, Worksheet
from app.files.sheets.header import PRICES, stats_in
from app.files.sheets.survivors import listed_in
from app.files.stats import key_of
from app.files.text import one_line
from app.problems import Problem, invalid
from rules.survivors.army_list import ArmyList, SheetColumn, SheetReading, SheetTable

_RANGE = re.compile(r"(?:(.*)!)?([A-Z]{1,2})([1-9][0-9]{0,4}):([A-Z]{1,2})([1-9][0-9]{0,4})", re.IGNORECASE)
_MOST_OFFERED = 60
_NO_TABLE = (
    "The file is not a roster, or a sheet with a header. A sheet needs a row that names its columns, "
    "one of them Name. Or else choose its table, and say which column has the names."
)


class SheetLayout(msgspec.Struct, frozen=True):
    """How to read a sheet. What is left out is guessed."""

    table: Annotated[str, Meta(max_length=200)] | None = None
    across: bool | None = None
    headed: bool = True
    columns: Annotated[dict[str, str], Meta(max_length=MAX_COLUMNS)] = {}


def read_sheets(sheets: list[Worksheet], layout: SheetLayout, counters: Mapping[str, str]) -> ArmyList:
    """`counters` has the name of each that a survivor keeps. A refusal carries the choices too."""
    found = [tables_on(sheet) for sheet in sheets if sheet.rows]
    if not found:
        raise unreadable("The file is empty.")
    table, grids, is_exact = _chosen(found, layout)
    fields = fields_on_offer(counters)
    chosen = {name.casefold(): field for name, field in layout.columns.items()}
    tables = [(grid, headings_of(grid, chosen, counters)) for grid in grids]
    columns = _columns(tables)
    _check(layout, columns, fields)
    reading = SheetReading(
        table=table,
        across=grids[0].sheet.across,
        headed=layout.headed,
        tables=list(_on_offer(found))[:_MOST_OFFERED],
        columns=columns,
        fields=fields,
    )
    try:
        if not any(column.field in ("name", "kind") for column in columns):
            raise unreadable(_NO_TABLE)
        army = listed_in(tables, is_exact=is_exact)
    except Problem as problem:
        problem.more["sheet"] = msgspec.to_builtins(reading)
        raise
    guesses = () if layout.table else _guesses(found, grids, layout)
    return replace(army, warnings=(*guesses, *army.warnings), sheet=reading)


def _chosen(found: list[Found], layout: SheetLayout) -> tuple[str, list[Grid], bool]:
    """The choice's id, its tables, and whether every row of them was asked for."""
    titled = {each.sheet.title.casefold(): each for each in found}
    best = max(found, key=lambda each: (not each.sheet.hidden, each.rank))
    if layout.table and layout.table.casefold() not in titled:
        cells = _RANGE.fullmatch(layout.table.strip())
        if not cells or (cells[1] and cells[1].casefold() not in titled):
            raise invalid(
                "layout.table", f"{shown(layout.table)} is neither a worksheet nor cells such as B2:K9."
            )
        return _range(titled[cells[1].casefold()] if cells[1] else best, cells, layout)
    best = titled[layout.table.casefold()] if layout.table else best
    if layout.across not in (None, best.across):
        best = tables_on(best.sheet, layout.across)
    if best.models and layout.headed:
        return best.sheet.title, best.models, False
    if not (grids := best.models or best.others):
        raise unreadable("The sheet has a header, and no survivors under it.")
    largest = max(grids, key=lambda grid: len(grid.rows))
    return _chosen(found, replace(layout, table=largest.id, across=largest.sheet.across))


def _range(found: Found, cells: re.Match[str], layout: SheetLayout) -> tuple[str, list[Grid], bool]:
    known = next((grid for grid in (*found.models, *found.others) if grid.id == cells[0]), None)
    guess = known.sheet.across if known else found.across
    across = guess if layout.across is None else layout.across
    if known and layout.headed and across == guess and known.top < known.rows[0][0]:
        return cells[0], [known], False
    sheet = found.sheet.turned() if across else found.sheet
    rows = sorted((int(cells[3]), int(cells[5])))
    columns = sorted(column_index_from_string(letter) for letter in (cells[2], cells[4]))
    (top, bottom), (left, right) = (columns, rows) if across else (rows, columns)
    if not (body := sheet.cut(top, bottom, left - 1, right)):
        raise invalid("layout.table", f"There is nothing in {shown(cells[0])}.")
    top, headings = body.pop(0) if layout.headed else (top, [])
    return cells[0], [Grid(sheet, top, left - 1, headings, body)], True


def _columns(tables: list[tuple[Grid, list[Heading]]]) -> list[SheetColumn]:
    """Those of several tables are one where they are headed alike."""
    columns: dict[str, SheetColumn] = {}
    for grid, headings in tables:
        for at, heading in enumerate(headings):
            if (cells := grid.column(at)) or "".join(grid.headings[at : at + 1]):
                column = SheetColumn(heading.name, heading.field or UNREAD, [])
                kept = columns.setdefault(heading.name.casefold(), column).cells
                kept += map(_short, cells[: 3 - len(kept)])
    return list(columns.values())[:MAX_COLUMNS]


def _check(layout: SheetLayout, columns: list[SheetColumn], fields: dict[str, str]) -> None:
    names = {column.name.casefold() for column in columns}
    for name, field in layout.columns.items():
        if name.casefold() not in names:
            there = some_of([column.name for column in columns])
            raise invalid("layout.columns", f"The table has no column {shown(name)}. It has {there}.")
        if field not in fields:
            raise invalid("layout.columns", f"{shown(field)} is not one of {', '.join(fields)}.")


def _short(cell: str) -> str:
    return one_line(cell[:30])


def _on_offer(found: list[Found]) -> Iterator[SheetTable]:
    def offer(id: str, grid: Grid) -> SheetTable:
        rows = (grid.headings, *(cells for _, cells in grid.rows[:2]))
        first = next((at for at in range(grid.width) if grid.column(at)), 0)
        return SheetTable(id, grid.sheet.hidden, [list(map(_short, row[first : first + 5])) for row in rows])

    yield from (offer(each.sheet.title, each.models[0]) for each in found if each.models)
    for each in found:
        parts = [grid for grid in each.models if len(grid.rows) > 1 < len(each.models)]
        yield from (offer(grid.id, grid) for grid in (*parts, *each.others))


def _guesses(found: list[Found], grids: list[Grid], layout: SheetLayout) -> Iterator[str]:
    sheet, read = grids[0].sheet, set(map(id, grids))
    if others := [shown(each.sheet.title) for each in found if each.sheet.title != sheet.title]:
        yield f"Only the worksheet {shown(sheet.title)} was read, and not {some_of(others)}."
    if sheet.across and not layout.across:
        yield "The models were taken to run across, with a column for each."
    if any(grid.is_card for grid in grids):
        yield "The sheet was taken to have a card for each model. Check the names."
    elif len(grids) > 1:
        yield f"These tables were read together: {some_of([grid.id for grid in grids])}."
    others_here = next(each.others for each in found if each.sheet.title == sheet.title)
    if left := [grid.id for grid in others_here if id(grid) not in read]:
        yield f"These cells were taken for something other than models, and not read: {some_of(left)}."
    if not stats_in(grids[0].headings) and not PRICES.isdisjoint(map(key_of, grids[0].headings)):
        yield "The table has prices and no statlines. Check that it lists models."
