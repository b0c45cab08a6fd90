"""One table from a spreadsheet, as if its rows had been typed."""

import re
from collections.abc import Callable, Sequence

from app.files.club_tables.dates import meanings, meant
from app.files.club_tables.ranges import span_in
from app.files.club_tables.typed import TypedRow, TypedTable
from app.files.formulas import as_typed
from app.files.limits import MIB, shown, too_large, unreadable
from app.files.sheets.delimited import text_rows
from app.files.sheets.header import Row
from app.files.sheets.workbook import worksheets
from app.files.text import decoded, known_encoding, one_line
from app.files.zipped import Zipped, is_zip
from app.problems import Problem
from events.campaign.between_games import MAX_ROWS
from events.fields import DICE, MAX_NAME

MAX_TABLE_FILE = 2 * MIB

_DICE = re.compile(rf"\b(?=[0-9]*[dD])(?:{DICE})\b")
_ROLL_HEADING = re.compile(r"rolls?|dice|die|score|range|from|min|low", re.IGNORECASE)
_UPPER_HEADING = re.compile(r"to|max|high", re.IGNORECASE)
_EFFECTS_HEADING = re.compile(r"effects?|rewards?", re.IGNORECASE)
_UNREAD_HEADING = re.compile(r"(?:chance|odds|probability)\b.*|%|#|no\.?", re.IGNORECASE)
# As a table comes when it is copied from a book: "2-3 Lost an eye".
_LEADING = re.compile(r"^ *([0-9]+(?: ?(?:[^\w\s]|to) ?[0-9]+|\+| or (?:less|more))?)[:.)]? +", re.MULTILINE)


def read_table(
    data: bytes, encoding: str | None, is_effects: Callable[[str], bool]
) -> tuple[TypedTable, list[str]]:
    """With its warnings. `is_effects` tells the column of effects where no heading does."""
    rows, warnings = _workbook(data) if is_zip(data) else _text(data, encoding)
    rows = [(number, [one_line(as_typed(cell)) for cell in cells]) for number, cells in rows]
    if not _score(rows):
        raise unreadable("No table was found. Each row needs its results, such as 2-3, and then its text.")
    column = _roll_column(rows)
    places = [at for at, (_, cells) in enumerate(rows) if _is_a_row(cells, column)]
    above, body, below = rows[: places[0]], rows[places[0] : places[-1] + 1], rows[places[-1] + 1 :]
    if len(body) > MAX_ROWS:
        raise too_large(f"The table has more than the limit of {MAX_ROWS} rows.")
    header = above.pop()[1] if above and _is_a_header(above[-1][1]) else []
    titles = [next(filter(None, cells), "") for _, cells in above]
    warnings += [f"Row {number} has no results, and was left out." for number, _ in below[:10]]
    dice = _DICE.search(" ".join([_cell(header, column), *titles]))
    typed, joined = _typed([cells for _, cells in body if cells != header], header, column, is_effects)
    warnings += ["Several columns were joined to make each row's text."] * joined
    return TypedTable(typed, name="".join(titles[:1])[:MAX_NAME], dice=dice and dice[0].upper()), warnings


def _workbook(data: bytes) -> tuple[list[Row], list[str]]:
    if "xl/workbook.xml" not in (zipped := Zipped(data)).names:
        raise unreadable("The file is not an xlsx workbook. Save the table as xlsx or CSV.")
    sheets = [each for each in worksheets(zipped) if not each.hidden and _score(each.rows)]
    return list(sheets[0].rows) if sheets else [], [
        f"Only the worksheet {shown(sheets[0].title)} was read, and not {shown(each.title)}."
        for each in sheets[1:]
    ]


def _text(data: bytes, encoding: str | None) -> tuple[list[Row], list[str]]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise unreadable("The file is an old or password-protected Excel workbook. Save it as xlsx or CSV.")
    if not data.strip():
        raise unreadable("The file is empty.")
    text, warning = decoded(data, encoding and known_encoding(encoding))
    text = re.sub(r'(?i)\A"?sep=.*', "", text.replace("\r\n", "\n").replace("\r", "\n"))
    readings, faults = [], []
    for source in (*(f"sep={each}\n{text}" for each in "\t;|,"), "sep=\t\n" + _LEADING.sub("\\1\t", text)):
        try:
            readings.append(text_rows(source))
        except Problem as fault:
            faults.append(fault)
    if faults and not any(map(_score, readings)):
        raise faults[-1]
    return max(readings, key=_score), [warning] if warning else []


def _cell(cells: Sequence[str], column: int | None) -> str:
    return "" if column is None else "".join(cells[column : column + 1])


def _is_results(cell: str) -> bool:
    return bool(span_in(cell) or meanings(cell))


def _score(rows: Sequence[Row]) -> int:
    """How many of the first rows have results and something more."""
    filled = ([cell for cell in cells if cell.strip()] for _, cells in rows[: 2 * MAX_ROWS])
    return sum(len(cells) > 1 and any(map(_is_results, cells[:4])) for cells in filled)


def _roll_column(rows: Sequence[Row]) -> int:
    """The one that a heading names, or else the first in which results are about as common as in any."""
    rows = rows[: 2 * MAX_ROWS]
    width = max(len(cells) for _, cells in rows)
    counts = [sum(_is_results(_cell(cells, column)) for _, cells in rows) for column in range(width)]
    likely = [column for column, count in enumerate(counts) if 2 * count >= max(counts)]
    headed = (at for _, cells in rows[:5] for at in likely if _names_the_roll(_cell(cells, at)))
    return next(headed, likely[0])


def _names_the_roll(cell: str) -> bool:
    return bool(_ROLL_HEADING.fullmatch(cell) or _DICE.fullmatch(cell))


def _is_a_header(cells: Sequence[str]) -> bool:
    return sum(map(bool, cells)) > 1


def _is_a_row(cells: Sequence[str], column: int) -> bool:
    """One whose results cannot be read is kept, to be put right."""
    roll = _cell(cells, column)
    return _is_results(roll) or (_is_a_header(cells) and roll[:1].isdigit() and not _DICE.search(roll))


def _typed(
    body: list[list[str]], header: list[str], column: int, is_effects: Callable[[str], bool]
) -> tuple[list[TypedRow], bool]:
    """The rows, and whether their text is from more than one column."""

    def filled(at: int) -> list[str]:
        return [cell for cells in body if (cell := _cell(cells, at))]

    rest = [at for at in range(max(map(len, body))) if at != column and filled(at)]
    rest = [at for at in rest if not _UNREAD_HEADING.fullmatch(_cell(header, at))]
    rolls = [_cell(cells, column) for cells in body]
    after = column + 1
    has_upper = _UPPER_HEADING.fullmatch(header[after]) if _cell(header, after) else len(rest) > 1
    if after in rest and has_upper and all(map(str.isdecimal, filled(column) + filled(after))):
        rest.remove(after)
        rolls = ["-".join(dict.fromkeys(filter(None, cells[column : after + 1]))) for cells in body]
    effects = next((at for at in rest if _EFFECTS_HEADING.fullmatch(_cell(header, at))), None)
    for at in rest[-1:]:
        sure = sum(map(is_effects, filled(at)))
        if effects is None and len(rest) > 1 and 2 * sure >= len(filled(at)):
            effects = at
        elif rest == [effects] and 2 * sure < len(filled(at)):
            # Books head the only column "Effect", and fill it with prose.
            effects = None
    texts = (": ".join(filter(None, (_cell(cells, at) for at in rest if at != effects))) for cells in body)
    return [
        TypedRow(roll, text, _cell(cells, effects))
        for roll, text, cells in zip(_mended(rolls), texts, body, strict=True)
    ], len({*rest} - {effects}) > 1


def _mended(rolls: list[str]) -> list[str]:
    """With what a spreadsheet made of them put back, wherever that is sure."""
    # The second pass has the dates that the first was sure of.
    for _ in range(2):
        known = [span for roll in rolls if (span := span_in(roll))]
        rolls = ["{}-{}".format(*ends) if (ends := meant(roll, known)) else roll for roll in rolls]
    # A D10 shows 10 as 0, and a spreadsheet keeps 00 as 0.
    before = span_in(rolls[-2]) if rolls[1:] else None
    if rolls[-1] == "0" and before and before.high in (9, 99):
        rolls[-1] = str(before.high + 1)
    return rolls
