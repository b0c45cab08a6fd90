"""Models by id, with the few that matter today kept to hand. In an old campaign nearly all are past."""

from bisect import bisect_left, insort
from collections.abc import Iterator, MutableMapping
from itertools import takewhile
from operator import attrgetter
from typing import Any, Self, TypeVar

from projections.state.models import Model, Survivor, ZombieGroup

M = TypeVar("M", bound=Model)

Sides = tuple[str | None, str | None]

_SIDES = attrgetter("player", "party")
# Sorts before any date.
_UNDATED = -(2**63)


class ModelRoster(dict[str, M]):
    """A draft's models. Its indexes follow from them, so they are in no snapshot and no fold sees to them."""

    __slots__ = ("_in_play",)

    def __init__(self, models: dict[str, M]) -> None:
        super().__init__(models)
        self._in_play: dict[str, M] = _those_in_play(models).copy()

    def __setitem__(self, id: str, model: M) -> None:
        dict.__setitem__(self, id, model)
        if not model.in_play:
            self._in_play.pop(id, None)
        elif id in self._in_play or id == next(reversed(self)):
            self._in_play[id] = model
        else:
            # One who comes back has their old place, since rules take models in the roster's order.
            ids = {id, *self._in_play}
            self._in_play = {each: self[each] for each in filter(ids.__contains__, self)}

    def __delitem__(self, id: str) -> None:
        dict.__delitem__(self, id)
        self._in_play.pop(id, None)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (dict(self),)

    # A dict's own would pass the indexes by, and a game's folds may use any of them.
    update, setdefault, clear = MutableMapping.update, MutableMapping.setdefault, MutableMapping.clear

    def pop(self, id: str, /, *default: Any) -> Any:
        model = self.get(id, *default) if default else self[id]
        if id in self:
            del self[id]
        return model

    def popitem(self) -> tuple[str, M]:
        id = next(reversed(self), "")
        return id, self.pop(id)

    def __ior__(self, models: Any) -> Self:  # type: ignore[override, misc]
        self.update(models)
        return self


class SurvivorRoster(ModelRoster[Survivor]):
    """Also knows its players and parties. Those are found anew after a survivor has changed hands."""

    __slots__ = ("_sides",)

    def __init__(self, survivors: dict[str, Survivor]) -> None:
        super().__init__(survivors)
        self._sides: tuple[Sides, ...] | None = _sides_of(survivors)

    def __setitem__(self, id: str, survivor: Survivor) -> None:
        if was := self.get(id):
            if was.party != survivor.party or was.player != survivor.player:
                self._sides = None
        elif self._sides is not None and _SIDES(survivor) not in self._sides:
            self._sides += (_SIDES(survivor),)
        super().__setitem__(id, survivor)

    def __delitem__(self, id: str) -> None:
        self._sides = None
        super().__delitem__(id)


class GroupRoster(ModelRoster[ZombieGroup]):
    """Also keeps its groups in the order in which they decay."""

    __slots__ = ("_dates",)

    def __init__(self, groups: dict[str, ZombieGroup]) -> None:
        super().__init__(groups)
        self._dates: list[tuple[int, str]] = _dates_of(groups).copy()

    def __setitem__(self, id: str, group: ZombieGroup) -> None:
        self._move(id, _date(self.get(id)), _date(group))
        super().__setitem__(id, group)

    def __delitem__(self, id: str) -> None:
        self._move(id, _date(self[id]), None)
        super().__delitem__(id)

    def _move(self, id: str, old: int | None, new: int | None) -> None:
        if old != new:
            if old is not None:
                del self._dates[bisect_left(self._dates, (old, id))]
            if new is not None:
                insort(self._dates, (new, id))


def in_play(models: dict[str, M]) -> list[M]:
    """In the roster's order."""
    return list(_those_in_play(models).values())


def sides_on(survivors: dict[str, Survivor], side: str) -> list[str | None]:
    """Each "player" or "party" that the living or the dead have, in the roster's order. Some may repeat."""
    return [party if side == "party" else player for player, party in _sides_of(survivors)]


def by_decay_date(groups: dict[str, ZombieGroup]) -> Iterator[ZombieGroup]:
    """Those whose next change has a date, soonest first."""
    dates = _dates_of(groups)
    return (groups[dates[place][1]] for place in range(bisect_left(dates, (_UNDATED + 1,)), len(dates)))


def undated(groups: dict[str, ZombieGroup]) -> list[str]:
    """Those that are necrotic, with no day set for going putrid."""
    return [id for _, id in takewhile(lambda each: each[0] == _UNDATED, _dates_of(groups))]


def _those_in_play(models: dict[str, M]) -> dict[str, M]:
    if isinstance(models, ModelRoster):
        return models._in_play
    return {id: each for id, each in models.items() if each.in_play}


def _sides_of(survivors: dict[str, Survivor]) -> tuple[Sides, ...]:
    if isinstance(survivors, SurvivorRoster) and survivors._sides is not None:
        return survivors._sides
    return tuple(dict.fromkeys(map(_SIDES, survivors.values())))


def _dates_of(groups: dict[str, ZombieGroup]) -> list[tuple[int, str]]:
    if isinstance(groups, GroupRoster):
        return groups._dates
    return sorted((date, id) for id, each in groups.items() if (date := _date(each)) is not None)


def _date(group: ZombieGroup | None) -> int | None:
    if group and (change := group.next_change):
        return change[1]
    return _UNDATED if group and group.stage == "necrotic" else None
