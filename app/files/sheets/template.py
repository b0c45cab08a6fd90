"""A sheet to fill in."""

import io

import openpyxl
from openpyxl.styles import Font

from app.files.formulas import as_text
from app.files.limits import temporary_files
from app.files.packs import gained_columns
from app.files.tables import Cell, as_csv
from projections.state.campaign import Campaign

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"

_ROWS: list[list[Cell]] = [
    ["Name", "WS", "BS", "S", "T", "W", "I", "A", "Ld", "Save", "Weapons", "Player", "Party", "Notes"],
    ["Vex", 3, 4, 3, 3, 1, 3, 1, 8, "5+", "autogun, knife", "Ann", "Dockers", "Write over these two rows."],
    ["Orla", *[None] * 9, "stub gun", None, "Dockers", "An empty figure takes the default."],
]


def _rows(campaign: Campaign | None) -> list[list[Cell]]:
    if campaign is None:
        return _ROWS
    gained = dict.fromkeys(gained_columns(campaign, [str(each) for each in _ROWS[0]]))
    if campaign.house_rules.items or campaign.house_rules.tables:
        gained |= dict.fromkeys(("items", "marks"))
    return [[*_ROWS[0], *gained], *([*row, *gained.values()] for row in _ROWS[1:])]


def template_csv(campaign: Campaign | None = None) -> bytes:
    return b"".join(as_csv(_rows(campaign)))


def template_xlsx(campaign: Campaign | None = None) -> bytes:
    book, file = openpyxl.Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Survivors", "B2"
    for row in _rows(campaign):
        sheet.append([as_text(cell) if isinstance(cell, str) else cell for cell in row])
    for cell in sheet[1]:
        cell.font = Font(bold=True)
    for column, width in zip("ABCDEFGHIJKLMN", (24, *[6] * 9, 30, 14, 14, 40), strict=True):
        sheet.column_dimensions[column].width = width
    with temporary_files():
        book.save(file)
    return file.getvalue()
