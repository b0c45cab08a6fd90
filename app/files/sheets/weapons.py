"""The cells that list a survivor's weapons, and that give figures for a club's own."""

import re
from collections.abc import Iterable, Iterator

import msgspec

from app.files.limits import shown
from app.files.rosters.names import how_many
from app.files.stats import key_of
from app.files.text import one_line
from events.campaign.overrides import WeaponOverride
from events.fields import MAX_NAME, Slug
from events.figures import WeaponType
from rules.equipment.armoury import DATA, WEAPONS
from rules.survivors.army_list import ListedWeapon

NOTHING = ("", "-", "\u2013", "\u2014", "?", "none", "n/a", "unarmed")

_BETWEEN = re.compile(r"(?:[,;|+&\n]|(?<! w)/| and )(?![^(]{0,60}\))", re.IGNORECASE)
_STANDARD = {key_of(name) for id, row in DATA["weapons"].items() for name in (id, *row.get("also", ()))}
_read_figures = msgspec.json.Decoder(dict[Slug, WeaponOverride]).decode


def weapons_in(cell: str) -> Iterator[ListedWeapon]:
    """Raises a ValueError that says what is wrong."""
    for part in [] if cell.casefold() in NOTHING else _BETWEEN.split(cell):
        if len(name := one_line(part)) > MAX_NAME:
            raise ValueError(f"{shown(name)} is too long for a weapon's name")
        count, name = how_many(name)
        if name.casefold() not in NOTHING:
            yield from [ListedWeapon(name)] * count


def is_a_weapon(cell: str) -> bool:
    return len(cell) < MAX_NAME and key_of(cell) in _STANDARD


def figures_cell(types: Iterable[WeaponType]) -> str:
    """Those that are the club's own, as house rules give them."""
    own = {each.id: msgspec.to_builtins(each) for each in types if each.id not in WEAPONS}
    for figures in own.values():
        del figures["id"]
    return msgspec.json.encode(own).decode() if own else ""


def figures_in(cell: str) -> dict[str, WeaponOverride]:
    try:
        return _read_figures(cell)
    except (msgspec.DecodeError, RecursionError) as error:
        raise ValueError(f"the figures are not as they were exported ({str(error)[:100]})") from None
