"""Values as a page says them."""

import re
from fractions import Fraction
from functools import lru_cache

from events.figures import WeaponType
from projections.story import DAY, HOUR, counted, spoken, when
from rules.action import ACTIONS

_NONE = "\N{EN DASH}"
_SHORT_NAMES = {"ld": "Ld"} | {
    name: name.upper() for name in ("ws", "bs", "s", "t", "w", "i", "a", "ap", "av")
}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


@lru_cache(maxsize=1024, typed=True)
def title_of(name: object) -> str:
    """A name from the code as a label: out_of_action and OutOfAction are both "Out of action"."""
    text = str(name)
    return _SHORT_NAMES.get(text) or sentence(
        spoken(re.sub(r"(?<=[a-z])[A-Z]", lambda c: f" {c[0].lower()}", text))
    )


def for_players(description: str) -> str:
    """A declaration's description, with fields and actions named as the forms name them."""

    def titled(type: re.Match[str]) -> str:
        return f"`{title_of(ACTIONS[type[1]].__name__)}`" if type[1] in ACTIONS else type[0]

    text = re.sub(r"`?([\w-]+\.[a-z_]+)`?", titled, " ".join(description.split()))
    text = re.sub(r"`([^`]*)`", lambda name: f"“{spoken(name[1])}”", text)
    return re.sub(r"\b[Nn]ull\b", "None", text)


def hour_of(minute: int) -> str:
    return when(minute).partition(", ")[2]


def span_of(minutes: int) -> str:
    """A length of campaign time, to its two largest units."""
    days, rest = divmod(max(0, minutes), DAY)
    parts = [(days, "day"), (rest // HOUR, "hour"), (0 if days else rest % HOUR, "minute")]
    return " ".join(counted(count, unit) for count, unit in parts if count) or "no time"


def or_better(need: int | None) -> str:
    return f"{need}+" if need else _NONE


def reach_of(gun: WeaponType) -> str:
    """Its short and its long range."""
    return f"{gun.short or 0:g}/{gun.long:g}\N{DOUBLE PRIME}" if gun.long else _NONE


def percent(chance: Fraction | str | float) -> str:
    return f"{float(Fraction(chance)):.0%}"
