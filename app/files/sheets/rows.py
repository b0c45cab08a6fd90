"""Which rows of a table are models, and which are totals, subheadings or more of the model above."""

import re
from collections.abc import Iterator

from app.files.formulas import FAILED
from app.files.sheets.columns import ROLL, Heading
from app.files.sheets.figures import FIGURES
from app.files.sheets.grid import Grid, MergedCell
from app.files.sheets.header import Row
from app.files.text import one_line
from events.fields import MAX_NAME
from rules.survivors.army_list import LeftOut

_TOTAL = re.compile(
    r"(?:(?:sub|grand |gang |warband |team )?totals?|sum|average)"
    r"(?:(?: points| pts| survivors| cost)?| ?[:(].*)",
    re.IGNORECASE,
)
_SUBHEADING = re.compile(
    r"heroes|henchmen|leaders|champions|gangers|juves|specialists|soldiers|hired \w+|.*:|.{40,}\.|.{121,}",
    re.IGNORECASE,
)
GONE = re.compile(
    r"\W*(?:the |our )?(?:dead|deceased|fallen|killed|kia|retired|graveyard|casualties|in memoriam|rip)"
    r"(?:(?: and| or| &| ?/) ?\w+| (?:heroes|henchmen|warriors|fighters|gangers|models|survivors))?[\W\d]*",
    re.IGNORECASE,
)
A_HEADING = "has no statline, and was taken for a heading or a remark"
_LISTS = ("weapons", "gear", "items", "marks", "notes")


def model_rows(grid: Grid, headings: list[Heading], is_exact: bool) -> list[Row | LeftOut]:
    fields = [(each.field or "").removesuffix(ROLL) for each in headings]
    names = [at for field in ("name", "kind") for at, each in enumerate(fields) if each == field]
    figures = [at for at, field in enumerate(fields) if field in FIGURES and grid.column(at)]
    details = [at for at, field in enumerate(fields) if field and at not in (*names, *figures)]
    lists = [at for at in details if fields[at] in _LISTS]
    header = [cell.strip() for cell in grid.headings if cell.strip()]
    found: list[Row | LeftOut] = []
    above: list[str] | None = None
    for number, row, is_apart in _rows(grid):
        cells = [cell.strip() for cell in row]
        own = ["" if isinstance(cell, MergedCell) else cell.strip() for cell in row]
        own += [""] * (len(fields) - len(own))
        filled = [cell for cell in cells if cell]
        name = next((own[at] for at in names if own[at] and not FAILED.fullmatch(own[at])), "")
        if filled in ([], header) or not (name.strip(":-") or any(map(str.isalnum, "".join(filled)))):
            continue
        has_figures = any(own[at][:1].isdigit() for at in figures)
        if above and not (name or has_figures or is_apart) and any(own[at] for at in lists):
            above += [""] * (len(grid.headings) - len(above))
            for at in lists:
                if own[at] and at < len(above):
                    above[at] = f"{above[at]}\n{own[at]}".strip()
            continue
        is_bare = 3 * sum(bool(own[at]) for at in figures) < len(figures) and not any(
            own[at] for at in details
        )
        # Words where the figures should be belong to some other table.
        is_bare |= bool(found) and not has_figures and any(own[at][:2].isalpha() for at in figures)
        if _TOTAL.fullmatch(filled[0]) and not any(cell[0].isalpha() for cell in filled[1:]):
            reason = "is a total"
        elif len(filled) == 1 < len(fields) and filled[0].startswith(("# ", "// ")):
            reason = "is a comment"
        elif not name and not (
            has_figures and any(cells[at] for at in names if at < len(cells) and not own[at])
        ):
            reason = "has no name"
        elif not is_exact and (
            (is_bare and (is_apart or _SUBHEADING.fullmatch(one_line(name))))
            or (len(filled) == 1 and GONE.fullmatch(name))
        ):
            reason = A_HEADING
        else:
            found.append((number, above := cells))
            continue
        above = None
        # A row with no name is known by its first words, and not by a figure.
        called = next((cell for cell in filled if any(map(str.isalpha, cell))), filled[0])
        found.append(LeftOut(one_line(called)[:MAX_NAME], f"{grid.sheet.row_name(number)} {reason}."))
    return found


def _rows(grid: Grid) -> Iterator[tuple[int, list[str], bool]]:
    """Each with whether an empty row parts it from the last that had a figure."""
    last, is_apart = grid.top, False
    for number, cells in grid.rows:
        is_apart = is_apart or number > last + 1
        yield number, cells, is_apart
        last, is_apart = number, is_apart and sum(cell[:1].isdigit() for cell in cells) < 2
