"""Watching the parts of a survivor, since most actions that involve one never ask after their wounds.

Each field of a part is wrapped. Reading it notes the part as touched; writing it replaces the wrapper, which
shows even where the value is the same. Without this a search takes half as many steps again, and so runs
out of them in a shorter battle.
"""

from collections.abc import Iterator
from typing import Any, NoReturn

from msgspec.structs import astuple

from projections.state.models import Survivor
from rules.odds.turning.watched_state import Place

PARTS = {
    "wounds": "wounds",
    "weapons": "weapons",
    "status": "health",
    "infection": "health",
    "bites": "health",
}
"""By field. The fields of one part must agree with one another."""

_FIELDS = Survivor.__struct_fields__
_PART_AT = {_FIELDS.index(field): part for field, part in PARTS.items()}
_STATUS: Any = vars(Survivor)["status"].__get__


class WatchedField:
    __slots__ = ("_place", "_touched", "value")

    def __init__(self, value: Any, place: Place, touched: set[Place]) -> None:
        self.value = value
        self._place = place
        self._touched = touched

    def read(self) -> Any:
        self._touched.add(self._place)
        return self.value

    def _misused(self, *_: object) -> NoReturn:
        raise TypeError("A rule must read a survivor by its fields, not through astuple or asdict.")

    __eq__ = __bool__ = __hash__ = __str__ = __lt__ = __le__ = __gt__ = __ge__ = _misused


class _WatchedSurvivor(Survivor, frozen=True):
    def __eq__(self, other: object) -> bool:
        return isinstance(other, Survivor) and all(getattr(self, f) == getattr(other, f) for f in _FIELDS)

    def __ne__(self, other: object) -> bool:
        return not self == other


def _reading(field: str) -> property:
    slot = vars(Survivor)[field].__get__
    return property(lambda self: held.read() if type(held := slot(self)) is WatchedField else held)


def _from_status(question: str) -> property:
    """Being infected changes none of these answers, so asking is no read of the survivor's health."""
    answers: dict[str, bool] = {}

    def answer(self: Survivor) -> bool:
        status = held.value if type(held := _STATUS(self)) is WatchedField else held
        if status not in answers:
            answers[status] = getattr(unwatched(self), question)
        return answers[status]

    return property(answer)


for _field in PARTS:
    setattr(_WatchedSurvivor, _field, _reading(_field))
for _question in ("standing", "living", "lost"):
    setattr(_WatchedSurvivor, _question, _from_status(_question))


def rough_status(survivor: Survivor) -> tuple[bool, ...]:
    """What can be learnt of a watched survivor's status without reading it."""
    return survivor.standing, survivor.living, survivor.lost


def watch(survivor: Survivor, touched: set[Place]) -> Survivor:
    fields = list(astuple(survivor))
    for at, part in _PART_AT.items():
        fields[at] = WatchedField(fields[at], ("survivors", survivor.id, part), touched)
    return _WatchedSurvivor(*fields)


def unwatched(survivor: Survivor) -> Survivor:
    """A plain survivor again. This is no read."""
    fields: list[Any] = [held.value if type(held) is WatchedField else held for held in astuple(survivor)]
    return Survivor(*fields)


def parts_of(id: str) -> set[Place]:
    return {("survivors", id, part) for part in PARTS.values()}


def parts_written(now: Survivor, was: Survivor) -> Iterator[Place]:
    """The parts in which a survivor no longer holds the very objects that they held."""
    ours, theirs = astuple(now), astuple(was)
    return (("survivors", now.id, part) for at, part in _PART_AT.items() if ours[at] is not theirs[at])
