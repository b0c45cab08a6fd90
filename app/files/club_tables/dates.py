"""Undoing what a spreadsheet does to 2-3, which it takes for a date."""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from app.files.club_tables.ranges import ResultSpan

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?P<month>{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?"
_MIDNIGHT = r"(?:[ t]0?0:00(?::00)?)?"
_DAY_ZERO = date(1899, 12, 30)


def meanings(cell: str) -> list[tuple[int, int]]:
    """Each range that could have become this date. Whether day or month leads, the lower comes first."""
    text = cell.strip().lower()
    if re.fullmatch(r"[34][0-9]{4}", text):
        text = str(_DAY_ZERO + timedelta(int(text)))
    if it := re.fullmatch(rf"(?P<day>[0-9]{{1,2}})[-/. ]+{_MONTH}(?:[-/ ](?P<year>[0-9]{{2,4}}))?", text) or (
        re.fullmatch(rf"{_MONTH}[-/ ](?P<day>[0-9]{{1,2}})(?:, (?P<year>[0-9]{{4}}))?", text)
    ):
        one, other, year = int(it["day"]), _MONTHS.index(it["month"]) + 1, it["year"]
    elif it := re.fullmatch(rf"([0-9]{{4}})[-/]([0-9]{{1,2}})[-/]([0-9]{{1,2}}){_MIDNIGHT}", text):
        one, other, year = int(it[2]), int(it[3]), it[1]
    elif it := re.fullmatch(
        rf"([0-9]{{1,2}})[-/.]([0-9]{{1,2}})[-/.]([0-9]{{4}}|[0-9]{{2}}){_MIDNIGHT}", text
    ):
        one, other, year = int(it[1]), int(it[2]), it[3]
    else:
        return []
    low, high = sorted((one, other))
    # 11-16 may have been taken for a month and a year, which is kept as the first of that month.
    as_year = year and low == 1 and high <= 12 < int(year) % 100
    return [(low, high), *([(high, int(year) % 100)] if as_year else [])]


def meant(cell: str, others: Sequence[ResultSpan]) -> tuple[int, int] | None:
    """The one meaning that a date has, or the one that the table's `others` leave room for."""
    found = meanings(cell)
    if len(found) > 1:
        ends = [end for span in others for end in span if end is not None]
        found = [(low, high) for low, high in found if not any(low <= end <= high for end in ends)]
    return found[0] if len(found) == 1 else None
