"""A roster's profiles, known by their keys, and their figures on this game's scale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from app.files.stats import key_of, read_stat
from rules.survivors.army_list import NO_SAVE, STATS, ListedWeapon

Kind = Literal["statline", "hull", "foreign", "weapon", "other"]
MODELS: tuple[Kind, ...] = ("statline", "hull", "foreign")

_KEYS = {
    "range": ("r", "rng", "rngl", "longrange"),
    "s": ("rs", "sm"),
    "ap": ("armourpenetration", "rend", "rnd"),
    "d": ("damage", "dmg"),
    "fp": ("firepower",),
    "type": ("unittype", "weapontype"),
    "front": ("frontarmour", "frontarmor", "f/av", "avfront"),
    "side": ("sidearmour", "sidearmor", "avside"),
    "rear": ("reararmour", "reararmor", "avrear"),
    "hp": ("hullpoints", "armourvalue", "av"),
    "inv": ("invul", "invuln", "insv", "invsave", "invulnerable", "invulnerablesave"),
    "m": ("move", "movement"),
    "w": ("health",),
}
_KEY_NAMED = {name: key for key, names in _KEYS.items() for name in names}
_TYPE_TEXT = ("type", "keywords", "specialrules", "traits", "sr")
_PLAIN = re.compile(r"[0-9]+\+?(?![0-9Dd])|[-\u2013\u2014](?= ?[/(]|$)")
_SHOTS = re.compile(
    r"(?:assault|heavy|pistol|rapid fire|salvo|grenade|ordnance) ([0-9]{1,2})\b", re.IGNORECASE
)


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    key = key_of(name)
    return _KEY_NAMED.get(key, key)


@dataclass(frozen=True, eq=False)
class Figures:
    """A profile. `values` has the stats' own keys, whatever the file calls them."""

    name: str
    values: dict[str, str]
    kind: Kind = "other"

    @classmethod
    def read(cls, name: str, given: dict[str, str]) -> "Figures":
        values = {_key(key): value for key, value in given.items()}
        return cls(name, values, _kind_of(set(values)))

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, "")

    @property
    def reach(self) -> float | None:
        """A weapon's range in inches: 0 for close combat, and None for a template or the like."""
        if inches := re.findall(r"[0-9]{1,3}", self["range"]):
            return float(inches[-1])
        close = self["range"].casefold() in ("", "-", "melee") or "melee" in self["type"].casefold()
        return 0 if close and ("range" in self.values or "ap" in self.values) else None


def _kind_of(keys: set[str]) -> Kind:
    if any(key.startswith("remaining") for key in keys):
        return "other"
    if "t" in keys and len(keys & set(STATS)) >= 3:
        return "statline"
    if keys & {"front", "hp"}:
        return "hull"
    if "w" in keys and keys & {"m", "save"} and len(keys) >= 3:
        return "foreign"
    if keys & {"s", "d"} and keys & {"range", "ap", "ws/bs", "hit"}:
        return "weapon"
    return "other"


def stats_of(statline: Figures, weapons: Sequence[Figures]) -> tuple[dict[str, int], list[str]]:
    """The stats that can be read, and those of them that had to come from the model's weapons."""
    stats = _readable(statline, STATS)
    close = [_readable(each, ("ws", "s", "a")) for each in weapons if "ws" in each.values]
    ranged = [_readable(each, ("bs",)) for each in weapons]
    borrowed = []
    # The weakest weapon is the nearest to bare hands, and the best skill the one without a penalty.
    for key, among, pick in (("ws", close, max), ("bs", ranged, max), ("s", close, min), ("a", close, min)):
        if key not in statline.values and (found := [each[key] for each in among if key in each]):
            stats[key] = pick(found)
            borrowed.append(key)
    return stats, borrowed


def _readable(figures: Figures, keys: Sequence[str]) -> dict[str, int]:
    stats = {}
    for key in keys:
        # What follows the figure, as in 4(5) or 3+/5++, holds only at times.
        plain = _PLAIN.match(figures[key].removeprefix("("))
        if plain and not (key == "save" and re.match(r"\(?[0-9]\+\+", figures[key])):
            try:
                stats[key] = read_stat(key, plain[0])
            except ValueError:
                continue
        elif plain:
            stats[key] = NO_SAVE
    return stats


def invulnerable_of(statline: Figures, others: Sequence[Figures]) -> int | None:
    if "inv" in statline.values:
        return int(found[0]) if (found := re.search("[2-6]", statline["inv"])) else NO_SAVE
    saves = re.findall(r"([2-6])\+\+", statline["save"]) + re.findall(r"/ ?([2-6])\+", statline["save"])
    for each in others:
        text = " ".join((each.name, *each.values.values())).casefold()
        saves += re.findall(r"([2-6])\+ invulnerable save|invulnerable save\W{0,4}(?:of )?([2-6])\+", text)
    return min((int("".join(save)) for save in saves), default=None)


def is_for_everyone(ability: Figures) -> bool:
    """Whether what is written on a unit holds for each of its models."""
    text = " ".join(ability.values.values()).casefold()
    return text.startswith(("models in this unit", "all models in this unit", "this unit has")) or bool(
        re.fullmatch(r"invulnerable save\W*([2-6]\W*)?", ability.name.casefold())
    )


def armour_of(hull: Figures) -> tuple[int, int, int] | None:
    sides = [int(hull[key]) for key in ("front", "side", "rear") if re.fullmatch("[0-9]{1,2}", hull[key])]
    return (sides[0], sides[1], sides[2]) if len(sides) == 3 else None


def weapon_of(name: str, also: Sequence[str], modes: Sequence[Figures], points: float | None) -> ListedWeapon:
    """A weapon, with the figures of its first way of shooting, or else of its first profile."""
    figures = next((each for each in modes if each.reach), modes[0])
    kind = ", ".join(text for key in _TYPE_TEXT if (text := figures[key]) not in ("", "-"))
    if "template" in figures["range"].casefold():
        kind = f"{kind}, Template".removeprefix(", ")
    shots = figures["fp"] or (found[1] if (found := _SHOTS.search(kind)) else figures["a"])
    return ListedWeapon(
        name,
        tuple(other for other in dict.fromkeys(also) if other != name),
        kind or None,
        figures.reach,
        _between(figures["s"], 1, 20),
        _ap(figures["ap"]),
        _between(shots, 1, 20) if figures.reach else None,
        points,
    )


def _between(text: str, least: int, most: int) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,2}", text) and least <= int(text) <= most else None


def _ap(text: str) -> int | None:
    """Later editions' modifiers, by the usual exchange: -1 was AP4, -2 AP3, -3 AP2 and -4 AP1."""
    if modifier := re.fullmatch("[-\u2013]([1-9])", text):
        return max(1, 5 - int(modifier[1]))
    return _between(text, 1, 6)
