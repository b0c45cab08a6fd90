"""Rows from CSV, TSV or pasted cells."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress

from openpyxl.utils import get_column_letter

from app.files.limits import MAX_COLUMNS, MAX_ROWS, too_large, unreadable
from app.files.sheets.grid import Worksheet
from app.files.sheets.header import MAX_ROWS_ABOVE, Row, fields_of

_SEPARATORS = "\t;,|"
_DECLARED = re.compile(r'"?sep=([^\w"\r\n])"?[,;\t]*(?:\r\n?|\n)', re.IGNORECASE)
_SAMPLE = 100_000
# No text has this character: `decoded` refuses it.
_UNCLOSED = "\0"


def text_rows(text: str) -> list[Row]:
    """The rows that are not empty. The separator is the one that gives the best header."""
    return text_sheet(text).rows


def text_sheet(text: str) -> Worksheet:
    if declared := _DECLARED.match(text):
        text, separator = text[declared.end() :], declared[1]
    else:
        separator = max(_SEPARATORS, key=lambda separator: _header_score(text[:_SAMPLE], separator))
    return Worksheet("", list(_rows(text, separator)), commas=separator == ",")


def _header_score(sample: str, separator: str) -> tuple[int, int]:
    """csv.Sniffer is no help here: it gives up on a title above the header, and on a single column."""
    rows: list[Row] = []
    with suppress(csv.Error):
        for number, cells in enumerate(_reader(sample, separator)):
            if any(cells) and len(rows) < MAX_ROWS_ABOVE:
                rows.append((number, cells[:MAX_COLUMNS]))
    known, width = max(
        ((len(set(fields_of(cells)) - {None}), len(cells)) for _, cells in rows), default=(0, 0)
    )
    return known, width if known else sum(len(cells) > 1 for _, cells in rows)


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    # csv drops the quotes of `"Mad" Dog`, or if strict refuses it, and lets a lone quote swallow later rows.
    ends = re.escape(separator) + r"\r\n"
    well_quoted = rf' *+"(?:[^"]++|"")*+" *+(?:[{ends}]++|\Z)'
    stray = rf' *+(?P<stray>"[^{ends}]*+)'
    text = re.sub(rf"(?<![^{ends}])(?:(?:{well_quoted})++|{stray})", _requoted, text)
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _requoted(cell: re.Match[str]) -> str:
    """A cell with a stray quote at its start, as a spreadsheet would have written it."""
    if (stray := cell["stray"]) is None:
        return cell[0]
    return '"' + stray.replace('"', '""') + '"' if stray.count('"') > 1 else _UNCLOSED


def _rows(text: str, separator: str) -> Iterator[Row]:
    number = 0
    try:
        for number, cells in enumerate(_reader(text, separator), 1):
            if _UNCLOSED in cells:
                column = get_column_letter(min(cells.index(_UNCLOSED), MAX_COLUMNS) + 1)
                cause = "a quotation mark is opened and never closed, or the file is cut short"
                raise unreadable(f"Row {number}, column {column}: {cause}.", row=number, column=column)
            if any(cell.strip() for cell in cells):
                # Only commas turn up in cells by accident, so only there does a row's length say anything.
                yield checked(number, cells if separator == "," else trimmed(cells))
            elif number > 2**20:
                raise _too_many_rows()
    except csv.Error:
        raise unreadable(f"Row {number + 1}: a cell is far too long.", row=number + 1) from None


def trimmed(cells: list[str]) -> list[str]:
    """Without the empty cells at its end."""
    while cells and not cells[-1]:
        cells.pop()
    return cells


def checked(number: int, cells: list[str]) -> Row:
    """A row that is not empty, if it is within the limits."""
    if number > MAX_ROWS:
        raise _too_many_rows()
    if any(cells[MAX_COLUMNS:]):
        raise too_large(f"Row {number} has more than the limit of {MAX_COLUMNS} columns.")
    return number, cells[:MAX_COLUMNS]


def _too_many_rows() -> Exception:
    return too_large(f"The sheet has more than the limit of {MAX_ROWS:,} rows.")
