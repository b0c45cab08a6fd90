"""The cells that list a survivor's items and marks, as the roster's CSV writes them and as people do."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args

from app.files.limits import shown
from app.files.rosters.names import how_many
from app.files.sheets.header import field_of
from app.files.sheets.weapons import NOTHING
from app.files.text import one_line
from events.campaign.effects import Figure
from events.fields import MAX_COUNT, MAX_NAME
from events.marks import Mark

_QUOTED = r'"(?:[^"\\]|\\.){0,800}"'
_PART = re.compile(rf"\s*(?:({_QUOTED})(?=\s*(?:[;,(\n]|x[0-9]|$)))?((?:\([^()]{{0,200}}\)|[^;,\n])*)")
_SHIFT = re.compile(r"([a-z ]*?) ?([-+](?:10|[0-9])) ?([a-z ]*)", re.IGNORECASE)


def _parts(cell: str) -> Iterator[tuple[str, str]]:
    """The name that is in quotes, if one is, and the rest."""
    for quoted, rest in _PART.findall(cell):
        with suppress(ValueError):
            quoted = json.loads(quoted)
        if (name := one_line(quoted)) or one_line(rest).casefold() not in NOTHING:
            yield name, one_line(rest)


def _name(text: str) -> str:
    if len(text) > MAX_NAME or re.search(r"[\ud800-\udfff]", text):
        raise ValueError(f"{shown(text.encode(errors='replace').decode())} cannot be a name")
    return text


def items_in(cell: str) -> Counter[str]:
    """Raises a ValueError that says what is wrong, as `marks_in` does."""
    items: Counter[str] = Counter()
    for quoted, rest in _parts(cell):
        if found := re.fullmatch(r"(?:(.*) )?x([0-9]{1,7})", rest):
            count, name = int(found[2]), found[1] or rest
        else:
            count, name = how_many(rest[: MAX_NAME * 2])
        items[name := _name(quoted or name)] += count
        if items[name] > MAX_COUNT:
            raise ValueError(f"a pack holds at most {MAX_COUNT:,} of an item")
    return +items


def marks_in(cell: str) -> Iterator[Mark]:
    for quoted, rest in _parts(cell):
        name, _, remark = rest.removesuffix(")").rpartition("(")
        shifts = [_SHIFT.fullmatch(part.strip()) for part in remark[:200].split(",")]
        changes: dict[Any, int] = {field_of(each[1] + each[3]): int(each[2]) for each in shifts if each}
        if (quoted or name) and len(changes) == len(shifts) and changes.keys() <= set(get_args(Figure)):
            yield Mark(_name(quoted or name.strip()), changes)
        else:
            yield Mark(_name(f"{quoted} {rest}".strip()), {})
