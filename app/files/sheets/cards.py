"""A block for each model: a statline with its headings, and a name and labelled cells around it."""

import re
from collections.abc import Iterator

from app.files.limits import MAX_TABLES, too_many_tables
from app.files.sheets.grid import Grid, Worksheet
from app.files.sheets.header import field_of, fields_of, is_a_heading, stats_in

_ROWS_ABOVE = 4
_ROWS_BELOW = 30
_FIGURE = r"(?:[0-9]{1,2}[+\"*]{0,2}|-)"
_PAIR = re.compile(rf"([^\W\d][^\d:=,;|/+\n-]{{0,19}}?) ?[:=]? ?({_FIGURE})(?:[\s,;|/]+|$)")
_LISTS = ("weapons", "items", "marks", "notes")


def _pairs_in(cell: str) -> list[tuple[str, str]]:
    """The headings and figures of a cell that is only "WS 3", or "WS3 BS: 4 Cl 7+"."""
    if len(cell) > 200 or not _PAIR.match(cell) or _PAIR.sub("", cell):
        return []
    pairs = _PAIR.findall(cell)
    return pairs if stats_in(heading for heading, _ in pairs) else []


def _label(cell: str) -> str | None:
    label, colon, _ = cell.partition(":")
    return label.strip() if (colon and len(label) < 30) or is_a_heading(cell) else None


def _is_a_word(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > 1 and _label(cell) is None and not _pairs_in(cell)


def _around(sheet: Worksheet, row: int, left: int, right: int) -> list[tuple[int, int]]:
    """The places where a card's name may be, nearest row first, up to the card above."""
    places: list[tuple[int, int]] = []
    for number in range(row, max(0, row - _ROWS_ABOVE - 1), -1):
        if number < row and any(stats_in(sheet.cells.get(number - up, [])[left:right]) > 2 for up in (0, 1)):
            break
        places += [(number, at) for at in range(left, right) if sheet.cell(number, at)]
    return places


def _name_label(sheet: Worksheet, row: int, left: int, right: int) -> tuple[int, int] | None:
    places = _around(sheet, row, left, right)
    labels = {at: field_of(_label(sheet.cell(*at)) or "") for at in places}
    named = [at for at in places if labels[at] == "name"]
    # "Wizard" is a label only where a name follows it.
    named += [at for at in places if labels[at] == "survivor" and _is_a_word(sheet.cell(at[0], at[1] + 1))]
    return next(iter(named), None)


def is_a_card(sheet: Worksheet, row: int, bound: int, left: int, right: int) -> bool:
    """Whether these headings have one row of figures, and its name is elsewhere."""
    headings, figures, further = (sheet.cells.get(row + down, [])[left:right] for down in range(3))
    if stats_in(headings) < 3 or sum(cell[:1].isdigit() for cell in further) > 2 or not any(figures):
        return False
    if "name" in fields_of(["" if ":" in cell else cell for cell in headings]):
        return False
    is_named_beside = any(_is_a_word(sheet.cell(row + 1, at)) for at in range(bound, left + 1))
    return bool(_name_label(sheet, row, bound, right)) or not is_named_beside


def card_at(sheet: Worksheet, row: int, bound: int, left: int, right: int) -> Grid:
    """It starts at its name, which has a label or else is its title."""
    label = _name_label(sheet, row, bound, right)
    words = (at for at in _around(sheet, row, bound, right) if _is_a_word(sheet.cell(*at)))
    title = next((at for at in words if at[0] < row or not sheet.cell(row + 1, at[1])), None)
    top, side = label or title or (row, left)
    figures = [
        at for at in range(left, right) if sheet.cell(row, at) and not _is_a_word(sheet.cell(row + 1, at))
    ]
    figures = [at for at in figures if sheet.cell(row + 1, at) and not _label(sheet.cell(row + 1, at))]
    headings, cells = ([sheet.cell(number, at) for at in figures] for number in (row, row + 1))
    if title and not label:
        headings, cells = ["Name", *headings], [sheet.cell(*title), *cells]
    return Grid(sheet, top, min(side, left), headings, [(row + 1, cells)], is_card=True)


def _figures_on(sheet: Worksheet) -> Iterator[tuple[int, int, str]]:
    """The place and the heading of each figure that has its heading just before it."""
    for number, cells in sheet.rows:
        for at, cell in enumerate(cells):
            if pairs := _pairs_in(cell.strip()):
                yield from ((number, at, heading) for heading, _ in pairs)
            elif is_a_heading(cell) and stats_in([cell]):
                figure, further = (re.fullmatch(_FIGURE, sheet.cell(number, at + on)) for on in (1, 2))
                yield from [(number, at, cell)] * bool(figure and not further)


def paired_cards(sheet: Worksheet) -> list[Grid]:
    """Cards whose figures are written as "WS 3". Each starts its statline with the same figure."""
    figures = list(_figures_on(sheet))
    if stats_in(heading for *_, heading in figures) < 3:
        return []
    margin, first = next((at, field_of(heading)) for _, at, heading in figures if stats_in([heading]))
    starts = [(number, at) for number, at, heading in figures if field_of(heading) == first]
    if len(starts) > MAX_TABLES:
        raise too_many_tables()
    cards = []
    for row, at in starts:
        # Cards are alike, so one that stands beside another has the same room to the left of its figures.
        beside = sorted(other for number, other in starts if number == row)
        left = at - min(margin, beside[0]) if at > beside[0] else 0
        right = next((other - margin for other in beside if other > at), len(sheet.cells[row]) + _ROWS_BELOW)
        label = _name_label(sheet, row, left, right)
        words = (each for each in _around(sheet, row, left, right) if _is_a_word(sheet.cell(*each)))
        title = None if label else next((each for each in words if each < (row, at)), None)
        name = [sheet.cell(*title)] if title else []
        top = (label or title or (row, at))[0]
        cards.append(Grid(sheet, top, left, ["Name"] * len(name), [(row, name)], is_card=True))
    for card in cards:
        fill_card(card, cards, [])
    return cards


def fill_card(card: Grid, models: list[Grid], weapons: list[Grid]) -> None:
    """Make a column of each label. Its value follows a colon, or is in the next cell, or those below."""
    sheet, [(figures, cells)] = card.sheet, card.rows
    right = min(
        (each.left for each in models if each.top == card.top and each.left > card.left), default=None
    )
    bottom = min((each.top - 1 for each in models if each.top > figures), default=figures + _ROWS_BELOW)
    rows = sheet.cut(card.top, bottom, card.left, right)
    tabled = {number for each in weapons for number, row in each.rows if sum(map(bool, row)) > 2}
    tabled |= {each.top for each in weapons}
    taken = {figures - 1: card.headings, figures: cells, card.top: cells[:1]}
    unread = {
        (number, at): cell.strip()
        for number, row in rows
        for at, cell in enumerate(row)
        if cell.strip() and number not in tabled and cell.strip() not in taken.get(number, ())
    }
    for place, cell in list(unread.items()):
        for heading, figure in _pairs_in(cell):
            card.headings.append(heading)
            cells.append(figure)
            unread.pop(place, None)
    for (number, at), cell in list(unread.items()):
        if (label := _label(cell)) is None:
            continue
        values = [unread.pop((number, at)).partition(":")[2].strip()]
        for down, along in ((0, 1), (1, 0)):
            place = (number + down, at + along)
            # In a text file, the commas of "Weapons: sword, bow" have made cells of it.
            runs_on = not values[0] or (along and sheet.commas and field_of(label) in _LISTS)
            while runs_on and place in unread and _label(unread[place]) is None:
                values.append(unread.pop(place))
                place = (place[0] + down, place[1] + along)
                if field_of(label) not in _LISTS:
                    break
            if len(values) > 1:
                break
        card.headings.append(label)
        cells.append("\n".join(filter(None, values)))
    card.headings.append("Other text")
    cells.append("\n".join(unread.values()))
