"""Finding the tables on a worksheet: stacked, side by side, turned, or as a card for each model."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from app.files.limits import MAX_TABLES, too_many_tables
from app.files.sheets.cards import card_at, fill_cards, is_a_card, paired_cards
from app.files.sheets.grid import Grid, Worksheet
from app.files.sheets.header import (
    GOODS,
    PRICES,
    WEAPON_FIGURES,
    Row,
    field_of,
    fields_of,
    header_in,
    heads_a_table,
    is_a_heading,
    is_of_goods,
    stats_in,
)
from app.files.stats import key_of

_MOST_ROWS_TURNED = 2000
_OWN = re.compile(r"roster|warband|gang|crew|team|survivor|party", re.IGNORECASE)
_OTHER = re.compile(
    r"data|ref|look ?up|price|rule|example|sample|template|profiles|types|dead|hire", re.IGNORECASE
)


class _Head(NamedTuple):
    row: int
    left: int
    right: int

    def is_over(self, other: "_Head") -> bool:
        return self.row < other.row and self.left < other.right and other.left < self.right


class Found(NamedTuple):
    """A worksheet's tables that hold models, which are read together, and its others."""

    sheet: Worksheet
    models: list[Grid]
    others: list[Grid]

    @property
    def across(self) -> bool:
        return any(grid.sheet.across for grid in (self.models or self.others)[:1])

    @property
    def rank(self) -> tuple[int, ...]:
        best = max(map(_likeness, self.models), default=(-1,))
        title = bool(_OWN.search(self.sheet.title)) - 2 * bool(_OTHER.search(self.sheet.title))
        return (*best[:2], title, *best[2:])


def tables_on(sheet: Worksheet, across: bool | None = None) -> Found:
    found = _either_way(sheet, across)
    is_a_table = not found.across and any(
        stats_in(grid.headings) > 1 or heads_a_table(grid.headings) for grid in found.models
    )
    if across or is_a_table or sheet.rows[-1][0] > _MOST_ROWS_TURNED:
        return found
    cards = paired_cards(sheet)
    turned = sum(len(grid.rows) for grid in found.models if found.across and stats_in(grid.headings) > 1)
    return Found(sheet, cards, []) if len(cards) > turned else found


def _either_way(sheet: Worksheet, across: bool | None) -> Found:
    found = _found(sheet)
    if across is False or not (
        across or (found.rank[:2] < (1, 1) and sheet.rows[-1][0] <= _MOST_ROWS_TURNED)
    ):
        return found
    # A price list above or below is the right way up, and stays so.
    upright = (
        [] if across else [grid for grid in (*found.models, *found.others) if _is_a_header(grid.headings)]
    )
    taken = {grid.top for grid in upright} | {number for grid in upright for number, _ in _first_run(grid)}
    if not (rest := [row for row in sheet.rows if row[0] not in taken]):
        return found
    turned = _found(Worksheet(sheet.title, rest, sheet.hidden).turned())
    if across or (turned.rank > found.rank and _likeness(turned.models[0])[-1] > 1):
        return Found(sheet, turned.models, [*turned.others, *upright])
    return found


def _first_run(grid: Grid) -> Iterator[Row]:
    """Its rows, down to the first that is empty."""
    return (row for at, row in enumerate(grid.rows, grid.top + 1) if row[0] == at)


def _likeness(grid: Grid) -> tuple[int, ...]:
    """How like a table of models it is. Only columns with something in them count."""
    filled = [heading for at, heading in enumerate(grid.headings) if grid.column(at)]
    known = set(fields_of(filled)) - {None}
    is_goods = is_of_goods(grid.headings)
    return not is_goods, not is_goods and stats_in(filled) > 1, "name" in map(field_of, filled), len(known)


def _found(sheet: Worksheet) -> Found:
    grids = [grid for grid in _grids(sheet) if grid.rows]
    models = [
        grid
        for grid in grids
        if not is_of_goods(grid.headings)
        and (stats_in(grid.headings) > 1 or "name" in fields_of(grid.headings))
    ]
    # "Name, Cost" is a price list beside a fuller table, and the models where there is none.
    models = [grid for grid in models if _likeness(grid)[-1] > 1] or models
    read = set(map(id, models))
    others = [grid for grid in grids if id(grid) not in read]
    above = min((grid.top for grid in grids), default=sheet.rows[-1][0] + 1)
    return Found(sheet, models, [*_blocks(sheet, above, least=2 if grids else 1), *others])


def _blocks(sheet: Worksheet, above: int, least: int) -> Iterator[Grid]:
    """Each run of rows with no known heading, which may be a table all the same."""
    rows = enumerate(sheet.cut(1, above - 1, 0, None))
    for _, run in groupby(rows, key=lambda each: each[1][0] - each[0]):
        block = [row for _, row in run]
        wide = [row for row in block if sum(map(bool, row[1])) > 1]
        if len(wide) >= least or least == 1:
            top, headings = (wide or block)[0]
            yield Grid(sheet, top, 0, headings, [row for row in block if row[0] > top] or [(top, headings)])


def _grids(sheet: Worksheet) -> list[Grid]:
    heads = _heads(sheet)
    last = sheet.rows[-1][0]
    ends = {head: next((each.row - 1 for each in heads if head.is_over(each)), last) for head in heads}
    grids: dict[_Head, Grid] = {}
    for head in heads:
        beside = [each for each in heads if each.row <= ends[head] and head.row <= ends[each]]
        left = max((each.right for each in beside if each.right <= head.left), default=0)
        right = min((each.left for each in beside if each.left >= head.right), default=None)
        if is_a_card(sheet, head.row, left, head.left, head.right):
            grids[head] = card_at(sheet, head.row, left, head.left, head.right)
        else:
            rows = sheet.cut(head.row + 1, ends[head], left, right)
            grids[head] = Grid(sheet, head.row, left, sheet.cells[head.row][left:right], rows)
    cards = {head: grid for head, grid in grids.items() if grid.is_card}
    arms = {head: grid for head, grid in grids.items() if _lists_weapons(grid)}
    models = [grid for grid in grids.values() if grid.is_card or stats_in(grid.headings) > 3]
    fill_cards(list(cards.values()), models, list(arms.values()))
    for head, card in cards.items():
        # Its labels, such as "Name, Type, Cost", can look like a header.
        for labels in [each for each in grids if card.top <= each.row and each.is_over(head)]:
            if labels not in arms and labels not in cards:
                del grids[labels]
    for head, grid in arms.items():
        over = [each for each in grids if each.is_over(head)]
        if over and _arm(grids[over[-1]], grid):
            del grids[head]
    return list(grids.values())


def _lists_weapons(grid: Grid) -> bool:
    return is_of_goods(grid.headings) and not WEAPON_FIGURES.isdisjoint(map(key_of, grid.headings))


def _arm(model: Grid, weapons: Grid) -> bool:
    """Weapons' figures under a table of one model say what that model carries."""
    full = [cells for _, cells in model.rows if sum(map(bool, cells)) > 2]
    if len(full) != 1 or is_of_goods(model.headings):
        return False
    first = next(at for at, heading in enumerate(weapons.headings) if heading)
    listed = {number: cells for number, cells in _first_run(weapons) if sum(map(bool, cells)) > 2}
    width = max(len(model.headings), *(len(cells) for _, cells in model.rows))
    model.headings += [*[""] * (width - len(model.headings)), "Weapons listed below"]
    full[0].extend(
        [
            *[""] * (width - len(full[0])),
            "\n".join("".join(cells[first : first + 1]) for cells in listed.values()),
        ]
    )
    if not model.is_card:
        model.rows += [(number, cells[:width]) for number, cells in weapons.rows if number not in listed]
    return True


def _heads(sheet: Worksheet) -> list[_Head]:
    heads = []
    for number, cells in sheet.rows:
        if sum(map(is_a_heading, cells)) > 1:
            heads += [_Head(number, *span) for span in _spans(cells) if _is_a_header(cells[slice(*span)])]
            if len(heads) > MAX_TABLES:
                raise too_many_tables()
    if all(is_of_goods(sheet.cells[row][left:right]) for row, left, right in heads):
        rest = (row for row in sheet.rows if not heads or row[0] < heads[0].row)
        if found := header_in(rest):
            heads.insert(0, _Head(found[1][0], 0, len(found[1][1])))
    return heads


def _is_a_header(cells: list[str]) -> bool:
    # "WS, 4, BS, , S, 3" is a card's pairs, with a figure left out.
    if sum(stats_in([one]) for one, other in pairwise(cells) if other.strip()[:1].isdigit()) > 1:
        return False
    has_statline = any(stats_in(pair) == 2 for pair in pairwise(filter(None, cells)))
    if has_statline and stats_in(cells) > 2:
        return True
    if any(cell.strip()[:1].isdigit() or cell.endswith(":") for cell in cells):
        return False
    return heads_a_table(cells) or _stands_alone(cells) or has_statline


def _stands_alone(cells: list[str]) -> bool:
    """Whether these headings say both what each row is, and something about it."""
    keys = set(map(key_of, cells))
    is_named = "name" in fields_of(cells) or bool(keys & GOODS)
    return stats_in(cells) > 3 or (
        is_named and (stats_in(cells) > 1 or bool(keys & (PRICES | WEAPON_FIGURES)))
    )


def _spans(cells: list[str]) -> list[tuple[int, int]]:
    """Where each table of a row starts and ends. An empty column alone does not part two."""
    runs: list[list[int]] = []
    for at, cell in enumerate(cells):
        if not cell.strip():
            continue
        if runs and runs[-1][1] == at and not (field_of(cell) == "name" and cell in cells[runs[-1][0] : at]):
            runs[-1][1] += 1
        else:
            runs.append([at, at + 1])
    spans: list[tuple[int, int]] = []
    for left, right in runs:
        if spans and not _are_apart(cells[slice(*spans[-1])], cells[left:right]):
            left = spans.pop()[0]
        spans.append((left, right))
    return spans


def _are_apart(before: list[str], after: list[str]) -> bool:
    if before[0] == after[0] or (heads_a_table(before) and heads_a_table(after)):
        return True
    if not stats_in(before) and "name" in fields_of(before) and "name" not in map(field_of, after):
        return False
    # Beside a header may lie the rows of a table that began higher up.
    return any(
        _stands_alone(one) and (_stands_alone(other) or (len(other) > 1 and any(map(str.isdigit, other))))
        for one, other in ((before, after), (after, before))
    )
