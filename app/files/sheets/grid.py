"""A worksheet, and a table that is cut out of one."""

from dataclasses import dataclass, field
from functools import cached_property

from openpyxl.utils import get_column_letter

from app.files.sheets.header import Row


class MergedCell(str):
    """A cell that has its text from the one above, with which it is merged."""


@dataclass
class Worksheet:
    """A text file is one, with no title. One that is turned `across` has the file's columns as its rows."""

    title: str
    rows: list[Row]
    hidden: bool = False
    across: bool = False
    commas: bool = False

    @cached_property
    def cells(self) -> dict[int, list[str]]:
        return dict(self.rows)

    def cell(self, row: int, column: int) -> str:
        return "".join(self.cells.get(row, [])[column : column + 1]).strip()

    def turned(self) -> "Worksheet":
        columns: dict[int, list[str]] = {}
        for number, cells in self.rows:
            for at, cell in enumerate(cells, 1):
                if cell.strip():
                    column = columns.setdefault(at, [])
                    column += [*[""] * (number - 1 - len(column)), cell]
        return Worksheet(self.title, sorted(columns.items()), self.hidden, not self.across)

    def place(self, row: int, column: int) -> tuple[int, str]:
        """The row and the column, as the user's spreadsheet shows them."""
        return (column + 1, get_column_letter(row)) if self.across else (row, get_column_letter(column + 1))

    def row_name(self, row: int) -> str:
        return f"Column {get_column_letter(row)}" if self.across else f"Row {row}"

    def cut(self, top: int, bottom: int, left: int, right: int | None) -> list[Row]:
        numbers = (number for number in range(top, bottom + 1) if number in self.cells)
        rows = ((number, self.cells[number][left:right]) for number in numbers)
        return [row for row in rows if any(map(str.strip, row[1]))]


@dataclass
class Grid:
    """Headings, and the rows under them. `left` counts from 0. A card's columns are made from its labels."""

    sheet: Worksheet
    top: int
    left: int
    headings: list[str]
    rows: list[Row] = field(default_factory=list)
    is_card: bool = False

    @cached_property
    def width(self) -> int:
        return max([len(self.headings), *(len(cells) for _, cells in self.rows)])

    @property
    def id(self) -> str:
        """As a spreadsheet names a range."""
        corners = (self.top, self.left), (self.rows[-1][0], self.left + self.width - 1)
        cells = ":".join("{1}{0}".format(*self.sheet.place(*corner)) for corner in corners)
        return f"{self.sheet.title}!{cells}" if self.sheet.title else cells

    @property
    def caption(self) -> str:
        """The cell that stands alone just above it, if one does."""
        above = self.sheet.cut(self.top - 3, self.top - 1, self.left, self.left + self.width)
        filled = [text for _, cells in above[-1:] for cell in cells if (text := cell.strip())]
        return filled[0] if len(filled) == 1 else ""

    def column(self, at: int) -> list[str]:
        """Its cells that are not empty."""
        return [text for _, cells in self.rows if at < len(cells) and (text := cells[at].strip())]
