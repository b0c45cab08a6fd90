"""Rows from an xlsx workbook."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from itertools import count, islice
from typing import Any

import openpyxl
from openpyxl.utils import range_boundaries

from app.files.limits import MAX_COLUMNS, MAX_ROWS, MAX_SHEET, too_large, unreadable
from app.files.sheets.delimited import checked, trimmed
from app.files.sheets.grid import MergedCell, Worksheet
from app.files.sheets.header import Row
from app.files.zipped import Zipped
from app.problems import Problem

_MERGED = re.compile(rb'mergeCell ref="([A-Z]{1,2}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
_MAX_CELLS = MAX_ROWS * 100


def worksheets(zipped: Zipped) -> list[Worksheet]:
    zipped.check(MAX_SHEET)
    # openpyxl is given only what has been unpacked within the limit.
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as copy:
        for name in zipped.names:
            copy.writestr(name, zipped.read(name))
    try:
        with warnings.catch_warnings(action="ignore"):
            return list(_sheets(plain, zipped))
    except Problem:
        raise
    except Exception as error:  # A damaged workbook can make openpyxl raise nearly anything.
        raise unreadable(f"The workbook is damaged ({type(error).__name__}). Save it again.") from None


def _sheets(file: io.BytesIO, zipped: Zipped) -> Iterator[Worksheet]:
    def opened(data_only: bool) -> Any:
        return closing(openpyxl.load_workbook(file, read_only=True, data_only=data_only, keep_links=False))

    cells = count()
    with opened(data_only=True) as book, opened(data_only=False) as formulas:
        for sheet in book.worksheets:
            rows, source = dict(_rows(sheet, cells)), zipped.read(sheet._worksheet_path)
            if _FORMULA.search(source):
                _fill_formulas(rows, _rows(formulas[sheet.title], count()))
            _fill_merged(rows, source)
            yield Worksheet(sheet.title, sorted(rows.items()), hidden=sheet.sheet_state != "visible")


def _rows(sheet: Any, cells: Iterator[int]) -> Iterator[Row]:
    """`cells` counts those of the whole workbook."""
    # The size that a worksheet claims is often wrong.
    sheet.reset_dimensions()
    for number, values in enumerate(sheet.iter_rows(values_only=True), 1):
        if next(islice(cells, len(values), None)) > _MAX_CELLS:
            raise too_large(f"The workbook has more than the limit of {_MAX_CELLS:,} cells.")
        if values and any(texts := [_text(value) for value in values]):
            yield checked(number, trimmed(texts))


def _text(value: object) -> str:
    return "" if value is None else str(value).strip().removesuffix(" 00:00:00")


def _fill_formulas(rows: dict[int, list[str]], formulas: Iterator[Row]) -> None:
    """A formula that was saved without its result is taken as text, rather than as an empty cell."""
    for number, cells in formulas:
        for column, cell in enumerate(cells):
            # One that can give "" has probably done so.
            if cell.startswith("=") and '""' not in cell and not _cell(rows, number, column):
                _put(rows, number, column, cell)


def _fill_merged(rows: dict[int, list[str]], source: bytes) -> None:
    """A cell that is merged down a column, as a party's often is, counts for each of its rows."""
    budget = _MAX_CELLS // 10
    for reference in _MERGED.findall(source):
        left, top, _, bottom = (side or 1 for side in range_boundaries(reference.decode()))
        if left <= MAX_COLUMNS and (value := _cell(rows, top, left - 1)):
            if (budget := budget - max(0, min(bottom, MAX_ROWS) - top)) < 0:
                raise unreadable("The workbook is damaged: its merged cells overlap.")
            for number in range(top + 1, min(bottom, MAX_ROWS) + 1):
                if number in rows:
                    _put(rows, number, left - 1, MergedCell(value))


def _cell(rows: dict[int, list[str]], number: int, column: int) -> str:
    return "".join(rows.get(number, [])[column : column + 1])


def _put(rows: dict[int, list[str]], number: int, column: int, value: str) -> None:
    cells = rows.setdefault(number, [])
    cells += [""] * (column + 1 - len(cells))
    cells[column] = value
