"""A cell of a statline, which people annotate, leave out, or write as a roll."""

import re

from app.files.limits import shown
from app.files.sheets.columns import ROLL, Heading
from app.files.sheets.grid import Grid
from app.files.stats import LABELS, is_roll, key_of, read_stat
from app.files.text import one_line

FIGURES = LABELS | {"invulnerable": "invulnerable save", "move": "Move"}
_UNSAID = ("", "n/a", "na", "null")
_ANNOTATED = re.compile(
    r'\(?([0-9]{1,2}(?:\+{1,2}|")?)'
    r"(?:\)| ?[*\u2020\u2021\xb9\xb2\xb3^(\[].*| ?/ ?[0-9]{1,2}\+*| [^\W\d]{2}.*)"
)


def figure_in(heading: Heading, cell: str) -> tuple[int | None, str | None]:
    """The figure, if it has one, and any doubt about it."""
    stat = (heading.field or "").removesuffix(ROLL)
    if (text := one_line(cell).removeprefix("'")).casefold() in _UNSAID:
        return None, None
    plain = found[1] if (found := _ANNOTATED.fullmatch(text)) else text
    if heading.field != stat and plain[-1].isdigit():
        plain += "+"
    try:
        figure = read_stat(stat, plain)
    except ValueError as error:
        return None, f"{FIGURES[stat]} {shown(text)} is not {error}, so the default stands in"
    if found:
        return figure, f"{FIGURES[stat]} {shown(text)} was read as {figure}"
    if is_roll(stat, text) and heading.field == stat:
        return figure, f"{FIGURES[stat]} {text} is a roll, and was read as {figure}"
    return figure, None


def may_be_rolls(grid: Grid, headings: list[Heading]) -> list[str]:
    """The skills whose bare figures may be rolls, by what else the table has."""
    cells = {each.field: grid.column(at) for at, each in enumerate(headings) if each.field in FIGURES}
    # Editions that write skills as rolls have no Initiative, or have Cool.
    is_later = "i" not in cells and any(map(str.isdigit, cells.get("save", ())))
    has_cool = any(key_of(each.name) in ("cl", "cool") for each in headings)
    has_rolls = any(cell.endswith("+") for skill in ("ws", "bs") for cell in cells.get(skill, ()))
    skills = ("ws", "bs", "i", "ld") if has_cool else ("ws", "bs") if is_later or has_rolls else ()
    return [each.field for each in headings if each.field and each.field in skills and not each.is_chosen]
