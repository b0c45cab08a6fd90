"""A weapon's profiles as this game's figures, and what of them this game has no place for."""

import re
from collections.abc import Sequence
from typing import Any

from app.files.limits import shown
from app.files.rosters.names import without_mode
from app.files.rosters.profiles import UNLIMITED, Figures
from rules.survivors.army_list import USUAL_STRENGTH, Conversion, ListedWeapon

USUAL_AMMO = 4
USUAL_RANGE = 24
FURTHEST_THROW = 12
MOST = 20
"""The highest Strength, and the most shots."""

_TYPE_TEXT = ("type", "keywords", "specialrules", "traits", "sr")
_READ = {*_TYPE_TEXT, "range", "short", "to_hit_short", "to_hit_long", "s", "ap", "d", "fp", "abilities"}
# These go to the bearer's statline.
_READ |= {"ws", "bs", "a"}
_BLANK = ("", "-", "\u2013", "n/a")
_DICE = r"([1-9]?)d([36])(?: ?\+ ?([0-9]))?"
_RATE = re.compile(
    rf"(?P<kind>assault|heavy|pistol|rapid fire|salvo|grenade|ordnance|dakka)"
    rf"(?: (?P<shots>{_DICE}|[0-9]{{1,2}}(?:/[0-9]{{1,2}})?))?"
)
# A rule's first word or two, and the traits that stand for it here.
_OF_GUNS = {
    "pistol|sidearm": ("pistol",),
    "grenade": ("thrown", "grenade"),
    "thrown": ("thrown",),
    "template|torrent": ("template",),
    "(large )?blast": ("blast",),
    "gets hot|hazardous|overload|unstable": ("overheats",),
    "knockback": ("knock_back",),
    "silent": ("silent",),
    "smoke": ("smoke",),
    "web": ("web",),
}
_OF_BLADES = {"melee|close combat": (), "two.handed": ("two_handed",), "power": ("power",)}
_NO_ROLL = re.compile(r"automatically hits|hits automatically|automatic hits")
_GRENADE = re.compile(r"(grenade|bomb)s?\b(?! launcher)")
_THROWN = re.compile(r"(grenade|bomb)s?$")
_BURNS = re.compile(r"flam|burn|blaze|inferno|incinerat")


def weapon_of(name: str, also: Sequence[str], modes: Sequence[Figures], points: float | None) -> ListedWeapon:
    """A weapon as its first way of shooting, or else its first profile, is written."""
    mode = _usual(modes)
    return ListedWeapon(
        name,
        tuple(other for other in dict.fromkeys(also) if other != name),
        ", ".join(_rules(mode)) or None,
        mode.reach,
        _between(mode["s"], 1, MOST),
        _ap(mode["ap"]),
        _between(_rate(mode).partition("/")[0], 1, MOST) if mode.reach else None,
        points,
    )


def conversions(modes: Sequence[Figures], strength: int) -> tuple[Conversion, ...]:
    """In the hands of a model of this `strength`. A gun that is made to fight with too has a second."""
    first = _usual(modes)
    if not (_shoots(first) or first.reach == 0):
        return ()
    kept = [first, *[each for each in modes if _shoots(first) and each.reach == 0][:1]]
    others = [f"the profile {each.name}" for each in modes if each not in kept]
    return tuple(_converted(each, strength, others if each is first else []) for each in kept)


def class_of(modes: Sequence[Figures]) -> str:
    """A model seldom has two guns, two pistols or two blades."""
    mode = _usual(modes)
    said = " ".join((mode.name, *_rules(mode))).casefold()
    if _GRENADE.search(said):
        return "grenade"
    return "blade" if not _shoots(mode) else "pistol" if "pistol" in said else "gun"


def _usual(modes: Sequence[Figures]) -> Figures:
    return next(filter(_shoots, modes), modes[0])


def _shoots(mode: Figures) -> bool:
    return bool(mode.reach) or mode["range"].casefold() == UNLIMITED or _is_a_template(mode)


def _is_a_template(mode: Figures) -> bool:
    return bool(re.fullmatch("t|.*(template|flame|hellstorm).*", mode["range"].casefold()))


def _rules(mode: Figures) -> list[str]:
    rules = [rule.strip() for key in _TYPE_TEXT for rule in mode[key].split(",")]
    rules += ["Template"] * _is_a_template(mode)
    return [rule for rule in dict.fromkeys(rules) if rule.casefold() not in _BLANK]


def _rate(mode: Figures) -> str:
    """Its shots as they are written: in a column of their own, or else after its type."""
    rates = (found["shots"] for rule in _rules(mode) if (found := _RATE.fullmatch(rule.casefold())))
    return (mode["fp"] or mode["a"]).casefold() or next(filter(None, rates), "")


def _converted(mode: Figures, strength: int, others: list[str]) -> Conversion:
    shoots, notes = _shoots(mode), list[str]()
    figures: dict[str, Any] = {"s": _strength(mode, strength, notes), "ap": _ap(mode["ap"])}
    traits, lost = [] if shoots else ["melee"], []
    table = _OF_GUNS if shoots else _OF_BLADES
    for rule in _rules(mode):
        means = [each for words, each in table.items() if re.match(rf"({words})\b", rule.casefold())]
        traits += means[0] if means else ()
        if not means and not (shoots and _RATE.fullmatch(rule.casefold())):
            lost.append(rule)
    if shoots:
        # Older editions write a grenade as any other gun, and only its name tells.
        is_thrown = (
            _THROWN.search(without_mode(mode.name).casefold()) and 0 < (mode.reach or 0) <= FURTHEST_THROW
        )
        traits += _OF_GUNS["grenade"] if is_thrown else ()
        traits += ["template"] * bool(_NO_ROLL.search(mode["abilities"].casefold()))
        figures |= (
            _spray(mode, notes) if "template" in traits else _aim(mode, notes) | _shots(mode, traits, notes)
        )
        if "grenade" not in traits:
            figures["ammo"] = _between(mode["ammo"].removesuffix("+"), 1, 6)
            if figures["ammo"] is None:
                figures["ammo"] = USUAL_AMMO
                notes.append(f"Its ammo roll of {USUAL_AMMO}+ is a guess.")
    lost += [f"Damage {mode['d']}"] * (mode["d"].casefold() not in (*_BLANK, "1"))
    lost += _unread(mode, _READ | {"ammo"} if shoots else _READ)
    # The sentence that made it a template is not left out.
    abilities = re.split(r"(?<=\.) ", mode["abilities"])
    rest = " ".join(each for each in abilities if not (shoots and _NO_ROLL.search(each.casefold())))
    lost += [shown(rest)] * (rest.casefold() not in _BLANK)
    if lost or others:
        notes.append(f"Left out: {', '.join(lost + others)}.")
    figures["traits"] = list(dict.fromkeys(traits)) or None
    return Conversion({name: each for name, each in figures.items() if each is not None}, tuple(notes))


def _unread(mode: Figures, read: set[str]) -> list[str]:
    """Its further columns. "I" under IM, or "A" under AM, says that the bearer's figure stands."""
    return [
        shown(f"{mode.headings[key]} {text}").strip('"')
        for key, text in mode.values.items()
        if key not in read and text.casefold() not in (*_BLANK, "i", "a")
    ]


def _strength(mode: Figures, bearers: int, notes: list[str]) -> int | None:
    text = re.sub(r"\s|^(as )?(user|s)(?![a-z]{2})", "", mode["s"].casefold())
    if relative := re.fullmatch("([-+x\xd7])([1-9])", text):
        by = int(relative[2])
        s = {"+": bearers + by, "-": bearers - by}.get(relative[1], bearers * by)
        notes.append(
            f"Its Strength of {mode['s']} is fixed at {(s := max(1, min(s, MOST)))}, by its bearer's."
        )
        return s
    if (plain := _between(text, 1, MOST)) or (mode["s"] and not text):
        return plain
    if _shoots(mode) and not any(rule.casefold() in ("smoke", "web") for rule in _rules(mode)):
        notes.append(f"The list gives no usable Strength, so {USUAL_STRENGTH} stands in.")
        return USUAL_STRENGTH
    if text not in _BLANK:
        notes.append(f"Its Strength of {mode['s']} cannot be used, so it strikes at its user's.")
    return None


def _spray(mode: Figures, notes: list[str]) -> dict[str, Any]:
    if mode.reach:
        notes.append("It needs no roll to hit, so a template stands for its range and shots.")
    return {"ignites": 1} if _BURNS.search(" ".join((mode.name, *_rules(mode))).casefold()) else {}


def _aim(mode: Figures, notes: list[str]) -> dict[str, Any]:
    long = mode.reach or USUAL_RANGE
    if not mode.reach:
        notes.append(f'Its range has no limit, so {USUAL_RANGE}" stands in.')
    short = _between(mode["short"].rstrip('"\u201d'), 1, int(long)) or long / 2
    modifiers = {key: int(mode[key]) for key in ("to_hit_short", "to_hit_long") if _is_signed(mode[key])}
    return {"short": short, "long": long, **modifiers}


def _is_signed(text: str) -> bool:
    return bool(re.fullmatch("[-+][1-9]", text))


def _shots(mode: Figures, traits: list[str], notes: list[str]) -> dict[str, Any]:
    """As the armoury has its own: a heavy weapon moves or fires, and rapid fire is for standing still."""
    rate, own_column = _rate(mode) or "1", bool(mode["fp"] or mode["a"])
    kinds = {
        found["kind"]: found["shots"] for rule in _rules(mode) if (found := _RATE.fullmatch(rule.casefold()))
    }
    moving = 0 if "heavy" in kinds and not own_column else None
    if dice := re.fullmatch(_DICE, rate):
        shots = min(MOST, int(dice[1] or 1) * int(dice[2]) + int(dice[3] or 0))
        # Where shots are rolled, "Blast" only adds to them, and there is no marker.
        traits[:] = [*(trait for trait in traits if trait != "blast"), "random_shots"]
        if shots != int(dice[2]):
            notes.append(f"Its {rate.upper()} shots are rolled as one D{shots}.")
    elif both := re.fullmatch("([0-9]{1,2})/([0-9]{1,2})", rate):
        moving, shots = sorted(max(1, min(MOST, int(each))) for each in both.groups())
    else:
        shots = _between(rate, 1, MOST) or 1
        if str(shots) != rate:
            notes.append(f"Its shots, {shown(rate.upper())}, cannot be used, so it fires one.")
        if "rapid fire" in kinds:
            more = _between(kinds["rapid fire"] or "", 1, MOST) or shots
            moving, shots = shots, min(MOST, shots + more)
    return {"shots": shots if shots > 1 else None, "shots_moving": moving}


def _between(text: str, least: int, most: int) -> int | None:
    return int(text) if re.fullmatch("[0-9]{1,2}", text) and least <= int(text) <= most else None


def _ap(text: str) -> int | None:
    """Later editions' modifiers, by the usual exchange: -1 was AP4, -2 AP3, -3 AP2 and -4 AP1."""
    if modifier := re.fullmatch("[-\u2013]([1-9])", text):
        return max(1, 5 - int(modifier[1]))
    return _between(text, 1, 6)
