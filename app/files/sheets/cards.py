"""A block for each model: a statline with its headings, and a name and labelled cells around it."""

import re
from collections import Counter
from collections.abc import Iterator

from app.files.limits import MAX_TABLES, too_many_tables
from app.files.sheets.grid import Grid, Worksheet
from app.files.sheets.header import KINDS, field_of, fields_of, is_a_heading, stats_in

_ROWS_ABOVE = 4
_ROWS_BELOW = 30
_FIGURE = (
    r"(?:[0-9]{1,2}(?:\.0)?[+\"*]{0,2}(?: ?\([^()]{1,9}\)|/[0-9]{1,2}\+*)?|(?<![^\W\d])[0-9]?D[36]|[-?])"
)
_PAIR = re.compile(rf"([^\W\d][^\d:=,;|/+\n-]{{0,19}}?) ?[:=]? ?({_FIGURE})(?:[\s,;|/]+|$)")
_LISTS = ("weapons", "items", "marks", "notes")


def _pairs_in(cell: str) -> list[tuple[str, str]]:
    """The headings and figures of "WS 3", or "WS3 BS: 4 Cl 7+". A whole statline may have more in it."""
    if len(cell) > 200 or not _PAIR.match(cell):
        return []
    pairs = _PAIR.findall(cell)
    return pairs if stats_in(heading for heading, _ in pairs) >= (3 if _PAIR.sub("", cell) else 1) else []


def _label(cell: str) -> str | None:
    label, colon, _ = cell.partition(":")
    return label.strip() if (colon and len(label) < 30) or is_a_heading(cell) else None


def _is_a_word(cell: str) -> bool:
    return sum(map(str.isalpha, cell)) > 1 and _label(cell) is None and not _pairs_in(cell)


def _around(sheet: Worksheet, row: int, left: int, right: int) -> list[tuple[int, int]]:
    """The places where a card's name may be, nearest row first, up to the card above."""
    places: list[tuple[int, int]] = []
    spare = _ROWS_ABOVE
    for number in range(row, max(0, row - _ROWS_BELOW), -1):
        cells, above = (sheet.cells.get(number - up, [])[left:right] for up in (0, 1))
        has_figures = sum(cell[:1].isdigit() for cell in cells) > 1
        if spare < 0 or (number < row and (stats_in(cells) > 2 or (has_figures and stats_in(above) > 2))):
            break
        places += [(number, at) for at in range(left, right) if sheet.cell(number, at)]
        # Any number of labels may come between a name and its figures.
        spare -= number == row or _label(next(filter(None, cells), "")) is None
    return places


def _titles(sheet: Worksheet, row: int, left: int, right: int) -> Iterator[tuple[int, int]]:
    """Words that are no label's value. A model with no name goes by its kind, such as "Warrior"."""
    for number, at in _around(sheet, row, left, right):
        cell, before = sheet.cell(number, at), sheet.cell(number, at - 1) if at > left else ""
        is_a_value = is_a_heading(before) and (":" in before or field_of(before) not in (None, "survivor"))
        is_a_kind = (field_of(cell) == "survivor" or cell.casefold() in KINDS) and ":" not in cell
        is_alone = not before and not sheet.cell(number, at + 1)
        if (_is_a_word(cell) and not is_a_value) or (is_a_kind and is_alone):
            yield number, at


def _retitle(cards: list[Grid]) -> None:
    """Where each has two lines of title, the names are those that repeat less, or else the upper."""
    uppers = []
    for card in cards:
        sheet, name = card.sheet, _title_of(card)
        row = [cell.strip() for cell in sheet.cells[card.top]]
        at = row.index(name, card.left) if name else 0
        if not name or not _is_a_word(sheet.cell(card.top - 1, at)) or sheet.cell(card.top - 2, at):
            return
        uppers.append(sheet.cell(card.top - 1, at))
    are_names = len(set(uppers)) >= len(set(map(_title_of, cards)))
    for card, upper in zip(cards, uppers, strict=True) if len(cards) > 1 else ():
        card.top -= 1
        if are_names:
            card.rows[0][1][0] = upper


def _title_of(card: Grid) -> str | None:
    return card.rows[0][1][0] if card.headings[:1] == ["Name"] else None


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
    words = _titles(sheet, row, bound, right)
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
    """Cards whose figures are written as "WS 3". Each is found by the figure that most have."""
    figures = list(_figures_on(sheet))
    if stats_in(heading for *_, heading in figures) < 3:
        return []
    # A weapon may have a Strength or Attacks too.
    counts = Counter(field_of(heading) for *_, heading in figures if stats_in([heading]))
    first = max(counts, key=lambda field: (field not in ("s", "a"), counts[field]))
    starts = [(number, at) for number, at, heading in figures if field_of(heading) == first]
    margin = starts[0][1]
    if len(starts) > MAX_TABLES:
        raise too_many_tables()
    cards = []
    for row, at in starts:
        # Cards are alike, so one that stands beside another has the same room to the left of its figures.
        beside = sorted(other for number, other in starts if number == row)
        left = at - min(margin, beside[0]) if at > beside[0] else 0
        right = next((other - margin for other in beside if other > at), len(sheet.cells[row]) + _ROWS_BELOW)
        label = _name_label(sheet, row, left, right)
        words = _titles(sheet, row, left, right)
        title = None if label else next((each for each in words if each < (row, at)), None)
        name = [sheet.cell(*title)] if title else []
        top = (label or title or (row, at))[0]
        cards.append(Grid(sheet, top, left, ["Name"] * len(name), [(row, name)], is_card=True))
    fill_cards(cards, cards, [])
    return cards


def fill_cards(cards: list[Grid], models: list[Grid], weapons: list[Grid]) -> None:
    _retitle(cards)
    for card in cards:
        _fill(card, models, weapons)


def _fill(card: Grid, models: list[Grid], weapons: list[Grid]) -> None:
    """Make a column of each label. Its value follows a colon, or is in the next cell, or those below."""
    sheet, [(figures, cells)] = card.sheet, card.rows
    right = min(
        (each.left for each in models if each.top == card.top and each.left > card.left), default=None
    )
    bottom = min((each.top - 1 for each in models if each.top > figures), default=figures + _ROWS_BELOW)
    rows = sheet.cut(card.top, bottom, card.left, right)
    tabled = {number for each in weapons for number, row in each.rows if sum(map(bool, row)) > 2}
    tabled |= {each.top for each in weapons}
    taken = {figures - 1: [*card.headings], figures: [*cells]}
    for number in (card.top, card.top + 1):
        taken.setdefault(number, []).append(_title_of(card) or "")
    unread = {
        (number, at): cell.strip()
        for number, row in rows
        for at, cell in enumerate(row)
        if cell.strip() and number not in tabled and cell.strip() not in taken.get(number, ())
    }
    # In the sheet's order, so that a model's Strength comes before its weapon's.
    columns: dict[tuple[int, int], list[tuple[str, str]]] = {}
    for place, cell in list(unread.items()):
        if pairs := _pairs_in(cell):
            columns[place] = pairs
            del unread[place]
            if rest := _PAIR.sub("", cell):
                unread[place] = rest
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
        columns[number, at] = [(label, "\n".join(filter(None, values)))]
    for heading, value in (pair for place in sorted(columns) for pair in columns[place]):
        card.headings.append(heading)
        cells.append(value)
    card.headings.append("Other text")
    cells.append("\n".join(unread.values()))
