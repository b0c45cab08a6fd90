"""A statline's names and figures, as rosters and sheets write them."""

import re
import unicodedata

from projections.story import listed
from rules.survivors.army_list import NO_SAVE

LABELS = {
    "ws": "WS",
    "bs": "BS",
    "s": "Strength",
    "t": "Toughness",
    "w": "Wounds",
    "i": "Initiative",
    "a": "Attacks",
    "ld": "Leadership",
    "save": "save",
}

SKILLS = ("ws", "bs", "i", "ld")

_NAMES = {
    "ws": ("weaponskill",),
    "bs": ("ballisticskill", "ballisticsskill"),
    "s": ("strength", "str"),
    "t": ("toughness",),
    "w": ("wounds", "wound", "wnds"),
    "i": ("initiative", "init"),
    "a": ("attacks", "attack", "att", "atk", "atks"),
    "ld": ("leadership",),
    "save": ("sv", "sav", "armoursave", "armorsave"),
}
_STAT_NAMED = {name: stat for stat, names in _NAMES.items() for name in names}
_RANGES = {"ws": (0, 10), "bs": (0, 10), "w": (1, 100), "ld": (0, 12), "save": (2, NO_SAVE), "move": (0, 48)}
_DASHES = ("-", "\u2013", "\u2014", "\u2212", "none", "no", "nil")
# Not 4,000 or 4.000, which may be thousands.
_FIGURE = re.compile(r"\+?(?![0-9]+[.,][0-9]{3}$)([0-9]{1,4}(?:[.,][0-9]{1,20})?(?:[eE]\+?0?[01])?) ?(\+)?")


def labelled(stats: list[str]) -> str:
    return listed([LABELS.get(stat, stat) for stat in stats])


def key_of(heading: str) -> str:
    """A heading without its case, spaces or stops, and as a stat's key if it names one."""
    key = re.sub(r"[^\w/]|_", "", unicodedata.normalize("NFKC", heading).casefold())
    return _STAT_NAMED.get(key, key)


def is_roll(stat: str, text: str) -> bool:
    """Whether a stat is written as the roll that it needs, as later editions do."""
    return stat in SKILLS and text.endswith("+")


def read_stat(stat: str, text: str) -> int:
    """Raises a ValueError that says what the stat should be."""
    if stat == "invulnerable":
        return read_stat("save", text.replace("++", "+"))
    if stat == "move":
        text = text.rstrip('"\u201d\u2033')
    least, most = _RANGES.get(stat, (1, 20))
    if (text.casefold() in _DASHES or text == "0") and stat == "save":
        return NO_SAVE
    if text.casefold() in _DASHES and least == 0:
        return 0
    found = _FIGURE.fullmatch(unicodedata.normalize("NFKC", text))
    if found and (not found[2] or stat == "save" or is_roll(stat, text)):
        figure = float(found[1].replace(",", "."))
        if is_roll(stat, text):
            # BS4 hits on 3+, and 2D6 is 6 or more as often as it is 8 or less.
            figure = (14 if stat == "ld" else 7) - figure
        if least <= figure <= most and figure.is_integer():
            return int(figure)
    if stat == "save":
        raise ValueError("a save from 2+ to 6+, or a dash for none")
    raise ValueError(f"a whole number from {least} to {most}")
