"""A roster's profiles, known by their keys, and their figures on this game's scale."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from app.files.rosters.names import tidy
from app.files.stats import key_of, read_stat
from rules.survivors.army_list import NO_SAVE, STATS, USUAL_STRENGTH

Kind = Literal["statline", "hull", "foreign", "weapon", "other"]
MODELS: tuple[Kind, ...] = ("statline", "hull", "foreign")

_KEYS = {
    "range": ("r", "rng", "rngl", "longrange"),
    "short": ("rngs", "shortrange"),
    "to_hit_short": ("accs", "tohitshort"),
    "to_hit_long": ("accl", "tohitlong"),
    "ammo": ("am", "ammoroll"),
    "abilities": ("special", "notes"),
    "s": ("rs", "sm"),
    "ap": ("armourpenetration", "rend", "rnd"),
    "d": ("damage", "dmg"),
    "sr": ("wr",),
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
_CLOSE = ("", "-", "\u2013", "e", "melee", "combat", "close combat")
UNLIMITED = "unlimited"
# Kill Team marks a gun with a gunsight and a blade with swords, and gives a range as a shape.
_GUN, _BLADE = "\u2316", "\u2694"
_SHAPES = {"\u25b2": "1", "\u2b24": "2", "\u25a0": "3", "\u2b1f": "6"}
_RANGE_RULE = re.compile(rf"\b(?:rng|range) ?([0-9]{{1,2}}|[{''.join(_SHAPES)}])[^,]*", re.IGNORECASE)
_PLAIN = re.compile(r"[0-9]+\+?(?![0-9Dd])|[-\u2013\u2014](?= ?[/(]|$)")
_SAVE = re.compile(r"([2-6])\+(?:\+| invul)|invulnerable save\W{0,4}(?:of )?([2-6])\+")
_AT_TIMES = re.compile(
    r"\b(?:if|while|whilst|when|whenever|only|against|until|unless|within|once|during|phase|turn|combat"
    r"|shooting|cannot|already)\b|\+\*"
)


@lru_cache(maxsize=1024)
def _key(name: str) -> str:
    key = key_of(name)
    return _KEY_NAMED.get(key, key)


@dataclass(frozen=True, eq=False)
class Figures:
    """A profile. `values` has the stats' own keys, and `headings` what the file calls each."""

    name: str
    values: dict[str, str]
    kind: Kind = "other"
    headings: dict[str, str] = field(default_factory=dict)

    @classmethod
    def read(cls, name: str, given: dict[str, str]) -> "Figures":
        values = {_key(key): value for key, value in given.items()}
        headings, kind = {_key(key): key for key in given}, _kind_of(set(values))
        if kind == "weapon" and "range" not in values and values.keys() & {"ws/bs", "hit"}:
            # Its A is a number of dice that are pooled, and no rate of fire.
            values["dice"], headings["dice"] = values.pop("a", ""), headings.get("a", "")
            values |= _range_from_rules(name, values.get("sr", ""))
        return cls(tidy(name), values, kind, headings)

    def __getitem__(self, key: str) -> str:
        return self.values.get(key, "")

    @property
    def reach(self) -> float | None:
        """A weapon's range in inches: 0 for close combat, and None for a template or the like."""
        # A grenade's "Sx3" goes by its thrower's Strength.
        if thrown := re.fullmatch("s ?x ?([1-9])", self["range"].casefold()):
            return float(USUAL_STRENGTH * int(thrown[1]))
        if inches := re.findall(r"[0-9]{1,3}", self["range"]):
            return float(inches[-1])
        close = self["range"].casefold() in _CLOSE or "melee" in self["type"].casefold()
        return 0 if close and ("range" in self.values or "ap" in self.values) else None


def _range_from_rules(name: str, rules: str) -> dict[str, str]:
    """For a weapon with no column for its range. With no rule or mark, it may be a gun or a blade."""
    if found := _RANGE_RULE.search(rules):
        return {"range": _SHAPES.get(found[1], found[1]), "sr": rules.replace(found[0], "")}
    return {"range": UNLIMITED} if _GUN in name else {"range": "melee"} if _BLADE in name else {}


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
    # A Strength above its Toughness is the weapon's doing.
    bare = [each for each in close if each.get("s", 0) <= stats.get("t", USUAL_STRENGTH)]
    borrowed = []
    # The weakest weapon is the nearest to bare hands, and the best skill the one without a penalty.
    for key, among, pick in (("ws", close, max), ("bs", ranged, max), ("s", bare, min), ("a", close, min)):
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


def invulnerable_of(statline: Figures, abilities: Sequence[Figures]) -> tuple[int | None, list[str]]:
    """The save that always holds, and the names of what gives a better one only at times."""
    saves = [
        (statline.name, int(save), "*" not in statline["inv"])
        for save in re.findall("[2-6]", statline["inv"])
    ]
    written = re.findall(r"([2-6])\+\+|/ ?([2-6])\+", statline["save"])
    saves += [(statline.name, int("".join(save)), True) for save in written]
    saves += [(each.name, *save) for each in abilities for save in _saves_in(each)]
    best = min((save for _, save, always in saves if always), default=None)
    at_times = [name for name, save, _ in saves if save < (best or NO_SAVE)]
    return best or (NO_SAVE if "inv" in statline.values else None), at_times


def mentions_a_save(ability: Figures) -> bool:
    return bool(_saves_in(ability))


@lru_cache(maxsize=1024)
def _saves_in(ability: Figures) -> list[tuple[int, bool]]:
    """Each invulnerable save, and whether its sentence is free of conditions."""
    if ability.kind in MODELS:
        return []
    text = " ".join(ability.values.values()).casefold()
    # The figure may be in the name alone, or be all that stands under it.
    sentences = text.split(". ") if _SAVE.search(text) else [f"{ability.name.casefold()} {text}"]
    return [
        (int("".join(save)), not _AT_TIMES.search(each)) for each in sentences for save in _SAVE.findall(each)
    ]


def is_for_everyone(ability: Figures, *, alone: bool) -> bool:
    """Whether what is written on a unit holds for each of its models. One that is `alone` has it all."""
    text = " ".join(ability.values.values()).casefold()
    if alone and not re.search("models? (with|equipped|armed)|bearer", text):
        return True
    return bool(re.match(r"((all|each|every) )?models? in this unit|this unit has", text)) or bool(
        re.fullmatch(r"invulnerable save\W*([2-6]\W*)?", ability.name.casefold())
    )


def armour_of(hull: Figures) -> tuple[int, int, int] | None:
    sides = [int(hull[key]) for key in ("front", "side", "rear") if re.fullmatch("[0-9]{1,2}", hull[key])]
    return (sides[0], sides[1], sides[2]) if len(sides) == 3 else None
